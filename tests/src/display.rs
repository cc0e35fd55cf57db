//! A private X display with a window manager, and a person's hands and eyes on it.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;
use universe::prelude::*;

use crate::{Build, Process, wait_until, workspace};

/// An Xvfb display of 1600 by 900, managed by openbox. Dropping it ends both.
pub struct Display {
    name: String,
    server: Process,
    manager: Option<Process>,
    /// Where its programs save data, in place of the user's own folder.
    data: TempDir,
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
        Display::with_dpi(96)
    }

    /// Starts one whose user has asked for `dpi` dots to the inch. 192 makes all twice as large.
    pub fn with_dpi(dpi: u32) -> Display {
        Display::with_options(dpi, &[])
    }

    /// Starts one that keeps its pixels in `folder`, as the XWD file `Xvfb_screen0`.
    pub fn with_screen_in(folder: &Path) -> Display {
        Display::with_options(96, &["-fbdir".as_ref(), folder.as_ref()])
    }

    fn with_options(dpi: u32, options: &[&OsStr]) -> Display {
        let arguments = "-displayfd 1 -noreset -nolisten tcp -dpi 96 -screen 0 1600x900x24";
        let arguments = arguments.split(' ');
        let server = Process::start(Command::new("Xvfb").args(arguments).args(options));
        let number = || Some(server.stdout().strip_suffix('\n')?.to_owned());
        let name = format!(":{}", wait_until(|| server.stderr(), number));
        let data = tempfile::tempdir().expect("a temporary folder");
        let mut display = Display { name, server, manager: None, data };
        let mut openbox = display.command("openbox");
        openbox.arg("--config-file").arg(workspace().join("tests/src/openbox.xml"));
        let manager = Process::start(openbox.args(["--startup", "echo ready"]));
        manager.wait_for("ready");
        display.manager = Some(manager);
        display.xdotool("mousemove 1599 899");
        display.set_dpi(dpi);
        display
    }

    fn set_dpi(&self, dpi: u32) {
        if Build::chosen() == Build::Wine {
            // A Wine that is still there from another program would not use this display.
            let _ = self.command("wineserver").arg("--wait").status();
            let mut reg = self.command("wine");
            reg.args(["reg", "add", r"HKCU\Control Panel\Desktop", "/f", "/v", "LogPixels"]);
            // Wine's server would keep a pipe open.
            reg.args(["/t", "REG_DWORD", "/d", &dpi.to_string()]).stdout(Stdio::null());
            assert!(reg.stderr(Stdio::null()).status().expect("wine starts").success());
        } else {
            let set = format!("-root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER Xft.dpi:{dpi}");
            self.output("xprop", &set);
        }
    }

    /// Keeps the window manager from doing anything during `work`, as a busy machine might.
    pub fn with_manager_stopped(&self, work: impl FnOnce()) {
        let manager = self.manager.as_ref().expect("it has started");
        manager.signal("STOP");
        work();
        manager.signal("CONT");
    }

    /// Changes the keyboard's layout to one such as `ru`.
    pub fn set_layout(&self, layout: &str) {
        self.output("setxkbmap", layout);
    }

    /// A command for the chosen [`Build`] of the program that cargo built at `usual`.
    pub fn program(&self, usual: impl AsRef<Path>) -> Command {
        let path = Build::chosen().path(usual.as_ref());
        if Build::chosen() != Build::Wine {
            return self.command(path);
        }
        let mut wine = self.command("wine");
        wine.arg(path);
        wine
    }

    /// A command whose windows open here. It makes no sound, and saves nothing that lasts.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name).env("LC_ALL", "C.UTF-8").env_remove("WAYLAND_DISPLAY");
        command.env("WINEPREFIX", workspace().join("target/wine")).env("WINEDEBUG", "-all");
        command.env("WINEPATH", workspace().join("target/windows/libraries"));
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        command.env("UNIVERSE_MUTE", "1").env("UNIVERSE_DATA", self.data.path());
        command
    }

    /// Has the windows of `command` open here.
    pub fn show_here<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY")
    }

    /// Runs xdotool with the words of `script`, and gives what it prints.
    #[track_caller]
    pub fn xdotool(&self, script: &str) -> String {
        String::from_utf8_lossy(&self.output("xdotool", script)).into_owned()
    }

    /// The windows that show now, and whose titles match the regular expression `title`.
    pub fn windows(&self, title: &str) -> Vec<Window<'_>> {
        let search = ["search", "--onlyvisible", "--name", title];
        let ids = self.ask_xdotool(&search).unwrap_or_default();
        ids.lines().map(|id| Window { display: self, id: id.to_owned() }).collect()
    }

    /// Waits for a window whose title matches the regular expression `title`.
    #[track_caller]
    pub fn window(&self, title: &str) -> Window<'_> {
        wait_until(|| format!("no window is called {title}"), || self.windows(title).pop())
    }

    /// Waits until some window has the focus.
    pub fn active_window(&self) -> Window<'_> {
        let look = || self.ask_xdotool(&["getactivewindow"]);
        Window { display: self, id: wait_until(|| "no window has the focus".to_owned(), look) }
    }

    /// What xdotool prints, or nothing if it finds no such window.
    fn ask_xdotool(&self, question: &[&str]) -> Option<String> {
        let output = self.command("xdotool").args(question).output().expect("xdotool starts");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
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
        // Wine keeps to the display that it started on, so its tests take turns.
        if Build::chosen() == Build::Wine {
            let _ = self.command("wineserver").arg("--kill").status();
            let _ = self.command("wineserver").arg("--wait").status();
        }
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
        let script = ["windowactivate", "--sync", &self.id, "key", "alt+F3"];
        // The program's next window may get this one's number, so the title must match too.
        let title = self.title();
        let is_there = || {
            self.display.windows(".").iter().any(|window| window.id == self.id)
                && self.title_if_open().as_ref() == Some(&title)
        };
        let is_gone = || {
            let _ = self.display.command("timeout").args(["5", "xdotool"]).args(script).output();
            (0..40).any(|_| {
                thread::sleep(Duration::from_millis(50));
                !is_there()
            })
        };
        wait_until(|| "the window does not close".to_owned(), || is_gone().then_some(()));
    }

    /// Its title.
    #[track_caller]
    pub fn title(&self) -> String {
        self.title_if_open().expect("the window is open")
    }

    fn title_if_open(&self) -> Option<String> {
        self.display.ask_xdotool(&["getwindowname", &self.id])
    }

    /// Its top left corner on the display, and its size.
    #[track_caller]
    pub fn bounds(&self) -> (Posn, Posn) {
        self.bounds_if_open().expect("the window is open")
    }

    fn bounds_if_open(&self) -> Option<(Posn, Posn)> {
        let facts = self.display.command("xwininfo").args(["-id", &self.id]).output();
        let facts = facts.expect("xwininfo starts").stdout;
        let facts = String::from_utf8_lossy(&facts);
        let fact = |name: &str| -> Option<f64> {
            facts.lines().find_map(|line| line.trim().strip_prefix(name))?.trim().parse().ok()
        };
        let corner = make_posn(fact("Absolute upper-left X:")?, fact("Absolute upper-left Y:")?);
        Some((corner, make_posn(fact("Width:")?, fact("Height:")?)))
    }

    /// Raises it, and gives what the display shows in its place. It may close meanwhile.
    #[track_caller]
    pub fn raise_and_look(&self) -> Option<Image> {
        let _ = self.display.command("xdotool").args(["windowraise", &self.id]).output();
        let (corner, size) = self.bounds_if_open()?;
        // Given the id of a window that has closed, `import` would wait for a click.
        let crop = format!("{}x{}{:+}{:+}", size.x, size.y, corner.x, corner.y);
        let words = format!("-silent -window root -crop {crop} png24:-");
        Some(bitmap(&self.display.output("import", &words)))
    }

    /// What it shows.
    #[track_caller]
    pub fn screenshot(&self) -> Image {
        bitmap(&self.display.output("import", &format!("-silent -window {} png24:-", self.id)))
    }
}
