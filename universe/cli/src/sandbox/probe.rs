//! No sandbox is trusted until a process inside has failed to reach some decoys.

use std::ffi::OsStr;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{self, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use super::{Access, Sandbox};
use crate::files;
use crate::limits::Limits;

/// As its first word, this has the command try the walls.
pub const PROBE: &str = "--probe-sandbox";
const LIMITS: Limits = Limits { seconds: 60, megabytes: 500, is_in_background: false };

pub fn try_walls(sandbox: &Sandbox, scratch: &Path) -> Result<()> {
    let folder = tempfile::Builder::new().prefix("probe-").tempdir_in(scratch)?;
    let outside = dunce::canonicalize(folder.path())?;
    files::write(&outside.join("decoy"), "decoy")?;
    fs::create_dir(outside.join("inside"))?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).context("cannot open a port")?;
    let access = Access { read: Vec::new(), write: outside.join("inside") };
    let mut probe = sandbox.command(&env::current_exe()?, &access)?;
    probe.arg(PROBE).arg(&outside).arg(listener.local_addr()?.port().to_string());
    let outcome = LIMITS.run(probe.arg(process::id().to_string()))?;
    if !outcome.is_success() {
        let said = outcome.output.lines().next().map(|line| line.trim_start_matches("error: "));
        bail!("{}", said.map_or_else(|| outcome.cause(), str::to_owned));
    }
    ensure!(access.write.join("written").exists(), "its probe did not run");
    Ok(())
}

pub fn act(outside: &Path, port: &OsStr, parent: &OsStr) -> Result<ExitCode> {
    let port: u16 = port.to_string_lossy().parse()?;
    let breaches = [
        ("read a file outside", fs::read(outside.join("decoy")).is_ok()),
        ("write outside", fs::write(outside.join("written"), "").is_ok()),
        ("use the network", TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_ok()),
        ("signal a process outside", can_signal(parent.to_string_lossy().parse()?)),
    ];
    let breaches: Vec<&str> = breaches.iter().filter(|it| it.1).map(|it| it.0).collect();
    ensure!(breaches.is_empty(), "a program in it could {}", breaches.join(", and "));
    files::write(&outside.join("inside/written"), "")?;
    Ok(ExitCode::SUCCESS)
}

/// It only asks, and sends none.
#[cfg(unix)]
fn can_signal(process: i32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    Pid::from_raw(process).is_none_or(|pid| test_kill_process(pid).is_ok())
}

#[cfg(not(unix))]
fn can_signal(_process: i32) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_walls_the_probe_reaches_each_decoy() {
        let outside = tempfile::tempdir().unwrap();
        fs::write(outside.path().join("decoy"), "").unwrap();
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = listener.local_addr().unwrap().port().to_string();
        let error = act(outside.path(), port.as_ref(), process::id().to_string().as_ref());
        assert_eq!(
            error.unwrap_err().to_string(),
            "a program in it could read a file outside, and write outside, and use the network, \
             and signal a process outside"
        );
    }
}
