use super::*;

const SCENE: (usize, usize) = (10, 10);

/// The events so far, with `+` for a press, `-` for a release, and the mouse's `x`.
fn events(input: &mut InputState) -> String {
    let show = |event: &Event| match event {
        Event::Key(key) => format!("+{key}"),
        Event::Release(key) => format!("-{key}"),
        Event::Mouse(kind, x, _) => format!("{kind}:{x}"),
        other => format!("{other:?}"),
    };
    input.take_events().iter().map(show).collect::<Vec<_>>().join(" ")
}

/// The events of `script` and then of a loss of focus. `KeyA=a` is a press, and `KeyA` a release.
fn typed(has_inspector: bool, script: &str) -> String {
    let mut input = InputState::new(InputOptions { has_inspector, ..InputOptions::default() });
    for stroke in script.split(' ') {
        match stroke.split_once('=') {
            Some((code, name)) => input.key_down(code, name),
            None => input.key_up(stroke),
        }
    }
    input.focus_lost();
    events(&mut input)
}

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
    let mut input = InputState::default();
    input.mouse_moved((2.5, 5.0), SCENE);
    input.button_down(Button::Left);
    input.mouse_left();
    input.mouse_moved((20.0, 5.0), SCENE);
    input.button_up(Button::Left);
    input.mouse_moved((30.0, 5.0), SCENE);
    assert_eq!(events(&mut input), "enter:2 move:2 button-down:2 leave:20 drag:20 button-up:20");
}

#[test]
fn a_drag_ends_when_the_focus_goes() {
    let mut input = InputState::default();
    input.mouse_moved((2.0, 5.0), SCENE);
    input.button_down(Button::Left);
    input.focus_lost();
    assert_eq!(events(&mut input), "enter:2 move:2 button-down:2 button-up:2");
    input.button_up(Button::Left);
    input.mouse_left();
    assert_eq!(events(&mut input), "leave:2");
}

#[test]
fn a_press_beside_the_scene_starts_no_drag() {
    let mut input = InputState::default();
    input.mouse_moved((-0.5, 5.0), SCENE);
    input.button_down(Button::Left);
    input.mouse_moved((3.0, 5.0), SCENE);
    input.button_up(Button::Left);
    assert_eq!(events(&mut input), "enter:3 move:3");
}

#[test]
fn the_right_button_has_its_own_event_only_where_that_is_asked_for() {
    let clicks = |has_right_click| {
        let mut input = InputState::new(InputOptions { has_right_click, has_inspector: true });
        for x in [-1.0, 2.0] {
            input.mouse_moved((x, 5.0), SCENE);
            input.button_down(Button::Right);
            input.button_up(Button::Right);
        }
        events(&mut input)
    };
    assert_eq!(clicks(true), "enter:2 move:2 RightClick(2.0, 5.0)");
    assert_eq!(clicks(false), "enter:2 move:2 button-down:2 button-up:2");
}

#[test]
fn parts_of_a_notch_add_up_until_the_wheel_turns_back() {
    let mut input = InputState::default();
    for down in [0.75, 0.75, -1.0] {
        input.wheel_turned(0.0, down);
    }
    input.wheel_turned(2.0, 0.0);
    assert_eq!(events(&mut input), "+wheel-down +wheel-up +wheel-right +wheel-right");
}
