//! What `docs/architecture.md` says of the library's layers, where the compiler cannot hold it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use tests::workspace;

const CRATES: [&str; 8] = ["", "base", "cli", "engine", "image", "rooms", "sexp", "sound"];

fn source_of(name: &str) -> PathBuf {
    workspace().join("universe").join(name).join("src")
}

/// The code in a file or a folder, without comments and tests.
fn code_in(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name.to_string_lossy().ends_with("tests")) {
        return String::new();
    }
    if let Ok(entries) = fs::read_dir(path) {
        return entries.map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    before_tests
        .lines()
        .filter(|line| !line.trim().starts_with("//"))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The first name of each path that begins with `root`, as in `crate::a::b` or `crate::{a, b}`.
fn names_after<'a>(root: &str, code: &'a str) -> Vec<&'a str> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        let list = rest.strip_prefix('{').and_then(|list| list.split('}').next());
        for path in list.map_or(vec![rest], |list| list.split(',').collect()) {
            names.extend(path.trim_start().split(|c| !is_in_name(c)).next());
        }
    }
    names
}

#[test]
fn no_folder_of_a_crate_is_in_a_circle_of_imports() {
    for name in CRATES {
        let (mut imports, mut folders) = (BTreeMap::new(), Vec::new());
        for entry in fs::read_dir(source_of(name)).unwrap() {
            let path = entry.unwrap().path();
            let (module, code) = (path.file_stem().unwrap().display().to_string(), code_in(&path));
            let mut used = names_after("crate::", &code);
            let first_file = code_in(&path.join("mod.rs"));
            used.extend(names_after("super::", if path.is_dir() { &first_file } else { &code }));
            used.extend(names_after("super::super::", &code));
            let used: BTreeSet<String> = used.into_iter().map(str::to_owned).collect();
            folders.extend(path.is_dir().then(|| module.clone()));
            imports.insert(module, used);
        }
        for folder in &folders {
            let mut ways = vec![vec![folder]];
            let mut reached = BTreeSet::new();
            while let Some(way) = ways.pop() {
                let last = way[way.len() - 1];
                for next in imports.get(last).into_iter().flatten().filter(|next| *next != last) {
                    assert_ne!(next, folder, "in universe/{name}: {way:?}");
                    ways.extend(reached.insert(next).then(|| [&way[..], &[next]].concat()));
                }
            }
        }
    }
}

#[test]
fn the_engine_has_no_io_and_knows_no_system() {
    let code = code_in(&source_of("engine"));
    assert!(code.contains("pub struct Session"));
    let systems =
        ["cfg(target", "cfg(unix", "cfg(windows", "std::process", "std::thread", "Instant"];
    for word in systems.into_iter().chain(["fs::", "files::", "env::", "Tcp", "println!", "stderr"])
    {
        assert!(!code.contains(word), "the engine has {word}");
    }
}
