//! The five games' own frames at double density, as they replay the gallery's recordings.

use std::path::Path;
use std::process::Stdio;
use std::{env, fs};

use crate::process::{Outcome, TESTS, command, output_of};

/// Each frame's time is the least of this many replays.
const ROUNDS: usize = 9;
const GAMES: [&str; 5] = ["qbert", "boxout", "duck", "examples/boxes", "examples/platformer"];

pub fn print_table() -> Outcome<()> {
    let build = "build --quiet --release -p tests -p qbert -p boxout -p duck -p universe \
                 --bin qbert --bin boxout --bin duck --example boxes --example platformer";
    output_of(command(env!("CARGO"), &[]).args(build.split_whitespace()).current_dir(TESTS))?;
    let this_program = env::current_exe()?;
    println!(
        "| Milliseconds a frame, at double density | Frames | Median | 95% within | Slowest |"
    );
    println!("| --- | ---: | ---: | ---: | ---: |");
    for game in GAMES {
        let name = game.trim_start_matches("examples/");
        let program = this_program.with_file_name(game);
        let rounds =
            (0..ROUNDS).map(|_| frame_times(&program, name)).collect::<Outcome<Vec<_>>>()?;
        let least = |frame| rounds.iter().map(|times| times[frame]).fold(f64::MAX, f64::min);
        let mut times: Vec<f64> = (0..rounds[0].len()).map(least).collect();
        times.sort_by(f64::total_cmp);
        let last = times.len().checked_sub(1).ok_or("a game drew no frames")?;
        let [median, most, slowest] = [50, 95, 100].map(|percent| times[last * percent / 100]);
        println!("| {name} | {} | {median:.2} | {most:.2} | {slowest:.2} |", times.len());
    }
    Ok(())
}

/// The milliseconds of each frame of each window, but for their first.
fn frame_times(program: &Path, name: &str) -> Outcome<Vec<f64>> {
    let folder = tempfile::tempdir()?;
    // Saving a picture takes longer than any frame, and would count as part of one.
    let recording = fs::read_to_string(format!("{TESTS}/../docs/gallery/{name}.rec"))?;
    let lines = recording.split_inclusive('\n').filter(|line| !line.starts_with("(screenshot "));
    fs::write(folder.path().join("game.rec"), lines.collect::<String>())?;
    let mut replay = command(program, &[]);
    replay
        .current_dir(&folder)
        .env("UNIVERSE_REPLAY", "game.rec")
        .envs([("UNIVERSE_HEADLESS", "1"), ("UNIVERSE_TIME_FRAMES", "1")])
        .stderr(Stdio::null());
    let log = output_of(&mut replay)?;
    let lists = log.lines().filter_map(|line| Some(line.split_once("frame times:")?.1));
    Ok(lists.flat_map(str::split_whitespace).map(str::parse).collect::<Result<_, _>>()?)
}
