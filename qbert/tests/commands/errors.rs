//! What the user reads when something is amiss.

use super::*;

/// The one line with which `process` fails.
#[track_caller]
fn complaint(mut process: Process) -> String {
    assert_eq!(process.wait().code(), Some(1));
    assert_eq!(process.stdout(), "");
    assert_eq!(process.stderr().lines().count(), 1, "{}", process.stderr());
    process.stderr()
}

#[test]
fn each_command_has_help() {
    let expected = [
        ("", "demo"),
        ("solo", "no network"),
        ("server", "--public"),
        ("join", "--bot"),
        ("demo", "--gif <FILE>"),
    ];
    for (command, words) in expected {
        let mut process = Process::start(&mut qbert(&format!("{command} --help")));
        assert!(process.wait().success());
        assert!(process.stdout().contains(words), "{}", process.stdout());
    }
}

#[test]
fn a_bad_argument_is_named() {
    for (arguments, name) in [("server --port 70000", "70000"), ("join", "HOST"), ("sol", "sol")] {
        let mut process = Process::start(&mut qbert(arguments));
        assert_eq!(process.wait().code(), Some(2));
        assert!(process.stderr().contains(name), "{}", process.stderr());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_points_to_demo() {
    let join = format!("join 127.0.0.1 --port {}", free_port());
    for arguments in ["", "solo", &join, &format!("{join} --bot")] {
        assert!(complaint(Process::start(&mut qbert(arguments))).contains("qbert demo"));
    }
}

#[test]
fn a_port_in_use() {
    let (_server, port) = start_server();
    let line = complaint(Process::start(&mut qbert(&format!("server --port {port}"))));
    assert!(line.contains(&format!("port {port} is in use")), "{line}");
}

#[test]
fn a_server_that_is_not_there() {
    assert!(complaint(join(free_port(), "--bot")).contains("start one there"));
}

#[test]
fn a_player_waits_for_a_server_that_starts_later_or_comes_back() {
    let port = free_port();
    let player = join(port, "--name Early");
    assert!(player.wait_for("off-line: ").contains("start one there"));
    for _ in 0..2 {
        let server = Process::start(&mut qbert(&format!("server --port {port}")));
        server.wait_for("\"Early\" (#1) arrived");
    }
}

#[test]
fn an_unknown_host() {
    // No host can have this name, so no name server is asked.
    let mut command = qbert("join no..such..host --bot");
    let line = complaint(Process::start(command.env("UNIVERSE_HEADLESS", "1")));
    assert!(line.contains("check its spelling"), "{line}");
}

#[test]
fn a_gif_that_cannot_be_written() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("missing/game.gif");
    let mut demo = Process::start(qbert("demo --gif").arg(file));
    assert_eq!(demo.wait().code(), Some(1));
    assert!(demo.wait_for("qbert: cannot write the GIF ").contains("game.gif"));
}
