//! Shows the value of `cargo universe try`. `UNIVERSE_OUT` names the file to save it in instead.

use std::any::type_name;
use std::fmt::Debug;
use std::path::{Path, PathBuf};

use universe_base::console::{Stream, print};
use universe_engine::program::describe;
use universe_sound::{Sound, save_sound, sound_duration};

use crate::files::save_screenshot;
use crate::prelude::*;
use crate::protocol::Fact;
use crate::sound::{play, waveform};
use crate::system;

/// A window is no smaller than this, so that it has room for its title bar's buttons.
const LEAST_SIZE: (f64, f64) = (240.0, 120.0);

/// A value. Rust takes the first `show` that fits it, of the four below.
pub struct Tried<'a, T>(pub &'a T);

impl Tried<'_, Image> {
    /// Prints it, and opens a window or saves it.
    pub fn show(&self) -> Result<(), String> {
        let (width, height) = (image_width(self.0), image_height(self.0));
        say(&format!("{:?}, which is {width} by {height}", self.0));
        if let Some(file) = out_file("png")? {
            return save_screenshot(self.0, &file).map_err(|error| error.to_string());
        }
        let paper =
            rectangle(width.max(LEAST_SIZE.0), height.max(LEAST_SIZE.1), Solid, WHITE_SMOKE);
        let picture = overlay([self.0.clone(), rectangle(width, height, Solid, WHITE), paper]);
        in_window(big_bang(false).name("Image").to_draw(move |_| picture.clone()))
    }
}

impl Tried<'_, Sound> {
    /// Prints it, and plays or saves it.
    pub fn show(&self) -> Result<(), String> {
        say(&format!("{:?}", self.0));
        if let Some(file) = out_file("wav")? {
            if system::exists(&file).unwrap_or(true) {
                return Err(format!("{} is there already; name another file", file.display()));
            }
            save_sound(self.0, &file);
            return Ok(());
        }
        let (sound, picture) = (self.0.clone(), waveform(self.0, 400, 120));
        let player = big_bang(false).name("Sound").to_draw(move |_| picture.clone());
        let player = player.stop_when(|has_begun| *has_begun);
        let player = player.close_after(sound_duration(&sound) + 0.3);
        in_window(player.on_tick(move |_| play(true, sound.clone())))
    }
}

/// For a value that can be printed.
pub trait ShowDebug {
    /// Prints it.
    fn show(&self) -> Result<(), String>;
}

impl<T: Debug> ShowDebug for Tried<'_, T> {
    fn show(&self) -> Result<(), String> {
        show_text((type_name::<T>() != "()").then(|| describe(self.0)))
    }
}

/// For one that cannot.
pub trait ShowAnything {
    /// Prints its type.
    fn show(&self) -> Result<(), String>;
}

impl<T> ShowAnything for &Tried<'_, T> {
    fn show(&self) -> Result<(), String> {
        show_text(Some(format!("a `{}`, which has no `Debug` to print it", type_name::<T>())))
    }
}

fn show_text(text: Option<String>) -> Result<(), String> {
    text.iter().for_each(|text| say(text));
    match system::var_os("UNIVERSE_OUT") {
        Some(_) => Err("--out saves an image or a sound, and this is neither".to_owned()),
        None => Ok(()),
    }
}

fn say(line: &str) {
    print(Stream::Output, &format!("{line}\n"));
}

fn out_file(extension: &str) -> Result<Option<PathBuf>, String> {
    // A page shows the file, and keeps its game.
    let for_page = cfg!(target_family = "wasm").then(|| format!("value.{extension}").into());
    let Some(file) = system::var_os("UNIVERSE_OUT").or(for_page) else { return Ok(None) };
    if Path::new(&file).extension().is_none_or(|it| !it.eq_ignore_ascii_case(extension)) {
        return Err(format!("--out must end in .{extension} for this, but it is {file:?}"));
    }
    Ok(Some(file.into()))
}

fn in_window(program: BigBang<bool>) -> Result<(), String> {
    Fact::Showing.tell();
    let outcome = program.try_run();
    outcome.map(drop).map_err(|error| format!("{error}\n`--out FILE` saves it, with no window"))
}
