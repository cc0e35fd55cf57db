//! A student's project, and eyes on its game.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tests::browser::{Browser, Screen};
use tests::student::{cargo_universe, changed, output_of, target_folder, write};
use tests::{Display, Process, Window, wait_until};
use universe::prelude::*;

/// The height of the line of the tests, below a scene that is 400 wide.
const LINE_HEIGHT: f64 = 24.0;

/// A project that `new` has made.
pub struct Project {
    pub folder: PathBuf,
    pub temporary: TempDir,
}

impl Project {
    pub fn new(name: &str) -> Project {
        let temporary = tempfile::Builder::new().prefix("my projects ").tempdir().unwrap();
        output_of(&mut cargo_universe(temporary.path(), &format!("new {name}")));
        fs::create_dir(temporary.path().join("tmp")).unwrap();
        Project { folder: temporary.path().join(name), temporary }
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = cargo_universe(&self.folder, words);
        command.env("TMPDIR", self.temporary.path().join("tmp"));
        command
    }

    /// Starts `watch`, and waits for its first build.
    pub fn watch(&self, display: &Display) -> Process {
        let watch = Process::start(display.show_here(&mut self.command("watch")));
        wait_long(&watch, "watch: ");
        watch
    }

    /// Starts `watch --web`, and gives its address.
    pub fn watch_in_tab(&self) -> (Process, String) {
        let watch = Process::start(&mut self.command("watch --web"));
        let line = watch.wait_for("watch: open http://");
        let address = line.split('/').next().unwrap().to_owned();
        (watch, address)
    }

    /// The same, and opens a tab at once.
    pub fn open_tab(&self) -> (Process, Browser) {
        let ((watch, address), browser) = (self.watch_in_tab(), Browser::start(Screen::LAPTOP));
        browser.open(&format!("http://{address}/"));
        assert!(!browser.text().contains("no such page"));
        wait_long(&watch, "tests: ");
        browser.wait_for("typeof windows === 'object'");
        browser.wait_for_picture();
        (watch, browser)
    }

    #[track_caller]
    pub fn edit(&self, old: &str, new: &str) {
        let file = self.folder.join("src/main.rs");
        write(&file, changed(&fs::read_to_string(&file).unwrap(), old, new));
    }

    /// The names of all that its commands have left there.
    pub fn temporary_files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.temporary.path().join("tmp")).unwrap().flatten();
        entries.map(|entry| entry.file_name().display().to_string()).collect()
    }

    /// Whether a process runs from the folder for temporary files, as the game does.
    pub fn has_game(&self) -> bool {
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let mut programs =
            processes.filter_map(|process| process.path().join("exe").read_link().ok());
        programs.any(|program| program.starts_with(self.temporary.path()))
    }
}

/// A first build may take far longer than anything else that a test waits for.
pub fn wait_long(watch: &Process, words: &str) {
    let start = Instant::now();
    while !watch.stderr().contains(words) && !watch.stderr().contains("error: ") {
        assert!(start.elapsed() < Duration::from_secs(1200), "{}", watch.stderr());
        thread::sleep(Duration::from_millis(100));
    }
}

/// The template's sky, and the x of its basket's middle.
pub fn sky_and_basket(picture: &Image) -> (Color, f64) {
    let (width, height) = (image_width(picture) as usize, image_height(picture) as usize);
    let pixels = image_to_color_list(picture);
    let row = &pixels[height * 280 / 300 * width..][..width];
    let ends = [row.iter().position(|it| *it == PERU), row.iter().rposition(|it| *it == PERU)];
    let sum = ends.into_iter().flatten().sum::<usize>() + 1;
    (pixels[pixels.len() - 1], (sum as f64 * 200.0 / width as f64).round())
}

pub fn has_notice(picture: &Image) -> bool {
    image_to_color_list(picture)[0] == DARK_RED
}

/// Waits for a game's first window, called `title`, whose scene `is_right`.
#[track_caller]
pub fn see_game<'a>(
    display: &'a Display,
    watch: &Process,
    title: &str,
    is_right: impl Fn(&Image) -> bool,
) -> Window<'a> {
    see(display, watch, title, |all| {
        let height = image_height(all) - LINE_HEIGHT * image_width(all) / 400.0;
        is_right(&crop(0, 0, image_width(all), height, all.clone()))
    })
}

/// Waits for a window called `title` whose picture `is_right`. Windows come and go meanwhile.
#[track_caller]
pub fn see<'a>(
    display: &'a Display,
    watch: &Process,
    title: &str,
    is_right: impl Fn(&Image) -> bool,
) -> Window<'a> {
    let shows_it = |window: &Window| window.raise_and_look().is_some_and(|it| is_right(&it));
    let find = || display.windows(&format!("^{title}$")).into_iter().find(shows_it);
    wait_until(|| format!("it does not show:\n{}", watch.stderr()), find)
}

pub fn photograph(window: &Window, name: &str) {
    save_image(&window.screenshot(), target_folder().join(format!("{name}.png")));
}
