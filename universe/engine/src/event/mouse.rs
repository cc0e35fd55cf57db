//! What the mouse can do.

use std::fmt;
use std::str::FromStr;

use super::EventNameError;

/// What the mouse did. It prints and parses as Racket's string for it.
///
/// ```
/// use universe::prelude::*;
///
/// fn move_dot(dot: Posn, x: f64, y: f64, event: MouseEvent) -> Posn {
///     match event {
///         MouseEvent::ButtonDown | MouseEvent::Drag => make_posn(x, y),
///         _ => dot,
///     }
/// }
///
/// assert_eq!(move_dot(make_posn(0, 0), 3.0, 4.0, MouseEvent::Drag), make_posn(3, 4));
/// assert_eq!(MouseEvent::ButtonDown.to_string(), "button-down");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MouseEvent {
    /// Any button went down.
    ButtonDown,
    /// A button came up. This follows every `ButtonDown`, even outside the window.
    ButtonUp,
    /// It moved with a button held, inside the window or outside.
    Drag,
    /// It moved over the scene with no button held.
    Move,
    /// It came over the scene.
    Enter,
    /// It left the scene.
    Leave,
}

impl MouseEvent {
    fn name(self) -> &'static str {
        match self {
            MouseEvent::ButtonDown => "button-down",
            MouseEvent::ButtonUp => "button-up",
            MouseEvent::Drag => "drag",
            MouseEvent::Move => "move",
            MouseEvent::Enter => "enter",
            MouseEvent::Leave => "leave",
        }
    }
}

impl fmt::Display for MouseEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for MouseEvent {
    type Err = EventNameError;

    fn from_str(name: &str) -> Result<MouseEvent, EventNameError> {
        use MouseEvent::*;
        let expected = r#""button-down", "button-up", "drag", "move", "enter" or "leave""#;
        [ButtonDown, ButtonUp, Drag, Move, Enter, Leave]
            .into_iter()
            .find(|event| event.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| EventNameError::new(name, expected))
    }
}
