//! Real windows, under a person's keys and mouse.

use std::fs;
use std::path::Path;
use std::process::Command;

use tests::{Display, Process, Window, example, wait_until};
use universe::prelude::*;

fn specimen(display: &Display, name: &str, folder: &Path) -> Command {
    let mut command = display.command(env!("CARGO_BIN_EXE_specimen"));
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

/// What `command` prints under one script. Racket's scene lies `inset` pixels inside its window.
fn events(display: &Display, command: &mut Command, inset: i32) -> Vec<String> {
    let mut process = Process::start(command);
    let window = display.window("^Events$");
    let is_ready = || {
        window.act("key z sleep 0.3");
        process.stdout().contains("(release \"z\")").then_some(())
    };
    wait_until(|| process.stderr(), is_ready);
    let at = |x: i32, y: i32| format!("@ {} {} sleep 0.3", x + inset, y + inset);
    let click = |button| format!("mousedown {button} sleep 0.3 mouseup {button} sleep 0.3");
    window.act(
        "key --delay 30 a comma ctrl+c space Return Tab BackSpace Delete Escape Left Right Up Down \
         Home End Prior Next Insert F1 F11 Shift_R Control_R KP_Enter Menu Pause alt+x Caps_Lock b \
         Caps_Lock",
    );
    window.act("keydown shift key a 1 keyup shift");
    window.act(&[at(100, 100), at(110, 120), click(1), click(3)].join(" "));
    window.act(&format!("mousedown 1 sleep 0.3 {} mouseup 1 sleep 0.3", at(130, 140)));
    window.act("click 4 sleep 0.3 click 5 sleep 0.3 click 6 sleep 0.3 click 7 sleep 0.3 key y");
    process.wait_for("(release \"y\"");
    window.close();
    assert!(process.wait().success());
    display.xdotool("mousemove 1599 899");
    let lines = process.stdout();
    let script = lines.lines().skip_while(|line| line.contains("\"z\""));
    script.take_while(|line| !line.contains("\"y\"")).map(str::to_owned).collect()
}

#[test]
#[ignore = "needs Racket and a display"]
fn a_world_gets_the_events_that_a_racket_world_gets() {
    let display = Display::start();
    let ours = events(&display, &mut display.command(example("events")), 0);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/racket/events.rkt");
    assert_eq!(ours, events(&display, display.command("racket").arg(script), 6));
    assert!(ours.len() > 70);
}

#[test]
#[ignore = "needs a display"]
fn no_key_is_lost_and_each_press_is_released_also_when_the_focus_goes() {
    let display = Display::start();
    let process =
        Process::start(display.command(example("events")).env("XMODIFIERS", "@im=absent"));
    let window = display.window("^Events$");
    window.act(&format!("sleep 0.3 type --delay 0 {}", "abcd".repeat(100)));
    window.act("keydown shift keydown e keyup shift keyup e keydown Left");
    let _other = dot(&display, &mut specimen(&display, "still", Path::new(".")));
    process.wait_for("(release \"left\"");
    let tap = |key| format!("(key \"{key}\")\n(release \"{key}\")\n");
    let shifted = "(key \"shift\")\n(key \"E\")\n(release \"shift\")\n(release \"E\")\n";
    let expected = ['a', 'b', 'c', 'd'].map(tap).concat().repeat(100) + shifted;
    assert!(process.stdout().starts_with(&expected), "{}", process.stdout());
}

#[test]
#[ignore = "needs a display"]
fn a_resized_scene_keeps_its_shape_its_sharpness_and_its_coordinates() {
    let display = Display::start();
    let (mut process, window) = dot(&display, &mut specimen(&display, "still", Path::new(".")));
    window.act(&format!("windowsize --sync {} 800 600", window.id));
    wait_for_color(&window, 799, 499, IVORY);
    window.act("@ 200 300 sleep 0.2 mousedown 1 sleep 0.2 mouseup 1");
    wait_for_color(&window, 200, 300, RED);
    let edge = image_to_color_list(&crop(257, 300, 6, 1, window.screenshot()));
    assert_eq!([&edge[..2], &edge[4..]], [[RED; 2], [IVORY; 2]]);
    assert!(!image_to_color_list(&crop(0, 0, 800, 100, window.screenshot())).contains(&IVORY));
    window.close();
    assert!(process.wait().success());
    assert!(process.stdout().contains("x: 50.0, y: 50.0"), "{}", process.stdout());
}

#[test]
#[ignore = "needs a display"]
fn a_replay_shows_the_pixels_that_the_run_showed() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let command = || specimen(&display, "still", folder.path());
    let (mut process, window) = dot(&display, command().env("UNIVERSE_RECORD", "run.rec"));
    window.act("@ 60 30 sleep 0.2 mousedown 1 sleep 0.2 mouseup 1 key a");
    wait_for_color(&window, 60, 30, BLUE);
    let shown = window.screenshot();
    window.close();
    assert!(process.wait().success());

    let mut replay = Process::start(command().env("UNIVERSE_REPLAY", "run.rec"));
    let window = display.window("replay ended");
    wait_until(
        || "the pictures differ".to_owned(),
        || (window.screenshot() == shown).then_some(()),
    );
    window.close();
    assert!(replay.wait().success());
    assert_eq!(replay.stdout(), process.stdout());
}

#[test]
#[ignore = "needs a display"]
fn the_inspector_saves_a_run_and_goes_on_from_its_past() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let command = || specimen(&display, "drifting", folder.path());
    let (mut process, window) = dot(&display, command().env("UNIVERSE_RECORD", "run.rec"));
    window.act("key a sleep 0.2 key b sleep 0.2 key c sleep 0.2 key F12");
    display.window("inspector").act("key s Up Up keydown Return");
    wait_until(|| process.stderr(), || display.windows("inspector").is_empty().then_some(()));
    display.xdotool("keyup Return");
    window.act("key q");
    assert!(process.wait().success());
    assert!(process.stdout().contains("typed: \"ab") && !process.stdout().contains("abc"));
    assert!(process.stdout().contains("HeldKeys {Char('q')}"), "{}", process.stdout());

    let replay =
        |file| command().env("UNIVERSE_REPLAY", file).env("UNIVERSE_HEADLESS", "1").output();
    assert!(replay("run.rec").unwrap().stdout.starts_with(process.stdout().as_bytes()));
    assert!(
        String::from_utf8(replay("recording-1.rec").unwrap().stdout).unwrap().contains("\"abc\"")
    );
}

#[test]
#[ignore = "needs a display"]
fn the_command_in_a_crash_report_replays_the_crash() {
    let (display, temporary) = (Display::start(), tempfile::tempdir().unwrap());
    let folder = temporary.path().join("it's $HOME");
    fs::create_dir(&folder).unwrap();
    let (mut process, window) = dot(&display, &mut specimen(&display, "drifting", &folder));
    window.act("key a sleep 0.2 key exclam");
    assert_eq!(process.wait().code(), Some(1));
    let command = process.wait_for("to replay it: ");
    let mut replay =
        Process::start(display.command("sh").args(["-c", &command]).current_dir(&folder));
    assert_eq!(replay.wait().code(), Some(1));
    assert!(replay.stderr().contains("the event: (key \"!\")"));
    assert!(process.stderr().starts_with(&replay.stderr()));
}

#[test]
#[ignore = "needs a display"]
fn a_fullscreen_world_is_told_the_size_of_the_display_and_fills_it() {
    let display = Display::start();
    let mut process = Process::start(&mut specimen(&display, "fullscreen", Path::new(".")));
    let window = display.window("^World$");
    wait_for_color(&window, 1599, 895, GREEN);
    assert_eq!(window.bounds(), (make_posn(0, 0), make_posn(1600, 896)));
    window.close();
    assert!(process.wait().success());
    assert_eq!(process.stdout().trim(), format!("{:?}", make_posn(1600, 896)));
}

#[test]
#[ignore = "needs a display"]
fn a_movie_that_is_closed_returns_what_was_not_shown() {
    let display = Display::start();
    let mut process = Process::start(&mut specimen(&display, "movie", Path::new(".")));
    let window = display.window("^World$");
    wait_for_color(&window, 75, 75, RED);
    window.close();
    assert!(process.wait().success());
    assert_eq!(process.stdout(), "2\n");
}
