//! Sound files. SoX and FFmpeg made those in `files/`: a quarter of a second of 440 Hz at half the
//! full height, and in stereo 660 Hz on the right.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use super::*;

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/sounds/files").join(name)
}

fn files() -> Vec<PathBuf> {
    let files: Vec<PathBuf> =
        fs::read_dir(file("")).unwrap().map(|it| it.unwrap().path()).collect();
    assert!(files.len() >= 8);
    files
}

#[test]
fn each_format_rate_and_depth_has_its_pitch_on_its_side() {
    for path in files() {
        let sound = sound_file(&path);
        let name = path.file_name().unwrap().to_str().unwrap();
        // These formats fill whole blocks.
        let is_padded = [".mp3", ".m4a", "adpcm.wav"].iter().any(|ending| name.ends_with(ending));
        let padding = if is_padded { 0.07 } else { 0.0001 };
        assert!((0.2499..0.25 + padding).contains(&sound_duration(&sound)), "{name}: {sound:?}");
        let [left, right] = channels(&sound);
        let on_right = if name.starts_with("stereo") { 660.0 } else { 440.0 };
        for (hertz, side) in [(440.0, &left), (on_right, &right)] {
            let found = strength(hertz, between(0.1, 0.2, side));
            assert!((found - 0.5).abs() < 0.04, "{name} has {found} of {hertz} Hz");
        }
        assert!(strength(660.0, between(0.1, 0.2, &left)) < 0.02, "{name}");
        assert_eq!(sound_bytes(&fs::read(&path).unwrap()), sound);
    }
}

#[test]
fn a_saved_sound_loads_with_the_same_samples() {
    let sound = sequence([rest(0.01), slide(200, 900, 0.1, Square), rest(0.01)]);
    assert_eq!(samples(&sound_bytes(&wav_of(&sound))), samples(&sound));
}

#[test]
fn a_wav_file_may_have_notes_of_an_odd_length_or_not_know_its_own() {
    let plain = wav_of(&noise(0.01));
    let mut with_note = [&plain[..36], b"note\x03\0\0\0abc\0", &plain[36..]].concat();
    with_note[4] += 12;
    assert_eq!(sound_bytes(&with_note), sound_bytes(&plain));
    // As a recorder writes it, which cannot go back to the header.
    for sizes in [[u32::MAX; 2], [0, 0], [36, 0], [0x7fff_f024, 0x7fff_f000], [0, 1920]] {
        let [whole, data] = sizes.map(u32::to_le_bytes);
        let streamed = [b"RIFF", &whole, &plain[8..40], &data, &plain[44..]].concat();
        assert_eq!(sound_bytes(&streamed), sound_bytes(&plain), "{sizes:?}");
    }
}

#[test]
fn a_file_is_read_again_only_if_its_size_or_its_time_has_changed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let saved_at = |second, sound: &Sound| {
        save_sound(sound, file.path());
        file.as_file().set_modified(UNIX_EPOCH + Duration::from_secs(second)).unwrap();
        sound_file(file.path())
    };
    let first = saved_at(1, &noise(0.01));
    assert_eq!(saved_at(1, &rest(0.01)), first);
    assert_ne!(saved_at(1, &rest(0.02)), first);
    assert_ne!(saved_at(2, &rest(0.01)), first);
}

#[test]
fn a_click_at_the_start_of_a_file_is_as_loud_as_it_was_saved() {
    let mut wav = wav_of(&rest(0.01));
    wav[44..46].copy_from_slice(&16384_i16.to_le_bytes());
    assert_eq!(samples(&sound_bytes(&wav))[..2], [0.5, 0.0]);
}

#[test]
fn a_file_of_whole_cycles_follows_itself_without_a_seam() {
    for name in ["stereo-22050.wav", "stereo-44100.ogg", "stereo-22050.flac", "gapless.mp3"] {
        let twice = samples(&sequence([sound_file(file(name)), sound_file(file(name))]));
        let found = strength(440.0, between(0.25 - 0.5 / 110.0, 0.25 + 0.5 / 110.0, &twice));
        assert!((found - 0.5).abs() < 0.04, "{name} has {found} at its seam");
    }
}

#[test]
fn an_mp3_file_that_gives_no_length_is_read_to_its_end() {
    // Its first frames are large, so a guess from them falls short.
    let seconds = sound_duration(&sound_bytes(include_bytes!("piped.mp3")));
    assert_near(seconds, 3.0, 0.1);
}

#[test]
fn a_bad_packet_is_skipped() {
    let mut mp3 = include_bytes!("piped.mp3").to_vec();
    let header = mp3[2000..].windows(2).position(|pair| pair == [0xff, 0xfb]).unwrap();
    mp3[2000 + header + 4..][..17].fill(0xff);
    let whole = sound_duration(&sound_bytes(include_bytes!("piped.mp3")));
    assert_near(sound_duration(&sound_bytes(&mp3)), whole - 0.05, 0.04);
}

#[test]
fn a_format_that_is_not_read_is_refused_by_its_name() {
    let midi = b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x04\0\xff\x2f\0";
    for (bytes, name) in [(&midi[..], "MIDI"), (include_bytes!("opus.ogg"), "Opus")] {
        let message = refusal(|| sound_bytes(bytes));
        assert!(message.contains(&format!("(its format is {name}; open it in")), "{message}");
    }
}

#[test]
fn a_file_that_is_missing_or_no_sound_is_named_with_the_cause() {
    let missing = refusal(|| sound_file("quack.ogg"));
    let start = "sound_file: `path` must be a file that can be read, but it is \"quack.ogg\" (";
    assert!(missing.starts_with(start), "{missing}");
    assert_eq!(
        refusal(|| sound_bytes(b"<html>")),
        "sound_bytes: `bytes` must be a WAV, Ogg Vorbis, MP3, M4A or FLAC sound, but it is 6 bytes \
         (it has another format; open it in a sound editor, and export it as Ogg Vorbis or WAV)"
    );
    assert!(refusal(|| sound_bytes(&[])).ends_with("(it is empty)"));
    assert!(refusal(|| sound_bytes(&wav_of(&noise(0.1))[..999])).ends_with("cut short)"));
    assert!(
        refusal(|| save_sound(&noise(1), file("no/such/folder.wav"))).contains("can be written")
    );
}

#[test]
fn a_file_past_ten_minutes_is_refused() {
    let mut wav = fs::read(file("mono-8000-8-bit.wav")).unwrap();
    let length: u32 = 8000 * 601;
    wav.resize(44 + length as usize, 128);
    wav[4..8].copy_from_slice(&(36 + length).to_le_bytes());
    wav[40..44].copy_from_slice(&length.to_le_bytes());
    assert!(refusal(|| sound_bytes(&wav)).ends_with("(it is more than 600 seconds long)"));
}

#[test]
fn a_damaged_file_loads_or_is_refused_in_our_words() {
    let mut chance = fastrand::Rng::with_seed(1);
    for path in files() {
        let whole = fs::read(&path).unwrap();
        for round in 0..40 {
            let mut bytes = whole.clone();
            match round % 3 {
                0 => bytes.truncate(chance.usize(..whole.len())),
                1 => bytes[chance.usize(..64)] = chance.u8(..),
                _ => bytes[chance.usize(..whole.len())] = chance.u8(..),
            }
            if let Err(panic) = panic::catch_unwind(|| sound_bytes(&bytes)) {
                let message = panic.downcast::<String>().map_or(String::new(), |text| *text);
                assert!(message.starts_with("sound_bytes: "), "{path:?}, {round}: {message}");
            }
        }
    }
}
