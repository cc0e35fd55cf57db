//! Real windows, under a person's keys and mouse. [`Build`] says whose windows they are.

mod keys;
mod loops;
mod mouse;
mod racket;
mod runs;
mod sizes;

use std::path::Path;
use std::process::Command;

use tests::{Build, Display, Process, Window, wait_until};
use universe::prelude::*;

/// A running `probe`, which prints its events.
struct Probe<'a> {
    display: &'a Display,
    process: Process,
}

impl<'a> Probe<'a> {
    fn command(display: &Display, name: &str) -> Command {
        let mut command = display.program(env!("CARGO_BIN_EXE_probe"));
        command.arg(name);
        command
    }

    fn start(display: &'a Display, name: &str) -> Probe<'a> {
        Probe { display, process: Process::start(&mut Probe::command(display, name)) }
    }

    /// Waits until this window shows its scene.
    #[track_caller]
    fn window(&self, title: &str) -> Window<'a> {
        let window = self.display.window(&format!("^{title}$"));
        wait_for_color(&window, 100, 100, GREEN);
        window
    }

    /// The events that `script` gives `window`. F9 marks their start and end.
    #[track_caller]
    fn events(&self, window: &Window, script: &str) -> String {
        let title = window.title();
        let mark = format!("{title} +F9\n{title} -F9\n");
        let add_mark = |script: &str| {
            let marks = self.process.stdout().matches(&mark).count();
            window.act(script);
            self.display.xdotool("key F9");
            let look = || {
                let output = self.process.stdout();
                let parts: Vec<&str> = output.split(&mark).collect();
                (parts.len() > marks + 1).then(|| parts[marks].to_owned())
            };
            wait_until(|| self.process.stdout() + &self.process.stderr(), look)
        };
        add_mark("");
        let lines = add_mark(script);
        let own = lines.lines().filter_map(|line| line.strip_prefix(&title));
        own.collect::<String>().trim().to_owned()
    }
}

fn specimen(display: &Display, name: &str, folder: &Path) -> Command {
    let mut command = display.program(env!("CARGO_BIN_EXE_specimen"));
    command.arg(name).current_dir(folder).env("TMPDIR", folder);
    command
}

#[track_caller]
fn wait_for_color(window: &Window, x: u32, y: u32, color: Color) {
    let pixel = || image_to_color_list(&crop(x, y, 1, 1, window.screenshot()))[0];
    wait_until(|| format!("{x}, {y} is {:?}", pixel()), || (pixel() == color).then_some(()));
}

/// Opens the window of a dot, and waits until it has settled.
fn dot<'a>(display: &'a Display, command: &mut Command) -> (Process, Window<'a>) {
    let (process, window) = (Process::start(command), display.window("^Dot"));
    wait_for_color(&window, 1, 1, IVORY);
    window.act("sleep 0.3");
    (process, window)
}
