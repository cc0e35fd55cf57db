//! One submission's results as HTML, for the teacher's page and for the student's feedback.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::PAGE;
use crate::grading::results::{Problem, Reader, Row, Test, Verdict, rounded};
use crate::grading::rubric::Rubric;
use crate::plain_text::{counted, plain};

const PICTURES: [&str; 3] = ["What it got", "What it expected", "The difference"];

pub struct Card<'a> {
    pub row: &'a Row,
    pub rubric: Option<&'a Rubric>,
    pub reader: Reader,
    /// Gives the address of one of the row's files.
    pub address: &'a dyn Fn(&str) -> String,
}

impl Card<'_> {
    /// `links` follow the badges.
    pub fn html(&self, links: &str) -> String {
        let (row, problems) = (self.row, self.row.problems(self.reader));
        let class = if problems.is_empty() { "good" } else { "bad" };
        let mut card = format!("<article class=\"{class}\">{}\n", self.film());
        card += &format!("<h2>{}{}</h2>\n", text(&row.student.name), self.points());
        if row.student.name != row.name {
            card += &format!("<p class=\"note\">{}</p>\n", text(&row.name));
        }
        card += &format!("<p>{}</p>\n", self.badges());
        if self.reader == Reader::Teacher && matches!(row.page, Some(Ok(()))) {
            card += &format!("<p><a href=\"{}\">Play it</a></p>\n", (self.address)(PAGE));
        }
        card += links;
        if let [_, others @ ..] = &row.films[..]
            && !others.is_empty()
        {
            card += &format!("<p>More films: {}</p>\n", self.links(others));
        }
        for note in self.notes() {
            card += &format!("<p class=\"note\">{}</p>\n", text(&note));
        }
        for (step, problem) in problems {
            card += &self.details(&step, &problem);
        }
        card + &self.sources() + "</article>\n"
    }

    pub fn film(&self) -> String {
        let picture = match self.row.films.first().map(|name| (self.address)(name)) {
            Some(address) => format!("<img src=\"{address}\" alt=\"Its film\" loading=\"lazy\">"),
            None => "No film".to_owned(),
        };
        format!("<div class=\"film\">{picture}</div>")
    }

    fn points(&self) -> String {
        let Some(rubric) = self.rubric else { return String::new() };
        let points = rounded(self.row.points(self.reader));
        format!(" <b class=\"points\">{points} of {}</b>", self.row.possible(rubric, self.reader))
    }

    fn badges(&self) -> String {
        let row = self.row;
        let mut badges = badge(&row.build, "compiles", "not built");
        badges +=
            &tests_badge(&row.own_tests, row.own_tests.iter().flatten().flatten(), "own tests");
        if let Some(percent) = row.coverage.as_ref().map(|it| it.percent()) {
            let class = if percent == 0 { " class=\"bad\"" } else { "" };
            badges += &format!("<span{class}>tests reach {percent}%</span> ");
        }
        for examination in row.examination.iter().flatten().filter(|it| !it.bugs.is_empty()) {
            let (caught, count) = (examination.caught(), examination.bugs.len());
            badges += &span(caught == count, &format!("bugs caught {caught}/{count}"));
        }
        badges += &tests_badge(&row.rubric, row.rubric_tests(self.reader), "rubric");
        badges += &badge(&row.monkey, "monkey", "monkey failed");
        badges += &badge(&row.script, "script", "script failed");
        badges += &badge(&row.page, "page", "page failed");
        badges
            + if row.student.is_late == Some(true) { "<span class=\"bad\">late</span>" } else { "" }
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.row.notes.clone();
        for examination in self.row.examination.iter().flatten() {
            for (bug, test) in &examination.bugs {
                notes.extend(test.iter().map(|test| format!("{test} catches {bug}")));
            }
            let unfit = examination.unfit.iter();
            notes.extend(
                unfit.map(|test| format!("{test} does not compile with the teacher's program")),
            );
        }
        if self.reader == Reader::Student {
            let passed = self.row.rubric_tests(self.reader).filter(|test| test.verdict.is_ok());
            let passed: Vec<&str> = passed.map(|test| &*test.name).collect();
            notes.extend((!passed.is_empty()).then(|| format!("Passed: {}", passed.join(", "))));
            let hidden =
                self.rubric.iter().flat_map(|it| &it.tests).filter(|it| it.1.is_hidden).count();
            notes.extend(
                (hidden > 0).then(|| {
                    format!("Not shown or counted here: {}", counted(hidden, "more test"))
                }),
            );
        }
        notes
    }

    fn details(&self, step: &str, problem: &Problem) -> String {
        let mut cause = format!("<b>{}:</b> {}", text(step), text(&problem.cause));
        if !problem.recordings.is_empty() {
            cause += &format!(" {}", self.links(&problem.recordings));
        }
        if problem.output.is_empty() {
            return format!("<p class=\"problem\">{cause}</p>\n");
        }
        let output = problem.output.lines().map(text).collect::<Vec<_>>().join("\n");
        let mut inside = format!("<pre>{output}</pre>");
        for (png, role) in problem.pictures.iter().zip(PICTURES) {
            let address = data_address("image/png", png);
            inside += &format!(
                "<figure><img src=\"{address}\" alt=\"\"><figcaption>{role}</figcaption></figure>"
            );
        }
        self.folded("problem", &cause, &inside)
    }

    /// Each file, with a mark on the lines that no test of the student's reaches.
    fn sources(&self) -> String {
        let mut html = String::new();
        for (path, source) in &self.row.sources {
            let (file, mut lines) = (path.to_string_lossy().replace('\\', "/"), String::new());
            let untested = self.row.coverage.iter().flat_map(|it| &it.untested);
            let untested: Vec<usize> = untested.filter(|it| it.0 == file).map(|it| it.1).collect();
            for (number, line) in (1..).zip(source.lines()) {
                let tag = if untested.binary_search(&number).is_ok() { "mark" } else { "code" };
                lines += &format!("<{tag}>{}</{tag}>\n", text(&line.replace('\t', "    ")));
            }
            let mut title = text(&file);
            if !untested.is_empty() {
                title += &format!(
                    ", with {} that no test reaches",
                    counted(untested.len(), "marked line")
                );
            }
            html += &self.folded("source", &title, &format!("<pre>{lines}</pre>"));
        }
        html
    }

    fn folded(&self, class: &str, title: &str, inside: &str) -> String {
        let open = if self.reader == Reader::Student { " open" } else { "" };
        format!("<details class=\"{class}\"{open}><summary>{title}</summary>{inside}</details>\n")
    }

    /// The names must be ours, which need no escapes.
    fn links(&self, names: &[String]) -> String {
        let link = |name: &String| {
            format!("<a href=\"{}\" download=\"{name}\">{name}</a>", (self.address)(name))
        };
        names.iter().map(link).collect::<Vec<_>>().join(" ")
    }
}

fn badge(verdict: &Option<Verdict>, good: &str, bad: &str) -> String {
    match verdict {
        Some(Ok(())) => span(true, good),
        Some(Err(_)) => span(false, bad),
        None => String::new(),
    }
}

fn tests_badge<'a, T>(
    step: &Option<Verdict<T>>,
    tests: impl Iterator<Item = &'a Test>,
    name: &str,
) -> String {
    let verdicts: Vec<bool> = tests.map(|test| test.verdict.is_ok()).collect();
    let (passed, count) = (verdicts.iter().filter(|it| **it).count(), verdicts.len());
    match step {
        Some(Ok(_)) if count == 0 => format!("<span>no {name}</span> "),
        Some(Ok(_)) => span(passed == count, &format!("{name} {passed}/{count}")),
        Some(Err(_)) => span(false, &format!("{name} not run")),
        None => String::new(),
    }
}

fn span(is_good: bool, words: &str) -> String {
    let (class, mark) = if is_good { ("good", "✓") } else { ("bad", "✗") };
    format!("<span class=\"{class}\">{mark} {words}</span> ")
}

pub fn data_address(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

pub fn text(words: &str) -> String {
    html_escape::encode_text(&plain(words)).into_owned()
}
