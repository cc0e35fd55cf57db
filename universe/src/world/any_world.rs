//! A world of any type.
//!
//! What is generic over the world's type is compiled again at each of a student's edits. So each
//! clause forgets that type at once, and all the rest is compiled with the library.

use std::any::Any;
use std::fmt::{self, Debug};

use universe_engine::program::State;

pub(crate) struct AnyWorld(Box<dyn Copyable>);

trait Copyable: State {
    fn copy(&self) -> AnyWorld;
}

impl<W: Clone + Debug + 'static> Copyable for W {
    fn copy(&self) -> AnyWorld {
        AnyWorld::new(self.clone())
    }
}

impl AnyWorld {
    pub fn new<W: Clone + Debug + 'static>(world: W) -> AnyWorld {
        AnyWorld(Box::new(world))
    }

    pub fn get<W: 'static>(&self) -> &W {
        match (&*self.0 as &dyn Any).downcast_ref() {
            Some(world) => world,
            None => has_other_type(),
        }
    }

    pub fn take<W: 'static>(self) -> W {
        match (self.0 as Box<dyn Any>).downcast() {
            Ok(world) => *world,
            Err(_) => has_other_type(),
        }
    }

    pub fn as_state(&self) -> &dyn State {
        &*self.0
    }
}

fn has_other_type() -> ! {
    unreachable!("all clauses of a program have one type of world")
}

impl Clone for AnyWorld {
    fn clone(&self) -> AnyWorld {
        self.0.copy()
    }
}

impl Debug for AnyWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
