//! A piano that remembers your song.

use universe::{game::*, prelude::*, sound::*};

/// The keys that play `NOTES`.
const KEYS: &str = "asdfghjk";
const NOTES: [&str; 8] = ["C4", "D4", "E4", "F4", "G4", "A4", "B4", "C5"];

#[derive(Clone, Debug)]
struct Piano {
    /// The names of the notes so far, up to 32.
    song: Vec<String>,
    is_looping: bool,
}

fn main() {
    big_bang(Piano { song: remembered("song", Vec::new()), is_looping: false })
        .on_key(press)
        .to_music(music)
        .remember("song", |piano| piano.song.clone())
        .to_draw(draw)
        .run();
}

/// A note that dies away, with a quiet copy an octave higher.
fn strike(name: &str) -> Sound {
    let string = note(name, 0.4, Triangle);
    fade_out(0.4, together([string.clone(), louder(0.3, faster(2, string))]))
}

/// Plays a note and adds it to the song. Space loops the song, and Backspace clears it.
fn press(mut piano: Piano, key: Key) -> Package<Piano> {
    match key.lowercase() {
        Key::Space => Piano { is_looping: !piano.is_looping, ..piano }.into(),
        Key::Backspace => play(Piano { song: Vec::new(), ..piano }, fade_out(0.2, noise(0.2))),
        Key::Char(letter) if let Some(index) = KEYS.find(letter) => {
            if piano.song.len() < 32 && !piano.is_looping {
                piano.song.push(NOTES[index].to_owned());
            }
            play(piano, strike(NOTES[index]))
        }
        _ => piano.into(),
    }
}

/// The whole song, while it loops.
fn music(piano: &Piano) -> Sound {
    if piano.is_looping { sequence(piano.song.iter().map(|name| strike(name))) } else { silence() }
}

/// The keys, the song, and the wave of the music.
fn draw(piano: &Piano) -> Image {
    let key = |letter: char| overlay([text(letter, 24, BLACK), rectangle(80, 140, Outline, GRAY)]);
    let help = text("Space loops your song, and Backspace clears it", 16, BLACK);
    let song = text(piano.song.join(" "), 12, NAVY);
    let lines = [help, beside(KEYS.chars().map(key)), waveform(&music(piano), 640, 80), song];
    overlay([above(lines), empty_scene(660, 280)])
}
