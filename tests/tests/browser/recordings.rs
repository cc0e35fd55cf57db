//! The inspector, and recordings that go between the page and the desktop.

use serde_json::json;
use tests::browser::page;
use tests::{binary, workspace};

use super::*;

#[test]
#[ignore = "needs a browser"]
fn the_inspector_rewinds_the_game_and_its_recording() {
    let browser = Browser::playing(Screen::LAPTOP, &specimen("events"));
    let first = browser.canvas(0);
    browser.keys("a b");
    browser.wait_to_see("the keys", 0, |canvas| *canvas != first);
    pause(&browser);
    browser.wait_for_picture();
    browser.photograph("inspector");
    let present = browser.canvas(INSPECTOR);
    browser.keys("Home");
    browser.wait_to_see("the start", INSPECTOR, |canvas| *canvas != present);
    browser.keys("Enter");
    browser.wait_to_see("the first picture", 0, |canvas| *canvas == first);
    assert!(!browser.recording(0).contains("(key"));

    browser.keys("+Control +Shift , -Shift -Control");
    browser.wait_for_text(": inspector");
    browser.keys("F12");
    browser.wait_for("!windows.has(-1)");
}

#[test]
#[ignore = "needs a browser"]
fn a_menu_and_its_game_that_chromium_saves_replay_on_the_desktop() {
    let browser = Browser::playing(SMALL, &specimen("menu"));
    browser.keys("x");
    browser.wait_for_text("Game x");
    browser.keys("a b c");
    browser.wait_for_event(0, "(release \"c\")");
    browser.keys("F12 s");
    let (menu, game) =
        (browser.download("page-specimen.rec"), browser.download("page-specimen-run1.rec"));
    let recording = fs::read_to_string(&game).unwrap();
    fs::write(&game, recording + "(screenshot \"last.png\")\n").unwrap();
    let said = replay_on_desktop(Command::new(binary("page-specimen")).arg("menu"), &menu);
    assert!(!said.contains("warning"), "{said}");
    let expected = bitmap_file(game.with_file_name("last.png"));
    browser.wait_to_see("the desktop's picture", 0, |canvas| look_alike(canvas, &expected));
}

/// The two systems' sines differ in their last bits, and this shot shows it.
#[test]
#[ignore = "needs a browser"]
fn a_shot_that_chromium_saves_ends_with_a_check_that_the_desktop_passes() {
    let browser = Browser::playing(Screen::LAPTOP, &page("-p duck"));
    browser.press(0, &[(200, 400), (105, 455)]);
    browser.wait_for_event(0, "(mouse \"button-up\"");
    std::thread::sleep(std::time::Duration::from_millis(500));
    browser.click("Save");
    let file = browser.download("duck.rec");
    let recording = fs::read_to_string(&file).unwrap();
    assert!(recording.lines().last().unwrap().starts_with("(check"), "{recording}");
    assert_eq!(replay_on_desktop(&mut Command::new(binary("duck")), &file), "");

    fs::write(&file, recording.replace("\"button-up\"", "\"drag\"")).unwrap();
    let said = replay_on_desktop(&mut Command::new(binary("duck")), &file);
    assert!(said.contains("the replay differs"), "{said}");
    let said = replay_on_desktop(&mut Command::new(binary("boxout")), &file);
    assert!(said.contains("it is a recording of \"duck\""), "{said}");
}

fn drop_on(browser: &Browser, file: &Path) {
    let data = json!({"items": [], "files": [file], "dragOperationsMask": 1});
    for stage in ["dragEnter", "dragOver", "drop"] {
        let event = json!({"type": stage, "x": 200, "y": 200, "data": data});
        browser.devtools("Input.dispatchDragEvent", event);
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_recording_that_is_dropped_on_chromium_plays() {
    let browser = Browser::playing(Screen::SMALL_LAPTOP, &page("--example platformer"));
    drop_on(&browser, &workspace().join("docs/gallery/platformer.rec"));
    let expected = bitmap_file(workspace().join("docs/gallery/platformer.png"));
    browser.wait_to_see("the gallery's picture", 0, |canvas| look_alike(canvas, &expected));
}

#[test]
#[ignore = "needs a browser"]
fn what_is_dropped_on_chromium_and_cannot_be_played_is_named_and_the_game_goes_on() {
    let (browser, folder) =
        (Browser::playing(SMALL, &specimen("events")), tempfile::tempdir().unwrap());
    browser.keys("a");
    drop_on(&browser, &workspace().join("README.md"));
    browser.wait_for_text("README.md is not a recording");
    browser.wait_for_event(0, "(key \"a\")");

    let bad = folder.path().join("Typed.REC");
    fs::write(&bad, "\u{feff}(seed 1)\r\n\r\n(key \"lefft\")\r\n").unwrap();
    drop_on(&browser, &bad);
    let report = browser.wait_for_text("\"lefft\" is not a key");
    assert!(report.contains("Typed.REC") && report.contains('3'), "{report}");

    for (text, words) in [
        ("", "has no events"),
        ("(of \"duck\")\n(tick)", "a recording of \"duck"),
        ("(wait 1)\n(leave 1)", "line 2: `leave` is for a server"),
    ] {
        fs::write(&bad, text).unwrap();
        drop_on(&browser, &bad);
        browser.wait_for_text(words);
    }
    browser.keys("z");
    assert_eq!(events_up_to("(release \"z\")", &browser), "+a -a +z -z");
}

#[test]
#[ignore = "needs a browser"]
fn a_replay_in_chromium_can_be_saved_and_leads_on_to_a_new_game() {
    let (browser, folder) =
        (Browser::playing(SMALL, &specimen("events")), tempfile::tempdir().unwrap());
    let (file, text) = (folder.path().join("two.rec"), "(key \"a\")\n(wait 0.2)\n(key \"b\")\n");
    fs::write(&file, text).unwrap();
    drop_on(&browser, &file);
    browser.wait_for_text("The replay has ended");
    browser.click("Save");
    assert_eq!(fs::read_to_string(browser.download("two.rec")).unwrap(), text);

    browser.click("Play a new game");
    browser.wait_for("windows.size === 1 && document.title === 'World'");
    browser.keys("z");
    assert_eq!(events_up_to("(release \"z\")", &browser), "+z -z");
    assert!(!browser.text().contains("replay"));
}
