//! All scenes as bare calls of vello_cpu: no tree is built.

use std::f32::consts::PI;
use std::sync::{Arc, LazyLock};

use universe::prelude::*;
use vello_cpu::Pixmap;
use vello_cpu::kurbo::{Affine, Circle, CubicBez, Ellipse, Line, Point, Rect, Stroke, Vec2};

use super::sheet::{Vello, pixmap_of};
use crate::bare::{self, Sheet, turned};
use crate::everyday::{pulse, spin, spot, wanderer};
use crate::scenes::{color_of, shaded, wave};

pub type Scene = fn(&mut Vello, u32);

/// In the order of [`crate::all_scenes`].
pub fn all() -> impl Iterator<Item = Scene> {
    let rest: [Scene; 18] = [
        photo, lines, stars, tiles, painting, rings, beams, ellipses, bubbles, confetti, zoom,
        curves, dashes, words, camera, frames, cards, discs,
    ];
    bare::scenes().into_iter().chain(rest)
}

const ORIGIN: Point = Point::ORIGIN;

fn point(Posn { x, y }: Posn) -> Point {
    Point { x, y }
}

fn turned_at(at: Posn, degrees: f64) -> Affine {
    Affine::translate((at.x, at.y)).pre_rotate(-degrees.to_radians())
}

/// Draws each figure about the origin, which is moved to its spot and turned by `degrees`.
fn scattered(
    sheet: &mut Vello,
    count: u32,
    degrees: impl Fn(u32) -> f64,
    draw: impl Fn(&mut Vello, u32),
) {
    sheet.ground();
    for n in 0..count {
        sheet.place(turned_at(spot(n), degrees(n)));
        draw(sheet, n);
    }
    sheet.place(Affine::IDENTITY);
}

fn beam(n: u32, t: u32) -> Line {
    Line::new(point(wanderer(n, t)), point(wanderer(n + 105, t)))
}

/// At single density it reads a copy of half the size, as this library does.
fn photo(sheet: &mut Vello, t: u32) {
    static COPIES: LazyLock<[Arc<Pixmap>; 2]> =
        LazyLock::new(|| [0.5, 1.0].map(|factor| pixmap_of(&scale(factor, shaded(1000, 0)))));
    let copy = &COPIES[usize::from(sheet.pixmap.width() / 800) - 1];
    let factor = 1000.0 / 3.0 / f64::from(copy.width());
    sheet.ground();
    sheet.place(turned_at(make_posn(400, 300), 1.7 * f64::from(t)).pre_scale(factor));
    sheet.bitmap(copy);
}

fn lines(sheet: &mut Vello, t: u32) {
    sheet.ground();
    for n in 0..100 {
        let middle = Point::new(300.0 + 2.0 * f64::from(n), 300.0);
        let half = 280.0 * Vec2::from_angle(f64::from(n) * 0.0314 + f64::from(t) * 0.01);
        sheet.stroke(Line::new(middle - half, middle + half), Stroke::new(1.0), color_of(n));
    }
}

fn stars(sheet: &mut Vello, t: u32) {
    static TIPS: LazyLock<[(f32, f32); 5]> =
        LazyLock::new(|| std::array::from_fn(|n| (0.8 * PI * n as f32).sin_cos()));
    sheet.ground();
    for n in 0..300 {
        let radius = (10.0 + 20.0 * wave(9.0, t + n * 5)) as f32 * 0.850_65;
        let (corners, at) = (TIPS.map(|(x, y)| (x * radius, -y * radius)), spot(n));
        let corners = turned(corners, ((3 * t + 7 * n) % 360) as f32, (at.x as f32, at.y as f32));
        sheet.polygon(&corners, color_of(n).with_alpha(128));
    }
}

/// The tiles are enlarged once, to the very size at which they show.
fn tiles(sheet: &mut Vello, t: u32) {
    static TILES: LazyLock<[[Arc<Pixmap>; 4]; 2]> = LazyLock::new(|| {
        [3, 6].map(|factor| [0, 60, 120, 180].map(|n| pixmap_of(&scale(factor, shaded(16, n)))))
    });
    let (camera, zoom) = (3 * t, usize::from(sheet.pixmap.width() / 800));
    sheet.clear(WHITE);
    for row in 0..13 {
        for column in camera / 48..camera / 48 + 18 {
            let x = f64::from(48 * column + 24) - f64::from(camera);
            sheet.place(
                Affine::translate((x, f64::from(48 * row + 24))).pre_scale(1.0 / zoom as f64),
            );
            sheet.bitmap(&TILES[zoom - 1][((column * column + row * 3) % 4) as usize]);
        }
    }
}

/// The sheet keeps the painting.
fn painting(sheet: &mut Vello, t: u32) {
    if t == 0 {
        sheet.ground();
    }
    for n in if t == 0 { 0 } else { 4999 + t }..5000 + t {
        sheet.fill(
            Circle::new((800.0 * wave(53.0, n), 600.0 * wave(71.0, n)), 6.0),
            color_of(n / 50),
        );
    }
}

fn rings(sheet: &mut Vello, t: u32) {
    scattered(
        sheet,
        100,
        |_| 0.0,
        |sheet, n| {
            sheet.stroke(
                Circle::new(ORIGIN, pulse(10.0, 200.0, n, t)),
                Stroke::new(3.0),
                color_of(n),
            );
        },
    );
}

fn beams(sheet: &mut Vello, t: u32) {
    sheet.ground();
    (0..100).for_each(|n| sheet.stroke(beam(n, t), Stroke::new(5.0), color_of(n)));
}

fn ellipses(sheet: &mut Vello, t: u32) {
    scattered(
        sheet,
        100,
        |n| spin(n, t),
        |sheet, n| {
            sheet.fill(Ellipse::new(ORIGIN, (80.0, 30.0), 0.0), color_of(n).with_alpha(128));
        },
    );
}

fn bubbles(sheet: &mut Vello, t: u32) {
    scattered(
        sheet,
        60,
        |_| 0.0,
        |sheet, n| {
            sheet.fill(Circle::new(ORIGIN, pulse(60.0, 160.0, n, t)), color_of(n).with_alpha(100));
        },
    );
}

fn confetti(sheet: &mut Vello, t: u32) {
    scattered(
        sheet,
        1000,
        |n| spin(n, t),
        |sheet, n| sheet.rectangle(-8.0, -4.0, 16.0, 8.0, color_of(n)),
    );
}

fn zoom(sheet: &mut Vello, t: u32) {
    sheet.place(Affine::scale_about(1.0 + 0.003 * f64::from(t), (400.0, 300.0)));
    sheet.ground();
    (0..400)
        .for_each(|n| sheet.fill(Circle::new(point(spot(n)), (8 + n % 13).into()), color_of(n)));
}

fn curves(sheet: &mut Vello, t: u32) {
    sheet.ground();
    for n in 0..60 {
        let Line { p0: from, p1: to } = beam(n, t);
        let pull = |degrees: f64| Vec2::from_angle(-degrees.to_radians()) * from.distance(to) / 2.0;
        let curve = CubicBez::new(from, from + pull(spin(n, t)), to - pull(-spin(n, t)), to);
        sheet.stroke(curve, Stroke::new(12.0), color_of(n));
    }
}

fn dashes(sheet: &mut Vello, t: u32) {
    let pen = || Stroke::new(3.0).with_dashes(2.0, [12.0, 6.0]);
    scattered(
        sheet,
        40,
        |_| 0.0,
        |sheet, n| {
            sheet.stroke(Circle::new(ORIGIN, pulse(10.0, 200.0, n, t)), pen(), color_of(n));
        },
    );
    (0..40).for_each(|n| sheet.stroke(beam(n, t), pen(), color_of(n)));
}

fn words(sheet: &mut Vello, t: u32) {
    static START: LazyLock<(f32, f32)> = LazyLock::new(|| {
        let word = text("Game over", 24, BLACK);
        (
            -image_width(&word) as f32 / 2.0,
            (image_baseline(&word) - image_height(&word) / 2.0) as f32,
        )
    });
    sheet.ground();
    for n in 0..60 {
        sheet.place(turned_at(spot(n), spin(n, t)).pre_scale(pulse(0.6, 2.5, n, t)));
        sheet.letters("Game over", 24.0, *START, color_of(n), false);
    }
}

fn camera(sheet: &mut Vello, t: u32) {
    sheet.clear(SKY_BLUE);
    sheet.place(turned_at(make_posn(400, 300), 0.7 * f64::from(t)));
    for n in 0..600 {
        let (x, y) = ((n * 131 % 1600) as f32 - 800.0, (n * 371 % 1600) as f32 - 800.0);
        match n % 2 {
            0 => sheet.rectangle(x - 45.0, y - 10.0, 90.0, 20.0, color_of(n / 2)),
            _ => sheet.circle(x, y, 12.0, GOLD),
        }
    }
}

fn frames(sheet: &mut Vello, t: u32) {
    scattered(
        sheet,
        200,
        |n| spin(n, t),
        |sheet, n| {
            let side = pulse(20.0, 80.0, n, t);
            sheet.stroke(
                Rect::from_center_size(ORIGIN, (side, side)),
                Stroke::new(4.0),
                color_of(n),
            );
        },
    );
}

fn cards(sheet: &mut Vello, t: u32) {
    static CARD: LazyLock<Arc<Pixmap>> = LazyLock::new(|| pixmap_of(&shaded(48, 0)));
    scattered(sheet, 100, |n| spin(n, t), |sheet, _| sheet.bitmap(&CARD));
}

fn discs(sheet: &mut Vello, t: u32) {
    scattered(
        sheet,
        100,
        |_| 0.0,
        |sheet, n| {
            sheet.fill(Circle::new(ORIGIN, pulse(100.0, 300.0, n, t)), color_of(n));
        },
    );
}
