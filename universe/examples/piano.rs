//! A piano that remembers your song.

use universe::{game::*, prelude::*, sound::*};

/// The keys that play `NOTES`.
const KEYS: &str = "asdfghjk";
const NOTES: [&str; 8] = ["C4", "D4", "E4", "F4", "G4", "A4", "B4", "C5"];
const KEY_WIDTH: f64 = 80.0;
const KEY_HEIGHT: f64 = 140.0;
/// The top left corner of the first key.
const CORNER: Posn = Posn { x: 10.0, y: 40.0 };

#[derive(Clone, Debug)]
struct Piano {
    /// The names of the notes so far, up to 32.
    song: Vec<String>,
    is_looping: bool,
}

fn main() {
    big_bang(Piano { song: remembered("song", Vec::new()), is_looping: false })
        .name("Piano")
        .on_key(press)
        .on_mouse(touch)
        .touch_buttons(|_| vec![(Key::Space, "Loop"), (Key::Backspace, "Clear")])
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

/// A letter plays its note. Space loops the song, and Backspace clears it.
fn press(piano: Piano, key: Key) -> Package<Piano> {
    match key.lowercase() {
        Key::Space => Piano { is_looping: !piano.is_looping, ..piano }.into(),
        Key::Backspace => play(Piano { song: Vec::new(), ..piano }, fade_out(0.2, noise(0.2))),
        Key::Char(letter) if let Some(index) = KEYS.find(letter) => add(piano, NOTES[index]),
        _ => piano.into(),
    }
}

/// Plays the key under a click or a finger.
fn touch(piano: Piano, x: f64, y: f64, event: MouseEvent) -> Package<Piano> {
    let at = make_posn(x, y) - CORNER;
    let index = (at.x / KEY_WIDTH) as usize;
    let is_on_a_key = at.x >= 0.0 && index < NOTES.len() && at.y >= 0.0 && at.y < KEY_HEIGHT;
    if event == MouseEvent::ButtonDown && is_on_a_key {
        add(piano, NOTES[index])
    } else {
        piano.into()
    }
}

/// Plays a note, and adds it to the song if that has room and is not looping.
fn add(mut piano: Piano, name: &str) -> Package<Piano> {
    if piano.song.len() < 32 && !piano.is_looping {
        piano.song.push(name.to_owned());
    }
    play(piano, strike(name))
}

/// The whole song, while it loops.
fn music(piano: &Piano) -> Sound {
    if piano.is_looping { sequence(piano.song.iter().map(|name| strike(name))) } else { silence() }
}

/// The keys, the song, and the wave of the music.
fn draw(piano: &Piano) -> Image {
    let ivory = rectangle(KEY_WIDTH - 4.0, KEY_HEIGHT - 4.0, Solid, IVORY);
    let key = overlay([ivory, rectangle(KEY_WIDTH, KEY_HEIGHT, Solid, DIM_GRAY)]);
    let keys = beside(KEYS.chars().map(|it| overlay([text(it, 24, BLACK), key.clone()])));
    let help = text("Space loops your song, and Backspace clears it", 18, BLACK);
    let song = above(piano.song.chunks(16).map(|row| text(row.join(" "), 18, NAVY)));
    let below = above([keys, waveform(&music(piano), 640, 80), song]);
    let scene = place_image(help, 330, 20, empty_scene(660, 310));
    place_image_align(below, CORNER.x, CORNER.y, XPlace::Left, YPlace::Top, scene)
}

#[test]
fn a_click_plays_the_key_under_it() {
    let piano = Piano { song: Vec::new(), is_looping: false };
    let mut run = simulate(big_bang(piano).on_mouse(touch).to_draw(draw));
    run.click(50, 100).click(640, 170).click(655, 100).click(50, 200);
    assert_eq!(run.played(), [strike("C4"), strike("C5")]);
}
