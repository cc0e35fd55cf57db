//! The lessons quote real programs, and use only the Rust that they teach.

use std::path::{Path, PathBuf};

use tests::page::{blocks, links, read};
use tests::{files, workspace};

/// Signs of closures, iterator adaptors and other Rust that no lesson teaches.
const UNTAUGHT: &[&str] = &[
    "(|",
    ", |",
    "= |",
    "move |",
    ".iter(",
    ".into_iter(",
    ".map(",
    ".collect(",
    ".unwrap",
    "matches!",
    "if let",
    "impl ",
    "..=",
];

/// The lessons' pages, in order.
pub fn lessons() -> Vec<PathBuf> {
    let folder = workspace().join("docs/course");
    let mut pages = files(Path::new("docs/course"), "md");
    pages.retain(|page| {
        page.parent() == Some(&folder) && name_of(page).starts_with(char::is_numeric)
    });
    pages.sort();
    assert!(pages.len() >= 26);
    pages
}

pub fn name_of(lesson: &Path) -> &str {
    lesson.file_name().unwrap().to_str().unwrap()
}

/// The source of the first program that the lesson links to under its heading "The program".
pub fn program_of(lesson: &Path) -> String {
    let page = read(lesson);
    let (_, section) = page.split_once("## The program").expect("a lesson has a program");
    let link = links(section).find(|link| link.ends_with(".rs")).expect("it links to a program");
    read(lesson.with_file_name(link))
}

pub fn solutions_of(lesson: &Path) -> String {
    read(lesson.with_file_name("solutions").join(name_of(lesson)))
}

#[test]
fn each_piece_of_code_in_a_lesson_is_part_of_a_program_that_it_links_to() {
    let squeezed = |code: &str| code.split_whitespace().collect::<String>();
    for lesson in lessons() {
        let page = read(&lesson);
        let mut sources = String::new();
        for link in links(&page).filter(|link| link.ends_with(".rs")) {
            sources += &squeezed(&read(lesson.with_file_name(link)));
        }
        let excerpts = blocks(&page, "rust");
        assert!(!excerpts.is_empty(), "{lesson:?} has no code");
        for code in excerpts {
            assert!(sources.contains(&squeezed(code)), "{lesson:?} has:\n{code}");
        }
    }
}

#[test]
fn programs_and_solutions_use_only_the_rust_that_is_taught() {
    for lesson in lessons() {
        let code = program_of(&lesson) + &blocks(&solutions_of(&lesson), "rust").concat();
        for sign in UNTAUGHT {
            assert!(!code.contains(sign), "the code of {lesson:?} has `{sign}`");
        }
    }
}

#[test]
fn the_contents_list_each_lesson_and_each_leads_to_the_next() {
    let (contents, lessons) = (read("docs/course/README.md"), lessons());
    for lesson in &lessons {
        assert!(links(&contents).any(|link| link == name_of(lesson)), "{lesson:?} is not listed");
    }
    for pair in lessons.windows(2) {
        assert_eq!(links(&read(&pair[0])).last(), Some(name_of(&pair[1])));
    }
}
