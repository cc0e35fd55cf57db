//! Finds the program at any moment of a paused run, a little at a time.

use super::Past;
use super::checkpoints::Checkpoints;
use crate::program::{Failure, Program, Stopwatch};

/// One call of `seek` takes about this many seconds at most, and handles this many events.
const SLICE: f64 = 0.02;
const MOST_EVENTS: u64 = 10_000;
/// On the way it keeps a copy after this many seconds of work, if copying takes less than that.
const WORK_BETWEEN_COPIES: f64 = 0.004;

#[derive(Clone)]
pub struct Seeker {
    pub past: Past,
    stopwatch: Stopwatch,
    /// Copies from the ways that it has gone, which make steps back quick.
    nearby: Checkpoints,
    /// Where the last call of `seek` got to.
    reached: Option<(u64, Program)>,
    /// The seconds of work since the last copy.
    work: f64,
}

impl Seeker {
    pub fn new(past: Past, stopwatch: Stopwatch) -> Seeker {
        Seeker { past, stopwatch, nearby: Checkpoints::new(stopwatch), reached: None, work: 0.0 }
    }

    /// Works towards `goal` for a moment, for a reader at `center`. It gives the program once it is there.
    pub fn seek(&mut self, goal: u64, center: u64) -> Result<Option<&Program>, Failure> {
        let (start, mut program) = self.nearest_before(goal)?;
        let (mut moment, mut time) = (start, (self.stopwatch)());
        let end_of_slice = time + SLICE;
        while moment < goal.min(start + MOST_EVENTS) && time < end_of_slice {
            self.past.repeat_event_after(moment, &mut program)?;
            moment += 1;
            self.work += (self.stopwatch)() - time;
            if self.work >= WORK_BETWEEN_COPIES.max(4.0 * self.nearby.cost()) {
                self.work = 0.0;
                self.nearby.add(moment, &program, center)?;
            }
            time = (self.stopwatch)();
        }
        let (_, program) = self.reached.insert((moment, program));
        Ok((moment == goal).then_some(program))
    }

    /// The moment that the last call of `seek` got to.
    pub fn reached(&self) -> Option<u64> {
        self.reached.as_ref().map(|(moment, _)| *moment)
    }

    fn nearest_before(&mut self, goal: u64) -> Result<(u64, Program), Failure> {
        let of_run = self.past.checkpoint_for(goal);
        let nearest = self.nearby.by(goal).filter(|it| it.moment > of_run.moment).unwrap_or(of_run);
        match self.reached.take() {
            Some(reached) if (nearest.moment..=goal).contains(&reached.0) => Ok(reached),
            _ => Ok((nearest.moment, nearest.program.try_clone()?)),
        }
    }
}
