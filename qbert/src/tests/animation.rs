//! What player 2 works out from the updates alone.

use super::*;
use crate::player1::rules::hop;
use crate::shared::draw::draw_game;

/// Player 2's game, once it has been told `before` and then `after`.
fn watch(before: QbertLevel, after: QbertLevel) -> Game {
    game_of(before).follow(after)
}

/// How many different pictures the next `count` ticks show.
fn different_pictures(game: Game, count: usize) -> usize {
    let games = std::iter::successors(Some(game), |game| Some(game.clone().age())).take(count);
    let mut pictures: Vec<Image> =
        games.map(|game| draw_game(&game, Hero::RBert, Keyboard::Own)).collect();
    pictures.dedup();
    pictures.len()
}

#[test]
fn a_hop_and_a_fall_move_on_every_tick() {
    let hopped = hop(game_of(small_world()), Hero::QBert, Direction::DownLeft, 1).world;
    assert_eq!(different_pictures(watch(small_world(), hopped), 8), 8);
    let fallen = hop(game_of(small_world()), Hero::QBert, Direction::UpLeft, 1).world;
    assert_eq!(different_pictures(watch(small_world(), fallen), 15), 15);
}

#[test]
fn a_fall_looks_the_same_wherever_off_the_board_it_is_said_to_end() {
    let picture = |posn| {
        let fallen = small_world().put(Hero::QBert, posn, Direction::UpRight);
        draw_game(&watch(small_world(), fallen).age().age(), Hero::RBert, Keyboard::Own)
    };
    for posn in [at(-1, 0), at(0, 1), at(i64::MAX, i64::MIN)] {
        assert_image_eq!(picture(posn), picture(at(4, 0)));
    }
}

#[test]
fn a_new_level_is_noticed_even_if_the_cleared_board_is_never_sent() {
    let almost = Board::pyramid(4, |posn| Cell::Countdown(u64::from(posn == at(1, 0))));
    let before = QbertLevel { board: almost, step_count: 20, ..small_world() };
    for rows in [4, 5] {
        let board = Board::pyramid(rows, |_| Cell::Countdown(2));
        let game = watch(before.clone(), QbertLevel { board, step_count: 21, ..small_world() });
        assert_eq!((game.level, game.phase), (2, Phase::Ready));
    }
}

#[test]
fn a_new_game_is_noticed_even_if_the_end_is_never_sent() {
    let game = Game::new(Team::Pair, 3, new_level(3, 200)).follow(new_level(1, 0));
    assert_eq!((game.level, game.phase), (1, Phase::Ready));
}
