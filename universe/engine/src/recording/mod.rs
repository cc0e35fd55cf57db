//! The text of a recording, as `docs/recordings.md` defines it.

mod line;
mod names;
mod read;
mod transcript;

use std::path::Path;
use std::{fmt, io};

pub use line::{RecordedLine, write_received};
pub use names::{numbered, siblings};
pub use read::MOST_SECONDS;
use read::{Field, Line};
pub use transcript::Transcript;

use crate::error::Error;
use crate::event::{Event, ProgramId};
use crate::saved::SavedValues;

/// The latest format. This release reads it and every earlier one.
const VERSION: u64 = 3;

/// Which program a recording is of, and what its chance and its first state started from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// The crate that has the handlers.
    pub of: Option<String>,
    pub seed: Option<u64>,
    /// Counts the calls of `run` in one `main`, from 0.
    pub run: u64,
    /// How many simulations took a seed before this run.
    pub simulations: u64,
    /// Which of the programs that were launched together it is.
    pub program: Option<ProgramId>,
    /// The saved data that was read for it.
    pub remembered: SavedValues,
}

impl Header {
    /// The seed with which its `main` began.
    pub fn first_seed(&self) -> Option<u64> {
        Some(self.seed?.wrapping_sub(self.run).wrapping_sub(self.simulations))
    }
}

/// Its lines, each with its newline.
impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "(recording {VERSION})")?;
        if let Some(name) = &self.of {
            writeln!(f, "(of {})", line::quoted(name))?;
        }
        let numbers = [
            ("seed", self.seed),
            ("run", Some(self.run).filter(|run| *run > 0)),
            ("simulations", Some(self.simulations).filter(|count| *count > 0)),
            ("program", self.program.map(|id| id.0 as u64)),
        ];
        for (word, number) in numbers {
            number.map_or(Ok(()), |number| writeln!(f, "({word} {number})"))?;
        }
        for (name, value) in &self.remembered {
            line::write_remembered(f, name, value)?;
            writeln!(f)?;
        }
        Ok(())
    }
}

/// A recording in which every line is known to be good. It stays text, which is far smaller
/// than its messages are as values, and yields its lines one at a time.
#[derive(Clone, Debug)]
pub struct Recording {
    pub header: Header,
    /// Set if the last line was left half-written.
    pub warning: Option<String>,
    pub gives_display_size: bool,
    /// Whether its checks are of this version of the format. No others can be compared.
    has_current_checks: bool,
    name: String,
    text: String,
    offset: usize,
    line: usize,
}

impl Recording {
    pub fn from_file(path: &Path, mut bytes: Vec<u8>) -> Result<Recording, Error> {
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
            has_current_checks: true,
            name: name.to_owned(),
            text: String::new(),
            offset: 0,
            line: 0,
        };
        let (mut whole, mut body_began) = (0, false);
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            match Line::parse(line) {
                Ok(Line::Blank) => {}
                Ok(Line::Body(line)) => {
                    body_began = true;
                    recording.gives_display_size |=
                        matches!(line, RecordedLine::Event(Event::DisplaySize(..)));
                }
                Ok(Line::Header(..) | Line::Of(_) | Line::Remembered(..)) if body_began => {
                    return Err(recording.error_at(number, "this must come before all events"));
                }
                Ok(Line::Header(field, value)) => recording.set(field, value, number)?,
                Ok(Line::Of(name)) => recording.header.of = Some(name),
                Ok(Line::Remembered(name, value)) => {
                    recording.header.remembered.insert(name, value);
                }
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
            Field::Version if (1..=VERSION).contains(&value) => {
                self.has_current_checks = value == VERSION;
            }
            Field::Version => {
                let problem = format!(
                    "this is format version {value}, but this release of universe reads \
                     up to version {VERSION}; use a newer release"
                );
                return Err(self.error_at(line, problem));
            }
            Field::Seed => self.header.seed = Some(value),
            Field::Run => self.header.run = value,
            Field::Program => self.header.program = Some(ProgramId(value as usize)),
            Field::Simulations => self.header.simulations = value,
        }
        Ok(())
    }

    /// An error about the line that was yielded last.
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
    type Item = RecordedLine;

    fn next(&mut self) -> Option<RecordedLine> {
        loop {
            let line = self.text[self.offset..].split_inclusive('\n').next()?;
            self.offset += line.len();
            self.line += 1;
            match Line::parse(line) {
                Ok(Line::Body(RecordedLine::Check(_))) if !self.has_current_checks => {}
                Ok(Line::Body(line)) => return Some(line),
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests;
