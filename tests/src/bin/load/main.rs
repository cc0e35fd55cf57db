//! Puts `qbert server` and a Racket server under load, and prints the figures in Markdown.
//!
//! `cargo run --release -p tests --bin load [-- --no-racket]`, on Linux.

mod games;
mod usage;

use std::net::TcpListener;
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, thread};

use games::{Games, Pace, Tally};
use tests::{Display, Process, binary};
use usage::Usage;

const WARM_UP: Duration = Duration::from_secs(2);
const STRETCH: Duration = Duration::from_secs(8);
const CLASS: Pace = Pace::PerSecond(28);

/// A server with its games.
struct Bench {
    name: &'static str,
    server: Process,
    games: Games,
}

impl Bench {
    fn ours(games: usize) -> Bench {
        let server = Process::start(Command::new(binary("qbert")).args(["server", "--port", "0"]));
        Bench { name: "ours", games: Games::join(server.port(), games), server }
    }

    fn racket(display: &Display, games: usize) -> Bench {
        let free = TcpListener::bind("127.0.0.1:0").and_then(|socket| socket.local_addr());
        let port = free.expect("a port is free").port();
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/racket/relay-server.rkt");
        let server = Process::start(display.command("racket").args([script, &port.to_string()]));
        display.window("^Universe$");
        Bench { name: "Racket", games: Games::join(port, games), server }
    }

    /// Warms up, measures for `time`, prints a row, and gives the updates a second.
    fn row(&mut self, pace: Pace, time: Duration) -> f64 {
        self.games.play(pace, WARM_UP);
        let before = Usage::of(&self.server);
        let tally = self.games.play(pace, time);
        let after = Usage::of(&self.server);
        let Tally { per_second, delays } = &tally;
        let cost = (after.processor - before.processor).as_secs_f64() * 1e6 / delays.len() as f64;
        let delay = |percent| tally.delay(percent).as_secs_f64() * 1e3;
        println!(
            "| {} | {} | {pace} | {} s | {per_second:.0} | {:.2} | {:.2} | {cost:.1} | {:.1} to {:.1} | {:.1} |",
            self.name,
            self.games.count(),
            time.as_secs(),
            delay(50),
            delay(99),
            before.megabytes,
            after.megabytes,
            after.percent_stolen_since(&before),
        );
        *per_second
    }

    /// The processor time that the server takes while its worlds say nothing.
    fn idle_cost(&self) -> Duration {
        thread::sleep(WARM_UP);
        let before = Usage::of(&self.server).processor;
        thread::sleep(STRETCH);
        Usage::of(&self.server).processor - before
    }
}

fn main() -> ExitCode {
    let with_racket = match env::args().nth(1).as_deref() {
        None => true,
        Some("--no-racket") => false,
        Some(_) => {
            eprintln!("usage: load [--no-racket]");
            return ExitCode::FAILURE;
        }
    };
    let files = rlimit::increase_nofile_limit(4096).expect("the limit can be read");
    assert!(files > 2100, "2,000 worlds need more than {files} file descriptors: see ulimit -n");

    let mut small = Bench::ours(100);
    println!(
        "| Server | Games | Pace of each | For | Updates a second | Median delay, ms | \
         99% within, ms | Server CPU, µs an update | Server memory, MB | Time stolen, % |\n{}|",
        "| --- ".repeat(10)
    );
    small.row(CLASS, STRETCH);
    let mut large = Bench::ours(1000);
    large.row(CLASS, 4 * STRETCH);
    let idle = large.idle_cost().as_secs_f64() * 1e3;
    small.row(Pace::InFlight(4), STRETCH);
    large.row(Pace::InFlight(4), STRETCH);
    let ours = Bench::ours(10).row(Pace::InFlight(16), STRETCH);
    let racket = with_racket.then(|| {
        let display = Display::start();
        Bench::racket(&display, 10).row(Pace::InFlight(16), STRETCH)
    });

    let (size, rest) = (large.games.update_size(), STRETCH.as_secs());
    println!("\nUpdates had about {size} bytes. None was lost, changed or out of order.");
    println!("With 2,000 silent worlds our server used {idle:.1} ms of CPU in {rest} s.");
    if let Some(racket) = racket {
        println!(
            "With 10 games it relayed {:.0} times as many updates as Racket's.",
            ours / racket
        );
    }
    ExitCode::SUCCESS
}
