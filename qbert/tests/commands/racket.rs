//! A student's solution in Racket takes each seat, on our server and on one in Racket.

use tests::Display;

use super::*;

fn racket(display: &Display, file: &str, port: u16) -> Process {
    let path = format!("{}/../tests/racket/{file}", env!("CARGO_MANIFEST_DIR"));
    Process::start(display.command("racket").arg(path).env("QBERT_PORT", port.to_string()))
}

fn start_racket_server(display: &Display) -> (Process, u16) {
    let port = free_port();
    let server = racket(display, "qbert-server.rkt", port);
    server.wait_for("ready");
    (server, port)
}

/// Our bot plays a level of Racket's making to its end, and both tell the same result.
fn racket_is_player_1(display: &Display, (server, port): (Process, u16)) {
    let theirs = racket(display, "qbert-player.rkt", port);
    server.wait_for("arrived");
    let mut ours = join(port, "--bot");
    let result = theirs.wait_for("player 1 ends with ");
    assert!(ours.wait().success(), "{}", ours.stderr());
    assert!(ours.stdout().starts_with(&format!("Level 1, {result}")), "{result} {}", ours.stdout());
    assert!(!result.contains("fell"), "{result}");
}

/// Racket's RBert moves and jumps on our board, and Racket reads each update without loss.
fn racket_is_player_2(display: &Display, (server, port): (Process, u16)) {
    let mut ours = join(port, "");
    server.wait_for("arrived");
    let theirs = racket(display, "qbert-player.rkt", port);
    assert_eq!(theirs.wait_for("player 2 ends with "), "RBert at 3 0, and 26 blocks to go");
    assert!(ours.wait().success(), "{}", ours.stderr());
    assert!(ours.stdout().starts_with("Level 1, score 2: "), "{}", ours.stdout());
}

#[test]
#[ignore = "needs Racket"]
fn player_1_on_our_server() {
    racket_is_player_1(&Display::start(), start_server());
}

#[test]
#[ignore = "needs Racket"]
fn player_2_on_our_server() {
    racket_is_player_2(&Display::start(), start_server());
}

#[test]
#[ignore = "needs Racket"]
fn player_1_on_a_racket_server() {
    let display = Display::start();
    racket_is_player_1(&display, start_racket_server(&display));
}

#[test]
#[ignore = "needs Racket"]
fn player_2_on_a_racket_server() {
    let display = Display::start();
    racket_is_player_2(&display, start_racket_server(&display));
}
