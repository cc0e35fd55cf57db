//! Landlock guards the files, and seccomp all else. Neither needs any rights.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus,
};
use rustix::process::{Resource, Signal, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::{Access, system_calls};

pub const CURE: &str = "It needs Linux 6.2 or later with Landlock, as in Ubuntu 24.04 and \
Debian 13. In WSL, run `wsl --update`. A container needs such a host, and Docker 23 or later";

/// The first that guards against truncating a file.
const LANDLOCK: ABI = ABI::V3;
/// Programs, libraries and fonts. `/proc/self` is only the first process's.
const SYSTEM: &str = "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/include \
/usr/share/fonts /nix/store /etc/ld.so.cache /etc/localtime /dev/urandom /dev/zero /proc/self";
/// How many threads and processes it may add to those of the machine.
const MOST_NEW_TASKS: u64 = 1000;

/// Confines this process, and gives the command that it is to become.
pub fn confined(program: &Path, access: &Access) -> Result<Command> {
    set_parent_process_death_signal(Some(Signal::KILL))?;
    guard_files(access).context("Landlock cannot be used")?;
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    system_calls::restrict().context("seccomp cannot be used")?;
    Ok(Command::new(program))
}

/// The kernel counts all of the user's tasks against this limit.
pub fn most_tasks() -> Option<(Resource, u64)> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    let tasks: u64 = load.split_once('/')?.1.split(' ').next()?.parse().ok()?;
    Some((Resource::Nproc, tasks + MOST_NEW_TASKS))
}

fn guard_files(access: &Access) -> Result<()> {
    use AccessFs::*;
    let (all, read) = (AccessFs::from_all(LANDLOCK), AccessFs::from_read(LANDLOCK));
    // A link or a pipe could mislead whoever reads the folder from outside.
    let write = all & !(MakeSym | MakeFifo | MakeSock | MakeChar | MakeBlock);
    let readable = SYSTEM.split(' ').map(Path::new).chain(access.read.iter().map(|it| &**it));
    let writable = [(&*access.write, write), (Path::new("/dev/null"), write)];
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let mut ruleset = ruleset.handle_access(all)?.create()?;
    for (path, rights) in readable.map(|path| (path, read)).chain(writable) {
        if path.exists() {
            let rights =
                if path.is_dir() { rights } else { rights & AccessFs::from_file(LANDLOCK) };
            ruleset = ruleset.add_rule(PathBeneath::new(PathFd::new(path)?, rights))?;
        }
    }
    let status = ruleset.restrict_self()?;
    ensure!(status.ruleset == RulesetStatus::FullyEnforced, "it is not fully enforced");
    Ok(())
}
