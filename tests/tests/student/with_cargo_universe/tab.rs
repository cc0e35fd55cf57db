//! `cargo universe watch --web`.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::json;
use tests::browser::Browser;
use tests::student::write;
use universe::prelude::*;

use super::project::*;

fn see_basket(browser: &Browser, sky: Color, basket: f64) {
    browser.wait_to_see("the game", 0, |it| sky_and_basket(it) == (sky, basket));
}

#[test]
#[ignore = "builds a student's project for the browser, and needs Chromium"]
fn a_tab_goes_on_through_an_edit_a_compile_error_and_a_crash() {
    let project = Project::new("tab");
    let (_watch, browser) = project.open_tab();
    let address = browser.eval("return location.host").as_str().unwrap().to_owned();
    let (mut stranger, mut answer) = (TcpStream::connect(&address).unwrap(), String::new());
    stranger.write_all(b"GET / HTTP/1.0\r\nHost: example.org\r\n\r\n").unwrap();
    stranger.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 403"), "{answer}");

    browser.keys("Left Left");
    see_basket(&browser, MIDNIGHT_BLUE, 160.0);
    // Requests that fail for a while end nothing.
    let cut = |offline| json!({"offline": offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1});
    browser.devtools("Network.enable", json!({}));
    browser.devtools("Network.emulateNetworkConditions", cut(true));
    browser.wait_for_text("does not answer");
    project.edit("STEP: f64 = 20.0", "STEP: f64 = 50.0");
    browser.devtools("Network.emulateNetworkConditions", cut(false));
    see_basket(&browser, MIDNIGHT_BLUE, 100.0);

    project.edit("world.basket + STEP", "world.basket + <b>");
    browser.wait_for_text("world.basket + <b>");
    browser.eval("getSelection().selectAllChildren(problemText)");
    browser.keys("Right");
    see_basket(&browser, MIDNIGHT_BLUE, 150.0);
    browser.photograph("watch-compile-error");
    assert!(browser.eval("return String(getSelection())").as_str().unwrap().contains("<b>"));
    let bar = "document.querySelector('.window header').getBoundingClientRect()";
    browser.wait_for(&format!("{bar}.right <= problem.getBoundingClientRect().left"));

    project.edit("<b>", "{ assert_eq!(world.score, 99); STEP }");
    browser.wait_for_text("tab: inspector");
    browser.wait_to_see("the crash", -1, has_notice);
    browser.photograph("watch-crash");
    project.edit("{ assert_eq!(world.score, 99); STEP }", "2.0 * STEP");
    project.edit("MIDNIGHT_BLUE", "INDIGO");
    see_basket(&browser, INDIGO, 200.0);
    browser.keys("Left");
    see_basket(&browser, INDIGO, 150.0);
    assert!(!browser.text().contains("inspector"));

    project.edit("program().run()", "program().stop_when(|_| true).close_on_stop(true).run()");
    browser.wait_for_text("The program has ended");
    project.edit(
        "program().stop_when(|_| true).close_on_stop(true)",
        "if true { panic!(\"in main\") } program()",
    );
    browser.wait_for_text("panicked at src/main.rs:27:15: in main");
    project.edit("if true { panic!(\"in main\") } ", "");
    see_basket(&browser, INDIGO, 150.0);

    browser.open(&format!("http://{address}/"));
    browser.wait_for("typeof windows === 'object'");
    see_basket(&browser, INDIGO, 200.0);
}

#[test]
#[ignore = "builds a student's project for the browser"]
fn a_connection_that_a_browser_has_opened_ahead_gets_only_its_answer() {
    let project = Project::new("ahead");
    let (_watch, address) = project.watch_in_tab();
    let (mut ahead, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    thread::sleep(Duration::from_secs(25));
    ahead.write_all(b"GET /news HTTP/1.0\r\nHost: localhost\r\n\r\n").unwrap();
    ahead.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
}

const COUNTER: &str = r#"use universe::{game::remembered, prelude::*};

fn press(count: u32, key: Key) -> u32 {
    match key {
        Key::Char('f') => (0..50_000).for_each(|n| println!("flood {n}")),
        Key::Char(letter) => panic!("no {letter}"),
        _ => println!("<i>count</i> {}", dbg!(count)),
    }
    count + 1
}

fn main() {
    let best = remembered("best", 0);
    eprintln!("best {best}");
    let program = big_bang(0).on_key(press).on_mouse(|count, _, _, _| count).remember("best", |count| *count);
    program.to_draw(|_| square(200, Solid, RED)).run();
}
"#;

#[test]
#[ignore = "builds a student's project for the browser, and needs Chromium"]
fn a_tab_shows_what_is_printed_once_and_each_crash_and_keeps_its_saved_data() {
    let project = Project::new("counter");
    write(project.folder.join("src/main.rs"), COUNTER);
    let (mut watch, browser) = project.open_tab();
    browser.eval("window.logged = []; console.log = (_, line) => logged.push(line)");
    browser.keys("Up Up");
    browser.wait_for_text("[src/main.rs:7] count = 1\n<i>count</i> 1");
    assert_eq!(browser.eval("return logged"), json!(["<i>count</i> 0", "<i>count</i> 1"]));
    project.edit("RED", "BLUE");
    browser.wait_to_see("the edit", 0, |it| image_to_color_list(it)[0] == BLUE);
    browser.keys("Up");
    assert!(!browser.wait_for_text("<i>count</i> 2").contains("<i>count</i> 1"));

    for letter in ["a", "b", "c", "d", "e"] {
        browser.keys(letter);
        browser.wait_for(&format!("windows.has(-1) && lastWords.includes('no {letter}')"));
        browser.wait_to_see("the crash", -1, has_notice);
        browser.keys("Left Enter");
        browser.wait_for("!windows.has(-1)");
        browser.keys("Up");
    }

    browser.keys("f");
    let text = browser.wait_for_text("some lines are left out");
    assert!(text.lines().count() < 1100 && browser.eval("return logged.length < 3000") == true);
    browser.photograph("watch-printed");

    // A loop that is met late in catching up still has its handler named.
    browser.eval("for (let n = 0; n < 9000; n += 1) send('mouse-move', [0, n % 99, 9])");
    browser.keys("Down");
    browser.wait_for("decoder.decode(journal).includes('(key \"down\")')");
    project.edit("match key {", "match key { Key::Down => loop {},");
    browser.wait_for_text("the on_key handler `press` has not returned");
    project.edit(" Key::Down => loop {},", "");

    // A recording that fails shows its crash.
    browser.eval("void playRecordings([new File(['(key \"z\")'], 'bug.rec')])");
    browser.wait_for_text("no z");

    // The next `watch` has the same address, and so the same saved data.
    watch.signal("TERM");
    watch.wait();
    let (_watch, _) = project.watch_in_tab();
    let text = tests::wait_until(
        || browser.text(),
        || Some(browser.text()).filter(|it| !it.contains("no z") && it.contains("best ")),
    );
    assert!(!text.contains("best 0"), "{text}");
}
