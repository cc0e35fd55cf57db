//! `#[derive(Message)]`, which `universe` re-exports.
