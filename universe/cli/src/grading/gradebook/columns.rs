//! Finds what the columns of a gradebook mean.

use anyhow::{Context, Result, bail};

use super::number_in;
use super::sheet::Sheet;
use crate::grading::class::{Service, is_number};

/// The titles of the columns that tell students apart, and whose downloads have the same ids.
const IDS: [(&str, Service); 8] = [
    ("id", Service::Canvas),
    ("identifier", Service::Moodle),
    ("username", Service::Blackboard),
    ("sis login id", Service::None),
    ("sis user id", Service::None),
    ("student id", Service::None),
    ("id number", Service::None),
    ("email address", Service::None),
];
const NAMES: [&str; 7] =
    ["student", "full name", "first name", "firstname", "last name", "lastname", "surname"];
/// How the titles begin of columns that the service works out.
const TOTALS: [&str; 5] =
    ["total", "weighted total", "overall grade", "course total", "category total"];

pub struct Columns {
    /// The row of the titles.
    pub header: usize,
    pub ids: Vec<(Service, usize)>,
    pub names: Vec<usize>,
    /// Moodle's, which tells of lateness.
    pub status: Option<usize>,
    pub points: usize,
    /// What the sheet says that the assignment is worth.
    pub possible: Option<f64>,
}

impl Columns {
    /// `wanted` is the title of the column for the points, or a part that no other title has.
    pub fn find(sheet: &Sheet, wanted: Option<&str>) -> Result<Columns> {
        let titles_in = |row: &Vec<String>| row.iter().map(|it| it.trim().to_lowercase()).collect();
        let has_ids =
            |titles: &Vec<String>| IDS.iter().any(|(id, _)| titles.iter().any(|it| it == id));
        let header = sheet.rows.iter().map(titles_in).position(|titles| has_ids(&titles)).context(
            "it has no column called ID, Identifier, Username or Email address; export it in English",
        )?;
        let titles: Vec<String> = titles_in(&sheet.rows[header]);
        let place = |title: &str| titles.iter().position(|it| it == title);
        let points = points_column(&titles, &sheet.rows[header], wanted)?;

        let mut below = header + 1..sheet.rows.len();
        let of_moodle = place("maximum grade")
            .zip(below.clone().next())
            .map(|(column, row)| sheet.cell(row, column));
        let of_canvas = below.find(|row| sheet.cell(*row, 0) == "Points Possible");
        let of_blackboard =
            titles[points].split_once("pts: ").and_then(|it| it.1.split([' ', ']']).next());
        let possible = of_moodle.or(of_canvas.map(|row| sheet.cell(row, points))).or(of_blackboard);
        Ok(Columns {
            header,
            ids: IDS
                .iter()
                .filter_map(|(title, service)| Some((*service, place(title)?)))
                .collect(),
            names: NAMES.into_iter().filter_map(place).collect(),
            status: place("status"),
            points,
            possible: possible.and_then(number_in),
        })
    }
}

fn points_column(titles: &[String], as_written: &[String], wanted: Option<&str>) -> Result<usize> {
    let those = |is_it: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..titles.len()).filter(|column| is_it(&titles[*column])).collect()
    };
    let (assignments, wanted) = (those(&is_assignment), wanted.map(str::to_lowercase));
    let mut choices = vec![assignments.clone()];
    if let Some(wanted) = &wanted {
        let is_named =
            |title: &str| title.split(['(', '[']).next().is_some_and(|it| it.trim() == wanted);
        let has_part = |title: &str| is_assignment(title) && title.contains(wanted);
        choices = vec![those(&|title| title == wanted), those(&is_named), those(&has_part)];
    }
    if let Some(&[only]) = choices.iter().find(|it| !it.is_empty()).map(Vec::as_slice) {
        return Ok(only);
    }
    let listed = if assignments.is_empty() { those(&|_| true) } else { assignments };
    let listed: Vec<&String> = listed.iter().map(|column| &as_written[*column]).collect();
    bail!("say with --column which one of these is for the points: {listed:?}")
}

/// Canvas has `Week 4 (123)`, and Blackboard `Week 4 [Total Pts: 8 Score] |123`. Moodle has `Grade`
/// in an assignment's worksheet, and `Assignment: Week 4 (Real)` for a course.
fn is_assignment(title: &str) -> bool {
    let number =
        title.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).or(title.rsplit_once('|'));
    let is_numbered = number.is_some_and(|(_, number)| is_number(number) || number == "real");
    title == "grade" || (is_numbered && !TOTALS.iter().any(|total| title.starts_with(total)))
}
