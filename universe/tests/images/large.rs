//! Deep trees, shared parts and extreme numbers. What isn't linear here doesn't end.

use std::thread;

use universe::prelude::*;

const DEPTH: usize = 1_000_000;

/// Builds, draws, compares, prints and drops a chain of `step`s, on a stack of 2 MiB.
fn survives(step: fn(Image, usize) -> Image) {
    let work = move || {
        let chain = |first| (0..DEPTH).fold(square(20, Solid, first), step);
        let (deep, unlike) = (chain(BLUE), chain(GOLD));
        assert_eq!(deep, chain(BLUE));
        let colors = image_to_color_list(&deep);
        assert!(colors.contains(&BLUE));
        assert_ne!(deep, unlike);
        assert!(format!("{deep:?}").len() < 600);
        assert_eq!(image_height(&rotate(90, deep.clone())), image_width(&deep));
    };
    thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_million_placed_images() {
    survives(|scene, n| place_image(square(2, Solid, RED), n % 9 + 1, 5, scene));
}

#[test]
fn a_million_nested_functions_of_every_kind() {
    survives(|image, n| match n % 8 {
        0 => overlay([image, square(2, Solid, RED)]),
        1 => scale(2, image),
        2 => crop(0, 0, 40, 40, image),
        3 => scale(0.5, image),
        4 => center_pinhole(image),
        5 => beside([empty_image(), image]),
        6 => place_image(image, 10, 10, square(20, Solid, WHITE)),
        _ => clear_pinhole(image),
    });
}

#[test]
fn a_million_turns_and_flips() {
    survives(|image, n| if n % 5 == 0 { flip_vertical(image) } else { rotate(7, image) });
}

/// Unshared, its 3.5 billion triangles would not fit in memory.
#[test]
fn a_fractal_of_depth_twenty() {
    let sierpinski = || {
        (0..20).fold(triangle(2, Outline, RED), |part, _| {
            above([part.clone(), beside([part.clone(), part])])
        })
    };
    let fractal = sierpinski();
    assert_eq!(image_width(&fractal), f64::from(2 << 20));
    assert_eq!(fractal, sierpinski());
    assert!(format!("{fractal:?}").len() < 600);
    assert_eq!(image_height(&rotate(90, fractal.clone())), image_width(&fractal));

    let corner = |image| crop_align(XPlace::Left, YPlace::Bottom, 64, 64, image);
    let has_ink = |image| image_to_color_list(&image).iter().any(|color| color.alpha > 0);
    assert!(has_ink(corner(fractal.clone())));
    assert!(has_ink(scale(32.0 / image_width(&fractal), fractal)));
}

fn shapes(size: f64) -> Vec<Image> {
    let dashed = make_pen(RED, 3, PenStyle::Dot, PenCap::Round, PenJoin::Miter);
    vec![
        circle(size, Solid, RED),
        ellipse(size, 5, Outline, dashed),
        square(size, Outline, RED),
        star(size, Solid, RED),
        triangle_sss(size, size, size, Solid, RED),
        line(size, size, dashed),
        add_curve(empty_image(), 0, 0, 90, 1, size, 0, 90, 1, dashed),
        scale(size.max(f64::MIN_POSITIVE), text("far", 12, RED)),
        scale(size.max(f64::MIN_POSITIVE), freeze(square(2, Solid, RED))),
    ]
}

#[test]
fn what_is_far_off_draws_nothing() {
    let scene = empty_scene(20, 20);
    for far in [1e4, -3e9, 1e19, -1e40, f64::MAX] {
        for shape in shapes(30.0) {
            assert_image_eq!(place_image(shape.clone(), far, 10, scene.clone()), scene);
            assert_image_eq!(place_image(rotate(30, shape), far, far, scene.clone()), scene);
        }
        assert_image_eq!(scene_line(scene.clone(), far, -9, -far, -9, RED), scene);
    }
}

#[test]
fn what_is_empty_draws_nothing() {
    let scene = empty_scene(20, 20);
    for empty in [
        circle(0, Solid, RED),
        rectangle(0, 9, Solid, RED),
        star(0, Solid, RED),
        polygon([make_posn(0, 0), make_posn(4, 4), make_posn(8, 8)], Solid, RED),
        text("", 12, RED),
        crop(50, 50, 5, 5, square(9, Solid, RED)),
        overlay([]),
    ] {
        assert_image_eq!(place_image(empty.clone(), 10, 10, scene.clone()), scene);
        assert_image_eq!(place_image(rotate(30, empty), 10, 10, scene.clone()), scene);
    }
}

#[test]
fn a_shape_of_any_size_can_be_placed_on_a_scene() {
    for size in [0.0, 1e-300, 1e-9, 1e5, 1e9, 1e19, 1e40, 1e300, f64::MAX] {
        for shape in shapes(size) {
            for shape in [rotate(30, shape.clone()), shape] {
                let scene = place_image(shape, 10, 10, empty_scene(20, 20));
                assert_eq!(image_to_color_list(&scene).len(), 400, "{scene:?}");
            }
        }
    }
}

#[test]
fn a_vast_shape_shows_where_it_crosses_the_scene() {
    for size in [1e3, 1e6, 1e9, 1e12] {
        let scene = square(20, Solid, WHITE);
        let filled = place_image(circle(size, Solid, RED), 10, 10, scene.clone());
        assert_image_eq!(filled, square(20, Solid, RED), "a radius of {size}");
        let ray = |end: f64| scene_line(scene.clone(), -end, 10, end, 10, Pen::new(RED, 2));
        assert_image_eq!(ray(size), ray(30.0), "a line to {size}");
    }
}
