//! `assert_image_eq!`, and the check of the documentation's pictures.

use universe::__private::check_picture;
use universe::prelude::*;

use crate::refusal;

#[test]
fn a_failure_names_three_pictures_that_show_it() {
    let expected = rectangle(4, 2, Solid, BLUE);
    let actual = beside([rectangle(3, 2, Solid, BLUE), rectangle(1, 2, Solid, GOLD)]);
    let report = refusal(|| assert_image_eq!(actual, expected));
    let lines: Vec<&str> = report.lines().collect();
    assert_eq!(
        lines[..4],
        [
            "the images differ: the pixel at 3, 0 is GOLD, not BLUE, and 1 more differ",
            "    actual: beside([rectangle(3, 2, Solid, BLUE), rectangle(1, 2, Solid, GOLD)])",
            "  expected: rectangle(4, 2, Solid, BLUE)",
            "Pictures:",
        ]
    );
    assert!(lines[4].contains("a_failure_names") && lines[4].ends_with("-actual.png"), "{report}");
    let saved = |line: usize| crop(0, 0, 4, 2, bitmap_file(lines[line].trim()));
    assert_eq!((saved(4), saved(5)), (actual, expected));
    let red: Vec<bool> = image_to_color_list(&saved(6)).iter().map(|it| *it == RED).collect();
    assert_eq!(red, [false, false, false, true].repeat(2));
}

#[test]
fn a_failure_says_what_differs() {
    let tile = square(9, Solid, RED);
    let first_line = |report: String| report.lines().next().unwrap().to_owned();
    assert_eq!(
        first_line(refusal(|| assert_image_eq!(empty_image(), &tile, "level {}", 2))),
        "level 2: the size is 0 by 0, not 9 by 9"
    );
    assert_eq!(
        first_line(refusal(|| assert_image_eq!(put_pinhole(1, 2, tile.clone()), tile))),
        "the images differ: the pinhole is at 1, 2, not missing"
    );
    let report = refusal(|| assert_image_eq!(square(1e6, Solid, RED), tile));
    assert!(report.ends_with("They are too large to save as pictures."), "{report}");
}

#[test]
fn a_stale_or_missing_picture_fails_its_example() {
    check_picture(&circle(20, Solid, RED), "image/pictures/circle.url");
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("image/pictures/circle.url", folder.path().join("stale.url")).unwrap();
    for name in ["stale.url", "missing.url"] {
        let report =
            refusal(|| check_picture(&circle(20, Solid, CRIMSON), folder.path().join(name)));
        assert!(report.contains(name) && report.contains("UNIVERSE_PICTURES=rewrite"), "{report}");
    }
}

#[test]
fn a_failure_points_at_where_two_long_expressions_differ() {
    let dots = |last: Color| {
        let mut scene = place_image(circle(3, Solid, last), 5, 5, empty_scene(300, 10));
        for x in 1..30 {
            scene = place_image(circle(3, Solid, RED), 5 + 10 * x, 5, scene);
        }
        scene
    };
    let report = refusal(|| assert_image_eq!(dots(BLUE), dots(GOLD)));
    let lines: Vec<&str> =
        report.lines().skip_while(|it| *it != "They first differ here:").collect();
    let column = lines[3].find('^').unwrap();
    let pointed_at = |line: &str| line.chars().skip(column).take(4).collect::<String>();
    assert_eq!([pointed_at(lines[1]), pointed_at(lines[2])], ["BLUE", "GOLD"], "{report}");
}
