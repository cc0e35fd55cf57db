//! Saved data has the name of each field before it, `(save level: 3 coins: 250)`, so that it
//! outlasts a change in their order. A message never has.

use std::cell::Cell;

thread_local!(static IS_ON: Cell<bool> = const { Cell::new(false) });

/// While `convert` runs, derived types write the names of their fields, and read them if they are
/// there.
pub fn by_name<T>(convert: impl FnOnce() -> T) -> T {
    struct Restore(bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            IS_ON.set(self.0);
        }
    }

    let _restore = Restore(IS_ON.replace(true));
    convert()
}

#[inline]
pub(super) fn is_on() -> bool {
    IS_ON.get()
}
