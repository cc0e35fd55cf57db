//! The words of each kind of refusal.

use universe::prelude::*;

use crate::refusal;

macro_rules! refused {
    ($($call:expr => $message:expr;)*) => {$(
        assert_eq!(refusal(|| $call), $message);
    )*};
}

const NAN: f64 = f64::NAN;

fn dot() -> Image {
    circle(1, Solid, RED)
}

#[test]
fn a_wrong_number() {
    refused! {
        circle(-5, Solid, RED) => "circle: `radius` must be a finite number, 0 or more, but it is -5";
        rectangle(1, NAN, Solid, RED)
            => "rectangle: `height` must be a finite number, 0 or more, but it is NaN";
        empty_scene(f64::INFINITY, 1)
            => "empty_scene: `width` must be a finite number, 0 or more, but it is inf";
        place_image(dot(), 0, NAN, dot()) => "place_image: `y` must be a finite number, but it is NaN";
        add_curve(dot(), 0, 0, 0, 0, 1, 1, 0, NAN, RED)
            => "add_curve: `pull2` must be a finite number, but it is NaN";
        rotate(NAN, dot()) => "rotate: `angle` must be a finite number, but it is NaN";
        scale(0, dot()) => "scale: `factor` must be a finite number above 0, but it is 0";
        text("a", -1, RED) => "text: `size` must be a finite number above 0, but it is -1";
        wedge(5, 400, Solid, RED) => "wedge: `angle` must be above 0 and below 360, but it is 400";
        regular_polygon(5, 2.5, Solid, RED)
            => "regular_polygon: `side_count` must be a whole number from 3 to 1000000, but it is 2.5";
        radial_star(NAN, 1, 2, Solid, RED)
            => "radial_star: `point_count` must be a whole number from 2 to 1000000, but it is NaN";
        star_polygon(5, 6, 2, Solid, RED)
            => "star_polygon: `step_count` must be without a factor in common with 6, but it is 2";
    }
}

#[test]
fn a_wrong_colour_mode_or_pen() {
    refused! {
        make_color(0, 256, 0) => "make_color: `green` must be a number from 0 to 255, but it is 256";
        RED.with_alpha(-1) => "with_alpha: `alpha` must be a number from 0 to 255, but it is -1";
        square(1, 300, RED) => "square: `mode` must be a number from 0 to 255, but it is 300";
        Pen::new(RED, 256) => "Pen::new: `width` must be a number from 0 to 255, but it is 256";
        star(1, Solid, Pen::new(RED, 1))
            => "star: `mode` must be Outline when a pen is given, but it is Solid";
    }
}

#[test]
fn an_impossible_triangle() {
    refused! {
        triangle_sss(1, 5, 2, Solid, RED)
            => "triangle_sss: `side_b` must be at most the sum of the other two sides, but it is 5";
        triangle_aas(100, 100, 5, Solid, RED)
            => "triangle_aas: `angle_b` must be below 80, to leave room for a third angle, but it is 100";
        triangle_saa(5, 90, 90, Solid, RED)
            => "triangle_saa: `angle_c` must be below 90, to leave room for a third angle, but it is 90";
    }
}

#[test]
fn a_wrong_list() {
    let origin = make_posn(0, 0);
    refused! {
        polygon([origin; 2], Solid, RED)
            => "polygon: `corners` must be 3 or more points, but it is 2 points";
        add_polygon(dot(), [origin, origin, make_posn(1, NAN)], Solid, RED)
            => "add_polygon: `corners` must be made of finite numbers, \
                but it is a list with make_posn(1, NaN)";
        place_images([dot()], [origin; 2], dot())
            => "place_images: `posns` must be as many as the images (1), but it is 2 long";
        color_list_to_bitmap([RED; 5], 2, 3)
            => "color_list_to_bitmap: `colors` must be 6 long, for 2 by 3 pixels, but it is 5 long";
        color_list_to_bitmap(std::iter::repeat(RED), 2, 3)
            => "color_list_to_bitmap: `colors` must be 6 long, for 2 by 3 pixels, but it is longer";
    }
}

#[test]
fn a_missing_pinhole() {
    refused! {
        above_align(XPlace::Pinhole, [center_pinhole(dot()), dot()])
            => "above_align: `x_place` must be another place when an image has no pinhole, \
                but it is Pinhole";
    }
}

#[test]
fn a_picture_past_the_limit() {
    let vast = |color| rectangle(5001, 5000, Solid, color);
    let message = |name| {
        format!(
            "{name}: `image` must be a picture of at most 25 million pixels, but it is 5001 by 5000"
        )
    };
    refused! {
        save_image(&vast(RED), "never.png") => message("save_image");
        save_svg_image(&vast(RED), "never.svg") => message("save_svg_image");
        freeze(vast(RED)) => message("freeze");
        image_to_color_list(&vast(RED)) => message("image_to_color_list");
        vast(RED) == vast(BLUE) => message("==");
        save_image(&empty_image(), "never.png")
            => "save_image: `image` must be at least 1 pixel wide and high, but it is empty_image()";
    }
}

#[test]
fn a_missing_or_broken_file() {
    let cause = std::fs::read("no/such").unwrap_err();
    let (here, program) = (std::env::current_dir().unwrap(), std::env::current_exe().unwrap());
    let (here, beside) = (here.display(), program.parent().unwrap().display());
    let around = program.ancestors().find(|folder| folder.join("Cargo.toml").exists());
    let around = around.map_or(String::new(), |it| format!(" or \"{}\"", it.display()));
    let nowhere = format!("there is no such file in \"{here}\" or \"{beside}\"{around}");
    let (read, written) =
        ("`path` must be a file that can be read", "`path` must be a file that can be written");
    refused! {
        bitmap_file("no/such") => format!("bitmap_file: {read}, but it is \"no/such\" ({nowhere})");
        Font::from_file("no/such") => format!("Font::from_file: {read}, but it is \"no/such\" ({nowhere})");
        save_image(&dot(), "no/such") => format!("save_image: {written}, but it is \"no/such\" ({cause})");
        save_svg_image(&dot(), "no/such")
            => format!("save_svg_image: {written}, but it is \"no/such\" ({cause})");
        bitmap_file("Cargo.toml")
            => "bitmap_file: `path` must be a PNG, JPEG, GIF, BMP or WebP picture, \
                but it is \"Cargo.toml\" (it is no picture of a known format)";
        Font::from_bytes(b"no font")
            => "Font::from_bytes: `bytes` must be a TrueType or OpenType font, \
                but it is 7 bytes (unknown magic)";
        bitmap(b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0")
            => "bitmap: `bytes` must be a PNG, JPEG, GIF, BMP or WebP picture, \
                but it is 23 bytes (65535 by 65535 is more than 250 million pixels; \
                shrink it in a picture editor)";
    }
}
