//! Coverage is right for shapes of any size, in any place.

use super::super::render;
use crate::prelude::*;

/// The pixels whose alpha is wrong. `depth` says how far inside the shape a point is.
fn wrong_pixels(image: &Image, size: (usize, usize), depth: impl Fn(Posn) -> f64) -> Vec<Posn> {
    let pixels = render(image, size.0, size.1).pixels;
    let middles = (0..size.1).flat_map(|y| (0..size.0).map(move |x| make_posn(x, y)));
    let is_wrong = |&(middle, pixel): &(Posn, u32)| match (depth(middle), pixel >> 24) {
        (1.0.., alpha) => alpha != 255,
        (..-1.0, alpha) => alpha != 0,
        (depth, alpha) => (f64::from(alpha) / 255.0 - (depth + 0.5).clamp(0.0, 1.0)).abs() > 0.45,
    };
    let middles = middles.map(|corner| corner + make_posn(0.5, 0.5));
    middles.zip(pixels).filter(is_wrong).map(|(middle, _)| middle).take(5).collect()
}

fn clear(width: usize, height: usize) -> Image {
    rectangle(width, height, 0_u8, WHITE)
}

#[test]
fn a_shape_of_many_tiles_has_no_seams() {
    let depth = |point: Posn| 600.0 - point.distance(make_posn(600, 600));
    assert_eq!(wrong_pixels(&circle(600, Solid, RED), (1200, 1200), depth), []);
}

#[test]
fn the_top_of_a_huge_circle_is_in_its_place() {
    for radius in [1e3, 1e4, 1e5, 1e6] {
        let center = make_posn(20, radius + 30.0);
        let image = place_image(circle(radius, Solid, RED), center.x, center.y, clear(40, 60));
        assert_eq!(
            wrong_pixels(&image, (40, 60), |it| radius - it.distance(center)),
            [],
            "{radius}"
        );
    }
}

#[test]
fn an_edge_between_far_off_corners_is_in_its_place() {
    for far in [1e2, 1e4, 1e5, 1e6, 1e9, 1e12] {
        let corners = [make_posn(-far, -far), make_posn(far, far), make_posn(-far, far)];
        let image = scene_polygon(clear(60, 60), corners, Solid, RED);
        assert_eq!(wrong_pixels(&image, (60, 60), |it| (it.y - it.x) / 2_f64.sqrt()), [], "{far}");
    }
}

#[test]
fn a_line_between_far_off_ends_keeps_its_width() {
    for far in [1e2, 1e4, 3e4, 1e5, 1e6, 1e9, 1e12] {
        let image = scene_line(clear(60, 60), -far, -far, far, far, Pen::new(RED, 6));
        let depth = |it: Posn| 3.0 - (it.y - it.x).abs() / 2_f64.sqrt();
        assert_eq!(wrong_pixels(&image, (60, 60), depth), [], "{far}");
    }
}

#[test]
fn a_picture_too_wide_for_tiny_skia_is_drawn_to_its_end() {
    let image = beside([clear(99_980, 20), circle(10, Solid, RED)]);
    let depth = |point: Posn| 10.0 - point.distance(make_posn(99_990, 10));
    assert_eq!(wrong_pixels(&image, (100_000, 20), depth), []);
}

#[test]
fn a_turned_crop_cuts_along_its_sides() {
    let image = rotate(45, crop(50, 50, 40, 40, circle(70, Solid, RED)));
    let half = 20.0 * 2_f64.sqrt();
    let depth = |it: Posn| (half - (it.x - half).abs() - (it.y - half).abs()) / 2_f64.sqrt();
    assert_eq!(wrong_pixels(&image, (57, 57), depth), []);
}

#[test]
fn equal_shapes_get_equal_pixels_however_they_were_turned() {
    let shape = triangle(41.3, Solid, RED);
    assert_eq!(rotate(120, shape.clone()), shape);
    assert_eq!(flip_horizontal(shape.clone()), shape);
    assert_eq!(rotate(180, shape.clone()), flip_vertical(shape));
    assert_eq!(rotate(37, circle(20.3, Solid, RED)), circle(20.3, Solid, RED));
}
