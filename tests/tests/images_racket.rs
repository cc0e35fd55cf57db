//! Images, held against the real `2htdp/image`.

use std::fs;
use std::process::Command;

use universe::prelude::*;

fn racket(arguments: &[&str]) -> String {
    let output = Command::new("racket").args(arguments).output().expect("Racket is installed");
    assert!(output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Each case that `image-check.rkt` fails: its complaint, and the expression.
fn failures(cases: &str) -> Vec<(String, String)> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, cases).unwrap();
    let renderer = env!("CARGO_BIN_EXE_render-cases");
    let report = racket(&["racket/image-check.rkt", file.path().to_str().unwrap(), renderer]);
    let mut lines: Vec<&str> = report.lines().collect();
    let (total, failed) = (lines.pop().expect("a total"), lines.len() / 2);
    let count = cases.lines().count();
    assert_eq!(total, format!("{} passed, {failed} failed", count - failed));
    lines.chunks(2).map(|pair| (pair[0].to_owned(), pair[1].trim().to_owned())).collect()
}

/// Five seeds of 1,000 cases pass at least 98% each, and hardly any failure is more than noise.
fn agrees_on(generator: &str) {
    let mut nudged = String::new();
    for seed in ["1", "2", "3", "4", "5"] {
        let failed = failures(&racket(&[generator, seed, "1000"]));
        println!("{generator}, seed {seed}: {} of 1000 pass", 1000 - failed.len());
        assert!(failed.len() <= 20, "{failed:#?}");
        for (_, it) in failed {
            nudged += &format!("(crop -1e-6 -1e-6 (image-width {it}) (image-height {it}) {it})\n");
        }
    }
    // A millionth of a pixel outweighs the rounding errors that Racket snaps an outline by.
    let left = failures(&nudged);
    println!("{generator}: {} failures outlast a nudge: {left:#?}", left.len());
    assert!(left.len() <= 10);
}

#[test]
#[ignore = "needs Racket"]
fn random_images_look_as_in_racket() {
    agrees_on("racket/image-cases.rkt");
}

#[test]
#[ignore = "needs Racket"]
fn large_images_look_as_in_racket() {
    let failed = failures(&racket(&["racket/image-cases.rkt", "--large", "1", "500"]));
    println!("large images: {} of 500 pass", 500 - failed.len());
    assert!(failed.len() <= 10, "{failed:#?}");

    let mut outlines = String::new();
    for size in [20.0, 35.0, 50.0, 64.0, 100.0, 150.5, 300.0] {
        let circle = format!(r#"(circle {size} "outline" "black")"#);
        outlines += &format!("{circle}\n(place-image {circle} 200 200 (empty-scene 400 400))\n");
        outlines += &format!("(ellipse 20 {size} \"outline\" \"black\")\n");
        outlines += &format!("(wedge {size} 270 \"outline\" \"black\")\n");
    }
    assert_eq!(failures(&outlines), []);
}

#[test]
#[ignore = "needs Racket"]
fn outlines_of_wedges_and_through_pulled_points_look_as_in_racket() {
    let mut outlines = String::new();
    for angle in (15..360).step_by(15) {
        outlines += &format!("(wedge 60 {angle} \"outline\" \"purple\")\n");
    }
    for numbers in [
        "60 4 1/3 30",
        "50 5 1/2 -10",
        "50 5 1 140",
        "50 5 1.1 140",
        "64 5 1.1 -121",
        "82 6 1/2 -127",
    ] {
        outlines += &format!("(pulled-regular-polygon {numbers} \"outline\" \"blue\")\n");
    }
    assert_eq!(failures(&outlines), []);
}

#[test]
#[ignore = "needs Racket"]
fn dashes_pinholes_and_bitmaps_look_as_in_racket() {
    agrees_on("racket/more-image-cases.rkt");
}

#[test]
#[ignore = "needs Racket"]
fn odd_arguments_are_drawn_or_refused_as_in_racket() {
    assert_eq!(failures(include_str!("../racket/odd-image-cases.txt")), []);
}

#[test]
#[ignore = "needs Racket"]
fn every_colour_name_has_rackets_value() {
    let program = r#"
        (require 2htdp/image (only-in racket/draw the-color-database))
        (for ([name (append
                     (send the-color-database get-names)
                     (for*/list ([shade '("light" "medium" "dark" "Light " "Dark ")]
                                 [hue (send the-color-database get-names)])
                       (string-append shade hue)))]
              #:when (image-color? name))
          (define it (first (image->color-list (square 1 "solid" name))))
          (writeln (list name (color-red it) (color-green it) (color-blue it))))"#;
    let colors = racket(&["-e", program]);
    assert!(colors.lines().count() > 200);
    for line in colors.lines() {
        let (name, red, green, blue): (String, u8, u8, u8) =
            FromSexp::from_sexp(&line.parse().unwrap()).unwrap();
        assert_eq!(Color::named(&name), Some(Color::rgb(red, green, blue)), "{name}");
    }
}
