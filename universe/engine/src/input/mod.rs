//! What keys and the mouse mean, for every host.
//!
//! A host tells an [`InputState`] what is done to one window, and takes Racket's events from it.

mod key_names;
mod keyboard;
mod mouse;
#[cfg(test)]
mod tests;

use keyboard::Keyboard;
pub use mouse::Button;
use mouse::Mouse;

use crate::event::{Event, Key};

/// The clauses of a world that change what its window's input means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputOptions {
    /// Whether Ctrl+Shift+Comma stands for F12.
    pub has_inspector: bool,
    /// Whether the right button has an event of its own.
    pub has_right_click: bool,
    /// Whether W, A, S and D are a pad's, which has no capitals.
    pub has_pad: bool,
    /// Whether a held key counts only once.
    pub ignores_repeats: bool,
    /// Whether the world hears letters, so that a phone offers its keyboard.
    pub hears_letters: bool,
}

/// What is done to a window, as every host reports it.
#[derive(Debug)]
pub enum RawInput {
    /// A key went down, or repeats. Both names are as in a browser's `KeyboardEvent`: `code` is
    /// the place on the keyboard, such as `"KeyA"`, and `name` is what the layout makes of it, such
    /// as `"ф"` or `"ArrowLeft"`.
    KeyDown {
        code: String,
        name: String,
    },
    KeyUp {
        code: String,
    },
    /// Text that a dead key or an input method has made. Each letter is a press and a release.
    Typed(String),
    /// A button of a touch screen or a gamepad that stands for a key.
    TouchKeyDown(Key),
    TouchKeyUp(Key),
    /// The window will hear of no more releases.
    FocusLost,
    /// To this point of the scene, or beside it.
    MouseMoved(f64, f64),
    /// The mouse is no longer over the window.
    MouseLeft,
    /// Where the mouse last moved to.
    ButtonDown(Button),
    ButtonUp(Button),
    /// By so many notches. Parts of a notch add up.
    WheelTurned {
        right: f64,
        down: f64,
    },
    /// A page's button for the inspector.
    Inspect,
    /// The width and height that a page has for the inspector.
    Room(f64, f64),
}

/// The keys and buttons that are down in one window.
#[derive(Default)]
pub struct InputState {
    options: InputOptions,
    /// The size of the scene that the window shows.
    pub scene: (usize, usize),
    keyboard: Keyboard,
    touch_keys: Vec<Key>,
    mouse: Mouse,
}

impl InputState {
    pub fn new(options: InputOptions, scene: (usize, usize)) -> InputState {
        InputState { options, scene, ..InputState::default() }
    }

    /// What `input` means to the window's program.
    pub fn events_of(&mut self, input: RawInput) -> Vec<Event> {
        let mut events = Vec::new();
        let out = &mut events;
        match input {
            RawInput::KeyDown { code, name } => {
                self.keyboard.press(&code, &name, self.options, out)
            }
            RawInput::KeyUp { code } => self.keyboard.release(&code, out),
            RawInput::Typed(text) => {
                for key in text.chars().filter(|letter| !letter.is_control()).map(Key::Char) {
                    out.extend([Event::Key(key), Event::Release(key)]);
                }
            }
            RawInput::TouchKeyDown(key) => {
                if !self.touch_keys.contains(&key) {
                    self.touch_keys.push(key);
                    out.push(Event::Key(key));
                } else if !self.options.ignores_repeats {
                    out.push(Event::Key(key));
                }
            }
            RawInput::TouchKeyUp(key) => {
                out.extend(self.touch_keys.extract_if(.., |held| *held == key).map(Event::Release));
            }
            RawInput::FocusLost => {
                self.keyboard.release_all(out);
                self.mouse.release_all(out);
            }
            RawInput::MouseMoved(x, y) => {
                self.mouse.move_to((x.floor(), y.floor()), self.scene, out)
            }
            RawInput::MouseLeft => self.mouse.leave(out),
            RawInput::ButtonDown(Button::Right) if self.options.has_right_click => {
                self.mouse.right_click(out);
            }
            RawInput::ButtonDown(button) => self.mouse.press(button, out),
            RawInput::ButtonUp(button) => self.mouse.release(button, out),
            RawInput::WheelTurned { right, down } => self.mouse.turn_wheel(right, down, out),
            RawInput::Inspect => out.push(Event::Key(Key::F(12))),
            RawInput::Room(width, height) => out.push(Event::DisplaySize(width, height)),
        }
        events
    }
}
