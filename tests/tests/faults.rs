//! What the library says about a beginner's bugs, each in a process of its own.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use tests::{Peer, Process};

struct Faulty {
    process: Process,
    folder: TempDir,
}

fn start(arguments: &str, variables: &[(&str, &str)]) -> Faulty {
    start_within(2000, arguments, variables)
}

/// On Linux, the program is killed after 20 s of processor time, and refused more `megabytes`.
fn start_within(megabytes: u32, arguments: &str, variables: &[(&str, &str)]) -> Faulty {
    let caps = format!("ulimit -t 20; ulimit -v {megabytes}000; exec \"$@\"");
    let (program, folder) = (env!("CARGO_BIN_EXE_faulty"), tempfile::tempdir().unwrap());
    let mut command = Command::new(if cfg!(target_os = "linux") { "sh" } else { program });
    if cfg!(target_os = "linux") {
        command.args(["-c", &caps, "sh", program]);
    }
    command.args(arguments.split(' ')).env("UNIVERSE_HEADLESS", "1").env_remove("RUST_BACKTRACE");
    command.envs(["TMPDIR", "TMP"].map(|name| (name, folder.path())));
    command.envs(variables.iter().map(|(name, value)| (format!("UNIVERSE_{name}"), value)));
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap());
    Faulty { process: Process::start(&mut command), folder }
}

impl Faulty {
    /// What it has said, when it has ended with `code`.
    #[track_caller]
    fn said(&mut self, code: i32) -> String {
        assert_eq!(self.process.wait().code(), Some(code), "{}", self.process.stderr());
        self.process.stderr()
    }

    /// The one recording that it has left, which the last lines that it said must name.
    #[track_caller]
    fn recording(&self) -> String {
        let files: Vec<_> = self.folder.path().read_dir().unwrap().flatten().collect();
        let [file] = &files[..] else { panic!("{files:?}") };
        let (path, said) = (file.path().to_str().unwrap().to_owned(), self.process.stderr());
        let names_it = |line: &str| line.contains("UNIVERSE_REPLAY=") && line.contains(&path);
        assert!(said.lines().rev().take(2).any(names_it), "{said}");
        path
    }
}

const PANIC: i32 = 101;
const SOON: (&str, &str) = ("TIME_LIMIT", "0.5");

#[test]
#[cfg(unix)]
fn an_endless_loop_is_named_and_recorded_and_one_ctrl_c_ends_it() {
    let mut faulty = start("loop", &[]);
    faulty.process.wait_for("to replay it");
    faulty.process.signal("INT");
    let said = faulty.said(130);
    let cause = "Spinner: the on_tick handler `loop_at_three` has been running for 3 s";
    assert!(said.starts_with(&format!("{cause}\n  the event: (tick)\n")), "{said}");

    let again = start("loop", &[("REPLAY", &faulty.recording()), SOON]).said(1);
    assert!(again.contains("`loop_at_three` has been running"), "{again}");
}

#[test]
fn simulations_the_monkey_and_servers_end_at_the_time_limit() {
    for arguments in ["loop simulate", "loop-for-the-monkey", "loop-in-a-server"] {
        let mut faulty = start(arguments, &[SOON]);
        let said = faulty.said(1);
        assert!(said.contains("`loop_at_three` has been running for 0.5 s"), "{said}");
        assert!(
            said.contains("the event: (tick") && said.contains("UNIVERSE_TIME_LIMIT"),
            "{said}"
        );
        if arguments != "loop-in-a-server" {
            assert!(std::fs::read_to_string(faulty.recording()).unwrap().contains("(tick 4)"));
        }
    }
}

#[test]
fn a_missing_base_case_is_named_and_recorded() {
    let cause = "World: the on_tick handler `halve` has overflowed the stack\n  the event: (tick)";
    for arguments in ["no-base-case", "no-base-case simulate"] {
        let mut faulty = start(arguments, &[]);
        let said = faulty.said(1);
        assert!(said.contains(cause) && said.contains("needs a base case"), "{said}");
        assert!(start("no-base-case", &[("REPLAY", &faulty.recording())]).said(1).contains(cause));
    }
    let said = start("no-base-case-in-drawing", &[]).said(1);
    assert!(said.contains("the to_draw handler has overflowed the stack"), "{said}");
}

#[test]
fn the_grader_is_told_why_the_watchdog_ended_a_program() {
    for (name, cause) in [("loop", "been running for 0.5 s"), ("no-base-case", "overflowed")] {
        let facts = tempfile::tempdir().unwrap();
        let limit = if name == "loop" { SOON } else { ("TIME_LIMIT", "60") };
        start(name, &[("FACTS", facts.path().to_str().unwrap()), limit]).said(1);
        assert!(std::fs::read_to_string(facts.path().join("cause")).unwrap().contains(cause));
    }
}

#[test]
fn honest_recursion_just_works() {
    let mut faulty = start("deep", &[]);
    assert_eq!((faulty.said(0).as_str(), faulty.process.stdout().trim()), ("", "500000500000"));
    assert_eq!(start("long-list", &[]).said(0), "");
    assert_eq!(start("long-list simulate", &[]).said(0), "");
}

#[test]
fn a_report_on_a_huge_or_endless_world_is_short_and_begins_and_ends_with_the_cause() {
    for world in ["a-list", "a-cycle", "a-shared-tree"] {
        let mut faulty = start(&format!("crash-with-{world}"), &[]);
        let said = faulty.said(PANIC);
        let lines: Vec<&str> = said.lines().collect();
        assert!(lines[0].ends_with("too low") && said.len() < 4000, "{said}");
        assert!(lines[lines.len() - 3].contains("the cause again"), "{said}");
        faulty.recording();
    }
}

#[test]
fn a_world_with_a_cycle_can_be_logged_and_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cycle.rec");
    let said = start("logged-cycle", &[("RECORD", file.to_str().unwrap())]).said(0);
    assert!(said.starts_with("World: (tick) -> Tree([") && said.len() < 10_000, "{said}");
    assert!(std::fs::read_to_string(file).unwrap().ends_with("(tick 2)\n"));
}

#[test]
fn a_panic_in_debug_or_clone_is_named_and_hides_nothing() {
    let said = start("crash-with-no-debug", &[]).said(PANIC);
    assert!(said.lines().next().unwrap().ends_with("too low"), "{said}");
    assert!(said.contains("not shown, because the state's `Debug` panicked"), "{said}");
    let said = start("no-clone", &[]).said(PANIC);
    assert!(said.contains("World: the state's `Clone` panicked at"), "{said}");
}

#[test]
fn a_replay_with_no_window_draws_each_world() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "(tick 9)").unwrap();
    let said = start("one-bad-picture", &[("REPLAY", file.path().to_str().unwrap())]).said(PANIC);
    assert!(
        said.contains("the to_draw handler panicked") && said.contains("the world: 3"),
        "{said}"
    );
}

#[test]
fn a_slow_handler_is_named() {
    let warning = start("slow", &[]).process.wait_for("World: warning: it makes ");
    assert!(warning.contains("a second, not 28, because the on_tick handler `think` takes"));
}

#[test]
fn a_handler_that_was_only_slow_is_said_to_have_finished() {
    let said = start("slow-once", &[]).said(0);
    assert!(said.contains("to mend it: unless its work takes so long"), "{said}");
    assert!(said.contains("\nWorld: the on_tick handler `think_long` has finished after all\n"));
}

#[test]
fn slow_decoding_is_not_taken_for_a_loop() {
    let said = start("slides", &[SOON]).said(1);
    assert!(
        said.contains("mostly to decode sounds or pictures") && !said.contains("loop"),
        "{said}"
    );
}

#[test]
fn a_handler_is_named_and_recorded_before_it_has_taken_all_memory() {
    let mut faulty = start("hoard", &[]);
    faulty.process.wait_for("World: the on_tick handler `hoard` is running with 1");
    assert!(std::fs::read_to_string(faulty.recording()).unwrap().contains("(tick"));
    assert!(faulty.process.is_running());
}

#[test]
#[cfg(target_os = "linux")]
fn a_handler_that_is_refused_memory_is_named_and_recorded() {
    for arguments in ["hoard", "hoard simulate"] {
        let mut faulty = start_within(1000, arguments, &[]);
        let said = faulty.said(1);
        assert!(
            said.contains("World: the on_tick handler `hoard` has run out of memory"),
            "{said}"
        );
        assert!(std::fs::read_to_string(faulty.recording()).unwrap().contains("(tick"));
    }
}

#[test]
fn a_server_that_is_stuck_in_one_room_names_it_and_ends_with_a_failure() {
    let mut server = start("hang-in-a-room", &[]);
    let port = server.process.port();
    let worlds = ["Ann", "Bo", "Cy", "Di"].map(|name| Peer::register(port, name));
    worlds[0].say(12);
    worlds[3].say(13);
    let said = server.said(1);
    let details = "the message: 13 from \"Di\" (#4)\n  the room: \"Cy\" (#3) and \"Di\" (#4)\n";
    assert!(said.contains(details) && said.matches("the room:").count() == 1, "{said}");
    assert!(said.contains("ended after 30 s in the on_msg handler `hang_at_thirteen`"), "{said}");
}

/// Sixty-four copies of this world would be past the cap on memory.
#[test]
fn history_keeps_few_copies_of_a_large_world() {
    assert_eq!(start("large", &[]).said(0), "");
}
