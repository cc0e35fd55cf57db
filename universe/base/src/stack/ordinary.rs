//! A browser, and Windows on ARM, cannot switch stacks. Students' code runs on the thread's own.

pub const SIZE: usize = 1 << 20;

pub fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}

pub fn id() -> usize {
    0
}

pub enum Fault {
    Overflow,
    Abort,
}

pub fn fault(_id: usize) -> Option<Fault> {
    None
}
