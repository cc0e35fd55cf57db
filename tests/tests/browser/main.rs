//! Pages from `cargo universe web`, played in a real browser.
//!
//! They need Chromium with its driver, and a Rust with the wasm target: see `.ci/steps/browser`.
//! `docs/sharing.md` says how to run them in Firefox and WebKit.

/// This name lets a run of all other ignored tests skip these.
#[path = "."]
mod in_a_browser {
    use super::*;

    mod failures;
    mod friends;
    mod games;
    mod input;
    mod letters;
    mod page;
    mod phone;
    mod recordings;
    mod sound;
    mod together;
}

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tests::browser::{Browser, Screen};
use universe::prelude::*;

const INSPECTOR: i32 = -1;

/// The page of one of the programs in `tests/browser`.
fn specimen(args: &str) -> PathBuf {
    tests::browser::page(&format!("-p page-specimen -- {args}"))
}

/// A laptop that shows a specimen's scene at its own size.
const SMALL: Screen = Screen { size: (560, 440), ..Screen::LAPTOP };

/// The lines of `recording` that tell of keys and the mouse.
fn input_lines(recording: &str) -> Vec<&str> {
    recording.lines().filter(|line| is_input(line)).collect()
}

/// The recorded input, once it ends with `last`, with `+` for a press and `-` for a release.
#[track_caller]
fn events_up_to(last: &str, browser: &Browser) -> String {
    let lines = input_lines(&browser.wait_for_event(0, last)).join(" ");
    let short = lines.replace("(key ", "+").replace("(release ", "-").replace("(mouse ", "");
    short.replace(['"', ')'], "")
}

fn is_input(line: &str) -> bool {
    ["(key ", "(release ", "(mouse "].iter().any(|start| line.starts_with(start))
}

/// Replays `file` with the desktop's build of `program`, and gives what that printed.
fn replay_on_desktop(program: &mut Command, file: &Path) -> String {
    program.current_dir(file.parent().unwrap()).env("UNIVERSE_HEADLESS", "1");
    let output = program.env("UNIVERSE_REPLAY", file).output().unwrap();
    String::from_utf8(output.stderr).unwrap()
}

/// What the desktop's build of `program` shows at the end of `recording`.
#[track_caller]
fn desktop_picture(program: &Path, recording: &str) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.rec");
    fs::write(&file, format!("{recording}\n(screenshot \"last.png\")\n")).unwrap();
    let said = replay_on_desktop(&mut Command::new(program), &file);
    assert!(folder.path().join("last.png").exists(), "{said}");
    bitmap_file(folder.path().join("last.png"))
}

fn pixel(x: i32, y: i32, image: &Image) -> Color {
    image_to_color_list(&crop(x, y, 1, 1, image.clone()))[0]
}

/// The two processors round a little differently at the edges of shapes.
fn look_alike(one: &Image, other: &Image) -> bool {
    let is_close = |(a, b): (Color, Color)| {
        a.red.abs_diff(b.red).max(a.green.abs_diff(b.green)).max(a.blue.abs_diff(b.blue)) <= 2
    };
    let size = |image| (image_width(image), image_height(image));
    size(one) == size(other)
        && image_to_color_list(one).into_iter().zip(image_to_color_list(other)).all(is_close)
}

/// Opens the inspector, which stops all clocks, and so the recordings.
fn pause(browser: &Browser) {
    browser.click_in_menu("Inspect");
    browser.wait_for_text(": inspector");
}
