//! Tells a program whether its players are on machines of their own.

use super::remembered;
use crate::driver::IS_HOSTED;

/// Whether this runs in a page that a server has handed out, as `cargo universe host` does. The
/// page then has only one of the launch's worlds, and its player has a keyboard to themselves.
///
/// As with [`remembered`], call it before `run`. A replay gets what its recording got.
///
/// ```
/// # use universe::{game::*, prelude::*};
/// let jump_key = if is_hosted() { Key::Space } else { Key::Char('w') };
/// assert_eq!(jump_key, Key::Char('w'));
/// ```
#[track_caller]
pub fn is_hosted() -> bool {
    remembered(IS_HOSTED, false)
}
