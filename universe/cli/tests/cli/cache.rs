//! What a project takes from its library and from earlier projects.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::thread;

use walkdir::WalkDir;

use crate::stand_in::{Machine, compiled, output_of};

fn run(machine: &Machine, folder: &str) -> String {
    output_of(&mut machine.cargo(folder, &["run", "--locked"]))
}

fn cached_files(machine: &Machine) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = WalkDir::new(machine.path("cache/universe/library/builds")).into_iter();
    let files = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    files.map(|file| (file.clone(), fs::read(file).unwrap())).collect()
}

#[test]
fn by_path_and_by_url_a_project_has_the_tested_versions_and_the_next_builds_only_itself() {
    let machine = Machine::new();
    let url = machine.commit_library();
    for options in [["--path", "library"], ["--git", &url]] {
        let [first, second] = [1, 2].map(|week| format!("by{}/week{week}/game", options[0]));
        machine.new_project(&first, &options);
        let said = run(&machine, &first);
        assert!(said.contains("1.0.0 made") && compiled(&said).contains(&"universe"), "{said}");

        machine.new_project(&second, &options);
        let said = run(&machine, &second);
        assert_eq!(compiled(&said), ["game"]);
        assert!(said.contains(&format!("{second}: 1.0.0 made")), "{said}");
        let said = run(&machine, &first);
        assert!(said.contains(&first) && compiled(&said).is_empty(), "{said}");
    }
}

#[test]
fn the_cache_outlives_its_projects_and_none_of_them_changes_it() {
    let machine = Machine::new();
    machine.new_project("secret", &[]);
    run(&machine, "secret");
    thread::scope(|scope| {
        for name in ["second", "third"] {
            scope.spawn(|| machine.new_project(name, &[]));
        }
    });
    fs::remove_dir_all(machine.path("secret")).unwrap();
    assert_eq!(compiled(&run(&machine, "third")), ["third"]);
    let cached = cached_files(&machine);
    let has = |name| cached.keys().any(|file| file.to_string_lossy().contains(name));
    assert!(has("libuniverse-") && !has("secret"));
    #[cfg(unix)]
    for file in cached.keys().filter(|file| file.extension().is_some_and(|it| it == "rlib")) {
        assert_eq!(std::os::unix::fs::MetadataExt::nlink(&file.metadata().unwrap()), 3);
    }

    for path in ["build.rs", "src/lib.rs", "derive/src/lib.rs"] {
        let path = format!("library/universe/{path}");
        let text = fs::read_to_string(machine.path(&path)).unwrap();
        machine.write(&path, &format!("\n{}", text.replace("first", "later")));
    }
    assert!(run(&machine, "second").contains("made later"));
    assert!(cached_files(&machine) == cached);

    machine.new_project("fourth", &[]);
    let said = run(&machine, "fourth");
    assert!(said.contains("made later") && compiled(&said) == ["fourth"], "{said}");
}

#[test]
fn a_build_that_is_under_way_is_not_taken() {
    let machine = Machine::new();
    machine.new_project("first", &[]);
    run(&machine, "first");
    let lock = fs::File::open(machine.path("first/target/debug/.cargo-lock")).unwrap();
    lock.lock().unwrap();
    machine.new_project("second", &[]);
    assert!(!machine.path("second/target/debug").exists());
}

/// Checks what `cargo -v` has said.
#[track_caller]
pub fn assert_no_macro_is_stripped(said: &str) {
    let run = said.lines().find(|line| line.contains("--crate-type proc-macro")).unwrap();
    assert!(!run.contains("strip="), "{run}");
}

#[test]
fn no_profile_strips_a_macro_which_macos_could_refuse() {
    let machine = Machine::new();
    machine.new_project("game", &[]);
    for profile in ["dev", "release"] {
        let words = ["build", "-v", "--profile", profile];
        assert_no_macro_is_stripped(&output_of(&mut machine.cargo("game", &words)));
    }
}
