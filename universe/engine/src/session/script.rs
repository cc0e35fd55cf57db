//! What each line of a recording does. Replays, simulations and the monkey all speak in lines.

use universe_image::api::{Solid, WHITE, XPlace, YPlace, place_image_align, rectangle};

use super::{Output, Session, Source};
use crate::engine::{Engine, Run, tick_after};
use crate::error::Error;
use crate::event::{Event, ProgramId};
use crate::recording::{Header, RecordedLine, Transcript};

pub(super) struct Script {
    pub header: Header,
    /// The program that lines are for.
    pub focus: ProgramId,
    /// When the time of the latest line has passed.
    pub end: f64,
    /// The lines so far, unless a program replays alone: its own history has those.
    played: Transcript,
}

impl Script {
    pub fn new(engine: &Engine, header: Header) -> Script {
        let first = engine.runs().find(|run| run.is_world()).or(engine.runs().next());
        let focus = first.map(Run::id).unwrap_or_default();
        Script { header, focus, end: 0.0, played: Transcript::default() }
    }
}

impl Session {
    /// The program that lines are for.
    pub fn focus(&self) -> ProgramId {
        self.script.focus
    }

    /// The host's time when the time of the latest line has passed.
    pub fn end_of_line(&self) -> f64 {
        self.script.end + self.clock.paused_for
    }

    /// The lines so far, as a script for all the programs. It has no check, so it names none.
    pub fn script(&self) -> String {
        self.script.played.to_recording(&Header { of: None, ..self.script.header.clone() })
    }

    pub(super) fn play(&mut self, line: RecordedLine) -> Result<(), Error> {
        let (focus, now, is_alone) = (self.script.focus, self.engine.now(), self.replays_alone());
        self.check_line(&line, focus).map_err(Error::usage)?;
        match line {
            _ if !is_alone => self.script.played.push(&line),
            RecordedLine::Ticks(1..) | RecordedLine::Seconds(_) => self.engine.start_clock(focus),
            _ => {}
        }
        let run = self.engine.run(focus);
        match line {
            RecordedLine::Ticks(0) | RecordedLine::Check(_) => {}
            RecordedLine::Ticks(count) => {
                self.script.end = tick_after(now, count, run.settings().tick_period());
            }
            RecordedLine::Wait(seconds) | RecordedLine::Seconds(seconds) => {
                self.script.end = now + seconds;
            }
            RecordedLine::Event(event) => self.play_event(&event)?,
            RecordedLine::Screenshot(path) => {
                let paper = rectangle(run.size().0, run.size().1, Solid, WHITE);
                let picture = self.engine.picture(focus)?;
                let shown = place_image_align(picture, 0, 0, XPlace::Left, YPlace::Top, paper);
                self.outputs.push_back(Output::Screenshot(shown, path));
            }
            RecordedLine::Focus(id) => self.script.focus = id,
            RecordedLine::Delay(seconds) => self.engine.delay_messages(seconds),
            RecordedLine::Send(message) => self.engine.send(focus, &message),
        }
        Ok(())
    }

    /// Says why `line` cannot be played while `focus` is in focus, if it cannot.
    pub(super) fn check_line(&self, line: &RecordedLine, focus: ProgramId) -> Result<(), String> {
        match line {
            RecordedLine::Focus(id) => self.check_focus(*id),
            RecordedLine::Send(_) => expect_role(self.engine.run(focus), "send", false),
            RecordedLine::Event(event) => {
                let is_for_server =
                    matches!(event, Event::New(..) | Event::Msg(..) | Event::Leave(..));
                expect_role(self.engine.run(focus), event.kind(), is_for_server)?;
                if is_for_server && !self.replays_alone() {
                    return Err("a server that runs with its worlds hears only from them".into());
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn check_focus(&self, id: ProgramId) -> Result<(), String> {
        let (first, last) =
            (self.programs().map(Run::id).min(), self.programs().map(Run::id).max());
        if (first..=last).contains(&Some(id)) {
            return Ok(());
        }
        let [first, last, id] = [first, last, Some(id)].map(|id| id.unwrap_or_default().0);
        Err(format!("focus: place must be {first} to {last}, but it is {id}"))
    }

    fn replays_alone(&self) -> bool {
        matches!(&self.source, Source::Replay(replay) if replay.is_alone)
    }

    fn play_event(&mut self, event: &Event) -> Result<(), Error> {
        let focus = self.script.focus;
        match event {
            Event::Connect => self.engine.let_in(focus)?,
            Event::Disconnect(_) | Event::Offline(_) => self.engine.cut_connection(focus, event)?,
            _ => return self.give_input(focus, event),
        }
        self.deliver_mail()
    }
}

fn expect_role(run: &Run, line: &str, is_for_server: bool) -> Result<(), String> {
    let (wanted, found) = match (is_for_server, run.is_world()) {
        (true, true) => ("server", "world"),
        (false, false) => ("world", "server"),
        _ => return Ok(()),
    };
    Err(format!("`{line}` is for a {wanted}, but this program is a {found}"))
}
