//! How the inspector looks.

use universe_base::plain_text::{escape, shorten};
use universe_base::posn::{Posn, make_posn};
use universe_image::CAPTION_FONT;
use universe_image::api::*;

use super::Inspector;
use super::buttons::{Button, PLAY, buttons};
use super::listing::{self, Line, wrap};
use super::panels::{Area, CODE_SIZE, LETTER_WIDTH, Panels, ROW_HEIGHT};
use super::timeline::Kind;
use crate::event::Key;

/// About the width of a letter of the status, in a small window.
const STATUS_LETTER_WIDTH: f64 = 6.6;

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

fn at(x: f64, y: f64, image: Image, scene: Image) -> Image {
    place_image_align(image, x, y, XPlace::Left, YPlace::Top, scene)
}

fn code(words: &str, color: Color) -> Image {
    text_font(words, CODE_SIZE, color, CAPTION_FONT)
}

pub(super) fn draw(inspector: &Inspector) -> Image {
    let panels = &inspector.panels;
    let (margin, [left, right]) = (panels.margin(), panels.areas());
    let scene = rectangle(panels.window.x, panels.window.y, Solid, grey(28));
    let scene = at(0.0, 0.0, crash(panels), scene);
    let scene = at(margin, panels.height_of_crash() + margin, heading(inspector), scene);
    let scene = at(left.corner.x, left.corner.y, picture(inspector), scene);
    let scene = at(right.corner.x, right.corner.y, listing(inspector), scene);
    let scene = coordinates(inspector, scene);
    let mut scene = timeline(inspector, at(margin, panels.status_y(), status(inspector), scene));
    if !panels.is_small() {
        scene = at(margin, 574.0, legend(), scene);
    }
    for button in buttons(panels) {
        let Area { corner, size } = button.area;
        let face = overlay([label(&button, inspector), rectangle(size.x, size.y, Solid, grey(52))]);
        scene = at(corner.x, corner.y, face, scene);
    }
    scene
}

fn heading(inspector: &Inspector) -> Image {
    let Inspector { snapshot, panels, .. } = inspector;
    let place = format!("Event {} of {}:  ", snapshot.moment, inspector.past().last());
    let place = text(place, 16, WHITE);
    let letters = (panels.width() - image_width(&place)) / (LETTER_WIDTH * 15.0) - 1.0;
    let event = shorten(&snapshot.event, letters.clamp(1.0, 84.0) as usize);
    beside_align(YPlace::Baseline, [place, text_font(event, 15, GOLD, CAPTION_FONT)])
}

fn status(inspector: &Inspector) -> Image {
    let (words, panels) = (inspector.status(), &inspector.panels);
    if !panels.is_small() {
        return text(escape(&words), 14, LIGHT_GREEN);
    }
    let rows = wrap(&words, (panels.width() / STATUS_LETTER_WIDTH) as usize);
    let rows = rows.into_iter().take(panels.button_rows());
    above_align(XPlace::Left, rows.map(|row| text(row, 13, LIGHT_GREEN)))
}

fn panel(area: Area) -> Image {
    rectangle(area.size.x, area.size.y, Solid, grey(16))
}

fn crash(panels: &Panels) -> Image {
    let (margin, (size, row_height)) = (panels.margin(), panels.crash_lettering());
    let mut paper = rectangle(panels.window.x, panels.height_of_crash(), Solid, DARK_RED);
    for (index, row) in (0..).zip(panels.crash_rows()) {
        let words = text_font(row, size, WHITE, CAPTION_FONT);
        paper = at(margin, margin + f64::from(index) * row_height, words, paper);
    }
    paper
}

fn label(button: &Button, inspector: &Inspector) -> Image {
    let words = match button.key {
        PLAY if inspector.is_playing => "Stop|playing",
        PLAY if !inspector.panels.is_small() => "Play at a quarter speed",
        _ => button.label,
    };
    let works = button.key != Key::Enter || inspector.may_resume;
    let row = |words: &str| text(words, 13, if works { WHITE } else { grey(110) });
    let (whole, shortcut) = (words.replace('|', " "), text(button.shortcut, 12, grey(160)));
    match button.key {
        _ if inspector.panels.is_small() => above(words.split('|').map(row)),
        PLAY => beside_align(YPlace::Baseline, [row(&(whole + "   ")), shortcut]),
        _ => above([row(&whole), square(3, 0, BLACK), shortcut]),
    }
}

fn picture(Inspector { panels, thumbnail, found, .. }: &Inspector) -> Image {
    let area = panels.picture();
    let picture = match thumbnail {
        Ok(picture) => picture.clone(),
        Err(problem) => {
            let most_rows = ((area.size.y - 8.0) / ROW_HEIGHT) as usize;
            let rows = wrap(problem, Panels::columns(area)).into_iter().take(most_rows);
            let rows = above_align(XPlace::Left, rows.map(|row| code(&row, SALMON)));
            return overlay([rows, panel(area)]);
        }
    };
    let in_panel = |point| panels.in_window(point) - area.corner;
    let corner = in_panel(Posn::default());
    let mut shown = at(corner.x, corner.y, picture, panel(area));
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
    let (size, rows) = (inspector.panels.listing().size, inspector.panels.rows());
    let mut listing = panel(inspector.panels.listing());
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
    let (panels, y) = (&inspector.panels, inspector.panels.timeline_y());
    let x = |along: f64| (panels.margin() + along * panels.width()).round();
    let line = rectangle(panels.width(), 4, Solid, grey(80));
    let mut scene = place_image(line, panels.window.x / 2.0, y, scene);
    // Messages may come with every tick, so they are short, and lie under the other marks.
    for (is_network, height) in [(true, 8), (false, 18)] {
        let mut last_x = None;
        for mark in &inspector.timeline.landmarks {
            let x = x(mark.along);
            if (mark.kind == Kind::Network) == is_network && last_x.replace(x) != Some(x) {
                let mark = rectangle(2, height, Solid, color_of(mark.kind));
                scene = place_image(mark, x, y, scene);
            }
        }
    }
    let knob = overlay([circle(7, Solid, WHITE), rectangle(2, 34, Solid, WHITE)]);
    place_image(knob, x(inspector.timeline.along(inspector.moment())), y, scene)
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
