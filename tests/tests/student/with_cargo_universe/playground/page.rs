//! The student's page, with real keys.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use tests::browser::{Browser, Screen};
use tests::playground::Playground;
use tests::student::{as_a_student, output_of};
use tests::{wait_until, workspace};
use universe::prelude::*;

use super::super::project::sky_and_basket;

const SCHOOL_LAPTOP: Screen = Screen { size: (1366, 680), ..Screen::LAPTOP };
const RUN: &str = "+Control Enter -Control";

fn open(playground: &Playground) -> Browser {
    let browser = Browser::start(SCHOOL_LAPTOP);
    browser.open(&playground.url);
    in_game(&browser, "All 2 tests pass");
    browser
}

#[track_caller]
fn in_game(browser: &Browser, words: &str) -> String {
    browser.in_frame(|| browser.wait_for_text(words))
}

#[track_caller]
fn see(browser: &Browser, is_right: impl Fn(&Image) -> bool) {
    let look = || {
        let canvas = "[...document.querySelectorAll('.window:not(.closed, .former, [hidden]) canvas')].pop()";
        let png = browser.wait_for(&format!("{canvas}?.toDataURL().split(',')[1]"));
        is_right(&bitmap(&BASE64_STANDARD.decode(png.as_str().unwrap()).unwrap())).then_some(())
    };
    browser.in_frame(|| wait_until(|| format!("it never shows:\n{}", browser.text()), look));
}

fn has(color: Color) -> impl Fn(&Image) -> bool {
    move |picture| image_to_color_list(picture).contains(&color)
}

/// Searches for `old`, and types `new` over it.
fn retype(browser: &Browser, old: &str, new: &str) {
    browser.click_on(".cm-lineNumbers");
    browser.eval("document.querySelector('.cm-content').focus()");
    browser.keys("+Control Home f a -Control");
    browser.type_text(old);
    browser.keys("Enter Escape");
    browser.type_text(new);
    browser.keys("Escape");
}

/// That of the open program, as it is saved.
fn code(browser: &Browser) -> String {
    let saved = "JSON.parse(localStorage[`playground/program/${location.hash.slice(1)}`])";
    browser.eval(&format!("return {saved}.files['src/main.rs']")).as_str().unwrap().to_owned()
}

fn current_line(browser: &Browser, words: &str) {
    browser.wait_for(&format!(
        "document.querySelector('.cm-activeLine').textContent.includes({words:?})"
    ));
}

#[test]
#[ignore = "builds the library for a browser, and needs npm and Chromium"]
fn from_the_address_through_an_error_a_test_and_an_exercise_to_a_friends_phone() {
    let folder = tempfile::tempdir().unwrap();
    let playground = Playground::start(folder.path(), "--port 0 --data data");
    let browser = open(&playground);
    browser.photograph("playground-first");
    browser.eval("document.querySelector('.cm-content').focus()");
    browser.keys("F2");
    browser.in_frame(|| browser.wait_for("document.hasFocus()"));
    browser.keys("Left Left F2");
    see(&browser, |it| sky_and_basket(it) == (MIDNIGHT_BLUE, 160.0));

    // An error is underlined before any run, and has its page.
    retype(&browser, "MIDNIGHT_BLUE", "\"green");
    browser.wait_for("document.querySelector('.cm-lintRange-error') !== null");
    browser.keys("F8");
    browser.wait_for("document.querySelector('.cm-tooltip a')?.href.includes('mistakes.md')");
    browser.photograph("playground-error");
    browser.keys(RUN);
    in_game(&browser, "mismatched types");
    retype(&browser, "\"green\"", "DARK_GR");
    browser.keys("+Control Space -Control");
    browser.wait_for("document.querySelector('.cm-completionInfo .swatch') !== null");
    browser.photograph("playground-completion");
    retype(&browser, "DARK_GR", "DARK_GREEN");

    // The game is carried across the edit, and a failing test leads to its line.
    retype(&browser, "score += 1", "score += dbg!(2)");
    browser.keys(RUN);
    see(&browser, |it| sky_and_basket(it) == (DARK_GREEN, 160.0));
    assert!(
        in_game(&browser, "a_star_in_the_basket_scores fails at src/main.rs:90")
            .contains("1 of 2 tests pass")
    );
    browser.in_frame(|| browser.click_on("#tests .place"));
    current_line(&browser, "assert_eq!(tick(world).score, 5)");
    browser.photograph("playground-failing-test");
    retype(&browser, "dbg!(2)", "   1");
    browser.click_on("#format");
    wait_until(|| code(&browser), || code(&browser).contains("score += 1;").then_some(()));

    browser.click_on("#expression");
    browser.type_text("rotate(20, draw(&first_world()))\n");
    browser.in_frame(|| {
        browser.wait_for("document.querySelector('#printed img')?.naturalWidth > 400")
    });

    browser.click_on(".exercise button");
    browser.wait_for_text("Not yet");
    retype(&browser, "f64 = 3.0", "f64 = 6.0");
    retype(&browser, "f64 = 80.0", "f64 = 120.0");
    browser.click_on(".exercise button");
    assert!(browser.wait_for_text("Solved!").contains("1 of "));
    browser.photograph("playground-solved");

    browser.click_on("#share");
    let link = browser.wait_for("document.querySelector('dialog input')?.value");
    browser.wait_for("document.querySelector('dialog img').naturalWidth > 0");
    browser.photograph("playground-share");
    let (link, (_, key)) = (link.as_str().unwrap(), playground.port_and_key());
    let is_chromium = std::env::var_os("TEST_BROWSER").is_none();
    let phone = Browser::start(if is_chromium { Screen::PHONE } else { Screen::SMALL_LAPTOP });
    phone.open(link);
    see(&phone, has(DARK_GREEN));
    if is_chromium {
        phone.press_in_frame("document.querySelector('.touch-keys button')", (50, 50));
        see(&phone, |it| sky_and_basket(it).1 == 180.0);
    }
    phone.photograph("playground-phone");
    let all =
        "return document.documentElement.outerHTML + JSON.stringify(performance.getEntries())";
    assert!(!link.contains(key) && !phone.eval(all).as_str().unwrap().contains(key));
    let look_outside = "try { return parent.localStorage.length } catch { return 'refused' }";
    assert_eq!(phone.in_frame(|| phone.eval(look_outside)), "refused");
    phone.open(&format!("{}#copy={}", playground.url, link.rsplit('/').next().unwrap()));
    see(&phone, has(DARK_GREEN));
    assert_eq!(code(&phone), code(&browser));
}

#[test]
#[ignore = "builds the library for a browser, and needs npm and Chromium"]
fn work_outlives_a_reload_a_second_tab_a_restart_and_comes_back_from_its_download() {
    let folder = tempfile::tempdir().unwrap();
    let playground = Playground::start(folder.path(), "--port 0 --data data");
    let (browser, port) = (open(&playground), playground.port_and_key().0.to_owned());
    retype(&browser, "MIDNIGHT_BLUE", "TEAL");
    browser.command("refresh", json!({}));
    see(&browser, has(TEAL));

    let first = browser.command("window/new", json!({"type": "tab"}))["handle"].clone();
    let second = browser.window_handle();
    browser.command("window", json!({ "handle": first }));
    browser.open(&playground.url);
    see(&browser, has(TEAL));
    retype(&browser, "PERU", "PINK");
    browser.command("window", json!({ "handle": second }));

    drop(playground);
    retype(&browser, "TEAL", "NAVY");
    browser.keys(RUN);
    in_game(&browser, "Your work is safe");
    assert!(code(&browser).contains("PINK") && code(&browser).contains("NAVY"));
    let _playground = Playground::start(folder.path(), &format!("--port {port} --data data"));

    // A picture that is added can be loaded, and a module has its tab, even as Notepad names it.
    let robot =
        BASE64_STANDARD.encode(fs::read(workspace().join("universe/assets/robot.png")).unwrap());
    browser.eval(&format!(
        "const dataTransfer = new DataTransfer();
         dataTransfer.items.add(new File([Uint8Array.from(atob('{robot}'), (it) => it.charCodeAt(0))], 'robot.png'));
         dataTransfer.items.add(new File(['pub const SKY: universe::Color = universe::OLIVE;\\r\\n'], 'colors.rs.txt'));
         dataTransfer.items.add(new File(['letters'], 'Title.TTF'));
         dispatchEvent(new DragEvent('drop', {{ dataTransfer }}));"
    ));
    browser.wait_for_text("Load it with Font::from_file(\"assets/Title.TTF\")");
    browser.wait_for_text("colors.rs");
    browser.click("main.rs");
    retype(&browser, "NAVY", "colors::SKY");
    retype(&browser, "star(14, Solid, GOLD)", "bitmap_file(\"assets/robot.png\")");
    browser.keys(RUN);
    see(&browser, has(OLIVE));
    in_game(&browser, "All 2 tests pass");

    browser.click("Download");
    browser.click("your-first-project.zip");
    let zip = browser.download("your-first-project.zip");
    browser.click("your-first-project.html");
    let page = browser.download("your-first-project.html");
    browser.keys("Escape");
    output_of(
        std::process::Command::new("python3")
            .args(["-m", "zipfile", "-e"])
            .arg(&zip)
            .arg(folder.path()),
    );
    let tested =
        output_of(as_a_student("cargo", &folder.path().join("your-first-project")).arg("test"));
    assert!(tested.contains("2 passed") && !tested.contains("Locking"), "{tested}");

    browser.click("Versions");
    browser.wait_for_text("The first version");
    browser.click_on("dialog .row:last-child button:last-child");
    assert!(code(&browser).contains("MIDNIGHT_BLUE"));
    let zip = BASE64_STANDARD.encode(fs::read(zip).unwrap());
    browser.eval(&format!(
        "const dataTransfer = new DataTransfer();
         dataTransfer.items.add(new File([Uint8Array.from(atob('{zip}'), (it) => it.charCodeAt(0))], 'Back.ZIP'));
         dispatchEvent(new DragEvent('drop', {{ dataTransfer }}));"
    ));
    browser.wait_for("document.title.startsWith('Back')");
    see(&browser, has(OLIVE));

    // A browser that has no room says so.
    browser.eval("Storage.prototype.setItem = () => { throw new Error('full') }");
    retype(&browser, "PINK", "RED");
    browser.wait_for_text("refuses to keep your work");
    let other = Browser::start(Screen::SMALL_LAPTOP);
    other.open_file(&page);
    other.wait_to_see("the game", 0, has(OLIVE));
}

#[test]
#[ignore = "builds the library for a browser, and needs npm and Chromium"]
fn a_loop_a_crash_and_a_shape_each_lead_on_and_a_launch_has_its_windows() {
    let folder = tempfile::tempdir().unwrap();
    let playground = Playground::start(folder.path(), "--port 0 --data data");
    let browser = open(&playground);
    retype(&browser, "world.basket + STEP", "panic!(\"no right\")");
    retype(&browser, "assert_eq!(tick(world).score, 5)", "loop {}");
    browser.click("Run, and");
    in_game(&browser, "1 of 2 tests pass, with 1 still to end");
    browser.keys("Right");
    in_game(&browser, "Stars: inspector");
    browser.in_frame(|| browser.click_on("#printed .place"));
    current_line(&browser, "no right");
    see(&browser, has(PERU));
    browser.press_in_frame("windows.get(-1).canvas", (25, 50));
    in_game(&browser, "made rectangle(400, 300");
    browser.in_frame(|| browser.click_on("#printed span:last-child .place"));
    current_line(&browser, "rectangle(WIDTH, HEIGHT");
    browser.photograph("playground-crash");

    browser.devtools(
        "Emulation.setEmulatedMedia",
        json!({"features": [{"name": "prefers-color-scheme", "value": "dark"}]}),
    );
    browser.click("Programs");
    browser.photograph("playground-programs");
    browser.click("QBert");
    browser.wait_for("document.title.startsWith('QBert')");
    in_game(&browser, "RBert");
    see(&browser, |it| image_to_color_list(it)[0].alpha > 0);
    browser.photograph("playground-qbert");
}

#[test]
#[ignore = "builds the library for a browser, and needs npm and Chromium"]
fn the_link_of_a_shared_world_brings_friends_into_one_game() {
    let folder = tempfile::tempdir().unwrap();
    let playground = Playground::start(folder.path(), "--port 0 --data data");
    let shared = playground.order("a", "share", &tests::page::read("universe/examples/dash.rs"));
    let port = playground.port_and_key().0;
    let [ann, ben] = [Screen::LAPTOP; 2].map(Browser::start);
    ann.open(&format!("http://127.0.0.1:{port}{}", shared.content["text"].as_str().unwrap()));
    let link = ann.in_frame(|| {
        ann.wait_for_text("Your name");
        ann.come_in("Ann", "#door-make");
        ann.wait_for("invitation.open && linkField.value")
    });
    ben.open(link.as_str().unwrap());
    ben.in_frame(|| {
        ben.wait_for_text("Join room");
        ben.come_in("Ben", "#door-invited");
    });
    in_game(&ann, "Ann, you play with Ben");
    see(&ann, has(ROYAL_BLUE));
    ben.command("refresh", json!({}));
    in_game(&ben, "Ben, you play with Ann");
    ben.in_frame(|| ben.wait_for_event(0, "(welcome 1 \"Ben\""));
    ben.photograph("playground-friends");
}
