//! Scenes as bare calls of tiny-skia: no tree is built, and every frame is drawn in full.

use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};
use universe::prelude::*;

use crate::scenes::{color_of, wave};

/// The first seven of [`crate::scenes::SCENES`].
pub const SCENES: [fn(&mut Sheet, u32); 7] = [sprite, pyramid, balls, grid, log, scroll, fractal];

/// The height of an equilateral triangle whose sides are 1 long.
const TALL: f32 = 0.866_025_4;

pub struct Sheet {
    pub pixmap: Pixmap,
    font: Face<'static>,
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(color.red, color.green, color.blue, 255);
    paint
}

impl Sheet {
    pub fn new() -> Sheet {
        let font = include_bytes!("../../../../universe/image/fonts/sans-regular.ttf");
        Sheet {
            pixmap: Pixmap::new(800, 600).expect("the size is not 0"),
            font: Face::parse(font, 0).expect("the font is sound"),
        }
    }

    fn fill(&mut self, path: Option<Path>, color: Color, transform: Transform) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(color), FillRule::Winding, transform, None);
        }
    }

    fn circle(&mut self, x: f32, y: f32, radius: f32, color: Color) {
        self.fill(PathBuilder::from_circle(x, y, radius), color, Transform::identity());
    }

    fn polygon(&mut self, corners: &[(f32, f32)], color: Color, transform: Transform) {
        let mut path = PathBuilder::new();
        path.move_to(corners[0].0, corners[0].1);
        corners[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
        self.fill(path.finish(), color, transform);
    }

    fn rectangle(&mut self, x: f32, y: f32, width: f32, height: f32, color: Color) {
        let rect = Rect::from_xywh(x, y, width, height).expect("the size is not 0");
        self.pixmap.fill_rect(rect, &paint(color), Transform::identity(), None);
    }

    fn outline(&mut self, x: f32, y: f32, width: f32, height: f32) {
        let rect = Rect::from_xywh(x + 0.5, y + 0.5, width, height).expect("the size is not 0");
        let (path, pen) = (PathBuilder::from_rect(rect), Stroke::default());
        self.pixmap.stroke_path(&path, &paint(BLACK), &pen, Transform::identity(), None);
    }

    fn text(&mut self, string: &str, size: f32, mut x: f32, baseline: f32) {
        let scale = size / f32::from(self.font.units_per_em());
        for letter in string.chars() {
            let glyph = self.font.glyph_index(letter).unwrap_or_default();
            let mut tracer = Tracer(PathBuilder::new());
            self.font.outline_glyph(glyph, &mut tracer);
            let place = Transform::from_row(scale, 0.0, 0.0, -scale, x, baseline);
            self.fill(tracer.0.finish(), BLACK, place);
            x += (f32::from(self.font.glyph_hor_advance(glyph).unwrap_or(0)) * scale).round();
        }
    }

    fn clear(&mut self, Color { red, green, blue, .. }: Color) {
        self.pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
    }

    fn ground(&mut self) {
        self.clear(WHITE);
        self.outline(0.0, 0.0, 799.0, 599.0);
    }

    fn bird(&mut self, x: f32, y: f32) {
        self.circle(x - 4.5, y, 22.0, GOLD);
        let beak = [(0.0, -7.0 * TALL), (7.0, 7.0 * TALL), (-7.0, 7.0 * TALL)];
        self.polygon(&beak, ORANGE, Transform::from_translate(x + 19.5, y));
        self.circle(x + 10.0, y - 8.0, 3.0, BLACK);
    }
}

struct Tracer(PathBuilder);

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

fn swing(reach: f64, period: f64, t: u32) -> f32 {
    (reach * wave(period, t)) as f32
}

fn sprite(sheet: &mut Sheet, t: u32) {
    sheet.ground();
    sheet.bird(swing(800.0, 40.0, t), 300.0);
}

fn pyramid(sheet: &mut Sheet, t: u32) {
    sheet.ground();
    for row in 0..7 {
        for col in 0..=row {
            let top = if col + row * (row + 1) / 2 == t % 28 { GOLD } else { ROYAL_BLUE };
            let (x, y) = (355 + 90 * col - 45 * row, 66 + 66 * row);
            let at = Transform::from_translate(x as f32, y as f32);
            sheet.polygon(&[(0.0, 22.0), (45.0, 44.0), (45.0, 88.0), (0.0, 66.0)], DIM_GRAY, at);
            sheet.polygon(&[(45.0, 44.0), (90.0, 22.0), (90.0, 66.0), (45.0, 88.0)], GRAY, at);
            sheet.polygon(&[(45.0, 0.0), (90.0, 22.0), (45.0, 44.0), (0.0, 22.0)], top, at);
        }
    }
    sheet.bird(200.0 + swing(400.0, 20.0, t), 80.0 + swing(400.0, 31.0, t));
    sheet.text(&format!("Score {t}"), 24.0, 42.0, 36.0);
}

fn balls(sheet: &mut Sheet, t: u32) {
    sheet.ground();
    for n in 0..1000 {
        let (x, y) = (swing(800.0, 50.0, t + n * 37), swing(600.0, 67.0, t + n * 91));
        sheet.circle(x, y, (4 + n % 5) as f32, color_of(n));
    }
}

fn grid(sheet: &mut Sheet, t: u32) {
    for n in 0..1200 {
        let (x, y) = ((n % 40 * 20) as f32, (n / 40 * 20) as f32);
        sheet.rectangle(x, y, 20.0, 20.0, color_of((t + n * 7) / 10));
        sheet.outline(x, y, 20.0, 20.0);
    }
}

fn log(sheet: &mut Sheet, t: u32) {
    sheet.ground();
    for line in 0..30 {
        let string = format!("{}: the quick brown fox jumps over the lazy dog", t + line);
        sheet.text(&string, 16.0, 0.0, (12 + 17 * line) as f32);
    }
}

fn scroll(sheet: &mut Sheet, t: u32) {
    sheet.clear(SKY_BLUE);
    let camera = swing(7200.0, 400.0, t);
    for n in 0..300 {
        let (x, y) = (n as f32 * 26.5 - 60.0 - camera, (28 + n * 83 % 520) as f32);
        sheet.rectangle(x, y, 120.0, 24.0, color_of(n));
    }
}

fn fractal(sheet: &mut Sheet, t: u32) {
    fn part(sheet: &mut Sheet, (x, y): (f32, f32), side: f32, turn: Transform) {
        let (left, right) = ((x - side / 2.0, y + side * TALL), (x + side / 2.0, y + side * TALL));
        if side == 7.0 {
            return sheet.polygon(&[(x, y), left, right], PURPLE, turn);
        }
        for corner in [(x, y), left, right] {
            part(sheet, (x.midpoint(corner.0), y.midpoint(corner.1)), side / 2.0, turn);
        }
    }
    sheet.ground();
    let turn = Transform::from_rotate_at(-((t % 360) as f32), 400.0, 300.0);
    part(sheet, (400.0, 300.0 - 448.0 * TALL * 2.0 / 3.0), 448.0, turn);
}
