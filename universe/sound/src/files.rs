//! Loading and saving sounds.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::io::Cursor;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use hound::{SampleFormat, WavSpec, WavWriter};
use universe_base::argument::Arguments;
use universe_base::files;

use super::RATE;
use super::decode::decode;
use super::tree::{Form, Sound, hash};

/// The files that were loaded last, by the hash of their bytes, with the newest first.
/// A handler may well load the same one on every tick.
static LOADED: Mutex<VecDeque<(u64, Sound)>> = Mutex::new(VecDeque::new());
const MOST_LOADED_SECONDS: f64 = 1200.0;
const MOST_LOADED_FILES: usize = 256;

/// The sound in a WAV, Ogg Vorbis, MP3, M4A or FLAC file. Panics if the file is missing or broken.
///
/// A relative `path` counts from the folder that the program is run in. Each call reads the file,
/// though only the first unpacks it. A web page has only the files in `assets/`.
///
/// ```
/// # use universe::sound::*;
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("beep.wav");
/// save_sound(&tone(440, 0.5, Sine), &path);
/// assert_eq!(sound_duration(&sound_file(&path)), 0.5);
/// ```
#[track_caller]
pub fn sound_file(path: impl AsRef<Path>) -> Sound {
    let (args, path) = (Arguments("sound_file"), path.as_ref());
    let bytes = args.succeed("path", "a file that can be read", &path, files::read(path));
    load(args, "path", &path, &bytes)
}

/// The sound in the `bytes` of a file that [`sound_file`] reads. Panics if they are broken.
///
/// `sound_bytes(include_bytes!("quack.ogg"))` builds a file that lies beside your source into the
/// program, which then runs from any folder, and as a web page.
///
/// ```
/// # use universe::sound::*;
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("beep.wav");
/// save_sound(&noise(0.1), &path);
/// assert_eq!(sound_bytes(&std::fs::read(&path).unwrap()), sound_file(&path));
/// ```
#[track_caller]
pub fn sound_bytes(bytes: &[u8] /* include_bytes!("a.ogg"), or use sound_file */) -> Sound {
    load(Arguments("sound_bytes"), "bytes", &format_args!("{} bytes", bytes.len()), bytes)
}

#[track_caller]
fn load(args: Arguments, argument: &str, value: &dyn Debug, bytes: &[u8]) -> Sound {
    let key = hash(bytes);
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    let known = loaded.iter().position(|(other, _)| *other == key);
    let sound = match known.and_then(|index| loaded.remove(index)) {
        Some((_, sound)) => sound,
        None => {
            let rule = "a WAV, Ogg Vorbis, MP3, M4A or FLAC sound";
            let clip = args.succeed(argument, rule, value, decode(bytes));
            let seconds = clip.seconds();
            Sound::new(Form::Clip(clip), seconds)
        }
    };
    loaded.push_front((key, sound.clone()));
    loaded.truncate(MOST_LOADED_FILES);
    while loaded.iter().map(|(_, sound)| sound.seconds()).sum::<f64>() > MOST_LOADED_SECONDS {
        loaded.pop_back();
    }
    sound
}

/// Writes `sound` to a WAV file, as the speaker would play it. Panics if it can't be written.
///
/// ```
/// # use universe::sound::*;
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("jump.wav");
/// save_sound(&slide(200, 800, 0.2, Square), &path);
/// assert!(std::fs::read(&path).unwrap().starts_with(b"RIFF"));
/// ```
#[track_caller]
pub fn save_sound(sound: &Sound, path: impl AsRef<Path>) {
    let (args, path) = (Arguments("save_sound"), path.as_ref());
    args.succeed("path", "a file that can be written", &path, write_wav(sound, path));
}

fn write_wav(sound: &Sound, path: &Path) -> hound::Result<()> {
    let sample_format = SampleFormat::Int;
    let spec = WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, spec)?;
    for sample in sound.frames().flatten() {
        writer.write_sample((sample * 32768.0).round() as i16)?;
    }
    writer.finalize()?;
    Ok(files::write(path, bytes.get_ref())?)
}
