//! Gives files back the names that browsers, editors and Canvas have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Files;
use crate::files::has_extension;
use crate::grading::class::is_number;

/// Of several copies of one file, keeps one and says which. Canvas numbers each later upload.
pub fn settle(files: &mut Files, is_from_canvas: bool, notes: &mut Vec<String>) {
    let mut copies: BTreeMap<PathBuf, Vec<(u32, PathBuf)>> = BTreeMap::new();
    for path in files.keys() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (original, number) = original(&name, is_from_canvas && path.iter().count() == 1);
        copies.entry(path.with_file_name(original)).or_default().push((number, path.clone()));
    }
    for (original, mut copies) in copies {
        copies.sort();
        let (_, last) = copies.last().expect("each has itself");
        if !["rs", "toml", "zip"].iter().any(|it| has_extension(&original, it)) {
            // `walk-1.png` may be its true name, so it gets both.
            let bytes = files[last].clone();
            files.entry(original).or_insert(bytes);
            continue;
        }
        let is_built = files.contains_key(&original) && is_in_project(&original, files);
        let (chosen, why) = match is_built {
            true => (&original, "as cargo builds it"),
            false => (last, "as its name marks it as the later copy"),
        };
        let bytes = files[chosen].clone();
        for (_, other) in &copies {
            if files.remove(other).is_some_and(|it| it != bytes) {
                let (chosen, other) = (chosen.display(), other.display());
                notes.push(format!("{chosen} was graded and not {other}, {why}"));
            }
        }
        files.insert(original, bytes);
    }
}

fn is_in_project(file: &Path, files: &Files) -> bool {
    file.ancestors().skip(2).any(|folder| files.contains_key(&folder.join("Cargo.toml")))
}

/// The name that a file had at first, and which copy it is.
fn original(name: &str, is_from_canvas: bool) -> (String, u32) {
    let Some((stem, extension)) = name.rsplit_once('.') else { return (name.to_owned(), 0) };
    let (mut stem, mut copy) = (stem, 0_u32);
    while let Some((shorter, number)) = without_mark(stem, is_from_canvas) {
        (stem, copy) = (shorter, copy.saturating_add(number));
    }
    // Notepad adds an ending to the one that was typed.
    let has_ending = stem.ends_with(".rs") || stem.ends_with(".toml");
    if has_ending && ["txt", "rs"].contains(&&*extension.to_lowercase()) {
        let (name, inner) = original(stem, is_from_canvas);
        return (name, copy.saturating_add(inner));
    }
    let extension = if extension.eq_ignore_ascii_case("rs") { "rs" } else { extension };
    (format!("{stem}.{extension}"), copy)
}

fn without_mark(stem: &str, is_from_canvas: bool) -> Option<(&str, u32)> {
    let in_brackets = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let after_hyphen = stem.rsplit_once('-').filter(|_| is_from_canvas);
    let in_words = [" - Copy", " copy"].iter().find_map(|it| Some((stem.strip_suffix(it)?, "1")));
    let mut marks = [in_brackets, after_hyphen, in_words].into_iter().flatten();
    let (rest, number) =
        marks.find(|(rest, number)| !rest.trim().is_empty() && is_number(number))?;
    Some((rest.trim_end(), number.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each file holds its name, so this gives what each name now holds.
    fn settled(names: &[&str], is_from_canvas: bool) -> (Vec<String>, Vec<String>) {
        let mut files: Files = names.iter().map(|it| (it.into(), it.as_bytes().into())).collect();
        let mut notes = Vec::new();
        settle(&mut files, is_from_canvas, &mut notes);
        let line = |(path, bytes): (PathBuf, Vec<u8>)| {
            format!("{}={}", path.display(), String::from_utf8(bytes).unwrap()).replace('\\', "/")
        };
        (files.into_iter().map(line).collect(), notes)
    }

    #[test]
    fn a_changed_name_is_put_right() {
        for name in ["main-1.rs", "main.rs.txt", "main.rs-2.txt", "main (1)-1.rs", "main.RS"] {
            assert_eq!(settled(&[name], true), (vec![format!("main.rs={name}")], vec![]));
        }
        assert_eq!(settled(&["a-1.rs", "a-2.rs"], false).0, ["a-1.rs=a-1.rs", "a-2.rs=a-2.rs"]);
        assert_eq!(settled(&["a-1.png"], true).0, ["a-1.png=a-1.png", "a.png=a-1.png"]);
    }

    #[test]
    fn the_later_copy_counts_unless_cargo_builds_the_other() {
        let (files, notes) = settled(&["main.rs", "main (10).rs", "main (9).rs"], false);
        assert_eq!((&*files[0], files.len(), notes.len()), ("main.rs=main (10).rs", 1, 2));
        let (files, notes) = settled(&["Cargo.toml", "src/main.rs", "src/main (1).rs"], false);
        assert_eq!(files[1], "src/main.rs=src/main.rs");
        assert!(notes[0].ends_with("main (1).rs, as cargo builds it"));
    }
}
