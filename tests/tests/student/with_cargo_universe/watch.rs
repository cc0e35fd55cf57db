use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tests::browser::{Browser, Screen};
use tests::{Display, Process, Window, wait_until};
use universe::prelude::*;

use tests::student::{as_a_student, cargo_universe, changed, output_of, target_folder, write};

/// A project that `new` has made.
struct Project {
    folder: PathBuf,
    temporary: TempDir,
}

impl Project {
    fn new(name: &str) -> Project {
        let temporary = tempfile::Builder::new().prefix("my projects ").tempdir().unwrap();
        output_of(&mut cargo_universe(temporary.path(), &format!("new {name}")));
        fs::create_dir(temporary.path().join("tmp")).unwrap();
        Project { folder: temporary.path().join(name), temporary }
    }

    fn command(&self, words: &str) -> Command {
        let mut command = cargo_universe(&self.folder, words);
        command.env("TMPDIR", self.temporary.path().join("tmp"));
        command
    }

    /// Starts `watch`, and waits for its first build.
    fn watch(&self, display: &Display) -> Process {
        let watch = Process::start(display.show_here(&mut self.command("watch")));
        wait_for_first_build(&watch);
        watch
    }

    #[track_caller]
    fn edit(&self, old: &str, new: &str) {
        let file = self.folder.join("src/main.rs");
        write(&file, changed(&fs::read_to_string(&file).unwrap(), old, new));
    }

    /// Whether a process runs from the folder for temporary files, as the game does.
    fn has_game(&self) -> bool {
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let mut programs =
            processes.filter_map(|process| process.path().join("exe").read_link().ok());
        programs.any(|program| program.starts_with(self.temporary.path()))
    }
}

/// It may take far longer than anything else that a test waits for.
fn wait_for_first_build(watch: &Process) {
    let start = Instant::now();
    while !watch.stderr().contains("watch: ") && !watch.stderr().contains("error: ") {
        assert!(start.elapsed() < Duration::from_secs(1200), "{}", watch.stderr());
        thread::sleep(Duration::from_millis(100));
    }
}

/// The template's sky, and the x of its basket's middle.
fn sky_and_basket(picture: &Image) -> (Color, f64) {
    let (width, height) = (image_width(picture) as usize, image_height(picture) as usize);
    let pixels = image_to_color_list(picture);
    let row = &pixels[height * 280 / 300 * width..][..width];
    let ends = [row.iter().position(|it| *it == PERU), row.iter().rposition(|it| *it == PERU)];
    let sum = ends.into_iter().flatten().sum::<usize>() + 1;
    (pixels[pixels.len() - 1], (sum as f64 * 200.0 / width as f64).round())
}

fn has_notice(picture: &Image) -> bool {
    image_to_color_list(picture)[0] == DARK_RED
}

/// Waits for a window called `title` whose picture `is_right`. Windows come and go meanwhile.
#[track_caller]
fn see<'a>(
    display: &'a Display,
    watch: &Process,
    title: &str,
    is_right: impl Fn(&Image) -> bool,
) -> Window<'a> {
    let shows_it = |window: &Window| window.raise_and_look().is_some_and(|it| is_right(&it));
    let find = || display.windows(&format!("^{title}$")).into_iter().find(shows_it);
    wait_until(|| format!("it does not show:\n{}", watch.stderr()), find)
}

fn photograph(window: &Window, name: &str) {
    save_image(&window.screenshot(), target_folder().join(format!("{name}.png")));
}

fn megabytes(path: &Path) -> u64 {
    fs::metadata(path).unwrap().len() / 1_000_000
}

#[test]
#[ignore = "builds a student's project, and needs a display and Chromium"]
fn a_new_game_is_tested_edited_while_it_runs_and_shared() {
    let (project, display) = (Project::new("stars"), Display::start());
    let tested = output_of(as_a_student("cargo", &project.folder).arg("test"));
    assert!(tested.contains("2 passed") && !tested.contains("warning"), "{tested}");
    let mut watch = project.watch(&display);
    assert!(megabytes(&target_folder().join("debug/stars")) < 25);
    let game =
        |sky, basket| see(&display, &watch, "stars", |it| sky_and_basket(it) == (sky, basket));

    // The keys that were pressed take effect anew, in a world of another type.
    let window = game(MIDNIGHT_BLUE, 200.0);
    window.act(&format!("key Left Left windowmove {0} 700 100 windowsize {0} 800 600", window.id));
    let window = see(&display, &watch, "stars", |it| {
        image_width(it) == 800.0 && sky_and_basket(it).1 == 160.0
    });
    let bounds = window.bounds();
    project.edit("MIDNIGHT_BLUE", "DARK_GREEN");
    project.edit("STEP: f64 = 20.0", "STEP: f64 = 50.0");
    project.edit("score: u32", "score: i64");
    let window = game(DARK_GREEN, 100.0);
    assert_eq!(window.bounds(), bounds);

    // A compile error shows over the old game, which can still be played.
    project.edit("Key::Right => world.basket + STEP", "Key::Right => world.basket + STEPP");
    watch.wait_for("cannot find value `STEPP`");
    assert_eq!(see(&display, &watch, "stars", has_notice).id, window.id);
    window.act("key Right");
    photograph(&game(DARK_GREEN, 150.0), "compile-error");

    // The right arrow of the past now crashes. Once that is mended, it is handled after all.
    project.edit("+ STEPP", "+ [STEP][world.stars.len() + 1]");
    watch.wait_for("panicked at src/main.rs:61");
    let inspector =
        see(&display, &watch, "stars: inspector", |it| image_to_color_list(it).contains(&PERU));
    photograph(&inspector, "crash-inspector");
    photograph(
        &see(&display, &watch, "stars", |it| has_notice(it) && sky_and_basket(it).1 == 100.0),
        "crash",
    );
    project.edit("[STEP][world.stars.len() + 1]", "2.0 * STEP");
    let window = game(DARK_GREEN, 200.0);
    assert!(!has_notice(&window.screenshot()) && display.windows("inspector").is_empty());

    // A pause lasts, and F5 forgets all.
    window.act("key Left F12");
    display.window("stars: inspector");
    project.edit("DARK_GREEN", "INDIGO");
    see(&display, &watch, "stars: inspector", |it| image_to_color_list(it).contains(&INDIGO));
    game(INDIGO, 150.0).act("key F5");
    let window = game(INDIGO, 200.0);
    assert!(display.windows("inspector").is_empty());

    window.close();
    assert!(watch.wait().success() && !project.has_game());

    output_of(&mut project.command("web"));
    let browser = Browser::playing(Screen::LAPTOP, &project.folder.join("stars.html"));
    browser.keys("Right");
    browser.wait_to_see("the last edit", 0, |it| sky_and_basket(it) == (INDIGO, 300.0));
}

/// A menu, and then a server that adds up the keys of two players, and shows it in an asset's colour.
const LAUNCH: &str = r#"use universe::prelude::*;

fn deep(depth: u64) -> u64 {
    let big = std::hint::black_box([depth; 9000]);
    if depth == u64::MAX { 0 } else { big[7] + deep(depth + 1) }
}

fn main() {
    let menu = big_bang(0).name("Menu").on_key(|_, _| stop_with(100)).close_on_stop(true);
    let start: u64 = menu.to_draw(|_| square(200, Solid, RED)).run();
    let color = image_to_color_list(&bitmap_file("assets/sky.png"))[0];
    let server = universe(start).port(0).on_msg(|sum, from, step: u64| Bundle::from(sum + step).send(from, sum + step));
    let player = |name| {
        big_bang(0)
            .name(name)
            .register(LOCALHOST)
            .on_key(|x, key| make_package(x, if key == Key::Up { deep(0) } else { 10 }))
            .on_receive(|_, sum: u64| sum)
            .to_draw(move |x| place_image(square(20, Solid, PERU), x, 280, rectangle(400, 300, Solid, color)))
    };
    launch_many_worlds((server, player("Ann"), player("Bo")));
}
"#;

#[test]
#[ignore = "builds a student's project, and needs a display"]
fn a_launch_behind_a_menu_outlives_an_asset_an_overflow_and_not_its_command() {
    let (project, display) = (Project::new("pair"), Display::start());
    let paint_sky =
        |color| save_image(&square(2, Solid, color), project.folder.join("assets/sky.png"));
    write(project.folder.join("src/main.rs"), LAUNCH);
    paint_sky(NAVY);
    let watch = project.watch(&display);
    let player = |name, sky, x| see(&display, &watch, name, |it| sky_and_basket(it) == (sky, x));
    display.window("Menu").act("key a");
    display.window("Ann").act("key a");
    player("Ann", NAVY, 110.0);
    display.window("Bo").act("key a");
    player("Bo", NAVY, 120.0);

    paint_sky(TEAL);
    player("Bo", TEAL, 120.0);
    project.edit("Bundle::from(sum + step)", "Bundle::from(sum + 5 * step)");
    player("Bo", TEAL, 160.0).act("key Up");
    watch.wait_for("overflowed");
    photograph(&see(&display, &watch, "Bo", has_notice), "overflow");
    project.edit("{ deep(0) }", "{ 1 }");
    player("Bo", TEAL, 201.0);

    assert!(project.has_game());
    watch.signal("KILL");
    wait_until(|| "the game is left behind".to_owned(), || (!project.has_game()).then_some(()));
}

#[test]
#[ignore = "builds a student's project, and needs a display"]
fn a_world_on_another_server_registers_afresh_and_a_signal_leaves_nothing() {
    let (project, display) = (Project::new("guest"), Display::start());
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let port = server.local_addr().unwrap().port();
    let accept = || wait_until(|| "no world comes".to_owned(), || server.accept().ok());
    project.edit("program().run()", &format!("program().register(LOCALHOST).port({port}).run()"));
    let mut watch = project.watch(&display);
    let _first = accept();
    display.window("guest").act("key Left");
    see(&display, &watch, "guest", |it| sky_and_basket(it) == (MIDNIGHT_BLUE, 180.0));
    project.edit("MIDNIGHT_BLUE", "TEAL");
    let _second = accept();
    see(&display, &watch, "guest", |it| sky_and_basket(it) == (TEAL, 200.0));

    watch.signal("TERM");
    assert_eq!(watch.wait().code(), Some(130));
    wait_until(|| "the game is left behind".to_owned(), || (!project.has_game()).then_some(()));
    assert_eq!(fs::read_dir(project.temporary.path().join("tmp")).unwrap().count(), 0);
}

#[test]
#[ignore = "builds a student's project for the browser, and needs Chromium"]
fn a_tab_goes_on_through_an_edit_a_compile_error_and_a_crash() {
    let project = Project::new("tab");
    let watch = Process::start(&mut project.command("watch --web"));
    wait_for_first_build(&watch);
    let line = watch.wait_for("watch: open http://127.0.0.1:");
    let address = format!("127.0.0.1:{}", line.split('/').next().unwrap());
    let url = format!("http://{address}/");
    let (mut stranger, mut answer) = (TcpStream::connect(&address).unwrap(), String::new());
    stranger.write_all(b"GET / HTTP/1.0\r\nHost: example.org\r\n\r\n").unwrap();
    stranger.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.0 403"), "{answer}");

    let browser = Browser::start(Screen::LAPTOP);
    browser.open(&url);
    browser.wait_for_picture();
    let game =
        |sky, basket| browser.wait_to_see("the game", 0, |it| sky_and_basket(it) == (sky, basket));
    browser.keys("Left Left");
    game(MIDNIGHT_BLUE, 160.0);
    project.edit("STEP: f64 = 20.0", "STEP: f64 = 50.0");
    game(MIDNIGHT_BLUE, 100.0);

    project.edit("world.basket + STEP", "world.basket + <b>");
    browser.wait_for_text("world.basket + <b>");
    browser.keys("Right");
    game(MIDNIGHT_BLUE, 150.0);
    browser.photograph("watch-compile-error");

    project.edit("<b>", "[STEP][world.stars.len() + 1]");
    browser.wait_for_text("tab: inspector");
    browser.wait_for_picture();
    browser.photograph("watch-crash");
    browser.wait_to_see("the crash", 0, has_notice);
    project.edit("[STEP][world.stars.len() + 1]", "2.0 * STEP");
    project.edit("MIDNIGHT_BLUE", "INDIGO");
    game(INDIGO, 200.0);
    browser.keys("Left");
    game(INDIGO, 150.0);
    assert!(!browser.text().contains("inspector"));

    browser.open(&url);
    game(INDIGO, 200.0);
}
