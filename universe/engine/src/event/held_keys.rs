//! The keys that are down.

use std::collections::BTreeSet;
use std::fmt;

use super::Key;

/// The keys that are down now, for games in which a held key keeps acting.
///
/// Keep one in your world, update it in `on_key` and `on_release`, and read it in `on_tick`.
///
/// ```
/// use universe::prelude::*;
///
/// let program = big_bang((0.0, HeldKeys::new()))
///     .on_key(|(x, held), key| (x, held.press(key)))
///     .on_release(|(x, held), key| (x, held.release(key)))
///     .on_tick(|(x, held)| (x + 5.0 * held.axis(Key::Left, Key::Right), held));
///
/// let mut run = simulate(program);
/// run.press(Key::Right).ticks(3).release(Key::Right).ticks(3);
/// assert_eq!(run.state().0, 15.0);
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct HeldKeys(BTreeSet<Key>);

impl HeldKeys {
    /// No key is down.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert!(!HeldKeys::new().contains(Key::Space));
    /// ```
    pub fn new() -> HeldKeys {
        HeldKeys::default()
    }

    /// These keys and `key`. The mouse wheel cannot be held, and changes nothing.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert!(HeldKeys::new().press(Key::Up).contains(Key::Up));
    /// assert_eq!(HeldKeys::new().press(Key::WheelUp), HeldKeys::new());
    /// ```
    #[must_use = "keep the new keys: `world.keys = world.keys.press(key);`"]
    pub fn press(
        mut self, // keep the new keys: world.keys = world.keys.press(key);
        key: Key,
    ) -> HeldKeys {
        if !key.is_wheel() {
            self.0.insert(key);
        }
        self
    }

    /// These keys without `key`.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(HeldKeys::new().press(Key::Up).release(Key::Up), HeldKeys::new());
    /// ```
    #[must_use = "keep the new keys: `world.keys = world.keys.release(key);`"]
    pub fn release(
        mut self, // keep the new keys: world.keys = world.keys.release(key);
        key: Key,
    ) -> HeldKeys {
        self.0.remove(&key);
        self
    }

    /// Whether `key` is down. A small letter is also down when Caps Lock or Shift made it a capital.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert!(!HeldKeys::new().press(Key::Up).contains(Key::Down));
    /// assert!(HeldKeys::new().press(Key::Char('W')).contains(Key::Char('w')));
    /// ```
    pub fn contains(&self, key: Key) -> bool {
        self.iter().any(|held| held == key || held.lowercase() == key)
    }

    /// -1 while only `less` is down, 1 while only `more` is, and 0 for both or neither.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let held = HeldKeys::new().press(Key::Left);
    /// assert_eq!(held.axis(Key::Left, Key::Right), -1.0);
    /// assert_eq!(held.press(Key::Right).axis(Key::Left, Key::Right), 0.0);
    /// ```
    pub fn axis(&self, less: Key, more: Key) -> f64 {
        f64::from(self.contains(more)) - f64::from(self.contains(less))
    }

    #[doc(hidden)]
    pub fn iter(&self) -> impl Iterator<Item = Key> {
        self.0.iter().copied()
    }
}

impl fmt::Debug for HeldKeys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HeldKeys {:?}", self.0)
    }
}
