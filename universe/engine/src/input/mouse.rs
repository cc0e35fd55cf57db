//! Tells moves from drags, ends each drag, and counts the wheel's notches.

use crate::event::{Event, Key, MouseEvent};

/// One report of the wheel gives no more keys than this.
const MOST_NOTCHES: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Default)]
pub(super) struct Mouse {
    at: (f64, f64),
    is_inside: bool,
    /// The buttons that went down inside the scene.
    held: Vec<Button>,
    /// Turns of the wheel, to the right and down, that are less than a notch so far.
    turned: (f64, f64),
}

impl Mouse {
    pub fn move_to(&mut self, at: (f64, f64), scene: (usize, usize), out: &mut Vec<Event>) {
        let within = |value: f64, length: usize| (0.0..length as f64).contains(&value);
        let is_inside = within(at.0, scene.0) && within(at.1, scene.1);
        if (at, is_inside) == (self.at, self.is_inside) {
            return;
        }
        self.at = at;
        if is_inside != self.is_inside {
            self.is_inside = is_inside;
            out.push(self.event(if is_inside { MouseEvent::Enter } else { MouseEvent::Leave }));
        }
        if !self.held.is_empty() {
            out.push(self.event(MouseEvent::Drag));
        } else if is_inside {
            out.push(self.event(MouseEvent::Move));
        }
    }

    /// A drag goes on over other windows, so then only the position counts.
    pub fn leave(&mut self, out: &mut Vec<Event>) {
        if self.is_inside && self.held.is_empty() {
            self.is_inside = false;
            out.push(self.event(MouseEvent::Leave));
        }
    }

    pub fn press(&mut self, button: Button, out: &mut Vec<Event>) {
        // The system may have kept the last release to itself.
        self.release(button, out);
        if self.is_inside {
            self.held.push(button);
            out.push(self.event(MouseEvent::ButtonDown));
        }
    }

    pub fn right_click(&self, out: &mut Vec<Event>) {
        if self.is_inside {
            out.push(Event::RightClick(self.at.0, self.at.1));
        }
    }

    pub fn release(&mut self, button: Button, out: &mut Vec<Event>) {
        if self.held.contains(&button) {
            self.held.retain(|held| *held != button);
            out.push(self.event(MouseEvent::ButtonUp));
        }
    }

    pub fn release_all(&mut self, out: &mut Vec<Event>) {
        while let Some(&button) = self.held.last() {
            self.release(button, out);
        }
    }

    pub fn turn_wheel(&mut self, right: f64, down: f64, out: &mut Vec<Event>) {
        let axes = [
            (&mut self.turned.0, right, Key::WheelRight, Key::WheelLeft),
            (&mut self.turned.1, down, Key::WheelDown, Key::WheelUp),
        ];
        for (turned, more, forth, back) in axes {
            if *turned * more < 0.0 {
                *turned = 0.0;
            }
            *turned += more.clamp(-MOST_NOTCHES, MOST_NOTCHES);
            let notches = turned.trunc();
            *turned -= notches;
            let key = if notches > 0.0 { forth } else { back };
            out.extend(std::iter::repeat_n(Event::Key(key), notches.abs() as usize));
        }
    }

    fn event(&self, kind: MouseEvent) -> Event {
        Event::Mouse(kind, self.at.0, self.at.1)
    }
}
