//! A sheet that vello_cpu draws on, on one thread and at its fastest settings.

use std::sync::Arc;

use ttf_parser::Face;
use universe::prelude::*;
use vello_cpu::color::{AlphaColor, PremulRgba8, Srgb};
use vello_cpu::kurbo::{Affine, BezPath, Circle, Join, Rect, Shape, Stroke};
use vello_cpu::peniko::{Blob, FontData, ImageSampler};
use vello_cpu::{
    Glyph, ImageSource, Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit,
};

use crate::bare::{FONT, Sheet};

/// How far, in pixels, its curves may stray from a circle.
const TOLERANCE: f64 = 0.1;

pub struct Vello {
    pub pixmap: Pixmap,
    context: RenderContext,
    resources: Resources,
    settings: RasterizerSettings,
    zoom: Affine,
    font: FontData,
    face: Face<'static>,
}

fn paint(color: Color) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(color.red, color.green, color.blue, color.alpha)
}

/// The pixels of an opaque image.
pub fn pixmap_of(image: &Image) -> Arc<Pixmap> {
    let mut pixmap = Pixmap::new(image_width(image) as u16, image_height(image) as u16);
    for (pixel, color) in pixmap.data_mut().iter_mut().zip(image_to_color_list(image)) {
        *pixel = PremulRgba8 { r: color.red, g: color.green, b: color.blue, a: 255 };
    }
    pixmap.set_may_have_transparency(false);
    Arc::new(pixmap)
}

impl Vello {
    pub fn new(zoom: usize) -> Vello {
        let (width, height) = (800 * zoom as u16, 600 * zoom as u16);
        Vello {
            pixmap: Pixmap::new(width, height),
            context: RenderContext::new(width, height),
            resources: Resources::new(),
            settings: RasterizerSettings::default(),
            zoom: Affine::scale(zoom as f64),
            font: FontData::new(Blob::new(Arc::new(FONT)), 0),
            face: Face::parse(FONT, 0).expect("the font is sound"),
        }
    }

    /// A scene that does not clear the sheet draws over its last frame.
    pub fn draw(&mut self, scene: fn(&mut Vello, u32), t: u32) {
        self.context.reset();
        self.settings.target_init = TargetInit::SrcOver;
        self.place(Affine::IDENTITY);
        scene(self, t);
        self.context.flush();
        self.context.render_with(&mut self.pixmap, &mut self.resources, self.settings);
    }

    /// Transforms all that follows.
    pub fn place(&mut self, transform: Affine) {
        self.context.set_transform(self.zoom * transform);
    }

    pub fn fill(&mut self, shape: impl Shape, color: Color) {
        self.context.set_paint(paint(color));
        match shape.as_rect() {
            Some(rect) => self.context.fill_rect(&rect),
            None => self.context.fill_path(&shape.into_path(TOLERANCE)),
        }
    }

    pub fn stroke(&mut self, shape: impl Shape, stroke: Stroke, color: Color) {
        self.context.set_paint(paint(color));
        self.context.set_stroke(stroke);
        self.context.stroke_path(&shape.into_path(TOLERANCE));
    }

    /// With its middle at the origin.
    pub fn bitmap(&mut self, pixmap: &Arc<Pixmap>) {
        let (width, height) = (f64::from(pixmap.width()), f64::from(pixmap.height()));
        let rect = Rect::from_center_size((0.0, 0.0), (width, height));
        let image = ImageSource::Pixmap(pixmap.clone());
        self.context.set_paint(vello_cpu::Image { image, sampler: ImageSampler::default() });
        self.context.set_paint_transform(Affine::translate(rect.origin().to_vec2()));
        self.context.fill_rect(&rect);
    }

    /// Letters that come again unchanged are quicker from its atlas, and others without it.
    pub fn letters(
        &mut self,
        string: &str,
        size: f32,
        (mut x, y): (f32, f32),
        color: Color,
        come_again: bool,
    ) {
        let (face, scale) = (&self.face, size / f32::from(self.face.units_per_em()));
        let glyph = |letter| {
            let (id, start) = (face.glyph_index(letter).unwrap_or_default(), x);
            x += (f32::from(face.glyph_hor_advance(id).unwrap_or(0)) * scale).round();
            Glyph { id: id.0.into(), x: start, y }
        };
        let glyphs: Vec<Glyph> = string.chars().map(glyph).collect();
        self.context.set_paint(paint(color));
        let run = self.context.glyph_run(&mut self.resources, &self.font).font_size(size);
        run.hint(false)
            .atlas_cache(come_again)
            .fill_glyphs(glyphs.into_iter())
            .expect("the font is sound");
    }
}

impl Sheet for Vello {
    fn clear(&mut self, color: Color) {
        self.settings.target_init = TargetInit::Clear(paint(color));
    }

    fn circle(&mut self, x: f32, y: f32, radius: f32, color: Color) {
        self.fill(Circle::new((x, y), radius.into()), color);
    }

    fn polygon(&mut self, corners: &[(f32, f32)], color: Color) {
        let mut path = BezPath::with_capacity(corners.len() + 1);
        path.move_to(corners[0]);
        corners[1..].iter().for_each(|&corner| path.line_to(corner));
        path.close_path();
        self.fill(path, color);
    }

    fn rectangle(&mut self, x: f32, y: f32, width: f32, height: f32, color: Color) {
        self.fill(Rect::new(x.into(), y.into(), (x + width).into(), (y + height).into()), color);
    }

    fn outline(&mut self, x: f32, y: f32, width: f32, height: f32) {
        let rect =
            Rect::from_origin_size((x + 0.5, y + 0.5), (f64::from(width), f64::from(height)));
        self.stroke(rect, Stroke::new(1.0).with_join(Join::Miter), BLACK);
    }

    fn text(&mut self, string: &str, size: f32, x: f32, baseline: f32) {
        self.letters(string, size, (x, baseline), BLACK, true);
    }
}
