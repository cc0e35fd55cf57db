//! A private Wayland display.

use std::ffi::OsStr;
use std::fs;
use std::process::Command;

use tempfile::TempDir;
use universe::prelude::*;

use crate::{Display, Process, wait_until};

const SOCKET: &str = "wayland-test";

/// A running Weston. Dropping it ends it.
pub struct Weston {
    _compositor: Process,
    folder: TempDir,
}

impl Weston {
    /// Starts a desktop of 1100 by 800 that has no keyboard and no mouse.
    pub fn headless() -> Weston {
        // `--debug` allows screenshots, in which a window is clear unless it is drawn with GL.
        let options = "--backend=headless-backend.so --use-gl --debug --width=1100 --height=800";
        Weston::start(Command::new("weston"), options)
    }

    /// Starts one in a window of 800 by 600, which one program fills.
    pub fn on(display: &Display) -> Weston {
        let options =
            "--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --width=800 --height=600";
        Weston::start(display.command("weston"), options)
    }

    fn start(mut weston: Command, options: &str) -> Weston {
        let folder = tempfile::tempdir().expect("a temporary folder");
        weston.args(options.split(' ')).args(["--no-config", "--socket", SOCKET]);
        let compositor = Process::start(weston.env("XDG_RUNTIME_DIR", folder.path()));
        wait_until(|| compositor.stderr(), || folder.path().join(SOCKET).exists().then_some(()));
        Weston { _compositor: compositor, folder }
    }

    /// A command whose windows open here, and nowhere else.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env("WAYLAND_DISPLAY", SOCKET);
        command.env_remove("DISPLAY").env("UNIVERSE_MUTE", "1");
        command.env("UNIVERSE_DATA", self.folder.path());
        command
    }

    /// What a headless one shows.
    #[track_caller]
    pub fn screenshot(&self) -> Image {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let status = self.command("weston-screenshooter").current_dir(&folder).status();
        assert!(status.expect("weston-screenshooter starts").success());
        let mut files = fs::read_dir(&folder).expect("the folder is there").flatten();
        bitmap_file(files.next().expect("it has saved a picture").path())
    }
}
