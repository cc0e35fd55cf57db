//! From a browser's names for keys to ours.

use crate::event::Key;

/// The key at the place `code` that the layout calls `name`, if programs hear of it.
pub(super) fn key_named(code: &str, name: &str) -> Option<Key> {
    if let Ok(character) = name.parse::<char>() {
        return (!character.is_control()).then(|| Key::from(character));
    }
    Some(match name {
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "Enter" if code == "NumpadEnter" => Key::NumpadEnter,
        "Enter" => Key::Enter,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Escape" => Key::Escape,
        "Shift" if code == "ShiftRight" => Key::RightShift,
        "Shift" => Key::Shift,
        "Control" if code == "ControlRight" => Key::RightControl,
        "Control" => Key::Control,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Insert" => Key::Insert,
        _ => Key::F(name.strip_prefix('F')?.parse().ok()?),
    })
}
