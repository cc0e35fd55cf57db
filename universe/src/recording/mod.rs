//! The text of a recording, as `docs/recordings.md` defines it.

mod line;
mod names;
mod transcript;

use std::fs;
use std::io;
use std::path::Path;

pub(crate) use line::{Cue, MOST_SECONDS};
use line::{Field, Line};
pub(crate) use names::{numbered, siblings};
pub(crate) use transcript::Transcript;

use crate::error::Error;
use crate::event::Event;

/// The format that this release writes. It reads this one and every earlier one.
const VERSION: u64 = 1;

/// Which program a recording is of, and what its chance started from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Header {
    pub seed: Option<u64>,
    /// Counts the calls of `run` in one `main`, from 0.
    pub run: u64,
    /// Its place among the programs that were launched together, from 0.
    pub program: Option<usize>,
}

impl Header {
    /// The seed of the first call of `run` in its `main`.
    pub fn first_seed(self) -> Option<u64> {
        Some(self.seed?.wrapping_sub(self.run))
    }

    pub fn to_text(self) -> String {
        let mut text = format!("(recording {VERSION})\n");
        text.extend(self.seed.map(|seed| format!("(seed {seed})\n")));
        text.extend((self.run > 0).then(|| format!("(run {})\n", self.run)));
        text.extend(self.program.map(|place| format!("(program {place})\n")));
        text
    }
}

/// A recording in which every line is known to be good. It stays text, which is far smaller
/// than its messages are as values, and yields its cues one at a time.
#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub header: Header,
    /// Set if the last line was left half-written.
    pub warning: Option<String>,
    pub gives_display_size: bool,
    name: String,
    text: String,
    offset: usize,
    line: usize,
}

impl Recording {
    pub fn open(path: &Path) -> Result<Recording, Error> {
        let mut bytes = fs::read(path).map_err(Error::file("read the recording", path))?;
        // A kill can cut the last line in the middle of a character.
        if let Some(cut) = str::from_utf8(&bytes).err().filter(|e| e.error_len().is_none()) {
            bytes.truncate(cut.valid_up_to());
        }
        let text = String::from_utf8(bytes)
            .map_err(|_| io::Error::other("it is not UTF-8 text; save it as UTF-8"))
            .map_err(Error::file("read the recording", path))?;
        Recording::parse(&format!("{path:?}"), &text)
    }

    pub fn parse(name: &str, text: &str) -> Result<Recording, Error> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut recording = Recording {
            header: Header::default(),
            warning: None,
            gives_display_size: false,
            name: name.to_owned(),
            text: String::new(),
            offset: 0,
            line: 0,
        };
        let (mut whole, mut cues_began) = (0, false);
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            match Line::parse(line) {
                Ok(Line::Blank) => {}
                Ok(Line::Cue(cue)) => {
                    cues_began = true;
                    recording.gives_display_size |=
                        matches!(cue, Cue::Event(Event::DisplaySize(..)));
                }
                Ok(Line::Header(..)) if cues_began => {
                    return Err(recording.error_at(number, "this must come before all events"));
                }
                Ok(Line::Header(field, value)) => recording.set(field, value, number)?,
                Err(_) if number > 1 && Line::is_cut_short(line) => {
                    let warning = format!("{name}, line {number}: left out, as it is unfinished");
                    recording.warning = Some(warning);
                    break;
                }
                Err(problem) => return Err(recording.error_at(number, problem)),
            }
            whole += line.len();
        }
        recording.text = text;
        recording.text.truncate(whole);
        Ok(recording)
    }

    fn set(&mut self, field: Field, value: u64, line: usize) -> Result<(), Error> {
        match field {
            Field::Version if (1..=VERSION).contains(&value) => {}
            Field::Version => {
                let problem = format!(
                    "this is format version {value}, but this release of universe reads \
                     version {VERSION}; use a newer release"
                );
                return Err(self.error_at(line, problem));
            }
            Field::Seed => self.header.seed = Some(value),
            Field::Run => self.header.run = value,
            Field::Program => self.header.program = Some(value as usize),
        }
        Ok(())
    }

    /// An error about the cue that was yielded last.
    pub fn error(&self, problem: impl Into<String>) -> Error {
        self.error_at(self.line.max(1), problem)
    }

    fn error_at(&self, line: usize, problem: impl Into<String>) -> Error {
        Error::Recording {
            line,
            problem: format!("{}, line {line}: {}", self.name, problem.into()),
        }
    }
}

impl Iterator for Recording {
    type Item = Cue;

    fn next(&mut self) -> Option<Cue> {
        loop {
            let line = self.text[self.offset..].split_inclusive('\n').next()?;
            self.offset += line.len();
            self.line += 1;
            if let Some(cue) = Cue::of_line(line) {
                return Some(cue);
            }
        }
    }
}

#[cfg(test)]
mod tests;
