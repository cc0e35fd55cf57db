//! Puts `qbert server` under load beside a bare relay and Racket, and prints the figures in Markdown.
//!
//! `cargo run --release -p tests --bin load`, on Linux.

mod bench;
mod games;
mod relay;
mod shared;
mod soak;
mod usage;
mod wire;

use std::env;
use std::process::ExitCode;
use std::time::Duration;

use bench::{Bench, Figures};
use games::Pace;
use relay::Game;
use tests::Display;
use wire::Wire;

const USAGE: &str =
    "usage: load [--no-racket | --tcp | --websocket | --racket | --shared | --soak MINUTES]";
const CLASS: Pace = Pace::PerSecond(28);
/// The servers take turns, so that a change in the machine's speed is the same for both.
const RUNS: usize = 10;
/// The aim for 99% of the updates of a class, in ms.
const AIM: f64 = 5.0;

fn main() -> ExitCode {
    let files = rlimit::increase_nofile_limit(8192).expect("the limit can be read");
    assert!(files > 4100, "4,000 worlds need more than {files} file descriptors: see ulimit -n");
    let arguments: Vec<String> = env::args().skip(1).collect();
    let both = [Wire::Tcp, Wire::WebSocket];
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => {
            compare_with_relay(&both);
            compare_with_racket();
        }
        ["--no-racket"] => compare_with_relay(&both),
        ["--tcp"] => compare_with_relay(&[Wire::Tcp]),
        ["--websocket"] => compare_with_relay(&[Wire::WebSocket]),
        ["--racket"] => compare_with_racket(),
        ["--shared"] => {
            shared::compare_with_relay();
            shared::time_a_late_join();
        }
        ["--soak", minutes] if let Ok(minutes) = minutes.parse() => soak::run(minutes),
        ["--be-relay-for-Tcp"] => relay::serve(Wire::Tcp, Game::Pairs),
        ["--be-relay-for-WebSocket"] => relay::serve(Wire::WebSocket, Game::Pairs),
        ["--be-relay-for-rooms"] => relay::serve(Wire::WebSocket, Game::Rooms),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

/// The runs of one server on one load.
struct Runs(Vec<Figures>);

impl Runs {
    fn sorted(&self, figure: fn(&Figures) -> f64) -> Vec<f64> {
        let mut values: Vec<f64> = self.0.iter().map(figure).collect();
        values.sort_by(f64::total_cmp);
        values
    }

    fn median(&self, figure: fn(&Figures) -> f64) -> f64 {
        let values = self.sorted(figure);
        values[values.len() / 2].midpoint(values[(values.len() - 1) / 2])
    }

    fn most(&self, figure: fn(&Figures) -> f64) -> f64 {
        self.sorted(figure)[self.0.len() - 1]
    }
}

fn take_turns(benches: &mut [Bench; 2], pace: Pace, runs: usize, seconds: f64) -> [Runs; 2] {
    let mut results = [Runs(Vec::new()), Runs(Vec::new())];
    for _ in 0..runs {
        for (bench, results) in benches.iter_mut().zip(&mut results) {
            results.0.push(bench.run(pace, Duration::from_secs_f64(seconds)));
        }
    }
    results
}

fn compare_with_relay(wires: &[Wire]) {
    println!(
        "| Players | Server | CPU for an update, µs | Median delay, ms | 99% within, ms | \
         Runs with 99% within {AIM} ms | Memory, MB | Updates a second at full speed | With 4 in flight |\n{}|",
        "| --- ".repeat(9)
    );
    let mut remarks = Vec::new();
    for &wire in wires {
        let mut large = [Bench::bare_relay(wire, 1000), Bench::ours(wire, 1000)];
        let class = take_turns(&mut large, CLASS, RUNS, 2.0);
        let idle = large[1].idle_cost(Duration::from_secs(2)).as_secs_f64() * 1e3;
        let size = large[1].games.update_size();
        drop(large);
        let mut small = [Bench::bare_relay(wire, 100), Bench::ours(wire, 100)];
        let [one, four] =
            [1, 4].map(|count| take_turns(&mut small, Pace::InFlight(count), RUNS / 2, 0.7));
        for (index, name) in ["The bare relay", "`qbert server`"].into_iter().enumerate() {
            print_row(wire, name, &class[index], [&one[index], &four[index]]);
        }
        let cost = class[1].median(|run| run.cost) / class[0].median(|run| run.cost);
        let [one, four] = [one, four].map(|[relay, ours]| {
            100.0 * ours.median(|run| run.per_second) / relay.median(|run| run.per_second)
        });
        let stolen =
            class[0].most(|it| it.percent_stolen).max(class[1].most(|it| it.percent_stolen));
        remarks.push(format!(
            "{wire:?}: {cost:.2} times the relay's CPU, and {one:.0}% and {four:.0}% of its rates. Updates had {size} \
             bytes. With 2,000 silent worlds it used {idle:.1} ms of CPU in 2 s. At most \
             {stolen:.1}% of a run's time was stolen."
        ));
    }
    println!("\n{}\nNo update was lost, changed or out of order.", remarks.join("\n"));
}

fn print_row(wire: Wire, name: &str, class: &Runs, [one, four]: [&Runs; 2]) {
    let high_delays = class.sorted(|run| run.high_delay);
    println!(
        "| {wire:?} | {name} | {:.1} | {:.2} | {:.1} to {:.1} | {} of {RUNS} | {:.1} | {:.0} | {:.0} |",
        class.median(|run| run.cost),
        class.median(|run| run.median_delay),
        high_delays[0],
        high_delays[RUNS - 1],
        high_delays.iter().filter(|delay| **delay <= AIM).count(),
        class.most(|run| run.megabytes),
        one.median(|run| run.per_second),
        four.median(|run| run.per_second),
    );
}

fn compare_with_racket() {
    let display = Display::start();
    let mut benches = [Bench::racket(&display, 10), Bench::ours(Wire::Tcp, 10)];
    let runs = take_turns(&mut benches, Pace::InFlight(16), 3, 2.0);
    let [racket, ours] = runs.map(|runs| runs.median(|run| run.per_second));
    println!(
        "With 10 games and 16 updates in flight for each, Racket without its log relayed \
         {racket:.0} a second, and ours {ours:.0}: {:.0} times as many.",
        ours / racket
    );
}
