//! The folder that a grading leaves: a spreadsheet, a page, and each submission's files.

mod card;
mod gradescope;
mod guarded;
mod html;
mod spreadsheet;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use guarded::Guarded;

use super::class::Submission;
use super::gradebook::Gradebook;
use super::results::{Reader, Row, rounded};
use super::rubric::Rubric;
use crate::files;
use crate::plain_text::plain;

/// A game's playable page, in its folder.
pub const PAGE: &str = "play.html";
const SUBMISSIONS: &str = "submissions";
const SHOWCASE: &str = "showcase";
const FEEDBACK: &str = "feedback";
const ALL_FEEDBACK: &str = "feedback.zip";
/// Marks a folder as a report.
const MARK: &str = ".universe-report";
/// A file's name has at most 255 bytes.
const MOST_ADDRESS_BYTES: usize = 220;

pub struct Report<'a> {
    folder: PathBuf,
    rubric: Option<&'a Rubric>,
    has_showcase: bool,
    rows: Vec<Row>,
    /// The name of the feedback for each row that it will have.
    feedback: Vec<String>,
    spreadsheet: Guarded,
    /// The names of the files that are made at the end, and what is to be said of the gradebook.
    last_files: Vec<String>,
    remarks: Vec<String>,
}

pub fn is_report(folder: &Path) -> bool {
    folder.join(MARK).exists()
}

impl<'a> Report<'a> {
    /// Refuses a folder with other files than those of an earlier report.
    pub fn check_folder(folder: &Path) -> Result<()> {
        ensure!(
            is_free(folder) || is_report(folder),
            "{} is not empty, and is no earlier report; name another folder with --out",
            folder.display()
        );
        Ok(())
    }

    /// If `wanted` has an earlier report, this one goes beside it, under a number.
    pub fn begin(
        wanted: &Path,
        submissions: &[Submission],
        rubric: Option<&'a Rubric>,
        has_showcase: bool,
    ) -> Result<Report<'a>> {
        let name = wanted.file_name().unwrap_or_default().display();
        let others = (2..).map(|number| wanted.with_file_name(format!("{name}-{number}")));
        let mut folders = [wanted.to_owned()].into_iter().chain(others);
        let folder = folders.find(|it| is_free(it)).expect("the numbers never end");
        if folder != wanted {
            eprintln!("{} stays as it is. This report is {}", wanted.display(), folder.display());
        }
        files::write(&folder.join(MARK), "")?;
        let mut report = Report {
            spreadsheet: Guarded::new(folder.join("grades.csv")),
            folder,
            rubric,
            has_showcase,
            rows: Vec::new(),
            feedback: feedback_names(submissions),
            last_files: Vec::new(),
            remarks: Vec::new(),
        };
        report.write()?;
        Ok(report)
    }

    /// The row of submission number `index`, and the folder for its files.
    pub fn new_row(&self, index: usize, submission: &Submission) -> (Row, PathBuf) {
        let row = Row {
            name: submission.name.clone(),
            student: submission.student.clone(),
            // Folders have numbers, since a submission's name may be anything.
            folder: format!("{:03}", index + 1),
            feedback: self.feedback[index].clone(),
            notes: submission.notes.clone(),
            ..Row::default()
        };
        let folder = self.folder_of(&row);
        (row, folder)
    }

    pub fn add(&mut self, row: Row) -> Result<()> {
        let from = self.folder_of(&row);
        // The showcase has copies, so that it can be published without the results.
        if matches!(row.page, Some(Ok(()))) {
            let to = self.folder.join(SHOWCASE).join(&row.folder);
            for name in row.films.first().map(String::as_str).into_iter().chain([PAGE]) {
                files::copy(&from.join(name), &to.join(name))?;
            }
        }
        let feedback = html::feedback(&row, self.rubric, &from);
        files::write(&self.folder.join(FEEDBACK).join(&row.feedback), feedback)?;
        let results = gradescope::results(&row, self.rubric);
        files::write(&from.join("results.json"), format!("{results:#}\n"))?;
        self.rows.push(row);
        self.rows.sort_by_key(|row| (row.folder.len(), row.folder.clone()));
        self.write()
    }

    /// Writes what needs all rows, and says what there is.
    pub fn finish(mut self, gradebook: Option<Gradebook>) -> Result<()> {
        self.pack_feedback().with_context(|| format!("cannot write {ALL_FEEDBACK}"))?;
        self.last_files.push(ALL_FEEDBACK.to_owned());
        if let (Some(gradebook), Some(rubric)) = (gradebook, self.rubric) {
            let possible = self.rows.iter().map(|row| row.possible(rubric, Reader::Teacher));
            let (name, possible) = (gradebook.file_name.clone(), possible.fold(0.0, f64::max));
            let (sheet, remarks) = gradebook.fill(&self.rows, rounded(possible))?;
            files::write(&self.folder.join(&name), sheet)?;
            self.last_files.push(name);
            self.remarks = remarks;
        }
        self.write()?;
        self.remarks.iter().for_each(|remark| println!("{}", plain(remark)));
        let flawless = self.rows.iter().filter(|row| row.problems(Reader::Teacher).is_empty());
        println!("{} of {} submissions had no problems. Wrote:", flawless.count(), self.rows.len());
        let showcase = self.has_showcase.then(|| format!("{SHOWCASE}/index.html"));
        for file in self.files().into_iter().chain(["index.html".to_owned()]).chain(showcase) {
            println!("  {}", self.folder.join(file).display());
        }
        Ok(())
    }

    fn folder_of(&self, row: &Row) -> PathBuf {
        self.folder.join(SUBMISSIONS).join(&row.folder)
    }

    fn files(&self) -> Vec<String> {
        let name = self.spreadsheet.path().file_name().unwrap_or_default().display().to_string();
        [&[name][..], &self.last_files].concat()
    }

    fn pack_feedback(&self) -> Result<()> {
        let mut zip = ZipWriter::new(File::create(self.folder.join(ALL_FEEDBACK))?);
        for name in &self.feedback {
            zip.start_file(name, SimpleFileOptions::default())?;
            io::copy(&mut File::open(self.folder.join(FEEDBACK).join(name))?, &mut zip)?;
        }
        Ok(zip.finish()?.flush()?)
    }

    fn write(&mut self) -> Result<()> {
        self.spreadsheet.write(spreadsheet::csv(&self.rows, self.rubric)?)?;
        let (rows, files, remarks) = (&self.rows, &self.files(), &self.remarks);
        let page =
            html::Results { rows, total: self.feedback.len(), rubric: self.rubric, files, remarks };
        files::write(&self.folder.join("index.html"), page.html())?;
        if self.has_showcase {
            files::write(&self.folder.join(SHOWCASE).join("index.html"), html::showcase(rows))?;
        }
        Ok(())
    }
}

fn is_free(folder: &Path) -> bool {
    !folder.exists() || fs::read_dir(folder).is_ok_and(|mut it| it.next().is_none())
}

/// No two are alike, even where letter case makes no difference.
fn feedback_names(submissions: &[Submission]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (number, Submission { address, .. }) in (1..).zip(submissions) {
        let address = &address[..address.floor_char_boundary(MOST_ADDRESS_BYTES)];
        let address = address.replace(|c: char| c.is_control() || "\\:*?\"<>|".contains(c), "-");
        let name = format!("{address}_feedback.html");
        let is_taken = names.iter().any(|other| other.to_lowercase() == name.to_lowercase());
        names.push(if is_taken { format!("{address}_feedback-{number}.html") } else { name });
    }
    names
}
