//! Confines a stranger's code, and the compiler that reads it: one folder to write, a few to read,
//! no network, and an empty environment. `Limits` bounds the rest, and ends all that it has started.

mod compiling;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod probe;
#[cfg(target_os = "linux")]
mod system_calls;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

pub use compiling::Compiled;
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(target_os = "macos")]
use macos as system;

use crate::limits::CONFINED_TO;
use crate::target::sysroot;

/// As its first word, this has the command confine itself and become another program.
const LAUNCH: &str = "--launch-in-sandbox";

pub struct Sandbox {
    /// `None` if there are no walls.
    toolchain: Option<PathBuf>,
}

/// What a program may reach, besides itself, Rust, and the system's programs and libraries.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Access {
    /// Files and folders. Those that are not there are passed over.
    pub read: Vec<PathBuf>,
    /// A folder that exists. It is the program's home, and has its temporary files.
    pub write: PathBuf,
}

impl Sandbox {
    /// Tries the walls on decoys in `scratch`. If one fails, the error says how to get a sandbox.
    pub fn open(scratch: &Path) -> Result<Sandbox> {
        // Rustup's stand-in for rustc would have to read the user's settings.
        let sandbox = Sandbox { toolchain: Some(sysroot(&env::temp_dir())?) };
        match probe::try_walls(&sandbox, scratch) {
            Ok(()) => Ok(sandbox),
            Err(cause) => Err(anyhow!("there is no sandbox here: {cause:#}. {}", system::CURE)),
        }
    }

    /// Its programs have all of the user's rights.
    pub fn none() -> Sandbox {
        Sandbox { toolchain: None }
    }

    /// A command for `program`, which starts in the folder that it may write. Run it with `Limits`.
    /// A bare name, such as `rustc` or `cargo`, is that of the toolchain.
    pub fn command(&self, program: &Path, access: &Access) -> Result<Command> {
        let write = dunce::canonicalize(&access.write)
            .with_context(|| format!("cannot find {}", access.write.display()))?;
        let mut command = match &self.toolchain {
            Some(toolchain) => {
                let (bin, mut read) = (toolchain.join("bin"), parts_of(toolchain));
                read.extend([bin.join(program), env::current_exe()?]);
                read.extend_from_slice(&access.read);
                let read = read.iter().filter_map(|it| dunce::canonicalize(it).ok()).collect();
                let access = serde_json::to_string(&Access { read, write: write.clone() })?;
                let mut launcher = Command::new(env::current_exe()?);
                launcher.args([LAUNCH, &access]).arg(bin.join(program)).env_clear();
                launcher.env("PATH", env::join_paths([bin, "/usr/bin".into(), "/bin".into()])?);
                launcher.env("HOME", &write);
                launcher
            }
            None => unconfined(program),
        };
        command
            .current_dir(&write)
            .envs(["TMPDIR", "TMP", "TEMP", CONFINED_TO].map(|it| (it, &write)));
        // By its group, `ProcessTree` finds even a process whose parent is gone.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(command)
    }
}

/// Whether `file` really is a file in `folder`, and no link or pipe that a program has left there.
pub fn is_file_in(folder: &Path, file: &Path) -> bool {
    let (Ok(folder), Ok(file)) = (folder.canonicalize(), file.canonicalize()) else { return false };
    file.starts_with(folder) && file.is_file()
}

/// Does the work of a process that a sandbox has started, if this is one.
pub fn act() -> Option<Result<ExitCode>> {
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    Some(match (words.first()?.to_str()?, &words[1..]) {
        (LAUNCH, [access, program, arguments @ ..]) => launch(access, program, arguments),
        (probe::PROBE, [folder, port, parent]) => probe::act(folder.as_ref(), port, parent),
        (compiling::COMPILE, [job]) => compiling::act(job.as_ref()),
        _ => return None,
    })
}

fn launch(access: &OsString, program: &OsString, arguments: &[OsString]) -> Result<ExitCode> {
    let access: Access = serde_json::from_str(&access.to_string_lossy())?;
    #[cfg(unix)]
    let most_tasks = system::most_tasks();
    let mut command = system::confined(program.as_ref(), &access)?;
    command.args(arguments);
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit};
        const MOST_BYTES_IN_A_FILE: u64 = 1 << 30;
        const MOST_OPEN_FILES: u64 = 1024;
        let limits = [
            (Resource::Core, 0),
            (Resource::Fsize, MOST_BYTES_IN_A_FILE),
            (Resource::Nofile, MOST_OPEN_FILES),
        ];
        for (resource, most) in limits.into_iter().chain(most_tasks) {
            let most = Some(getrlimit(resource).maximum.map_or(most, |it| it.min(most)));
            let limit = rustix::process::Rlimit { current: most, maximum: most };
            rustix::process::setrlimit(resource, limit).context("cannot set a limit")?;
        }
        let error = std::os::unix::process::CommandExt::exec(&mut command);
        Err(error).with_context(|| format!("cannot run {}", program.display()))
    }
    #[cfg(not(unix))]
    Ok(if command.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// It keeps what finds the compiler and the linker, which on Windows may be any variable.
fn unconfined(program: &Path) -> Command {
    let is_needed = |name: &str| match cfg!(windows) {
        true => !name.starts_with("UNIVERSE_"),
        false => ["PATH", "HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"].contains(&name),
    };
    let mut command = Command::new(program);
    command.env_clear().envs(env::vars_os().filter(|it| is_needed(&it.0.to_string_lossy())));
    command
}

/// Not all of it, since it may be `/usr/local`. Conda keeps a linker in `ARCH-conda-linux-gnu`.
fn parts_of(toolchain: &Path) -> Vec<PathBuf> {
    let is_part =
        |name: &str| ["bin", "lib", "libexec"].contains(&name) || name.contains("-conda-");
    let entries = fs::read_dir(toolchain).into_iter().flatten().flatten();
    entries.filter(|it| is_part(&it.file_name().to_string_lossy())).map(|it| it.path()).collect()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod system {
    use super::*;

    pub const CURE: &str =
        "On Windows, run `wsl --install`, and install Rust and this command there";

    pub fn confined(_program: &Path, _access: &Access) -> Result<Command> {
        anyhow::bail!("only Linux and macOS have one")
    }

    #[cfg(unix)]
    pub fn most_tasks() -> Option<(rustix::process::Resource, u64)> {
        None
    }
}
