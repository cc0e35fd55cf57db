//! Lesson 1: a picture made of smaller pictures.
//!
//! `cargo run --example house`

use universe::prelude::*;

fn main() {
    show_image(street());
}

/// Three houses on the grass, under the sun.
fn street() -> Image {
    let houses =
        beside_align(YPlace::Bottom, [house(70, GOLD), house(100, SALMON), house(80, PLUM)]);
    let ground = above([houses, rectangle(400, 40, Solid, FOREST_GREEN)]);
    let sky =
        place_image(circle(25, Solid, YELLOW), 350, 45, empty_scene_color(400, 240, SKY_BLUE));
    overlay_align(XPlace::Center, YPlace::Bottom, [ground, sky])
}

/// A house whose wall is `size` pixels wide.
fn house(size: u32, color: Color) -> Image {
    let roof = isosceles_triangle(size * 3 / 4, 100, Solid, FIREBRICK);
    let door = rectangle(size / 4, size / 2, Solid, SADDLE_BROWN);
    let wall = overlay_align(XPlace::Center, YPlace::Bottom, [door, square(size, Solid, color)]);
    above([roof, wall])
}
