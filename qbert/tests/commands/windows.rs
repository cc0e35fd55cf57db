//! `qbert` with no arguments, on a display.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use tests::{Display, Window, wait_until};
use universe::prelude::*;

use super::*;

const ORANGE_BORDER: Color = Color::rgb(255, 136, 40);
const BLUE_BORDER: Color = Color::rgb(64, 156, 255);

fn pixel(x: i32, y: i32, image: &Image) -> Color {
    image_to_color_list(&crop(x, y, 1, 1, image.clone()))[0]
}

/// Is the block at `row`, `col` gold? It is looked at near its left corner, beside any feet.
fn is_gold(row: i32, col: i32, image: &Image) -> bool {
    let color = pixel(310 + (2 * col - row) * 38 - 28, 152 + row * 54, image);
    color.red > color.green && color.green > color.blue
}

#[track_caller]
fn wait_to_see(what: &str, window: &Window, is_there: impl Fn(&Image) -> bool) {
    wait_until(|| format!("{what} never shows"), || is_there(&window.screenshot()).then_some(()));
}

/// Both windows, once they are paired.
fn paired_windows(display: &Display) -> [Window<'_>; 2] {
    [("^QBert$", ORANGE_BORDER), ("^RBert$", BLUE_BORDER)].map(|(title, border)| {
        let window = display.window(title);
        wait_to_see("the border", &window, |image| pixel(2, 300, image) == border);
        window
    })
}

#[test]
#[ignore = "needs a display"]
fn two_windows_open_side_by_side_and_keys_in_either_move_the_right_hero_in_both() {
    let display = Display::start();
    let _game = Process::start(display.program(QBERT).env("UNIVERSE_SEED", "1"));
    let [left, right] = paired_windows(&display);
    let [(left_at, size), (right_at, _)] = [left.bounds(), right.bounds()];
    assert!(left_at.y == right_at.y && left_at.x + size.x <= right_at.x);
    assert!(right_at.x + size.x <= 1280.0 && right_at.y + size.y <= 720.0);

    left.act("key a o");
    right.act("key w l");
    for window in [left, right] {
        let trail = [(1, 0), (0, 0), (5, 0), (6, 1)];
        wait_to_see("the trail", &window, |image| trail.iter().all(|&(r, c)| is_gold(r, c, image)));
        assert!(!is_gold(1, 1, &window.screenshot()));
    }
}

#[test]
#[ignore = "needs a display"]
fn closing_either_window_ends_the_game_and_the_other_says_so() {
    let display = Display::start();
    for closed in [0, 1] {
        let mut game = Process::start(&mut display.program(QBERT));
        let windows = paired_windows(&display);
        windows[closed].close();
        let is_notice = |image: &Image| pixel(110, 320, image) == Color::rgb(24, 16, 48);
        wait_to_see("the notice", &windows[1 - closed], is_notice);
        assert!(game.wait().success(), "{}", game.stderr());
    }
}

#[test]
#[ignore = "needs a display"]
fn two_copies_run_at_once() {
    let display = Display::start();
    let mut copies = [(); 2].map(|()| Process::start(&mut display.program(QBERT)));
    copies.iter().for_each(|copy| drop(copy.wait_for(" plays ")));
    assert_ne!(copies[0].port(), copies[1].port());
    let four_windows = || (display.windows("^[QR]Bert$").len() == 4).then_some(());
    wait_until(|| "there are not four windows".to_owned(), four_windows);
    assert!(copies.iter_mut().all(Process::is_running));
}

/// How many ticks a recording has so far.
fn ticks_in(file: &Path) -> f64 {
    let count = |line: &str| {
        let count = line.strip_prefix("(tick")?.strip_suffix(')')?.trim();
        Some(count.parse().unwrap_or(1.0))
    };
    fs::read_to_string(file).unwrap().lines().filter_map(count).sum()
}

#[test]
#[ignore = "needs a display"]
fn both_windows_tick_about_28_times_a_second() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let launched = Instant::now();
    let mut command = display.program(QBERT);
    let _game = Process::start(command.env("UNIVERSE_RECORD", folder.path().join("game.rec")));
    paired_windows(&display)[0].act("key a");
    let ticks = || ["game-1.rec", "game-2.rec"].map(|file| ticks_in(&folder.path().join(file)));

    // A busy machine may lose some ticks, so it gets a few tries. But none can come early.
    let mut rates = Vec::new();
    let is_about_28 = |rates: &[f64; 2]| rates.iter().all(|rate| (26.0..=30.0).contains(rate));
    while !rates.iter().any(is_about_28) {
        assert!(rates.len() < 5, "ticks in a second: {rates:?}");
        let (start, before) = (Instant::now(), ticks());
        thread::sleep(Duration::from_secs(3));
        let (after, seconds) = (ticks(), start.elapsed().as_secs_f64());
        rates.push([0, 1].map(|window| (after[window] - before[window]) / seconds));
    }
    let (ticks, most) = (ticks(), 28.0 * launched.elapsed().as_secs_f64());
    assert!(ticks.iter().all(|ticks| *ticks <= most), "{ticks:?} ticks, of {most} at most");
}

#[test]
#[ignore = "needs a display"]
fn the_demo_plays_to_its_end_and_opens_no_window() {
    let display = Display::start();
    let mut demo = Process::start(display.program(QBERT).arg("demo"));
    demo.wait_for(" plays ");
    assert!(display.windows("Bert").is_empty());
    assert!(demo.wait().success(), "{}", demo.stderr());
    assert!(demo.stdout().starts_with("Level 1, score "), "{}", demo.stdout());
}
