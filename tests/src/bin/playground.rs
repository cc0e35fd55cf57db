//! Measures `cargo universe playground` with real requests, as `docs/playground.md` quotes it.
//!
//! `playground [STUDENTS [MINUTES]]`. It needs Linux. `CARGO_UNIVERSE` names a release build of the
//! command, and `WASM_RUST` is as for the tests.

use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tests::playground::Playground;
use tests::student::{TEMPLATE, changed};

const RUNS: usize = 9;
/// Each student runs once in this time, and pauses in their typing so often in between.
const ROUND: Duration = Duration::from_secs(30);
const CHECKS: u32 = 5;

fn main() {
    let number = |index, usual| {
        env::args().nth(index).map_or(usual, |it| it.parse().expect("it is a number"))
    };
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let playground = Playground::start(folder.path(), "--port 0 --data data");
    let alone = one_student(&playground);
    class(&playground, number(1, 100), number(2, 20), alone);
}

fn edited(number: usize) -> String {
    changed(TEMPLATE, "SPEED: f64 = 3.0", &format!("SPEED: f64 = 3.{number}"))
}

/// Gives the seconds, and the bytes that came.
fn run(playground: &Playground, student: &str, code: &str) -> (f64, usize) {
    let start = Instant::now();
    let answer = playground.order(student, "run", code);
    assert_eq!(answer.content["is_built"], true, "{}", answer.content);
    (start.elapsed().as_secs_f64(), answer.size)
}

/// Gives the seconds of a run.
fn one_student(playground: &Playground) -> f64 {
    let before = cpu_seconds(playground);
    let runs: Vec<_> = (0..RUNS).map(|number| run(playground, "alone", &edited(number))).collect();
    let cpu = (cpu_seconds(playground) - before) / RUNS as f64;
    let seconds = at_share(runs.iter().map(|it| it.0).collect(), 0.5);
    println!("a run: {seconds:.2} s, {cpu:.2} s of CPU, and {} bytes", runs[RUNS - 1].1);
    let new_call =
        changed(TEMPLATE, "star(14, Solid, GOLD)", "rotate(at.y, triangle(14, Solid, GOLD))");
    println!("with two new calls: {} bytes", run(playground, "alone", &new_call).1);
    let before = cpu_seconds(playground);
    (0..RUNS).for_each(|number| drop(playground.order("alone", "check", &edited(number))));
    println!("a check: {:.2} s of CPU", (cpu_seconds(playground) - before) / RUNS as f64);
    seconds
}

fn class(playground: &Playground, students: u32, minutes: u32, alone: f64) {
    let start = Instant::now();
    let student = |number: u32| {
        let (name, mut runs, mut checks) = (number.to_string(), Vec::new(), 0);
        let mut chance = fastrand::Rng::with_seed(number.into());
        for round in 0..2 * minutes {
            // Each comes at a moment of its own, so some come together.
            let mut moments: Vec<_> =
                (0..=CHECKS).map(|it| (ROUND.mul_f64(chance.f64()), it == 0)).collect();
            moments.sort();
            for (moment, is_run) in moments {
                thread::sleep((ROUND * round + moment).saturating_sub(start.elapsed()));
                let code = edited(chance.usize(..1_000_000));
                if is_run {
                    runs.push(run(playground, &name, &code).0);
                } else {
                    checks += u32::from(playground.order(&name, "check", &code).status == 200);
                }
            }
        }
        (runs, checks)
    };
    let all: Vec<(Vec<f64>, u32)> = thread::scope(|scope| {
        let students: Vec<_> =
            (0..students).map(|number| scope.spawn(move || student(number))).collect();
        for minute in 1..=minutes {
            thread::sleep((2 * ROUND * minute).saturating_sub(start.elapsed()));
            println!("after {minute} min the server has {} MB", megabytes(playground));
        }
        students.into_iter().map(|it| it.join().expect("each run is built")).collect()
    });
    let runs: Vec<f64> = all.iter().flat_map(|it| it.0.clone()).collect();
    for share in [0.5, 0.95] {
        let seconds = at_share(runs.clone(), share);
        println!(
            "{:.0}% of {} runs: {seconds:.2} s, or {:.1} times one alone",
            share * 100.0,
            runs.len(),
            seconds / alone
        );
    }
    let checks: u32 = all.iter().map(|it| it.1).sum();
    println!("{checks} of {} checks were answered", runs.len() as u32 * CHECKS);
}

fn at_share(mut numbers: Vec<f64>, share: f64) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers.get((numbers.len() as f64 * share) as usize).copied().unwrap_or_default()
}

fn proc_file(playground: &Playground, name: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{name}", playground.process.id())).expect("this is Linux")
}

/// The server's own, and those of its children that have ended.
fn cpu_seconds(playground: &Playground) -> f64 {
    proc_file(playground, "stat")
        .split(' ')
        .skip(13)
        .take(4)
        .flat_map(str::parse::<f64>)
        .sum::<f64>()
        / 100.0
}

fn megabytes(playground: &Playground) -> u64 {
    let pages =
        proc_file(playground, "statm").split(' ').nth(1).and_then(|it| it.parse::<u64>().ok());
    pages.unwrap_or_default() * 4096 / 1_000_000
}
