//! The Worker in which a page runs its program: what it has, and what it says to the page.

pub(crate) mod files;
pub(crate) mod imports;
pub(crate) mod messages;
