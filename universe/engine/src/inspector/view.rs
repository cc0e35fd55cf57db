//! How the inspector looks.

use universe_base::plain_text::{escape, shorten};
use universe_base::posn::{Posn, make_posn};
use universe_image::CAPTION_FONT;
use universe_image::api::*;

use super::Inspector;
use super::listing::{self, COLUMNS, Line, wrap};
use super::panels::{CRASH_ROW_HEIGHT, MARGIN, Panels, ROW_HEIGHT};
use super::timeline::Kind;
use crate::event::Key;
use crate::program::Size;

/// Where the timeline runs across the inspector.
pub const TIMELINE_Y: f64 = 548.0;

pub const INSPECTOR_SIZE: Size = (1040, 660);

const WIDTH: f64 = INSPECTOR_SIZE.0 as f64;
const HEIGHT: f64 = INSPECTOR_SIZE.1 as f64;

const TIMELINE_LENGTH: f64 = WIDTH - 2.0 * MARGIN;
const BUTTON: Posn = Posn { x: 106.0, y: 44.0 };
const BUTTON_STEP: f64 = 112.75;
const BUTTONS_TOP: f64 = 600.0;
const PLAY_BUTTON: Posn = Posn { x: 218.0, y: 24.0 };
const PLAY_CORNER: Posn = Posn { x: WIDTH - MARGIN - PLAY_BUTTON.x, y: 570.0 };

const BUTTONS: [(Key, &str, &str); 9] = [
    (Key::Char('k'), "Previous key", "K"),
    (Key::Up, "Previous mark", "↑"),
    (Key::Left, "Back", "←"),
    (Key::Right, "Forward", "→"),
    (Key::Down, "Next mark", "↓"),
    (Key::Char('a'), "Show all, or fold", "A"),
    (Key::Enter, "Go on from here", "Enter"),
    (Key::Char('s'), "Save recording", "S"),
    (Key::Escape, "Back to now", "Esc or F12"),
];

fn grey(level: u8) -> Color {
    make_color(level, level + 3, level + 10)
}

fn color_of(kind: Kind) -> Color {
    match kind {
        Kind::Key => GOLD,
        Kind::Mouse => DEEP_SKY_BLUE,
        Kind::Network => LIGHT_GREEN,
        Kind::End => grey(150),
    }
}

pub(super) fn along_timeline(x: f64) -> f64 {
    (x - MARGIN) / TIMELINE_LENGTH
}

pub(super) fn is_on_timeline(y: f64) -> bool {
    (y - TIMELINE_Y).abs() <= 20.0
}

pub(super) fn button_at(at: Posn) -> Option<Key> {
    let Posn { x, y } = at - PLAY_CORNER;
    if (0.0..PLAY_BUTTON.x).contains(&x) && (0.0..PLAY_BUTTON.y).contains(&y) {
        return Some(Key::Char('p'));
    }
    let (x, y) = (at.x - MARGIN, at.y - BUTTONS_TOP);
    let is_on_one = x >= 0.0 && x % BUTTON_STEP < BUTTON.x && (0.0..BUTTON.y).contains(&y);
    BUTTONS.get((x / BUTTON_STEP) as usize).filter(|_| is_on_one).map(|(key, ..)| *key)
}

fn at(x: f64, y: f64, image: Image, scene: Image) -> Image {
    place_image_align(image, x, y, XPlace::Left, YPlace::Top, scene)
}

fn code(words: &str, color: Color) -> Image {
    text_font(words, 13, color, CAPTION_FONT)
}

pub(super) fn draw(inspector: &Inspector) -> Image {
    let Inspector { snapshot, panels, .. } = inspector;
    let place = format!("Event {} of {}", snapshot.moment, inspector.past().last());
    let event = text_font(shorten(&snapshot.event, 84), 15, GOLD, CAPTION_FONT);
    let scene = rectangle(WIDTH, HEIGHT, Solid, grey(28));
    let heading = beside_align(YPlace::Baseline, [text(place + ":  ", 16, WHITE), event]);
    let scene = at(MARGIN, panels.top() - 32.0, heading, at(0.0, 0.0, crash(panels), scene));
    let scene = at(MARGIN, panels.top(), picture(inspector), scene);
    let scene = at(WIDTH - MARGIN - panels.size().x, panels.top(), listing(inspector), scene);
    let scene = at(PLAY_CORNER.x, PLAY_CORNER.y, play_button(inspector.is_playing), scene);
    let scene = coordinates(inspector, scene);
    let scene = at(MARGIN, 510.0, text(escape(&inspector.status()), 14, LIGHT_GREEN), scene);
    let mut scene = at(MARGIN, 574.0, legend(), timeline(inspector, scene));
    for (index, (key, label, shortcut)) in (0..).zip(BUTTONS) {
        let works = key != Key::Enter || inspector.may_resume;
        let label = text(label, 13, if works { WHITE } else { grey(110) });
        let words = above([label, square(3, 0, BLACK), text(shortcut, 12, grey(160))]);
        let button = overlay([words, rectangle(BUTTON.x, BUTTON.y, Solid, grey(52))]);
        scene = at(MARGIN + f64::from(index) * BUTTON_STEP, BUTTONS_TOP, button, scene);
    }
    scene
}

fn panel(panels: &Panels) -> Image {
    rectangle(panels.size().x, panels.size().y, Solid, grey(16))
}

fn crash(panels: &Panels) -> Image {
    let mut paper = rectangle(WIDTH, panels.height_of_crash(), Solid, DARK_RED);
    for (index, row) in (0..).zip(&panels.crash) {
        let words = text_font(row, 17, WHITE, CAPTION_FONT);
        paper = at(MARGIN, MARGIN + f64::from(index) * CRASH_ROW_HEIGHT, words, paper);
    }
    paper
}

fn play_button(is_playing: bool) -> Image {
    let label = if is_playing { "Stop playing   " } else { "Play at a quarter speed   " };
    let words = beside_align(YPlace::Baseline, [text(label, 13, WHITE), text("P", 12, grey(160))]);
    overlay([words, rectangle(PLAY_BUTTON.x, PLAY_BUTTON.y, Solid, grey(52))])
}

fn picture(Inspector { panels, thumbnail, found, .. }: &Inspector) -> Image {
    let picture = match thumbnail {
        Ok(picture) => picture.clone(),
        Err(problem) => {
            let rows = wrap(problem, COLUMNS).into_iter().take(panels.rows());
            let rows = above_align(XPlace::Left, rows.map(|row| code(&row, SALMON)));
            return overlay([rows, panel(panels)]);
        }
    };
    let in_panel = |point| panels.in_window(point) - make_posn(MARGIN, panels.top());
    let corner = in_panel(Posn::default());
    let mut shown = at(corner.x, corner.y, picture, panel(panels));
    if let Some(shape) = found {
        let [start, end] = [shape.corner, shape.corner + shape.size].map(in_panel);
        let (middle, size) = ((start + end) / 2, end - start);
        // One of the two shows on any ground.
        for (gap, color) in [(6.0, BLACK), (4.0, LIGHT_GREEN), (2.0, LIGHT_GREEN)] {
            let outline = rectangle(size.x + gap, size.y + gap, Outline, color);
            shown = place_image(outline, middle.x, middle.y, shown);
        }
    }
    shown
}

/// Writes beside the pointer where it is in the program's scene.
fn coordinates(inspector: &Inspector, scene: Image) -> Image {
    let Some(point) = inspector.pointer else { return scene };
    let words = code(&format!(" x {}, y {} ", point.x, point.y), WHITE);
    let label = overlay([words.clone(), rectangle(image_width(&words), 20, Solid, BLACK)]);
    let corner = inspector.panels.in_window(point) + make_posn(14, 18);
    at(corner.x.round(), corner.y.round(), label, scene)
}

fn listing(inspector: &Inspector) -> Image {
    let (lines, top) = (&inspector.lines, inspector.top_line);
    let (size, rows) = (inspector.panels.size(), inspector.panels.rows());
    let mut listing = panel(&inspector.panels);
    for (index, line) in (0..).zip(lines.iter().skip(top).take(rows)) {
        listing = at(0.0, 4.0 + f64::from(index) * ROW_HEIGHT, row(line, size.x), listing);
    }
    if lines.len() <= rows {
        return listing;
    }
    let share = |count: usize| size.y * count as f64 / lines.len() as f64;
    at(size.x - 5.0, share(top), rectangle(4, share(rows).max(4.0), Solid, grey(120)), listing)
}

fn row(line: &Line, width: f64) -> Image {
    let (color, background) = match line.kind {
        listing::Kind::Same => (grey(200), grey(16)),
        listing::Kind::Folded => (grey(130), grey(16)),
        listing::Kind::Changed => (GOLD, make_color(62, 54, 20)),
        listing::Kind::Sent => (LIGHT_GREEN, make_color(22, 52, 30)),
    };
    let words = beside([code(&line.text, color), code(&format!("  {}", line.note), grey(150))]);
    at(10.0, 0.0, words, rectangle(width, ROW_HEIGHT, Solid, background))
}

fn timeline(inspector: &Inspector, scene: Image) -> Image {
    let x = |along: f64| (MARGIN + along * TIMELINE_LENGTH).round();
    let line = rectangle(TIMELINE_LENGTH, 4, Solid, grey(80));
    let mut scene = place_image(line, WIDTH / 2.0, TIMELINE_Y, scene);
    // Messages may come with every tick, so they are short, and lie under the other marks.
    for (is_network, height) in [(true, 8), (false, 18)] {
        let mut last_x = None;
        for mark in &inspector.timeline.landmarks {
            let x = x(mark.along);
            if (mark.kind == Kind::Network) == is_network && last_x.replace(x) != Some(x) {
                let mark = rectangle(2, height, Solid, color_of(mark.kind));
                scene = place_image(mark, x, TIMELINE_Y, scene);
            }
        }
    }
    let knob = overlay([circle(7, Solid, WHITE), rectangle(2, 34, Solid, WHITE)]);
    place_image(knob, x(inspector.timeline.along(inspector.moment())), TIMELINE_Y, scene)
}

fn legend() -> Image {
    let entry = |(kind, name)| {
        beside([
            rectangle(2, 12, Solid, color_of(kind)),
            text(format!(" {name}     "), 12, grey(160)),
        ])
    };
    beside([(Kind::Key, "key"), (Kind::Mouse, "click"), (Kind::Network, "network")].map(entry))
}
