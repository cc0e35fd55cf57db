//! Turns winit's events into reports.

use universe_base::posn::make_posn;
use universe_engine::input::{Button, RawInput};
use winit::event::{
    DeviceEvent, ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase,
    WindowEvent,
};
use winit::keyboard::{Key, ModifiersState, NamedKey, NativeKeyCode, PhysicalKey};
use winit::window::Window;

use crate::desktop::window::layout::Bounds;
use crate::desktop::window::system::Report;

/// So many logical pixels of scrolling on a trackpad count as a notch of the wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;

#[derive(Default)]
pub struct Translator {
    modifiers: ModifiersState,
    /// The finger on a touch screen that stands for the mouse.
    finger: Option<u64>,
    is_wheel_button_up: bool,
    /// Whether the left button went down with Control, which on a Mac is a right click.
    is_control_click: bool,
}

impl Translator {
    pub fn translate(&mut self, event: WindowEvent, window: &Window) -> Vec<Report> {
        let report = match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                None
            }
            WindowEvent::KeyboardInput { event, .. } if self.is_command(&event, "w") => {
                Some(Report::CloseRequested)
            }
            WindowEvent::KeyboardInput { event, .. } if self.is_command(&event, "q") => {
                Some(Report::Quit)
            }
            // winit makes up presses for the keys that are down when the focus comes.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => return key(&event),
            WindowEvent::Ime(Ime::Commit(text)) if cfg!(target_os = "macos") => {
                Some(Report::Input(RawInput::Typed(text)))
            }
            WindowEvent::Focused(false) => Some(Report::Input(RawInput::FocusLost)),
            WindowEvent::CursorMoved { position, .. } => {
                Some(Report::Input(RawInput::MouseMoved(position.x, position.y)))
            }
            WindowEvent::CursorLeft { .. } => Some(Report::Input(RawInput::MouseLeft)),
            WindowEvent::MouseInput { state, button, .. } => self.mouse_button(button, state),
            WindowEvent::MouseWheel { .. } if std::mem::take(&mut self.is_wheel_button_up) => None,
            WindowEvent::MouseWheel { delta, .. } => Some(wheel(delta, window.scale_factor())),
            WindowEvent::Touch(touch) => return self.touch(touch),
            // Windows asks for no redrawing if any pixel is drawn before it gets round to that.
            WindowEvent::Moved(_) | WindowEvent::Resized(_) => {
                return bounds(window).into_iter().chain([Report::NeedsPainting]).collect();
            }
            WindowEvent::RedrawRequested => Some(Report::NeedsPainting),
            WindowEvent::CloseRequested => Some(Report::CloseRequested),
            _ => None,
        };
        Vec::from_iter(report)
    }

    /// On X11 some wheels are buttons 4 to 7, and winit counts their release as a second notch.
    pub fn note(&mut self, event: &DeviceEvent) {
        if cfg!(target_os = "linux")
            && let DeviceEvent::Button { button: 4..=7, state } = event
        {
            self.is_wheel_button_up = !state.is_pressed();
        }
    }

    /// Whether this is Command and `letter` on a Mac, where a menu would otherwise see to it.
    fn is_command(&self, event: &KeyEvent, letter: &str) -> bool {
        cfg!(target_os = "macos")
            && self.modifiers.super_key()
            && event.state.is_pressed()
            && event.logical_key.to_text() == Some(letter)
    }

    fn mouse_button(&mut self, button: MouseButton, state: ElementState) -> Option<Report> {
        if button == MouseButton::Left && state.is_pressed() {
            self.is_control_click = cfg!(target_os = "macos") && self.modifiers.control_key();
        }
        let button = match button {
            MouseButton::Left if self.is_control_click => Button::Right,
            MouseButton::Left => Button::Left,
            MouseButton::Middle => Button::Middle,
            MouseButton::Right => Button::Right,
            _ => return None,
        };
        Some(if state.is_pressed() {
            Report::Input(RawInput::ButtonDown(button))
        } else {
            Report::Input(RawInput::ButtonUp(button))
        })
    }

    fn touch(&mut self, touch: Touch) -> Vec<Report> {
        let moved = Report::Input(RawInput::MouseMoved(touch.location.x, touch.location.y));
        match touch.phase {
            TouchPhase::Started if self.finger.is_none() => {
                self.finger = Some(touch.id);
                vec![moved, Report::Input(RawInput::ButtonDown(Button::Left))]
            }
            _ if self.finger != Some(touch.id) => Vec::new(),
            TouchPhase::Started | TouchPhase::Moved => vec![moved],
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.finger = None;
                vec![moved, Report::Input(RawInput::ButtonUp(Button::Left))]
            }
        }
    }
}

/// Windows gives a minimised window no size, and a place far off the screen.
fn bounds(window: &Window) -> Option<Report> {
    let (corner, size) = (window.outer_position().unwrap_or_default(), window.inner_size());
    let (corner, size) = (make_posn(corner.x, corner.y), make_posn(size.width, size.height));
    let bounds = Bounds { corner, size }.at_density(window.scale_factor());
    (size.x > 0.0 && size.y > 0.0).then_some(Report::BoundsChanged(bounds))
}

/// winit's names for keys are a browser's, in all that we use.
fn key(event: &KeyEvent) -> Vec<Report> {
    let code = match event.physical_key {
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(code) => format!("{code:?}"),
    };
    if !event.state.is_pressed() {
        return vec![Report::Input(RawInput::KeyUp { code })];
    }
    // Only `text` has the accent of a dead key that came before.
    let typed = event.text.as_ref().filter(|text| text.chars().count() == 1);
    let name = match (&event.logical_key, typed) {
        (Key::Named(NamedKey::Space), _) => " ".to_owned(),
        (Key::Named(name), _) => format!("{name:?}"),
        (Key::Dead(_), _) | (Key::Unidentified(_), None) => "Unidentified".to_owned(),
        (_, Some(text)) | (Key::Character(text), None) => text.to_string(),
    };
    let mut reports = vec![Report::Input(RawInput::KeyDown { code: code.clone(), name })];
    // A character that no key typed, as from an input method, gets no release from Windows.
    if event.physical_key == PhysicalKey::Unidentified(NativeKeyCode::Windows(0)) {
        reports.push(Report::Input(RawInput::KeyUp { code }));
    }
    reports
}

/// winit counts to the left and up.
fn wheel(delta: MouseScrollDelta, density: f64) -> Report {
    let notch = PIXELS_PER_NOTCH * density;
    let (left, up) = match delta {
        MouseScrollDelta::LineDelta(x, y) => (x.into(), y.into()),
        MouseScrollDelta::PixelDelta(pixels) => (pixels.x / notch, pixels.y / notch),
    };
    Report::Input(RawInput::WheelTurned { right: -left, down: -up })
}
