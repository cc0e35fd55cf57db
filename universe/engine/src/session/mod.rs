//! One launch of programs, from its start to its end. Every input passes here once, and only the
//! session decides what is heard, recorded and saved.
//!
//! A host calls `start`, opens what the outputs ask for, and gives `Input::Ready`. From then on it
//! waits for input or for `next_deadline`, calls `handle`, and drains `next_output` and
//! `next_frame`, until `is_over` or an error. Then it calls `finish`, and drains the outputs again.

mod catching_up;
mod crashes;
mod inspecting;
mod interface;
mod journal;
mod live;
mod notices;
mod replay;
mod script;
mod speaker;
mod watching;
mod windows;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem;
use std::rc::Rc;

use catching_up::CatchUp;
use inspecting::Inspection;
pub use interface::{
    Frame, Input, Output, SessionSettings, WindowChange, WindowId, WindowSettings,
};
pub use journal::{Journal, JournalEnd};
use notices::Notices;
use replay::Replay;
use script::Script;
use speaker::Speaker;
use universe_base::Generator;
use universe_image::api::Image;
use universe_sound::Sound;
use watching::Bookmark;
pub use watching::WatchSettings;

use crate::engine::{Effect, Endpoints, Engine, Run, is_by};
use crate::error::Error;
use crate::event::{Event, Key, ProgramId};
use crate::history::Sinks;
use crate::program::{HandlerName, Machine, Size, State as ProgramState};
use crate::recording::Header;

/// Gives the network chance of its own, whatever the programs draw.
const NETWORK_BRANCH: u64 = u64::MAX;

/// Where the programs' events come from.
enum Source {
    /// The host's clock, windows and network.
    Live,
    /// The same, under `watch`. Each is written down for the next build.
    Journaled(Bookmark),
    Replay(Replay),
    /// What was written down under the earlier builds.
    CatchUp(Bookmark, CatchUp),
}

enum State {
    Playing,
    Inspecting(Box<Inspection>),
    /// By the crash with this report.
    Halted(String),
}

pub struct Session {
    engine: Engine,
    source: Source,
    state: State,
    script: Script,
    clock: Clock,
    speaker: Speaker,
    notices: Notices,
    /// What has to wait until the programs go on.
    postponed: VecDeque<Input>,
    outputs: VecDeque<Output>,
    /// The room that a fullscreen world has.
    display_size: Option<Size>,
    /// That of `watch`, under which a crash keeps the windows, so that it can be mended.
    journal: Option<Rc<RefCell<Journal>>>,
    is_interrupted: bool,
    print: fn(&str),
}

/// The host's time, less all pauses. In a replay the programs may be behind it.
#[derive(Default)]
struct Clock {
    time: f64,
    paused_for: f64,
}

impl Clock {
    /// Makes it go on from `time`, at the host's time `now`.
    fn resume(&mut self, time: f64, now: f64) {
        *self = Clock { time, paused_for: now - time };
    }
}

impl Session {
    pub fn new(machines: Vec<Box<dyn Machine>>, settings: SessionSettings) -> Result<Self, Error> {
        let (mut header, mut alone) = (settings.header, None);
        if let Some(recording) = &settings.replay {
            let seed = recording.header.seed.or(header.seed);
            header = Header { seed, ..recording.header.clone() };
            alone = replay::recorded_program(recording, machines.len())?;
        }
        let mut handlers = machines.iter().flat_map(|machine| &machine.settings().handlers);
        header.of = handlers.find_map(HandlerName::home).map(str::to_owned);
        let only = if settings.replay.is_some() { alone } else { settings.only };
        let mut engine = Engine::new(machines, only, &header, &settings.runs);
        if settings.network_in_memory || settings.replay.is_some() || engine.has_own_relay() {
            let seed = header.seed.unwrap_or_default();
            engine.connect_in_memory(Generator::new(seed).branch(NETWORK_BRANCH));
        }
        let mut session = Session {
            script: Script::new(&engine, header),
            engine,
            source: match settings.replay {
                Some(recording) => Source::Replay(Replay::new(recording, alone.is_some())),
                None => Source::Live,
            },
            state: State::Playing,
            clock: Clock::default(),
            speaker: Speaker::new(settings.toggle_mute),
            notices: Notices::default(),
            postponed: VecDeque::new(),
            outputs: VecDeque::new(),
            display_size: None,
            journal: None,
            is_interrupted: false,
            print: settings.print,
        };
        if let Some(watch) = settings.watch {
            session.watch(watch)?;
        }
        if !settings.headless && !session.is_past() {
            session.engine.open_windows();
        }
        Ok(session)
    }

    /// Checks the first states, measures the first pictures, and asks for the windows.
    pub fn start(&mut self) -> Result<(), Error> {
        for id in self.engine.ids() {
            self.engine.start(id).or_else(|error| self.halt(error))?;
        }
        self.refuse_recording_of_another()?;
        self.refuse_lines_that_do_not_fit()?;
        self.ask_for_windows();
        self.pass_on_effects();
        Ok(())
    }

    /// The ports and connections that the host has to open.
    pub fn endpoints(&self) -> Endpoints {
        self.engine.endpoints()
    }

    /// Has a program's recording and pictures written as it runs. It comes before `Input::Ready`.
    pub fn attach(&mut self, id: ProgramId, sinks: Sinks) -> Result<(), Error> {
        self.engine.attach(id, sinks)
    }

    /// Takes one input at the host's time `now`. After an error the launch is over.
    pub fn handle(&mut self, input: Input, now: f64) -> Result<(), Error> {
        let was_catching_up = self.is_catching_up();
        let handled = self.take(input, now).or_else(|error| self.halt_and_inspect(error));
        self.pass_on_effects();
        handled?;
        self.note_pause()?;
        let has_caught_up = was_catching_up && !self.is_catching_up();
        if !self.postponed.is_empty() && (has_caught_up || !self.is_paused()) {
            for input in mem::take(&mut self.postponed) {
                self.handle(input, now)?;
            }
        }
        Ok(())
    }

    fn take(&mut self, input: Input, now: f64) -> Result<(), Error> {
        if !self.is_catching_up() {
            self.notice_mute_key(&input);
            self.note_muting()?;
        }
        match (&self.state, &self.source, input) {
            (_, _, Input::Interrupt) => self.is_interrupted = true,
            (State::Inspecting(_), _, input) => self.take_while_inspecting(input, now)?,
            (State::Playing, _, Input::Ready { display_size }) => self.begin(display_size)?,
            (State::Playing, Source::CatchUp(..), Input::Time) => self.catch_up(now)?,
            (State::Playing, Source::CatchUp(..), input) => self.postponed.push_back(input),
            (_, _, Input::Window(WindowId::Program(id), Event::Key(Key::F(12))))
                if self.engine.run(id).has_inspector() =>
            {
                self.move_clock_to(now);
                self.inspect(id, None);
            }
            (State::Halted(_), _, Input::Closed(WindowId::Program(id))) => self.engine.end(id),
            (State::Halted(_), _, _) => {}
            (State::Playing, _, input) => self.take_while_playing(input, now)?,
        }
        Ok(())
    }

    fn take_while_playing(&mut self, input: Input, now: f64) -> Result<(), Error> {
        self.move_clock_to(now);
        match (input, &self.source) {
            (Input::Time, _) if self.next_event_time().is_none_or(|it| !self.has_come(it)) => {
                self.close_window_that_is_due();
            }
            (Input::Time, Source::Replay(_)) => self.continue_replay()?,
            (Input::Time, _) => _ = self.handle_due(self.clock.time)?,
            (Input::Line(line), _) => self.play(line)?,
            (Input::Network(id, event), _) => self.engine.receive_from_host(id, event)?,
            // The other programs of a replay must get the same events as they did.
            (Input::Closed(WindowId::Program(id)), Source::Replay(_)) => self.engine.hide(id),
            (Input::Closed(WindowId::Program(id)), _) => self.end_world(id)?,
            (Input::Window(..), Source::Replay(_)) => {}
            (Input::Window(WindowId::Program(id), Event::Release(Key::F(12))), _)
                if self.engine.run(id).has_inspector() => {}
            (Input::Window(WindowId::Program(id), event), _) => self.give_input(id, &event)?,
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, display_size: Option<Size>) -> Result<(), Error> {
        let (tells_size, starts_clocks) = match &self.source {
            Source::Replay(replay) => (!replay.gives_display_size(), !replay.is_alone),
            _ => {
                self.display_size = display_size;
                (true, true)
            }
        };
        for id in self.engine.ids() {
            self.engine.begin(id, tells_size.then(|| self.room_of(id)))?;
            if starts_clocks {
                self.engine.start_clock(id);
            }
        }
        self.begin_replay();
        self.deliver_mail()
    }

    fn move_clock_to(&mut self, now: f64) {
        if let State::Playing = self.state {
            self.clock.time = self.clock.time.max(now - self.clock.paused_for);
            if let Source::Live | Source::Journaled(_) = self.source {
                self.engine.move_on_to(self.clock.time);
            }
        }
    }

    fn has_come(&self, time: f64) -> bool {
        is_by(time, self.clock.time)
    }

    /// When the source next has something for a program.
    fn next_event_time(&self) -> Option<f64> {
        match &self.source {
            Source::Live | Source::Journaled(_) => self.engine.next_time(),
            Source::Replay(replay) => self.next_time_of_replay(replay),
            Source::CatchUp(..) => Some(0.0),
        }
    }

    /// The host's time at which it should give `Input::Time`, if anything is to come.
    pub fn next_deadline(&self) -> Option<f64> {
        match &self.state {
            State::Playing => {
                let times = [self.next_event_time(), self.next_ending()].into_iter().flatten();
                times.reduce(f64::min).map(|time| time + self.clock.paused_for)
            }
            State::Inspecting(inspection) => inspection.next_deadline(),
            State::Halted(_) => None,
        }
    }

    fn is_catching_up(&self) -> bool {
        matches!(self.source, Source::CatchUp(..))
    }

    /// Whether the programs take no input now. A host that can leave the network unread should.
    pub fn is_paused(&self) -> bool {
        !matches!(self.state, State::Playing) || self.is_catching_up()
    }

    fn pass_on_effects(&mut self) {
        let mut sounds = Vec::new();
        // What a replay would save may come from its recording.
        let saves = matches!(self.source, Source::Live | Source::Journaled(_));
        for effect in self.engine.take_effects() {
            match effect {
                Effect::Net(command) => self.outputs.push_back(Output::Net(command)),
                Effect::Say(id, remark) => self.outputs.push_back(Output::Say(id, remark)),
                Effect::Play(id, sound) => sounds.push((id, sound)),
                Effect::Remember(slot, value) if saves => {
                    self.outputs.push_back(Output::Save(slot, value));
                }
                Effect::Remember(..) => {}
            }
        }
        for (id, sound) in sounds {
            self.play_sound(id, sound);
        }
    }

    pub fn next_output(&mut self) -> Option<Output> {
        self.outputs.pop_front().or_else(|| self.next_sound_command().map(Output::Sound))
    }

    /// Whether the host should `finish`. A simulation never asks, so its servers outlive its worlds.
    pub fn is_over(&self) -> bool {
        match (&self.state, &self.source) {
            _ if self.is_interrupted => true,
            (State::Inspecting(_), _) | (_, Source::CatchUp(..)) => false,
            _ if self.has_windows() => false,
            (State::Halted(_), _) => true,
            (_, Source::Replay(replay)) => replay.is_over(),
            _ => self.engine.has_run_out(),
        }
    }

    /// Completes every recording and GIF at the host's time `now`, even if one of them fails.
    pub fn finish(&mut self, now: f64) -> Result<(), Error> {
        self.move_clock_to(now);
        let mut outcome =
            self.crash().map_or(Ok(()), |report| Err(Error::crash(report.to_owned())));
        for id in self.engine.ids() {
            let ended_at = self.engine.run(id).ended_at().filter(|_| !self.is_replay());
            outcome = outcome.and(self.engine.finish(id, ended_at.unwrap_or(self.engine.now())));
        }
        self.pass_on_effects();
        self.outputs.extend(self.speaker.finish().map(Output::Sound));
        outcome
    }

    /// The programs' time, in seconds.
    pub fn now(&self) -> f64 {
        self.engine.now()
    }

    pub fn program(&self, id: ProgramId) -> &Run {
        self.engine.run(id)
    }

    /// The programs that run. In the replay of one program of a launch, the others don't.
    pub fn programs(&self) -> impl Iterator<Item = &Run> {
        self.engine.runs()
    }

    /// Those of all programs, in their order.
    pub fn states(&self) -> Vec<&dyn ProgramState> {
        self.engine.all_runs().iter().map(Run::state).collect()
    }

    /// What a program's window would show. It calls `to_draw`.
    pub fn picture(&mut self, id: ProgramId) -> Result<Image, Error> {
        let picture = self.engine.picture(id);
        self.pass_on_effects();
        picture
    }

    /// The music of a program, unless it has stopped or the mute key has turned it off.
    pub fn music_of(&self, id: ProgramId) -> Option<&Sound> {
        self.engine.run(id).music().filter(|_| !self.speaker.is_muted)
    }

    /// Ends a program's recording so far with a check, and asks the host to keep it.
    pub fn save_recording(&mut self, id: ProgramId) -> Result<(), Error> {
        self.outputs.push_back(Output::SaveRecording(id));
        self.engine.add_check(id)
    }

    /// Whether `to_draw` is called after every event, to see that it does not panic.
    pub fn draw_each_world(&mut self, draws: bool) {
        self.engine.draw_each_world(draws);
    }

    pub fn forget_history(&mut self) {
        self.engine.forget_history();
    }
}
