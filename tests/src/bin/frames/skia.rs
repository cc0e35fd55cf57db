//! A sheet that tiny-skia draws on.

use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};
use universe::prelude::*;

use crate::bare::{FONT, Sheet};

pub struct Skia {
    pixmap: Pixmap,
    font: Face<'static>,
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(color.red, color.green, color.blue, 255);
    paint
}

impl Skia {
    pub fn new() -> Skia {
        Skia {
            pixmap: Pixmap::new(800, 600).expect("the size is not 0"),
            font: Face::parse(FONT, 0).expect("the font is sound"),
        }
    }

    fn fill(&mut self, path: Option<Path>, color: Color, transform: Transform) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(color), FillRule::Winding, transform, None);
        }
    }
}

impl Sheet for Skia {
    fn circle(&mut self, x: f32, y: f32, radius: f32, color: Color) {
        self.fill(PathBuilder::from_circle(x, y, radius), color, Transform::identity());
    }

    fn polygon(&mut self, corners: &[(f32, f32)], color: Color) {
        let mut path = PathBuilder::new();
        path.move_to(corners[0].0, corners[0].1);
        corners[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
        self.fill(path.finish(), color, Transform::identity());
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
