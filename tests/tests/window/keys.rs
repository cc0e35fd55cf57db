//! The keyboard.

use super::*;

/// The events of tapping each of `names`.
fn taps(names: &str) -> String {
    names.split(' ').map(|name| format!("+{name} -{name}")).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs a display"]
fn each_key_has_its_name() {
    let display = Display::start();
    let probe = Probe::start(&display, "");
    let window = probe.window("First");
    let script = "key a 1 comma space Return Tab BackSpace Delete Escape Left Right Up Down Home \
                  End Prior Next Insert F1 F10 F11 KP_Enter Pause";
    let names = "a 1 , Space Enter Tab Backspace Delete Escape Left Right Up Down Home \
                 End PageUp PageDown Insert F1 F10 F11 NumpadEnter";
    assert_eq!(probe.events(&window, script), taps(names));
    // The right Shift, the right Control and the number pad's 4.
    assert_eq!(probe.events(&window, "key 62 105 83"), taps("RightShift RightControl Left"));
    let shortcut = "keydown ctrl key c keyup ctrl";
    assert_eq!(probe.events(&window, shortcut), "+Control +c -c -Control");
    let shifted = "keydown shift keydown e keyup shift keyup e";
    assert_eq!(probe.events(&window, shifted), "+Shift +E -Shift -E");
}

#[test]
#[ignore = "needs a display"]
fn caps_lock_types_capitals_but_leaves_a_pad_as_it_is() {
    for (name, expected) in [("", "W Q"), ("pad", "w Q")] {
        let display = Display::start();
        let probe = Probe::start(&display, name);
        // The keys of `w` and `q`.
        let events = probe.events(&probe.window("First"), "key Caps_Lock 25 24 Caps_Lock");
        assert_eq!(events, taps(expected));
    }
}

#[test]
#[ignore = "needs a display"]
fn no_key_is_lost_while_drawing_is_slow() {
    let display = Display::start();
    let probe = Probe::start(&display, "slow");
    let script = format!("type --delay 0 {}", "abcd".repeat(100));
    assert_eq!(probe.events(&probe.window("First"), &script), vec![taps("a b c d"); 100].join(" "));
}

#[test]
#[ignore = "needs a display"]
fn a_held_key_is_released_when_the_focus_goes() {
    let display = Display::start();
    let probe = Probe::start(&display, "pair");
    let (first, second) = (probe.window("First"), probe.window("Second"));
    first.act("keydown Left");
    probe.process.wait_for("First +Left");
    second.act("");
    probe.process.wait_for("First -Left");
}

#[test]
#[ignore = "needs a display"]
fn a_held_russian_letter_repeats_and_is_released_once() {
    let display = Display::start();
    display.set_layout("ru");
    let probe = Probe::start(&display, "");
    // Key 38 is `a` on a US keyboard.
    let events = probe.events(&probe.window("First"), "keydown 38 sleep 1.5 keyup 38");
    assert!(events.starts_with("+ф +ф "), "{events}");
    assert_eq!(events.trim_start_matches("+ф "), "-ф");
}

#[test]
#[ignore = "needs a display"]
fn a_german_keyboard_types_its_own_letters_and_accents() {
    let display = Display::start();
    display.set_layout("de");
    let probe = Probe::start(&display, "");
    // On a US keyboard these are `y`, `;`, `=` and `e`.
    assert_eq!(probe.events(&probe.window("First"), "key 29 47 21 26"), taps("z ö é"));
}

#[test]
#[ignore = "needs a display"]
fn an_input_method_that_is_not_running_does_no_harm() {
    let display = Display::start();
    let start = |name| Process::start(Probe::command(&display, name).env("XMODIFIERS", "@im=gone"));
    let probe = Probe { display: &display, process: start("") };
    assert_eq!(probe.events(&probe.window("First"), "key a"), "+a -a");
    if Build::chosen() == Build::Usual {
        // The variable has changed when `main` begins, which is before there can be a thread.
        start("input-method").wait_for(r#"Ok("@im=none")"#);
    }
}
