//! What a page does on any phone, whatever its game.

use serde_json::json;

use super::*;

/// Fails unless each button is on the screen, off the scene, and large enough for a finger.
#[track_caller]
fn check_buttons(browser: &Browser, least_count: u64) {
    let found = browser.eval(
        "const scene = activeWindow.canvas.getBoundingClientRect();
         const all = [...document.querySelectorAll('.window button')].filter((it) => it.offsetWidth);
         const isBad = (box) => box.width < 44 || box.height < 44
           || box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
           || (box.left + 1 < scene.right && scene.left + 1 < box.right
               && box.top + 1 < scene.bottom && scene.top + 1 < box.bottom);
         const bad = all.filter((it) => isBad(it.getBoundingClientRect()));
         return [all.length, bad.map((it) => it.title || it.textContent), scene.width];",
    );
    assert!(found[0].as_u64() >= Some(least_count) && found[2].as_f64() >= Some(300.0), "{found}");
    assert_eq!(found[1], json!([]));
}

#[test]
#[ignore = "needs a browser"]
fn a_chromium_phone_has_room_for_many_keys_either_way_up() {
    for (screen, name) in [(Screen::PHONE, "upright"), (Screen::SIDEWAYS, "sideways")] {
        let browser = Browser::playing(screen, &specimen("alphabet"));
        browser.photograph(&format!("alphabet-{name}"));
        check_buttons(&browser, 36);
        browser.hold(&["P"], 700);
        assert_eq!(events_up_to("(release", &browser), "+p -p");
        browser.open_file(&specimen("events"));
        browser.wait_for_picture();
        check_buttons(&browser, 9);
    }
}

#[test]
#[ignore = "needs a browser"]
fn on_a_chromium_phone_a_thumb_slides_and_the_keyboard_types() {
    let browser = Browser::playing(Screen::PHONE, &specimen("events"));
    browser.slide(&["→", "←"]);
    assert_eq!(events_up_to("(release \"left\")", &browser), "+right -right +left -left");

    browser.click("Keyboard");
    browser.wait_for("document.activeElement === composer");
    // As Android's keyboard does it: the word so far, at each key.
    for word in ["A", "Al", "A"] {
        let composition = json!({"text": word, "selectionStart": 1, "selectionEnd": 1});
        browser.devtools("Input.imeSetComposition", composition);
    }
    browser.devtools("Input.insertText", json!({"text": "Aé"}));
    let events = events_up_to("(release \"é\")", &browser);
    assert!(events.ends_with("-left +A -A +l -l +\\b -\\b +é -é"), "{events}");
}

#[test]
#[ignore = "needs a browser"]
fn on_a_chromium_phone_the_inspector_is_not_shrunk_and_closing_a_game_asks_first() {
    let browser = Browser::playing(Screen::PHONE, &specimen("events"));
    pause(&browser);
    browser.wait_for("activeWindow.width === 390 && activeWindow.canvas.offsetWidth === 390");
    browser.wait_for_picture();
    browser.photograph("inspector-phone");
    browser.click("Close");
    browser.wait_for("!windows.has(-1)");

    browser.click_in_menu("Close");
    browser.click("Play on");
    browser.click("Space");
    browser.wait_for_event(0, "(key \" \")");
    browser.click_in_menu("Close");
    browser.click("End it");
    browser.wait_for_text("The program has ended");
}
