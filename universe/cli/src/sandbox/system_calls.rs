//! The system calls that a confined process may make. Any other seems not to exist.

use std::collections::BTreeMap;
use std::{env, process};

use anyhow::Result;
use libc::*;
use seccompiler::SeccompAction::{self, Allow, Errno};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq};
use seccompiler::{BpfProgram, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule};

/// A call with no rules matches whatever its arguments.
type Calls = BTreeMap<i64, Vec<SeccompRule>>;

/// Each reaches only the process itself, or what Landlock guards.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_openat, SYS_close, SYS_close_range, SYS_lseek, SYS_dup, SYS_dup3, SYS_pipe2, SYS_splice,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_getdents64, SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_flock,
    SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_copy_file_range, SYS_sendto, SYS_recvfrom, SYS_shutdown,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_set_tid_address, SYS_rseq,
    SYS_futex, SYS_set_robust_list, SYS_membarrier, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack,
    SYS_restart_syscall, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_eventfd2, SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime,
    SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_getrandom, SYS_uname,
    SYS_sysinfo, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getgroups, SYS_getcpu,
];

/// Landlock does not guard a file's mode, owner or date. Cargo and linkers must believe that they
/// have changed those, so these calls succeed and do nothing.
const IGNORED: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat];

/// Older forms of the same, which newer processors lack.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: (&[c_long], &[c_long]) = (
    &[
        SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_rmdir,
        SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll,
        SYS_select, SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_getpgrp, SYS_time,
        SYS_getrlimit, SYS_sendfile, SYS_pause,
    ],
    &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes],
);
/// 38 is `renameat`, which `libc` does not name for each of them.
#[cfg(not(target_arch = "x86_64"))]
const OLDER: (&[c_long], &[c_long]) = (&[38], &[]);

/// From now on, for this process and all that it starts.
pub fn restrict() -> Result<()> {
    let (ignored, refused) = ([IGNORED, OLDER.1].concat(), [SYS_socket]);
    apply(always(&ignored), Errno(0), Allow)?;
    apply(always(&refused), Errno(EACCES as u32), Allow)?;
    let mut allowed = always(&[HARMLESS, OLDER.0, &ignored, &refused].concat());
    allowed.extend(with_some_arguments()?);
    apply(allowed, Allow, Errno(ENOSYS as u32))
}

/// With no `setsid` and no `setpgid` among them, no process can leave its group.
fn with_some_arguments() -> Result<Calls> {
    let one_of = |index, values: &[c_int]| -> Result<Vec<SeccompRule>> {
        values.iter().map(|value| rule(index, Eq, *value)).collect()
    };
    let this = process::id() as c_int;
    let strange_clones = CLONE_NEWUSER | CLONE_PARENT | CLONE_UNTRACED;
    let on_files = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    let on_locks = [F_GETLK, F_SETLK, F_SETLKW];
    let stream = |kind| rule(1, MaskedEq(0xf), kind);
    Ok(Calls::from([
        // A folder that its owner cannot read could be neither measured nor removed.
        #[cfg(target_arch = "x86_64")]
        (SYS_mkdir, vec![rule(1, MaskedEq(0o700), 0o700)?]),
        (SYS_mkdirat, vec![rule(2, MaskedEq(0o700), 0o700)?]),
        (SYS_umask, vec![rule(0, MaskedEq(0o700), 0)?]),
        (SYS_kill, one_of(0, &[this])?),
        (SYS_tgkill, one_of(0, &[this])?),
        (SYS_prlimit64, one_of(0, &[0])?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME])?),
        (SYS_clone, vec![rule(0, MaskedEq(strange_clones as u64), 0)?]),
        (SYS_fcntl, one_of(1, &[&on_files[..], &on_locks].concat())?),
        (SYS_ioctl, one_of(1, &[FIONBIO, FIONREAD, FIOCLEX, TCGETS].map(|it| it as c_int))?),
        // A pair for datagrams could send to any socket that has a name.
        (SYS_socketpair, vec![stream(SOCK_STREAM)?, stream(SOCK_SEQPACKET)?]),
    ]))
}

fn rule(argument: u8, comparison: SeccompCmpOp, value: c_int) -> Result<SeccompRule> {
    let condition =
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value as u64)?;
    Ok(SeccompRule::new(vec![condition])?)
}

fn always(calls: &[c_long]) -> Calls {
    calls.iter().map(|call| (*call, Vec::new())).collect()
}

fn apply(calls: Calls, on_match: SeccompAction, otherwise: SeccompAction) -> Result<()> {
    let filter = SeccompFilter::new(calls, otherwise, on_match, env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
