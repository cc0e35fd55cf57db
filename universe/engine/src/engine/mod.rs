//! Steps the programs of a launch, and carries their ticks and messages.
//!
//! It does as it is told, and knows nothing of replays, the inspector or `watch`.

mod agenda;
mod connections;
mod endings;
mod mistakes;
mod network;
mod pace;
mod report;
mod run;

use std::collections::VecDeque;

use agenda::Agenda;
pub use agenda::is_by;
pub(crate) use agenda::{Due, tick_after};
pub use connections::{Endpoints, NetCommand, ServerPort};
pub(crate) use network::LEAST_DELAY;
use network::MemoryNetwork;
use run::{Connection, Phase};
pub use run::{Observer, Run, RunSettings, Turn};
use universe_image::api::Image;
use universe_sexp::api::Sexp;
use universe_sound::Sound;

use crate::error::Error;
use crate::event::{Event, ProgramId};
use crate::history::Sinks;
use crate::program::{Effects, Failure, Machine, Program, Remark, Size};
use crate::recording::Header;
use crate::saved::{SavedValues, Slot};

/// After a stall, the ticks of this many seconds are made up for, and no more.
const MOST_CATCH_UP: f64 = 0.25;

/// What the programs have asked for.
pub(crate) enum Effect {
    Net(NetCommand),
    Say(ProgramId, Remark),
    Play(ProgramId, Sound),
    /// A `remember` clause has a new value.
    Remember(Slot, Sexp),
}

pub(crate) struct Engine {
    runs: Vec<Run>,
    agenda: Agenda,
    /// `None` if the host has the connections.
    network: Option<MemoryNetwork>,
    effects: VecDeque<Effect>,
    /// The programs' time, in seconds.
    now: f64,
    has_own_relay: bool,
}

impl Engine {
    /// If `only` names a program, the others are left out. A lone one keeps its number in `header`.
    pub fn new(
        machines: Vec<Box<dyn Machine>>,
        only: Option<ProgramId>,
        header: &Header,
        settings: &RunSettings,
    ) -> Engine {
        let are_several = machines.len() > 1;
        let mut runs = Vec::new();
        for machine in machines {
            let id = ProgramId(runs.len());
            let program = if are_several { Some(id) } else { header.program };
            let mut run = Run::new(id, machine, Header { program, ..header.clone() }, settings);
            if only.is_some_and(|only| only != id) {
                run.phase = Phase::LeftOut;
            }
            runs.push(run);
        }
        Engine {
            has_own_relay: only.is_none() && runs.iter().any(Run::is_shared),
            runs,
            agenda: Agenda::default(),
            network: None,
            effects: VecDeque::new(),
            now: 0.0,
        }
    }

    pub fn now(&self) -> f64 {
        self.now
    }

    /// Time never goes back.
    pub fn move_on_to(&mut self, time: f64) {
        self.now = self.now.max(time);
    }

    pub fn run(&self, id: ProgramId) -> &Run {
        &self.runs[id.0]
    }

    /// Those that are left out too.
    pub fn all_runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| !matches!(run.phase, Phase::LeftOut))
    }

    /// Whether it has a shared world, and that world's relay too.
    pub fn has_own_relay(&self) -> bool {
        self.has_own_relay
    }

    pub fn ids(&self) -> Vec<ProgramId> {
        self.runs().map(Run::id).collect()
    }

    /// Checks the first state, and measures the first picture.
    pub fn start(&mut self, id: ProgramId) -> Result<(), Error> {
        self.runs[id.0].start()
    }

    pub fn attach(&mut self, id: ProgramId, sinks: Sinks) -> Result<(), Error> {
        self.runs[id.0].attach(sinks)
    }

    /// Connects a program that has started, and tells it its `display_size`, if there is one.
    pub fn begin(&mut self, id: ProgramId, display_size: Option<Size>) -> Result<(), Error> {
        self.follow_state(id)?;
        let problem = self.connect(id)?;
        if let Some((width, height)) = display_size {
            self.step(id, &Event::DisplaySize(width as f64, height as f64))?;
        }
        if let Some(why) = problem {
            self.receive(id, Event::Offline(why))?;
        }
        self.notice_stop(id);
        Ok(())
    }

    /// Puts a program's next tick on the agenda, if it has a clock.
    pub fn start_clock(&mut self, id: ProgramId) {
        self.plan_tick(id, self.now);
    }

    pub fn stop_clock(&mut self, id: ProgramId) {
        if let Phase::Running { next_tick } = &mut self.runs[id.0].phase
            && let Some(planned) = next_tick.take()
        {
            self.agenda.remove(planned);
        }
    }

    /// Plans the tick after the one that was due at `time`.
    pub fn keep_ticking(&mut self, id: ProgramId, time: f64) {
        self.plan_tick(id, time.max(self.now - MOST_CATCH_UP));
    }

    fn plan_tick(&mut self, id: ProgramId, after: f64) {
        self.stop_clock(id);
        let run = &mut self.runs[id.0];
        let due = tick_after(after, 1, run.settings().tick_period());
        let has_own_clock = !run.is_shared() || run.connection == Connection::None;
        if run.is_running() && run.handles(&Event::Tick) && has_own_clock {
            run.phase = Phase::Running { next_tick: Some(self.agenda.add(due, id, Event::Tick)) };
        }
    }

    /// When the next tick or message is due.
    pub fn next_time(&self) -> Option<f64> {
        self.agenda.next_time()
    }

    /// Takes the earliest tick or message off the agenda, if it comes by `time`.
    pub fn take_due(&mut self, time: f64) -> Option<Due> {
        self.agenda.pop_by(time)
    }

    pub fn step(&mut self, id: ProgramId, event: &Event) -> Result<(), Error> {
        self.step_with(id, event, Effects::default())
    }

    fn step_with(&mut self, id: ProgramId, event: &Event, mut out: Effects) -> Result<(), Error> {
        let run = &mut self.runs[id.0];
        if !run.is_running() {
            return Ok(());
        }
        let outcome = run.step(event, self.now, &mut out);
        if outcome.is_err() {
            out.mail.clear();
        }
        self.carry_out(id, out);
        outcome?;
        self.follow_state(id)?;
        self.notice_stop(id);
        self.plan_try(id);
        Ok(())
    }

    /// Brings the music and the saved data in line with a program's state.
    fn follow_state(&mut self, id: ProgramId) -> Result<(), Error> {
        for (slot, value) in self.runs[id.0].follow_state()? {
            self.effects.push_back(Effect::Remember(slot, value));
        }
        Ok(())
    }

    /// Has the values written that the programs reached while nothing was.
    pub fn save_after_catching_up(&mut self, stored: &SavedValues) {
        for (slot, value) in self.runs.iter_mut().flat_map(|it| it.save_after_catching_up(stored)) {
            self.effects.push_back(Effect::Remember(slot, value));
        }
    }

    /// Goes on from the `program` of an earlier `moment`, and forgets all that came after.
    pub fn go_back(
        &mut self,
        id: ProgramId,
        moment: u64,
        program: Result<Program, Failure>,
    ) -> Result<(), Error> {
        self.stop_clock(id);
        self.runs[id.0].rewind(moment, program, self.now)?;
        self.runs[id.0].phase = Phase::Running { next_tick: None };
        self.start_clock(id);
        self.follow_state(id)
    }

    /// What a program's window would show.
    pub fn picture(&mut self, id: ProgramId) -> Result<Image, Error> {
        self.runs[id.0].needed_picture()
    }

    /// The next window whose picture may have changed, and that picture.
    pub fn next_picture(&mut self) -> Result<Option<(ProgramId, Image)>, Error> {
        for run in self.runs.iter_mut().filter(|run| run.has_window) {
            if let Some(picture) = run.new_picture()? {
                return Ok(Some((run.id, picture)));
            }
        }
        Ok(None)
    }

    /// Whether `to_draw` is called after every event, to see that it does not panic.
    pub fn draw_each_world(&mut self, draws: bool) {
        self.runs.iter_mut().for_each(|run| run.draws_each_world = draws);
    }

    pub fn add_check(&mut self, id: ProgramId) -> Result<(), Error> {
        let Run { history, program, .. } = &mut self.runs[id.0];
        history.as_mut().map_or(Ok(()), |history| history.add_check(program))
    }

    pub fn forget_history(&mut self) {
        self.runs.iter_mut().for_each(|run| run.history = None);
    }

    pub fn take_effects(&mut self) -> impl Iterator<Item = Effect> {
        for run in &mut self.runs {
            while let Some(warning) = run.next_warning() {
                self.effects.push_back(Effect::Say(run.id, warning));
            }
        }
        self.effects.drain(..)
    }

    pub fn say(&mut self, id: ProgramId, remark: Remark) {
        self.effects.push_back(Effect::Say(id, remark));
    }
}
