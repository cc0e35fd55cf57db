//! Tests, untested lines and tried expressions: in a terminal, a window and a tab.

use std::fs;
use std::io::Write;
use std::process::{Output, Stdio};

use tests::student::{output_of, target_folder, write};
use tests::{Display, Process};
use universe::prelude::*;
use universe::sound::{sound_duration, sound_file};

use super::project::*;

const CANDLE: &str = r#"use universe::prelude::*;

fn main() {
    big_bang(50.0).name("Candle").to_draw(|it| overlay([flame(*it), empty_scene(400, 300)])).run();
}

fn flame(height: f64) -> Image {
    if height < 20.0 {
        circle(9, Solid, RED)
    } else {
        circle(30, Solid, BLUE)
    }
}

#[test]
fn a_tall_candle_burns_gold() {
    assert_eq!(flame(50.0), circle(30, Solid, GOLD));
}
"#;
const SHORT_CANDLE: &str = "#[test] fn a_short_one_burns_red() { assert_image_eq!(flame(5.0), circle(9, Solid, RED)); }\n#[test]";

fn has(picture: &Image, color: Color) -> bool {
    image_to_color_list(picture).contains(&color)
}

#[test]
#[ignore = "builds a student's project, and needs a display"]
fn in_a_window_a_failing_example_and_an_untested_branch_turn_green() {
    let (project, display) = (Project::new("candle"), Display::start());
    write(project.folder.join("src/main.rs"), CANDLE);
    let watch = project.watch(&display);
    let line = |color| {
        see(&display, &watch, "Candle", |it| image_to_color_list(it).last() == Some(&color))
    };
    let window = line(FIREBRICK);
    photograph(&window, "line-failing");
    window.act("@ 200 312 click 1");
    let tests =
        see(&display, &watch, "Tests", |it| [BLUE, GOLD, RED].iter().all(|color| has(it, *color)));
    photograph(&tests, "tests-failing");

    project.edit("Solid, BLUE", "Solid, GOLD");
    watch.wait_for("tests: The test passes, but 1 line is untested");
    line(SADDLE_BROWN);
    photograph(&see(&display, &watch, "Tests", |it| !has(it, BLUE)), "tests-untested");
    project.edit("#[test]", &SHORT_CANDLE.replace("flame", "flam"));
    watch.wait_for("tests: The tests do not compile");
    line(FIREBRICK);
    project.edit("flam(", "flame(");
    watch.wait_for("tests: All 2 tests pass");
    line(DARK_GREEN).act("key F6 F12");
    let inspector = see(&display, &watch, "Candle: inspector", |it| has(it, GOLD));
    assert!(display.windows("^Tests$").is_empty());
    inspector.act("@ 270 280 click 1");
    photograph(
        &see(&display, &watch, "Candle: inspector", |it| has(it, LIGHT_GREEN)),
        "inspector-shape",
    );
}

#[test]
#[ignore = "builds a student's project for the browser, and needs Chromium"]
fn in_a_tab_a_failing_example_and_an_untested_branch_turn_green() {
    let project = Project::new("wick");
    write(project.folder.join("src/main.rs"), CANDLE);
    let (_watch, browser) = project.open_tab();
    browser.wait_for_text("The test fails");
    browser.keys("F6");
    let text = browser.wait_for_text("a_tall_candle_burns_gold fails at src/main.rs:17");
    assert!(text.contains("circle(30, Solid, BLUE)") && text.contains("difference"), "{text}");
    browser.wait_for("[...document.images].filter((it) => it.naturalWidth === 61).length === 3");
    browser.photograph("tab-failing");
    project.edit("Solid, BLUE", "Solid, GOLD");
    assert!(browser.wait_for_text("but 1 line is untested").contains("src/main.rs:9"));
    browser.photograph("tab-untested");
    project.edit("#[test]", SHORT_CANDLE);
    assert!(!browser.wait_for_text("All 2 tests pass").contains("src/main.rs"));
}

fn text_of(Output { stdout, stderr, .. }: &Output) -> String {
    String::from_utf8_lossy(&[&stderr[..], stdout].concat()).into_owned()
}

#[test]
#[ignore = "builds a student's project"]
fn each_failure_costs_only_its_own_test_in_a_package_of_several_crates() {
    let project = Project::new("parts");
    let write = |path, text: &str| write(project.folder.join(path), text);
    write("src/main.rs", "fn main() { println!(\"{}\", parts::sign::of(1)); }");
    write("src/lib.rs", "pub mod sign;\n#[cfg(test)]\nmod tests;\n");
    write("assets/zero.txt", "zero");
    let sign = "pub fn of(n: i32) -> &'static str {\n    match n {\n        0 => include_str!(\"../assets/zero.txt\"),\n        \
                1.. => if n > 99 { \"huge\" } else { \"plus\" },\n        _ => \"minus\",\n    }\n}\n";
    write("src/sign.rs", sign);
    write("tests/outside.rs", "#[test] fn zero() { assert_eq!(parts::sign::of(0), \"zero\"); }");
    let tests = r#"use universe::prelude::*;
#[test] fn loops() { loop {} }
#[test] fn wrong() { println!("looking"); assert_eq!(crate::sign::of(1), "minus", "of {}", 1); }
#[test] fn pictures() { assert_image_eq!(square(4, Solid, RED), square(4, Solid, BLUE)); }
#[test] #[should_panic(expected = "left == right")] fn panics() { assert_eq!(1, 2); }
#[test] #[ignore] fn later() { todo!() }
"#;
    write("src/tests.rs", tests);
    let output = project.command("test --seconds 2").output().unwrap();
    let text = text_of(&output);
    assert!(!output.status.success() && !text.contains("warning"), "{text}");
    for part in [
        "tests::loops fails\n  still running after 2 s",
        "tests::wrong fails at src/tests.rs:3\n  of 1\n       got: \"plus\"\n  expected: \"minus\"\n   printed: looking\n",
        "No test reaches these lines:\n  src/sign.rs:4  1.. => if n > 99 { \"huge\" } else { \"plus\" },\n",
        &format!(
            "\n{}^^^^^^\n  src/sign.rs:5  _ => \"minus\",\n\n2 of 5 tests pass\n",
            " ".repeat(36)
        ),
    ] {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
    let expected = bitmap_file(target_folder().join("images/tests-pictures-expected.png"));
    assert_eq!(image_to_color_list(&expected)[0], BLUE);
    assert!(output_of(&mut project.command("test zero")).ends_with("\nThe test passes\n"));
    assert!(output_of(&mut project.command("try sign::of(-1)")).ends_with("\"minus\"\n"));
}

#[test]
#[ignore = "builds a student's project, and needs a display"]
fn an_expression_sees_private_items_and_its_errors_point_into_it() {
    let (project, display) = (Project::new("tried"), Display::start());
    let command = |code: &str| {
        let mut command = project.command("try");
        command.arg(code);
        command
    };
    let said = text_of(&command("1 + first_world().scor").output().unwrap());
    assert!(said.contains("--> <expression>:1:19") && said.contains("no field `scor`"), "{said}");
    output_of(command("draw(&first_world())").args(["--out", "a.png"]));
    assert_eq!(sky_and_basket(&bitmap_file(project.folder.join("a.png"))), (MIDNIGHT_BLUE, 200.0));
    output_of(command("tone(440, 0.25, Sine)").args(["--out", "a.wav"]));
    assert_eq!(sound_duration(&sound_file(project.folder.join("a.wav"))), 0.25);
    write(project.folder.join("mine.png"), "mine");
    assert!(
        !command("star(9, Solid, RED)")
            .args(["--out", "mine.png"])
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(fs::read_to_string(project.folder.join("mine.png")).unwrap(), "mine");

    let mut shown = Process::start(display.show_here(&mut command("circle(40, Solid, TEAL)")));
    see(&display, &shown, "Image", |it| has(it, TEAL)).close();
    assert!(shown.wait().success());

    let mut asking = project.command("try");
    let mut asking =
        asking.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let lines =
        "let world = first_world();\nworld.stars[7]\nsteer(world,\nKey::Left).basket\nprogram\n";
    asking.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let said = text_of(&asking.wait_with_output().unwrap());
    assert!(said.contains("panicked at <expression>:1:12"), "{said}");
    assert!(
        said.ends_with("180.0\na `tried::program`, which has no `Debug` to print it\n"),
        "{said}"
    );
}
