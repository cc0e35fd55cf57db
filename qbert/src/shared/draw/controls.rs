//! The panel at the foot of the window, which says whom the player steers, and how.

use universe::prelude::*;

use super::characters::{Mood, draw_hero};
use super::style::*;
use crate::shared::keys::{DIAGONALS, MUTE_KEY, PAUSE_KEY, letters};
use crate::shared::{Direction, Hero, Keyboard, Team};

const PANEL_HEIGHT: f64 = 88.0;
/// In the order of [`Direction::ALL`].
const ARROW_CAPS: [char; 4] = ['←', '↑', '↓', '→'];

/// `scene` with the panel of the player who steers `hero`.
pub fn with_controls(team: Team, hero: Hero, keyboard: Keyboard, scene: Image) -> Image {
    let color = hero_color(hero);
    let who = if keyboard == Keyboard::Unused { "A bot plays" } else { "You are" };
    let name = above_align(
        XPlace::Left,
        [text(who, LABEL_SIZE, MIST), bold(format!("{hero:?}"), 24, color)],
    );
    let portrait = crop(10, 2, 68, 76, draw_hero(hero, Direction::DownRight, Mood::Cheerful));
    let keys = match keyboard {
        Keyboard::Shared => vec![key_square(letters(hero), color)],
        Keyboard::Own => {
            vec![
                key_square(letters(hero), color),
                text("or", LABEL_SIZE, MIST),
                key_square(ARROW_CAPS, color),
            ]
        }
        Keyboard::Unused => vec![],
    };
    let extra = match (team, hero, keyboard) {
        (Team::Solo, ..) => Some(above([cap(PAUSE_KEY, 28.0), text("pause", LABEL_SIZE, MIST)])),
        (_, Hero::RBert, Keyboard::Shared | Keyboard::Own) => {
            Some(above([cap("hold Space", 98.0), text("to jump two", LABEL_SIZE, MIST)]))
        }
        _ => None,
    };
    let mute = above([cap(MUTE_KEY, 28.0), text("mute", LABEL_SIZE, MIST)]);
    let mute = (keyboard != Keyboard::Unused).then_some(mute);
    let groups = [beside([portrait, name])].into_iter().chain(keys).chain(extra).chain(mute);
    let row = beside(groups.flat_map(|group| [gap(9, 0), group, gap(9, 0)]));
    let panel = overlay_offset(row, 0, 3, rectangle(WIDTH, PANEL_HEIGHT, Solid, INK));
    place_image(panel, MIDDLE, HEIGHT - PANEL_HEIGHT / 2.0, scene)
}

/// Four keys in a square, each beside the direction that it stands for.
fn key_square(caps: [char; 4], color: Color) -> Image {
    let key = |n: usize| cap(caps[n], 28.0);
    let arrow = |n: usize| text(DIAGONALS[n], 22, color);
    let row = |left, right| beside([arrow(left), key(left), key(right), arrow(right)]);
    above([row(0, 1), row(2, 3)])
}

/// A key with `label` on it.
fn cap(label: impl std::fmt::Display, width: f64) -> Image {
    let face = overlay([bold(label, LABEL_SIZE, INK), rounded(width, 24.0, 5.0, PAPER)]);
    let key = overlay_xy(face, 0, 4, rounded(width, 24.0, 5.0, mix(MIST, INK, 0.3)));
    overlay([key, gap(width + 4.0, 32)])
}
