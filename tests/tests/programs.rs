//! Whole programs with no display: the `UNIVERSE_` variables, crashes and kills.

use std::fs;
use std::path::Path;
use std::process::Command;

use tests::{Process, wait_until};
#[cfg(unix)]
use universe::prelude::*;

/// Starts `specimen NAME` in `folder`, with these `UNIVERSE_` variables and no window.
fn start(folder: &Path, name: &str, variables: &[(&str, &str)]) -> Process {
    let mut command = Command::new(env!("CARGO_BIN_EXE_specimen"));
    command.arg(name).current_dir(folder).env_remove("DISPLAY").env("UNIVERSE_HEADLESS", "1");
    command.env("TMPDIR", folder);
    command.envs(variables.iter().map(|(name, value)| (format!("UNIVERSE_{name}"), value)));
    Process::start(&mut command)
}

/// The lines that it prints, when it ends well and with no warning.
fn output(folder: &Path, name: &str, variables: &[(&str, &str)]) -> Vec<String> {
    let mut process = start(folder, name, variables);
    assert!(
        process.wait().success() && !process.stderr().contains("warning"),
        "{}",
        process.stderr()
    );
    process.stdout().lines().map(str::to_owned).collect()
}

fn failure(folder: &Path, name: &str, variables: &[(&str, &str)]) -> String {
    let mut process = start(folder, name, variables);
    assert_eq!(process.wait().code(), Some(1));
    process.stderr()
}

fn folder_with(recording: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("typed.rec"), recording).unwrap();
    folder
}

const TYPED: (&str, &str) = ("REPLAY", "typed.rec");

#[test]
fn each_program_of_a_launch_gets_a_file_and_replays_alone() {
    let folder = tempfile::tempdir().unwrap();
    let live = output(folder.path(), "chat", &[("RECORD", "chat.rec"), ("GIF", "chat.gif")]);
    for (place, last) in live.iter().enumerate() {
        let replayed = output(folder.path(), "chat", &[("REPLAY", &format!("chat-{place}.rec"))]);
        assert_eq!(&replayed[0], last);
        assert_eq!(folder.path().join(format!("chat-{place}.gif")).exists(), place > 0);
    }
}

#[test]
fn two_runs_in_one_main_replay_from_either_file() {
    let folder = tempfile::tempdir().unwrap();
    let live = output(folder.path(), "twice", &[("RECORD", "run.rec")]);
    assert_ne!(live[0], live[1]);
    for file in ["run.rec", "run-run1.rec"] {
        assert_eq!(output(folder.path(), "twice", &[("REPLAY", file)])[..2], live);
    }
}

/// The file in the last line of a crash report.
#[cfg(unix)]
fn file_to_replay(report: &str) -> &str {
    report.split_once("UNIVERSE_REPLAY=").unwrap().1.split(' ').next().unwrap()
}

#[test]
#[cfg(unix)]
fn a_crash_after_a_menu_replays_through_the_menu() {
    let folder = tempfile::tempdir().unwrap();
    let report = failure(folder.path(), "menu", &[]);
    let again = failure(folder.path(), "menu", &[("REPLAY", file_to_replay(&report))]);
    assert!(again.contains("too low") && report.starts_with(&again), "{report}{again}");
}

#[test]
#[cfg(unix)]
fn a_recording_of_a_later_run_is_kept_from_an_earlier_one_and_from_its_own_clause() {
    let folder = tempfile::tempdir().unwrap();
    let report = failure(folder.path(), "recorded-menu", &[]);
    let recording = fs::read(folder.path().join("game.rec")).unwrap();
    let again = failure(folder.path(), "recorded-menu", &[("REPLAY", file_to_replay(&report))]);
    assert!(
        again.contains("call 1 of `run`, which is skipped") && again.contains("too low"),
        "{again}"
    );
    assert_eq!(fs::read(folder.path().join("game.rec")).unwrap(), recording);
}

#[test]
fn a_seed_decides_the_first_world_and_all_later_chance() {
    let run = |seed| output(Path::new("."), "twice", &[("SEED", seed)]);
    assert_eq!(run("7"), run(" 7 "));
    assert_ne!(run("7"), run("8"));
}

fn start_recording(folder: &Path) -> Process {
    let process = start(folder, "drifting", &[("RECORD", "run.rec")]);
    let has_ticks = || fs::read_to_string(folder.join("run.rec")).ok()?.find("(tick ");
    wait_until(|| process.stderr(), has_ticks);
    process
}

#[test]
fn a_recording_survives_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    drop(start_recording(folder.path()));
    let recording = fs::read_to_string(folder.path().join("run.rec")).unwrap();
    let ticks = recording.split_once("(tick ").unwrap().1.strip_suffix(")\n").unwrap();
    let last = output(folder.path(), "drifting", &[("REPLAY", "run.rec")]);
    assert!(last[0].contains(&format!("ticks: {ticks},")));
}

#[test]
#[cfg(unix)]
fn ctrl_c_and_the_other_signals_end_a_run_as_closing_its_window_would() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = tempfile::tempdir().unwrap();
        let mut process = start_recording(folder.path());
        process.signal(signal);
        assert!(process.wait().success());
        assert_eq!(
            output(folder.path(), "drifting", &[("REPLAY", "run.rec")])[0],
            process.stdout().trim()
        );
    }
}

#[test]
#[cfg(unix)]
fn a_server_under_nohup_outlives_its_terminal() {
    let mut command = Command::new("nohup");
    let process =
        Process::start(command.args([env!("CARGO_BIN_EXE_specimen"), "talkative-server"]));
    let port = process.port();
    process.signal("HUP");
    for number in 1..4 {
        let world =
            big_bang(0).register(LOCALHOST).port(port).on_connect(move |n| make_package(n, number));
        let world =
            world.on_receive(|_, double: u32| stop_with(double)).to_draw(|_| empty_scene(9, 9));
        assert_eq!(world.headless(true).run(), 2 * number);
    }
}

#[test]
#[cfg(unix)]
fn each_ctrl_c_ends_one_run_and_finishes_its_gif() {
    let folder = tempfile::tempdir().unwrap();
    let mut process =
        start(folder.path(), "two-long-runs", &[("RECORD", "a.rec"), ("GIF", "a.gif")]);
    for file in ["a.rec", "a-run1.rec"] {
        let has_ticks = || fs::read_to_string(folder.path().join(file)).ok()?.find("(tick ");
        wait_until(|| process.stderr(), has_ticks);
        process.signal("INT");
    }
    assert!(process.wait().success());
    for file in ["a.gif", "a-run1.gif"] {
        const TRAILER: u8 = b';';
        assert_eq!(fs::read(folder.path().join(file)).unwrap().last(), Some(&TRAILER));
    }
}

#[test]
fn a_run_that_follows_a_simulation_replays_with_its_random_first_world() {
    let folder = tempfile::tempdir().unwrap();
    let live = output(folder.path(), "tested-first", &[("RECORD", "run.rec")]);
    assert_eq!(output(folder.path(), "tested-first", &[("REPLAY", "run.rec")])[0], live[0]);
}

#[test]
#[cfg(unix)]
fn the_recording_of_a_crash_has_a_check_just_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let report = failure(folder.path(), "menu", &[]);
    let recording = fs::read_to_string(file_to_replay(&report)).unwrap();
    let (before, last_check) = recording.rsplit_once("(check ").unwrap();
    assert!(before.ends_with("(tick 3)\n") && last_check.ends_with(")\n(tick)\n"), "{recording}");
}

#[test]
fn a_replay_that_comes_out_differently_says_so() {
    let folder = folder_with("(tick 3)\n(check \"00000000\")\n(check \"00000001\")");
    let mut process = start(folder.path(), "drifting", &[TYPED]);
    assert!(process.wait().success());
    let warnings = process.stderr();
    assert!(warnings.contains("line 2: the replay differs") && warnings.lines().count() == 1);
}

#[test]
fn a_crash_in_drawing_replays_without_a_window() {
    let report = failure(folder_with("(key \"?\")").path(), "still", &[TYPED]);
    assert!(report.starts_with("Dot: the to_draw handler `draw` panicked"), "{report}");
}

#[test]
fn each_mistake_gets_one_plain_line_and_loses_nothing() {
    let folder = folder_with("(tick 3)\n(kee \"a\")\n");
    fs::write(folder.path().join("later.rec"), "(recording 99)\n(warp 9)\n").unwrap();
    fs::write(folder.path().join("good.rec"), "(tick)\n").unwrap();
    let cases: [(&[(&str, &str)], &str); 9] = [
        (&[TYPED], "\"typed.rec\", line 2: expected one event"),
        (&[("REPLAY", "later.rec")], "this is format version 99"),
        (&[("REPLAY", "missing.rec")], "cannot read the recording \"missing.rec\""),
        (&[("REPLAY", "good.rec"), ("RECORD", "./good.rec")], "replayed and written at once"),
        (&[("RECORD", "good.rec"), ("GIF", "./good.rec")], "both the recording and the GIF"),
        (&[("RECORD", "no/run.rec")], "cannot write the recording \"no/run.rec\""),
        (&[("GIF", "no/run.gif")], "cannot write the GIF \"no/run.gif\""),
        (&[("SEED", "-1")], "UNIVERSE_SEED must be a whole number, 0 or more, but it is \"-1\""),
        (&[("HEADLESS", "maybe")], "UNIVERSE_HEADLESS must be 1 or 0"),
    ];
    for (variables, expected) in cases {
        let said = failure(folder.path(), "still", variables);
        assert!(said.contains(expected) && said.lines().count() == 1, "{said}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("good.rec")).unwrap(), "(tick)\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_is_named_and_costs_no_earlier_recording() {
    let folder = folder_with("(tick 3)\n");
    let said = failure(folder.path(), "still", &[("HEADLESS", "0"), ("RECORD", "typed.rec")]);
    assert!(said.starts_with("cannot open a window") && said.lines().count() == 1, "{said}");
    assert_eq!(fs::read_to_string(folder.path().join("typed.rec")).unwrap(), "(tick 3)\n");
}

#[test]
fn the_monkey_finds_and_shrinks_a_bug_behind_a_menu_and_its_recording_replays() {
    let folder = tempfile::tempdir().unwrap();
    let report = failure(folder.path(), "menu", &[("MONKEY", "3"), ("RECORD", "bug.rec")]);
    assert!(report.starts_with("the monkey found no bug in 3 runs\nthe monkey found a bug."));
    assert!(report.contains("too low") && report.contains("UNIVERSE_REPLAY="));
    assert!(report.lines().last().is_some_and(|line| line.contains("bug-run1.rec")), "{report}");
    let recording = fs::read_to_string(folder.path().join("bug-run1.rec")).unwrap();
    assert!(recording.starts_with("(recording 3)\n(seed 2)\n(run 1)\n(tick"), "{recording}");
    assert_eq!(recording.lines().count(), 4);
    assert!(failure(folder.path(), "menu", &[("REPLAY", "bug-run1.rec")]).contains("too low"));
}

#[test]
fn the_monkey_plays_a_launch_the_same_way_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let last = output(folder.path(), "chat", &[("MONKEY", "2")]);
    assert_eq!(last[1].split(',').count(), 21, "{last:?}");
    assert_eq!(output(folder.path(), "chat", &[("MONKEY", "2")]), last);
    assert_ne!(output(folder.path(), "chat", &[("MONKEY", "2"), ("SEED", "5")]), last);
    let error = failure(folder.path(), "chat", &[("MONKEY", "0")]);
    assert_eq!(error, "UNIVERSE_MONKEY must be a number of runs, 1 or more, but it is \"0\"\n");
}

#[test]
fn a_file_that_the_library_did_not_make_is_never_replaced() {
    let folder = folder_with("(screenshot \"me.png\")\n");
    for (variable, name, file, text) in [
        ("RECORD", "main.rs", "main.rs", "fn main() {} // (recording 3)"),
        ("GIF", "cat.gif", "cat.gif", "GIF89a of a cat"),
        ("REPLAY", "typed.rec", "me.png", "a photo"),
    ] {
        fs::write(folder.path().join(file), text).unwrap();
        let said = failure(folder.path(), "twice", &[(variable, name)]);
        assert!(said.contains(file) && said.contains("another file has that name"), "{said}");
        assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), text);

        fs::remove_file(folder.path().join(file)).unwrap();
        for _ in 0..2 {
            assert!(start(folder.path(), "twice", &[(variable, name)]).wait().success());
        }
    }
}

#[test]
fn the_last_twenty_recordings_of_a_name_are_kept_each_with_its_later_runs() {
    let folder = tempfile::tempdir().unwrap();
    let place = |path: &str| folder.path().join(path);
    fs::write(place("a-run7.rec"), "(recording 2)\n(run 7)\n").unwrap();
    let play = |variable, file| output(folder.path(), "twice", &[(variable, file)]);
    let first = play("RECORD", "a.rec");
    assert!(place("a.rec.old/1/a-run7.rec").exists() && !place("a-run7.rec").exists());
    for _ in 0..20 {
        play("RECORD", "a.rec");
    }
    assert!(play("REPLAY", "a.rec.old/2/a.rec").ends_with(&first));
    assert_eq!(fs::read_dir(place("a.rec.old")).unwrap().count(), 20);
}

#[test]
fn under_watch_only_the_first_build_keeps_a_recording() {
    let (folder, shared) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("a.rec"), "(recording 2)\n").unwrap();
    for _ in 0..3 {
        let variables = [("RECORD", "a.rec"), ("WATCH", shared.path().to_str().unwrap())];
        start(folder.path(), "twice", &variables).wait();
    }
    assert_eq!(fs::read_dir(folder.path().join("a.rec.old")).unwrap().count(), 1);
}

#[test]
fn a_later_run_of_another_day_is_not_played() {
    let folder = tempfile::tempdir().unwrap();
    output(folder.path(), "twice", &[("RECORD", "a.rec"), ("SEED", "1")]);
    output(folder.path(), "twice", &[("RECORD", "b.rec"), ("SEED", "50")]);
    fs::rename(folder.path().join("b-run1.rec"), folder.path().join("a-run1.rec")).unwrap();
    let mut replay = start(folder.path(), "twice", &[("REPLAY", "a.rec")]);
    replay.wait();
    assert!(replay.stderr().contains("is of call 2 of `run`"), "{}", replay.stderr());
}

#[test]
#[cfg(unix)]
fn no_other_user_can_read_the_recordings_of_a_crash_or_the_monkey() {
    use std::os::unix::fs::MetadataExt;

    for variables in [&[][..], &[("MONKEY", "3")]] {
        let folder = tempfile::tempdir().unwrap();
        failure(folder.path(), "menu", variables);
        let files = fs::read_dir(folder.path()).unwrap();
        let modes = files.map(|file| file.unwrap().metadata().unwrap().mode() & 0o777);
        assert_eq!(modes.collect::<Vec<_>>(), [0o600; 2]);
    }
}
