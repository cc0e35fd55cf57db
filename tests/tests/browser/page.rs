//! What goes into a page, and how its `main` runs.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use super::*;

#[test]
#[ignore = "needs a browser"]
fn assets_go_along_and_are_found_by_any_spelling_that_works_on_a_laptop() {
    let flag = bitmap_file(tests::workspace().join("tests/browser/assets/pictures/Flag.png"));
    let browser = Browser::start(SMALL);
    // The second file's name has its accent apart, as on a Mac.
    let accented = ["assets/caf\u{e9}.png", "assets/cafe\u{301}.png"];
    for path in ["assets/pictures/Flag.png", r".\Assets\pictures\flag.PNG"].iter().chain(&accented)
    {
        browser.open_file(&specimen(&format!("asset {path}")));
        browser.wait_for_picture();
        let canvas = browser.canvas(0);
        assert_eq!(pixel(10, 10, &canvas), pixel(5, 5, &flag));
        assert_eq!(pixel(70, 50, &canvas), pixel(35, 25, &flag));
    }

    browser.open_file(&specimen("asset flag.png"));
    let text = browser.wait_for_text("The program crashed");
    assert!(
        text.contains("\"flag.png\"") && text.contains("only the files in `assets/`"),
        "{text}"
    );
}

#[test]
#[ignore = "needs a browser"]
fn a_name_stays_text() {
    let name = "</script><!--<script><img/src=x>{{page.css}}&amp;";
    let browser = Browser::playing(SMALL, &specimen(&format!("name {name}")));
    assert_eq!(browser.eval("return document.title"), name);
    assert_eq!(browser.eval("return document.querySelector('.window h1').textContent"), name);
    assert_eq!(browser.eval("return document.images.length"), 0);
}

fn title(browser: &Browser) -> String {
    browser.eval("return document.title").as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs a browser"]
fn a_menu_leads_to_a_game_and_each_start_has_its_own_seed() {
    let browser = Browser::playing(SMALL, &specimen("menu"));
    let menu = title(&browser);
    browser.keys("x");
    browser.wait_for_text(&menu.replace("Menu", "Game x"));

    browser.click("Close");
    browser.wait_for_text("The program has ended");
    browser.wait_for_text("The program made score.png");
    browser.photograph("ended");
    browser.click("Start again");
    browser.wait_for_text("Menu");
    let again = title(&browser);
    browser.command("refresh", json!({}));
    browser.wait_for_picture();
    assert!(menu != again && menu != title(&browser) && again != title(&browser));
}

#[test]
#[ignore = "needs a browser"]
fn a_tab_that_chromium_froze_does_not_make_up_for_the_time() {
    let browser = Browser::playing(SMALL, &specimen("clock"));
    let ticks = || {
        let count = |line: &str| {
            let count = line.strip_prefix("(tick")?.strip_suffix(')')?.trim();
            Some(count.parse().unwrap_or(1.0))
        };
        browser.recording(0).lines().filter_map(count).sum::<f64>()
    };
    let (start, before) = (Instant::now(), ticks());
    browser.devtools("Page.setWebLifecycleState", json!({"state": "frozen"}));
    thread::sleep(Duration::from_secs(5));
    browser.devtools("Page.setWebLifecycleState", json!({"state": "active"}));
    thread::sleep(Duration::from_secs(1));
    let since = ticks() - before;
    assert!(since > 0.0 && since < 28.0 * (start.elapsed().as_secs_f64() - 4.0), "{since} ticks");
    assert!(!browser.text().contains("stuck"));
}

#[test]
#[ignore = "needs a browser"]
fn a_fullscreen_world_is_told_the_room_below_its_title_bar() {
    let browser = Browser::playing(SMALL, &specimen("fullscreen"));
    browser.wait_to_see("the whole page", 0, |it| {
        (image_width(it), image_height(it)) == (560.0, 404.0)
    });
    assert_eq!(pixel(559, 403, &browser.canvas(0)), GOLD);
}
