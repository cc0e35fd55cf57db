//! Holds the tables of names in `docs/` against what Racket exports, and against our own names.
//!
//! A page's table follows the heading `## Racket's names`. Each row has Racket's names in its first
//! cell and ours in the second, all in backticks. The second cell is never empty: where there is
//! nothing of ours, it says why.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tests::{files, workspace};

const PAGES: &[(&str, &str)] = &[("2htdp/image", "images.md"), ("2htdp/universe", "universe.md")];

#[test]
#[ignore = "needs Racket"]
fn each_table_has_all_of_rackets_names_and_no_others() {
    for (module, page) in PAGES {
        let listed: BTreeSet<String> =
            rows(page).iter().flat_map(|[racket, _]| quoted(racket)).collect();
        let exported = exports(module);
        let missing: Vec<_> = exported.difference(&listed).collect();
        let invented: Vec<_> = listed.difference(&exported).collect();
        assert!(missing.is_empty(), "{page} leaves out {missing:?}");
        assert!(invented.is_empty(), "{page} has {invented:?}, which {module} doesn't export");
    }
}

#[test]
fn each_of_our_names_in_a_table_exists() {
    let public = public_names();
    for (_, page) in PAGES {
        for [racket, ours] in rows(page) {
            assert!(!ours.is_empty(), "{page} says nothing about {racket}");
            for name in quoted(&ours).iter().flat_map(|code| names_in(code)) {
                assert!(public.contains(&name), "{page} has `{name}` for {racket}, which we lack");
            }
        }
    }
}

#[test]
fn each_name_that_rust_cannot_spell_has_an_alias() {
    let aliases = searchable_aliases();
    let is_found = |name: &String| name.chars().all(is_in_word) || aliases.contains(name);
    let rows = PAGES.iter().flat_map(|(_, page)| rows(page));
    let lost: Vec<_> =
        rows.flat_map(|[racket, _]| quoted(&racket)).filter(|name| !is_found(name)).collect();
    assert!(lost.is_empty(), "no alias for {lost:?}");
}

/// The first two cells of each row.
fn rows(page: &str) -> Vec<[String; 2]> {
    let text = fs::read_to_string(workspace().join("docs").join(page)).unwrap();
    let (_, section) = text.split_once("## Racket's names").expect("the table's heading");
    let lines = section.lines().take_while(|line| !line.starts_with("## "));
    let cells = |line: &str| [1, 2].map(|n| line.split('|').nth(n).unwrap().trim().to_owned());
    let rows: Vec<_> = lines.filter(|line| line.starts_with("| `")).map(cells).collect();
    assert!(!rows.is_empty(), "{page} has no rows");
    rows
}

fn quoted(cell: &str) -> Vec<String> {
    cell.split('`').skip(1).step_by(2).map(str::to_owned).collect()
}

/// The names in a piece of code. A word that is a whole argument only stands for a value.
fn names_in(code: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut depth = 0;
    for piece in code.split_inclusive(|it| !is_in_word(it)) {
        let word = piece.trim_end_matches(|it| !is_in_word(it));
        let is_name = depth == 0 || piece.ends_with('(') || word.starts_with(char::is_uppercase);
        if is_name && word.starts_with(char::is_alphabetic) && !piece.ends_with('!') {
            names.push(word.to_owned());
        }
        depth += i32::from(piece.ends_with('(')) - i32::from(piece.ends_with(')'));
    }
    names
}

fn exports(module: &str) -> BTreeSet<String> {
    // Declaring the module without running it needs no display.
    let program = format!(
        "(void (module-declared? '{module} #t))
         (define-values (variables macros) (module->exports '{module}))
         (for* ([phase (append variables macros)] #:when (eqv? 0 (car phase)) [name (cdr phase)])
           (displayln (car name)))"
    );
    let output =
        Command::new("racket").args(["-e", &program]).output().expect("Racket is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

/// The source files of the crates that the library exports from.
fn sources() -> impl Iterator<Item = PathBuf> {
    let crates = ["", "base", "sexp", "image", "sound", "engine"].into_iter();
    crates.flat_map(|name| files(&Path::new("universe").join(name).join("src"), "rs"))
}

/// Each item, method, field and variant that is public and documented in the library.
fn public_names() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for path in sources() {
        let source = fs::read_to_string(path).unwrap();
        let lines: Vec<&str> = source.lines().map(str::trim).collect();
        let ends_comment_or_attribute =
            |line: &str| line.starts_with(['/', '#']) || line.ends_with(']');
        for pair in lines.windows(2).filter(|pair| ends_comment_or_attribute(pair[0])) {
            let is_variant = pair[1].starts_with(char::is_uppercase);
            let declared = pair[1].strip_prefix("pub ").or(is_variant.then_some(pair[1]));
            let mut words = declared.unwrap_or("").split(|it| !is_in_word(it));
            let keywords = ["const", "fn", "struct", "enum", "trait", "type"];
            names.extend(words.find(|word| !keywords.contains(word)).map(str::to_owned));
        }
    }
    names
}

/// The aliases that rustdoc keeps: those on the exports, and on methods, fields and variants.
fn searchable_aliases() -> BTreeSet<String> {
    let mut aliases = BTreeSet::new();
    for path in sources() {
        let source = fs::read_to_string(&path).unwrap();
        let exports =
            path.ends_with("universe/src/prelude.rs") || path.ends_with("universe/src/lib.rs");
        for line in source.lines().filter(|line| exports || line.starts_with("    #[doc(alias")) {
            aliases.extend(line.split('"').skip(1).step_by(2).map(str::to_owned));
        }
    }
    aliases
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
