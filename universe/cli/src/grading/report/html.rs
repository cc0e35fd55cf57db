//! The results, and the showcase, as pages with no script.

use super::{PAGE, SUBMISSIONS};
use crate::grading::results::{Problem, Row, Test, Verdict, count_passed};
use crate::plain_text::plain;

const STYLE: &str = include_str!("style.css");
/// The page has no script and loads only its own pictures, whatever text is in it.
const POLICY: &str = "default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'";

/// The page for the teacher. It has `rows` of `total`.
pub fn results(rows: &[Row], total: usize) -> String {
    let flawless = rows.iter().filter(|row| row.problems().is_empty()).count();
    let done = if rows.len() < total { format!("{} of ", rows.len()) } else { String::new() };
    let heading = format!(
        "<p>{done}{total} submissions, {flawless} with no problems. <a href=\"grades.csv\">grades.csv</a>\n\
         <label><input type=\"checkbox\" id=\"only-problems\"> Only those with problems</label></p>"
    );
    page("Results", &heading, rows.iter().map(result_card).collect())
}

/// The page for everyone: the games that can be played, and no results.
pub fn showcase(rows: &[Row]) -> String {
    let mut cards = String::new();
    for row in rows.iter().filter(|row| matches!(row.page, Some(Ok(())))) {
        let (folder, name) = (&row.folder, text(title(&row.name)));
        let film = film(row, folder);
        cards +=
            &format!("<article><a href=\"{folder}/{PAGE}\">{film}<h2>{name}</h2></a></article>\n");
    }
    page("Showcase", "<p>Choose a game to play it.</p>", cards)
}

fn page(title: &str, heading: &str, cards: String) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n\
         <header><h1>{title}</h1>\n{heading}</header>\n<main>\n{cards}</main>\n</html>\n"
    )
}

fn result_card(row: &Row) -> String {
    let folder = format!("{SUBMISSIONS}/{}", row.folder);
    let problems = row.problems();
    let class = if problems.is_empty() { "good" } else { "bad" };
    let mut card = format!("<article class=\"{class}\">{}\n", film(row, &folder));
    card += &format!("<h2>{}</h2>\n<p>", text(&row.name));
    card += &badge(&row.build, "compiles", "not built");
    card += &tests_badge(&row.own_tests, "own tests");
    card += &tests_badge(&row.rubric, "rubric");
    card += &badge(&row.monkey, "monkey", "monkey failed");
    card += &badge(&row.script, "script", "script failed");
    card += "</p>\n";
    if matches!(row.page, Some(Ok(()))) {
        card += &format!("<p><a href=\"{folder}/{PAGE}\">Play it</a></p>\n");
    }
    if let [_, others @ ..] = &row.films[..]
        && !others.is_empty()
    {
        card += &format!("<p>More films: {}</p>\n", links(&folder, others));
    }
    for (step, problem) in problems {
        card += &details(&step, problem, &folder);
    }
    card + "</article>\n"
}

fn film(row: &Row, folder: &str) -> String {
    let picture = match row.films.first() {
        Some(name) => format!("<img src=\"{folder}/{name}\" alt=\"Its film\" loading=\"lazy\">"),
        None => "No film".to_owned(),
    };
    format!("<div class=\"film\">{picture}</div>")
}

fn badge(verdict: &Option<Verdict>, good: &str, bad: &str) -> String {
    match verdict {
        Some(Ok(())) => span(true, good),
        Some(Err(_)) => span(false, bad),
        None => String::new(),
    }
}

fn tests_badge(tests: &Option<Verdict<Vec<Test>>>, step: &str) -> String {
    match tests {
        Some(Ok(tests)) if tests.is_empty() => format!("<span>no {step}</span> "),
        Some(Ok(tests)) => {
            let (passed, count) = (count_passed(tests), tests.len());
            span(passed == count, &format!("{step} {passed}/{count}"))
        }
        Some(Err(_)) => span(false, &format!("{step} not run")),
        None => String::new(),
    }
}

fn span(is_good: bool, words: &str) -> String {
    let (class, mark) = if is_good { ("good", "✓") } else { ("bad", "✗") };
    format!("<span class=\"{class}\">{mark} {words}</span> ")
}

fn details(step: &str, problem: &Problem, folder: &str) -> String {
    let mut cause = format!("<b>{}:</b> {}", text(step), text(&problem.cause));
    if !problem.recordings.is_empty() {
        cause += &format!(" {}", links(folder, &problem.recordings));
    }
    if problem.output.is_empty() {
        return format!("<p class=\"problem\">{cause}</p>\n");
    }
    let output = problem.output.lines().map(text).collect::<Vec<_>>().join("\n");
    format!("<details class=\"problem\"><summary>{cause}</summary><pre>{output}</pre></details>\n")
}

/// The names must be ours, which need no escapes.
fn links(folder: &str, names: &[String]) -> String {
    let link = |name| format!("<a href=\"{folder}/{name}\">{name}</a>");
    names.iter().map(link).collect::<Vec<_>>().join(" ")
}

fn title(name: &str) -> &str {
    name.strip_suffix(".rs").unwrap_or(name)
}

fn text(words: &str) -> String {
    html_escape::encode_text(&plain(words)).into_owned()
}
