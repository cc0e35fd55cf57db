//! What `==` means.

use universe::Mode;
use universe::prelude::*;

fn flag() -> Image {
    beside([rectangle(10, 30, Solid, RED), right_triangle(20, 10, Solid, BLUE)])
}

#[test]
fn images_with_the_same_pixels_are_equal_however_they_were_made() {
    let tile = square(10, Solid, RED);
    assert_image_eq!(above([tile.clone(), tile.clone()]), rectangle(10, 20, Solid, RED));
    assert_image_eq!(rotate(90, rectangle(10, 20, Solid, RED)), rectangle(20, 10, Solid, RED));
    assert_image_eq!(overlay([tile.clone(), circle(3, Solid, BLUE)]), tile);
    assert_image_eq!(place_image(flag(), -99, 0, empty_scene(40, 40)), empty_scene(40, 40));
    assert_image_eq!(flip_vertical(flip_vertical(flag())), flag());
    assert_image_eq!(freeze(flag()), flag());
    assert_image_eq!(square(5, 0, RED), square(5, Solid, TRANSPARENT));
    assert_image_eq!(rectangle(0, 5, Solid, RED), rectangle(0, 5, Solid, BLUE));
}

#[test]
fn size_pinhole_and_each_pixel_count() {
    assert_ne!(rectangle(0, 5, Solid, RED), rectangle(0, 6, Solid, RED));
    assert_ne!(center_pinhole(flag()), flag());
    assert_ne!(put_pinhole(-50, -50, flag()), put_pinhole(-51, -50, flag()));
    assert_ne!(square(5, Solid, RED), square(5, Solid, make_color(254, 0, 0)));
    assert_ne!(square(5, Solid, WHITE), square(5, Solid, TRANSPARENT));
    assert_ne!(text("a", 12, RED), text("b", 12, RED));
}

#[test]
fn the_far_edges_of_an_outline_count() {
    let outline = square(10, Outline, RED);
    assert_ne!(crop(0, 0, 10, 10, outline.clone()), outline);
}

#[test]
fn images_that_are_built_alike_are_equal_without_being_drawn() {
    let vast = || overlay([flag(), circle(1e9, Solid, RED)]);
    assert_eq!(vast(), vast());
}

#[test]
fn a_long_run_of_turns_and_flips_adds_up() {
    let mut random = fastrand::Rng::with_seed(1);
    let start = put_pinhole(3, 4, flag());
    let (mut run, mut separate) = (start.clone(), start);
    for _ in 0..60 {
        let choice = random.usize(..4);
        let turn = |image| match choice {
            0 => flip_horizontal(image),
            1 => flip_vertical(image),
            _ => rotate(90, image),
        };
        (run, separate) = (turn(run), scale(1, turn(separate)));
        assert_image_eq!(run, separate);
    }
}

#[test]
fn any_number_from_0_to_255_is_a_mode() {
    assert_image_eq!(square(3, 99.6, RED), square(3, Mode::Alpha(100), RED));
    assert_image_eq!(square(3, 100_usize, RED), square(3, Solid, RED.with_alpha(100)));
}

#[test]
fn each_style_of_each_font_has_all_the_promised_letters() {
    let styles = |font: Font| [font, font.bold(), font.italic(), font.bold().italic()];
    let fonts = [Font::SANS, Font::SERIF, Font::MONO].map(styles).concat();
    for (index, &font) in fonts.iter().enumerate() {
        let letter = |letter: char| text_font(letter, 20, BLACK, font);
        let missing = letter('\u{10ffff}');
        for known in "aZéßłőλΩжЯї←↑→↓♠♥♦♣♞⚄€".chars() {
            assert_ne!(letter(known), missing);
        }
        assert!(
            fonts[..index].iter().all(|&other| text_font("g", 20, BLACK, other) != letter('g'))
        );
    }
}

#[test]
fn lines_of_text_end_with_or_without_a_carriage_return() {
    let lines = ["one", "", "three"].map(|line| text(line, 14, BLACK));
    assert_image_eq!(text("one\r\n\nthree", 14, BLACK), above_align(XPlace::Left, lines));
}
