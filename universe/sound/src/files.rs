//! Loading and saving sounds.

use std::io::Cursor;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};
use universe_base::argument::Arguments;
use universe_base::cache::Cache;
use universe_base::files;

use super::RATE;
use super::decode::decode;
use super::tree::{Form, Sound};

/// There is room at first for five songs.
static SOUNDS: Cache<Sound> = Cache::new(256 << 20, bytes_of);
const SOUND: &str = "a WAV, Ogg Vorbis, MP3, M4A or FLAC sound";

/// The sound in a WAV, Ogg Vorbis, MP3, M4A or FLAC file. Panics if the file is missing or broken.
///
/// A relative `path` counts from the folder that the program is run in. A later call unpacks the
/// file only if it has changed. A web page has only the files in `assets/`.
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
    from_file(path.as_ref())
}

/// Not being generic, this is optimised even where its caller is not.
#[track_caller]
fn from_file(path: &Path) -> Sound {
    let args = Arguments("sound_file");
    let sound = args.succeed("path", "a file that can be read", &path, SOUNDS.of_file(path, load));
    args.succeed("path", SOUND, &path, sound)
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
    let value = format_args!("{} bytes", bytes.len());
    Arguments("sound_bytes").succeed("bytes", SOUND, &value, SOUNDS.of_bytes(bytes, load))
}

fn load(bytes: &[u8]) -> Result<Sound, String> {
    let clip = decode(bytes)?;
    let seconds = clip.seconds();
    Ok(Sound::new(Form::Clip(clip), seconds))
}

fn bytes_of(sound: &Sound) -> usize {
    if let Form::Clip(clip) = sound.form() { size_of_val(&clip.samples[..]) } else { 0 }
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
