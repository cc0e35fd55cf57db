//! Lines and curves, and drawing them or a polygon onto an image.

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_base::posn::Posn;

use super::polygons::checked_polygon;
use super::stack::{PinholeOf, pair};
use crate::style::{AsColor, AsMode, ColorOrPen, Paint, Pen, PenCap};
use crate::tree::{
    Arrangement, Curve, Effect, Geometry, Image, Layout, Part, Parts, PulledPoint, Rect,
    curve_bounds,
};

/// A line that goes `x` to the right and `y` down. Either may be negative.
///
/// ```
/// let image = line(60, -30, BLACK);
/// assert_eq!((image_width(&image), image_height(&image)), (61.0, 31.0));
#[doc = shown!(line)]
#[track_caller]
pub fn line(x: impl Number, y: impl Number, color: impl ColorOrPen) -> Image {
    lone_line(Arguments("line").point(["x", "y"], x, y), Paint::of_line(color))
}

/// `image` with a line from `x1`, `y1` to `x2`, `y2` on it. It grows to hold the line.
///
/// ```
/// let image = add_line(square(40, Solid, GOLD), 10, 30, 70, 10, MAROON);
/// assert_eq!((image_width(&image), image_height(&image)), (70.0, 40.0));
#[doc = shown!(add_line)]
#[track_caller]
pub fn add_line(
    image: Image,
    x1: impl Number,
    y1: impl Number,
    x2: impl Number,
    y2: impl Number,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("add_line");
    let [start, end] = [args.point(["x1", "y1"], x1, y1), args.point(["x2", "y2"], x2, y2)];
    add(image, line_part(start, end, Paint::of_line(color)), Rect::between(start, end))
}

/// `image` with a curve from `x1`, `y1` to `x2`, `y2` on it. It grows to hold the curve.
///
/// The angles say where the curve heads at each end, in degrees. The pulls say how long it keeps
/// that heading, as a share of the distance between the ends.
///
/// ```
/// let image = add_curve(square(60, Solid, NAVY), 10, 10, 0, 0.5, 50, 50, 0, 0.5, WHITE);
/// assert_eq!((image_width(&image), image_height(&image)), (60.0, 60.0));
#[doc = shown!(add_curve)]
#[track_caller]
#[expect(clippy::too_many_arguments, reason = "Racket's arguments, in Racket's order")]
pub fn add_curve(
    image: Image,
    x1: impl Number,
    y1: impl Number,
    angle1: impl Number,
    pull1: impl Number,
    x2: impl Number,
    y2: impl Number,
    angle2: impl Number,
    pull2: impl Number,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("add_curve");
    let curve = checked_curve(
        args,
        [x1.to_f64(), y1.to_f64(), angle1.to_f64(), pull1.to_f64()],
        [x2.to_f64(), y2.to_f64(), angle2.to_f64(), pull2.to_f64()],
    );
    add_checked_curve(image, curve, Paint::of_line(color))
}

/// Like [`add_curve`], but fills what lies between the curve and the line through its ends.
///
/// ```
/// let sky = rectangle(80, 50, Solid, SKY_BLUE);
/// let image = add_solid_curve(sky, 10, 45, 90, 0.7, 70, 45, -90, 0.7, DARK_GREEN);
/// assert_eq!((image_width(&image), image_height(&image)), (80.0, 50.0));
#[doc = shown!(add_solid_curve)]
#[track_caller]
#[expect(clippy::too_many_arguments, reason = "Racket's arguments, in Racket's order")]
pub fn add_solid_curve(
    image: Image,
    x1: impl Number,
    y1: impl Number,
    angle1: impl Number,
    pull1: impl Number,
    x2: impl Number,
    y2: impl Number,
    angle2: impl Number,
    pull2: impl Number,
    color: impl AsColor,
) -> Image {
    let args = Arguments("add_solid_curve");
    let curve = checked_curve(
        args,
        [x1.to_f64(), y1.to_f64(), angle1.to_f64(), pull1.to_f64()],
        [x2.to_f64(), y2.to_f64(), angle2.to_f64(), pull2.to_f64()],
    );
    add_checked_curve(image, curve, Paint::Fill(color.to_color()))
}

/// `image` with a polygon on it, whose `corners` count from its top left. It grows to hold them.
///
/// ```
/// let corners = [make_posn(20, 10), make_posn(80, 25), make_posn(20, 40)];
/// let image = add_polygon(square(50, Solid, GOLD), corners, Solid, PURPLE);
/// assert_eq!((image_width(&image), image_height(&image)), (80.0, 50.0));
#[doc = shown!(add_polygon)]
#[track_caller]
pub fn add_polygon(
    image: Image,
    corners: impl IntoIterator<Item = impl Into<PulledPoint>>, // write each as make_posn(x, y)
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("add_polygon");
    let corners = corners.into_iter().map(Into::into).collect();
    let (polygon, at) = checked_polygon(args, corners, Paint::of_shape(args, mode, color));
    pair(polygon, -at, image, PinholeOf::Top)
}

/// `scene` with a line on it, which is cut off at the scene's edge.
///
/// ```
/// let image = scene_line(square(40, Solid, GOLD), 10, 30, 70, 10, MAROON);
/// assert_eq!((image_width(&image), image_height(&image)), (40.0, 40.0));
#[doc = shown!(scene_line)]
#[track_caller]
pub fn scene_line(
    scene: Image,
    x1: impl Number,
    y1: impl Number,
    x2: impl Number,
    y2: impl Number,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("scene_line");
    let [start, end] = [args.point(["x1", "y1"], x1, y1), args.point(["x2", "y2"], x2, y2)];
    add_cropped(scene, line_part(start, end, Paint::of_line(color)))
}

/// `scene` with a curve on it, as in [`add_curve`], which is cut off at the scene's edge.
///
/// ```
/// let image = scene_curve(empty_scene(80, 40), 5, 35, 90, 1, 75, 35, -90, 1, RED);
/// assert_eq!((image_width(&image), image_height(&image)), (80.0, 40.0));
#[doc = shown!(scene_curve)]
#[track_caller]
#[expect(clippy::too_many_arguments, reason = "Racket's arguments, in Racket's order")]
pub fn scene_curve(
    scene: Image,
    x1: impl Number,
    y1: impl Number,
    angle1: impl Number,
    pull1: impl Number,
    x2: impl Number,
    y2: impl Number,
    angle2: impl Number,
    pull2: impl Number,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("scene_curve");
    let curve = checked_curve(
        args,
        [x1.to_f64(), y1.to_f64(), angle1.to_f64(), pull1.to_f64()],
        [x2.to_f64(), y2.to_f64(), angle2.to_f64(), pull2.to_f64()],
    );
    add_cropped(scene, curve_part(curve, Paint::of_line(color)))
}

/// `scene` with a polygon on it, which is cut off at the scene's edge.
///
/// ```
/// let corners = [make_posn(20, 10), make_posn(80, 25), make_posn(20, 40)];
/// let image = scene_polygon(square(50, Solid, GOLD), corners, Solid, PURPLE);
/// assert_eq!((image_width(&image), image_height(&image)), (50.0, 50.0));
#[doc = shown!(scene_polygon)]
#[track_caller]
pub fn scene_polygon(
    scene: Image,
    corners: impl IntoIterator<Item = impl Into<PulledPoint>>, // write each as make_posn(x, y)
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("scene_polygon");
    let corners = corners.into_iter().map(Into::into).collect();
    let (polygon, at) = checked_polygon(args, corners, Paint::of_shape(args, mode, color));
    add_cropped(scene, polygon.at(at))
}

/// Each end is its x, y, angle and pull.
#[track_caller]
fn checked_curve(args: Arguments, start: [f64; 4], end: [f64; 4]) -> Curve {
    Curve {
        ends: [
            args.point(["x1", "y1"], start[0], start[1]),
            args.point(["x2", "y2"], end[0], end[1]),
        ],
        angles: [args.finite("angle1", start[2]), args.finite("angle2", end[2])],
        pulls: [args.finite("pull1", start[3]), args.finite("pull2", end[3])],
    }
}

#[track_caller]
fn lone_line(end: Posn, paint: Paint) -> Image {
    line_part(Posn::default(), end, paint).image
}

#[track_caller]
pub(super) fn line_part(start: Posn, end: Posn, mut paint: Paint) -> Part {
    if let Paint::Stroke(Pen { cap: cap @ PenCap::Projecting, .. }) = &mut paint
        && start == end
    {
        // A point has no direction to project in.
        *cap = PenCap::Butt;
    }
    let bounds = Rect::between(start, end);
    let layout = Layout::of_size(bounds.size() + Posn { x: 1.0, y: 1.0 });
    let geometry = Geometry::Line(start - bounds.origin(), end - bounds.origin());
    Image::shape(layout, geometry, paint).at(bounds.origin())
}

#[track_caller]
fn curve_part(curve: Curve, paint: Paint) -> Part {
    let bounds = Rect::around(curve.ends);
    let curve = Curve { ends: curve.ends.map(|end| end - bounds.origin()), ..curve };
    Image::shape(Layout::of_size(bounds.size()), Geometry::Curve(Box::new(curve)), paint)
        .at(bounds.origin())
}

#[track_caller]
fn add_checked_curve(image: Image, curve: Curve, paint: Paint) -> Image {
    add(image, curve_part(curve, paint), curve_bounds(&curve, paint))
}

/// Puts `added` on `image`, in a box that also holds `bounds`. As in Racket, the pinhole stays put.
fn add(image: Image, added: Part, bounds: Rect) -> Image {
    let all = Rect::of_size(image.size()).union(bounds);
    let layout =
        Layout { size: all.size(), baseline: image.layout().baseline - all.top, ..image.layout() };
    let parts = Parts::Two([image.at(-all.origin()), added.image.at(added.at - all.origin())]);
    Image::group(layout, Effect::Stack(Arrangement::Free), parts)
}

/// Puts `added` on `scene`, and cuts off the mark alone.
pub(super) fn add_cropped(scene: Image, added: Part) -> Image {
    let layout = scene.layout();
    let added = Image::group(Layout::of_size(layout.size), Effect::Crop, Parts::One([added]));
    let parts = Parts::Two([scene.at(Posn::default()), added.at(Posn::default())]);
    Image::group(layout, Effect::Stack(Arrangement::Free), parts)
}
