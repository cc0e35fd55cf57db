//! A few copies of a program: close together near one moment, and far apart far from it.

use std::rc::Rc;

use crate::program::{Failure, Program, Stopwatch};

pub(super) const MOST_CHECKPOINTS: usize = 64;
/// The first one, the latest one, and one between them.
const FEWEST_CHECKPOINTS: usize = 3;
/// Together the copies may have taken this many seconds to make. A state's size cannot be
/// measured, but this much copying is a few hundred megabytes at most.
const MOST_COPYING: f64 = 0.03;

#[derive(Clone)]
pub struct Checkpoint {
    pub moment: u64,
    pub program: Rc<Program>,
}

#[derive(Clone)]
pub struct Checkpoints {
    /// In order.
    kept: Vec<Checkpoint>,
    stopwatch: Stopwatch,
    /// The seconds that the last two copies took.
    costs: [f64; 2],
}

impl Checkpoints {
    pub fn new(stopwatch: Stopwatch) -> Checkpoints {
        Checkpoints { kept: Vec::new(), stopwatch, costs: [f64::INFINITY; 2] }
    }

    pub fn all(&self) -> &[Checkpoint] {
        &self.kept
    }

    /// The last one at `moment` or before it.
    pub fn by(&self, moment: u64) -> Option<&Checkpoint> {
        self.kept[..self.kept.partition_point(|kept| kept.moment <= moment)].last()
    }

    /// The seconds that a copy takes. One slow copy may have been the system's fault.
    pub fn cost(&self) -> f64 {
        if self.kept.is_empty() { 0.0 } else { self.costs[0].min(self.costs[1]) }
    }

    /// Keeps a copy of `program` as it is at `moment`, and drops those that matter least to a
    /// reader who is at `center`.
    pub fn add(&mut self, moment: u64, program: &Program, center: u64) -> Result<(), Failure> {
        let Err(index) = self.kept.binary_search_by_key(&moment, |kept| kept.moment) else {
            return Ok(());
        };
        let start = (self.stopwatch)();
        let program = Rc::new(program.try_clone()?);
        self.costs = [self.costs[1], (self.stopwatch)() - start];
        self.kept.insert(index, Checkpoint { moment, program });

        let affordable = (MOST_COPYING / self.cost()) as usize;
        while self.kept.len() > affordable.clamp(FEWEST_CHECKPOINTS, MOST_CHECKPOINTS) {
            self.kept.remove(self.least_needed(center));
        }
        Ok(())
    }

    pub fn retain(&mut self, keeps: impl Fn(u64) -> bool) {
        self.kept.retain(|kept| keeps(kept.moment));
    }

    /// The one that leaves the smallest gap, for how far it is from `center`. Never the first or last.
    fn least_needed(&self, center: u64) -> usize {
        let need = |index: &usize| {
            let gap = self.kept[index + 1].moment - self.kept[index - 1].moment;
            gap as f64 / (self.kept[*index].moment.abs_diff(center) as f64 + 1.0).sqrt()
        };
        (1..self.kept.len() - 1).min_by(|a, b| need(a).total_cmp(&need(b))).unwrap_or(1)
    }
}
