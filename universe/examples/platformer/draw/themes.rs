//! The name and the colours of each level.

use universe::prelude::*;

/// One time of day.
pub struct Theme {
    pub name: &'static str,
    pub sky: Color,
    pub horizon: Color,
    pub sun: Color,
    pub has_stars: bool,
    pub cloud: Color,
    pub mountains: Color,
    pub hills: Color,
    pub grass: Color,
    pub earth: Color,
    pub sea: Color,
}

pub const THEMES: [Theme; 3] = [
    Theme {
        name: "Morning Meadow",
        sky: Color::rgb(92, 174, 240),
        horizon: Color::rgb(218, 242, 250),
        sun: Color::rgb(255, 244, 190),
        has_stars: false,
        cloud: Color::rgb(250, 253, 255),
        mountains: Color::rgb(132, 176, 216),
        hills: Color::rgb(142, 206, 178),
        grass: Color::rgb(92, 190, 84),
        earth: Color::rgb(150, 102, 70),
        sea: Color::rgb(48, 132, 212),
    },
    Theme {
        name: "Sunset Cliffs",
        sky: Color::rgb(122, 88, 168),
        horizon: Color::rgb(255, 192, 128),
        sun: Color::rgb(255, 226, 150),
        has_stars: false,
        cloud: Color::rgb(250, 186, 180),
        mountains: Color::rgb(204, 128, 142),
        hills: Color::rgb(166, 102, 134),
        grass: Color::rgb(240, 186, 88),
        earth: Color::rgb(112, 62, 70),
        sea: Color::rgb(72, 66, 150),
    },
    Theme {
        name: "Starlit Tower",
        sky: Color::rgb(16, 20, 56),
        horizon: Color::rgb(66, 84, 150),
        sun: Color::rgb(236, 240, 255),
        has_stars: true,
        cloud: Color::rgb(66, 76, 130),
        mountains: Color::rgb(28, 34, 80),
        hills: Color::rgb(40, 56, 104),
        grass: Color::rgb(196, 236, 246),
        earth: Color::rgb(112, 122, 170),
        sea: Color::rgb(26, 74, 138),
    },
];
