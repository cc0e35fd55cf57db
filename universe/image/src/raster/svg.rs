//! Writes the shapes of an image as SVG elements, in place of painting them.

use std::collections::HashSet;
use std::fmt::{self, Write};

use universe_base::posn::Posn;

use super::area::Area;
use super::walk::{PlacedShape, VisibleShapes};
use crate::encode::data_url;
use crate::make::with_pinhole_shown;
use crate::style::{Color, Pen, PenCap, PenJoin};
use crate::tree::{Bitmap, BitmapView, Geometry, Image, Matrix, Path, Step};

/// A document that shows the top left `width` by `height` pixels of `image`.
pub(crate) fn svg(image: &Image, width: usize, height: usize) -> String {
    let mut text = String::new();
    document(&mut text, &with_pinhole_shown(image), width, height)
        .expect("a string takes any text");
    text
}

fn document(out: &mut String, image: &Image, width: usize, height: usize) -> fmt::Result {
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#)?;
    writeln!(out, r#" viewBox="0 0 {width} {height}" stroke-miterlimit="{}">"#, Pen::MITER_LIMIT)?;
    // Groups never nest, because XML readers refuse a deep document.
    let (mut open_clip, mut path, mut bitmaps) = (None, Path::default(), HashSet::new());
    for (id, placed) in VisibleShapes::new(image, Area::of_size(width, height), 1.0).enumerate() {
        let clip = &placed.context.clip;
        if open_clip != Some(clip.fingerprint()) {
            if open_clip.replace(clip.fingerprint()).is_some() {
                writeln!(out, "</g>")?;
            }
            path.0.clear();
            path.add_polygon(&clip.corners());
            write!(out, r#"<clipPath id="c{id}"><path d="{}"/></clipPath>"#, Data(&path))?;
            writeln!(out, r#"<g clip-path="url(#c{id})">"#)?;
        }
        match &placed.shape.geometry {
            Geometry::Bitmap(view) => {
                bitmap(out, &placed, view, bitmaps.insert(view.shared.fingerprint))?
            }
            _ => outline(out, &placed, &mut path)?,
        }
    }
    writeln!(out, "{}</svg>", if open_clip.is_some() { "</g>" } else { "" })
}

/// Its pixels are written at its first use only.
fn bitmap(out: &mut String, placed: &PlacedShape, view: &BitmapView, is_new: bool) -> fmt::Result {
    let pixels @ Bitmap { width, height, .. } = &*view.shared.bitmap;
    let id = view.shared.fingerprint.0;
    if is_new {
        write!(out, r#"<defs><image id="b{id:x}" width="{width}" height="{height}""#)?;
        writeln!(out, r#" href="{}"/></defs>"#, data_url(pixels))?;
    }
    let Matrix { x, y } = placed.context.transform.matrix;
    write!(out, r##"<use href="#b{id:x}""##)?;
    if view.is_pixel_art {
        write!(out, r#" style="image-rendering:pixelated""#)?;
    }
    writeln!(out, r#" transform="matrix({} {} {} {} {})"/>"#, x.x, x.y, y.x, y.y, Point(placed.at))
}

fn outline(out: &mut String, placed: &PlacedShape, path: &mut Path) -> fmt::Result {
    let transform = &placed.context.transform;
    placed.shape.trace(placed.at, transform, path);
    write!(out, r#"<path d="{}""#, Data(path))?;
    match placed.shape.paint.pen(transform.pen_factor()) {
        Some(pen) => stroke(out, pen)?,
        None => color(out, "fill", placed.shape.paint.color())?,
    }
    writeln!(out, "/>")
}

fn stroke(out: &mut String, pen: Pen) -> fmt::Result {
    let cap = match pen.cap {
        PenCap::Round => "round",
        PenCap::Projecting => "square",
        PenCap::Butt => "butt",
    };
    let join = match pen.join {
        PenJoin::Round => "round",
        PenJoin::Bevel => "bevel",
        PenJoin::Miter => "miter",
    };
    color(out, "stroke", pen.color)?;
    write!(out, r#" fill="none" stroke-width="{}""#, pen.width)?;
    write!(out, r#" stroke-linecap="{cap}" stroke-linejoin="{join}""#)?;
    let Some((lengths, offset)) = pen.dashes() else { return Ok(()) };
    let lengths: Vec<String> = lengths.iter().map(f64::to_string).collect();
    write!(out, r#" stroke-dasharray="{}" stroke-dashoffset="{offset}""#, lengths.join(" "))
}

fn color(out: &mut String, role: &str, Color { red, green, blue, alpha }: Color) -> fmt::Result {
    write!(out, r##" {role}="#{red:02x}{green:02x}{blue:02x}""##)?;
    if alpha < 255 {
        write!(out, r#" {role}-opacity="{:.3}""#, f64::from(alpha) / 255.0)?;
    }
    Ok(())
}

/// A path as its `d` attribute.
struct Data<'a>(&'a Path);

impl fmt::Display for Data<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.0.iter().try_for_each(|step| match *step {
            Step::Move(to) => write!(f, "M{}", Point(to)),
            Step::Line(to) => write!(f, "L{}", Point(to)),
            Step::Curve([b, c, end]) => write!(f, "C{} {} {}", Point(b), Point(c), Point(end)),
            Step::Close => f.write_str("Z"),
        })
    }
}

/// To a thousandth of a pixel.
struct Point(Posn);

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = [self.0.x, self.0.y].map(|it| (it * 1000.0).round() / 1000.0 + 0.0);
        write!(f, "{x} {y}")
    }
}
