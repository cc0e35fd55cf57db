//! The duck and its slingshot.

use universe::prelude::*;

use super::{INK, compose};
use crate::constants::{START, WATER_Y};

const FEATHERS: Color = Color::rgb(255, 216, 64);
const WING: Color = Color::rgb(240, 174, 36);
const EDGE: Color = Color::rgb(150, 98, 22);
const BEAK: Color = Color::rgb(250, 118, 36);
const BARK: Color = Color::rgb(146, 94, 52);
const DARK_BARK: Color = Color::rgb(104, 64, 38);
const RUBBER: Color = Color::rgb(150, 44, 44);

/// A duck with its wing folded.
pub fn duck() -> Image {
    duck_with_wing(-10.0)
}

/// A duck at height `y`, whose wing beats as that changes.
pub fn flying_duck(y: f64) -> Image {
    duck_with_wing(-20.0 + 35.0 * (y / 9.0).sin())
}

/// A mildly annoyed duck that faces right, with its wing at `angle` degrees.
fn duck_with_wing(angle: f64) -> Image {
    let tail = |side, color| rotate(35, triangle(side, Solid, color));
    compose(
        square(64, Solid, TRANSPARENT),
        [
            (tail(19, EDGE), 14, 33),
            (ellipse(41, 29, Solid, EDGE), 30, 38),
            (circle(13.5, Solid, EDGE), 38, 22),
            (tail(14, FEATHERS), 14, 33),
            (ellipse(38, 26, Solid, FEATHERS), 30, 38),
            (circle(12, Solid, FEATHERS), 38, 22),
            (rotate(angle, ellipse(22, 12, Solid, WING)), 26, 38),
            (ellipse(17, 8, Solid, BEAK), 52, 26),
            (line(12, 0, Pen::new(EDGE, 1)), 53, 27),
            (circle(4.5, Solid, WHITE), 41, 20),
            (circle(2.2, Solid, INK), 42, 21),
            (line(11, 3, Pen::new(INK, 3)), 41, 17),
        ],
    )
}

/// Adds what is behind the duck to the scene: the trunk, one arm, and its band to `pouch`.
pub fn place_far_arm(pouch: Posn, scene: Image) -> Image {
    let tip = START + make_posn(20, -8);
    let trunk = place_stick(make_posn(START.x, WATER_Y - 22.0), fork(), DARK_BARK, 15, scene);
    place_stick(tip, pouch, RUBBER, 4, place_arm(tip, DARK_BARK, trunk))
}

/// Adds what is in front of the duck to the scene: the other arm, and its band to `pouch`.
pub fn place_near_arm(pouch: Posn, scene: Image) -> Image {
    let tip = START + make_posn(-24, -4);
    place_arm(tip, BARK, place_stick(tip, pouch, RUBBER, 4, scene))
}

/// Where the arms meet the trunk.
fn fork() -> Posn {
    START + make_posn(0, 56)
}

/// Adds a bent arm to the scene, from the fork to a knot at `tip`.
fn place_arm(tip: Posn, color: Color, scene: Image) -> Image {
    let elbow = tip + make_posn(0, 30);
    let scene = place_stick(fork(), elbow, color, 11, scene);
    let scene = place_stick(elbow, tip - make_posn(0, 6), color, 10, scene);
    place_image(rectangle(12, 6, Solid, RUBBER), tip.x, tip.y, scene)
}

/// Adds a thick line with round ends to the scene.
fn place_stick(from: Posn, to: Posn, color: Color, width: u32, scene: Image) -> Image {
    scene_line(scene, from.x, from.y, to.x, to.y, Pen::new(color, width))
}

/// One dot of the way that a duck would fly.
pub fn preview_dot() -> Image {
    overlay([circle(3, Solid, WHITE), circle(4.5, Solid, INK.with_alpha(150))])
}

/// One dot of the way that a duck has flown.
pub fn trail_dot() -> Image {
    circle(2.5, Solid, WHITE.with_alpha(190))
}
