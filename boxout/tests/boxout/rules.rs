//! Each rule, shown by an example.

use boxout::ball::speed;
use boxout::bounds::make_bounds;
use boxout::constants::{BOARD_CORNER, BOARD_SIZE, FLASH_TICKS, WALL_SPEED, WON_TICKS};
use boxout::data::Direction::{Horizontal, Vertical};
use boxout::data::{Ball, Direction, Game, Phase, Region, Wall, World};
use boxout::draw::draw;
use boxout::handlers::{key, mouse, tick};
use boxout::level::{count_balls, covered_percent, new_game, new_random_level};
use universe::prelude::*;

use crate::{ball, balls_are_inside, click, finish_wall, game_of_size, ticks};

/// A game on a board of 200 by 100.
fn game(direction: Direction, balls: &[Ball]) -> Game {
    game_of_size(make_posn(200, 100), direction, balls)
}

/// A game whose one ball rests near the top left corner.
fn quiet(direction: Direction) -> Game {
    game(direction, &[ball(10.0, 10.0, 0.0, 0.0)])
}

/// A region with these edges and one ball.
fn region([left, top, right, bottom]: [f64; 4], ball: Ball) -> Region {
    Region { bounds: make_bounds(left, top, right, bottom), balls: vec![ball] }
}

#[test]
fn a_ball_moves_by_its_velocity_and_bounces_off_each_edge() {
    let after = |ball| tick(game(Vertical, &[ball])).world.regions[0].balls[0];
    assert_eq!(after(ball(50.0, 50.0, 3.0, -2.0)), ball(53.0, 48.0, 3.0, -2.0));
    assert_eq!(after(ball(6.0, 50.0, -3.0, 1.0)), ball(7.0, 51.0, 3.0, 1.0));
    assert_eq!(after(ball(50.0, 6.0, 1.0, -3.0)), ball(51.0, 7.0, 1.0, 3.0));
    assert_eq!(after(ball(194.0, 94.0, 3.0, 3.0)), ball(193.0, 93.0, -3.0, -3.0));
}

#[test]
fn t_toggles_the_direction() {
    assert_eq!(key(quiet(Vertical), Key::Char('t')), quiet(Horizontal));
    assert_eq!(key(quiet(Horizontal), Key::Char('T')), quiet(Vertical));
    assert_eq!(key(quiet(Vertical), Key::Char('x')), quiet(Vertical));
}

#[test]
fn a_click_starts_a_tiny_wall_around_the_mouse() {
    for direction in [Horizontal, Vertical] {
        let tiny = Wall::Growing(direction, make_bounds(58.0, 38.0, 62.0, 42.0));
        assert_eq!(click(quiet(direction), 60.0, 40.0).world.wall, tiny);
    }
}

#[test]
fn other_mouse_events_only_move_the_cursor() {
    use MouseEvent::{ButtonUp, Drag, Enter, Leave, Move};
    for event in [ButtonUp, Drag, Enter, Leave, Move] {
        let after = mouse(quiet(Vertical), BOARD_CORNER.x + 7.0, BOARD_CORNER.y + 8.0, event);
        assert_eq!(after.world, World { mouse: make_posn(7, 8), ..quiet(Vertical).world });
    }
}

#[test]
fn a_click_outside_every_region_starts_no_wall() {
    let half_covered = finish_wall(click(quiet(Vertical), 100.0, 50.0));
    for (x, y) in [(150.0, 50.0), (100.0, 50.0), (-5.0, 50.0), (50.0, 101.0)] {
        assert_eq!(click(half_covered.clone(), x, y).world.wall, Wall::Next(Vertical));
    }
}

#[test]
fn a_growing_wall_ignores_clicks_and_t() {
    let growing = tick(click(quiet(Vertical), 100.0, 50.0));
    assert_eq!(click(growing.clone(), 30.0, 30.0).world.wall, growing.world.wall);
    assert_eq!(key(growing.clone(), Key::Char('t')), growing);
}

#[test]
fn a_wall_grows_at_both_ends() {
    let after = |direction| tick(click(quiet(direction), 60.0, 40.0)).world.wall;
    let wide = make_bounds(58.0 - WALL_SPEED, 38.0, 62.0 + WALL_SPEED, 42.0);
    let tall = make_bounds(58.0, 38.0 - WALL_SPEED, 62.0, 42.0 + WALL_SPEED);
    assert_eq!(after(Horizontal), Wall::Growing(Horizontal, wide));
    assert_eq!(after(Vertical), Wall::Growing(Vertical, tall));
}

#[test]
fn one_end_stops_at_the_edge_while_the_other_grows_on() {
    let wall = make_bounds(0.0, 48.0, 7.0 + 5.0 * WALL_SPEED, 52.0);
    let after = ticks(click(quiet(Horizontal), 5.0, 50.0), 5);
    assert_eq!(after.world.wall, Wall::Growing(Horizontal, wall));
}

#[test]
fn a_finished_wall_splits_its_region_and_each_ball_keeps_its_side() {
    let (one, other) = (ball(10.0, 10.0, 0.0, 0.0), ball(150.0, 80.0, 0.0, 0.0));
    let after = |direction| finish_wall(click(game(direction, &[one, other]), 60.0, 40.0)).world;
    let (left, right) = ([0.0, 0.0, 58.0, 100.0], [62.0, 0.0, 200.0, 100.0]);
    let (top, bottom) = ([0.0, 0.0, 200.0, 38.0], [0.0, 42.0, 200.0, 100.0]);
    assert_eq!(after(Vertical).regions, [region(left, one), region(right, other)]);
    assert_eq!(after(Horizontal).regions, [region(top, one), region(bottom, other)]);
    assert_eq!((after(Horizontal).wall, after(Horizontal).lives), (Wall::Next(Horizontal), 3));
}

#[test]
fn a_wall_keeps_to_its_own_region() {
    let (one, other) = (ball(10.0, 10.0, 0.0, 0.0), ball(67.5, 40.0, 0.0, 0.0));
    let split = finish_wall(click(game(Vertical, &[one, other]), 60.0, 90.0));
    let world = finish_wall(click(key(split, Key::Char('t')), 30.0, 40.0)).world;
    let (cut, whole) = ([0.0, 0.0, 58.0, 38.0], [62.0, 0.0, 200.0, 100.0]);
    assert_eq!((world.regions, world.lives), (vec![region(cut, one), region(whole, other)], 3));
}

#[test]
fn a_side_without_balls_is_covered() {
    assert_eq!(covered_percent(&quiet(Vertical).world), 0.0);
    let world = finish_wall(click(quiet(Vertical), 102.0, 50.0)).world;
    assert_eq!((world.regions.len(), covered_percent(&world)), (1, 50.0));
}

#[test]
fn a_wall_along_the_edge_covers_only_itself() {
    let world = finish_wall(click(quiet(Vertical), 200.0, 50.0)).world;
    assert_eq!(world.regions[0].bounds, make_bounds(0.0, 0.0, 198.0, 100.0));
}

#[test]
fn a_ball_breaks_a_growing_wall_and_costs_a_life() {
    let world = tick(click(game(Vertical, &[ball(50.0, 50.0, 4.0, 0.0)]), 60.0, 50.0)).world;
    assert_eq!((world.wall, world.lives), (Wall::Next(Vertical), 2));
    assert_eq!(covered_percent(&world), 0.0);
}

#[test]
fn a_wall_that_grows_into_a_ball_breaks() {
    let world = finish_wall(click(quiet(Vertical), 10.0, 90.0)).world;
    assert_eq!((world.lives, covered_percent(&world)), (2, 0.0));
}

#[test]
fn a_new_level_has_one_life_more_than_balls_and_they_are_slower_than_walls() {
    random_seed(1);
    for count in 1..30 {
        let world = new_random_level(BOARD_SIZE, count);
        assert_eq!((count_balls(&world), world.lives), (count, count + 1));
        assert!(world.regions[0].balls.iter().all(|&ball| speed(ball) < WALL_SPEED));
        assert!(balls_are_inside(&Game { world, ..new_game() }));
    }
}

#[test]
fn three_quarters_win_a_level_and_the_next_has_one_more_ball() {
    assert_eq!(finish_wall(click(quiet(Vertical), 53.0, 50.0)).phase, Phase::Playing);
    let won = finish_wall(click(quiet(Vertical), 52.0, 50.0));
    assert_eq!((covered_percent(&won.world), won.phase), (75.0, Phase::Won(WON_TICKS)));
    let Game { world, phase, .. } = ticks(won, WON_TICKS + 1);
    assert_eq!((count_balls(&world), world.lives, phase), (2, 3, Phase::Playing));
    assert_eq!(covered_percent(&world), 0.0);
}

#[test]
fn the_last_life_ends_the_game_and_a_later_click_starts_another() {
    let lost = (0..3).fold(quiet(Vertical), |game, _| tick(click(game, 10.0, 10.0)));
    assert_eq!((lost.phase, lost.world.lives), (Phase::Lost, 0));
    assert_eq!(click(lost.clone(), 10.0, 10.0), lost);
    for again in [key(lost.clone(), Key::Enter), click(ticks(lost, FLASH_TICKS), 10.0, 10.0)] {
        assert_eq!((again.phase, again.world.lives), (Phase::Playing, 3));
    }
}

#[test]
fn nothing_moves_during_a_pause() {
    let playing = click(game(Vertical, &[ball(10.0, 10.0, 1.0, 1.0)]), 100.0, 50.0);
    let paused = key(playing.clone(), Key::Char('p'));
    assert_eq!(key(ticks(paused, 10), Key::Char('p')), playing);
}

#[test]
fn the_lives_and_the_covered_area_show_above_the_board() {
    random_seed(1);
    let top = |world| crop(0, 0, BOARD_SIZE.x, BOARD_CORNER.y, draw(&Game { world, ..new_game() }));
    let world = new_random_level(BOARD_SIZE, 2);
    let mut smaller = world.clone();
    smaller.regions[0].bounds.bottom_right.y = 400.0;
    assert_eq!(top(world.clone()), top(new_random_level(BOARD_SIZE, 2)));
    assert_ne!(top(world.clone()), top(smaller));
    assert_ne!(top(world.clone()), top(World { lives: 2, ..world }));
}

#[test]
fn the_cursor_points_the_way_of_the_next_wall() {
    let is_lit = |direction, dx: f64, dy: f64| {
        let game = quiet(direction);
        let at = BOARD_CORNER + game.world.mouse + make_posn(dx, dy);
        image_to_color_list(&crop(at.x, at.y, 1, 1, draw(&game)))[0].red > 200
    };
    assert!(is_lit(Horizontal, 15.0, 0.0) && !is_lit(Horizontal, 0.0, 15.0));
    assert!(is_lit(Vertical, 0.0, 15.0) && !is_lit(Vertical, 15.0, 0.0));
}
