//! Fills in the points in a sheet that Canvas, Moodle or Blackboard has exported.

mod columns;
mod sheet;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use columns::Columns;
use sheet::Sheet;

use super::class::{Service, Student, Submission, is_number};
use super::results::{Reader, Row, rounded};
use crate::files;

pub struct Gradebook {
    sheet: Sheet,
    columns: Columns,
    /// For each submission, its row of the sheet.
    places: Vec<Option<usize>>,
    /// What the filled copy is to be called.
    pub file_name: String,
}

impl Gradebook {
    /// Also gives each of `submissions` the name and the lateness that the sheet has.
    pub fn read(
        file: &Path,
        column: Option<&str>,
        submissions: &mut [Submission],
    ) -> Result<Gradebook> {
        let students = submissions.iter_mut().map(|it| &mut it.student).collect();
        let gradebook = Gradebook::of(&files::read(file)?, column, students);
        let mut gradebook = gradebook.with_context(|| format!("cannot use {}", file.display()))?;
        gradebook.file_name =
            format!("gradebook.{}", file.extension().unwrap_or("csv".as_ref()).display());
        Ok(gradebook)
    }

    fn of(bytes: &[u8], column: Option<&str>, students: Vec<&mut Student>) -> Result<Gradebook> {
        let sheet = Sheet::read(bytes)?;
        let columns = Columns::find(&sheet, column)?;
        let mut book = Gradebook { sheet, columns, places: Vec::new(), file_name: String::new() };
        let places: Vec<Option<usize>> = students.iter().map(|it| book.place_of(it)).collect();
        // Of two submissions for one row, neither is guessed at.
        let is_alone = |place: &usize| places.iter().filter(|it| **it == Some(*place)).count() == 1;
        book.places = places.iter().map(|place| place.filter(is_alone)).collect();
        ensure!(places.iter().any(Option::is_some), "none of its students has a submission here");
        for (student, place) in students.into_iter().zip(&book.places) {
            let Some(row) = *place else { continue };
            student.name =
                Some(book.name(row)).filter(|it| !it.is_empty()).unwrap_or(student.name.clone());
            let status = book.columns.status.map(|column| book.sheet.cell(row, column));
            let is_late = status.map(|status| status.split(' ').any(|word| word == "late"));
            student.is_late = student.is_late.or(is_late);
        }
        Ok(book)
    }

    /// The filled sheet, and what the teacher should know before importing it.
    pub fn fill(mut self, rows: &[Row], possible: f64) -> Result<(Vec<u8>, Vec<String>)> {
        let (mut remarks, column) = (Vec::new(), self.columns.points);
        if let Some(theirs) = self.columns.possible.filter(|it| *it != possible) {
            remarks.push(format!(
                "The rubric has {possible} points, and the gradebook expects {theirs}"
            ));
        }
        for (row, place) in rows.iter().zip(self.places.clone()) {
            let Some(place) = place else {
                remarks.push(format!("Has no row of its own in the gradebook: {}", row.name));
                continue;
            };
            let (name, points) = (self.name(place), rounded(row.points(Reader::Teacher)));
            let before = self.sheet.cell(place, column).to_owned();
            if before.eq_ignore_ascii_case("EX") {
                remarks.push(format!("Stays excused: {name}"));
                continue;
            } else if number_in(&before).is_some_and(|it| it != points) {
                remarks.push(format!("Had {before}, and now has {points}: {name}"));
            }
            if !matches!(row.rubric, Some(Ok(_))) {
                remarks.push(format!("Has 0, as the rubric could not run: {name}"));
            }
            self.sheet.set(place, column, self.sheet.number(points));
        }
        let absent = self.rows_of_students().filter(|row| !self.places.contains(&Some(*row)));
        remarks.extend(absent.map(|row| format!("Has no submission: {}", self.name(row))));
        Ok((self.sheet.bytes()?, remarks))
    }

    fn rows_of_students(&self) -> impl Iterator<Item = usize> {
        let has_id =
            |row: &usize| self.columns.ids.iter().any(|it| !self.sheet.cell(*row, it.1).is_empty());
        (self.columns.header + 1..self.sheet.rows.len()).filter(has_id)
    }

    fn name(&self, row: usize) -> String {
        let parts: Vec<&str> =
            self.columns.names.iter().map(|it| self.sheet.cell(row, *it)).collect();
        parts.join(" ")
    }

    /// The one row that is of `student`. Each service's ids count only in its own column.
    fn place_of(&self, student: &Student) -> Option<usize> {
        let is_theirs = |it: &&(Service, usize)| [it.0, Service::None].contains(&student.service);
        let ids: Vec<_> = self.columns.ids.iter().filter(is_theirs).collect();
        let has_id = |row: usize| {
            ids.iter().any(|(service, column)| {
                let cell = self.sheet.cell(row, *column);
                let id = match service {
                    Service::Moodle => participant(cell).unwrap_or_default(),
                    _ => cell,
                };
                [Some(id), id.split_once('@').map(|it| it.0)]
                    .iter()
                    .flatten()
                    .any(|id| id.eq_ignore_ascii_case(&student.id))
            })
        };
        // Moodle's course gradebook lacks the numbers that its downloads have.
        let has_only_names = ids.is_empty() && student.service == Service::Moodle;
        let has_name =
            |row: usize| has_only_names && words(&self.name(row)) == words(&student.name);
        let mut rows = self.rows_of_students().filter(|row| has_id(*row) || has_name(*row));
        rows.next().filter(|_| rows.next().is_none())
    }
}

/// The number in Moodle's `Participant 88`, in any language.
fn participant(cell: &str) -> Option<&str> {
    let (word, number) = cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    (!word.is_empty() && is_number(number)).then_some(number)
}

fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = name.split([' ', ',']).map(str::to_lowercase).collect();
    words.retain(|word| !word.is_empty());
    words.sort();
    words
}

fn number_in(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}

#[cfg(test)]
mod tests;
