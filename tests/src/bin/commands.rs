//! Measures `cargo universe`, as `docs/watching.md` and `docs/grading.md` quote it.
//!
//! `commands projects [SECONDS]` or `commands grade [COUNT]`. `CARGO_UNIVERSE` names the command to
//! measure, if it is not this one; install it with `--path`. `projects` plays BoxOut for `SECONDS`,
//! and needs Linux, Xvfb, openbox and xdotool. `grade` first measures `EARLIER_CARGO_UNIVERSE`, if
//! that names a command.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use tempfile::TempDir;
use tests::student::{
    TEMPLATE, as_a_student, cargo_universe, changed, command_to_try, output_of, target_folder,
    write,
};
use tests::{Display, Process, files};
use universe::prelude::*;

const SAVES: u8 = 7;
/// No first build takes so long.
const PATIENCE: Duration = Duration::from_secs(1200);

fn main() {
    let words: Vec<String> = env::args().skip(1).collect();
    let number = |usual| words.get(1).map_or(usual, |word| word.parse().expect("it is a number"));
    match words.first().map(String::as_str) {
        Some("projects") => projects(number(300)),
        Some("grade") => class(temporary_folder().path(), number(30)),
        _ => eprintln!("usage: commands projects [SECONDS] | grade [COUNT]"),
    }
}

fn temporary_folder() -> TempDir {
    tempfile::tempdir().expect("there is a folder for temporary files")
}

/// A student who has built nothing yet. Each project has its own `target/`.
struct Student {
    display: Display,
    screen: TempDir,
    home: TempDir,
}

impl Student {
    fn new() -> Student {
        let screen = tempfile::tempdir_in("/dev/shm").expect("Linux has this folder");
        Student {
            display: Display::with_screen_in(screen.path()),
            screen,
            home: temporary_folder(),
        }
    }

    fn path(&self, path: &str) -> PathBuf {
        self.home.path().join(path)
    }

    fn cargo(&self, project: &str, word: &str) {
        output_of(self.at_home(as_a_student("cargo", &self.path(project))).arg(word));
    }

    fn universe(&self, project: &str, words: &str) -> Command {
        self.at_home(cargo_universe(&self.path(project), words))
    }

    fn at_home(&self, mut command: Command) -> Command {
        command.env_remove("CARGO_TARGET_DIR").env("XDG_CACHE_HOME", self.path("cache"));
        self.display.show_here(&mut command);
        command
    }

    fn edit(&self, path: &str, old: &str, new: &str) {
        write(self.path(path), changed(&read(&self.path(path)), old, new));
    }

    /// Starts `watch`, and gives a point of the display just inside the corner of its window.
    fn watch(&self, project: &str, title: &str) -> (Process, Posn) {
        let watch = Process::start(&mut self.universe(project, "watch"));
        wait(&watch, || watch.stderr().contains("watch: "));
        let corner = self.display.window(&format!("^{title}$")).bounds().0;
        (watch, make_posn(corner.x + 2.0, corner.y + 2.0))
    }

    /// It reads the screen's memory, since a screenshot takes a tenth of a second.
    fn color_at(&self, point: Posn) -> Color {
        let mut screen = File::open(self.screen.path().join("Xvfb_screen0")).expect("it is there");
        let mut bytes_at = |place: u32| {
            let mut bytes = [0; 4];
            let found = screen.seek(SeekFrom::Start(place.into()));
            found.and_then(|_| screen.read_exact(&mut bytes)).expect("it is on the screen");
            bytes
        };
        // These are the places in an XWD header of its length, a row's, and its count of colours.
        let [header, row, colors] = [0, 48, 76].map(|place| u32::from_be_bytes(bytes_at(place)));
        let [blue, green, red, _] =
            bytes_at(header + 12 * colors + point.y as u32 * row + point.x as u32 * 4);
        make_color(red, green, blue)
    }

    /// Changes `make_color(100, 0, 0)` in `file` again and again, and times each change to `point`.
    fn time_saves(&self, what: &str, file: &str, watch: &Process, point: Posn) {
        wait(watch, || self.color_at(point) == make_color(100, 0, 0));
        let mut seconds = Vec::new();
        for red in 101..101 + SAVES {
            thread::sleep(Duration::from_secs(1));
            let saved = Instant::now();
            self.edit(file, &format!("make_color({},", red - 1), &format!("make_color({red},"));
            wait(watch, || self.color_at(point) == make_color(red, 0, 0));
            seconds.push(saved.elapsed().as_secs_f64());
        }
        println!("from a save to the picture, {what}: {:.2} s", median(seconds));
    }
}

fn projects(seconds_of_play: u64) {
    let student = Student::new();
    output_of(&mut student.universe("", "new stars"));
    student.cargo("stars", "fetch");
    let (start, cpu_before) = (Instant::now(), cpu_of_children());
    student.cargo("stars", "build");
    let (seconds, cpu) = (start.elapsed().as_secs_f64(), cpu_of_children() - cpu_before);
    println!("first build: {seconds:.0} s, and {cpu:.0} s of CPU");
    student.cargo("stars", "test");
    println!("target/, after its tests too: {} MB", megabytes(&student.path("stars/target")));
    println!("program: {} MB", megabytes(&student.path("stars/target/debug/stars")));

    let (disk_before, start) = (megabytes(student.home.path()), Instant::now());
    output_of(&mut student.universe("", "new boxout"));
    let (watch, point) = student.watch("boxout", "boxout");
    wait(&watch, || student.color_at(point) == MIDNIGHT_BLUE);
    println!("second project, from `new` to its picture: {:.1} s", start.elapsed().as_secs_f64());
    println!("its disk, with the cache's: {} MB", megabytes(student.home.path()) - disk_before);

    student.edit("boxout/src/main.rs", ", SKY)", ", make_color(100, 0, 0))");
    student.time_saves("in a new project", "boxout/src/main.rs", &watch, point);
    end(watch);
    boxout(&student, seconds_of_play);
}

/// Turns the second project into the BoxOut that came with its library, with a mark in a corner.
fn boxout(student: &Student, seconds: u64) {
    let manifest = read(&student.path("boxout/Cargo.toml"));
    let library = manifest.split_once("path = \"").and_then(|(_, rest)| rest.split('"').next());
    let source = Path::new(library.expect("the library is a path")).with_file_name("boxout/src");
    for file in files(&source, "rs") {
        let path = file.strip_prefix(&source).expect("it is BoxOut's");
        write(student.path("boxout/src").join(path), read(&file));
    }
    let marked = "(|it| overlay_xy(square(9, Solid, make_color(100, 0, 0)), 0, 0, draw::draw(it)))";
    student.edit("boxout/src/lib.rs", "(draw::draw)", marked);

    let (watch, point) = student.watch("boxout", "BoxOut");
    let (window, start) = (student.display.window("^BoxOut$"), Instant::now());
    for turn in (0..).take_while(|_| start.elapsed().as_secs() < seconds) {
        let (x, y) = (100 + turn * 37 % 400, 100 + turn * 53 % 300);
        let moves: Vec<String> =
            (0..30).map(|step| format!("@ {} {y} sleep 0.016", x + step)).collect();
        window.act(&format!("{} {}", moves.join(" "), if turn % 8 == 0 { "click 1" } else { "" }));
    }
    student.time_saves(&format!("{seconds} s into BoxOut"), "boxout/src/lib.rs", &watch, point);
    end(watch);
    time_film(&student.path("boxout"));
}

fn time_film(project: &Path) {
    write(project.join("ticks.rec"), "(seed 1)\n(mouse \"button-down\" 9 9)\n(seconds 10)\n");
    let mut film = as_a_student(project.join("target/debug/boxout"), project);
    film.envs([
        ("UNIVERSE_REPLAY", "ticks.rec"),
        ("UNIVERSE_GIF", "a.gif"),
        ("UNIVERSE_HEADLESS", "1"),
    ]);
    let start = Instant::now();
    let said = output_of(&mut film);
    let frames =
        said.split_once("\"a.gif\": ").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    let frames: f64 = frames.expect("it says how many frames it wrote");
    println!("a frame of BoxOut's GIF: {:.1} ms", start.elapsed().as_secs_f64() * 1000.0 / frames);
}

#[track_caller]
fn wait(watch: &Process, is_over: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_over() {
        assert!(start.elapsed() < PATIENCE, "{}", watch.stderr());
        thread::sleep(Duration::from_millis(4));
    }
}

fn end(mut watch: Process) {
    watch.signal("TERM");
    watch.wait();
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).expect("it can be read")
}

fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

/// A file with several hard links counts once.
fn megabytes(path: &Path) -> i64 {
    let du = output_of(Command::new("du").args(["-s", "--block-size=1MB"]).arg(path));
    du.split_whitespace().next().and_then(|it| it.parse().ok()).expect("du gives a number")
}

/// The seconds that the children which have ended took, as user and as system.
fn cpu_of_children() -> f64 {
    let stat = read(Path::new("/proc/self/stat"));
    let hundredths = stat.split(' ').skip(15).take(2).flat_map(str::parse::<f64>);
    hundredths.sum::<f64>() / 100.0
}

fn class(folder: &Path, count: u64) {
    for number in 0..count {
        let game = changed(TEMPLATE, "SPEED: f64 = 3.0", &format!("SPEED: f64 = 3.{number}"));
        write(folder.join(format!("class/student-{number}.rs")), game);
    }
    let rubric = "#[test] fn ticks() { assert_ne!(tick(first_world()), first_world()) }
                  #[test] fn draws() { assert_eq!(image_width(&draw(&first_world())), 400.0) }";
    write(folder.join("rubric.rs"), rubric);
    write(folder.join("first/student.rs"), TEMPLATE);
    let earlier = env::var_os("EARLIER_CARGO_UNIVERSE").map(PathBuf::from);
    for (number, program) in earlier.into_iter().chain([command_to_try()]).enumerate() {
        let grade = |class| {
            let mut grade = as_a_student(&program, folder);
            grade.args(["grade", class, "--rubric", "rubric.rs", "--out"]);
            output_of(grade.arg(format!("{class}-{number}")))
        };
        grade("first"); // It builds the library.
        let (start, cpu) = (Instant::now(), cpu_of_children());
        let said = grade("class");
        let (all, cpu) = (start.elapsed().as_secs_f64(), cpu_of_children() - cpu);
        assert_eq!(said.matches("no problems (").count() as u64, count, "{said}");
        let report = megabytes(&folder.join(format!("class-{number}")));
        println!("{}: {all:.0} s, {cpu:.0} s of CPU, a report of {report} MB", program.display());
    }
    println!("build: {} MB", megabytes(&target_folder()));
}
