//! Coverage is right for shapes of any size, in any place.

use universe_base::posn::{Posn, make_posn};

use super::super::render;
use crate::api::*;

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
fn a_shape_of_many_bands_has_no_seams() {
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

/// The largest gap between a pixel's alpha and the share of 256 points in it that are `inside`.
fn largest_error(image: &Image, side: usize, inside: impl Fn(Posn) -> bool) -> f64 {
    let error = |(index, pixel): (usize, u32)| {
        let corner = make_posn(index % side, index / side) + make_posn(1, 1) / 32;
        let count = (0..256).filter(|n| inside(corner + make_posn(n % 16, n / 16) / 16)).count();
        (f64::from(pixel >> 24) / 255.0 - count as f64 / 256.0).abs()
    };
    render(image, side, side).pixels.into_iter().enumerate().map(error).fold(0.0, f64::max)
}

#[test]
fn a_thin_line_covers_its_share_of_each_pixel() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let (sin, cos) = (rng.f64() * 7.0).sin_cos();
        let (heading, middle) =
            (make_posn(cos, sin), make_posn(19.0 + rng.f64(), 19.0 + rng.f64()));
        let (start, end, width) =
            (middle - heading * 15, middle + heading * 15, 0.5 + 3.5 * rng.f64());
        for cap in [PenCap::Butt, PenCap::Projecting, PenCap::Round] {
            let pen = make_pen(RED, width, PenStyle::Solid, cap, PenJoin::Round);
            let inside = |point: Posn| {
                let Posn { x, y } = point - middle;
                let (past_end, aside) =
                    ((x * cos + y * sin).abs() - 15.0, (y * cos - x * sin).abs());
                match if width <= 1.0 { PenCap::Round } else { cap } {
                    PenCap::Butt => aside < width / 2.0 && past_end < 0.0,
                    PenCap::Projecting => aside.max(past_end) < width / 2.0,
                    PenCap::Round => aside.hypot(past_end.max(0.0)) < width / 2.0,
                }
            };
            let image = scene_line(clear(40, 40), start.x, start.y, end.x, end.y, pen);
            assert!(largest_error(&image, 40, inside) < 0.15, "{image:?}");
            assert_eq!(image, scene_line(clear(40, 40), end.x, end.y, start.x, start.y, pen));
        }
    }
}

#[test]
fn a_polygon_covers_its_share_of_each_pixel_even_where_its_sides_cross() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..120 {
        let mut corner = |_| make_posn(rng.u8(..96), rng.u8(..96)) / 4;
        let corners: Vec<Posn> = (0..3 + round % 4).map(&mut corner).collect();
        let inside = |point: Posn| {
            let mut winding = 0;
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let x = from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x);
                winding += i32::from(x > point.x)
                    * (i32::from(from.y < point.y) - i32::from(to.y < point.y));
            }
            winding != 0
        };
        let image = scene_polygon(clear(24, 24), &corners, Solid, RED);
        let allowed = if corners.len() == 3 { 0.07 } else { 0.36 };
        assert!(largest_error(&image, 24, inside) < allowed, "{image:?}");
    }
}

#[test]
fn a_pen_covers_its_share_of_each_pixel_even_where_it_passes_twice() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        // Some of these triangles are thinner than their pen.
        let mut corner =
            |_| make_posn(4.0 + 16.0 * rng.f64(), 11.0 + f64::from(round % 9) * rng.f64());
        let (corners, radius) = ([0, 1, 2].map(&mut corner), 0.4 + rng.f64());
        let inside = |point: Posn| {
            corners.iter().zip(corners.iter().cycle().skip(1)).any(|(&from, &to)| {
                let (side, off) = (to - from, point - from);
                let along = (off.x * side.x + off.y * side.y) / side.length().powi(2);
                point.distance(from.toward(to, along.clamp(0.0, 1.0))) < radius
            })
        };
        let image = scene_polygon(clear(24, 24), corners, Outline, Pen::new(RED, 2.0 * radius));
        assert!(largest_error(&image, 24, inside) < 0.2, "{image:?}");
    }
}

#[test]
fn a_ring_covers_its_share_of_each_pixel() {
    for (radius, width) in [(13.0, 1.0), (10.5, 3.0), (9.0, 9.0), (3.0, 5.5), (2.0, 8.0)] {
        let ring = circle(radius, Outline, Pen::new(RED, width));
        let inside = |point: Posn| (point.distance(make_posn(15, 15)) - radius).abs() < width / 2.0;
        let image = place_image(ring, 15, 15, clear(30, 30));
        assert!(largest_error(&image, 30, inside) < 0.2, "{image:?}");
    }
}
