//! What holds however fast a ball is, however thin its region, and whatever the player does.

use boxout::ball::speed;
use boxout::constants::{BALL_RADIUS, BOARD_CORNER, BOARD_SIZE};
use boxout::data::Direction::{Horizontal, Vertical};
use boxout::data::{Ball, Game, Phase, Wall};
use boxout::handlers::tick;
use boxout::level::{count_balls, covered_percent};
use boxout::wall::region_at;
use universe::prelude::*;

use crate::{ball, balls_are_inside, click, game_of_size, is_growing};

/// A game whose one ball may be very fast, on a board that may be barely wider than the ball.
fn extreme_game() -> Game {
    let room = || random_choice(&[0.01, 1.0, 30.0, 300.0]) * random_between(1.0, 2.0);
    let pace =
        || random_choice(&[-900.0, -20.0, -1.0, 1.0, 20.0, 900.0]) * random_between(0.5, 1.0);
    let (width, height) = (room(), room());
    let ball = ball(BALL_RADIUS + random(width), BALL_RADIUS + random(height), pace(), pace());
    let size = make_posn(width + 2.0 * BALL_RADIUS, height + 2.0 * BALL_RADIUS);
    game_of_size(size, random_choice(&[Horizontal, Vertical]), &[ball])
}

/// The one ball of the game.
fn only_ball(game: &Game) -> Ball {
    game.world.regions[0].balls[0]
}

/// A coordinate and its speed after a tick, worked out one bounce at a time.
fn bounce_by_bounce(mut place: f64, mut speed: f64, length: f64) -> (f64, f64) {
    let (low, high) = (BALL_RADIUS, length - BALL_RADIUS);
    place += speed;
    while place < low || place > high {
        place = 2.0 * place.clamp(low, high) - place;
        speed = -speed;
    }
    (place, speed)
}

#[test]
fn a_ball_never_leaves_its_region_or_sticks_to_an_edge() {
    random_seed(1);
    for _ in 0..300 {
        let mut game = extreme_game();
        let first = only_ball(&game);
        for _ in 0..30 {
            let before = only_ball(&game);
            game = tick(game);
            let after = only_ball(&game);
            assert!(balls_are_inside(&game), "{game:?}");
            assert!(after.pos.x != before.pos.x && after.pos.y != before.pos.y, "{game:?}");
            assert_eq!(speed(after), speed(first));
        }
    }
}

#[test]
fn many_bounces_in_one_tick_end_where_they_would_one_by_one() {
    random_seed(2);
    for _ in 0..300 {
        let game = extreme_game();
        let Ball { pos, vel } = only_ball(&game);
        let (x, dx) = bounce_by_bounce(pos.x, vel.dx, game.world.size.x);
        let (y, dy) = bounce_by_bounce(pos.y, vel.dy, game.world.size.y);
        let after = only_ball(&tick(game));
        assert!(after.pos.distance(make_posn(x, y)) < 1e-6, "{after:?} is not at {x}, {y}");
        assert_eq!((after.vel.dx, after.vel.dy), (dx, dy));
    }
}

#[test]
fn a_ball_that_just_fits_slides_along() {
    let game = game_of_size(make_posn(10, 100), Vertical, &[ball(5.0, 50.0, 3.0, 2.0)]);
    assert_eq!(only_ball(&tick(game)).pos, make_posn(5, 52));
}

#[test]
fn a_ball_that_would_cross_a_growing_wall_in_one_tick_breaks_it() {
    random_seed(3);
    for _ in 0..500 {
        let (x, target) = (random_between(5.0, 90.0), make_posn(random_between(110, 190), 100));
        let from = make_posn(x, random_between(5.0, 195.0));
        let step = (target - from) * random_between(1.0, 200.0);
        let game = game_of_size(make_posn(200, 200), Vertical, &[ball(x, from.y, step.x, step.y)]);
        assert_eq!(tick(click(game, target.x, target.y)).world.lives, 2, "{from:?} by {step:?}");
    }
}

#[test]
fn a_wall_either_breaks_or_leaves_the_ball_wholly_on_one_side() {
    random_seed(4);
    let mut finished = 0;
    for _ in 0..1000 {
        let game = extreme_game();
        let size = game.world.size;
        let mut game = click(game, random(size.x), random(size.y));
        while is_growing(&game) {
            game = tick(game);
            assert!(balls_are_inside(&game) && count_balls(&game.world) == 1, "{game:?}");
        }
        let is_finished = covered_percent(&game.world) > 0.0;
        assert_eq!(game.world.lives, if is_finished { 3 } else { 2 });
        finished += u32::from(is_finished);
    }
    assert!((100..900).contains(&finished), "both must be common, but {finished} were finished");
}

/// Does the growing wall, if there is one, lie within one region?
fn wall_is_inside(game: &Game) -> bool {
    match game.world.wall {
        Wall::Next(_) => true,
        Wall::Growing(_, wall) => region_at(&game.world, wall.center())
            .is_some_and(|region| wall.truncate(region.bounds) == wall),
    }
}

/// Has a level just begun, with an open board and every life?
fn is_fresh(game: &Game) -> bool {
    covered_percent(&game.world) == 0.0 && game.world.lives == count_balls(&game.world) + 1
}

#[test]
fn the_monkey_breaks_no_rule() {
    let level_is_over = |game: &Game| matches!(game.phase, Phase::Won(_) | Phase::Lost);
    monkey(boxout::program)
        .keys(['t', 't', 't', 'p'])
        .targets([BOARD_CORNER, BOARD_CORNER + BOARD_SIZE, BOARD_CORNER + BOARD_SIZE / 2])
        .runs(4)
        .moves(500)
        .invariant("balls stay inside their regions", balls_are_inside)
        .invariant("the wall stays inside its region", wall_is_inside)
        .invariant("no life left is a loss", |game| {
            (game.world.lives == 0) == (game.phase == Phase::Lost)
        })
        .rule("a level keeps its balls and its covered area", move |before, after| {
            let keeps = covered_percent(&after.world) >= covered_percent(&before.world)
                && count_balls(&after.world) == count_balls(&before.world);
            keeps || (level_is_over(before) && is_fresh(after))
        })
        .run();
}
