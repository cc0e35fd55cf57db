//! Real Racket programs at the other end of the wire.

use std::net::TcpListener;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tests::{Display, Process, Window, example, wait_until};
use universe::Complex;
use universe::prelude::*;

#[test]
#[ignore = "needs Racket"]
fn all_that_racket_sends_is_echoed_the_same() {
    let server = Process::start(Command::new(example("echo_server")).arg("0"));
    let port = server.port().to_string();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/racket/wire-check.rkt");
    let check = |seed| Process::start(Command::new("racket").args([script, &port, seed, "2000"]));
    for mut check in ["1", "2", "3", "4", "5"].map(check) {
        assert!(check.wait().success(), "{}{}", check.stdout(), check.stderr());
        assert!(check.stdout().ends_with(" passed, 0 failed\n"));
    }
}

/// The book's programs know no other port, so their tests take turns at it.
fn default_port() -> MutexGuard<'static, ()> {
    static PORT: Mutex<()> = Mutex::new(());
    let turn = PORT.lock().unwrap_or_else(PoisonError::into_inner);
    TcpListener::bind((LOCALHOST, DEFAULT_PORT)).expect("port 4567 is free");
    turn
}

/// The window's picture, if it shows a guess: a large red text in the middle only.
fn guess_in(window: &Window) -> Option<Image> {
    let picture = window.screenshot();
    let has_red = |part: &Image| image_to_color_list(part).contains(&RED);
    let left_edge = crop(0, 0, 60, image_height(&picture), picture.clone());
    (has_red(&picture) && !has_red(&left_edge)).then_some(picture)
}

/// Steers the guesses from 50 to 75, 62 and 68, and agrees to that.
fn think_of_68(window: &Window) {
    let mut shown = None;
    for key in ["Up", "Down", "Up", "equal"] {
        let new_guess = || guess_in(window).filter(|guess| Some(guess) != shown.as_ref());
        shown = Some(wait_until(|| format!("no new guess before {key}"), new_guess));
        window.act(&format!("key {key}"));
    }
}

#[test]
#[ignore = "needs Racket"]
fn the_realm_of_racket_client_plays_with_our_server() {
    let (program, display, _port) = (example("guess_server"), Display::start(), default_port());
    let server = Process::start(&mut Command::new(program));
    server.port();
    let launch = format!("(launch-guess-client \"Adam\" {LOCALHOST:?})");
    let arguments = ["-l", "racket/base", "-l", "realm/chapter13/client", "-e", &launch];
    let client = Process::start(display.command("racket").args(arguments));
    think_of_68(&display.window("^Adam$"));
    client.wait_for("\"68\"");
}

#[test]
#[ignore = "needs Racket"]
fn our_client_plays_with_the_realm_of_racket_server() {
    let (program, display, _port) = (example("guess_client"), Display::start(), default_port());
    let arguments =
        ["-l", "racket/base", "-l", "realm/chapter13/server", "-e", "(launch-guess-server)"];
    let _server = Process::start(display.command("racket").args(arguments));
    // It listens before it shows its windows. A probe would cost it its one player.
    display.window("^Universe$");
    let client = Process::start(&mut display.command(program));
    let window = display.window("^Guess my number$");
    think_of_68(&window);
    window.close();
    assert_eq!(client.wait_for("The last guess was "), "68.");
}

#[test]
#[ignore = "needs Racket"]
fn hungry_henrys_own_structs_are_read_and_written_the_same() {
    #[derive(Message)]
    #[message(prefab, mutable)]
    struct Body(f64, Complex);
    #[derive(Message)]
    #[message(prefab)]
    struct Player(String, Body, Vec<Complex>);
    #[derive(Message)]
    enum Henry {
        #[message(untagged)]
        Time(f64),
        #[message(untagged)]
        Id(String),
        State(Vec<Player>, Vec<Body>),
        Score(Vec<(String, u32)>),
        Goto(f64, f64),
    }
    let messages = r#"(for-each writeln
        `(0.25 "Adam" (,GOTO 3 4) (,SCORE (("Adam" 2)))
          (,SERIALIZE (,(player "Adam" (body PLAYER-SIZE 1.5+2.25i) '(3+4i 7)))
                      (,(body CUPCAKE 10+20i)))))"#;
    let arguments = ["-l", "racket/base", "-l", "realm/chapter14/shared", "-e", messages];
    let mut racket = Process::start(Command::new("racket").args(arguments));
    assert!(racket.wait().success(), "{}", racket.stderr());
    assert_eq!(racket.stdout().lines().count(), 5);
    for line in racket.stdout().lines() {
        let message = Henry::from_sexp(&line.parse().unwrap()).unwrap();
        assert_eq!(message.to_sexp().to_string(), line);
    }
}
