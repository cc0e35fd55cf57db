//! The course and the other documents, from the library's repository.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde::Serialize;
use walkdir::WalkDir;

use super::items::{Item, items};
use super::program::{Program, ROOT};
use crate::files::{self, has_extension};

#[derive(Serialize)]
pub struct Lesson {
    /// Its file's name, without the ending.
    id: String,
    html: String,
    /// It has the lesson's title for its name.
    program: Program,
    test_count: usize,
    exercises: Vec<Exercise>,
}

#[derive(Serialize)]
struct Exercise {
    html: String,
    /// What the solution adds, and the names of what it changes.
    new_items: Vec<String>,
    changed_names: Vec<String>,
    /// The solution's tests.
    check: String,
    solution: String,
}

#[derive(Serialize)]
pub struct Mistake {
    title: String,
    anchor: String,
    /// The lines that rustc says of it.
    words: Vec<String>,
}

/// Each document as a page, its pictures, and the programs that it may link to.
pub fn documents(repository: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut documents = Vec::new();
    let folders = [
        "README.md",
        "docs",
        "universe/examples",
        "universe/assets",
        "universe/cli/template",
        "qbert/src",
    ];
    for entry in folders.iter().flat_map(|it| WalkDir::new(repository.join(it))).flatten() {
        let path = entry.path().strip_prefix(repository)?.to_string_lossy().replace('\\', "/");
        if has_extension(entry.path(), "md") {
            let text = read(entry.path())?;
            let title = html_escape::encode_text(title_of(&text));
            let style = "../".repeat(path.split('/').count());
            let page = format!(
                "<!doctype html><html lang=\"en\"><meta name=\"viewport\" content=\"width=device-width\">\
                 <title>{title}</title><link rel=\"stylesheet\" href=\"{style}editor.css\">\
                 <body class=\"document\"><article>{}</article>",
                html_of(&text)
            );
            documents.push((path, page.into_bytes()));
        } else if ["png", "gif", "rs"].iter().any(|it| has_extension(entry.path(), it)) {
            documents.push((path, files::read(entry.path())?));
        }
    }
    Ok(documents)
}

/// There are none if the library came without its repository.
pub fn lessons(repository: &Path) -> Result<Vec<Lesson>> {
    let pages = files::with_extension(&repository.join("docs/course/solutions"), "md");
    let lesson = |it: &std::path::PathBuf| {
        lesson(repository, it).with_context(|| format!("cannot read {}", it.display()))
    };
    pages.iter().map(lesson).collect()
}

fn lesson(repository: &Path, solutions: &Path) -> Result<Lesson> {
    let id = solutions.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let folder = repository.join("docs/course");
    let page = read(&folder.join(format!("{id}.md")))?;
    let (text, exercises) = page.split_once("## Exercises").context("it has no exercises")?;
    let (_, section) = text.split_once("## The program").context("it has no program")?;
    let link = section
        .split(['(', ')'])
        .find(|part| part.ends_with(".rs"))
        .context("it links to no program")?;
    let source = read(&folder.join(link))?.replace("{{name}}", "Stars");
    let mut assets = BTreeMap::new();
    for file in files::with_extension(&repository.join("universe/assets"), "png") {
        let path = format!("assets/{}", file.file_name().unwrap_or_default().display());
        if source.contains(&path) {
            assets.insert(path, BASE64_STANDARD.encode(files::read(&file)?));
        }
    }
    let mut known = items(&source)?;
    let test_count = known.iter().filter(|item| item.is_test).count();
    let solutions = read(solutions)?;
    let pairs = tasks(exercises).into_iter().zip(solutions.split("\n## Exercise ").skip(1));
    Ok(Lesson {
        exercises: pairs
            .map(|(task, solution)| exercise(&task, solution, &mut known))
            .collect::<Result<_>>()?,
        program: Program {
            name: title_of(text).to_owned(),
            files: [(ROOT.to_owned(), source)].into(),
            assets,
        },
        html: html_of(text),
        id,
        test_count,
    })
}

/// The items of a numbered list.
fn tasks(list: &str) -> Vec<String> {
    let mut tasks: Vec<String> = Vec::new();
    for line in list.lines() {
        match (line.split_once(". "), tasks.last_mut()) {
            (Some((number, words)), _) if number.parse::<u8>().is_ok() => {
                tasks.push(words.to_owned())
            }
            (_, Some(task)) if line.starts_with(' ') => {
                *task += &format!("\n{}", line.trim_start())
            }
            _ => {}
        }
    }
    tasks
}

/// `known` has the items of the program so far, and gets those of the solution.
fn exercise(task: &str, section: &str, known: &mut Vec<Item>) -> Result<Exercise> {
    let solution = section.split_once('\n').map_or("", |(_number, rest)| rest);
    let all = items(&blocks(solution, "rust").concat())?;
    let check = all
        .iter()
        .filter(|it| it.is_test || it.is_use)
        .map(|it| format!("{}\n\n", it.code))
        .collect();
    let (mut new_items, mut changed_names) = (Vec::new(), Vec::new());
    for item in all.into_iter().filter(|it| !it.is_test && !it.is_use) {
        if known.iter().any(|it| it.name == item.name) {
            changed_names.push(item.name);
        } else {
            new_items.push(item.outline.clone());
            known.push(item);
        }
    }
    Ok(Exercise {
        html: html_of(task),
        new_items,
        changed_names,
        check,
        solution: html_of(solution),
    })
}

pub fn mistakes(repository: &Path) -> Vec<Mistake> {
    let page = read(&repository.join("docs/mistakes.md")).unwrap_or_default();
    let mistake = |section: &str| {
        let title = section.lines().next()?;
        let words = blocks(section, "text").first()?.lines().map(str::to_owned).collect();
        Some(Mistake { title: title.replace('`', ""), anchor: anchor_of(title), words })
    };
    page.split("\n### ").skip(1).filter_map(mistake).collect()
}

fn read(file: &Path) -> Result<String> {
    Ok(fs::read_to_string(file)?.replace("\r\n", "\n"))
}

fn title_of(page: &str) -> &str {
    page.lines().next().unwrap_or_default().trim_start_matches("# ")
}

fn blocks<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// As GitHub makes it, so that the documents' own links lead there.
fn anchor_of(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn html_of(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    let with_anchors = events.map(|(mut event, bytes)| {
        if let Event::Start(Tag::Heading { id, .. }) = &mut event {
            *id = Some(anchor_of(markdown[bytes].trim_start_matches('#')).into());
        }
        event
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, with_anchors);
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_exercise_of_the_course_has_its_check_and_each_mistake_its_anchor() {
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let lessons = lessons(&repository).unwrap();
        let exercises: Vec<&Exercise> = lessons.iter().flat_map(|it| &it.exercises).collect();
        assert!(lessons.len() >= 24 && exercises.len() >= 2 * lessons.len());
        assert!(exercises.iter().all(|it| it.check.contains("#[test]") && it.html.len() > 20));
        assert_eq!(lessons[3].exercises[1].changed_names, ["flame"]);
        assert!(lessons[8].exercises[0].new_items[0].ends_with("event: MouseEvent) -> World"));
        let page = html_of(&read(&repository.join("docs/mistakes.md")).unwrap());
        let mistakes = mistakes(&repository);
        assert!(
            mistakes.len() >= 30
                && mistakes.iter().all(|it| page.contains(&format!("id=\"{}\"", it.anchor)))
        );
    }
}
