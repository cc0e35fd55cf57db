//! The sky, the shore and the water.

use universe::prelude::*;

use super::compose;
use crate::constants::{HEIGHT, WATER_Y, WIDTH};

const FAR_HILL: Color = Color::rgb(170, 208, 200);
const NEAR_HILL: Color = Color::rgb(146, 200, 150);
const LEAVES: Color = Color::rgb(116, 178, 138);
const GRASS: Color = Color::rgb(84, 158, 78);
const REED: Color = Color::rgb(56, 122, 70);
const WATER: Color = Color::rgb(44, 122, 176);
const FOAM: Color = Color::rgb(128, 198, 230);

/// All that never moves.
pub fn landscape() -> Image {
    let sun = overlay([
        circle(34, Solid, Color::rgb(255, 246, 196)),
        circle(48, Solid, WHITE.with_alpha(50)),
        circle(66, Solid, WHITE.with_alpha(30)),
    ]);
    compose(
        sky(),
        [
            (sun, 660, 170),
            (ellipse(620, 380, Solid, FAR_HILL), 90, 590),
            (ellipse(700, 340, Solid, FAR_HILL), 620, 600),
            (tree(30), 44, 476),
            (tree(22), 92, 482),
            (tree(24), 322, 500),
            (tree(32), 764, 462),
            (ellipse(760, 200, Solid, NEAR_HILL), 80, 600),
            (ellipse(640, 220, Solid, NEAR_HILL), 740, 600),
            (reed(56), 246, 524),
            (reed(40), 258, 534),
            (reed(64), 772, 526),
            (reed(46), 785, 535),
            (ellipse(110, 70, Solid, GRASS), 204, 562),
        ],
    )
}

/// Bands of colour that pale toward the horizon.
fn sky() -> Image {
    let band = |n: u32| {
        rectangle(WIDTH, HEIGHT / 40.0, Solid, make_color(58 + 5 * n, 138 + 3 * n, 216 + n / 2))
    };
    above((0..40).map(band))
}

/// A distant fir.
fn tree(side: u32) -> Image {
    let crown = overlay_offset(
        triangle(side, Solid, LEAVES),
        0,
        side / 2,
        triangle(side + 10, Solid, LEAVES),
    );
    above([crown, rectangle(5, 14, Solid, LEAVES)])
}

/// A bulrush whose stalk has this height.
fn reed(height: u32) -> Image {
    above([ellipse(7, 20, Solid, SADDLE_BROWN), rectangle(2, height, Solid, REED)])
}

/// Adds the clouds to the scene, where they have drifted after `time` seconds.
pub fn place_clouds(time: f64, scene: Image) -> Image {
    let clouds = [(200.0, 130, 1.0), (520.0, 160, 0.6), (760.0, 105, 0.8)];
    clouds.into_iter().fold(scene, |scene, (start, y, size)| {
        let x = (start + 8.0 * size * time) % (WIDTH + 160.0) - 80.0;
        place_image(scale(size, cloud()), x, y, scene)
    })
}

/// A cloud with a flat bottom.
fn cloud() -> Image {
    let puff = |radius| circle(radius, Solid, WHITE);
    let puffs = [(puff(20), 22, 48), (puff(30), 58, 32), (puff(24), 94, 40), (puff(16), 122, 50)];
    compose(rectangle(140, 54, Solid, TRANSPARENT), puffs)
}

/// Adds the pond to the scene, with its waves as they are after `time` seconds.
pub fn place_water(time: f64, scene: Image) -> Image {
    let waves = |color| beside(vec![ellipse(40, 12, Solid, color); 22]);
    let sway = 14.0 * time.sin();
    let scene = place_image(waves(FOAM), WIDTH / 2.0 + 20.0 - sway, WATER_Y + 3.0, scene);
    let scene = place_image(waves(WATER), WIDTH / 2.0 + sway, WATER_Y + 7.0, scene);
    let depths = rectangle(WIDTH, HEIGHT - WATER_Y - 7.0, Solid, WATER);
    overlay_align(XPlace::Left, YPlace::Bottom, [depths, scene])
}
