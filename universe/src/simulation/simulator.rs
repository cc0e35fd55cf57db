//! The engine's host on a virtual clock, which jumps from each deadline to the next.

use universe_engine::error::Error;
use universe_engine::event::ProgramId;
use universe_sound::Sound;

use crate::engine::{Engine, Input, LaunchSettings, Log, Output, ProgramList, is_by};
use crate::history::{FileNames, save_screenshot};
use crate::program::Remark;
use crate::recording::{Header, RecordedLine, Recording};

pub(super) struct Simulator {
    pub engine: Engine,
    /// All that each program has sent.
    pub sent: Vec<Vec<Vec<u8>>>,
    pub played: Vec<(ProgramId, Sound)>,
    pub warnings: Vec<String>,
    pub other_lines: Vec<String>,
    print: fn(&str),
    log: Log,
    now: f64,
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
        let settings = LaunchSettings {
            header,
            replay,
            keep_history: true,
            network_in_memory: true,
            ..LaunchSettings::default()
        };
        #[cfg(not(target_family = "wasm"))]
        let settings = crate::watchdog::for_simulation(settings)?;
        let engine = Engine::new(programs, settings)?;
        Ok(Simulator {
            engine,
            sent,
            played: Vec::new(),
            warnings: Vec::new(),
            other_lines: Vec::new(),
            print,
            log: Log::new(print),
            now: 0.0,
        })
    }

    /// Starts the programs, which write `files` if there are any, and plays the whole recording.
    pub fn start(&mut self, files: &[FileNames]) -> Result<(), Error> {
        if self.engine.runs().is_empty() {
            let problem = "there is nothing to simulate: the list of programs is empty";
            return Err(Error::usage(problem));
        }
        self.engine.start().map_err(|error| self.engine.explain(error, self.print))?;
        for id in self.engine.program_ids().filter(|_| !files.is_empty()) {
            self.engine.attach(id, files[id.0].create()?)?;
        }
        self.handle(Input::Ready { display_size: None })?;
        if self.engine.is_replaying() {
            while let Some(due) = self.engine.next_deadline().filter(|_| self.engine.is_replaying())
            {
                self.handle_at(due)?;
            }
            self.engine.go_live(self.now);
        }
        Ok(())
    }

    /// Does what `line` says, and lets the time pass that it takes.
    pub fn play(&mut self, line: RecordedLine) -> Result<(), Error> {
        self.handle(Input::Line(line))?;
        let end = self.engine.end_of_line();
        while let Some(due) = self.engine.next_deadline().filter(|due| is_by(*due, end)) {
            self.handle_at(due)?;
        }
        self.now = self.now.max(end);
        Ok(())
    }

    /// Completes every recording and GIF.
    pub fn finish(&mut self) -> Result<(), Error> {
        let finished = self.engine.finish(self.now);
        self.carry_out(finished)
    }

    fn handle_at(&mut self, due: f64) -> Result<(), Error> {
        self.now = self.now.max(due);
        self.handle(Input::Time)
    }

    fn handle(&mut self, input: Input) -> Result<(), Error> {
        let handled = self.engine.handle(input, self.now);
        self.carry_out(handled)
    }

    /// Drains the outputs of a call that came to `outcome`. There are no windows and no sockets.
    pub fn carry_out<T>(&mut self, outcome: Result<T, Error>) -> Result<T, Error> {
        while let Some(output) = self.engine.next_output() {
            match output {
                Output::Send { from, bytes, .. } => self.sent[from.0].push(bytes),
                Output::Played(id, sound) => self.played.push((id, sound)),
                Output::Screenshot(picture, path) => save_screenshot(&picture, &path)?,
                Output::Say(id, remark) => {
                    self.log.say(&self.engine.runs()[id.0].name, &remark, self.now);
                    match remark {
                        Remark::Warning(text) => self.warnings.push(text),
                        Remark::Note(text) | Remark::Trace(text) => self.other_lines.push(text),
                    }
                }
                _ => {}
            }
        }
        outcome.map_err(|error| self.engine.explain(error, self.print))
    }
}
