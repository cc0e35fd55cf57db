//! Finds the shape that shows at a point.

use std::panic::Location;

use universe_base::posn::{Posn, make_posn};

use super::area::Area;
use super::painter::{Caches, Painter};
use super::surface::Surface;
use super::walk::VisibleShapes;
use crate::style::Paint;
use crate::tree::{Arrangement, Effect, Geometry, Image, Layout, Parts, Shape};

/// Lines and letters are thin, so they count this many pixels away too.
const NEAR: usize = 2;
const SIDE: usize = 2 * NEAR + 1;

/// One shape of an image.
#[derive(Clone, Debug)]
pub struct FoundShape {
    /// As its `Debug` gives it.
    pub expression: String,
    /// The call that made it.
    pub made_at: &'static Location<'static>,
    /// The top left corner of its box, in the whole image.
    pub corner: Posn,
    /// The size of that box.
    pub size: Posn,
}

/// The topmost shape that paints the pixel at `point`, with the expression that `describe` gives.
pub(crate) fn find_shape(
    image: &Image,
    point: Posn,
    describe: fn(&Shape) -> String,
) -> Option<FoundShape> {
    let origin = make_posn(point.x.floor(), point.y.floor()) - make_posn(NEAR, NEAR);
    let parts = Parts::One([image.clone().at(-origin)]);
    let layout = Layout::of_size(make_posn(SIDE, SIDE));
    let moved = Image::group(layout, Effect::Stack(Arrangement::Free), parts);
    let (all, mut caches) = (Area::of_size(SIDE, SIDE), Caches::default());
    let shapes: Vec<_> = VisibleShapes::new(&moved, all, 1.0).collect();
    let placed = shapes.iter().rfind(|placed| {
        let mut pixels = [0; SIDE * SIDE];
        let mut surface = Surface::with_alpha(&mut pixels, SIDE);
        let mut painter = Painter::new(&mut caches, all, &mut surface);
        painter.add(placed, all);
        painter.finish();
        match (&placed.shape.geometry, placed.shape.paint) {
            (Geometry::Text(_), _) | (_, Paint::Stroke(_)) => pixels.iter().any(|it| *it != 0),
            _ => pixels[NEAR * SIDE + NEAR] != 0,
        }
    })?;
    let bounds = placed.context.transform.matrix.bounds(placed.node.layout.size);
    Some(FoundShape {
        expression: describe(placed.shape),
        made_at: placed.shape.made_at,
        corner: bounds.origin() + placed.at + origin,
        size: bounds.size(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::*;
    use crate::{shape_at, with_sharp_pixels};
    use universe_base::argument::Arguments;

    #[test]
    fn it_sees_through_a_shapes_corners_and_finds_a_line_from_nearby() {
        let ball = rotate(30, scale(2, circle(10, Solid, RED)));
        let scene = place_image(ball, 50, 50, rectangle(200, 100, Solid, BLUE));
        let scene = scene_line(scene, 100, 0, 100, 100, GOLD);
        let found = |x, y| shape_at(&scene, make_posn(x, y)).map(|it| it.expression);
        assert_eq!(found(50, 50).unwrap(), "circle(10, Solid, RED)");
        assert_eq!(found(33, 33).unwrap(), "rectangle(200, 100, Solid, BLUE)");
        assert_eq!(found(102, 50).unwrap(), "line(0, 100, GOLD)");
        assert_eq!(found(300, 50), None);
    }

    #[test]
    fn each_way_to_make_a_shape_names_its_callers_line() {
        let (blank, corners) =
            (empty_image, [(0, 0), (9, 0), (0, 9)].map(|(x, y)| make_posn(x, y)));
        let (clear, red) = (|| square(9, 0, RED), || square(9, Solid, RED));
        let drawn = [
            (line!(), circle(9, Solid, RED)),
            (line!(), ellipse(9, 5, Outline, RED)),
            (line!(), wedge(9, 90, Solid, RED)),
            (line!(), rectangle(9, 5, Solid, RED)),
            (line!(), empty_scene(9, 9)),
            (line!(), empty_scene_color(9, 9, RED)),
            (line!(), frame(clear())),
            (line!(), line(9, 9, RED)),
            (line!(), add_line(blank(), 0, 0, 9, 9, RED)),
            (line!(), scene_line(clear(), 0, 0, 9, 9, RED)),
            (line!(), add_curve(blank(), 0, 0, 0, 1, 9, 9, 0, 1, RED)),
            (line!(), add_solid_curve(blank(), 0, 0, 0, 1, 9, 9, 90, 1, RED)),
            (line!(), scene_curve(clear(), 0, 0, 0, 1, 9, 9, 0, 1, RED)),
            (line!(), polygon(corners, Solid, RED)),
            (line!(), add_polygon(blank(), corners, Solid, RED)),
            (line!(), scene_polygon(clear(), corners, Solid, RED)),
            (line!(), regular_polygon(9, 5, Solid, RED)),
            (line!(), pulled_regular_polygon(9, 5, 0.5, 20, Solid, RED)),
            (line!(), star(9, Solid, RED)),
            (line!(), star_polygon(9, 7, 3, Solid, RED)),
            (line!(), radial_star(5, 4, 9, Solid, RED)),
            (line!(), rhombus(9, 60, Solid, RED)),
            (line!(), triangle(9, Solid, RED)),
            (line!(), right_triangle(9, 9, Solid, RED)),
            (line!(), isosceles_triangle(9, 60, Solid, RED)),
            (line!(), triangle_sas(9, 60, 9, Solid, RED)),
            (line!(), triangle_sss(9, 9, 9, Solid, RED)),
            (line!(), text("a", 12, RED)),
            (line!(), text_font("a\nb", 12, RED, Font::SANS)),
            (line!(), bitmap(include_bytes!("../ship.gif"))),
            (line!(), crop(9, 9, 20, 20, bitmap_file("src/ship.gif"))),
            (line!(), color_list_to_bitmap([RED], 1, 1)),
            (line!(), freeze(red())),
            (line!(), with_sharp_pixels(Arguments("pixel_art"), red())),
        ];
        for (line, image) in drawn {
            let mut points = (0..400).map(|n| make_posn(n % 20, n / 20));
            let call = points.find_map(|point| shape_at(&image, point)).map(|it| it.made_at);
            assert_eq!(call.map(|it| (it.file(), it.line())), Some((file!(), line)));
        }
    }
}
