//! A server, and a healthy pair that plays on it all through a test.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tests::{Process, wait_until};

use super::{PAGE, Peer};

pub const SERVER: &str = env!("CARGO_BIN_EXE_test-server");

/// How many messages each of the healthy pair sends in one round.
const BURST: u64 = 5;

pub struct Class {
    pub server: Process,
    pub port: u16,
    /// How many rounds the pair has played. It plays while anyone else holds this.
    rounds: Arc<AtomicU64>,
    game: JoinHandle<()>,
}

/// Runs `trouble` beside a healthy pair. That must get each message in order, and play on after it
/// even while what `trouble` returns is still there. Then a new pair must be able to play too.
pub fn plays_on_despite<T>(trouble: impl FnOnce(&Class) -> T) {
    plays_on(&mut Command::new(SERVER), trouble);
}

/// The same, for trouble that opens 10,000 connections. This process has room for one such test at a time.
pub fn plays_on_in_a_crowd<T>(trouble: impl FnOnce(&Class) -> T) {
    let _turn = crate::CROWD.lock();
    assert!(rlimit::increase_nofile_limit(20_000).unwrap() >= 10_100);
    plays_on_despite(trouble);
}

/// The same, on the server that `command` starts.
pub fn plays_on<T>(command: &mut Command, trouble: impl FnOnce(&Class) -> T) {
    if Peer::IS_BROWSER {
        command.env("UNIVERSE_PAGE", PAGE);
    }
    let server = Process::start(command);
    let (port, rounds) = (server.port(), Arc::default());
    let (pair, counter) = (Peer::pair(port, ["Ann", "Bo"]), Arc::clone(&rounds));
    let class = Class { server, port, rounds, game: thread::spawn(move || play(pair, &counter)) };
    let remains = trouble(&class);
    class.plays_on();
    let [first, mut second] = Peer::pair(port, ["Cy", "Di"]);
    first.say(7);
    second.expect(7);
    drop((remains, class.rounds));
    class.game.join().unwrap();
}

fn play(mut pair: [Peer; 2], rounds: &Arc<AtomicU64>) {
    while Arc::strong_count(rounds) > 1 {
        let first = rounds.load(Relaxed) * BURST;
        for peer in &pair {
            (first..first + BURST).for_each(|number| peer.say(number));
        }
        for peer in &mut pair {
            (first..first + BURST).for_each(|number| peer.expect(number));
        }
        rounds.fetch_add(1, Relaxed);
        thread::sleep(Duration::from_millis(2));
    }
}

impl Class {
    /// Waits until the healthy pair has played a whole round more.
    #[track_caller]
    pub fn plays_on(&self) {
        let goal = self.rounds.load(Relaxed) + 2;
        wait_until(
            || format!("the healthy pair is stuck:\n{}", self.server.stderr()),
            || {
                assert!(!self.game.is_finished(), "the pair failed:\n{}", self.server.stderr());
                (self.rounds.load(Relaxed) >= goal).then_some(())
            },
        );
    }

    /// A world that will misbehave, and its partner.
    #[track_caller]
    pub fn bad_pair(&self) -> [Peer; 2] {
        Peer::pair(self.port, ["Bad", "Partner"])
    }

    /// Checks that a line of the log holds `start`, and `cause` after it.
    #[track_caller]
    pub fn logs(&self, start: &str, cause: &str) {
        let rest = self.server.wait_for(start);
        assert!(rest.contains(cause), "no {cause:?} in {rest:?}");
    }
}

/// Texts that end the connection they come through, each with the cause that is given.
pub fn bad_messages() -> Vec<(Vec<u8>, &'static str)> {
    let doublings = |n| (0..n).map(|n| format!("#{}=(#{n}# #{n}#)", n + 1)).collect::<String>();
    let too_long = "longer than the limit of 1048576 bytes";
    vec![
        (b"(\"caf\xE9\")\n".into(), "expected text in UTF-8"),
        (b"(#<image>)\n".into(), "but found `#<image>`"),
        (format!("({}", "1 ".repeat(1 << 20)).into(), too_long),
        (format!("\"{}", "a".repeat(2 << 20)).into(), too_long),
        ("(".repeat(100_000).into(), "deeper than the limit of 256 levels"),
        (format!("(#0=a {})\n", doublings(64)).into(), "with its labels expanded"),
        (format!("#;(#0=a {}) ()\n", doublings(64)).into(), "with its labels expanded"),
        (b"#0=(a #0#)\n".into(), "data with no cycle"),
        (b"#e1e999999999\n".into(), "a number of at most 128 bits"),
    ]
}
