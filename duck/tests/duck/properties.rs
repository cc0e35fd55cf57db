//! What holds however fast a duck flies, and whatever the player does.

use duck::constants::{BLOCK_SIZE, SLINGSHOT_MAX, START, TICK, WATER_Y};
use duck::data::{Game, Launch, Phase};
use duck::draw::draw;
use duck::handlers::{key, mouse, tick};
use duck::launch::{fling_duck, slingshot_position};
use duck::levels::{LEVELS, start_level};
use universe::prelude::*;

use crate::{flying, make_duck};

/// Allows for rounding.
const HAIR: f64 = 1e-9;

/// Whether a block survives a tick in which a fast duck passes its centre at this distance.
fn survives_a_pass(distance: f64) -> bool {
    let angle = random(std::f64::consts::TAU);
    let along = make_posn(angle.cos(), angle.sin());
    let nearest = make_posn(415, 540) + make_posn(-along.y, along.x) * distance;
    let (before, beyond) = (random_between(50.0, 400.0), random_between(50.0, 4000.0));
    let (from, velocity) = (nearest - along * before, along * (before + beyond) / TICK);
    let duck = make_duck(from.x, from.y, velocity.x, velocity.y);
    !tick(flying(duck, &["s"])).blocks.is_empty()
}

#[test]
fn a_duck_destroys_a_block_in_its_way_however_fast_it_flies() {
    random_seed(1);
    for _ in 0..500 {
        assert!(!survives_a_pass(random_between(-30.9, 30.9)));
    }
}

#[test]
fn a_fast_duck_spares_a_block_beside_its_way() {
    random_seed(2);
    for _ in 0..200 {
        assert!(survives_a_pass(random_between(37.3, 60.0)));
    }
}

#[test]
fn the_duck_is_pulled_straight_toward_the_mouse_however_far_that_is() {
    random_seed(3);
    for _ in 0..1000 {
        let reach = random_choice(&[100.0, 1e6]);
        let mouse = START + make_posn(random_between(-reach, reach), random_between(-reach, reach));
        let expected = START.toward(mouse, (SLINGSHOT_MAX / START.distance(mouse)).min(1.0));
        assert!(slingshot_position(mouse.x, mouse.y).distance(expected) < HAIR, "{mouse:?}");
    }
}

/// Is every block above the water, and above the earlier blocks of its column?
fn blocks_keep_apart(game: &Game) -> bool {
    game.blocks.iter().enumerate().all(|(place, block)| {
        let mut beneath = game.blocks[..place].iter().filter(|other| other.loc.x == block.loc.x);
        block.loc.y + BLOCK_SIZE / 2.0 <= WATER_Y
            && beneath.all(|other| other.loc.y - block.loc.y > BLOCK_SIZE - HAIR)
    })
}

/// Lets the monkey loose, with every rule of the game to watch.
fn check_rules(search: Monkey<Game>) {
    let pulls = [(120, 410), (125, 430), (140, 440)].map(|(x, y)| make_posn(x, y));
    search
        .keys([Key::Char('p'), Key::Enter, Key::Space, Key::Escape, Key::Char('x')])
        .targets([[START; 3], pulls].concat())
        .invariant("the dragged duck stays within 80 pixels", |game| match game.launch {
            Launch::Dragging(loc) => loc.distance(START) < SLINGSHOT_MAX + HAIR,
            Launch::Waiting | Launch::Flying(_) => true,
        })
        .invariant("blocks keep apart", blocks_keep_apart)
        .invariant("only the end of a level leaves no duck", |game| {
            game.ducks > 0 || matches!(game.phase, Phase::Won | Phase::Lost)
        })
        .rule("play takes no points, and adds no block or duck", |before, after| {
            before.phase != Phase::Playing
                || (after.score >= before.score
                    && after.blocks.len() <= before.blocks.len()
                    && after.ducks <= before.ducks)
        })
        .run();
}

#[test]
fn the_monkey_breaks_no_rule_from_the_start() {
    check_rules(monkey(duck::program).runs(2).moves(800));
}

/// Any level, with a duck on its way to the blocks.
fn game_in_flight() -> Game {
    let duck = fling_duck(make_posn(random_between(125, 140), random_between(405, 430)));
    Game { launch: Launch::Flying(duck), ..start_level(random(LEVELS.len()), 0) }
}

#[test]
fn the_monkey_breaks_no_rule_among_falling_blocks() {
    let program =
        || big_bang(game_in_flight()).on_tick(tick).on_key(key).on_mouse(mouse).to_draw(draw);
    check_rules(monkey(program).runs(15).moves(80));
}
