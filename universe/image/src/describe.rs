//! Prints an image as the expression that makes it, cut short when it is long.

use std::fmt::{self, Formatter};

use universe_base::posn::Posn;

use super::compare::hash_of_looks;
use super::make::border;
use super::raster::{FoundShape, find_shape};
use super::style::constants::{BLACK, WHITE};
use super::style::{Color, Font, Paint, Pen, XPlace, YPlace};
use super::tree::{
    Arrangement, Content, Effect, Geometry, Image, Layout, Part, Parts, PulledPoint, Shape,
    TransformStep, number_list,
};

/// How many images one expression names, and how many corners or letters one shape shows.
const MOST_IMAGES: usize = 12;
const MOST_CORNERS: usize = 6;
const MOST_LETTERS: usize = 40;

/// A short expression, with `..` for what is left out. `{:+?}` tells all unequal images apart.
impl fmt::Debug for Image {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if f.sign_plus() {
            return write!(f, "\"the image #{:016x}\"", hash_of_looks(self));
        }
        f.write_str(&expression(self, MOST_IMAGES))
    }
}

pub(super) fn expression(image: &Image, most_images: usize) -> String {
    let mut printer = Printer { text: String::new(), images_left: most_images };
    printer.image(image);
    printer.text
}

/// The topmost shape that paints the pixel at `point`.
pub fn shape_at(image: &Image, point: Posn) -> Option<FoundShape> {
    find_shape(image, point, expression_of_shape)
}

fn expression_of_shape(shape: &Shape) -> String {
    let mut printer = Printer { text: String::new(), images_left: 0 };
    printer.shape(shape);
    printer.text
}

/// One argument of a printed call.
enum Argument<'a> {
    Numbers(&'a [f64]),
    Text(String),
    Image(&'a Image),
    /// The parts of a group, from the top down.
    List(&'a [Part]),
}

use Argument::{List, Numbers, Text};

struct Printer {
    text: String,
    images_left: usize,
}

impl Printer {
    fn call(&mut self, name: &str, arguments: &[Argument]) {
        self.text += name;
        self.text += "(";
        for (index, argument) in arguments.iter().enumerate() {
            self.text += if index == 0 { "" } else { ", " };
            match argument {
                Numbers(numbers) => self.text += &number_list(numbers),
                Text(text) => self.text += text,
                Argument::Image(image) => self.image(image),
                List(parts) => self.parts(parts),
            }
        }
        self.text += ")";
    }

    fn parts(&mut self, parts: &[Part]) {
        for (index, part) in parts.iter().rev().enumerate() {
            self.text += if index == 0 { "[" } else { ", " };
            let is_last_shown = self.images_left == 0;
            self.image(&part.image);
            if is_last_shown {
                break;
            }
        }
        self.text += "]";
    }

    fn image(&mut self, image: &Image) {
        let Some(left) = self.images_left.checked_sub(1) else { return self.text += ".." };
        self.images_left = left;
        match &image.0.content {
            Content::Shape(shape) => self.shape(shape),
            Content::Group(effect, parts) => self.group(image.layout(), *effect, parts.as_slice()),
        }
    }

    fn group(&mut self, Layout { size, pinhole, .. }: Layout, effect: Effect, parts: &[Part]) {
        use Arrangement::{Above, Beside, Free, Overlay};
        let (bottom, top) = (&parts[0], &parts[parts.len() - 1]);
        let (under, over) = (Argument::Image(&bottom.image), Argument::Image(&top.image));
        let x_place = |place: XPlace| Text(format!("XPlace::{place:?}"));
        let y_place = |place: YPlace| Text(format!("YPlace::{place:?}"));
        match effect {
            Effect::Stack(Overlay(XPlace::Center, YPlace::Center)) => {
                self.call("overlay", &[List(parts)])
            }
            Effect::Stack(Overlay(x, y)) => {
                self.call("overlay_align", &[x_place(x), y_place(y), List(parts)])
            }
            Effect::Stack(Beside(YPlace::Center)) => self.call("beside", &[List(parts)]),
            Effect::Stack(Beside(y)) => self.call("beside_align", &[y_place(y), List(parts)]),
            Effect::Stack(Above(XPlace::Center)) => self.call("above", &[List(parts)]),
            Effect::Stack(Above(x)) => self.call("above_align", &[x_place(x), List(parts)]),
            Effect::Stack(Arrangement::Text) => {
                self.images_left += 1;
                self.image(&bottom.image)
            }
            Effect::Stack(Free) if parts.len() == 1 => match pinhole {
                Some(pinhole) => self.call("put_pinhole", &[point(pinhole), over]),
                None => self.call("clear_pinhole", &[over]),
            },
            Effect::Stack(Free) => self.pair(top, bottom),
            Effect::Crop if parts.len() == 1 => {
                self.call("crop", &[point(-top.at), point(size), over])
            }
            Effect::Crop => match scene_color(size, bottom, top) {
                Some(WHITE) => self.call("empty_scene", &[point(size)]),
                Some(color) => {
                    self.call("empty_scene_color", &[point(size), Text(format!("{color:?}"))])
                }
                None => {
                    self.call("place_image", &[over, point(top.at + top.image.size() / 2.0), under])
                }
            },
            Effect::Transform(TransformStep::Scale(x, y)) if x == y => {
                self.call("scale", &[Numbers(&[x]), over])
            }
            Effect::Transform(TransformStep::Scale(x, y)) => {
                self.call("scale_xy", &[Numbers(&[x, y]), over])
            }
            Effect::Transform(TransformStep::Rotate(angle)) => {
                self.call("rotate", &[Numbers(&[angle]), over])
            }
            Effect::Transform(TransformStep::FlipHorizontal) => {
                self.call("flip_horizontal", &[over])
            }
            Effect::Transform(TransformStep::FlipVertical) => self.call("flip_vertical", &[over]),
        }
    }

    /// One image on another, which is often a line or a frame.
    fn pair(&mut self, top: &Part, bottom: &Part) {
        let under = Argument::Image(&bottom.image);
        let (prefix, added, at) = match &top.image.0.content {
            Content::Group(Effect::Crop, Parts::One([added]))
                if top.at == bottom.at && top.image.size() == bottom.image.size() =>
            {
                ("scene", &added.image, added.at)
            }
            _ => ("add", &top.image, top.at - bottom.at),
        };
        match &added.0.content {
            Content::Shape(Shape { geometry: Geometry::Line(start, end), paint, .. }) => {
                let arguments =
                    [under, point(at + *start), point(at + *end), Text(color_or_pen(*paint))];
                self.call(&format!("{prefix}_line"), &arguments)
            }
            Content::Shape(Shape { geometry: Geometry::Curve(curve), paint, .. }) => {
                let end = |n: usize| {
                    let Posn { x, y } = at + curve.ends[n];
                    Text(number_list(&[x, y, curve.angles[n], curve.pulls[n]]))
                };
                let solid = if let Paint::Fill(_) = paint { "_solid" } else { "" };
                let arguments = [under, end(0), end(1), Text(color_or_pen(*paint))];
                self.call(&format!("{prefix}{solid}_curve"), &arguments)
            }
            _ => match border_color(added, bottom.image.size()).filter(|_| at == Posn::default()) {
                Some(BLACK) => self.call("frame", &[under]),
                Some(color) => self.call("color_frame", &[Text(format!("{color:?}")), under]),
                None => {
                    let over = Argument::Image(&top.image);
                    self.call("overlay_xy", &[over, point(bottom.at - top.at), under])
                }
            },
        }
    }

    fn shape(&mut self, Shape { geometry, paint, .. }: &Shape) {
        let color_or_pen = color_or_pen(*paint);
        let mode = if let Paint::Fill(_) = paint { "Solid" } else { "Outline" };
        let (painted, color_or_pen) = (Text(format!("{mode}, {color_or_pen}")), Text(color_or_pen));
        match geometry {
            Geometry::Rectangle(Posn { x: 0.0, y: 0.0 }) => self.call("empty_image", &[]),
            Geometry::Rectangle(Posn { x, y }) if x == y => {
                self.call("square", &[Numbers(&[*x]), painted])
            }
            Geometry::Rectangle(size) => self.call("rectangle", &[point(*size), painted]),
            Geometry::Ellipse(Posn { x, y }) if x == y => {
                self.call("circle", &[Numbers(&[x / 2.0]), painted])
            }
            Geometry::Ellipse(size) => self.call("ellipse", &[point(*size), painted]),
            Geometry::Wedge { radius, degrees, .. } => {
                self.call("wedge", &[Numbers(&[*radius, *degrees]), painted])
            }
            Geometry::Polygon(polygon) if polygon.call.numbers[0].is_some() => {
                let numbers: Vec<f64> = polygon.call.numbers.into_iter().flatten().collect();
                self.call(polygon.call.name, &[Numbers(&numbers), painted]);
            }
            Geometry::Polygon(polygon) => {
                let shown = polygon.corners.iter().take(MOST_CORNERS);
                let mut corners: Vec<_> = shown.map(PulledPoint::expression).collect();
                corners.extend((polygon.corners.len() > MOST_CORNERS).then(|| "..".to_owned()));
                self.call("polygon", &[Text(format!("[{}]", corners.join(", "))), painted]);
            }
            Geometry::Line(start, end) => self.call("line", &[point(*end - *start), color_or_pen]),
            // No function makes a curve on its own.
            Geometry::Curve(_) => self.text += "..",
            Geometry::Text(line) => {
                let start: String = line.string.chars().take(MOST_LETTERS).collect();
                let more = if start.len() < line.string.len() { ".." } else { "" };
                let words = Text(format!("{start:?}{more}, {}", number_list(&[line.size])));
                match line.font {
                    font if font == Font::SANS => self.call("text", &[words, color_or_pen]),
                    font => {
                        self.call("text_font", &[words, color_or_pen, Text(format!("{font:?}"))])
                    }
                }
            }
            Geometry::Bitmap(view) => {
                let Posn { x, y } = view.size();
                let name = if view.is_pixel_art { "pixel_art" } else { "bitmap" };
                self.call(name, &[Text(format!(".. {x} by {y} pixels .."))]);
            }
        }
    }
}

/// The colour of the empty scene that the two parts make, if they make one.
fn scene_color(size: Posn, bottom: &Part, top: &Part) -> Option<Color> {
    let Content::Shape(Shape {
        geometry: Geometry::Rectangle(_), paint: Paint::Fill(color), ..
    }) = bottom.image.0.content
    else {
        return None;
    };
    (border_color(&top.image, size) == Some(BLACK) && top.at == Posn::default()).then_some(color)
}

/// The colour of `image`, if it is the border of a box of this size.
fn border_color(image: &Image, size: Posn) -> Option<Color> {
    let Content::Shape(shape) = &image.0.content else { return None };
    let color = shape.paint.color();
    (image.0.fingerprint == border(size, color).0.fingerprint).then_some(color)
}

fn color_or_pen(paint: Paint) -> String {
    match paint {
        Paint::Stroke(pen) if pen != Pen::thin(pen.color) => format!("{pen:?}"),
        _ => format!("{:?}", paint.color()),
    }
}

fn point(Posn { x, y }: Posn) -> Argument<'static> {
    Text(number_list(&[x, y]))
}
