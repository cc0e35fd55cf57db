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

use crate::event::Event;

/// The clauses of a world that change what its window's input means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputOptions {
    /// Whether Ctrl+Shift+Comma stands for F12.
    pub has_inspector: bool,
    /// Whether the right button has an event of its own.
    pub has_right_click: bool,
}

/// The keys and buttons that are down in one window, and the events that have not been taken.
#[derive(Default)]
pub struct InputState {
    options: InputOptions,
    keyboard: Keyboard,
    mouse: Mouse,
    events: Vec<Event>,
}

impl InputState {
    pub fn new(options: InputOptions) -> InputState {
        InputState { options, ..InputState::default() }
    }

    /// A key went down, or repeats. Both names are as in a browser's `KeyboardEvent`: `code` is
    /// the place on the keyboard, such as `"KeyA"`, and `name` is what the layout makes of it, such
    /// as `"ф"` or `"ArrowLeft"`.
    pub fn key_down(&mut self, code: &str, name: &str) {
        self.keyboard.press(code, name, self.options, &mut self.events);
    }

    pub fn key_up(&mut self, code: &str) {
        self.keyboard.release(code, &mut self.events);
    }

    /// Lets go of all keys and buttons, because the window will hear of no more releases.
    pub fn focus_lost(&mut self) {
        self.keyboard.release_all(&mut self.events);
        self.mouse.release_all(&mut self.events);
    }

    /// The mouse is at this point of a scene of this size, or beside it.
    pub fn mouse_moved(&mut self, (x, y): (f64, f64), scene: (usize, usize)) {
        self.mouse.move_to((x.floor(), y.floor()), scene, &mut self.events);
    }

    /// The mouse is no longer over the window.
    pub fn mouse_left(&mut self) {
        self.mouse.leave(&mut self.events);
    }

    /// A button went down, where the mouse last moved to.
    pub fn button_down(&mut self, button: Button) {
        if button == Button::Right && self.options.has_right_click {
            self.mouse.right_click(&mut self.events);
        } else {
            self.mouse.press(button, &mut self.events);
        }
    }

    pub fn button_up(&mut self, button: Button) {
        self.mouse.release(button, &mut self.events);
    }

    /// The wheel turned by so many notches. Parts of a notch add up.
    pub fn wheel_turned(&mut self, right: f64, down: f64) {
        self.mouse.turn_wheel(right, down, &mut self.events);
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}
