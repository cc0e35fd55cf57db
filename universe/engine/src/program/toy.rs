//! A world with one handler for all events, for this crate's tests.

use std::fmt::Debug;

use super::*;

pub type Step<S> = fn(S, &Event, &mut Effects) -> S;

#[derive(Clone)]
struct Toy<S> {
    state: S,
    step: Step<S>,
    settings: Settings,
}

pub fn toy<S: Clone + Debug + 'static>(state: S, step: Step<S>) -> Program {
    Program::new(Box::new(Toy { state, step, settings: Settings::default() }), Generator::new(1))
}

impl<S: Clone + Debug + 'static> Machine for Toy<S> {
    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn start(&mut self) -> Result<(), Failure> {
        Ok(())
    }

    fn handles(&self, _: &Event) -> bool {
        true
    }

    fn step(&mut self, event: &Event, effects: &mut Effects) -> Result<(), Failure> {
        self.state = (self.step)(self.state.clone(), event, effects);
        Ok(())
    }

    fn is_stopped(&self) -> bool {
        false
    }

    fn state(&self) -> &dyn State {
        &self.state
    }

    fn boxed_clone(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
