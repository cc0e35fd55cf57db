/// What the prelude re-exports.
pub(crate) mod api {}

/// What `__private` re-exports.
pub(crate) mod internal {}
