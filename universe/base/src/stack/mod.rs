//! A large stack for students' code, so that recursion can go as deep as it does in Racket.

mod faults;

use std::cell::Cell;

use corosensei::stack::{DefaultStack, Stack};
pub use faults::{Fault, fault};

/// The system gives it memory only as far as it is used.
pub const SIZE: usize = 512 << 20;

thread_local! {
    /// `None` before the first call, and during each.
    static SPARE: Cell<Option<DefaultStack>> = const { Cell::new(None) };
    /// The lowest address of the stack that is in use, or 0.
    static END: Cell<usize> = const { Cell::new(0) };
}

/// Puts the stack back, after a panic too.
struct InUse(Option<DefaultStack>);

impl Drop for InUse {
    fn drop(&mut self) {
        END.set(0);
        SPARE.set(self.0.take());
    }
}

/// Calls `work` on this thread's large stack.
pub fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    if END.get() != 0 {
        return work();
    }
    // A thread that is ending has no spare stack any more, and a system may refuse a new one.
    let Ok(spare) = SPARE.try_with(Cell::take) else { return work() };
    let Some(stack) = spare.or_else(new_stack) else { return work() };
    END.set(stack.limit().get());
    let mut in_use = InUse(None);
    corosensei::on_stack(in_use.0.insert(stack), work)
}

fn new_stack() -> Option<DefaultStack> {
    faults::install_handler();
    DefaultStack::new(SIZE).ok()
}

/// Tells the stack that is in use from those of other threads.
pub fn id() -> usize {
    END.get()
}
