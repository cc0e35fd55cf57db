//! Gives each press of a key one release, of the same `Key`.

use super::InputOptions;
use super::key_names::key_named;
use crate::event::{Event, Key};

const INSPECTOR_KEY: Key = Key::F(12);

#[derive(Default)]
pub(super) struct Keyboard {
    held: Vec<HeldKey>,
}

struct HeldKey {
    code: String,
    /// What the program was told, if anything.
    key: Option<Key>,
}

impl Keyboard {
    pub fn press(&mut self, code: &str, name: &str, options: InputOptions, out: &mut Vec<Event>) {
        let is_chord = options.has_inspector && self.completes_chord(code, name);
        let key = if is_chord { Some(INSPECTOR_KEY) } else { key_named(code, name) };
        let on_pad = key.map(Key::lowercase).filter(|key| options.has_pad && key.is_on_pad());
        let key = on_pad.or(key);
        match self.held.iter_mut().find(|held| held.code == code) {
            None => self.held.push(HeldKey { code: code.to_owned(), key }),
            Some(_) if options.ignores_repeats => return,
            // Windows repeats these, and other systems don't.
            Some(held) if is_modifier(held.key) => return,
            // A repeat would close the inspector again.
            Some(held) if options.has_inspector && held.key == Some(INSPECTOR_KEY) => return,
            // A held `a` repeats as `A` once Shift joins it.
            Some(held) if held.key != key => {
                out.extend(held.key.map(Event::Release));
                held.key = key;
            }
            Some(_) => {}
        }
        out.extend(key.map(Event::Key));
    }

    pub fn release(&mut self, code: &str, out: &mut Vec<Event>) {
        // Browsers on a Mac report no release of a key while Command is down.
        let is_command = code.starts_with("Meta");
        let is_released = |held: &mut HeldKey| {
            held.code == code || (is_command && matches!(held.key, Some(Key::Char(_))))
        };
        for held in self.held.extract_if(.., is_released) {
            out.extend(held.key.map(Event::Release));
        }
    }

    pub fn release_all(&mut self, out: &mut Vec<Event>) {
        for held in self.held.drain(..) {
            out.extend(held.key.map(Event::Release));
        }
    }

    /// Whether this is the comma of Ctrl+Shift+Comma.
    fn completes_chord(&self, code: &str, name: &str) -> bool {
        (code == "Comma" || name == "," || name == "<")
            && (self.holds(Key::Control) || self.holds(Key::RightControl))
            && (self.holds(Key::Shift) || self.holds(Key::RightShift))
    }

    fn holds(&self, key: Key) -> bool {
        self.held.iter().any(|held| held.key == Some(key))
    }
}

fn is_modifier(key: Option<Key>) -> bool {
    matches!(key, Some(Key::Shift | Key::RightShift | Key::Control | Key::RightControl))
}
