//! The five games, on a laptop and on a phone.

use std::thread;
use std::time::Duration;

use tests::browser::page;
use tests::{binary, example};

use super::*;

struct Game {
    name: &'static str,
    page: PathBuf,
    desktop: PathBuf,
    windows: &'static [i32],
    laptop: Screen,
}

fn package(name: &'static str, windows: &'static [i32]) -> Game {
    Game {
        name,
        page: page(&format!("-p {name}")),
        desktop: binary(name),
        windows,
        laptop: Screen::LAPTOP,
    }
}

fn example_game(name: &'static str, windows: &'static [i32]) -> Game {
    Game {
        name,
        page: page(&format!("--example {name}")),
        desktop: example(name),
        windows,
        laptop: Screen::LAPTOP,
    }
}

impl Game {
    /// Plays, and holds each canvas against the desktop's picture of the same recording.
    fn check_on_laptop(&self, play: impl Fn(&Browser)) {
        let browser = Browser::playing(self.laptop, &self.page);
        play(&browser);
        browser.photograph(self.name);
        pause(&browser);
        for &window in self.windows {
            let expected = self.picture_after_play(&browser.recording(window));
            browser.wait_to_see("the desktop's picture", window, |it| look_alike(it, &expected));
        }
    }

    /// A phone's canvas has another size, so there the recording shows that the touches counted.
    fn check_on_phone(&self, play: impl Fn(&Browser)) {
        let browser = Browser::playing(Screen::PHONE, &self.page);
        let all_fits = browser.eval(
            "return [...document.querySelectorAll('.window canvas, .window button')]
               .map((part) => part.getBoundingClientRect())
               .every((box) => box.x >= 0 && box.y >= -1 && box.right <= 391 && box.bottom <= 845)",
        );
        play(&browser);
        browser.photograph(&format!("{}-phone", self.name));
        assert_eq!(all_fits, true);
        pause(&browser);
        for &window in self.windows {
            let _ = self.picture_after_play(&browser.recording(window));
        }
    }

    /// The last picture of `recording`, which must differ from that of a game left alone.
    fn picture_after_play(&self, recording: &str) -> Image {
        let is_play = |line: &&str| is_input(line) || line.starts_with("(receive ");
        let mut greetings = 1;
        let mut untouched = String::new();
        for line in recording.lines() {
            let is_greeting = line.starts_with("(receive ") && greetings > 0;
            greetings -= i32::from(is_greeting);
            if is_greeting || !is_play(&line) {
                untouched += &format!("{line}\n");
            }
        }
        let picture = desktop_picture(&self.desktop, recording);
        assert!(!look_alike(&picture, &desktop_picture(&self.desktop, &untouched)));
        picture
    }
}

fn let_it_run() {
    thread::sleep(Duration::from_millis(400));
}

#[test]
#[ignore = "needs a browser"]
fn qbert_has_its_server_in_the_page_and_two_windows_side_by_side() {
    package("qbert", &[1, 2]).check_on_laptop(|browser| {
        browser.wait_for_event(2, "(receive (update");
        browser.keys("a +Space o -Space");
        browser.wait_for_event(1, "(receive (jump");
        let boxes = browser.eval(
            "return [1, 2].map((id) => windows.get(id).canvas.getBoundingClientRect().toJSON())",
        );
        assert_eq!(boxes[0]["top"], boxes[1]["top"]);
        assert!(boxes[0]["right"].as_f64() < boxes[1]["left"].as_f64());
        let_it_run();
    });
}

#[test]
#[ignore = "needs a browser"]
fn qbert_on_a_chromium_phone() {
    package("qbert", &[1, 2]).check_on_phone(|browser| {
        browser.wait_for_event(2, "(receive (update");
        assert_eq!(browser.eval("return windows.get(1).canvas.offsetWidth"), 390);
        browser.hold(&["↙\u{fe0e}QBert"], 700);
        assert_eq!(browser.wait_for_event(1, "(release \"a\")").matches("(key").count(), 1);
        browser.click("RBert");
        browser.hold(&["Hold to jump", "↗\u{fe0e}RBert"], 50);
        browser.wait_for_event(1, "(receive (jump UR");
        let_it_run();
    });
}

#[test]
#[ignore = "needs a browser"]
fn qberts_page_is_at_most_a_megabyte() {
    let bytes = fs::metadata(page("-p qbert")).unwrap().len();
    assert!(bytes <= 1_000_000, "it has {bytes} bytes");
}

#[test]
#[ignore = "needs a browser"]
fn a_button_shows_the_credits() {
    let browser = Browser::playing(Screen::LAPTOP, &page("-p boxout"));
    browser.click("Credits");
    let credits = browser.wait_for_text("Permission is hereby granted");
    assert!(credits.contains("tiny-skia, BSD-3-Clause"));
    browser.photograph("credits");
}

fn play_boxout(browser: &Browser, turn: impl Fn()) {
    browser.press(0, &[(300, 300)]);
    turn();
    browser.wait_for_event(0, "(key \"t\")");
    browser.press(0, &[(100, 196)]);
    let_it_run();
}

#[test]
#[ignore = "needs a browser"]
fn boxout() {
    package("boxout", &[0]).check_on_laptop(|browser| play_boxout(browser, || browser.keys("t")));
}

#[test]
#[ignore = "needs a browser"]
fn boxout_on_a_chromium_phone() {
    package("boxout", &[0])
        .check_on_phone(|browser| play_boxout(browser, || browser.click("Turn")));
}

fn fling_a_duck(browser: &Browser) {
    browser.press(0, &[(200, 400), (160, 405), (120, 410)]);
    let recording = browser.wait_for_event(0, "(mouse \"button-up\" 1");
    assert!(recording.contains("(mouse \"drag\" 1"), "{recording}");
    let_it_run();
}

#[test]
#[ignore = "needs a browser"]
fn duck() {
    package("duck", &[0]).check_on_laptop(fling_a_duck);
}

#[test]
#[ignore = "needs a browser"]
fn duck_on_a_chromium_phone() {
    package("duck", &[0]).check_on_phone(fling_a_duck);
}

/// Each player draws a line, of which the other hears.
fn play_boxes(browser: &Browser) {
    for (window, point) in [(1, (208, 288)), (2, (400, 288))] {
        let messages =
            || browser.wait_for_event(3 - window, "(receive").matches("(receive").count();
        let before = messages();
        browser.press(window, &[point]);
        tests::wait_until(|| "the move is lost".to_owned(), || (messages() > before).then_some(()));
    }
    let_it_run();
}

#[test]
#[ignore = "needs a browser"]
fn boxes() {
    example_game("boxes", &[1, 2]).check_on_laptop(play_boxes);
}

#[test]
#[ignore = "needs a browser"]
fn boxes_on_a_chromium_phone() {
    example_game("boxes", &[1, 2]).check_on_phone(play_boxes);
}

#[test]
#[ignore = "needs a browser"]
fn platformer() {
    let game = Game { laptop: Screen::SMALL_LAPTOP, ..example_game("platformer", &[0]) };
    game.check_on_laptop(|browser| {
        browser.keys("Enter +Right +Space");
        let_it_run();
        browser.keys("-Right -Space");
    });
}

#[test]
#[ignore = "needs a browser"]
fn platformer_on_a_chromium_phone() {
    example_game("platformer", &[0]).check_on_phone(|browser| {
        browser.press(0, &[(300, 200)]);
        browser.hold(&["→", "Jump"], 300);
        browser.wait_for_event(0, "(release \"right\")");
        let recording = browser.wait_for_event(0, "(release \" \")");
        let held_together = ["(key \"right\")", "(key \" \")"];
        let mut keys = input_lines(&recording);
        keys.retain(|line| !line.starts_with("(mouse"));
        assert_eq!(keys[..2], held_together);
    });
}
