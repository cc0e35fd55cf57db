//! Each rule, shown by calling the handlers.

use universe::prelude::*;

use super::{at_level, hero};
use crate::display_control::{SCREEN_SIZE, first_scroll_offset};
use crate::draw::draw;
use crate::game::*;
use crate::game_piece::*;
use crate::level::{new_level, view};
use crate::level_spawner::level_over;
use crate::maps::{MAPS, Map};
use crate::messages::{Id, Message};
use crate::physics;
use crate::platformer;
use crate::score_keeper::{self, CurrentScore};

const SIZE: Posn = Posn { x: 2000.0, y: 1000.0 };
const FLOOR: i32 = 900;
/// The name that a level gives to the first of its pieces.
const FIRST: Id = Id::Piece(0);

/// A game on a map that has `player`, `pieces`, and a floor from side to side.
fn game_with(player: GamePiece, pieces: &[GamePiece]) -> Game {
    let pieces = [pieces, &[platform(0, 2000, FLOOR, 100)]].concat();
    Game { level: new_level(Map { size: SIZE, player, pieces }), ..at_level(0) }
}

/// A game in which the player stands on the floor, at an x of 1000.
fn standing(pieces: &[GamePiece]) -> Game {
    game_with(avatar(1000, FLOOR), pieces)
}

/// The game after `count` ticks.
fn ticks(game: Game, count: u32) -> Game {
    (0..count).fold(game, |game, _| tick(game))
}

/// The game after `key` has gone down and up.
fn tap(game: Game, key: Key) -> Game {
    release(press(game, key), key)
}

/// What physics says in the next tick of `game`.
fn messages(game: &Game) -> Vec<Message> {
    physics::tick(&game.level.pieces, SIZE).1
}

#[test]
fn held_arrows_add_up() {
    let right = tick(press(standing(&[]), Key::Right));
    assert_eq!(hero(&right).impulse, make_posn(360, 0));
    let both = tick(press(right, Key::Left));
    assert_eq!(hero(&both).impulse, make_posn(0, 0));
    let left = tick(release(both, Key::Right));
    assert_eq!(hero(&left).impulse, make_posn(-360, 0));
    assert!(left.level.player.faces_left);
}

#[test]
fn the_player_walks_360_pixels_in_a_second() {
    let mut run = simulate(platformer(standing(&[])));
    let walked = hero(&run.press(Key::Right).wait(1.001).state());
    assert_eq!((walked.left(), walked.bottom()), (1360.0, 900.0));
    assert_eq!(walked.velocity, make_posn(360, 0));
}

#[test]
fn a_jump_starts_at_720_pixels_a_second_and_peaks_180_pixels_up() {
    let jumped = tap(standing(&[]), Key::Space);
    assert_eq!(hero(&jumped).velocity.y, -720.0);
    let peak = hero(&ticks(jumped.clone(), 30));
    assert_eq!((peak.bottom().round(), peak.velocity.y), (720.0, 0.0));
    assert_eq!(hero(&ticks(jumped, 61)), hero(&standing(&[])));
}

#[test]
fn a_jump_request_is_denied_in_the_air_and_accepted_on_the_ground() {
    let falling = ticks(game_with(avatar(1000, 800), &[]), 5);
    assert_eq!(tap(falling.clone(), Key::Space), falling);
    assert_eq!(hero(&tap(ticks(falling, 30), Key::Space)).velocity.y, -720.0);
}

#[test]
fn space_pressed_just_before_a_landing_jumps_on_landing() {
    let early = press(game_with(avatar(1000, FLOOR - 2), &[]), Key::Space);
    assert!(hero(&ticks(early, 10)).velocity.y < 0.0);
}

#[test]
fn gravity_pulls_on_massive_pieces_only() {
    let game = ticks(game_with(avatar(1000, 100), &[flyer(0, 200, 100), walker(0, 200, 100)]), 60);
    assert_eq!(hero(&game).velocity.y, 1440.0);
    assert_eq!(game.level.pieces[0].bottom(), 100.0);
    assert_eq!(game.level.pieces[1].bottom().round(), 820.0);
}

#[test]
fn nothing_falls_through_a_platform_at_any_speed() {
    let meteor = GamePiece { velocity: make_posn(0, 1e6), ..avatar(1000, 100) };
    let landed = hero(&tick(game_with(meteor, &[platform(900, 1100, 500, 1)])));
    assert_eq!((landed.bottom(), landed.velocity.y), (500.0, 0.0));
}

#[test]
fn walls_and_ceilings_stop_the_player() {
    let room = standing(&[platform(1100, 1101, 0, FLOOR), platform(900, 950, 0, FLOOR)]);
    let at_wall = hero(&ticks(press(room.clone(), Key::Right), 30));
    assert_eq!((at_wall.right(), at_wall.velocity.x), (1100.0, 0.0));
    assert_eq!(hero(&ticks(press(room, Key::Left), 30)).left(), 950.0);

    let bumped = hero(&ticks(tap(standing(&[platform(900, 1100, 840, 10)]), Key::Space), 2));
    assert_eq!((bumped.top(), bumped.velocity.y), (850.0, 0.0));
}

#[test]
fn an_enemy_patrols_at_72_pixels_a_second_and_turns_at_each_end() {
    let enemy_after = |count| ticks(standing(&[walker(100, 280, FLOOR)]), count).level.pieces[0];
    assert_eq!(enemy_after(60).left().round(), 172.0);
    assert_eq!(enemy_after(130).velocity.x, -72.0);
    assert_eq!(enemy_after(260).velocity.x, 72.0);
}

#[test]
fn landing_on_an_enemy_removes_it_and_scores_1() {
    let game = game_with(avatar(1000, FLOOR - 26), &[walker(1000, 1100, FLOOR)]);
    assert_eq!(messages(&game), [Message::Damage(FIRST, 1), Message::AddToScore(1)]);
    let game = tick(game);
    assert_eq!(find(&game.level.pieces, FIRST), None);
    assert_eq!((game.score, game.level.player.health), (CurrentScore(1), 3));
    assert!(hero(&game).velocity.y < 0.0);
}

#[test]
fn any_other_touch_of_an_enemy_costs_one_hit_point() {
    let from_the_side = standing(&[walker(990, 1030, FLOOR)]);
    assert_eq!(messages(&from_the_side), [Message::Damage(Id::Player, 1)]);
    let from_below = tap(standing(&[flyer(990, 1030, FLOOR - 60)]), Key::Space);
    for game in [ticks(from_the_side, 20), ticks(from_below, 20)] {
        assert_eq!((game.score, game.level.player.health), (CurrentScore(0), 2));
    }
}

#[test]
fn a_player_without_hit_points_leaves_the_board() {
    let game = ticks(standing(&[walker(990, 1030, FLOOR)]), 160);
    assert_eq!(find(&game.level.pieces, Id::Player), None);
    assert_eq!((game.level.running, game.spawner.deaths), (false, 1));
}

#[test]
fn leaving_the_level_by_any_edge_kills_even_just_after_a_hit() {
    for (x, y) in [(-40, 500), (2010, 500), (1000, -10), (1000, 1050)] {
        let mut game = game_with(avatar(x, y), &[]);
        game.level.player.safe_ticks = 50;
        assert_eq!(tick(game).spawner.deaths, 1);
    }
}

#[test]
fn death_restarts_the_level_and_keeps_the_score() {
    let doomed = Game { level: game_with(avatar(-40, 500), &[]).level, ..at_level(1) };
    let game = ticks(Game { score: CurrentScore(7), ..doomed }, BREAK_TICKS + 2);
    assert_eq!((game.phase, game.score, game.spawner.deaths), (Phase::Playing, CurrentScore(7), 1));
    assert_eq!(game.level, at_level(1).level);
}

#[test]
fn the_goal_scores_100_and_leads_on() {
    let game = standing(&[goal(1000, FLOOR)]);
    assert_eq!(messages(&game), [Message::AddToScore(100), Message::LevelCompleted]);
    let game = ticks(game, BREAK_TICKS + 2);
    let (for_speed, for_care) = (45 * 2, 3 * 20);
    assert_eq!(game, Game { score: CurrentScore(100 + for_speed + for_care), ..at_level(1) });
}

#[test]
fn each_second_each_lost_heart_and_a_death_cost_some_of_the_bonus() {
    let score = |change: fn(&mut Game)| {
        let mut game = standing(&[goal(1000, FLOOR)]);
        change(&mut game);
        tick(game).score.0
    };
    assert_eq!(score(|game| game.spawner = ticks(standing(&[]), 600).spawner), 250 - 20);
    assert_eq!(score(|game| game.spawner.ticks = 99_999), 250 - 90);
    assert_eq!(score(|game| game.level.player.health = 1), 250 - 40);
    assert_eq!(score(|game| game.spawner = level_over(game.spawner)), 250 - 60);
}

#[test]
fn a_tap_leaves_the_title_and_a_move_of_the_mouse_does_not() {
    let mut run = simulate(platformer(new_game()));
    assert_eq!(run.mouse(9, 9, MouseEvent::Move).state().phase, Phase::Title);
    assert_eq!(run.click(9, 9).state().phase, Phase::Playing);
}

#[test]
fn the_score_keeper_heeds_only_add_to_score() {
    assert_eq!(score_keeper::receive(CurrentScore(5), Message::AddToScore(2)), CurrentScore(7));
    assert_eq!(score_keeper::receive(CurrentScore(5), Message::LevelCompleted), CurrentScore(5));
}

#[test]
fn the_camera_follows_the_player_and_stops_at_the_edges() {
    let game = ticks(press(standing(&[]), Key::Right), 30);
    assert_eq!((hero(&game).center() - game.level.scroll_offset).x, 300.0);
    assert_eq!(ticks(game, 120).level.scroll_offset, SIZE - SCREEN_SIZE);
    assert_eq!(first_scroll_offset(&avatar(10, 50), SIZE), make_posn(0, 0));
}

#[test]
fn a_jump_from_a_ledge_keeps_both_the_player_and_the_ground_in_sight() {
    let on_ledge = game_with(avatar(1000, FLOOR - 110), &[platform(900, 1100, FLOOR - 110, 28)]);
    let mut game = tap(ticks(on_ledge, 60), Key::Space);
    for _ in 0..60 {
        game = tick(game);
        let top = view(&game.level).y;
        assert!(hero(&game).center().y - top >= 50.0 && f64::from(FLOOR) - top <= 365.0);
    }
}

#[test]
fn the_window_is_600_by_400_and_every_level_is_larger() {
    for level_number in 0..MAPS.len() {
        let game = at_level(level_number);
        assert_eq!((image_width(&draw(&game)), image_height(&draw(&game))), (600.0, 400.0));
        assert!(game.level.size.x > 600.0 && game.level.size.y > 400.0);
    }
}

#[test]
fn p_pauses_and_goes_on_and_holding_it_counts_once() {
    let running = press(standing(&[]), Key::Right);
    let paused = tap(press(running.clone(), Key::Char('p')), Key::Char('p'));
    assert_eq!(paused.phase, Phase::Paused);
    assert_eq!(tap(ticks(tap(paused, Key::Space), 10), Key::Char('p')), running);
}
