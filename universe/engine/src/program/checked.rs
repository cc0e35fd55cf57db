//! A state that handlers take and give back, and that `check_with` checks.

use std::rc::Rc;

use super::{Failure, Handler, HandlerName, State, describe, on_large_stack};

/// Tells whether a state is of some kind.
pub type Predicate<S> = Handler<dyn Fn(&S) -> bool>;

pub fn predicate<S>(name: HandlerName, test: impl Fn(&S) -> bool + 'static) -> Predicate<S> {
    Handler::new(name, Rc::new(test))
}

pub struct Checked<S> {
    /// `None` once a handler has panicked while it had it. No state is copied to prevent that.
    value: Option<S>,
    pub check_with: Option<Predicate<S>>,
}

/// Cloning and dropping a long linked list recurse once for each link.
impl<S: Clone> Clone for Checked<S> {
    fn clone(&self) -> Self {
        Checked {
            value: on_large_stack(|| self.value.clone()),
            check_with: self.check_with.clone(),
        }
    }
}

impl<S> Drop for Checked<S> {
    fn drop(&mut self) {
        on_large_stack(|| self.value = None);
    }
}

impl<S: State> Checked<S> {
    pub fn new(value: S) -> Self {
        Checked { value: Some(value), check_with: None }
    }

    pub fn get(&self) -> &S {
        self.value.as_ref().expect("a program that crashed has no state")
    }

    pub fn take(&mut self) -> S {
        self.value.take().expect("a program that crashed has no state")
    }

    /// Keeps what `handler` returned, if it passes the check.
    pub fn put(&mut self, value: S, handler: Option<HandlerName>) -> Result<(), Failure> {
        let value = &*self.value.insert(value);
        match &self.check_with {
            Some(check) if !check.call(|check| check(value))? => {
                Err(Failure::Refused(handler, describe(value)))
            }
            _ => Ok(()),
        }
    }

    pub fn check_initial(&mut self) -> Result<(), Failure> {
        let initial = self.take();
        self.put(initial, None)
    }
}
