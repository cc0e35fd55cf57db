//! Finds each student's files in a class, as a folder has them or as a service delivers them.

mod archive;
mod names;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use archive::Allowance;
use names::Named;
pub use names::{Service, Student, is_number};

use super::{report, text};
use crate::files;

/// What an unpacked archive or a build leaves, and `assets`, which all submissions may share.
const NOT_SUBMISSIONS: [&str; 5] = ["target", "__MACOSX", "Thumbs.db", "desktop.ini", "assets"];
const MOST_MEGABYTES: u64 = 4000;
const MOST_FILES: usize = 200_000;

pub struct Submission {
    /// What its entries' names begin with.
    pub name: String,
    pub student: Student,
    /// What its feedback's name must begin with, to be uploaded.
    pub address: String,
    /// Each file or folder, with the name that the student gave it.
    pub parts: Vec<(PathBuf, String)>,
    pub notes: Vec<String>,
}

/// The folder with the submissions: `class` itself, or what it has unpacked to in `scratch`.
pub fn open(class: &Path, scratch: &Path) -> Result<PathBuf> {
    let mut folder = class.to_owned();
    if !class.is_dir() {
        folder = scratch.join("class");
        fs::create_dir(&folder)?;
        let mut write = |path, bytes| files::write(&folder.join(path), bytes);
        let mut allowance = Allowance::new(MOST_MEGABYTES, MOST_FILES);
        let unpacked = allowance.read_zip(BufReader::new(File::open(class)?), &mut write);
        unpacked.with_context(|| format!("cannot unpack {}", class.display()))?;
        // Whoever zips a folder gets an archive with that one folder in it.
        if let [(only, name)] = &entries(&folder)?[..]
            && names::read(name).student.service == Service::None
            && only.is_dir()
        {
            folder = only.clone();
        }
    }
    ensure!(
        !folder.join("Cargo.toml").exists(),
        "{} is one project; name a folder that has one for each student",
        class.display()
    );
    Ok(folder)
}

/// Those in `folder` by name, but for the paths in `others`, which must be canonical.
/// `due` is in the form of [`Named::attempt`].
pub fn find(folder: &Path, others: &[PathBuf], due: Option<&str>) -> Result<Vec<Submission>> {
    let mut entries = entries(folder)?;
    entries.retain(|(path, _)| !others.contains(path) && !report::is_report(path));
    let all: Vec<Named> = entries.iter().map(|(_, name)| names::read(name)).collect();
    let mut by_owner: BTreeMap<_, Vec<(PathBuf, Named)>> = BTreeMap::new();
    for (path, name) in entries {
        let mut named = names::read(&name);
        if is_only_like_canvas(&named, &all) {
            named = names::plain(&name);
        }
        let key = (named.owner.to_lowercase(), named.owner.clone(), named.student.service);
        by_owner.entry(key).or_default().push((path, named));
    }
    Ok(by_owner.into_values().map(|entries| Submission::of(entries, due)).collect())
}

/// Canvas gives each file a number of its own, so `lab_4_1_ann.rs` and `lab_4_1_bo.rs` are not its.
fn is_only_like_canvas(named: &Named, all: &[Named]) -> bool {
    let stem = |it: &Named| Path::new(&it.file).with_extension("");
    let shares_number =
        |other: &Named| other.address == named.address && stem(other) != stem(named);
    named.student.service == Service::Canvas && all.iter().any(shares_number)
}

fn entries(folder: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut found = Vec::new();
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()));
    for entry in entries? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !NOT_SUBMISSIONS.contains(&&*name) {
            found.push((entry.path(), name));
        }
    }
    found.sort();
    Ok(found)
}

impl Submission {
    /// There is at least one entry, and all have one owner.
    fn of(mut entries: Vec<(PathBuf, Named)>, due: Option<&str>) -> Submission {
        let mut attempts: Vec<String> =
            entries.iter().flat_map(|it| it.1.attempt.clone()).collect();
        attempts.sort();
        attempts.dedup();
        entries.retain(|(_, named)| named.attempt.as_ref() == attempts.last());
        let mut notes = Vec::new();
        if let [_, .., last] = &attempts[..] {
            notes.push(format!("of {} attempts the last was graded, from {last}", attempts.len()));
        }
        let Named { student, owner, address, .. } = &entries[0].1;
        let (mut student, name, address) = (student.clone(), owner.clone(), address.clone());
        if let (Some(last), Some(due)) = (attempts.last(), due) {
            student.is_late = Some(last.as_str() > due);
        }
        let mut parts = Vec::new();
        for (path, named) in entries {
            if named.file.is_empty() && path.is_file() {
                read_receipt(&path, &name, &mut student);
            } else {
                parts.push((path, named.file));
            }
        }
        Submission { name, student, address, parts, notes }
    }
}

/// Blackboard's begins with `Name: Full Name (user)`, which also tells a user with a `_`.
fn read_receipt(file: &Path, owner: &str, student: &mut Student) {
    let text = text::source(&fs::read(file).unwrap_or_default());
    let line = text.lines().next().and_then(|line| line.split_once(": "));
    let words = line.and_then(|(_, rest)| rest.trim().strip_suffix(')')?.rsplit_once(" ("));
    if let Some((name, user)) = words.filter(|(_, user)| owner.ends_with(&format!("_{user}"))) {
        (student.name, student.id) = (name.to_owned(), user.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class(names: &[&str]) -> Vec<Submission> {
        let folder = tempfile::tempdir().unwrap();
        for name in names {
            files::write(&folder.path().join(name), "Name: Jo Doe (j_doe)\r\n").unwrap();
        }
        find(folder.path(), &[], Some("2026-10-01-23-59-59")).unwrap()
    }

    #[test]
    fn files_are_one_students_only_if_canvas_has_named_them() {
        let found = class(&["doe_1_7_a.rs", "doe_1_8_b.rs", "lab_4_1_ann.rs", "lab_4_1_bo.rs"]);
        let sizes: Vec<_> = found.iter().map(|it| (&*it.name, it.parts.len())).collect();
        assert_eq!(sizes, [("doe_1", 2), ("lab_4_1_ann.rs", 1), ("lab_4_1_bo.rs", 1)]);
    }

    #[test]
    fn the_last_attempt_counts_and_its_receipt_names_the_student() {
        let found = class(&[
            "Lab_j_doe_attempt_2026-10-01-09-00-00_old.rs",
            "Lab_j_doe_attempt_2026-10-02-00-00-01_new.rs",
            "Lab_j_doe_attempt_2026-10-02-00-00-01.txt",
        ]);
        let [Submission { student, parts, notes, .. }] = &found[..] else { panic!() };
        assert_eq!((&*student.name, &*student.id), ("Jo Doe", "j_doe"));
        assert_eq!((student.is_late, parts.len(), &*parts[0].1), (Some(true), 1, "new.rs"));
        assert!(notes[0].starts_with("of 2 attempts the last was graded"));
    }
}
