//! A private X display with a window manager, and a person's hands and eyes on it.

use std::ffi::OsStr;
use std::process::Command;
use std::thread;
use std::time::Duration;

use universe::prelude::*;

use crate::{Process, wait_until};

/// An Xvfb display of 1600 by 900, managed by openbox. Dropping it ends both.
pub struct Display {
    name: String,
    server: Process,
    manager: Option<Process>,
}

/// A window on a [`Display`].
pub struct Window<'a> {
    display: &'a Display,
    /// Its number, as xdotool takes it.
    pub id: String,
}

impl Display {
    /// Starts one, on a free display number.
    pub fn start() -> Display {
        let arguments = "-displayfd 1 -noreset -nolisten tcp -screen 0 1600x900x24".split(' ');
        let server = Process::start(Command::new("Xvfb").args(arguments));
        let number = || Some(server.stdout().strip_suffix('\n')?.to_owned());
        let name = format!(":{}", wait_until(|| server.stderr(), number));
        let mut display = Display { name, server, manager: None };
        let manager = Process::start(display.command("openbox").args(["--startup", "echo ready"]));
        manager.wait_for("ready");
        display.manager = Some(manager);
        display.xdotool("mousemove 1599 899");
        display
    }

    /// A command whose windows open here.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name).env("LC_ALL", "C.UTF-8");
        command
    }

    /// Runs xdotool with the words of `script`, and gives what it prints.
    #[track_caller]
    pub fn xdotool(&self, script: &str) -> String {
        String::from_utf8_lossy(&self.output("xdotool", script)).into_owned()
    }

    /// The windows that show now, and whose titles match the regular expression `title`.
    pub fn windows(&self, title: &str) -> Vec<Window<'_>> {
        let search =
            self.command("xdotool").args(["search", "--onlyvisible", "--name", title]).output();
        let ids = String::from_utf8_lossy(&search.expect("xdotool starts").stdout).into_owned();
        ids.lines().map(|id| Window { display: self, id: id.to_owned() }).collect()
    }

    /// Waits for a window whose title matches the regular expression `title`.
    #[track_caller]
    pub fn window(&self, title: &str) -> Window<'_> {
        wait_until(|| format!("no window is called {title}"), || self.windows(title).pop())
    }

    #[track_caller]
    fn output(&self, program: &str, words: &str) -> Vec<u8> {
        let output = self.command(program).args(words.split_whitespace()).output();
        let output = output.unwrap_or_else(|error| panic!("cannot start {program}: {error}"));
        assert!(
            output.status.success(),
            "{program} {words}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Killed outright, Xvfb would leave its socket behind.
        if self.server.is_running() {
            self.server.signal("TERM");
            self.server.wait();
        }
    }
}

impl Window<'_> {
    /// Gives it the focus, and runs xdotool with `script`, in which `@ X Y` moves the mouse to that
    /// point of this window.
    #[track_caller]
    pub fn act(&self, script: &str) {
        let script = script.replace('@', &format!("mousemove --window {} --", self.id));
        self.display.xdotool(&format!("windowactivate --sync {} {script}", self.id));
    }

    /// Closes it, as its close button would.
    #[track_caller]
    pub fn close(&self) {
        // A busy openbox can miss the key. Once the window is gone, xdotool stops before pressing it.
        let script = ["windowactivate", "--sync", &self.id, "key", "alt+F4"];
        let is_there = || self.display.windows(".").iter().any(|window| window.id == self.id);
        let is_gone = || {
            let _ = self.display.command("timeout").args(["5", "xdotool"]).args(script).output();
            (0..40).any(|_| {
                thread::sleep(Duration::from_millis(50));
                !is_there()
            })
        };
        wait_until(|| "the window does not close".to_owned(), || is_gone().then_some(()));
    }

    /// Its top left corner on the display, and its size.
    #[track_caller]
    pub fn bounds(&self) -> (Posn, Posn) {
        let facts = self.display.output("xwininfo", &format!("-id {}", self.id));
        let facts = String::from_utf8_lossy(&facts);
        let fact = |name: &str| -> f64 {
            let value = facts.lines().find_map(|line| line.trim().strip_prefix(name));
            value.and_then(|value| value.trim().parse().ok()).expect("xwininfo tells it")
        };
        let corner = make_posn(fact("Absolute upper-left X:"), fact("Absolute upper-left Y:"));
        (corner, make_posn(fact("Width:"), fact("Height:")))
    }

    /// What it shows.
    #[track_caller]
    pub fn screenshot(&self) -> Image {
        bitmap(&self.display.output("import", &format!("-silent -window {} png24:-", self.id)))
    }
}
