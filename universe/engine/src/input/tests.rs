use super::RawInput::*;
use super::*;

/// The events of `inputs`, with `+` for a press, `-` for a release, and the mouse's `x`.
fn events(options: InputOptions, inputs: impl IntoIterator<Item = RawInput>) -> String {
    let show = |event: &Event| match event {
        Event::Key(key) => format!("+{key}"),
        Event::Release(key) => format!("-{key}"),
        Event::Mouse(kind, x, _) => format!("{kind}:{x}"),
        other => format!("{other:?}"),
    };
    let mut state = InputState::new(options, (10, 10));
    let events: Vec<Event> = inputs.into_iter().flat_map(|input| state.events_of(input)).collect();
    events.iter().map(show).collect::<Vec<_>>().join(" ")
}

/// The events of `script` and then of a loss of focus. `KeyA=a` is a press, and `KeyA` a release.
fn typed(has_inspector: bool, script: &str) -> String {
    let strokes = script.split(' ').map(|stroke| match stroke.split_once('=') {
        Some((code, name)) => KeyDown { code: code.to_owned(), name: name.to_owned() },
        None => KeyUp { code: stroke.to_owned() },
    });
    events(InputOptions { has_inspector, ..InputOptions::default() }, strokes.chain([FocusLost]))
}

fn plainly(inputs: impl IntoIterator<Item = RawInput>) -> String {
    events(InputOptions::default(), inputs)
}

fn to(x: f64) -> RawInput {
    MouseMoved(x, 5.0)
}

const PRESS: RawInput = ButtonDown(Button::Left);
const LET_GO: RawInput = ButtonUp(Button::Left);

#[test]
fn a_key_is_released_as_it_was_pressed() {
    assert_eq!(typed(true, "ShiftLeft=Shift KeyA=A ShiftLeft KeyA"), "+shift +A -shift -A");
}

#[test]
fn a_held_key_repeats_and_is_released_once() {
    assert_eq!(typed(true, "KeyA=ф KeyA=ф KeyA KeyA"), "+ф +ф -ф");
    assert_eq!(typed(true, "KeyA=a KeyA=A"), "+a -a +A -A");
}

#[test]
fn shift_and_control_do_not_repeat() {
    assert_eq!(typed(true, "ControlRight=Control ControlRight=Control"), "+rcontrol -rcontrol");
}

#[test]
fn keys_have_rackets_names_or_none() {
    let script = "Numpad4=ArrowLeft NumpadEnter=Enter KeyF=F F2=F2 AltLeft=Alt Equal=Dead Fn=Fn";
    let expected = "+left +numpad-enter +F +f2 -left -numpad-enter -F -f2";
    assert_eq!(typed(true, script), expected);
}

#[test]
fn letters_are_released_with_command() {
    assert_eq!(typed(true, "MetaLeft=Meta KeyA=a MetaLeft KeyB=b"), "+a -a +b -b");
}

#[test]
fn the_chord_is_f12_only_where_there_is_an_inspector() {
    let chord = "ControlLeft=Control ShiftLeft=Shift Comma=< Comma=< Comma";
    assert_eq!(typed(true, chord), "+control +shift +f12 -f12 -control -shift");
    assert_eq!(typed(false, chord), "+control +shift +< +< -< -control -shift");
    assert_eq!(typed(true, "ShiftLeft=Shift Comma=<"), "+shift +< -shift -<");
}

#[test]
fn a_drag_goes_on_outside_and_always_ends() {
    let drag = plainly([to(2.5), PRESS, MouseLeft, to(20.0), LET_GO, to(30.0)]);
    assert_eq!(drag, "enter:2 move:2 button-down:2 leave:20 drag:20 button-up:20");
}

#[test]
fn a_drag_ends_when_the_focus_goes() {
    let ended = "enter:2 move:2 button-down:2 button-up:2";
    assert_eq!(plainly([to(2.0), PRESS, FocusLost]), ended);
    assert_eq!(plainly([to(2.0), PRESS, FocusLost, LET_GO, MouseLeft]), format!("{ended} leave:2"));
}

#[test]
fn a_press_beside_the_scene_starts_no_drag() {
    assert_eq!(plainly([to(-0.5), PRESS, to(3.0), LET_GO]), "enter:3 move:3");
}

#[test]
fn the_right_button_has_its_own_event_only_where_that_is_asked_for() {
    let clicks = |has_right_click| {
        let click = |x| [to(x), ButtonDown(Button::Right), ButtonUp(Button::Right)];
        let options =
            InputOptions { has_right_click, has_inspector: true, ..InputOptions::default() };
        events(options, [-1.0, 2.0].into_iter().flat_map(click))
    };
    assert_eq!(clicks(true), "enter:2 move:2 RightClick(2.0, 5.0)");
    assert_eq!(clicks(false), "enter:2 move:2 button-down:2 button-up:2");
}

#[test]
fn parts_of_a_notch_add_up_until_the_wheel_turns_back() {
    let turns = [(0.0, 0.75), (0.0, 0.75), (0.0, -1.0), (2.0, 0.0)];
    let keys = plainly(turns.map(|(right, down)| WheelTurned { right, down }));
    assert_eq!(keys, "+wheel-down +wheel-up +wheel-right +wheel-right");
}

#[test]
fn a_touch_key_is_released_once_and_only_after_a_press() {
    let (down, up) = (|| TouchKeyDown(Key::Up), || TouchKeyUp(Key::Up));
    assert_eq!(plainly([up(), down(), down(), up(), up()]), "+up +up -up");
}

#[test]
fn a_held_key_or_button_counts_once_where_repeats_are_ignored() {
    let press = || KeyDown { code: "KeyP".to_owned(), name: "p".to_owned() };
    let keys = [press(), press(), KeyUp { code: "KeyP".to_owned() }, press()];
    let buttons = [TouchKeyDown(Key::Up), TouchKeyDown(Key::Up), TouchKeyUp(Key::Up)];
    let options = InputOptions { ignores_repeats: true, ..InputOptions::default() };
    assert_eq!(events(options, keys.into_iter().chain(buttons)), "+p -p +p +up -up");
}

#[test]
fn only_a_pad_has_no_capitals() {
    for (has_pad, expected) in [(true, "+w +Q -w -Q"), (false, "+W +Q -W -Q")] {
        let press = |name: &str| KeyDown { code: format!("Key{name}"), name: name.to_owned() };
        let options = InputOptions { has_pad, ..InputOptions::default() };
        assert_eq!(events(options, [press("W"), press("Q"), FocusLost]), expected);
    }
}

#[test]
fn composed_text_comes_letter_by_letter() {
    assert_eq!(plainly([Typed("é得\n".to_owned())]), "+é -é +得 -得");
}
