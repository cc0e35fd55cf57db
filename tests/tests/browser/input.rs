//! Keys, the mouse and touches.

use serde_json::json;

use super::*;

#[test]
#[ignore = "needs a browser"]
fn keys_have_rackets_names() {
    let browser = Browser::playing(SMALL, &specimen("events"));
    let keys = [
        ("a", "a"),
        ("Left", "left"),
        ("Space", " "),
        ("Enter", "\\r"),
        ("Tab", "\\t"),
        ("Escape", "escape"),
        ("PageDown", "next"),
        ("Home", "home"),
        ("F2", "f2"),
        ("/", "/"),
        ("Control", "control"),
    ];
    browser.keys(&keys.map(|(typed, _)| typed).join(" "));
    browser.keys("+Shift +B -Shift -B z");
    let expected = keys.map(|(_, name)| format!("+{name} -{name}")).join(" ");
    let expected = format!("{expected} +shift +B -shift -B +z -z");
    assert_eq!(events_up_to("(release \"z\")", &browser), expected);
}

#[test]
#[ignore = "needs a browser"]
fn in_chromium_a_dead_key_and_an_input_method_type_their_letters() {
    let browser = Browser::playing(SMALL, &specimen("events"));
    browser.keys("a");
    for (so_far, whole) in [("´", "é"), ("defen", "得分")] {
        let taken = json!({"type": "rawKeyDown", "key": "e", "windowsVirtualKeyCode": 229});
        let composition = json!({"text": so_far, "selectionStart": 1, "selectionEnd": 1});
        browser.devtools("Input.imeSetComposition", composition);
        browser.devtools("Input.dispatchKeyEvent", taken);
        browser.devtools("Input.insertText", json!({"text": whole}));
    }
    browser.keys("z");
    assert_eq!(events_up_to("(release \"z\")", &browser), "+a -a +é -é +得 -得 +分 -分 +z -z");
}

#[test]
#[ignore = "needs a browser"]
fn a_drag_goes_on_outside_the_scene_and_the_wheel_is_a_key() {
    let browser = Browser::playing(SMALL, &specimen("events"));
    browser.press(0, &[(10, 20), (30, 40), (420, 50)]);
    let expected = "enter 10 20 move 10 20 button-down 10 20 drag 30 40 \
                    leave 420 50 drag 420 50 button-up 420 50";
    assert_eq!(events_up_to("button-up", &browser), expected);

    browser.scroll(0, (7, 8), 120);
    assert!(events_up_to("wheel-down", &browser).ends_with("+wheel-down"));
    // WebKit's notch is shorter.
    browser.scroll(0, (7, 8), -81);
    assert!(events_up_to("wheel-up", &browser).ends_with("+wheel-up"));
}

#[test]
#[ignore = "needs a browser"]
fn the_right_button_clicks_too() {
    let browser = Browser::playing(SMALL, &specimen("events"));
    browser.press_button(2, 0, &[(7, 8)]);
    assert!(events_up_to("button-up", &browser).ends_with("button-down 7 8 button-up 7 8"));
}

#[test]
#[ignore = "needs a browser"]
fn after_a_click_the_mouse_leaves_only_when_it_moves_out() {
    let browser = Browser::playing(SMALL, &specimen("events"));
    browser.press(0, &[(10, 20)]);
    browser.hover(0, (30, 40));
    browser.hover(0, (420, 50));
    let expected = "enter 10 20 move 10 20 button-down 10 20 button-up 10 20 \
                    move 30 40 leave 30 40";
    assert_eq!(events_up_to("leave", &browser), expected);
}

#[test]
#[ignore = "needs a browser"]
fn an_enlarged_scene_is_drawn_anew_and_keeps_its_coordinates() {
    let browser = Browser::playing(SMALL, &specimen("events"));
    browser.resize((900, 700));
    browser.wait_to_see("twice the size", 0, |canvas| image_width(canvas) == 800.0);
    browser.press(0, &[(399, 299)]);
    assert!(events_up_to("button-up", &browser).ends_with("button-up 399 299"));
}

#[test]
#[ignore = "needs a browser"]
fn a_dense_screen_in_chromium_gets_a_pixel_for_each_of_its_own() {
    let browser = Browser::playing(Screen { density: 2, ..SMALL }, &specimen("events"));
    let card = overlay([text("0 so far", 24, BLACK), circle(100, Solid, GOLD)]);
    let sharp = freeze(scale(2, overlay([card, rectangle(400, 300, Solid, WHITE)])));
    let middle = |image: &Image| crop(100, 100, 600, 400, image.clone());
    assert!(look_alike(&middle(&browser.canvas(0)), &middle(&sharp)));
    assert_eq!(browser.eval("return windows.get(0).canvas.offsetWidth"), 400);
}

#[test]
#[ignore = "needs a browser"]
fn in_an_iframe_keys_work_and_do_not_scroll_the_page_around_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(specimen("events"), folder.path().join("game.html")).unwrap();
    let outer = "<body style='height: 5000px; margin: 0'>\
                 <iframe src='game.html' sandbox='allow-scripts' width=500 height=400></iframe>";
    fs::write(folder.path().join("index.html"), outer).unwrap();
    let mut server = Command::new("python3");
    server.args("-u -m http.server --bind 127.0.0.1 0".split(' ')).current_dir(&folder);
    let server = tests::Process::start(&mut server);
    let port = server.wait_for(" port ");

    let browser = Browser::start(SMALL);
    browser.open(&format!("http://127.0.0.1:{}/", port.split(' ').next().unwrap()));
    browser.command("frame", json!({"id": 0}));
    browser.wait_for_picture();
    browser.press(0, &[(50, 50)]);
    browser.keys("Space Down PageDown End");
    browser.wait_for_event(0, "(release \"end\")");
    browser.command("frame", json!({"id": null}));
    let scrolled = "await new Promise((done) => setTimeout(done, 300)); return scrollY";
    assert_eq!(browser.eval(scrolled), 0);
    assert_eq!(server.stderr().matches("GET /game").count(), 1);
}

#[test]
#[ignore = "needs a browser"]
fn a_held_key_is_released_when_chromium_goes_to_another_tab() {
    let browser = Browser::playing(SMALL, &specimen("events"));
    browser.keys("+a");
    browser.wait_for_event(0, "(key \"a\")");
    browser.devtools("Target.createTarget", json!({"url": "about:blank"}));
    assert_eq!(events_up_to("(release", &browser), "+a -a");
}

#[test]
#[ignore = "needs a browser"]
fn a_chromium_phone_has_arrows_for_a_game_that_names_no_keys_and_they_repeat() {
    let browser = Browser::playing(Screen::PHONE, &specimen("events"));
    browser.photograph("usual-keys-phone");
    browser.hold(&["←"], 1200);
    let events = events_up_to("(release", &browser);
    assert!(events.starts_with("+left +left ") && events.ends_with("+left -left"), "{events}");
}

#[test]
#[ignore = "needs a browser"]
fn a_finished_game_has_no_inspector_and_hears_right_clicks() {
    let browser = Browser::playing(SMALL, &specimen("finished"));
    browser.press_button(2, 0, &[(7, 8)]);
    browser.keys("+Control +Shift , -Shift -Control z");
    let recording = browser.wait_for_event(0, "(release \"z\")");
    assert!(
        recording.contains("(right-click 7 8)") && !recording.contains("button-"),
        "{recording}"
    );
    assert_eq!(browser.eval("return document.querySelector('.inspect').offsetWidth"), 0);
}

#[test]
#[ignore = "needs a browser"]
fn the_keyboard_alone_works_the_title_bar_and_starts_again() {
    let browser = Browser::playing(SMALL, &specimen("events"));
    let focus = || browser.eval("return document.activeElement.title");
    browser.keys("Tab Tab");
    assert_eq!(focus(), "Save the recording");
    browser.keys("Space");
    assert_eq!(events_up_to("(release \" \")", &browser), "+\\t -\\t +  - ");
    browser.keys("Tab");
    while focus() != "Close this window" {
        assert_ne!(focus(), "");
        browser.keys("Tab");
    }
    browser.keys("Enter");
    browser.wait_for_text("The program has ended");
    browser.keys("Enter");
    browser.wait_for("report.hidden && windows.size === 1");
}

#[test]
#[ignore = "needs a browser"]
fn keys_in_a_dialog_are_not_the_games() {
    let browser = Browser::playing(SMALL, &specimen("events"));
    browser.eval(
        "const dialog = document.body.appendChild(document.createElement('dialog'));
         dialog.append(Object.assign(document.createElement('input'), { id: 'field' }));
         dialog.showModal();",
    );
    browser.keys("a Space b");
    assert_eq!(browser.eval("return field.value"), "a b");
    browser.eval("field.blur()");
    browser.keys("c");
    browser.eval("field.parentNode.close()");
    browser.keys("z");
    assert_eq!(events_up_to("(release \"z\")", &browser), "+z -z");
}

/// No driver can plug a gamepad in, so this one stands in for the browser's.
#[test]
#[ignore = "needs a browser"]
fn a_gamepad_gives_the_arrows_space_and_enter() {
    let browser = Browser::playing(SMALL, &specimen("events"));
    browser.eval(
        "let gamepad = null;
         navigator.getGamepads = () => [null, gamepad];
         const set = async (axes, down) => {
           const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === down }));
           gamepad = { axes, buttons };
           if (down === 14) dispatchEvent(new Event('gamepadconnected'));
           for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
         };
         await set([0, 0], 14);
         await set([0.2, -0.9]);
         await set([0, 0], 0);
         await set([0, 0], 9);
         gamepad = null;",
    );
    let events = events_up_to("(release \"\\r\")", &browser);
    assert_eq!(events, "+left -left +up -up +  -  +\\r -\\r");
}

#[test]
#[ignore = "needs a browser"]
fn a_held_p_pauses_the_ducks_once() {
    let browser = Browser::playing(Screen::LAPTOP, &tests::browser::page("-p duck"));
    browser.keys("+p +p +p -p z");
    assert_eq!(events_up_to("(key \"z\")", &browser), "+p +z");
}
