//! Programs that make sound, and save data.

use std::hint::black_box;

use universe::{game::*, prelude::*, sound::*};

use crate::card;

/// A tone that rises for a minute. A digit sets its volume, in quarters.
pub fn siren() {
    big_bang(4)
        .on_key(|quarters, key| key.to_string().parse().unwrap_or(quarters))
        .to_music(|quarters: &u8| louder(f64::from(*quarters) / 4.0, slide(200, 400, 60, Sine)))
        .to_draw(|_| card("Siren"))
        .run();
}

/// The world says whether it hums.
pub fn organ(hums: bool) {
    big_bang(hums)
        .on_key(press)
        .to_music(|hums| if *hums { tone(200, 2, Sine) } else { silence() })
        .mute_key('m')
        .to_draw(|_| card("Organ"))
        .run();
}

fn press(hums: bool, key: Key) -> Package<bool> {
    let chord = together([slide(300, 900, 0.1, Sawtooth), note("E5", 0.1, Sine)]);
    let file = include_bytes!("../../../universe/tests/sounds/files/stereo-44100.ogg");
    match key {
        Key::Char('a') => play(hums, sequence([chord, fade_out(0.1, noise(0.1))])),
        Key::Char('o') => play(hums, sound_bytes(file)),
        Key::Char('f') => (0..100).fold(hums.into(), |all, _| all.play(tone(100, 1, Square))),
        Key::Char('h') => (!hums).into(),
        Key::Char('l') => loop {
            black_box(hums);
        },
        _ => hums.into(),
    }
}

/// Counts keys. `q` starts another run, whose title has what each run so far began with.
pub fn counter() {
    let mut starts = Vec::new();
    loop {
        let first: u32 = remembered("count", 0);
        starts.push(first);
        big_bang(first)
            .name(format!("From {starts:?}"))
            .on_key(|n, key| if key == Key::Char('q') { stop_with(n) } else { (n + 1).into() })
            .remember("count", |count| *count)
            .close_on_stop(true)
            .to_draw(|count| card(&count.to_string()))
            .run();
    }
}

/// Its score is the number of keys.
pub fn best() {
    big_bang(0_u32)
        .on_key(|score, _| score + 1)
        .remember_best("best", |score| *score, |_, scene| scene)
        .remember("count", |score| *score)
        .to_draw(|score| card(&score.to_string()))
        .run();
}
