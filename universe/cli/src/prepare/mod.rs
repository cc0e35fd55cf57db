//! Copies a crate's source with a little added, so that it can print in a page, tell which code its
//! tests reach, or try an expression. Every line keeps its number.

mod harness;
mod includes;
mod survey;

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use proc_macro2::TokenStream;
use serde::{Deserialize, Serialize};
use syn::spanned::Spanned;

pub use harness::HostedTest;
use survey::{Module, Survey};

use crate::files;

const MACROS: &str = include_str!("macros.txt");
const TEST_MACROS: &str = include_str!("test_macros.txt");

/// What a copy gets. Each also has printing go through the library.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Additions {
    /// Whether failures of tests are told as data.
    pub for_tests: bool,
    /// Whether each piece of code tells when it is reached.
    pub counts: bool,
    /// Whether it runs its tests by itself, as `harness` describes. Rustc needs `--cfg test` for that.
    pub hosts_tests: bool,
    /// A function `main`, in place of the crate's own, which becomes `__main`.
    pub other_main: Option<String>,
}

/// A statement, an arm or a closure's body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// What it tells when it is reached. Pieces that always run together share one.
    pub key: String,
    pub file: String,
    /// The line on which it begins, and its text.
    pub line: usize,
    pub code: String,
    /// The letters of that line that are the piece's.
    pub from: usize,
    pub to: usize,
}

/// What was found in the source.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outline {
    pub pieces: Vec<Piece>,
    pub hosted_tests: Vec<HostedTest>,
}

/// The copy, in memory. Its paths are relative, as rustc is given them.
pub struct Prepared {
    pub files: Vec<(PathBuf, String)>,
    pub outline: Outline,
}

/// Text to add at a byte of a file.
type Insertion = (usize, String);

/// Prepares the crate whose first file is `root`, in `folder`. Gives `None` if nothing would change.
pub fn prepare(folder: &Path, root: &Path, additions: &Additions) -> Result<Option<Prepared>> {
    let mut prepared = Prepared { files: Vec::new(), outline: Outline::default() };
    let (mut modules, mut seen) = (vec![Module::root(root, additions.counts)], BTreeSet::new());
    let mut is_needed = additions.for_tests || additions.other_main.is_some();
    let mut has_main = false;
    while let Some(module) = modules.pop() {
        // A module may be for another system, and then need not be there.
        let Some((path, inner_folder)) = module.find_in(folder) else { continue };
        let path = plain(&path).with_context(|| format!("{} is elsewhere", path.display()))?;
        if !seen.insert(path.clone()) {
            continue;
        }
        let text = String::from_utf8(files::read(&folder.join(&path))?)?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
        is_needed |= text.contains("print") || text.contains("dbg!");
        let survey = Survey::new(&path, text, &module, inner_folder, additions);
        let (copy, survey) = prepare_file(&folder.join(&path), text, survey, module.is_root())?;
        modules.extend(survey.modules);
        prepared.outline.pieces.extend(survey.pieces);
        prepared.outline.hosted_tests.extend(survey.hosted_tests);
        has_main |= survey.has_main;
        prepared.files.push((path, copy));
    }
    if let Some((_, root)) = prepared.files.first_mut().filter(|_| additions.hosts_tests) {
        *root += &harness::main_for(&prepared.outline.hosted_tests, has_main);
    }
    proc_macro2::extra::invalidate_current_thread_spans();
    ensure!(!prepared.files.is_empty(), "there is no {}", root.display());
    prepared
        .outline
        .pieces
        .sort_by(|a, b| (&a.file, a.line, a.from).cmp(&(&b.file, b.line, b.from)));
    Ok(is_needed.then_some(prepared))
}

fn prepare_file<'a>(
    original: &Path,
    text: &str,
    mut survey: Survey<'a>,
    is_root: bool,
) -> Result<(String, Survey<'a>)> {
    let tokens: TokenStream = text.parse().ok().context("it is not Rust")?;
    let mut insertions = includes::made_absolute(tokens.clone(), original);
    let file: syn::File = syn::parse2(tokens)?;
    if is_root {
        let for_tests = if survey.additions.for_tests { TEST_MACROS } else { "" };
        let macros: Vec<&str> = MACROS.lines().chain(for_tests.lines()).map(str::trim).collect();
        insertions.extend(place_for_macros(text, &file).map(|place| (place, macros.join(" "))));
    }
    syn::visit::visit_file(&mut survey, &file);
    insertions.append(&mut survey.insertions);
    let mut copy = with_insertions(text, insertions);
    if let Some(main) = survey.additions.other_main.as_ref().filter(|_| is_root) {
        copy += &format!("\n{main}");
    }
    Ok((copy, survey))
}

/// Before the first item that could use them. A blank line is best, since no message quotes it.
fn place_for_macros(text: &str, file: &syn::File) -> Option<usize> {
    let first = file.items.iter().find(|item| !matches!(item, syn::Item::Use(_)))?;
    let start = first.span().byte_range().start;
    let on_blank_line = |end: &str| text[..start].strip_suffix(end).filter(|it| it.ends_with('\n'));
    Some(on_blank_line("\r\n").or(on_blank_line("\n")).map_or(start, str::len))
}

fn with_insertions(text: &str, mut insertions: Vec<Insertion>) -> String {
    insertions.sort_by_key(|(place, _)| *place);
    let (mut copy, mut copied) = (String::new(), 0);
    for (place, addition) in insertions {
        copy.extend([&text[copied..place], &addition]);
        copied = place;
    }
    copy + &text[copied..]
}

/// `path` without its dots, unless it leaves the folder that it begins in.
fn plain(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
    }
    Some(plain)
}

impl Prepared {
    pub fn write_in(&self, folder: &Path) -> Result<()> {
        files::remove_folder(folder)?;
        self.files.iter().try_for_each(|(path, text)| files::write(&folder.join(path), text))
    }
}

#[cfg(test)]
mod tests;
