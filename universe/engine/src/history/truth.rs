//! Evidence of how a run really went. Repeating its events may go otherwise, if a handler walks
//! through a `HashSet` or reads a clock, and a world that never was must not be shown.

use super::{Check, check_of};
use crate::program::{Program, Stopwatch};

/// Checks are taken only so often that they have this share of the time.
const SHARE_OF_TIME: f64 = 0.02;
/// Past this many, every second one is forgotten.
const MOST_CHECKS: usize = 1 << 18;

/// The checks of a run's moments, taken while it ran.
#[derive(Clone, Default)]
pub struct Truth {
    checks: Vec<Check>,
    /// The stopwatch's time before which no other is taken.
    next_time: f64,
}

impl Truth {
    pub fn note(&mut self, moment: u64, program: &Program, stopwatch: Stopwatch) {
        let start = stopwatch();
        if start < self.next_time {
            return;
        }
        self.add(moment, program);
        // Events come in bursts, so the time that a quiet second has saved may be spent.
        self.next_time = self.next_time.max(start - 1.0) + (stopwatch() - start) / SHARE_OF_TIME;
    }

    pub fn add(&mut self, moment: u64, program: &Program) {
        if self.checks.len() == MOST_CHECKS {
            self.checks = self.checks.iter().step_by(2).copied().collect();
        }
        self.checks.extend(check_of(program).map(|hash| Check { moment, hash }));
    }

    pub fn forget_after(&mut self, moment: u64) {
        self.checks.truncate(self.checks.partition_point(|check| check.moment <= moment));
    }

    /// The first check at `moment` or after it.
    pub fn next_from(&self, moment: u64) -> Option<Check> {
        self.checks.get(self.checks.partition_point(|check| check.moment < moment)).copied()
    }
}
