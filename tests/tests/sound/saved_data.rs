use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use tests::{Process, wait_until};
use universe::prelude::*;

use super::SOUNDS;

const FILE: &str = "saved-count.txt";

fn program(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(SOUNDS);
    command.arg(name).current_dir(folder).env("UNIVERSE_DATA", folder).env("TMPDIR", folder);
    command
}

/// Where each run began and ended, and what it warned of.
fn run(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let ends = printed.lines().filter(|line| line.starts_with("from ") || line.starts_with("to "));
    (ends.collect::<Vec<_>>().join(" "), String::from_utf8(output.stderr).unwrap())
}

/// The count in the file, which must be whole.
fn stored(folder: &Path) -> Option<u64> {
    let text = fs::read_to_string(folder.join(FILE)).ok()?;
    let value = text.strip_prefix("(saved-data 2)\n").expect("it has its header");
    let copies = Vec::<u64>::from_sexp(&value.parse().expect("it is whole")).unwrap();
    assert_eq!(copies, [copies[0]; 20_000]);
    Some(copies[0])
}

#[test]
fn each_run_goes_on_from_the_last_and_its_replay_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let twice = || program("twice", folder.path());
    assert_eq!(run(&mut twice()), ("from 0 to 3 from 3 to 6".into(), "".into()));
    assert_eq!(run(twice().env("UNIVERSE_RECORD", "a.rec")).0, "from 6 to 9 from 9 to 12");
    run(&mut twice());
    let replayed = run(twice().env("UNIVERSE_REPLAY", "a.rec"));
    assert_eq!(replayed, ("from 6 to 9 from 9 to 12".into(), "".into()));
    assert_eq!(stored(folder.path()), Some(18));
}

#[test]
fn the_monkey_neither_reads_nor_writes() {
    let folder = tempfile::tempdir().unwrap();
    run(&mut program("twice", folder.path()));
    assert_eq!(run(program("three", folder.path()).env("UNIVERSE_MONKEY", "1")).0, "from 0 to 3");
    assert_eq!(stored(folder.path()), Some(6));
}

#[test]
fn a_crash_keeps_the_last_good_value() {
    let folder = tempfile::tempdir().unwrap();
    assert!(run(&mut program("crash", folder.path())).1.contains("check_with refused"));
    assert_eq!(stored(folder.path()), Some(2));
}

/// Each kill comes as soon as a write is seen to begin, or a little later.
#[test]
fn a_kill_at_any_moment_leaves_a_whole_value() {
    let folder = tempfile::tempdir().unwrap();
    let draft = folder.path().join("saved-count.new");
    run(&mut program("three", folder.path()));
    for round in 0..12 {
        let before = stored(folder.path());
        let _ = fs::remove_file(&draft);
        let mut counter = Process::start(&mut program("counter", folder.path()));
        while !draft.exists() {
            assert!(counter.is_running(), "{}", counter.stderr());
            thread::yield_now();
        }
        thread::sleep(Duration::from_micros(round * round * 20));
        drop(counter);
        assert!(stored(folder.path()) >= before);
    }
}

#[test]
fn two_copies_at_once_save_as_they_run_and_are_never_seen_halfway() {
    let folder = tempfile::tempdir().unwrap();
    let copies = [(); 2].map(|()| Process::start(&mut program("counter", folder.path())));
    wait_until(String::new, || stored(folder.path()).filter(|count| *count > 30));
    assert_eq!(copies.map(|copy| copy.stderr()), ["", ""]);
}

#[test]
fn a_broken_file_is_set_aside_and_named() {
    let folder = tempfile::tempdir().unwrap();
    for (number, bytes) in [(1, &b"(saved-data 1)\n\"many\""[..]), (2, b"\xff\xfe(\0")] {
        fs::write(folder.path().join(FILE), bytes).unwrap();
        let (counted, warning) = run(&mut program("three", folder.path()));
        let aside = folder.path().join(format!("saved-count.old-{number}.txt"));
        assert_eq!((counted.as_str(), warning.lines().count()), ("from 0 to 3", 1));
        assert!(warning.contains(FILE) && warning.contains(aside.to_str().unwrap()), "{warning}");
        assert_eq!(fs::read(aside).unwrap(), bytes);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_one_warning() {
    let folder = tempfile::tempdir().unwrap();
    run(&mut program("three", folder.path()));
    std::os::unix::fs::symlink("/dev/full", folder.path().join("saved-count.new")).unwrap();
    let (counted, warning) = run(&mut program("twice", folder.path()));
    assert!(counted.starts_with("from 3 to 6"), "{counted}");
    assert!(warning.lines().count() == 1 && warning.contains("No space left"), "{warning}");
    assert_eq!(stored(folder.path()), Some(3));
}

#[test]
#[cfg(target_os = "linux")]
fn each_project_has_its_own_data_which_begins_as_the_users_and_moves_with_it() {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let place = |path: &str| home.path().join(path);
    for project in ["ann", "bo"] {
        fs::create_dir_all(place(project).join("target")).unwrap();
        fs::write(place(project).join("Cargo.toml"), "").unwrap();
        fs::hard_link(SOUNDS, place(project).join("target/game")).unwrap();
    }
    let run_from = |executable: &Path| {
        let mut command = Command::new(executable);
        run(command.arg("three").env_clear().env("HOME", home.path())).0
    };
    let elsewhere = tempfile::tempdir().unwrap();
    let alone = elsewhere.path().join("game");
    assert!(Command::new("cp").arg(SOUNDS).arg(&alone).status().unwrap().success());
    assert_eq!(run_from(&alone), "from 0 to 3");

    assert_eq!(run_from(&place("ann/target/game")), "from 3 to 6");
    assert_eq!(run_from(&place("bo/target/game")), "from 3 to 6");
    fs::rename(place("ann"), place("moved")).unwrap();
    assert_eq!(run_from(&place("moved/target/game")), "from 6 to 9");
    assert_eq!(stored(&place("bo/.universe/saved/game")), Some(6));
    assert_eq!(stored(&place(".local/share/universe/game")), Some(3));
}

#[test]
fn the_documented_service_keeps_its_data_in_the_one_folder_that_it_may_write() {
    let docs = include_str!("../../../docs/hosting.md");
    let setting = |name| docs.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    assert_eq!(setting("Environment=UNIVERSE_DATA=%S/"), setting("StateDirectory="));
}
