//! Has tiny-skia carry out the steps that a font's COLR table gives for one glyph.

use tiny_skia::{
    BlendMode, FillRule, GradientStop, LinearGradient, Mask, Path, PathBuilder, Pixmap,
    PixmapPaint, Point, RadialGradient, Rect, Shader, SpreadMode, Transform,
};
use ttf_parser::colr::{ClipBox, ColorStop, CompositeMode, GradientExtend, Paint, Painter};
use ttf_parser::{Face, GlyphId, OutlineBuilder, RgbaColor};
use universe_base::posn::Posn;

use crate::style::Color;
use crate::tree::Bitmap;

/// No real glyph is more ems wide or high than this.
const LARGEST_CELL: f64 = 4.0;

/// Draws a glyph in a `cell` whose `top` is above the baseline. Both are in ems.
pub(super) fn paint(
    face: &Face,
    glyph: GlyphId,
    Color { red, green, blue, alpha }: Color,
    cell: Posn,
    top: f64,
    pixels_per_em: u32,
) -> Option<Bitmap> {
    let pixels = |ems: f64| (ems.min(LARGEST_CELL) * f64::from(pixels_per_em)).round() as f32;
    let unit = pixels_per_em as f32 / f32::from(face.units_per_em());
    let mut painter = GlyphPainter {
        face,
        outline: None,
        transform: Transform::from_row(unit, 0.0, 0.0, -unit, 0.0, pixels(top)),
        outer_transforms: Vec::new(),
        clips: Vec::new(),
        pixmap: Pixmap::new(pixels(cell.x) as u32, pixels(cell.y) as u32)?,
        lower_layers: Vec::new(),
    };
    face.paint_color_glyph(glyph, 0, RgbaColor::new(red, green, blue, alpha), &mut painter)?;
    Some(Bitmap::of_pixmap(&painter.pixmap))
}

struct GlyphPainter<'a> {
    face: &'a Face<'a>,
    /// In pixels, until it is filled or becomes a clip.
    outline: Option<Path>,
    transform: Transform,
    outer_transforms: Vec<Transform>,
    clips: Vec<Mask>,
    pixmap: Pixmap,
    /// Each with the way that the next is blended into it.
    lower_layers: Vec<(Pixmap, BlendMode)>,
}

impl GlyphPainter<'_> {
    fn shader(&self, paint: Paint) -> Option<Shader<'static>> {
        match paint {
            Paint::Solid(color) => Some(Shader::SolidColor(skia_color(color))),
            Paint::LinearGradient(it) => {
                // The colours stay the same along the line from the first point to the third.
                let (start, mut normal) =
                    (Point::from_xy(it.x0, it.y0), Point::from_xy(it.y2 - it.y0, it.x0 - it.x2));
                normal.normalize();
                normal.scale(normal.dot(Point::from_xy(it.x1, it.y1) - start));
                let (stops, mode) = (stops(it.stops(0)), spread(it.extend));
                LinearGradient::new(start, start + normal, stops, mode, self.transform)
            }
            Paint::RadialGradient(it) => {
                let (start, end) = (Point::from_xy(it.x0, it.y0), Point::from_xy(it.x1, it.y1));
                let (stops, mode) = (stops(it.stops(0)), spread(it.extend));
                RadialGradient::new(start, it.r0, end, it.r1, stops, mode, self.transform)
            }
            // These are rare, and get their first colour.
            Paint::SweepGradient(it) => self.shader(Paint::Solid(it.stops(0).next()?.color)),
        }
    }
}

impl<'a> Painter<'a> for GlyphPainter<'a> {
    fn outline_glyph(&mut self, glyph: GlyphId) {
        let mut builder = SkiaPathBuilder(PathBuilder::new());
        self.face.outline_glyph(glyph, &mut builder);
        self.outline = builder.0.finish().and_then(|path| path.transform(self.transform));
    }

    fn paint(&mut self, paint: Paint<'a>) {
        let Some(shader) = self.shader(paint) else { return };
        let (paint, clip) = (tiny_skia::Paint { shader, ..Default::default() }, self.clips.last());
        let all =
            Rect::from_xywh(0.0, 0.0, self.pixmap.width() as f32, self.pixmap.height() as f32);
        if let Some(path) = self.outline.take().or(clip.and(all).map(PathBuilder::from_rect)) {
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), clip);
        }
    }

    fn push_clip(&mut self) {
        let Some(mut mask) = Mask::new(self.pixmap.width(), self.pixmap.height()) else { return };
        match (self.outline.take(), self.clips.last()) {
            (Some(path), Some(outer)) => {
                mask = outer.clone();
                mask.intersect_path(&path, FillRule::Winding, true, Transform::identity());
            }
            (Some(path), None) => {
                mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
            }
            (None, _) => {}
        }
        self.clips.push(mask);
    }

    fn push_clip_box(&mut self, ClipBox { x_min, y_min, x_max, y_max }: ClipBox) {
        let path = Rect::from_ltrb(x_min, y_min, x_max, y_max).map(PathBuilder::from_rect);
        self.outline = path.and_then(|path| path.transform(self.transform));
        self.push_clip();
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.lower_layers.push((self.pixmap.clone(), blend_mode(mode)));
        self.pixmap.fill(tiny_skia::Color::TRANSPARENT);
    }

    fn pop_layer(&mut self) {
        let Some((mut lower, blend_mode)) = self.lower_layers.pop() else { return };
        let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
        lower.draw_pixmap(0, 0, self.pixmap.as_ref(), &paint, Transform::identity(), None);
        self.pixmap = lower;
    }

    fn push_transform(
        &mut self,
        ttf_parser::Transform { a, b, c, d, e, f }: ttf_parser::Transform,
    ) {
        self.outer_transforms.push(self.transform);
        self.transform = self.transform.pre_concat(Transform::from_row(a, b, c, d, e, f));
    }

    fn pop_transform(&mut self) {
        self.transform = self.outer_transforms.pop().unwrap_or(self.transform);
    }
}

fn skia_color(RgbaColor { red, green, blue, alpha }: RgbaColor) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

fn stops(stops: impl Iterator<Item = ColorStop>) -> Vec<GradientStop> {
    stops.map(|stop| GradientStop::new(stop.stop_offset, skia_color(stop.color))).collect()
}

fn spread(extend: GradientExtend) -> SpreadMode {
    match extend {
        GradientExtend::Pad => SpreadMode::Pad,
        GradientExtend::Repeat => SpreadMode::Repeat,
        GradientExtend::Reflect => SpreadMode::Reflect,
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    macro_rules! by_name {
        ($($name:ident)*) => { match mode { $(CompositeMode::$name => BlendMode::$name,)* } };
    }
    by_name!(
        Clear Source Destination SourceOver DestinationOver SourceIn DestinationIn SourceOut
        DestinationOut SourceAtop DestinationAtop Xor Plus Screen Overlay Darken Lighten ColorDodge
        ColorBurn HardLight SoftLight Difference Exclusion Multiply Hue Saturation Color Luminosity
    )
}

struct SkiaPathBuilder(PathBuilder);

impl OutlineBuilder for SkiaPathBuilder {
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
