//! The first seven of [`crate::scenes::SCENES`], as bare calls of another renderer: no tree is
//! built, and every frame is drawn in full.

use universe::prelude::*;

use crate::scenes::{color_of, wave};

pub const FONT: &[u8] = include_bytes!("../../../../universe/image/fonts/sans-regular.ttf");
/// The height of an equilateral triangle whose sides are 1 long.
const TALL: f32 = 0.866_025_4;

pub fn scenes<S: Sheet>() -> [fn(&mut S, u32); 7] {
    [sprite, pyramid, balls, grid, log, scroll, fractal]
}

/// What a renderer draws on.
pub trait Sheet {
    fn clear(&mut self, color: Color);
    fn circle(&mut self, x: f32, y: f32, radius: f32, color: Color);
    fn polygon(&mut self, corners: &[(f32, f32)], color: Color);
    fn rectangle(&mut self, x: f32, y: f32, width: f32, height: f32, color: Color);
    fn outline(&mut self, x: f32, y: f32, width: f32, height: f32);
    fn text(&mut self, string: &str, size: f32, x: f32, baseline: f32);

    fn ground(&mut self) {
        self.clear(WHITE);
        self.outline(0.0, 0.0, 799.0, 599.0);
    }

    fn bird(&mut self, x: f32, y: f32) {
        self.circle(x - 4.5, y, 22.0, GOLD);
        let beak = [(0.0, -7.0 * TALL), (7.0, 7.0 * TALL), (-7.0, 7.0 * TALL)];
        self.polygon(&beak.map(|corner| (x + 19.5 + corner.0, y + corner.1)), ORANGE);
        self.circle(x + 10.0, y - 8.0, 3.0, BLACK);
    }
}

fn swing(reach: f64, period: f64, t: u32) -> f32 {
    (reach * wave(period, t)) as f32
}

fn sprite(sheet: &mut impl Sheet, t: u32) {
    sheet.ground();
    sheet.bird(swing(800.0, 40.0, t), 300.0);
}

fn pyramid(sheet: &mut impl Sheet, t: u32) {
    sheet.ground();
    for row in 0..7 {
        for col in 0..=row {
            let top = if col + row * (row + 1) / 2 == t % 28 { GOLD } else { ROYAL_BLUE };
            let (x, y) = (355 + 90 * col - 45 * row, 66 + 66 * row);
            let at = |corner: (f32, f32)| (x as f32 + corner.0, y as f32 + corner.1);
            sheet
                .polygon(&[(0.0, 22.0), (45.0, 44.0), (45.0, 88.0), (0.0, 66.0)].map(at), DIM_GRAY);
            sheet.polygon(&[(45.0, 44.0), (90.0, 22.0), (90.0, 66.0), (45.0, 88.0)].map(at), GRAY);
            sheet.polygon(&[(45.0, 0.0), (90.0, 22.0), (45.0, 44.0), (0.0, 22.0)].map(at), top);
        }
    }
    sheet.bird(200.0 + swing(400.0, 20.0, t), 80.0 + swing(400.0, 31.0, t));
    sheet.text(&format!("Score {t}"), 24.0, 42.0, 36.0);
}

fn balls(sheet: &mut impl Sheet, t: u32) {
    sheet.ground();
    for n in 0..1000 {
        let (x, y) = (swing(800.0, 50.0, t + n * 37), swing(600.0, 67.0, t + n * 91));
        sheet.circle(x, y, (4 + n % 5) as f32, color_of(n));
    }
}

fn grid(sheet: &mut impl Sheet, t: u32) {
    for n in 0..1200 {
        let (x, y) = ((n % 40 * 20) as f32, (n / 40 * 20) as f32);
        sheet.rectangle(x, y, 20.0, 20.0, color_of((t + n * 7) / 10));
        sheet.outline(x, y, 20.0, 20.0);
    }
}

fn log(sheet: &mut impl Sheet, t: u32) {
    sheet.ground();
    for line in 0..30 {
        let string = format!("{}: the quick brown fox jumps over the lazy dog", t + line);
        sheet.text(&string, 16.0, 0.0, (12 + 17 * line) as f32);
    }
}

fn scroll(sheet: &mut impl Sheet, t: u32) {
    sheet.clear(SKY_BLUE);
    let camera = swing(7200.0, 400.0, t);
    for n in 0..300 {
        let (x, y) = (n as f32 * 26.5 - 60.0 - camera, (28 + n * 83 % 520) as f32);
        sheet.rectangle(x, y, 120.0, 24.0, color_of(n));
    }
}

fn fractal(sheet: &mut impl Sheet, t: u32) {
    fn part(sheet: &mut impl Sheet, corners: [(f32, f32); 3], depth: u32) {
        if depth == 0 {
            return sheet.polygon(&corners, PURPLE);
        }
        for (x, y) in corners {
            part(sheet, corners.map(|it| (x.midpoint(it.0), y.midpoint(it.1))), depth - 1);
        }
    }
    sheet.ground();
    let corners = [(0.0, 0.0), (-224.0, 448.0 * TALL), (224.0, 448.0 * TALL)];
    part(sheet, turned(corners, (t % 360) as f32, (400.0, 300.0)), 6);
}

/// A polygon that is turned by `degrees`, with the middle of its box at `x`, `y`.
pub fn turned<const N: usize>(
    corners: [(f32, f32); N],
    degrees: f32,
    (x, y): (f32, f32),
) -> [(f32, f32); N] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let corners = corners.map(|(x, y)| (x * cos + y * sin, y * cos - x * sin));
    let middle = |all: [f32; N]| {
        all.into_iter().fold(f32::MAX, f32::min).midpoint(all.into_iter().fold(f32::MIN, f32::max))
    };
    let (x, y) = (x - middle(corners.map(|it| it.0)), y - middle(corners.map(|it| it.1)));
    corners.map(|corner| (x + corner.0, y + corner.1))
}
