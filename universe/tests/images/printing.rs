//! `Debug`.

use universe::prelude::*;

#[test]
fn an_image_prints_as_the_expression_that_makes_it() {
    macro_rules! prints_itself {
        ($($image:expr;)*) => {$(
            let source = stringify!($image).split_whitespace().collect::<Vec<_>>().join(" ");
            assert_eq!(format!("{:?}", $image), source);
        )*};
    }
    prints_itself! {
        empty_image();
        circle(2.5, Solid, RED);
        ellipse(3, 4, Outline, make_color(1, 2, 3));
        square(3, Solid, BLUE.with_alpha(100));
        wedge(9, 45, Outline, Pen::new(RED, 2));
        star_polygon(9, 7, 3, Solid, GOLD);
        triangle_sas(3, 90, 4, Solid, RED);
        line(-3, 4, make_pen(RED, 2, PenStyle::Dot, PenCap::Butt, PenJoin::Miter));
        text("two \"words\"", 12, BLACK);
        text_font("a", 12, BLACK, Font::MONO.bold());
        place_image(circle(5, Solid, RED), 10, -20, empty_scene(40, 30));
        empty_scene_color(4, 3, NAVY);
        overlay([circle(1, Solid, RED), square(4, Solid, BLUE), empty_image()]);
        beside_align(YPlace::Top, [circle(1, Solid, RED), square(4, Solid, BLUE)]);
        overlay_xy(circle(1, Solid, RED), -3, 2, square(4, Solid, BLUE));
        rotate(30, scale_xy(2, 3, flip_vertical(triangle(4, Solid, RED))));
        crop(1, 2, 3, 4, put_pinhole(5, 6, square(9, Solid, RED)));
        frame(circle(5, Solid, RED));
        color_frame(BLUE, circle(5, Solid, RED));
        scene_line(empty_scene(9, 9), 8, 2, 3, 4, RED);
        add_line(empty_scene(9, 9), -8, 2, 3, 4, RED);
        scene_curve(empty_scene(9, 9), 1, 2, 30, 0.5, 5, 6, 70, 1, RED);
        add_solid_curve(empty_scene(9, 9), 1, 2, 30, 0.5, 5, 6, 70, 1, RED);
        polygon([make_posn(1, 2), make_posn(9, 2), make_posn(5, 7)], Solid, RED);
    }
}

#[test]
fn a_large_image_prints_briefly() {
    let dot = circle(1, Solid, RED);
    for large in [
        beside(vec![dot.clone(); 10_000]),
        (0..10_000).fold(empty_scene(9, 9), |scene, x| place_image(dot.clone(), x, 0, scene)),
        text("word ".repeat(10_000), 12, RED),
        polygon((0..10_000).map(|n| make_posn(n, n % 7)), Solid, RED),
        freeze(square(100, Solid, RED)),
    ] {
        let printed = format!("{large:#?}");
        assert!(
            printed.len() < 400 && printed.contains("..") && !printed.contains('\n'),
            "{printed}"
        );
    }
}
