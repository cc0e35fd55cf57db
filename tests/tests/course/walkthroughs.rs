//! What a lesson tells its reader to try comes out as the lesson says.

use qbert::{Keyboard, start_game};
use tests::page::read;
use universe::prelude::*;

use crate::project::Project;

/// Traps the ball, and presses K in the inspector.
const REWIND: &str = r#"
#[test]
fn rewind() {
    let mut run = simulate(program());
    run.ticks(4).tap(Key::Space).ticks(30);
    let mut inspector = simulate(universe::__private::inspector_of(&run));
    save_image(&inspector.tap('k').picture(), "inspector.png");
}
"#;

/// What the test called `name` in `code` prints, and whether it passes.
fn run_test(project: &Project, code: &str, name: &str) -> (String, bool) {
    let said = project.build(code, &["--test"]);
    assert!(said.is_empty(), "{said}");
    let output = project.command().arg(name).output().unwrap();
    (String::from_utf8_lossy(&output.stdout).into_owned(), output.status.success())
}

#[test]
fn the_monkey_finds_that_amber_cannot_last_no_seconds() {
    let code = read("universe/examples/crossing.rs");
    let code = code.replace("AMBER_SECONDS: u32 = 2", "AMBER_SECONDS: u32 = 0");
    let (said, passes) = run_test(&Project::new(), &code, "cars_are_always_warned");
    assert!(!passes && said.contains("attempt to subtract with overflow"), "{said}");
    assert!(said.contains("(key \" \")\n(tick)\n"), "{said}");
}

#[test]
fn the_inspector_shows_the_key_that_trapped_the_ball() {
    let project = Project::new();
    let (said, passes) =
        run_test(&project, &(read("universe/examples/bounce.rs") + REWIND), "rewind");
    assert!(passes, "{said}");
    project.check_picture("inspector.png", "docs/course/inspector.png");
}

#[test]
fn the_key_that_the_reader_follows_keeps_rbert_on_the_pyramid() {
    let lesson = read("docs/course/26-qbert.md");
    assert!(lesson.contains("press **O**") && lesson.contains("`(move UR)`"));

    let player = |name| start_game(name, LOCALHOST, Keyboard::Shared);
    let mut run = simulate((qbert::server(), player("QBert"), player("RBert")));
    let before = run.tick().focus(2).state().2.game().unwrap().world.rbert_pos;
    let after = run.tap('o').tick().state().2.game().unwrap().world.rbert_pos;
    assert_eq!(run.sent().last().unwrap().to_string(), "(move UR)");
    assert_eq!((after.row, after.col), (before.row - 1, before.col));
    assert!(after.col <= after.row, "{after:?} is off the pyramid");
}
