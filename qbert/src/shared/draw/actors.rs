//! The heroes and enemies on the pyramid, as they hop, land and fall.

use universe::prelude::*;

use super::characters::{Mood, draw_enemy, draw_hero};
use super::pyramid::{cubes, spot, zoom};
use super::style::*;
use crate::shared::motion::{HOP_TICKS, Motion};
use crate::shared::{Enemy, Game, Hero, Mishap, Phase, QbPosn};

/// Someone to draw.
struct Actor {
    figure: Image,
    /// The point that it stands on, or is above.
    ground: Posn,
    /// How far above that point it is. While it falls, this is negative.
    height: f64,
    is_over_a_block: bool,
    is_behind_the_board: bool,
}

/// How high a hop goes for each block of its length.
const HOP_HEIGHT: f64 = 30.0;
/// How far those who share a block stand from its middle.
const STEP_ASIDE: f64 = 18.0;

/// `scene` with the pyramid and everyone on it. Before the first hop, `you` is pointed out.
pub fn with_board_and_actors(game: &Game, you: Hero, scene: Image) -> Image {
    let zoom = zoom(&game.world.board);
    let actors = actors_from_back_to_front(game, zoom);
    let mut parts = Vec::new();
    for actor in &actors {
        if actor.is_behind_the_board {
            parts.push(placed_figure(actor, zoom));
        }
    }
    parts.extend(cubes(game, zoom));
    for actor in &actors {
        if actor.is_over_a_block {
            let shadow = scale(zoom, oval(38, 15, INK.with_alpha(80)));
            parts.push((shadow, actor.ground));
        }
    }
    for actor in &actors {
        if !actor.is_behind_the_board {
            parts.push(placed_figure(actor, zoom));
        }
    }
    if game.phase == Phase::Ready {
        parts.push(pointer(game, you, zoom));
    }
    layer(parts, scene)
}

/// All enemies and heroes, in the order in which they are drawn.
fn actors_from_back_to_front(game: &Game, zoom: f64) -> Vec<Actor> {
    let mut actors = Vec::new();
    for (&enemy, &motion) in game.world.enemies.iter().zip(&game.motions.enemies) {
        actors.push(enemy_actor(game, enemy, motion, zoom));
    }
    for &hero in game.team.heroes() {
        actors.push(hero_actor(game, hero, zoom));
    }
    actors.sort_by(|a, b| a.ground.y.total_cmp(&b.ground.y));
    actors
}

/// The figure of `actor`, with its centre.
fn placed_figure(actor: &Actor, zoom: f64) -> (Image, Posn) {
    (scale(zoom, actor.figure.clone()), actor.ground - make_posn(0, actor.height * zoom))
}

/// `hero`, who is dazed after a mishap and bounces for joy on a cleared board.
fn hero_actor(game: &Game, hero: Hero, zoom: f64) -> Actor {
    let motion = game.motions.of(hero);
    let has_landed = motion.ticks_since_landing().is_some();
    let is_victim = matches!(game.phase, Phase::Over(victim, _) if victim == hero);
    let is_hurt = is_victim && game.phase_ticks >= HOP_TICKS;
    let mood = if is_hurt { Mood::Dazed } else { Mood::Cheerful };
    let mut actor = actor(game, draw_hero(hero, motion.direction, mood), motion, zoom);
    if is_crowded(game, motion.to) {
        actor.ground += aside(hero, motion, zoom);
    }
    if is_hurt {
        actor.figure = overlay([stars(motion.ticks), actor.figure]);
    }
    if game.phase == Phase::Cleared && has_landed {
        actor.height = bounce(motion.ticks, 10) * HOP_HEIGHT / 2.0;
    }
    actor
}

/// `enemy`, which stands opposite a hero that it has met.
fn enemy_actor(game: &Game, enemy: Enemy, motion: Motion, zoom: f64) -> Actor {
    let mut actor = actor(game, draw_enemy(enemy, motion.direction), motion, zoom);
    if let Phase::Over(hero, Mishap::Met(met)) = game.phase
        && met == enemy
    {
        actor.ground -= aside(hero, motion, zoom);
    }
    actor
}

/// How far `hero` has moved over, during `motion`, to make room on its block.
fn aside(hero: Hero, motion: Motion, zoom: f64) -> Posn {
    let side = if hero == Hero::QBert { -STEP_ASIDE } else { STEP_ASIDE };
    make_posn(side, 1) * motion.progress() * zoom
}

/// Is more than one hero or enemy at `posn`?
fn is_crowded(game: &Game, posn: QbPosn) -> bool {
    let heroes = game.team.heroes().iter().filter(|&&hero| game.world.posn_of(hero) == posn);
    heroes.count() > 1 || game.world.enemy_at(posn).is_some()
}

/// `figure` part of the way through `motion`: in the air, landed, or falling past the edge.
fn actor(game: &Game, figure: Image, motion: Motion, zoom: f64) -> Actor {
    let progress = motion.progress();
    let ground = spot(motion.from, zoom).toward(spot(motion.to, zoom), progress);
    let is_over_a_block = game.world.board.contains(motion.to);
    let (figure, height) = match motion.ticks_since_landing().map(f64::from) {
        None => {
            let blocks = motion.from.hops_to(motion.to).min(2) as f64;
            (scale_xy(0.92, 1.1, figure), arch(progress) * HOP_HEIGHT * blocks)
        }
        Some(ticks) if is_over_a_block => {
            let squash = (0.18 - 0.06 * ticks).max(0.0);
            (scale_xy(1.0 + squash, 1.0 - squash, figure), 0.0)
        }
        Some(ticks) => (figure, -ticks * (4.0 + ticks)),
    };
    let is_behind_the_board = height < 0.0 && motion.direction.is_up();
    Actor { figure, ground, height, is_over_a_block, is_behind_the_board }
}

/// A tag that bobs above the head of `you`.
fn pointer(game: &Game, you: Hero, zoom: f64) -> (Image, Posn) {
    let color = hero_color(you);
    let tag = overlay([bold("YOU", LABEL_SIZE, INK), rounded(48.0, 22.0, 8.0, color)]);
    let tag = above([tag, shape([(0, 0), (10, 0), (5, 6)], color)]);
    let head = if you == Hero::QBert { 58.0 } else { 68.0 };
    let height = head * zoom + 15.0 + (4.0 * bounce(game.phase_ticks, 20)).round();
    (tag, spot(game.world.posn_of(you), zoom) - make_posn(0, height))
}

/// Three stars that circle above a figure's head.
fn stars(ticks: u32) -> Image {
    let star_at = |n: u32| {
        let angle = f64::from(ticks) / 4.0 + f64::from(n) * std::f64::consts::TAU / 3.0;
        let posn = make_posn(40.0 + 24.0 * angle.cos(), 22.0 + 7.0 * angle.sin());
        (radial_star(5, 3, 7, Solid, SUNSHINE), posn)
    };
    layer((0..3).map(star_at), gap(80, 144))
}

/// The height, from 0 to 1, of something that bounces once in `period` ticks.
pub fn bounce(ticks: u32, period: u32) -> f64 {
    arch(f64::from(ticks % period) / f64::from(period))
}

/// A parabola that is 0 at `progress` 0 and 1, and 1 halfway between.
fn arch(progress: f64) -> f64 {
    4.0 * progress * (1.0 - progress)
}
