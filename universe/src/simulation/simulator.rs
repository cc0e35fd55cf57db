//! A session's host on a virtual clock, which jumps from each deadline to the next.

use std::borrow::BorrowMut;
use std::io::{self, Write};
use std::ops::{Deref, DerefMut};

use universe_engine::error::Error;
use universe_engine::event::ProgramId;
use universe_engine::log::Log;
use universe_engine::program::Remark;
use universe_engine::recording::{Header, RecordedLine, Recording};
use universe_engine::session::{Input, Output, Session, SessionSettings};
use universe_engine::{NetCommand, Run, RunSettings, is_by};
use universe_sound::Sound;

use crate::files::{FileNames, save_screenshot};
use crate::programs::ProgramList;

pub(super) struct Simulator {
    pub session: Session,
    /// All that each program has sent.
    pub sent: Vec<Vec<Vec<u8>>>,
    pub played: Vec<(ProgramId, Sound)>,
    pub warnings: Vec<String>,
    pub other_lines: Vec<String>,
    log: Log,
    warning_log: Log,
    now: f64,
}

/// Behind `dyn`, a student's build needs no code to drop a simulator, which has all the engine in it.
pub(super) struct BoxedSimulator(Box<dyn BorrowMut<Simulator>>);

impl BoxedSimulator {
    pub fn new(simulator: Simulator) -> BoxedSimulator {
        BoxedSimulator(Box::new(simulator))
    }
}

impl Deref for BoxedSimulator {
    type Target = Simulator;

    fn deref(&self) -> &Simulator {
        (*self.0).borrow()
    }
}

impl DerefMut for BoxedSimulator {
    fn deref_mut(&mut self) -> &mut Simulator {
        (*self.0).borrow_mut()
    }
}

impl Simulator {
    /// What the programs have to say goes to `print`.
    pub fn new(
        programs: ProgramList,
        header: Header,
        replay: Option<Recording>,
        print: fn(&str),
    ) -> Result<Simulator, Error> {
        let sent = vec![Vec::new(); programs.len()];
        let runs = RunSettings { keep_history: true, ..RunSettings::default() };
        #[cfg(not(target_family = "wasm"))]
        let runs = crate::watchdog::for_simulation(runs)?;
        let settings = SessionSettings {
            header,
            replay,
            runs,
            print,
            network_in_memory: true,
            ..SessionSettings::default()
        };
        let mut session = Session::new(programs.into_machines(), settings)?;
        session.draw_each_world(true);
        Ok(Simulator {
            session,
            sent,
            played: Vec::new(),
            warnings: Vec::new(),
            other_lines: Vec::new(),
            log: Log::new(print),
            warning_log: Log::new(print),
            now: 0.0,
        })
    }

    pub fn show_warnings(&mut self) {
        self.warning_log = Log::new(print_past_the_test);
    }

    /// Starts the programs, which write `files` if there are any, and plays the whole recording.
    pub fn start(&mut self, files: &[FileNames]) -> Result<(), Error> {
        if self.sent.is_empty() {
            let problem = "there is nothing to simulate: the list of programs is empty";
            return Err(Error::usage(problem));
        }
        self.session.start().map_err(|error| self.session.explain(error))?;
        for id in self.ids().into_iter().filter(|_| !files.is_empty()) {
            self.session.attach(id, files[id.0].create_for_simulation()?)?;
        }
        self.handle(Input::Ready { display_size: None })?;
        if self.session.is_replaying() {
            while let Some(due) =
                self.session.next_deadline().filter(|_| self.session.is_replaying())
            {
                self.handle_at(due)?;
            }
            self.session.go_live(self.now);
        }
        Ok(())
    }

    /// Does what `line` says, and lets the time pass that it takes.
    pub fn play(&mut self, line: RecordedLine) -> Result<(), Error> {
        self.handle(Input::Line(line))?;
        let end = self.session.end_of_line();
        while let Some(due) = self.session.next_deadline().filter(|due| is_by(*due, end)) {
            self.handle_at(due)?;
        }
        self.now = self.now.max(end);
        Ok(())
    }

    /// Completes every recording and GIF.
    pub fn finish(&mut self) -> Result<(), Error> {
        let finished = self.session.finish(self.now);
        self.carry_out(finished)
    }

    /// Those of the programs that run.
    pub fn ids(&self) -> Vec<ProgramId> {
        self.session.programs().map(Run::id).collect()
    }

    fn handle_at(&mut self, due: f64) -> Result<(), Error> {
        self.now = self.now.max(due);
        self.handle(Input::Time)
    }

    fn handle(&mut self, input: Input) -> Result<(), Error> {
        let handled = self.session.handle(input, self.now);
        self.carry_out(handled)
    }

    /// Drains the outputs of a call that came to `outcome`. There are no windows and no sockets.
    pub fn carry_out<T>(&mut self, outcome: Result<T, Error>) -> Result<T, Error> {
        while let Some(output) = self.session.next_output() {
            match output {
                Output::Net(NetCommand::Send { from, bytes, .. }) => self.sent[from.0].push(bytes),
                Output::Played(id, sound) => self.played.push((id, sound)),
                Output::Screenshot(picture, path) => save_screenshot(&picture, &path)?,
                Output::Say(id, remark) => {
                    let is_warning = matches!(remark, Remark::Warning(_));
                    let log = if is_warning { &mut self.warning_log } else { &mut self.log };
                    log.say(self.session.program(id).name(), &remark, self.now);
                    match remark {
                        Remark::Warning(text) => self.warnings.push(text),
                        Remark::Note(text) | Remark::Trace(text) => self.other_lines.push(text),
                    }
                }
                _ => {}
            }
        }
        outcome.map_err(|error| self.session.explain(error))
    }
}

/// A test that passes hides what `eprintln!` prints, but not this.
pub(super) fn print_past_the_test(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
