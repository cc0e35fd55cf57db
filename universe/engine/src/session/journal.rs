//! All that has happened under `cargo universe watch`, as text that outlives each build.
//!
//! It is not a recording. It has what came from outside for all programs of a launch, but not their
//! messages, which the new code sends anew. It keeps the events that one build never reaches, so
//! that undoing an edit brings the game back. Only the command that began it ever has it read.

use std::fmt;

use universe_sexp::api::{Sexp, ToSexp};

use crate::error::Error;
use crate::event::{Event, ProgramId};
use crate::recording::{Header, RecordedLine, Recording};
use crate::saved::SavedValues;

/// Begins the part of a call of `run`. The lines of its header follow.
const RUN: &str = "run\n";
/// Among those lines, before each name that the call has looked for in the saved data.
const READ: &str = "; read ";
/// After the last entry, while a death is being sought: how many there have been, the place of the
/// entry that is being tried, and the words of the first.
const DIED: &str = "died ";
/// After the last entry too: the call of `run` whose sound the player has turned off.
const MUTED: &str = "muted ";
/// After a death, each start stops one step short of where the last one died.
const MOST_RESTARTS: u32 = 3;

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

/// What a host is to store, in place of all that it has from the byte `place` on.
pub struct JournalEnd<'a> {
    pub place: usize,
    pub text: &'a str,
    /// Whether the host should start another process, with the last words, if this one dies.
    pub wants_restart: bool,
    /// Whether the game has gone on under this build. If not, its end may be undone with the edit.
    pub has_played: bool,
}

pub type ReplaceEnd = Box<dyn FnMut(JournalEnd) -> Result<(), Error>>;

pub struct Journal {
    text: String,
    store: ReplaceEnd,
    /// Where each call of `run` begins.
    runs: Vec<usize>,
    death: Option<Death>,
    muted_run: Option<u64>,
    has_played: bool,
    /// The place of the entry that the last process was most likely handling when it died.
    fatal_place: Option<usize>,
    /// The `READ` lines of the call that is to begin.
    read_lines: String,
    /// The saved values that have changed since a build first read them.
    pub(super) stored: SavedValues,
}

/// An end of the process that no program can catch, such as an overflow, or a panic in a page.
struct Death {
    count: u32,
    /// The place of the entry that this process is trying.
    trying: usize,
    words: String,
}

impl Death {
    fn parse(line: &str) -> Option<Death> {
        let mut parts = line.splitn(3, ' ');
        let (count, trying) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let words = parts.next()?.parse::<Sexp>().ok()?.as_str()?.to_owned();
        Some(Death { count, trying, words })
    }
}

impl Journal {
    /// `last_words` are those of the last process, if it died with this build.
    pub fn new(mut text: String, last_words: Option<String>, store: ReplaceEnd) -> Journal {
        // A kill may have cut the last line.
        text.truncate(text.rfind('\n').map_or(0, |at| at + 1));
        let (mut runs, mut last_tried, mut earlier, mut end) = (Vec::new(), None, None, 0);
        let mut muted_run = None;
        for line in text.split_inclusive('\n') {
            if let Some(run) = line.strip_prefix(MUTED) {
                muted_run = run.trim_end().parse().ok();
                continue;
            } else if let Some(death) = line.strip_prefix(DIED) {
                earlier = Death::parse(death);
                break;
            } else if line == RUN {
                runs.push(end);
            } else if line.starts_with(|c: char| c.is_ascii_digit()) {
                last_tried = Some(end);
            }
            end += line.len();
        }
        text.truncate(end);
        let fatal_place = earlier.as_ref().map(|death| death.trying).or(last_tried);
        let death = last_words.map(|words| match earlier {
            Some(earlier) => Death { count: earlier.count + 1, trying: 0, ..earlier },
            None => Death { count: 1, trying: 0, words },
        });
        let fatal_place = fatal_place.filter(|_| death.is_some());
        let (has_played, read_lines, stored) = Default::default();
        Journal { text, store, runs, fatal_place, death, muted_run, has_played, read_lines, stored }
    }

    /// Stores the count of deaths, or that there are none. It comes before any handler runs.
    pub(super) fn open(&mut self) -> Result<(), Error> {
        self.append("")
    }

    pub(super) fn muted_run(&self) -> Option<u64> {
        self.muted_run
    }

    pub(super) fn set_muted(&mut self, run: u64, is_muted: bool) -> Result<(), Error> {
        if is_muted == (self.muted_run == Some(run)) {
            return Ok(());
        }
        self.muted_run = is_muted.then_some(run);
        self.append("")
    }

    pub(super) fn last_words(&self) -> Option<&str> {
        self.death.as_ref().map(|death| death.words.as_str())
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

    /// What the call `run` found under `name` in the first build that looked. `stored` is there now.
    pub fn recall(&mut self, run: u64, name: &str, stored: Option<Sexp>) -> Option<Sexp> {
        let remembered: SavedValues = stored.iter().map(|it| (name.into(), it.clone())).collect();
        let read_line = format!("{READ}{}\n", name.to_sexp());
        let Some(mut header) = self.header(run) else {
            self.read_lines += &read_line;
            return stored;
        };
        let end = self.start_of_entries(run);
        if self.text[self.runs[run as usize]..end].contains(&read_line) {
            let first = header.remembered.remove(name);
            self.stored.extend(remembered.into_iter().filter(|_| stored != first));
            return first;
        }
        let lines = format!("{}{read_line}", Header { remembered, ..Header::default() });
        for place in self.runs.iter_mut().chain(&mut self.fatal_place).filter(|it| **it >= end) {
            *place += lines.len();
        }
        let rest = self.text.split_off(end);
        // If the journal cannot be written, `open` meets that again and says so.
        let _ = self.append(&(lines + &rest));
        stored
    }

    pub(super) fn count_runs(&self) -> u64 {
        self.runs.len() as u64
    }

    pub(super) fn fatal_place(&self) -> Option<usize> {
        self.fatal_place
    }

    pub(super) fn start_of_entries(&self, run: u64) -> usize {
        let start = self.runs[run as usize] + RUN.len();
        let lines = self.text[start..].split_inclusive('\n');
        start + lines.take_while(|line| line.starts_with(['(', ';'])).map(str::len).sum::<usize>()
    }

    pub(super) fn end_of_entries(&self, run: u64) -> usize {
        self.runs.get(run as usize + 1).copied().unwrap_or(self.text.len())
    }

    /// The entry at `place`, which is about to be played, and the place of the next.
    pub(super) fn try_entry(&mut self, place: usize) -> Result<(Option<Entry>, usize), Error> {
        if let Some(death) = &mut self.death {
            death.trying = place;
            self.append("")?;
        }
        let line = self.text[place..].split_inclusive('\n').next().unwrap_or_default();
        Ok((Entry::parse(line.trim_end()), place + line.len()))
    }

    pub(super) fn begin_run(&mut self, header: &Header) -> Result<(), Error> {
        self.runs.push(self.text.len());
        let read_lines = std::mem::take(&mut self.read_lines);
        self.append(&format!("{RUN}{header}{read_lines}"))
    }

    /// Gives the place after it. A game that goes on has got over its death.
    pub(super) fn add(&mut self, entry: &Entry) -> Result<usize, Error> {
        (self.death, self.has_played) = (None, true);
        self.append(&format!("{entry}\n"))?;
        Ok(self.text.len())
    }

    /// Forgets all from `place` on, and the death that it led to.
    pub(super) fn go_back_to(&mut self, place: usize) -> Result<(), Error> {
        self.death = None;
        self.cut(place)
    }

    /// Forgets the call `run`, and all later ones.
    pub(super) fn cut_run(&mut self, run: u64) -> Result<(), Error> {
        self.runs.get(run as usize).copied().map_or(Ok(()), |start| self.cut(start))
    }

    fn cut(&mut self, place: usize) -> Result<(), Error> {
        self.text.truncate(place);
        self.runs.retain(|start| *start < place);
        self.append("")
    }

    fn append(&mut self, lines: &str) -> Result<(), Error> {
        let death = self.death.as_ref().map(|Death { count, trying, words }| {
            format!("{DIED}{count} {trying} {}\n", words.to_sexp())
        });
        let muted = self.muted_run.map(|run| format!("{MUTED}{run}\n"));
        let place = self.text.len();
        self.text += lines;
        (self.store)(JournalEnd {
            place,
            text: &format!("{lines}{}{}", muted.unwrap_or_default(), death.unwrap_or_default()),
            has_played: self.has_played,
            wants_restart: self.death.as_ref().is_none_or(|death| death.count < MOST_RESTARTS),
        })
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
