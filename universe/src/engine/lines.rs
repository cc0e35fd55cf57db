//! What each line of a recording does. Replays, simulations and the monkey all speak in lines.

use universe_engine::error::Error;
use universe_engine::event::{Event, ProgramId};

use super::{Engine, Output, Run, is_by, tick_after};
use crate::program::{Effects, SERVER};
use crate::recording::{RecordedLine, Transcript};

pub(super) struct Lines {
    /// The program that lines are for.
    pub focus: ProgramId,
    /// Whether that program runs alone, and gets no event but from lines, not even a tick.
    pub is_alone: bool,
    /// When the time of the latest line has passed.
    pub end: f64,
    /// The lines so far, unless it is alone: its own history has those.
    played: Transcript,
}

impl Lines {
    pub fn new(runs: &[Run], alone: Option<ProgramId>) -> Lines {
        let first_world = runs.iter().find(|run| run.is_world()).map(|run| run.id);
        Lines {
            focus: alone.or(first_world).unwrap_or_default(),
            is_alone: alone.is_some(),
            end: 0.0,
            played: Transcript::default(),
        }
    }

    pub fn lets_clock_tick_at(&self, time: f64) -> bool {
        !self.is_alone || is_by(time, self.end)
    }
}

impl Engine {
    /// The program that lines are for.
    pub fn focus(&self) -> ProgramId {
        self.lines.focus
    }

    /// The host's time when the time of the latest line has passed.
    pub fn end_of_line(&self) -> f64 {
        self.lines.end + self.paused_for
    }

    /// The lines so far, as a recording of all the programs.
    pub fn script(&self) -> String {
        self.lines.played.to_recording(&self.header)
    }

    /// Whether it has one program, or began with the recording of one among several.
    pub fn is_of_one_program(&self) -> bool {
        self.runs.len() == 1 || self.header.program.is_some()
    }

    pub(super) fn play(&mut self, line: RecordedLine) -> Result<(), Error> {
        if !self.lines.is_alone {
            self.lines.played.push(&line);
        }
        let focus = self.lines.focus;
        let run = &mut self.runs[focus.0];
        match line {
            RecordedLine::Ticks(0) | RecordedLine::Check(_) => {}
            RecordedLine::Ticks(count) => {
                self.lines.end = tick_after(self.now, count, run.settings().tick_period());
                if self.lines.is_alone {
                    self.plan_tick(focus, self.now);
                }
            }
            RecordedLine::Wait(seconds) => self.lines.end = self.now + seconds,
            RecordedLine::Seconds(seconds) => {
                self.lines.end = self.now + seconds;
                if self.lines.is_alone {
                    self.plan_tick(focus, self.now);
                }
            }
            RecordedLine::Event(event) => {
                run.check_key(&event);
                self.play_event(&event)?;
            }
            RecordedLine::Screenshot(path) => {
                self.outputs.push_back(Output::Screenshot(run.screenshot()?, path));
            }
            RecordedLine::Focus(id) => self.set_focus(id)?,
            RecordedLine::Delay(seconds) => {
                if let Some(network) = &mut self.network {
                    network.most_delay = seconds;
                }
            }
            RecordedLine::Send(message) => {
                expect_role(run, "send", false)?;
                let mut effects = Effects::default();
                effects.send(SERVER, &message, run.settings().message_limit());
                self.carry_out(focus, effects);
            }
        }
        Ok(())
    }

    fn set_focus(&mut self, id: ProgramId) -> Result<(), Error> {
        let (first, last) = (self.program_ids().min(), self.program_ids().max());
        if !(first..=last).contains(&Some(id)) {
            let [first, last, id] = [first, last, Some(id)].map(|id| id.unwrap_or_default().0);
            let problem = format!("focus: place must be {first} to {last}, but it is {id}");
            return Err(Error::usage(problem));
        }
        self.lines.focus = id;
        Ok(())
    }

    fn play_event(&mut self, event: &Event) -> Result<(), Error> {
        let focus = self.lines.focus;
        let is_for_server = matches!(event, Event::New(..) | Event::Msg(..) | Event::Leave(..));
        expect_role(&self.runs[focus.0], event.kind(), is_for_server)?;
        if is_for_server && !self.lines.is_alone {
            return Err(Error::usage("a server that runs with its worlds hears only from them"));
        }
        if *event == Event::Connect {
            return self.play_connect(focus);
        }
        if let (Event::Offline(_), Some(network)) = (event, &mut self.network) {
            network.cancel_arrival(focus, &mut self.agenda);
        }
        if matches!(event, Event::Disconnect(_) | Event::Offline(_)) && !self.cut_connection(focus)
        {
            return Ok(());
        }
        self.give_input(focus, event)
    }
}

fn expect_role(run: &Run, line: &str, is_for_server: bool) -> Result<(), Error> {
    let (wanted, found) = match (is_for_server, run.is_world()) {
        (true, true) => ("server", "world"),
        (false, false) => ("world", "server"),
        _ => return Ok(()),
    };
    Err(Error::usage(format!("`{line}` is for a {wanted}, but this program is a {found}")))
}
