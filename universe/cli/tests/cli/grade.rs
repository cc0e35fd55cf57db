//! What `grade` refuses before it builds anything. Classes are graded in `tests/tests/student`.

use std::fs;

use crate::{cargo_universe, error_of, folder_with};

#[test]
fn a_mistake_in_the_command_is_named_and_costs_no_file() {
    let files = [
        ("class/ann/main.rs", ""),
        ("notes/index.html", "mine"),
        ("empty/.hidden", ""),
        ("fall/Cargo.toml", ""),
        ("class.zip", "half a download"),
        ("good.rs", "#[test] fn a() {}"),
        ("typo.rs", "#[test] fn a() {}\n#[test] fn b() { let = }"),
        ("points.rs", "/// Points: two\n#[test] fn a() {}"),
        ("two.csv", "Student,ID,A (1),B (2)\nAnn,ann,,"),
    ];
    let folder = folder_with(&files);
    for (words, complaint) in [
        ("grade clas", "cannot find clas"),
        ("grade empty", "there are no submissions"),
        ("grade fall", "is one project"),
        ("grade class --rubric rubric.rs", "cannot find rubric.rs"),
        ("grade class.zip", "class.zip: it is no whole zip archive"),
        ("grade class --rubric typo.rs", "typo.rs is no rubric: line 2"),
        ("grade class --rubric points.rs", "above `a`: the points must be a number"),
        ("grade class --rubric good.rs --gradebook two.csv", "say with --column"),
        ("grade class --rubric good.rs --gradebook good.rs", "it has no column called ID"),
        ("grade class --solution good.rs --bugs notes", "there are no .rs files in"),
        ("grade class --due 1/10/2026", "write it as 2026-10-01"),
        ("grade class --out notes", "is no earlier report"),
        ("grade class --out class", "is no earlier report"),
        ("grade class --out class/ann/grades", "would lie inside \"ann\""),
    ] {
        let words: Vec<&str> = words.split(' ').collect();
        let error = error_of(&mut cargo_universe(folder.path(), &words));
        assert!(error.contains(complaint), "{words:?}: {error}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("notes/index.html")).unwrap(), "mine");
}

/// No sandbox can be made inside another.
#[cfg(target_os = "linux")]
#[test]
fn with_no_sandbox_it_refuses_and_says_how_to_get_one() {
    let folder = folder_with(&[("class/ann.rs", "")]);
    let this = env!("CARGO_BIN_EXE_cargo-universe");
    let access = serde_json::json!({ "read": ["/"], "write": folder.path() });
    let mut confined = std::process::Command::new(this);
    confined.args(["--launch-in-sandbox", &access.to_string(), this, "grade", "class"]);
    let error = error_of(confined.current_dir(&folder).env("TMPDIR", folder.path()));
    for words in ["there is no sandbox here", "It needs Linux 6.2", "--no-sandbox"] {
        assert!(error.contains(words), "{error}");
    }
    assert!(!folder.path().join("grades").exists());
}
