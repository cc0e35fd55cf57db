//! Learns what a key means from minifb, whose Xlib knows layouts and accents.
//!
//! minifb alone does not tell when a key such as `ö` is released, nor whether a key came before a
//! click. So the second connection takes all keys, and passes each press to minifb in its turn.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use minifb::{InputCallback, Key};
use universe_engine::input::RawInput;
use x11_dl::xlib::XKeyEvent;

use super::connection::Connection;
use crate::desktop::window::system::Report;

pub struct KeyReader {
    answer: Answer,
    /// The code that was reported for each key that is down, by X11's number for it.
    codes: BTreeMap<u32, String>,
}

/// What minifb makes of one press.
#[derive(Clone, Default)]
struct Answer {
    key: Rc<Cell<Option<Key>>>,
    typed: Rc<Cell<Option<char>>>,
}

impl InputCallback for Answer {
    fn add_char(&mut self, code: u32) {
        self.typed.set(char::from_u32(code).filter(|typed| !typed.is_control()));
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        self.key.set(is_down.then_some(key));
    }
}

impl KeyReader {
    pub fn new(minifb: &mut minifb::Window) -> KeyReader {
        let answer = Answer::default();
        minifb.set_input_callback(Box::new(answer.clone()));
        KeyReader { answer, codes: BTreeMap::new() }
    }

    pub fn press(
        &mut self,
        event: XKeyEvent,
        minifb: &mut minifb::Window,
        connection: &Connection,
    ) -> Report {
        connection.pass_to_minifb(event);
        minifb.update();
        // A letter with an accent takes Xlib a second look.
        if self.answer.typed.get().is_none() && self.answer.key.get().is_none() {
            minifb.update();
        }
        let key = self.answer.key.take().unwrap_or(Key::Unknown);
        let name = self.answer.typed.take().map_or_else(|| name_of(key), String::from);
        let code = code_of(key).map_or_else(|| event.keycode.to_string(), str::to_owned);
        self.codes.insert(event.keycode, code.clone());
        Report::Input(RawInput::KeyDown { code, name })
    }

    pub fn release(&mut self, event: XKeyEvent) -> Option<Report> {
        self.codes.remove(&event.keycode).map(|code| Report::Input(RawInput::KeyUp { code }))
    }
}

/// A browser's code for a key whose place matters.
fn code_of(key: Key) -> Option<&'static str> {
    match key {
        Key::RightShift => Some("ShiftRight"),
        Key::RightCtrl => Some("ControlRight"),
        Key::NumPadEnter => Some("NumpadEnter"),
        Key::Comma => Some("Comma"),
        _ => None,
    }
}

/// A browser's name for a key that typed nothing. Without Num Lock, the number pad has arrows.
fn name_of(key: Key) -> String {
    let name = match key {
        Key::Left | Key::NumPad4 => "ArrowLeft",
        Key::Right | Key::NumPad6 => "ArrowRight",
        Key::Up | Key::NumPad8 => "ArrowUp",
        Key::Down | Key::NumPad2 => "ArrowDown",
        Key::Enter | Key::NumPadEnter => "Enter",
        Key::Tab => "Tab",
        Key::Backspace => "Backspace",
        Key::Delete | Key::NumPadDot => "Delete",
        Key::Escape => "Escape",
        Key::LeftShift | Key::RightShift => "Shift",
        Key::LeftCtrl | Key::RightCtrl => "Control",
        Key::Home | Key::NumPad7 => "Home",
        Key::End | Key::NumPad1 => "End",
        Key::PageUp | Key::NumPad9 => "PageUp",
        Key::PageDown | Key::NumPad3 => "PageDown",
        Key::Insert | Key::NumPad0 => "Insert",
        _ if (Key::F1..=Key::F15).contains(&key) => return format!("{key:?}"),
        _ => "Unidentified",
    };
    name.to_owned()
}
