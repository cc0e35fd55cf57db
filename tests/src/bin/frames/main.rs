//! What a frame costs: `to_draw`'s work, and all work up to the finished buffer of a window.

mod bare;
mod compare;
mod everyday;
mod games;
mod process;
mod scenes;
mod skia;
mod timing;
#[cfg(feature = "vello")]
mod vello;

use std::hint::black_box;
use std::process::ExitCode;

use scenes::{SCENES, Scene, add_dab, balls};
use timing::{growing_frames, median, median_frame, milliseconds, window};
use universe::prelude::*;

const USAGE: &str = "\
usage: frames [OPTION]   prints \"SCENE MILLISECONDS\" for the median frame of twelve scenes
  --pictures DIR       also saves frame 10 of each scene
  --compare            runs every peer and all that follows, and prints a table with the ratios
  --vello [SCENE ...]  those and thirteen more beside vello_cpu; needs `--features vello`
  --enlarged           in a window twice as wide and as high
  --only SCENE         one scene, ten times over, for a profiler
  --games              the five games' own frames, at double density
  --growing            the 10th and the 10,000th frame of a painting, and of trails that fade
  --crowd              1,000 balls, and 10,000
  --bare               the first seven scenes on bare tiny-skia
  --first SCENE        only the first frame, with cold caches
  --bare-first SCENE   the same on bare tiny-skia";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn all_scenes() -> impl Iterator<Item = (&'static str, Scene)> {
    SCENES.into_iter().chain(everyday::SCENES)
}

fn run(arguments: &[&str]) -> process::Outcome<()> {
    let report = |name: &str, milliseconds: f64| println!("{name} {milliseconds:.4}");
    let ours = |zoom| {
        SCENES.iter().for_each(|(name, scene)| report(name, median_frame(window(scene, zoom))));
    };
    let index_of = |name: &str| {
        let names: Vec<&str> = all_scenes().map(|(name, _)| name).collect();
        let refusal = format!("there is no scene {name:?}, only {}", names.join(", "));
        names.iter().position(|known| *known == name).ok_or(refusal)
    };
    let scene_of = |name| index_of(name).map(|index| all_scenes().collect::<Vec<_>>()[index].1);
    match *arguments {
        [] => ours(1),
        ["--pictures", folder] => {
            std::fs::create_dir_all(folder)?;
            for (name, scene) in SCENES {
                save_image(&scene(10), format!("{folder}/{name}.png"));
            }
            ours(1);
        }
        ["--compare"] => compare::print_tables()?,
        #[cfg(feature = "vello")]
        ["--vello", ref names @ ..] => vello::print_table(names)?,
        ["--enlarged"] => ours(2),
        ["--only", name] => {
            let scene = scene_of(name)?;
            report(name, median((0..10).map(|_| median_frame(window(scene, 1))).collect()));
        }
        ["--games"] => games::print_table()?,
        ["--growing"] => {
            let add_trail =
                |t, trails| add_dab(t, overlay([rectangle(800, 600, 10, WHITE), trails]));
            for (name, step) in
                [("painting", add_dab as fn(u32, Image) -> Image), ("trails", add_trail)]
            {
                let times = growing_frames(step, 10_010);
                for frame in [10, 100, 10_000] {
                    report(
                        &format!("{name} {frame}"),
                        median(times[frame - 5..frame + 5].to_vec()),
                    );
                }
            }
        }
        ["--crowd"] => {
            for count in [1000, 10_000] {
                report(&count.to_string(), median_frame(window(|t| balls(count, t), 1)));
            }
        }
        ["--bare"] => {
            for ((name, _), scene) in SCENES.into_iter().zip(bare::scenes()) {
                let mut sheet = skia::Skia::new();
                report(name, median_frame(|t| scene(black_box(&mut sheet), t)));
            }
        }
        ["--first", name] => {
            let mut frame = window(scene_of(name)?, 1);
            report(name, milliseconds(|| frame(0)));
        }
        ["--bare-first", name] => {
            let scene =
                *bare::scenes().get(index_of(name)?).ok_or("it has only the first seven")?;
            let mut sheet = None;
            report(name, milliseconds(|| scene(black_box(sheet.insert(skia::Skia::new())), 0)));
        }
        ["--help"] => println!("{USAGE}"),
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
