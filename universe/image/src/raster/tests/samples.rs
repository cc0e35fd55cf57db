//! Seeded images of every form, paint and effect.

use fastrand::Rng;
use universe_base::argument::Arguments;

use crate::api::*;
use crate::{Mode, with_sharp_pixels};

/// Often a whole number or a half, because edges behave differently there.
pub fn number(rng: &mut Rng, most: f64) -> f64 {
    let number = rng.f64() * most;
    [number, number.round(), (number * 2.0).round() / 2.0][rng.usize(..3)]
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

pub fn color(rng: &mut Rng) -> Color {
    let alpha = rng.u8(..);
    Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), pick(rng, &[255, 255, alpha]))
}

fn pen(rng: &mut Rng) -> Pen {
    make_pen(
        color(rng),
        number(rng, 9.0),
        pick(rng, &[PenStyle::Solid, PenStyle::Solid, PenStyle::Dot, PenStyle::DotDash]),
        pick(rng, &[PenCap::Round, PenCap::Projecting, PenCap::Butt]),
        pick(rng, &[PenJoin::Round, PenJoin::Bevel, PenJoin::Miter]),
    )
}

fn closed_shape(rng: &mut Rng, mode: Mode, ink: impl ColorOrPen) -> Image {
    // Few sizes come again, with other paints and in other places, and so find kept coverage.
    let most = pick(rng, &[4.0, 20.0, 60.0, 60.0, 700.0]);
    let [width, height] = [(); 2].map(|()| if rng.bool() { most } else { number(rng, most) });
    match rng.u8(..7) {
        0 | 1 => rectangle(width, height, mode, ink),
        2 => ellipse(width, height, mode, ink),
        3 => wedge(width + 1.0, 1.0 + number(rng, 358.0), mode, ink),
        4 => star(width, mode, ink),
        5 => pulled_regular_polygon(width, 3, rng.f64(), number(rng, 90.0), mode, ink),
        _ => right_triangle(width, height, mode, ink),
    }
}

fn shape(rng: &mut Rng) -> Image {
    let (color, pen) = (color(rng), pen(rng));
    let [x, y] = [(); 2].map(|()| number(rng, 100.0) - 50.0);
    match rng.u8(..11) {
        0..=2 => closed_shape(rng, Solid, color),
        3 => closed_shape(rng, Outline, color),
        4 => closed_shape(rng, Outline, pen),
        5 => line(x, y, pen),
        6 => add_curve(empty_image(), 0, 0, x * 4.0, 0.5, x, y, y * 4.0, 1, pen),
        7 => add_solid_curve(empty_image(), 0, 0, x * 4.0, 0.5, x, y, y * 4.0, 1, color),
        8 => {
            let (width, height) = (rng.usize(1..24), rng.usize(1..24));
            let alpha = pick(rng, &[None, Some(255)]);
            let colors = (0..width * height).map(|_| self::color(rng));
            let colors = colors.map(|color| color.with_alpha(alpha.unwrap_or(color.alpha)));
            let bitmap = color_list_to_bitmap(colors, width, height);
            let bitmap =
                if rng.bool() { with_sharp_pixels(Arguments("pixel_art"), bitmap) } else { bitmap };
            scale(pick(rng, &[1.0, 1.0, 2.5, 20.0]), bitmap)
        }
        _ => text_font(
            pick(rng, &["Wj", "fly λ→♠", "Да\n42"]),
            pick(rng, &[7.0, 12.0, 12.5, 40.0, 300.0]),
            color,
            pick(rng, &[Font::SANS, Font::SERIF.italic().underlined(), Font::MONO.bold()]),
        ),
    }
}

pub fn image(rng: &mut Rng, depth: u32) -> Image {
    let Some(depth) = depth.checked_sub(1) else { return shape(rng) };
    let inner = image(rng, depth);
    let [x, y] = [(); 2].map(|()| number(rng, 50.0));
    match rng.u8(..13) {
        0 => rotate(number(rng, 360.0), inner),
        1 => rotate(pick(rng, &[30, 90, 180]), inner),
        2 => scale(pick(rng, &[0.01, 0.3, 2.0, 1e5]), inner),
        3 => scale_xy(0.1 + x / 20.0, 0.1 + y / 20.0, inner),
        4 => flip_horizontal(inner),
        5 => flip_vertical(inner),
        6 => crop(x / 4.0, y / 4.0, y, x, inner),
        7 => place_image(inner, x, y, empty_scene_color(60, 45.5, color(rng))),
        8 => overlay_xy(inner, x - 25.0, y - 25.0, image(rng, depth)),
        9 => beside([inner.clone(), image(rng, depth), inner]),
        10 => center_pinhole(inner),
        _ => inner,
    }
}
