//! Each rule, shown by calling the handlers.

use universe::prelude::*;

use super::{after, moves_to_a_draw, moves_to_a_green_win};
use crate::client::*;
use crate::draw::draw;
use crate::game::Player::{Blue, Green};
use crate::game::*;
use crate::layout::{BUTTON_CENTER, box_center, line_at, line_center};
use crate::protocol::{ToClient, ToServer};
use crate::server::{referee, start_game};

/// The client of `me`, long after the latest move of `game`.
fn playing(me: Player, game: Game) -> Client {
    Client { phase: Phase::Playing, me, game, age: 100, ..new_client() }
}

/// What `client` makes of a mouse event at `point`.
fn mouse_at(client: Client, point: Posn, event: MouseEvent) -> Package<Client> {
    handle_mouse(client, point.x, point.y, event)
}

/// Mail that tells both seats the same.
fn to_both(news: ToClient) -> [Mail<Seat>; 2] {
    [make_mail(Seat::First, news), make_mail(Seat::Second, news)]
}

#[test]
fn the_board_has_six_by_six_boxes_and_seven_lines_each_way() {
    let game = new_game(Green);
    assert_eq!(game.owner, [[None; 6]; 6]);
    assert_eq!(game.board_h, [[false; 6]; 7]);
    assert_eq!(game.board_v, [[false; 7]; 6]);
    assert_eq!(all_lines().len(), 84);
}

#[test]
fn each_client_is_told_who_it_is() {
    let mails = [
        make_mail(Seat::First, ToClient::StartGame { you: Green, opener: Green }),
        make_mail(Seat::Second, ToClient::StartGame { you: Blue, opener: Green }),
    ];
    assert_eq!(start_game(new_game(Green)), make_bundle(new_game(Green), mails, []));

    let client = receive(new_client(), ToClient::StartGame { you: Blue, opener: Green });
    assert_eq!((client.phase, client.me, client.game.turn), (Phase::Playing, Blue, Green));
}

#[test]
fn a_move_is_drawn_announced_and_passes_the_turn() {
    let bundle = referee(new_game(Green), Seat::First, ToServer::Place(horizontal(2, 6)));
    assert!(bundle.state().board_h[6][2]);
    assert_eq!(bundle.state().turn, Blue);
    assert_eq!(bundle.mails(), to_both(ToClient::Place(Green, horizontal(2, 6))));

    let bundle = referee(bundle.state().clone(), Seat::Second, ToServer::Place(vertical(6, 1)));
    assert!(bundle.state().board_v[1][6]);
    assert_eq!(bundle.state().turn, Green);
}

#[test]
fn a_move_out_of_turn_changes_nothing() {
    let bundle = referee(new_game(Green), Seat::Second, ToServer::Place(horizontal(0, 0)));
    assert_eq!(bundle, new_game(Green).into());
}

#[test]
fn a_move_off_the_board_or_on_a_taken_line_changes_nothing() {
    let game = after(&[vertical(3, 3)]);
    let off_board = [horizontal(6, 0), horizontal(0, 7), vertical(7, 0), vertical(0, 6)];
    for line in off_board.into_iter().chain([vertical(usize::MAX, 0), vertical(3, 3)]) {
        assert_eq!(referee(game.clone(), Seat::Second, ToServer::Place(line)), game.clone().into());
    }
}

#[test]
fn closing_a_box_wins_it_and_earns_another_move() {
    let game = after(&sides(4, 1));
    assert_eq!((game.owner[1][4], game.turn), (Some(Blue), Blue));
    assert_eq!((score(&game, Green), score(&game, Blue)), (0, 1));
}

#[test]
fn one_line_can_close_two_boxes_for_one_more_move() {
    let mut lines = vec![horizontal(0, 0), horizontal(1, 0), horizontal(0, 1), horizontal(1, 1)];
    lines.extend([vertical(0, 0), vertical(2, 0), vertical(1, 0)]);
    let game = after(&lines);
    assert_eq!((score(&game, Green), game.turn), (2, Green));
    assert_eq!(place_line(game, Green, vertical(5, 5)).turn, Blue);
}

#[test]
fn the_most_boxes_wins_once_all_are_closed() {
    assert_eq!(outcome(&after(&moves_to_a_green_win()[..83])), None);
    assert_eq!(outcome(&after(&moves_to_a_green_win())), Some(Outcome::WonBy(Green)));

    let mut game = after(&moves_to_a_draw());
    assert_eq!(outcome(&game), Some(Outcome::Draw));
    game.owner[1][0] = Some(Blue);
    assert_eq!((score(&game, Blue), outcome(&game)), (19, Some(Outcome::WonBy(Blue))));
}

#[test]
fn a_rematch_needs_a_finished_game_and_both_players() {
    assert_eq!(referee(new_game(Green), Seat::First, ToServer::Rematch), new_game(Green).into());

    let asked = referee(after(&moves_to_a_draw()), Seat::First, ToServer::Rematch);
    assert_eq!(asked.mails(), to_both(ToClient::Rematch(Green)));
    let game = asked.state();
    assert_eq!(referee(game.clone(), Seat::First, ToServer::Rematch), game.clone().into());
    assert_eq!(referee(game.clone(), Seat::Second, ToServer::Rematch), start_game(new_game(Blue)));
}

#[test]
fn the_mouse_picks_the_nearest_line() {
    for line in all_lines() {
        assert_eq!(line_at(line_center(line)), Some(line));
    }
    assert_eq!(line_at(box_center(2, 3) + make_posn(3, -9)), Some(horizontal(2, 3)));
    assert_eq!(line_at(box_center(2, 3) + make_posn(9, -3)), Some(vertical(3, 3)));
    assert_eq!(line_at(make_posn(5, 5)), None);
}

#[test]
fn a_free_line_lights_up_under_the_mouse_on_your_turn_only() {
    let game = after(&[vertical(0, 0)]);
    let pointing = |me, line, event| {
        mouse_at(playing(me, game.clone()), line_center(line), event).world().clone()
    };
    let lit = pointing(Blue, vertical(1, 1), MouseEvent::Move);
    assert_eq!(lit_line(&lit), Some(vertical(1, 1)));
    assert_ne!(draw(&lit), draw(&playing(Blue, game.clone())));
    assert_eq!(lit_line(&pointing(Green, vertical(1, 1), MouseEvent::Move)), None);
    assert_eq!(lit_line(&pointing(Blue, vertical(0, 0), MouseEvent::Move)), None);
    assert_eq!(lit_line(&pointing(Blue, vertical(1, 1), MouseEvent::Leave)), None);
}

#[test]
fn a_click_only_asks_and_the_answer_draws_the_line() {
    let line = horizontal(1, 2);
    let asked =
        mouse_at(playing(Green, new_game(Green)), line_center(line), MouseEvent::ButtonDown);
    assert_eq!(asked.messages(), [ToServer::Place(line).to_sexp()]);
    assert_eq!(asked.world().game, new_game(Green));
    assert_eq!(receive(asked.world().clone(), ToClient::Place(Green, line)).game, after(&[line]));
}

#[test]
fn a_client_asks_for_nothing_unless_it_has_the_turn() {
    let deserted = disconnect(playing(Green, new_game(Green)));
    for client in [new_client(), playing(Blue, new_game(Green)), deserted] {
        assert_eq!(handle_key(client.clone(), Key::Enter).messages(), []);
        let clicked = mouse_at(client, line_center(vertical(0, 0)), MouseEvent::ButtonDown);
        assert_eq!(clicked.messages(), []);
    }
}

#[test]
fn enter_or_the_button_asks_for_a_rematch() {
    let client = playing(Green, after(&moves_to_a_draw()));
    let request = [ToServer::Rematch.to_sexp()];
    assert_eq!(handle_key(client.clone(), Key::Enter).messages(), request);
    assert_eq!(mouse_at(client.clone(), BUTTON_CENTER, MouseEvent::ButtonDown).messages(), request);
    assert_eq!(mouse_at(client, box_center(0, 0), MouseEvent::ButtonDown).messages(), []);
}

#[test]
fn the_messages_look_as_the_protocol_shows_them() {
    let start = ToClient::StartGame { you: Blue, opener: Green };
    assert_eq!(start.to_sexp().to_string(), "(startgame blue green)");
    assert_eq!(ToServer::Place(horizontal(0, 0)).to_sexp().to_string(), "(place (line #t 0 0))");
    let placed = ToClient::Place(Green, vertical(2, 3));
    assert_eq!(placed.to_sexp().to_string(), "(place green (line #f 2 3))");
    assert_eq!(ToServer::Rematch.to_sexp().to_string(), "rematch");
    assert_eq!(ToClient::Rematch(Blue).to_sexp().to_string(), "(rematch blue)");
}
