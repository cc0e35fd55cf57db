//! Lesson 22: friends race for one coin.
//!
//! `cargo run --example dash`

use universe::game::*;
use universe::prelude::*;
use universe::shared::*;

/// One player's place and score.
#[derive(Clone, Debug, PartialEq)]
struct Runner {
    at: Posn,
    coins: u32,
}

/// The runner of each player, and the coin that they all want.
#[derive(Clone, Debug, PartialEq)]
struct World {
    runners: BTreeMap<Player, Runner>,
    coin: Posn,
}

const STEP: f64 = 40.0;
const START: Posn = Posn { x: 40.0, y: 80.0 };
const CORNER: Posn = Posn { x: 320.0, y: 320.0 };
const COLORS: [Color; 8] = [CRIMSON, ROYAL_BLUE, DARK_GREEN, PURPLE, BROWN, TEAL, DEEP_PINK, BLACK];

fn main() {
    program().run();
}

/// The whole game, ready to be run or tested.
fn program() -> SharedWorld<World> {
    shared_world(first_world())
        .name("Dash")
        .on_join(join)
        .on_leave(leave)
        .on_key(step)
        .to_draw(draw)
}

/// Nobody has joined yet.
fn first_world() -> World {
    World { runners: BTreeMap::new(), coin: make_posn(200, 200) }
}

/// Gives a new player a runner, in a column of their own.
fn join(mut world: World, player: Player) -> World {
    let at = START + make_posn(player.number(), 0) * STEP;
    world.runners.insert(player, Runner { at, coins: 0 });
    world
}

/// Takes away the runner of a player who has gone.
fn leave(mut world: World, player: Player) -> World {
    world.runners.remove(&player);
    world
}

/// Moves the runner of the player who pressed the key, perhaps onto the coin.
fn step(mut world: World, player: Player, key: Key) -> World {
    let mut runner = world.runners[&player].clone();
    runner.at = (runner.at + way_of(key)).clamp(START, CORNER);
    if runner.at == world.coin {
        runner.coins += 1;
        world.coin = START + make_posn(random(8), random(7)) * STEP;
    }
    world.runners.insert(player, runner);
    world
}

/// One step the way that an arrow points.
fn way_of(key: Key) -> Posn {
    match key {
        Key::Left => make_posn(-STEP, 0),
        Key::Right => make_posn(STEP, 0),
        Key::Up => make_posn(0, -STEP),
        Key::Down => make_posn(0, STEP),
        _ => make_posn(0, 0),
    }
}

/// The world as the player `me` sees it.
fn draw(world: &World, me: Player) -> Image {
    let title = text(format!("You are {}", me.name()), 20, COLORS[me.number()]);
    let mut scene = place_image(title, 180, 24, empty_scene_color(360, 360, IVORY));
    scene = place_at(circle(10, Solid, GOLDENROD), world.coin, scene);
    for (player, runner) in &world.runners {
        scene = place_at(draw_runner(*player, runner), runner.at, scene);
    }
    scene
}

/// A disc with the score on it, under the player's name.
fn draw_runner(player: Player, runner: &Runner) -> Image {
    let color = COLORS[player.number()];
    let disc = overlay([text(runner.coins.to_string(), 16, WHITE), circle(15, Solid, color)]);
    overlay_offset(text(player.name(), 12, color), 0, 23, disc)
}

#[test]
fn a_key_moves_only_its_own_player() {
    let world = simulate(program()).focus(1).tap(Key::Right).state();
    assert_eq!(world.runners[&Player::sample(0)].at, START);
    assert_eq!(world.runners[&Player::sample(1)].at, make_posn(120, 80));
}

#[test]
fn the_first_on_the_coin_gets_it() {
    let player = Player::sample(0);
    let mut world = join(first_world(), player);
    world.coin = make_posn(40, 120);
    assert_eq!(step(world, player, Key::Down).runners[&player].coins, 1);
}
