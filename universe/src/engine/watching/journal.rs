//! All that has happened under `cargo universe watch`, as text that outlives each build.
//!
//! It is not a recording. It has what came from outside for all programs of a launch, but not their
//! messages, which the new code sends anew. It keeps the events that one build never reaches, so
//! that undoing an edit brings the game back. Only the command that began it ever has it read.

use std::fmt;

use universe_engine::error::Error;
use universe_engine::event::{Event, ProgramId};

use crate::recording::{Header, RecordedLine, Recording};

/// Begins the part of a call of `run`. The lines of its header follow.
const RUN: &str = "run\n";
/// After the last entry, while a crash is being sought: the place of the entry that is being tried.
const TRYING: &str = "trying ";

#[derive(Debug, PartialEq)]
pub(super) enum Entry {
    /// A tick, a key or the mouse.
    Input {
        time: f64,
        program: ProgramId,
        event: Event,
    },
    /// The oldest message in memory arrives.
    Mail {
        time: f64,
    },
    Closed(ProgramId),
    /// What the inspector shows, or `None` when it closes.
    Pause(Option<Pause>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pause {
    pub program: ProgramId,
    pub moment: u64,
}

/// Puts a text in place of all that a host has stored from a byte on.
pub(crate) type ReplaceEnd = Box<dyn FnMut(usize, &str) -> Result<(), Error>>;

pub(crate) struct Journal {
    text: String,
    store: ReplaceEnd,
    /// Where each call of `run` begins.
    runs: Vec<usize>,
    /// The place of the entry that the last process was most likely handling when it ended.
    last_tried: Option<usize>,
}

impl Journal {
    pub fn new(mut text: String, store: ReplaceEnd) -> Journal {
        // A kill may have cut the last line.
        text.truncate(text.rfind('\n').map_or(0, |at| at + 1));
        let (mut runs, mut last_tried, mut end) = (Vec::new(), None, 0);
        for line in text.split_inclusive('\n') {
            if let Some(place) = line.strip_prefix(TRYING) {
                last_tried = place.trim().parse().ok();
                break;
            } else if line == RUN {
                runs.push(end);
            } else if line.starts_with(|c: char| c.is_ascii_digit()) {
                last_tried = Some(end);
            }
            end += line.len();
        }
        text.truncate(end);
        Journal { text, store, runs, last_tried }
    }

    /// The header of the call `run`, if it has been made before.
    pub fn header(&self, run: u64) -> Option<Header> {
        let start = *self.runs.get(run as usize)? + RUN.len();
        Some(
            Recording::parse("the journal", &self.text[start..self.start_of_entries(run)])
                .ok()?
                .header,
        )
    }

    pub(super) fn len(&self) -> usize {
        self.text.len()
    }

    pub(super) fn count_runs(&self) -> u64 {
        self.runs.len() as u64
    }

    pub(super) fn last_tried(&self) -> Option<usize> {
        self.last_tried
    }

    pub(super) fn start_of_entries(&self, run: u64) -> usize {
        let start = self.runs[run as usize] + RUN.len();
        let lines = self.text[start..].split_inclusive('\n');
        start + lines.take_while(|line| line.starts_with('(')).map(str::len).sum::<usize>()
    }

    pub(super) fn end_of_entries(&self, run: u64) -> usize {
        self.runs.get(run as usize + 1).copied().unwrap_or(self.text.len())
    }

    /// The entry at `place`, and the place of the next.
    pub(super) fn entry_at(&self, place: usize) -> (Option<Entry>, usize) {
        let line = self.text[place..].split_inclusive('\n').next().unwrap_or_default();
        (Entry::parse(line.trim_end()), place + line.len())
    }

    pub(super) fn begin_run(&mut self, header: &Header) -> Result<(), Error> {
        self.runs.push(self.text.len());
        self.append(&format!("{RUN}{}", header.to_text(1)))
    }

    pub(super) fn add(&mut self, entry: &Entry) -> Result<(), Error> {
        self.append(&format!("{entry}\n"))
    }

    pub(super) fn note_trying(&mut self, place: usize) -> Result<(), Error> {
        (self.store)(self.text.len(), &format!("{TRYING}{place}\n"))
    }

    /// Forgets all from `place` on.
    pub(super) fn cut(&mut self, place: usize) -> Result<(), Error> {
        self.text.truncate(place);
        self.runs.retain(|start| *start < place);
        (self.store)(place, "")
    }

    /// Forgets the call `run`, and all later ones.
    pub(super) fn cut_run(&mut self, run: u64) -> Result<(), Error> {
        self.runs.get(run as usize).copied().map_or(Ok(()), |start| self.cut(start))
    }

    fn append(&mut self, lines: &str) -> Result<(), Error> {
        (self.store)(self.text.len(), lines)?;
        self.text += lines;
        Ok(())
    }
}

/// The entries in which handlers run begin with their time.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Entry::Input { time, program, event } => {
                write!(f, "{time} {} {}", program.0, RecordedLine::Event(event.clone()))
            }
            Entry::Mail { time } => write!(f, "{time} mail"),
            Entry::Closed(program) => write!(f, "closed {}", program.0),
            Entry::Pause(Some(pause)) => write!(f, "paused {} {}", pause.program.0, pause.moment),
            Entry::Pause(None) => write!(f, "unpaused"),
        }
    }
}

impl Entry {
    fn parse(line: &str) -> Option<Entry> {
        let program = |word: &str| word.parse().ok().map(ProgramId);
        let mut words = line.splitn(3, ' ');
        Some(match (words.next()?, words.next(), words.next()) {
            ("unpaused", None, None) => Entry::Pause(None),
            ("paused", Some(id), Some(moment)) => {
                Entry::Pause(Some(Pause { program: program(id)?, moment: moment.parse().ok()? }))
            }
            ("closed", Some(id), None) => Entry::Closed(program(id)?),
            (time, Some("mail"), None) => Entry::Mail { time: time.parse().ok()? },
            (time, Some(id), Some(line)) => {
                let event = match line {
                    "(tick)" => Event::Tick,
                    _ => RecordedLine::parse_event(line)?,
                };
                Entry::Input { time: time.parse().ok()?, program: program(id)?, event }
            }
            _ => return None,
        })
    }
}
