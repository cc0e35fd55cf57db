//! Lesson 10: collect the coins with the arrows, and keep off the thorn.
//!
//! `cargo run --example coins`

use universe::game::*;
use universe::prelude::*;

/// All that changes during a game.
#[derive(Clone, Debug, PartialEq)]
struct World {
    player: Posn,
    coins: Vec<Posn>,
    score: u32,
}

const PLAYER_RADIUS: f64 = 14.0;
const COIN_RADIUS: f64 = 8.0;
const STEP: f64 = 8.0;
const START: Posn = Posn { x: 40.0, y: 120.0 };
const THORN: Posn = Posn { x: 200.0, y: 120.0 };

fn main() {
    big_bang(first_world()).on_key(walk).on_tick(collide).to_draw(draw).run();
}

/// The player at the start, and ten coins.
fn first_world() -> World {
    let mut coins = Vec::new();
    for _ in 0..10 {
        coins.push(new_coin());
    }
    World { player: START, coins, score: 0 }
}

/// A coin somewhere beyond the thorn.
fn new_coin() -> Posn {
    make_posn(random_between(260, 380), random_between(20, 220))
}

/// An arrow moves the player.
fn walk(mut world: World, key: Key) -> World {
    match key {
        Key::Left => world.player.x -= STEP,
        Key::Right => world.player.x += STEP,
        Key::Up => world.player.y -= STEP,
        Key::Down => world.player.y += STEP,
        _ => {}
    }
    world
}

/// The thorn sends the player back to the start, and each coin that it touches scores.
fn collide(mut world: World) -> World {
    if overlaps(&player(), world.player, &thorn(), THORN) {
        world.player = START;
    }
    collect(world)
}

/// Trades each coin that the player touches for a point.
fn collect(mut world: World) -> World {
    let mut coins = Vec::new();
    for coin in world.coins {
        if touches(&world.player, &coin) {
            world.score += 1;
        } else {
            coins.push(coin);
        }
    }
    world.coins = coins;
    world
}

/// Whether a player and a coin at these places touch.
fn touches(player: &Posn, coin: &Posn) -> bool {
    player.distance(coin) < PLAYER_RADIUS + COIN_RADIUS
}

/// The thorn, the coins, the player and the score.
fn draw(world: &World) -> Image {
    let mut scene = place_at(thorn(), THORN, empty_scene_color(400, 240, HONEYDEW));
    for at in &world.coins {
        scene = place_at(coin(), at, scene);
    }
    scene = place_at(player(), world.player, scene);
    place_image(text(world.score, 24, BLACK), 24, 22, scene)
}

/// The player's picture.
fn player() -> Image {
    circle(PLAYER_RADIUS, Solid, ROYAL_BLUE)
}

/// A coin's picture.
fn coin() -> Image {
    circle(COIN_RADIUS, Solid, GOLDENROD)
}

/// The thorn's picture.
fn thorn() -> Image {
    star(50, Solid, CRIMSON)
}
