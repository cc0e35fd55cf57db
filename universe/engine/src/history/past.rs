//! Every moment of a run, as a few checkpoints and the events between them.

use std::sync::{Arc, Mutex, MutexGuard};

use universe_base::console::hold_back;

use super::check_of;
use super::checkpoints::{Checkpoint, Checkpoints};
use super::events::{Check, EventList};
use super::truth::Truth;
use crate::event::Event;
use crate::program::{Effects, Failure, Program, Stopwatch, lock};
use crate::recording::Header;

/// A checkpoint is due after this many events, or more in a long run.
const LEAST_SPACING: u64 = 64;
/// It is also due once handlers have run this many seconds, since going back repeats their work.
const MOST_WORK: f64 = 0.03;
/// But it waits until they have run this many times as long as a copy takes.
const WORK_FOR_A_COPY: f64 = 100.0;
/// Evidence that lies more events away than this takes too long to reach.
const MOST_GAP: u64 = 200;
const REPEATS: u32 = 6;
/// When the events take more, the older half is forgotten.
pub(super) const MOST_BYTES: usize = 32 << 20;

/// A clone shares the events, and is for looking at a run that is paused.
#[derive(Clone)]
pub struct Past {
    pub events: Arc<Mutex<EventList>>,
    pub(super) checkpoints: Checkpoints,
    pub truth: Truth,
    /// The seconds that handlers have taken since the last checkpoint.
    work: f64,
}

impl Past {
    pub(super) fn new(header: &Header, first: &Program, watch: Stopwatch) -> Result<Past, Failure> {
        let mut checkpoints = Checkpoints::new(watch);
        checkpoints.add(0, first, 0)?;
        Ok(Past {
            events: Arc::new(Mutex::new(EventList::new(header.clone()))),
            checkpoints,
            truth: Truth::default(),
            work: 0.0,
        })
    }

    pub fn events(&self) -> MutexGuard<'_, EventList> {
        lock(&self.events)
    }

    /// The earliest moment that is still known.
    pub fn first(&self) -> u64 {
        self.checkpoints.all()[0].moment
    }

    pub fn last(&self) -> u64 {
        self.events().last_moment()
    }

    pub fn event_after(&self, moment: u64) -> Option<Event> {
        self.events().event_after(moment)
    }

    /// The checkpoint from which `moment` is reached.
    pub fn checkpoint_for(&self, moment: u64) -> &Checkpoint {
        self.checkpoints.by(moment).unwrap_or(&self.checkpoints.all()[0])
    }

    /// The program at `moment`, unless its handlers are impure.
    pub fn program_at(&self, moment: u64) -> Result<Program, Failure> {
        let checkpoint = self.checkpoint_for(moment);
        let mut program = checkpoint.program.try_clone()?;
        for earlier in checkpoint.moment..moment {
            self.repeat_event_after(earlier, &mut program)?;
        }
        Ok(program)
    }

    /// Whether `program`, which was found by repeating events, agrees with the evidence for `moment`.
    pub fn is_true(&self, moment: u64, program: &Program) -> bool {
        let Some(check) = self.truth.next_from(moment).filter(|it| it.moment <= moment + MOST_GAP)
        else {
            return true;
        };
        let Ok(mut later) = program.try_clone() else { return false };
        (moment..check.moment).all(|earlier| self.repeat_event_after(earlier, &mut later).is_ok())
            && check_of(&later) == Some(check.hash)
    }

    /// The program as it truly was at `moment`, if that can be known. With no evidence, several
    /// repeats have to agree.
    pub fn true_program_at(&self, moment: u64) -> Option<Program> {
        let program = self.program_at(moment).ok()?;
        let is_true = if self.truth.next_from(moment).is_some_and(|it| it.moment == moment) {
            self.is_true(moment, &program)
        } else {
            let check = check_of(&program);
            check.is_none()
                || (1..REPEATS)
                    .all(|_| self.program_at(moment).is_ok_and(|it| check_of(&it) == check))
        };
        is_true.then_some(program)
    }

    /// Keeps the program as it is now, so that the last moment needs no repeating.
    pub fn keep_present(&mut self, program: &Program) -> Result<(), Failure> {
        let moment = self.last();
        self.truth.add(moment, program);
        self.checkpoints.add(moment, program, moment)
    }

    /// Takes `program` from `moment` to the next.
    pub fn repeat_event_after(&self, moment: u64, program: &mut Program) -> Result<(), Failure> {
        match self.event_after(moment) {
            Some(event) => hold_back(|| program.step(&event, &mut Effects::without_mail())).0,
            None => Ok(()),
        }
    }

    /// The check of each checkpoint. They are worked out only now, so they cost a run nothing.
    pub fn checks(&self) -> impl Iterator<Item = Check> {
        self.checkpoints
            .all()
            .iter()
            .filter_map(|kept| Some(Check { moment: kept.moment, hash: check_of(&kept.program)? }))
    }

    /// Takes a look at the program after an event that took `seconds`, and keeps a copy now and then.
    pub fn keep_if_due(&mut self, program: &Program, seconds: f64) -> Result<(), Failure> {
        let events = self.events();
        let (moment, is_full) = (events.last_moment(), events.bytes > MOST_BYTES);
        drop(events);
        self.work += seconds;
        let distance = moment - self.checkpoint_for(moment).moment;
        let is_due = distance >= LEAST_SPACING.max(moment / 32) || self.work >= MOST_WORK;
        if is_full || (is_due && self.work >= WORK_FOR_A_COPY * self.checkpoints.cost()) {
            self.work = 0.0;
            self.checkpoints.add(moment, program, moment)?;
        }
        if is_full {
            let middle = self.events().moment_with_bytes_after(MOST_BYTES / 2);
            self.checkpoints.retain(|kept| kept >= middle);
            self.events().forget_before(self.first());
        }
        Ok(())
    }
}
