//! Pictures as phones, browsers and old programs save them. `files/saved/make.sh` makes the files.

use std::fs;

use universe::prelude::*;

use crate::refusal;

fn saved(name: &str) -> Vec<u8> {
    fs::read(format!("tests/images/files/saved/{name}")).unwrap()
}

/// Lossy formats shift colours a little.
#[track_caller]
fn assert_close(actual: &Image, expected: &Image) {
    let size = |image| (image_width(image), image_height(image));
    assert_eq!(size(actual), size(expected));
    for (one, other) in image_to_color_list(actual).into_iter().zip(image_to_color_list(expected)) {
        let pairs = [(one.red, other.red), (one.green, other.green), (one.blue, other.blue)];
        assert!(pairs.iter().all(|(a, b)| a.abs_diff(*b) < 6), "{one:?} is not {other:?}");
    }
}

/// `jpeg` with an EXIF segment that holds an orientation, and the end mark of a thumbnail.
fn with_orientation(jpeg: &[u8], orientation: u8) -> Vec<u8> {
    let mut exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".to_vec();
    exif.extend([orientation, 0, 0, 0, 0, 0, 0, 0xff, 0xd9]);
    [&jpeg[..2], &[0xff, 0xe1, 0, exif.len() as u8 + 2], &exif, &jpeg[2..]].concat()
}

#[test]
fn a_photo_is_upright_however_the_phone_was_held() {
    let jpeg = saved("quarters.jpg");
    let stored = || bitmap(&jpeg);
    let upright = [
        stored(),
        flip_horizontal(stored()),
        rotate(180, stored()),
        flip_vertical(stored()),
        flip_horizontal(rotate(-90, stored())),
        rotate(-90, stored()),
        flip_horizontal(rotate(90, stored())),
        rotate(90, stored()),
    ];
    for (orientation, expected) in (1..).zip(upright) {
        assert_image_eq!(bitmap(&with_orientation(&jpeg, orientation)), expected, "{orientation}");
    }
    let portrait = bitmap(&with_orientation(&jpeg, 6));
    assert_eq!((image_width(&portrait), image_height(&portrait)), (32.0, 64.0));
}

#[test]
fn a_photo_that_is_cut_short_is_refused_though_its_thumbnail_is_whole() {
    let photo = with_orientation(&saved("quarters.jpg"), 6);
    assert!(refusal(|| bitmap(&photo[..photo.len() - 20])).contains("(it is cut short"));
}

#[test]
fn a_photo_with_a_video_after_its_end_is_read() {
    let jpeg = saved("quarters.jpg");
    assert_image_eq!(bitmap(&[&jpeg[..], b"\0\0\0\x18ftypmp42"].concat()), bitmap(&jpeg));
}

#[test]
#[ignore = "needs ImageMagick"]
fn the_largest_photo_of_a_usual_phone_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let (small, photo) = (folder.path().join("small.jpg"), folder.path().join("photo.jpg"));
    save_image(&square(8, Solid, TEAL), &small);
    let mut convert = std::process::Command::new("convert");
    assert!(
        convert.arg(small).args(["-sample", "8064x6048!"]).arg(&photo).status().unwrap().success()
    );
    assert_close(&scale(1.0 / 504.0, bitmap_file(photo)), &rectangle(16, 12, Solid, TEAL));
}

#[test]
fn a_webp_is_read_whatever_its_name() {
    assert_close(&bitmap_file("tests/images/files/saved/lossy-webp.png"), &square(16, Solid, RED));
    assert_close(&bitmap(&saved("animated.webp")), &square(16, Solid, RED));
}

#[test]
fn an_old_bmp_is_read() {
    assert_image_eq!(bitmap(&saved("old.bmp")), rectangle(10, 6, Solid, RED));
}

#[test]
fn a_bmp_may_have_runs_of_two_colours_and_jumps() {
    let runs = [3, 0x01, 0, 0, 0, 2, 1, 0, 0, 3, 0x10, 0x10, 0, 1];
    let header = [76, 0, 62, 40, 4, 2, 4 << 16 | 1, 2, 14, 0, 0, 2, 0, 0xff_0000, 0xff];
    let bmp = [b"BM", header.map(u32::to_le_bytes).as_flattened(), &runs].concat();
    assert_eq!(image_to_color_list(&bitmap(&bmp)), [BLACK, BLUE, RED, BLUE, RED, BLUE, RED, BLACK]);
}

#[test]
fn a_format_with_alpha_keeps_each_pixel_in_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let image = color_list_to_bitmap([RED, GREEN, BLUE, TRANSPARENT, WHITE, BLACK], 3, 2);
    for name in ["six.bmp", "six.gif", "six.webp"] {
        save_image(&image, folder.path().join(name));
        assert_image_eq!(bitmap_file(folder.path().join(name)), image, "{name}");
    }
}

#[test]
fn a_refusal_says_what_the_file_is_and_what_to_do() {
    let export = "; open it in a picture editor, and export it as a JPEG or PNG)";
    for (name, format) in [("photo.heic", "HEIC"), ("photo.avif", "AVIF"), ("scan.tiff", "TIFF")] {
        let message = refusal(|| bitmap(&saved(name)));
        assert!(message.ends_with(&format!("(its format is {format}{export}")), "{message}");
    }
    assert!(refusal(|| bitmap(b"")).contains("(it is empty"));
    assert!(refusal(|| bitmap(b"<!DOCTYPE html><svg></svg>")).contains("(it is a web page"));
}

const DRAWING: &str = "\u{feff}<?xml version='1.0'?>\r\n<!-- A flag -->\r\n\
    <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 30 20'>\
    <rect width='10' height='20' fill='red'/><rect x='10' width='20' height='20' fill='blue'/></svg>";

#[test]
#[cfg(not(feature = "svg"))]
fn an_svg_names_its_feature() {
    assert!(refusal(|| bitmap(DRAWING.as_bytes())).contains("--features svg"));
}

#[test]
#[cfg(feature = "svg")]
fn an_svg_is_drawn_and_stays_sharp_when_enlarged() {
    let flag = beside([rectangle(10, 20, Solid, RED), rectangle(20, 20, Solid, BLUE)]);
    assert_image_eq!(bitmap(DRAWING.as_bytes()), flag);
    assert_image_eq!(scale(8, bitmap(DRAWING.as_bytes())), scale(8, flag));
    assert!(refusal(|| bitmap(&DRAWING.as_bytes()[..150])).contains("(it is cut short"));
    let words = b"<svg xmlns='http://www.w3.org/2000/svg' width='60' height='40'>\
        <text y='36' font-size='40' font-family='Arial' fill='blue'>Hi</text></svg>";
    assert!(image_to_color_list(&bitmap(words)).contains(&BLUE));
}

#[test]
fn a_saved_file_has_the_format_that_its_name_says() {
    let (folder, image) = (tempfile::tempdir().unwrap(), square(16, Solid, TEAL));
    let starts: [(&str, &[u8]); 7] = [
        ("dot.jpg", b"\xff\xd8"),
        ("dot.JPEG", b"\xff\xd8"),
        ("dot.gif", b"GIF8"),
        ("dot.bmp", b"BM"),
        ("dot.webp", b"RIFF"),
        ("dot.png", b"\x89PNG"),
        ("dot", b"\x89PNG"),
    ];
    for (name, start) in starts {
        let file = folder.path().join(name);
        save_image(&image, &file);
        assert!(fs::read(&file).unwrap().starts_with(start), "{name}");
        assert_close(&bitmap_file(file), &image);
    }
    let (drawing, clear) = (folder.path().join("dot.svg"), folder.path().join("clear.jpg"));
    save_image(&image, &drawing);
    assert!(fs::read(drawing).unwrap().starts_with(b"<svg"));
    save_image(&square(16, Solid, TRANSPARENT), &clear);
    assert_close(&bitmap_file(clear), &square(16, Solid, WHITE));
}

#[test]
fn a_file_that_has_changed_is_read_anew() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tile.bmp");
    for color in [RED, BLUE] {
        save_image(&square(4, Solid, color), &file);
        assert_image_eq!(bitmap_file(&file), square(4, Solid, color));
    }
}
