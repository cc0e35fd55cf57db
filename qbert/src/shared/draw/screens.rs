//! All around the pyramid: the sky, the score, the notices, the border, and the title screen.

use universe::prelude::*;

use super::actors::bounce;
use super::characters::{Mood, draw_enemy, draw_hero};
use super::pyramid::draw_cube;
use super::style::*;
use crate::shared::{Cell, Direction, Enemy, Game, Hero, Phase, QbPosn, Team};

const ZENITH: Color = Color::rgb(20, 16, 58);
const HORIZON: Color = Color::rgb(112, 48, 118);
const BORDER: f64 = 6.0;

/// An evening sky with stars.
pub fn sky() -> Image {
    let band = |n: u32| {
        let color = mix(ZENITH, HORIZON, (f64::from(n) / 31.0).powi(2));
        rectangle(WIDTH, HEIGHT / 32.0, Solid, color)
    };
    // Steps that share no factor with the sky's size scatter the stars, the same way each time.
    let star = |n: u32| {
        let image = match n % 7 {
            0 => radial_star(4, 1.2, 5, Solid, PAPER.with_alpha(170)),
            size => circle(0.8 + 0.1 * f64::from(size), Solid, PAPER.with_alpha(120)),
        };
        (image, make_posn(n * n * 37 % 613, n * 197 % 467))
    };
    layer((1..50).map(star), above((0..32).map(band)))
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
    let counter = |name, value| above([bold(name, 13, MIST), headline(value, 34, PAPER)]);
    let header = [
        (counter("LEVEL", u64::from(level)), make_posn(70, 48)),
        (logo(game.team, 28), make_posn(MIDDLE, 36)),
        (counter("STEPS", steps), make_posn(WIDTH - 70.0, 48)),
    ];
    let scene = layer(header, scene);
    match game.phase {
        Phase::Ready => layer(
            [(goal(game), make_posn(116, 172)), (warning(game), make_posn(WIDTH - 116.0, 172))],
            scene,
        ),
        Phase::Cleared => {
            let cheer = above([
                headline(format!("Level {level}"), 26, PAPER),
                headline("cleared!", 36, SUNSHINE),
            ]);
            let y = 172.0 - (8.0 * bounce(game.phase_ticks, 14)).round();
            layer([(cheer.clone(), make_posn(116, y)), (cheer, make_posn(WIDTH - 116.0, y))], scene)
        }
        Phase::Over(hero, mishap) if game.can_restart() => {
            let lines = [&format!("{hero:?} {mishap}."), "Hop to play again."];
            with_notice("Game over", lines, scene)
        }
        Phase::Playing | Phase::Over(..) => scene,
    }
}

/// What there is to do in this level.
fn goal(game: &Game) -> Image {
    let cube = |cell| scale(0.5, draw_cube(cell, game.level, 0.0));
    let first = game.world.board.get(QbPosn { row: 0, col: 0 }).unwrap_or(Cell::Countdown(1));
    let change = beside([cube(first), text(" → ", 22, PAPER), cube(Cell::Countdown(0))]);
    let lines = [text("Turn every block gold", 15, PAPER), bold("Hop to start!", 17, SUNSHINE)];
    above([change, gap(0, 8), above(lines)])
}

/// What there is to beware of in this level, the newest danger first.
fn warning(game: &Game) -> Image {
    let cycling = game.world.board.cells().find(|(_, cell)| matches!(cell, Cell::Cycling { .. }));
    let fixer = game.world.enemies.iter().find(|enemy| matches!(enemy, Enemy::Fixer(_)));
    let portrait = |&enemy| scale(0.8, crop(0, 22, 80, 54, draw_enemy(enemy, Direction::DownLeft)));
    let (picture, lines) = match (cycling, fixer.or(game.world.enemies.first())) {
        (Some((_, cell)), _) => (
            scale(0.5, draw_cube(cell, game.level, 0.0)),
            ["One hop too many", "and these start over"],
        ),
        (None, Some(enemy @ Enemy::Fixer(_))) => {
            (portrait(enemy), ["Fixers undo your work", "till their paint runs out"])
        }
        (None, Some(enemy)) => (portrait(enemy), ["Dodge the wanderer,", "and mind the edge"]),
        (None, None) => return empty_image(),
    };
    above([picture, gap(0, 8), above(lines.map(|line| text(line, 15, PAPER)))])
}

/// `scene`, dimmed, behind a card with `title` and `lines`.
pub fn with_notice(title: &str, lines: [&str; 2], scene: Image) -> Image {
    let [news, advice] = lines;
    let words = above([
        bold(title, 34, SUNSHINE),
        gap(0, 10),
        text(news, 19, PAPER),
        gap(0, 6),
        text(advice, 16, MIST),
    ]);
    let card =
        overlay([words, rounded(420.0, 144.0, 14.0, INK), rounded(426.0, 150.0, 17.0, MIST)]);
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
        (beside([qbert, rbert]), make_posn(MIDDLE, 320)),
        (headline(status, 26, PAPER), make_posn(MIDDLE, 525)),
        (text("Two heroes, one pyramid. Turn every block gold.", 17, MIST), make_posn(MIDDLE, 565)),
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
