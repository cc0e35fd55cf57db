//! A child process, together with those that it starts.

use std::path::Path;
use std::process::{self, Child, Command, ExitStatus};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, io, mem, thread};

use anyhow::{Context, Error, Result, anyhow};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// How a shell reports a process that Ctrl-C ended.
const EXIT_BY_INTERRUPT: i32 = 130;
/// Ctrl-C reaches the children too, and they get this long to end by themselves.
const TIME_TO_END: Duration = Duration::from_millis(300);

/// What to do about Windows' error 4551.
pub const SMART_APP_CONTROL: &str = "\
Windows blocks programs that are not signed, and none that you build is. Turn off Smart App Control \
in Windows Security, under \"App & browser control\", or work in WSL. On a school's computer, ask \
whoever manages it";

/// The thread that cleans up keeps it, so that no other takes a child's end for a crash.
static NOT_INTERRUPTED: Mutex<()> = Mutex::new(());
static SPARES_THIS_PROCESS: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C, or a signal to end, leaves neither a process nor `folder` behind.
pub fn clean_up_when_interrupted(folder: &Path) -> Result<()> {
    let folder = folder.to_owned();
    let clean_up = move || {
        if SPARES_THIS_PROCESS.load(Ordering::Relaxed) {
            return;
        }
        end_children_after(TIME_TO_END);
        let _ = fs::remove_dir_all(&folder);
        process::exit(EXIT_BY_INTERRUPT);
    };
    ctrlc::set_handler(clean_up).context("cannot listen for Ctrl-C")
}

/// Ends all that this process has started. A thread that then looks at a child waits for ever.
pub fn end_children_after(time: Duration) {
    mem::forget(NOT_INTERRUPTED.lock());
    thread::sleep(time);
    if let Ok(mut system) = new_system() {
        let members = family(&mut system, process::id());
        members[1..].iter().for_each(|member| end_group(member.as_u32()));
        end(&system, &members[1..]);
    }
}

/// Does `work`, during which Ctrl-C ends only the children.
pub fn outliving_children<T>(work: impl FnOnce() -> T) -> T {
    SPARES_THIS_PROCESS.store(true, Ordering::Relaxed);
    let result = work();
    SPARES_THIS_PROCESS.store(false, Ordering::Relaxed);
    result
}

/// Dropping it ends them all.
pub struct ProcessTree {
    pub child: Child,
    system: System,
    /// Whether they have a process group of their own, as in a sandbox.
    is_group: bool,
}

/// What some processes hold. Sizes are in bytes.
pub struct Usage {
    pub processes: usize,
    pub memory: u64,
    /// Those that they keep open, and that no folder shows.
    pub removed_files: u64,
}

impl ProcessTree {
    pub fn start(command: &mut Command) -> Result<ProcessTree> {
        let _turn = NOT_INTERRUPTED.lock();
        let system = new_system()?;
        let child = command.spawn().map_err(|error| cannot_run(command, error))?;
        let is_group = group_of(child.id()) != group_of(process::id());
        Ok(ProcessTree { child, system, is_group })
    }

    /// The same, but they get only the time that other processes leave.
    pub fn start_in_background(command: &mut Command) -> Result<ProcessTree> {
        #[cfg(windows)]
        {
            const BELOW_NORMAL_PRIORITY_CLASS: u32 = 0x4000;
            std::os::windows::process::CommandExt::creation_flags(
                command,
                BELOW_NORMAL_PRIORITY_CLASS,
            );
        }
        let tree = ProcessTree::start(command)?;
        #[cfg(unix)]
        let _ = rustix::process::setpriority_process(
            Some(rustix::process::Pid::from_child(&tree.child)),
            10,
        );
        Ok(tree)
    }

    /// How the child ended, if it has.
    pub fn status(&mut self) -> Result<Option<ExitStatus>> {
        let status = self.child.try_wait();
        drop(NOT_INTERRUPTED.lock());
        status.context("cannot wait for a process")
    }

    pub fn usage(&mut self) -> Usage {
        let mut members = family(&mut self.system, self.child.id());
        if self.is_group {
            let is_member = |pid: &&Pid| group_of(pid.as_u32()) == Some(self.child.id());
            members.extend(self.system.processes().keys().filter(is_member));
            members.sort();
            members.dedup();
        }
        let processes = members.iter().filter_map(|pid| self.system.process(*pid));
        Usage {
            processes: members.len(),
            memory: processes.map(|it| it.memory()).sum(),
            removed_files: members.iter().map(|pid| bytes_of_removed_files(*pid)).sum(),
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if self.is_group {
            end_group(self.child.id());
        }
        if matches!(self.status(), Ok(None)) {
            let members = family(&mut self.system, self.child.id());
            let _ = self.child.kill();
            end(&self.system, &members[1..]);
            let _ = self.child.wait();
        }
    }
}

fn cannot_run(command: &Command, error: io::Error) -> Error {
    let program = command.get_program().display();
    match error.raw_os_error() {
        Some(4551) => anyhow!("cannot run {program}: {error}. {SMART_APP_CONTROL}"),
        _ => anyhow!("cannot run {program}: {error}"),
    }
}

fn new_system() -> Result<System> {
    System::new().context("cannot look at this machine's processes")
}

/// The process `first`, and then all that it has started, and that those have.
fn family(system: &mut System, first: u32) -> Vec<Pid> {
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let mut members = vec![Pid::from_u32(first)];
    let mut next = 0;
    while let Some(parent) = members.get(next) {
        next += 1;
        let Some(parent) = system.process(*parent) else { continue };
        for (pid, process) in system.processes() {
            // On Windows an older process may name a parent whose number has been given out again.
            let is_child = process.parent() == Some(parent.pid())
                && process.start_time() >= parent.start_time();
            if is_child && !members.contains(pid) {
                members.push(*pid);
            }
        }
    }
    members
}

#[cfg(unix)]
fn group_of(process: u32) -> Option<u32> {
    // The kernel's own threads have the group 0, which `getpgid` cannot hand out.
    if cfg!(target_os = "linux") {
        let facts = fs::read(format!("/proc/{process}/stat")).ok()?;
        return String::from_utf8_lossy(&facts)
            .rsplit_once(") ")?
            .1
            .split(' ')
            .nth(2)?
            .parse()
            .ok();
    }
    let group = rustix::process::getpgid(Some(rustix::process::Pid::from_raw(process as i32)?));
    Some(group.ok()?.as_raw_pid() as u32)
}

#[cfg(not(unix))]
fn group_of(_process: u32) -> Option<u32> {
    None
}

/// Ends at one stroke the group that `leader` has begun, if there is one.
fn end_group(leader: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(leader as i32) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    #[cfg(not(unix))]
    let _ = leader;
}

/// Only Linux tells.
fn bytes_of_removed_files(process: Pid) -> u64 {
    let open = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    let is_removed = |link: &fs::DirEntry| {
        fs::read_link(link.path()).is_ok_and(|it| it.to_string_lossy().ends_with(" (deleted)"))
    };
    open.filter(is_removed).filter_map(|link| link.path().metadata().ok()).map(|it| it.len()).sum()
}

fn end(system: &System, processes: &[Pid]) {
    for process in processes.iter().filter_map(|pid| system.process(*pid)) {
        process.kill();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_that_windows_blocks_gets_the_cure_for_that() {
        let said = |code| {
            cannot_run(&Command::new("stars"), io::Error::from_raw_os_error(code)).to_string()
        };
        assert!(
            said(4551).starts_with("cannot run stars: ")
                && said(4551).contains("Turn off Smart App Control")
        );
        assert!(!said(2).contains("Smart App Control"));
    }
}
