use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::thread;
use std::time::Duration;

use tests::browser::{Browser, Screen};
use tests::student::{as_a_student, output_of, target_folder, write};
use tests::{Display, wait_until};
use universe::prelude::*;

use super::project::*;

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
        |sky, basket| see_game(&display, &watch, "stars", |it| sky_and_basket(it) == (sky, basket));

    // The keys that were pressed take effect anew, in a world of another type.
    let window = game(MIDNIGHT_BLUE, 200.0);
    window.act(&format!("key Left Left windowmove {0} 700 100 windowsize {0} 800 648", window.id));
    let window = see_game(&display, &watch, "stars", |it| {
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
    let inspector = see(&display, &watch, "stars: inspector", |it| {
        has_notice(it) && image_to_color_list(it).contains(&PERU)
    });
    photograph(&inspector, "crash-inspector");
    photograph(
        &see_game(&display, &watch, "stars", |it| has_notice(it) && sky_and_basket(it).1 == 100.0),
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

    project.edit("let basket = match", "println!(\"%c {key}\"); let basket = match");
    output_of(&mut project.command("web"));
    let browser = Browser::playing(Screen::LAPTOP, &project.folder.join("stars.html"));
    browser.eval("console.log = (...words) => { window.logged = words.join() }");
    browser.keys("Right");
    browser.wait_for("window.logged === '%s,%c right'");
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
    let player = |name, sky, x| {
        let is_right = |it: &Image| sky_and_basket(it) == (sky, x);
        if name == "Ann" {
            see_game(&display, &watch, name, is_right)
        } else {
            see(&display, &watch, name, is_right)
        }
    };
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
    // The recordings of the overflow are the student's to keep.
    let left =
        || Vec::from_iter(project.temporary_files().into_iter().filter(|it| !it.ends_with(".rec")));
    assert_eq!(left().len(), 1, "{:?}", left());
    output_of(&mut project.command("try 1"));
    assert_eq!(left(), [""; 0]);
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
    see_game(&display, &watch, "guest", |it| sky_and_basket(it) == (MIDNIGHT_BLUE, 180.0));
    project.edit("MIDNIGHT_BLUE", "TEAL");
    let _second = accept();
    see_game(&display, &watch, "guest", |it| sky_and_basket(it) == (TEAL, 200.0));

    watch.signal("TERM");
    assert_eq!(watch.wait().code(), Some(130));
    wait_until(|| "the game is left behind".to_owned(), || (!project.has_game()).then_some(()));
    assert_eq!(project.temporary_files(), [""; 0]);
}

#[test]
#[ignore = "builds a student's project, and needs a display"]
fn what_the_user_does_during_a_build_counts_and_what_the_program_writes_does_not() {
    let (project, display) = (Project::new("busy"), Display::start());
    let write_asset =
        "std::fs::write(\"assets/time.txt\", format!(\"{:?}\", std::time::Instant::now()))";
    project.edit(
        "program().run();",
        &format!("eprintln!(\"begun\"); {write_asset}.unwrap(); program().run();"),
    );
    project.edit("let basket = match", "println!(\"pressed {key}\"); let basket = match");
    // A build waits for as long as the file `hold` is there.
    let hold = project.folder.join("hold");
    let script = "fn main() { println!(\"cargo::rerun-if-changed=src\"); \
                  while std::path::Path::new(\"hold\").exists() { std::fs::write(\"held\", \"\").unwrap() } }";
    write(project.folder.join("build.rs"), script);
    let mut watch = project.watch(&display);
    let game = |sky, x| see_game(&display, &watch, "busy", |it| sky_and_basket(it) == (sky, x));
    watch.wait_for("tests: All 2");
    thread::sleep(Duration::from_secs(3));
    assert_eq!(watch.stderr().matches("begun").count(), 3, "{}", watch.stderr());

    // An edit that ends the program can be undone, and catching up prints nothing again.
    game(MIDNIGHT_BLUE, 200.0).act("key Left");
    game(MIDNIGHT_BLUE, 180.0);
    project.edit("program().run()", "program().stop_when(|_| true).close_on_stop(true).run()");
    watch.wait_for("ends early");
    project.edit(".stop_when(|_| true).close_on_stop(true)", "");
    let window = game(MIDNIGHT_BLUE, 180.0);
    assert_eq!(watch.stdout(), "pressed left\n");

    let begin_build = |old, new| {
        let held = project.folder.join("held");
        let _ = fs::remove_file(&held);
        write(&hold, "");
        project.edit(old, new);
        wait_until(|| watch.stderr(), || held.exists().then_some(()));
    };
    begin_build("MIDNIGHT_BLUE", "TEAL");
    window.act("key F5");
    game(MIDNIGHT_BLUE, 200.0);
    fs::remove_file(&hold).unwrap();
    let window = game(TEAL, 200.0);
    begin_build("TEAL", "NAVY");
    window.close();
    assert!(watch.wait().success() && !project.has_game());
}
