//! Runs every peer, and prints the figures and their ratios as Markdown.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::process::{Outcome, TESTS, command, output_of};
use crate::scenes::SCENES;
use crate::timing::median;

const PYGAME: &str = "pygame-ce==2.5.8";
/// Each figure is the median of this many processes, and the programs take turns.
const ROUNDS: usize = 3;
/// A first frame happens once in a process, so it takes more of them.
const FIRST_FRAME_ROUNDS: usize = 15;

const STUDENT_MAIN: &str = r#"
mod scenes;
#[expect(dead_code)]
mod timing;

fn main() {
    for (name, scene) in scenes::SCENES {
        println!("{name} {}", timing::median_frame(timing::window(scene, 1)));
    }
}"#;

pub fn print_tables() -> Outcome<()> {
    if cfg!(debug_assertions) {
        return Err("a fair comparison needs `cargo run --release`".into());
    }
    let (folder, this_program) = (tempfile::tempdir()?, env::current_exe()?);
    let frames = |arguments: &[&str]| command(&this_program, arguments);
    let peers = [
        frames(&[]),
        command("racket", &[&format!("{TESTS}/racket/frames.rkt")]),
        pygame(&folder.path().join("python"))?,
        frames(&["--bare"]),
        frames(&["--enlarged"]),
        student_crate(&folder.path().join("student"))?,
    ];
    eprintln!("measuring");
    let [ours, racket, pygame, bare, enlarged, student] = medians(peers, ROUNDS)?;
    let [crowd] = medians([frames(&["--crowd"])], FIRST_FRAME_ROUNDS)?;
    let (mut first, mut bare_first) = (Vec::new(), Vec::new());
    for (name, _) in &SCENES[..bare.len()] {
        let both = [frames(&["--first", name]), frames(&["--bare-first", name])];
        let [ours, bare] = medians(both, FIRST_FRAME_ROUNDS)?;
        first.extend(ours);
        bare_first.extend(bare);
    }

    let (against_racket, against_pygame) = (ratios(&racket, &ours), ratios(&pygame, &ours));
    print_table(&[
        ("**universe**, ms", &ours),
        ("Racket, ms", &racket),
        ("pygame-ce, ms", &pygame),
        ("Times as fast as Racket", &against_racket),
        ("Times as fast as pygame-ce", &against_pygame),
    ]);
    for (peer, ratios) in [("Racket", &against_racket), ("pygame-ce", &against_pygame)] {
        println!(
            "The geometric mean of the ratios to {peer} is {}.",
            figure(geometric_mean(ratios))
        );
    }
    println!();
    print_table(&[
        ("Enlarged to 1600 by 1200, ms", &enlarged),
        ("Not optimised", &student),
        ("First frame", &first),
        ("Bare tiny-skia", &bare),
        ("Its first frame", &bare_first),
    ]);
    let (many, ratio) = (figure(crowd[1]), crowd[1] / crowd[0]);
    println!("10,000 balls take {many} ms, which is {ratio:.1} times what 1,000 take.");
    Ok(())
}

/// Installs pygame-ce in `folder`, and gives the command that measures it.
fn pygame(folder: &Path) -> Outcome<Command> {
    eprintln!("installing {PYGAME}");
    output_of(command("python3", &["-m", "venv"]).arg(folder))?;
    let python = folder.join("bin/python");
    let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", PYGAME];
    output_of(&mut command(&python, &install))?;
    Ok(command(python, &[&format!("{TESTS}/python/frames.py")]))
}

/// Builds the scenes in `folder`, in a crate with no profile settings, and gives its command.
fn student_crate(folder: &Path) -> Outcome<Command> {
    eprintln!("building a crate with no profile settings");
    let library = format!("{TESTS}/../universe");
    let package = "[package]\nname = \"student\"\nedition = \"2024\"";
    let manifest = format!("{package}\n[dependencies]\nuniverse.path = {library:?}\n");
    fs::create_dir_all(folder.join("src"))?;
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(format!("{TESTS}/../Cargo.lock"), folder.join("Cargo.lock"))?;
    fs::write(folder.join("src/main.rs"), STUDENT_MAIN)?;
    fs::write(folder.join("src/scenes.rs"), include_str!("scenes.rs"))?;
    fs::write(folder.join("src/timing.rs"), include_str!("timing.rs"))?;
    let build = ["build", "--quiet", "--target-dir", "target"];
    output_of(command(env!("CARGO"), &build).current_dir(folder))?;
    Ok(command(folder.join("target/debug/student"), &[]))
}

/// For each command, the median of the number that ends each line of its output.
fn medians<const N: usize>(mut commands: [Command; N], rounds: usize) -> Outcome<[Vec<f64>; N]> {
    let mut runs: [Vec<Vec<f64>>; N] = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (command, runs) in commands.iter_mut().zip(&mut runs) {
            let output = output_of(command)?;
            let numbers = output.lines().filter_map(|line| line.split(' ').next_back());
            runs.push(numbers.map(str::parse).collect::<Result<_, _>>()?);
        }
    }
    Ok(runs.map(|runs| {
        (0..runs[0].len()).map(|line| median(runs.iter().map(|run| run[line]).collect())).collect()
    }))
}

/// A row for each scene. A column may end early.
fn print_table(columns: &[(&str, &[f64])]) {
    let titles: Vec<&str> = columns.iter().map(|&(title, _)| title).collect();
    println!("| Scene | {} |\n| --- |{}", titles.join(" | "), " ---: |".repeat(titles.len()));
    for (row, (name, _)) in SCENES.iter().enumerate() {
        let cell =
            |(_, column): &(&str, &[f64])| column.get(row).copied().map(figure).unwrap_or_default();
        println!("| {name} | {} |", columns.iter().map(cell).collect::<Vec<_>>().join(" | "));
    }
    println!();
}

fn ratios(theirs: &[f64], ours: &[f64]) -> Vec<f64> {
    theirs.iter().zip(ours).map(|(theirs, ours)| theirs / ours).collect()
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
}

/// To two digits, or to a whole number if that has more.
pub fn figure(number: f64) -> String {
    format!("{number:.*}", (1.0 - number.log10().floor()).clamp(0.0, 4.0) as usize)
}
