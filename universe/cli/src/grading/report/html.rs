//! The results, the showcase and a student's feedback, as pages with no script.

use std::fs;
use std::path::Path;

use super::card::{Card, data_address, text};
use super::{FEEDBACK, PAGE, SUBMISSIONS};
use crate::grading::results::{Reader, Row};
use crate::grading::rubric::Rubric;

const STYLE: &str = include_str!("style.css");
/// The page has no script and loads only its own pictures, whatever text is in it.
const POLICY: &str = "default-src 'none'; img-src 'self' file: data:; style-src 'unsafe-inline'";
const HOW_TO_REPLAY: &str = "<p>To see a failure happen, save its recording in your project, and run \
<kbd>cargo run --config \"env.UNIVERSE_REPLAY='NAME.rec'\"</kbd></p>";

/// The page for the teacher.
pub struct Results<'a> {
    pub rows: &'a [Row],
    /// How many rows it will have.
    pub total: usize,
    pub rubric: Option<&'a Rubric>,
    /// The names of the files that lie beside it.
    pub files: &'a [String],
    pub remarks: &'a [String],
}

impl Results<'_> {
    pub fn html(&self) -> String {
        let Results { rows, total, .. } = *self;
        let flawless = rows.iter().filter(|row| row.problems(Reader::Teacher).is_empty()).count();
        let done = if rows.len() < total { format!("{} of ", rows.len()) } else { String::new() };
        let link = |name: &String| format!(" <a href=\"{}\">{}</a>", in_address(name), text(name));
        let links: String = self.files.iter().map(link).collect();
        let remarks: String =
            self.remarks.iter().map(|it| format!("<li>{}</li>", text(it))).collect();
        let heading = format!(
            "<p>{done}{total} submissions, {flawless} with no problems.{links}\n\
             <label><input type=\"checkbox\" id=\"only-problems\"> Only those with problems</label></p>\n\
             <ul>{remarks}</ul>"
        );
        page("Results", &heading, rows.iter().map(|row| self.card(row)).collect())
    }

    fn card(&self, row: &Row) -> String {
        let address = |name: &str| format!("{SUBMISSIONS}/{}/{name}", row.folder);
        let link =
            format!("<p><a href=\"{FEEDBACK}/{}\">Feedback</a></p>\n", in_address(&row.feedback));
        Card { row, rubric: self.rubric, reader: Reader::Teacher, address: &address }.html(&link)
    }
}

/// One file with all that a student gets. The row's films and recordings are in `folder`.
pub fn feedback(row: &Row, rubric: Option<&Rubric>, folder: &Path) -> String {
    let address = |name: &str| {
        let kind = if name.ends_with(".gif") { "image/gif" } else { "application/octet-stream" };
        data_address(kind, &fs::read(folder.join(name)).unwrap_or_default())
    };
    let has_recordings = row.problems(Reader::Student).iter().any(|it| !it.1.recordings.is_empty());
    let card = Card { row, rubric, reader: Reader::Student, address: &address };
    page("Feedback", "", card.html(if has_recordings { HOW_TO_REPLAY } else { "" }))
}

/// The page for everyone: the games that can be played, and no results.
pub fn showcase(rows: &[Row]) -> String {
    let mut cards = String::new();
    for row in rows.iter().filter(|row| matches!(row.page, Some(Ok(())))) {
        let address = |name: &str| format!("{}/{name}", row.folder);
        let film = Card { row, rubric: None, reader: Reader::Student, address: &address }.film();
        let (page, name) = (address(PAGE), text(&row.student.name));
        cards += &format!("<article><a href=\"{page}\">{film}<h2>{name}</h2></a></article>\n");
    }
    page("Showcase", "<p>Choose a game to play it.</p>", cards)
}

fn page(title: &str, heading: &str, cards: String) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\" class=\"{}\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n\
         <header><h1>{title}</h1>\n{heading}</header>\n<main>\n{cards}</main>\n</html>\n",
        title.to_lowercase()
    )
}

fn in_address(name: &str) -> String {
    form_urlencoded::byte_serialize(name.as_bytes()).collect::<String>().replace('+', "%20")
}
