//! How runs begin and end, replays, and the inspector.

use std::time::Duration;
use std::{fs, thread};

use super::*;

#[test]
#[ignore = "needs a display"]
fn a_replay_shows_the_pixels_that_the_run_showed() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let command = || specimen(&display, "still", folder.path());
    let (mut process, window) = dot(&display, command().env("UNIVERSE_RECORD", "run.rec"));
    window.act("@ 60 30 sleep 0.2 mousedown 1 sleep 0.2 mouseup 1 key a");
    wait_for_color(&window, 60, 30, BLUE);
    let shown = window.screenshot();
    window.close();
    assert!(process.wait().success());

    let mut replay = Process::start(command().env("UNIVERSE_REPLAY", "run.rec"));
    let window = display.window("replay ended");
    wait_until(
        || "the pictures differ".to_owned(),
        || (window.screenshot() == shown).then_some(()),
    );
    window.close();
    assert!(replay.wait().success());
    assert_eq!(replay.stdout(), process.stdout());
}

#[test]
#[ignore = "needs a display"]
fn a_replay_closes_its_window_when_the_program_asks_to() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("quit.rec"), "(key \"q\")").unwrap();
    let mut command = specimen(&display, "still", folder.path());
    let mut replay = Process::start(command.env("UNIVERSE_REPLAY", "quit.rec"));
    assert!(replay.wait().success() && replay.stdout().contains("typed: \"q\""));
}

#[test]
#[ignore = "needs a display"]
fn the_inspector_saves_a_run_and_goes_on_from_its_past() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let command = || specimen(&display, "drifting", folder.path());
    let (mut process, window) = dot(&display, command().env("UNIVERSE_RECORD", "run.rec"));
    window.act("key a sleep 0.2 key b sleep 0.2 key c sleep 0.2 key F12");
    display.window("inspector").act("key s Up Up keydown Return");
    wait_until(|| process.stderr(), || display.windows("inspector").is_empty().then_some(()));
    display.xdotool("keyup Return");
    window.act("key q");
    assert!(process.wait().success());
    assert!(process.stdout().contains("typed: \"ab") && !process.stdout().contains("abc"));
    assert!(process.stdout().contains("HeldKeys {Char('q')}"), "{}", process.stdout());

    let replay =
        |file| command().env("UNIVERSE_REPLAY", file).env("UNIVERSE_HEADLESS", "1").output();
    assert!(replay("run.rec").unwrap().stdout.starts_with(process.stdout().as_bytes()));
    assert!(
        String::from_utf8(replay("recording-1.rec").unwrap().stdout).unwrap().contains("\"abc\"")
    );
}

#[test]
#[ignore = "needs a display"]
fn the_command_in_a_crash_report_replays_the_crash_and_leaves_nothing_set() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let mut command = specimen(&display, "drifting", folder.path());
    let (mut process, window) =
        dot(&display, command.env("UNIVERSE_RECORD", "it's Zoë’s $HOME.rec"));
    window.act("key a sleep 0.2 key exclam");
    assert_eq!(process.wait().code(), Some(1));
    let hint = process.wait_for("to replay it: ");
    let (shell, script) = match Build::chosen() {
        Build::Wine => {
            ("pwsh", hint.replace("; & ", "; & wine ") + "; echo \"[$env:UNIVERSE_REPLAY]\"")
        }
        _ => ("sh", hint + "; echo \"[$UNIVERSE_REPLAY]\""),
    };
    let mut replay =
        Process::start(display.command(shell).args(["-c", &script]).current_dir(&folder));
    replay.wait();
    assert!(replay.stderr().contains("the event: (key \"!\")"), "{}", replay.stderr());
    assert!(process.stderr().starts_with(&replay.stderr()));
    assert_eq!(replay.stdout(), "[]\n");
}

#[test]
#[ignore = "needs a display"]
fn a_right_click_is_recorded_and_replayed() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    let file = folder.path().join("run.rec");
    let command = || Probe::command(&display, "right-click");
    let process = Process::start(command().env("UNIVERSE_RECORD", &file));
    let mut probe = Probe { display: &display, process };
    let window = probe.window("First");
    probe.events(&window, "@ 7 8 click 3");
    window.close();
    assert!(probe.process.wait().success());
    let recording = fs::read_to_string(&file).unwrap();
    assert!(recording.contains("(right-click 7 8)"));
    let replay = Process::start(command().env("UNIVERSE_REPLAY", &file));
    assert_eq!(replay.wait_for("right:"), "7,8");
}

#[test]
#[ignore = "needs a display"]
fn alt_f4_closes_the_window_on_windows_and_is_the_window_managers_business_elsewhere() {
    let display = Display::start();
    let mut probe = Probe::start(&display, "");
    probe.window("First").act("key alt+F4");
    if Build::chosen() == Build::Wine {
        assert!(probe.process.wait().success());
    } else {
        probe.process.wait_for("+F4");
    }
}

#[test]
#[ignore = "needs a display"]
fn the_inspector_opens_again_where_it_was_closed() {
    let display = Display::start();
    let probe = Probe::start(&display, "");
    let window = probe.window("First");
    window.act("key F12");
    let inspector = display.window("inspector");
    inspector
        .act(&format!("windowmove --sync {0} 70 90 windowsize --sync {0} 640 480", inspector.id));
    let bounds = inspector.bounds();
    inspector.close();
    window.act("key F12");
    let inspector = display.window("inspector");
    let complaint = || format!("{:?} is not {bounds:?}", inspector.bounds());
    wait_until(complaint, || (inspector.bounds() == bounds).then_some(()));
}

#[test]
#[ignore = "needs a display"]
fn a_movie_that_is_closed_returns_what_was_not_shown() {
    let display = Display::start();
    let mut process = Process::start(&mut specimen(&display, "movie", Path::new(".")));
    let window = display.window("^World$");
    wait_for_color(&window, 75, 75, RED);
    window.close();
    assert!(process.wait().success());
    assert_eq!(process.stdout(), "2\n");
}

#[test]
#[ignore = "needs a display"]
fn a_second_run_has_a_window_of_its_own_and_closing_lets_each_return() {
    let display = Display::start();
    let mut probe = Probe::start(&display, "twice");
    probe.window("First").close();
    probe.process.wait_for("the first run returned");
    let second = probe.window("Second");
    assert_eq!(probe.events(&second, "key a"), "+a -a");
    second.close();
    assert!(probe.process.wait().success());
    assert!(probe.process.stdout().ends_with("\nrun returned\n"));
}

#[test]
#[ignore = "needs a display"]
fn a_game_does_not_get_the_size_of_its_menu_from_a_slow_window_manager() {
    let display = Display::start();
    let probe = Probe::start(&display, "menu");
    probe.window("First").act("sleep 0.2");
    display.with_manager_stopped(|| {
        display.xdotool("key Escape sleep 0.3");
    });
    assert_eq!(probe.window("Second").bounds().1, make_posn(400, 300));
}

#[test]
#[ignore = "needs a display"]
fn closing_one_window_leaves_the_other_running() {
    let display = Display::start();
    let mut probe = Probe::start(&display, "pair");
    let (first, second) = (probe.window("First"), probe.window("Second"));
    first.close();
    assert_eq!(probe.events(&second, "key a"), "+a -a");
    second.close();
    assert!(probe.process.wait().success());
}

#[test]
#[ignore = "needs a display"]
fn a_run_inside_a_handler_opens_a_window_with_minifb_and_is_refused_with_winit() {
    let display = Display::start();
    let probe = Probe::start(&display, "nested");
    probe.window("First").act("key a");
    if Build::chosen() == Build::Usual {
        probe.window("Second").close();
        probe.process.wait_for("the inner run returned");
    } else {
        probe.process.wait_for("cannot open a window from inside a handler");
    }
}

#[test]
#[ignore = "needs a display"]
fn the_chord_opens_the_inspector_unless_the_game_has_turned_it_off() {
    let display = Display::start();
    let probe = Probe::start(&display, "");
    probe.window("First").act("key ctrl+shift+comma");
    display.window("inspector");
    drop(probe);

    let probe = Probe::start(&display, "finished");
    let chord = "keydown ctrl keydown shift key comma keyup shift keyup ctrl";
    let events = probe.events(&probe.window("First"), &format!("key F12 {chord}"));
    assert_eq!(events, "+F12 -F12 +Control +Shift +< -< -Shift -Control");
    assert!(display.windows("inspector").is_empty());
}

#[test]
#[ignore = "needs a display"]
fn a_window_with_no_clock_sleeps() {
    let display = Display::start();
    let probe = Probe::start(&display, "");
    probe.window("First");
    // How often its main thread has gone to sleep, and whether it is asleep now.
    let status = |name: &str| {
        let status = fs::read_to_string(format!("/proc/{}/status", probe.process.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        line.trim().to_owned()
    };
    let sleeps = || status("voluntary_ctxt_switches:").parse::<u64>().unwrap();
    let is_quiet = || {
        let before = sleeps();
        thread::sleep(Duration::from_secs(1));
        (sleeps() - before < 30 && status("State:").starts_with('S')).then_some(())
    };
    wait_until(|| "it keeps waking".to_owned(), is_quiet);
}
