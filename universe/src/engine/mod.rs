//! A launch of programs, without I/O. It is told the time, and what happened, and says what to do.
//!
//! A host calls `start`, opens what the outputs ask for, and gives `Input::Ready`. From then on it
//! waits for input or for `next_deadline`, calls `handle`, and drains `next_output` and
//! `next_frame`, until `is_over` or an error. Then it calls `finish`, and drains the outputs again.

mod activity;
mod agenda;
mod audio;
mod connections;
mod endings;
pub(crate) mod handshake;
mod inspecting;
mod interface;
mod lines;
mod log;
mod mistakes;
mod network;
mod pace;
mod programs;
pub(crate) mod reasons;
mod replay;
mod report;
mod retry;
mod run;
mod saved;
#[cfg(test)]
mod tests;
mod watching;

use std::collections::{BTreeMap, VecDeque};

pub(crate) use activity::{ACTIVITY, Activity, SaveRecording, WatchdogSettings};
pub(crate) use agenda::is_by;
use agenda::{Agenda, Due, tick_after};
use audio::Audio;
use inspecting::OpenInspector;
pub(crate) use interface::{Frame, Input, LaunchSettings, Output, WindowId, WindowSettings};
use lines::Lines;
pub(crate) use log::Log;
pub(crate) use mistakes::{NAMED_CHARS, warning_of_char};
use network::MemoryNetwork;
pub use programs::Programs;
pub(crate) use programs::{ProgramList, StateReader};
use replay::Replay;
use run::Phase;
pub(crate) use run::Run;
use universe_base::Generator;
use universe_engine::error::Error;
use universe_engine::event::{Event, Key, ProgramId};
use universe_engine::saved::SavedValues;
use watching::Watch;
pub(crate) use watching::{Journal, WatchSettings};

use crate::history::Sinks;
use crate::program::{DisplayMode, Effects, Remark, Size};
use crate::recording::Header;

/// After a stall, the ticks of this many seconds are made up for, and no more.
const MOST_CATCH_UP: f64 = 0.25;
/// Gives the network chance of its own, whatever the programs draw.
const NETWORK_BRANCH: u64 = u64::MAX;

pub(crate) struct Engine {
    runs: Vec<Run>,
    header: Header,
    headless: bool,
    display_size: Option<Size>,
    agenda: Agenda,
    /// `None` if the host has the connections.
    network: Option<MemoryNetwork>,
    lines: Lines,
    replay: Option<Replay>,
    watch: Option<Box<Watch>>,
    inspector: Option<OpenInspector>,
    audio: Audio,
    /// The latest value of each name that a program remembers.
    saved: BTreeMap<ProgramId, SavedValues>,
    outputs: VecDeque<Output>,
    /// The programs' time. In a replay it may be behind the clock.
    now: f64,
    /// The host's time, less `paused_for`.
    clock: f64,
    paused_for: f64,
    is_interrupted: bool,
}

impl Engine {
    pub fn new(programs: ProgramList, settings: LaunchSettings) -> Result<Engine, Error> {
        let (mut header, mut alone) = (settings.header.clone(), None);
        if let Some(recording) = &settings.replay {
            let seed = recording.header.seed.or(header.seed);
            header = Header { seed, ..recording.header.clone() };
            alone = replay::recorded_program(recording, programs.len())?;
        }
        let runs = programs.into_runs(&header, &settings);
        let LaunchSettings { replay, headless, .. } = settings;
        let chance = Generator::new(header.seed.unwrap_or_default()).branch(NETWORK_BRANCH);
        let in_memory = settings.network_in_memory || replay.is_some();
        Ok(Engine {
            lines: Lines::new(&runs, alone),
            runs,
            header,
            headless,
            display_size: None,
            agenda: Agenda::default(),
            network: in_memory.then(|| MemoryNetwork::new(chance)),
            replay: replay.map(Replay::new),
            watch: None,
            inspector: None,
            audio: Audio::default(),
            saved: BTreeMap::new(),
            outputs: VecDeque::new(),
            now: 0.0,
            clock: 0.0,
            paused_for: 0.0,
            is_interrupted: false,
        })
    }

    /// Checks the first states, measures the first pictures, and asks for the windows.
    pub fn start(&mut self) -> Result<(), Error> {
        for id in self.program_ids() {
            self.runs[id.0].start().or_else(|error| self.hold_crash_in_start(id, error))?;
            let run = &mut self.runs[id.0];
            run.has_window = !self.headless && run.world_settings().is_some_and(|it| !it.headless);
        }
        for run in self.runs.iter().filter(|run| run.has_window) {
            let (title, size, mode) = (run.name.clone(), run.size, run.display_mode());
            let settings = WindowSettings { title, size, mode, input: run.input_options() };
            self.outputs.push_back(Output::OpenWindow(WindowId::Program(run.id), settings));
        }
        Ok(())
    }

    /// Has a program's recording and pictures written as it runs. It comes before `Input::Ready`.
    pub fn attach(&mut self, id: ProgramId, sinks: Sinks) -> Result<(), Error> {
        self.runs[id.0].attach(sinks)
    }

    /// Takes one input at the host's time `now`. After an error the launch is over.
    pub fn handle(&mut self, input: Input, now: f64) -> Result<(), Error> {
        match self.watch {
            Some(_) => self.handle_under_watch(input, now),
            None => self.handle_input(input, now),
        }
    }

    fn handle_input(&mut self, input: Input, now: f64) -> Result<(), Error> {
        self.notice_mute_key(&input);
        if self.inspector.is_some() {
            return self.handle_while_inspecting(input, now);
        }
        self.clock = self.clock.max(now - self.paused_for);
        if self.replay.is_none() {
            self.now = self.clock;
        }
        match input {
            Input::Ready { display_size } => return self.begin(display_size),
            Input::Time => return self.handle_one_due(),
            Input::Line(line) => return self.play(line),
            Input::Network(id, event) => return self.receive_from_host(id, event),
            Input::Window(WindowId::Program(id), event) => match event {
                Event::Key(Key::F(12)) if self.runs[id.0].has_inspector() => {
                    self.open_inspector(id)
                }
                Event::Release(Key::F(12)) if self.runs[id.0].has_inspector() => {}
                _ if self.replay.is_some() => {}
                _ => return self.give_input(id, &event),
            },
            Input::Closed(WindowId::Program(id)) => self.window_closed(id),
            Input::Interrupt => self.is_interrupted = true,
            Input::Window(WindowId::Inspector, _) | Input::Closed(_) | Input::Saved(_) => {}
        }
        Ok(())
    }

    /// The host's time at which it should give `Input::Time`, if anything is to come.
    pub fn next_deadline(&self) -> Option<f64> {
        if let Some(open) = &self.inspector {
            return open.has_work().then_some(0.0);
        }
        let event = match self.replay {
            Some(_) => self.next_time_of_replay(),
            None => self.agenda.next_time(),
        };
        let earliest = [event, self.next_ending()].into_iter().flatten().reduce(f64::min);
        earliest.map(|time| time + self.paused_for)
    }

    pub fn next_output(&mut self) -> Option<Output> {
        for run in &mut self.runs {
            self.outputs.extend(run.next_warning().map(|warning| Output::Say(run.id, warning)));
        }
        self.outputs.pop_front().or_else(|| self.next_sound_command().map(Output::Sound))
    }

    /// The picture of a window that has changed since its last frame. It calls `to_draw`.
    pub fn next_frame(&mut self) -> Result<Option<Frame>, Error> {
        match self.watch {
            Some(_) => self.next_frame_under_watch(),
            None => self.next_drawn_frame(),
        }
    }

    fn next_drawn_frame(&mut self) -> Result<Option<Frame>, Error> {
        for run in self.runs.iter_mut().filter(|run| run.has_window) {
            run.pace.end_painting();
            if let Some(picture) = run.new_picture()? {
                run.pace.begin_painting();
                let window = WindowId::Program(run.id);
                return Ok(Some(Frame { window, picture, size: run.size }));
            }
        }
        Ok(self.inspector.as_mut().and_then(OpenInspector::next_frame))
    }

    /// The programs' time, in seconds.
    pub fn now(&self) -> f64 {
        self.now
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn run_mut(&mut self, id: ProgramId) -> &mut Run {
        &mut self.runs[id.0]
    }

    /// The programs that run. In the replay of one program of a launch, the others don't.
    pub fn program_ids(&self) -> impl Iterator<Item = ProgramId> + use<> {
        let ProgramId(focus) = self.lines.focus;
        let numbers = if self.lines.is_alone { focus..focus + 1 } else { 0..self.runs.len() };
        numbers.map(ProgramId)
    }

    /// The worlds whose windows are open.
    pub fn windows(&self) -> impl Iterator<Item = ProgramId> {
        self.runs.iter().filter(|run| run.has_window).map(|run| run.id)
    }

    fn begin(&mut self, display_size: Option<Size>) -> Result<(), Error> {
        self.display_size = display_size.filter(|_| self.replay.is_none());
        let tells_size = self.replay.as_ref().is_none_or(|replay| !replay.gives_display_size());
        for id in self.program_ids() {
            self.follow_state(id)?;
            let problem = self.connect(id).err();
            if tells_size {
                self.tell_size(id)?;
            }
            if let Some(why) = problem {
                self.receive(id, Event::Offline(why))?;
            }
            self.notice_stop(id);
            self.plan_tick(id, self.now);
        }
        self.begin_replay();
        Ok(())
    }

    fn tell_size(&mut self, id: ProgramId) -> Result<(), Error> {
        let run = &self.runs[id.0];
        let fills_display = run.has_window && run.display_mode() == DisplayMode::Fullscreen;
        let (width, height) = self.display_size.filter(|_| fills_display).unwrap_or(run.size);
        self.step(id, &Event::DisplaySize(width as f64, height as f64))
    }

    fn handle_one_due(&mut self) -> Result<(), Error> {
        if self.replay.is_some() {
            if self.next_time_of_replay().is_some_and(|time| is_by(time, self.clock)) {
                return self.continue_replay();
            }
        } else if let Some(due) = self.agenda.pop_by(self.clock) {
            return self.handle_due(due);
        }
        self.close_windows_that_are_due();
        Ok(())
    }

    fn handle_due(&mut self, Due { time, program, event }: Due) -> Result<(), Error> {
        self.now = self.now.max(time);
        if event != Event::Tick {
            self.write_late_mail()?;
            return self.receive(program, event);
        }
        self.step(program, &event)?;
        self.plan_tick(program, time.max(self.now - MOST_CATCH_UP));
        Ok(())
    }

    /// Puts the first tick after `time` on the agenda, if the program has a clock.
    fn plan_tick(&mut self, id: ProgramId, time: f64) {
        let run = &mut self.runs[id.0];
        let Phase::Running { next_tick } = &mut run.phase else { return };
        let due = tick_after(time, 1, run.program.machine.settings().tick_period());
        if let Some(planned) = next_tick.take() {
            self.agenda.remove(planned);
        }
        if run.program.handles(&Event::Tick) && self.lines.lets_clock_tick_at(due) {
            *next_tick = Some(self.agenda.add(due, id, Event::Tick));
        }
    }

    /// Gives an event to the program `target`, and a key to all that share keys too.
    fn give_input(&mut self, target: ProgramId, event: &Event) -> Result<(), Error> {
        let is_key = matches!(event, Event::Key(_) | Event::Release(_));
        for id in self.program_ids() {
            let shares_keys = self.runs[id.0].world_settings().is_some_and(|it| it.share_keys);
            if id == target || (is_key && shares_keys) {
                self.step(id, event)?;
            }
        }
        Ok(())
    }

    fn step(&mut self, id: ProgramId, event: &Event) -> Result<(), Error> {
        match self.watch {
            Some(_) => self.step_under_watch(id, event),
            None => self.step_program(id, event),
        }
    }

    fn step_program(&mut self, id: ProgramId, event: &Event) -> Result<(), Error> {
        self.step_with(id, event, Effects::default())
    }

    fn step_with(
        &mut self,
        id: ProgramId,
        event: &Event,
        mut effects: Effects,
    ) -> Result<(), Error> {
        let run = &mut self.runs[id.0];
        if !run.is_running() {
            return Ok(());
        }
        let outcome = run.step(event, self.now, &mut effects);
        if outcome.is_err() {
            effects.mail.clear();
        }
        self.carry_out(id, effects);
        outcome?;
        self.follow_state(id)?;
        self.notice_stop(id);
        self.plan_try(id);
        Ok(())
    }

    /// Brings the music and the saved data in line with a program's state.
    fn follow_state(&mut self, id: ProgramId) -> Result<(), Error> {
        if !self.runs[id.0].program.machine.has_music_or_memory() {
            return Ok(());
        }
        self.update_saved(id)?;
        self.update_music(id)
    }

    fn say(&mut self, id: ProgramId, remark: Remark) {
        self.outputs.push_back(Output::Say(id, remark));
    }
}
