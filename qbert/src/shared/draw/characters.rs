//! The cast. Each is drawn facing right, with its feet in the middle of its picture, so that it
//! can be flipped, squashed and placed by its feet.

use universe::prelude::*;

use super::style::*;
use crate::shared::{Direction, Enemy, Hero};

/// A piece of a character, and how far its centre is to the right of the feet and above them.
type Part = (Image, i32, i32);

/// How a hero feels.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Cheerful,
    Dazed,
}

const BLUSH: Color = Color::rgb(255, 150, 170);
const PLUM: Color = Color::rgb(150, 60, 220);
const MOSS: Color = Color::rgb(110, 205, 60);

/// `hero`, facing in `direction`.
pub fn draw_hero(hero: Hero, direction: Direction, mood: Mood) -> Image {
    let color = hero_color(hero);
    let parts = match (hero, direction.is_up() && mood == Mood::Cheerful) {
        (Hero::QBert, false) => quail_front(color, mood),
        (Hero::QBert, true) => quail_back(color),
        (Hero::RBert, false) => rabbit_front(color, mood),
        (Hero::RBert, true) => rabbit_back(color),
    };
    assemble(parts, direction)
}

/// `enemy`, facing in `direction`.
pub fn draw_enemy(enemy: Enemy, direction: Direction) -> Image {
    let gaze = if direction.is_up() { 3 } else { -2 };
    match enemy {
        Enemy::Wanderer(_) => assemble(wanderer(gaze), direction),
        Enemy::Fixer(_) => assemble(fixer(gaze), direction),
    }
}

/// QBert, coming towards us.
fn quail_front(color: Color, mood: Mood) -> Vec<Part> {
    vec![
        (inked(13, 5, SUNSHINE), -7, 3),
        (inked(13, 5, SUNSHINE), 9, 2),
        (rotate(-35, inked(18, 9, mix(color, INK, 0.25))), -20, 29),
        (plume(), 5, 49),
        (body(40, 38, color), 0, 23),
        (oval(23, 15, mix(color, PAPER, 0.75)), 4, 13),
        (rotate(35, oval(17, 11, mix(color, INK, 0.25))), -11, 18),
        (eye(mood), 2, 30),
        (eye(mood), 14, 30),
        (rotate(-20, beak()), 15, 19),
    ]
}

/// QBert, going away.
fn quail_back(color: Color) -> Vec<Part> {
    vec![
        (inked(13, 5, SUNSHINE), -6, 2),
        (inked(13, 5, SUNSHINE), 9, 4),
        (rotate(25, beak()), 23, 34),
        (plume(), 6, 49),
        (body(40, 38, color), 0, 23),
        (rotate(35, oval(19, 12, mix(color, INK, 0.25))), 4, 17),
        (rotate(25, inked(17, 9, mix(color, INK, 0.25))), -17, 13),
        (eye_looking(2), 11, 33),
    ]
}

/// RBert, coming towards us.
fn rabbit_front(color: Color, mood: Mood) -> Vec<Part> {
    let ear = overlay([oval(4, 17, BLUSH), inked(10, 28, color)]);
    vec![
        (inked(11, 11, PAPER), -20, 14),
        (rotate(18, ear.clone()), -8, 50),
        (rotate(-8, ear), 8, 52),
        (body(38, 38, color), 0, 22),
        (oval(21, 14, PAPER), 7, 16),
        (inked(14, 6, PAPER), -7, 3),
        (inked(14, 6, PAPER), 11, 3),
        (eye(mood), 1, 29),
        (eye(mood), 13, 29),
        (oval(7, 5, INK), 9, 14),
        (rectangle(4, 3, Solid, WHITE), 9, 15),
        (oval(7, 5, mix(BLUSH, RED, 0.3)), 9, 20),
    ]
}

/// RBert, going away.
fn rabbit_back(color: Color) -> Vec<Part> {
    vec![
        (inked(14, 6, PAPER), -7, 2),
        (inked(14, 6, PAPER), 11, 4),
        (inked(12, 11, PAPER), 18, 28),
        (oval(6, 5, mix(BLUSH, RED, 0.3)), 24, 31),
        (rotate(22, inked(10, 28, color)), -9, 49),
        (rotate(4, overlay_offset(oval(3, 17, BLUSH), -2, 0, inked(10, 28, color))), 5, 52),
        (body(38, 38, color), 0, 22),
        (inked(12, 12, PAPER), -11, 13),
        (eye_looking(2), 10, 32),
    ]
}

/// A one-eyed imp, whose pupil is `gaze` pixels above the middle of its eye.
fn wanderer(gaze: i32) -> Vec<Part> {
    let horn = overlay([oval(5, 13, PAPER), oval(9, 17, INK)]);
    let fang = shape([(0, 0), (5, 0), (2, 5)], WHITE);
    vec![
        (rotate(25, horn.clone()), -12, 38),
        (rotate(-25, horn), 12, 38),
        (inked(11, 8, PLUM), -10, 3),
        (inked(11, 8, PLUM), 10, 3),
        (body(40, 34, PLUM), 0, 20),
        (inked(17, 16, WHITE), 4, 25),
        (overlay([oval(4, 6, INK), oval(9, 9, CRIMSON)]), 7, 25 + gaze),
        (rotate(-12, oval(24, 5, INK)), 5, 33),
        (oval(20, 7, INK), 4, 11),
        (fang.clone(), 0, 11),
        (fang, 8, 11),
    ]
}

/// A painter with a hard hat and a roller, whose pupils are `gaze` pixels above the middle.
fn fixer(gaze: i32) -> Vec<Part> {
    vec![
        (rectangle(3, 24, Solid, PAPER), 24, 25),
        (overlay([rounded(18.0, 8.0, 3.0, HOT_PINK), rounded(22.0, 12.0, 5.0, INK)]), 26, 41),
        (inked(11, 7, MOSS), -8, 3),
        (inked(11, 7, MOSS), 8, 3),
        (body(36, 34, MOSS), 0, 20),
        (inked(7, 7, MOSS), 23, 17),
        (eye_looking(gaze), -1, 22),
        (eye_looking(gaze), 11, 22),
        (rotate(10, oval(10, 3, INK)), 5, 10),
        (overlay([wedge(14, 180, Solid, PAPER), wedge(17, 180, Solid, INK)]), 0, 38),
        (inked(36, 4, PAPER), 2, 31),
    ]
}

/// The feather on QBert's head.
fn plume() -> Image {
    let (tip, stalk) = (rotate(-30, oval(14, 10, CRIMSON)), rotate(-15, oval(4, 20, CRIMSON)));
    overlay_offset(tip, -4, 6, stalk)
}

/// QBert's beak, pointing right.
fn beak() -> Image {
    let outline = shape([(0, 0), (19, 6), (0, 12)], INK);
    overlay_offset(shape([(0, 0), (12, 4), (0, 8)], SUNSHINE), 2, 0, outline)
}

/// A ball that is lit from above.
fn body(width: i32, height: i32, color: Color) -> Image {
    let lit = overlay_offset(
        oval(11, 6, mix(color, WHITE, 0.5)),
        7,
        11,
        oval(width - 4, height - 5, color),
    );
    overlay_offset(lit, 0, 2, inked(width, height, mix(color, INK, 0.2)))
}

/// An eye that shows `mood`.
fn eye(mood: Mood) -> Image {
    match mood {
        Mood::Cheerful => eye_looking(-1),
        Mood::Dazed => overlay([bold("×", 16, INK), oval(12, 14, WHITE)]),
    }
}

/// An eye whose pupil is `gaze` pixels above the middle.
fn eye_looking(gaze: i32) -> Image {
    let pupil = overlay_offset(oval(2.5, 2.5, WHITE), 1, 2, oval(7, 8, INK));
    overlay_offset(pupil, -1.5, gaze, oval(12, 14, WHITE))
}

/// An ellipse with a dark line around it.
fn inked(width: i32, height: i32, color: Color) -> Image {
    overlay([oval(width, height, color), oval(width + 4, height + 4, INK)])
}

/// One picture of `parts`, of which later ones cover earlier ones.
fn assemble(parts: Vec<Part>, direction: Direction) -> Image {
    let (half_width, half_height) = (40, 72);
    let place = |(image, x, y): Part| (image, make_posn(half_width + x, half_height - y));
    let figure = layer(parts.into_iter().map(place), gap(2 * half_width, 2 * half_height));
    if direction.is_left() { flip_horizontal(figure) } else { figure }
}
