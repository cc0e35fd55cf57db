//! All around the pyramid: the sky, the score, the notices, the border, and the title screen.

use universe::prelude::*;

use super::actors::bounce;
use super::characters::{Mood, draw_enemy, draw_hero};
use super::pyramid::draw_cube;
use super::style::*;
use crate::shared::best::Progress;
use crate::shared::{Cell, Direction, Enemy, Game, Hero, Phase, Team};

const ZENITH: Color = Color::rgb(20, 16, 58);
const HORIZON: Color = Color::rgb(196, 84, 128);
const BLOOM: Color = Color::rgb(255, 140, 190);
#[rustfmt::skip]
const STARS: [(i32, i32); 18] = [
    (28, 104), (152, 31), (186, 90), (131, 108), (236, 73), (235, 140), (392, 81), (431, 111),
    (481, 29), (592, 105), (390, 151), (40, 260), (112, 291), (160, 247), (61, 340), (470, 256),
    (548, 274), (586, 330),
];
const BORDER: f64 = 6.0;

/// An evening sky with stars, a glow behind the pyramid, and hills.
pub fn sky() -> Image {
    let band = |n: u32| {
        let color = mix(ZENITH, HORIZON, (f64::from(n) / 26.0).powi(3).min(1.0));
        rectangle(WIDTH, HEIGHT / 32.0, Solid, color)
    };
    let glow = |radius: u32| (circle(radius, Solid, BLOOM.with_alpha(16)), make_posn(MIDDLE, 440));
    let far = [(0, 470), (50, 410), (200, 490), (400, 470), (570, 390), (620, 430)];
    let near = [(0, 490), (90, 535), (200, 510), (430, 540), (550, 495), (620, 520)];
    let sky = layer([290, 240, 190].map(glow), above((0..32).map(band)));
    let sky = layer(STARS.map(|(x, y)| (star_at(x + y), make_posn(x, y))), sky);
    with_hills(near, mix(HORIZON, INK, 0.8), with_hills(far, mix(HORIZON, INK, 0.55), sky))
}

/// A star, whose size is picked by `number`.
fn star_at(number: i32) -> Image {
    match number % 3 {
        0 => rotate(45, radial_star(4, 1.6, 7, Solid, PAPER.with_alpha(220))),
        _ => circle(1.4, Solid, PAPER.with_alpha(170)),
    }
}

/// `scene`, filled with `color` below the line through `ridge`.
fn with_hills(ridge: [(i32, i32); 6], color: Color, scene: Image) -> Image {
    let feet = [make_posn(WIDTH, HEIGHT), make_posn(0, HEIGHT)];
    let corners = ridge.into_iter().map(|(x, y)| make_posn(x, y)).chain(feet);
    scene_polygon(scene, corners, Solid, color)
}

/// `scene` inside a border of `color`.
pub fn with_border(color: Color, scene: Image) -> Image {
    let (across, down) =
        (rectangle(WIDTH, BORDER, Solid, color), rectangle(BORDER, HEIGHT, Solid, color));
    let edges = [
        (across.clone(), make_posn(MIDDLE, BORDER / 2.0)),
        (across, make_posn(MIDDLE, HEIGHT - BORDER / 2.0)),
        (down.clone(), make_posn(BORDER / 2.0, HEIGHT / 2.0)),
        (down, make_posn(WIDTH - BORDER / 2.0, HEIGHT / 2.0)),
    ];
    layer(edges, scene)
}

/// `scene` with the level and the score, and with what the phase has to say.
pub fn with_status(game: &Game, scene: Image) -> Image {
    let (level, steps) = (game.level, game.world.step_count);
    let counter = |name, value| above([bold(name, LABEL_SIZE, MIST), headline(value, 34, PAPER)]);
    let header = [
        (counter("LEVEL", u64::from(level)), make_posn(70, 48)),
        (logo(game.team, 28), make_posn(MIDDLE, 36)),
        (counter("STEPS", steps), make_posn(WIDTH - 70.0, 48)),
    ];
    let scene = layer(header, scene);
    match game.phase {
        Phase::Ready => flank(goal(game), warning(game), scene),
        Phase::Cleared => {
            let cheer = above([
                headline(format!("Level {level}"), 26, PAPER),
                headline("cleared!", 36, SUNSHINE),
                gap(0, (12.0 * bounce(game.phase_ticks, 14)).round()),
            ]);
            let next = format!("level {}", level.saturating_add(1));
            flank(cheer, above([bold("Get ready for", 18, MIST), headline(next, 26, PAPER)]), scene)
        }
        Phase::Over(hero, mishap) if game.shows_result() => {
            let lines: [&str; 3] = [
                &format!("{hero:?} {mishap}."),
                &format!("Level {level}, score {steps}. Fewer steps are better."),
                "Rest a moment, then hop to play again.",
            ];
            with_notice("Game over", lines, scene)
        }
        Phase::Playing | Phase::Over(..) => scene,
    }
}

/// `scene` with the best game so far under the steps, once a level has been cleared.
pub fn with_best(best: &Progress, scene: Image) -> Image {
    if best.levels == 0 {
        return scene;
    }
    let level = text(format!("Best: level {}", best.levels), LABEL_SIZE, MIST);
    let steps = text(format!("in {} steps", best.steps), LABEL_SIZE, MIST);
    place_image(above([level, steps]), WIDTH - 70.0, 98, scene)
}

/// `scene` with `left` and `right` in the sky on either side of the summit.
fn flank(left: Image, right: Image, scene: Image) -> Image {
    layer([(left, make_posn(116, 172)), (right, make_posn(WIDTH - 116.0, 172))], scene)
}

/// What there is to do in this level.
fn goal(game: &Game) -> Image {
    let cube = |cell| scale(0.5, draw_cube(cell, game.level, 0.0));
    let mut count = 1;
    for (_, cell) in game.world.board.cells() {
        count = count.max(cell.count());
    }
    let change =
        beside([cube(Cell::Countdown(count)), text(" → ", 22, PAPER), cube(Cell::Countdown(0))]);
    let lines =
        [text("Turn every block gold", LABEL_SIZE, PAPER), bold("Hop to start!", 17, SUNSHINE)];
    above([change, gap(0, 8), above(lines)])
}

/// What there is to beware of in this level, the newest danger first.
fn warning(game: &Game) -> Image {
    for (_, cell) in game.world.board.cells() {
        if let Cell::Cycling { .. } = cell {
            let cube = scale(0.5, draw_cube(cell, game.level, 0.0));
            return with_caption(cube, "One hop too many", "and these start over");
        }
    }
    for &enemy in &game.world.enemies {
        if let Enemy::Fixer(_) = enemy {
            return with_caption(
                portrait(enemy),
                "Fixers undo your work",
                "till their paint runs out",
            );
        }
    }
    match game.world.enemies.first() {
        Some(&enemy) => with_caption(portrait(enemy), "Dodge the wanderer,", "and mind the edge"),
        None => empty_image(),
    }
}

/// A small picture of `enemy`.
fn portrait(enemy: Enemy) -> Image {
    scale(0.8, crop(0, 22, 80, 54, draw_enemy(enemy, Direction::DownLeft)))
}

/// `picture` above two lines of text.
fn with_caption(picture: Image, first: &str, second: &str) -> Image {
    above([picture, gap(0, 8), text(first, LABEL_SIZE, PAPER), text(second, LABEL_SIZE, PAPER)])
}

/// `scene` with a line of `words` under the logo.
pub fn with_banner(words: &str, scene: Image) -> Image {
    place_image(text(words, 17, SUNSHINE), MIDDLE, 66, scene)
}

/// `scene`, dimmed, behind a card with `title` and `lines`.
pub fn with_notice<const N: usize>(title: &str, lines: [&str; N], scene: Image) -> Image {
    let mut words = above([bold(title, 34, SUNSHINE), gap(0, 10), text(lines[0], 19, PAPER)]);
    for advice in &lines[1..] {
        words = above([words, gap(0, 6), text(advice, 17, MIST)]);
    }
    let height = image_height(&words).round() + 48.0;
    let card = overlay([
        words,
        rounded(420.0, height, 14.0, INK),
        rounded(426.0, height + 6.0, 17.0, MIST),
    ]);
    let veil = rectangle(WIDTH - 2.0 * BORDER, HEIGHT - 2.0 * BORDER, Solid, INK.with_alpha(90));
    overlay([card, veil, scene])
}

/// The screen before a game, with `status` under the heroes, who have bounced for `ticks`.
pub fn draw_title(status: &str, ticks: u32) -> Image {
    let on_cube = |hero, direction, cell, ticks| {
        let figure = draw_hero(hero, direction, Mood::Cheerful);
        let feet = make_posn(45, 100.0 - 22.0 * bounce(ticks, 16));
        let cube = (draw_cube(cell, 1, 0.0), make_posn(45, 118));
        scale(1.9, layer([cube, (figure, feet)], gap(90, 156)))
    };
    let qbert = on_cube(Hero::QBert, Direction::DownRight, Cell::Countdown(0), ticks);
    let rbert =
        on_cube(Hero::RBert, Direction::DownLeft, Cell::Countdown(1), ticks.wrapping_add(8));
    let parts = [
        (logo(Team::Pair, 60), make_posn(MIDDLE, 120)),
        (beside([qbert, rbert]), make_posn(MIDDLE, 340)),
        (headline(status, 26, PAPER), make_posn(MIDDLE, 566)),
        (text("Two heroes, one pyramid. Turn every block gold.", 17, MIST), make_posn(MIDDLE, 602)),
    ];
    layer(parts, sky())
}

/// The names of the team, in their colours.
fn logo(team: Team, size: u32) -> Image {
    let name = |hero| headline(format!("{hero:?}"), size, hero_color(hero));
    match team {
        Team::Solo => name(Hero::QBert),
        Team::Pair => {
            beside([name(Hero::QBert), headline(" & ", size * 2 / 3, PAPER), name(Hero::RBert)])
        }
    }
}
