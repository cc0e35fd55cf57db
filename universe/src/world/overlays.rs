//! What the library draws over a student's scene: the game pad, and news of the network.

use universe_base::plain_text::{escape, shorten};
use universe_engine::program::Size;
use universe_image::api::*;

const MARGIN: f64 = 6.0;

/// One line that says what became of the world, and why.
pub(super) fn notice(what: &str, why: &str) -> String {
    format!("{what}: {}", escape(&shorten(why, 200)))
}

/// It lies along the bottom, since games keep their scores at the top.
pub(super) fn with_notice(scene: Image, (width, bottom): Size, notice: &str) -> Image {
    let room = width as f64 - 2.0 * MARGIN;
    let lines = wrap(notice, room).into_iter().map(|line| text(line, 14, WHITE));
    let words = shrink_to(room, above_align(XPlace::Left, lines));
    let height = image_height(&words) + 2.0 * MARGIN;
    let banner = overlay([words, rectangle(width, height, 235, make_color(150, 30, 30))]);
    underlay_xy(scene, 0, (bottom as f64 - height).max(0.0), banner)
}

pub(super) fn with_pad(scene: Image, (width, height): Size) -> Image {
    let key = |label: &str, units: f64| {
        let cap = overlay([text(label, 13, WHITE), rectangle(28.0 * units - 4.0, 24, 130, BLACK)]);
        overlay([cap, rectangle(28.0 * units, 28, 0, BLACK)])
    };
    let cross = |up, row: [&str; 3]| above([key(up, 1.0), beside(row.map(|l| key(l, 1.0)))]);
    let pad = beside_align(
        YPlace::Bottom,
        [
            key("shift", 1.75),
            cross("w", ["a", "s", "d"]),
            key("space", 3.0),
            cross("↑", ["←", "↓", "→"]),
            key("shift", 1.75),
        ],
    );
    let pad = shrink_to(width as f64, pad);
    let left = (width as f64 - image_width(&pad)) / 2.0;
    let top = (height as f64 - image_height(&pad) - MARGIN).max(0.0);
    underlay_xy(scene, left.max(0.0), top, pad)
}

fn shrink_to(room: f64, image: Image) -> Image {
    let factor = room.max(1.0) / image_width(&image).max(1.0);
    if factor < 1.0 { scale(factor, image) } else { image }
}

/// The words of `sentence`, in lines that are `room` pixels wide where a word allows it.
fn wrap(sentence: &str, room: f64) -> Vec<String> {
    let fits = |line: &str, word| image_width(&text(format!("{line} {word}"), 14, WHITE)) <= room;
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if fits(line, word) => *line = format!("{line} {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
