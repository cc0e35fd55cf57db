//! The wire, and what the server lets through.

use super::*;
use crate::protocol::Player2Message::{Jump, Move};

const UPDATE: &str = "(update (world (qbposn 0 0) DL (qbposn 1 1) UR 12 \
    (((countdown 0)) ((countdown 2) (cycling 1 3))) \
    ((wanderer (qbposn 1 0)) (fixer (qbposn 1 1)))))";

fn example() -> QbertLevel {
    let cycling = Cell::Cycling { count: 1, initial: 3 };
    QbertLevel {
        qbert_pos: at(0, 0),
        qbert_dir: Direction::DownLeft,
        rbert_pos: at(1, 1),
        rbert_dir: Direction::UpRight,
        step_count: 12,
        board: Board(vec![vec![Cell::Countdown(0)], vec![Cell::Countdown(2), cycling]]),
        enemies: vec![Enemy::Wanderer(at(1, 0)), Enemy::Fixer(at(1, 1))],
    }
}

#[test]
fn each_message_has_the_assignments_shape() {
    let shapes = [
        (ServerMessage::P1, "\"p1\""),
        (ServerMessage::P2, "\"p2\""),
        (ServerMessage::Invalid, "(invalid)"),
        (ServerMessage::FromPlayer2(Move(Direction::UpLeft)), "(move UL)"),
        (ServerMessage::FromPlayer2(Move(Direction::UpRight)), "(move UR)"),
        (ServerMessage::FromPlayer2(Jump(Direction::DownLeft)), "(jump DL)"),
        (ServerMessage::FromPlayer2(Jump(Direction::DownRight)), "(jump DR)"),
        (update(example()), UPDATE),
    ];
    for (message, text) in shapes {
        assert_eq!(message.to_sexp().to_string(), text);
        assert_eq!(ServerMessage::from_sexp(&sexp(text)), Ok(message));
    }
}

#[test]
fn any_world_survives_the_round_trip_through_text() {
    random_seed(1);
    for _ in 0..1000 {
        let world = random_world(any_place, any_count);
        assert_eq!(QbertLevel::from_sexp(&sexp(&world.to_sexp().to_string())), Ok(world));
    }
}

/// What each of `count` worlds has received, once the one at `place` has sent `text`.
fn heard_after(count: usize, place: usize, text: &str) -> Vec<Vec<String>> {
    let keep = |heard: Vec<String>, message: Sexp| [heard, vec![message.to_string()]].concat();
    let listener = big_bang(vec![]).register(LOCALHOST).on_receive(keep);
    let mut run = simulate((server(), vec![listener; count]));
    run.tick().focus(place).send(sexp(text)).tick().state().1
}

const P1: &str = "\"p1\"";
const P2: &str = "\"p2\"";

#[test]
fn the_server_relays_what_a_seat_may_send_to_its_partner_alone() {
    assert_eq!(heard_after(4, 1, UPDATE), [&[P1][..], &[P2, UPDATE], &[P1], &[P2]]);
    assert_eq!(heard_after(4, 4, "(jump UL)"), [&[P1][..], &[P2], &[P1, "(jump UL)"], &[P2]]);
}

#[test]
fn the_server_refuses_what_only_the_other_seat_may_send() {
    assert_eq!(heard_after(2, 1, "(move UL)"), [&[P1, "(invalid)"][..], &[P2]]);
    assert_eq!(heard_after(2, 2, UPDATE), [&[P1][..], &[P2, "(invalid)"]]);
}

#[test]
fn the_server_refuses_all_else_from_either_seat() {
    let spoiled = [
        ("12", "-12"),
        ("12", "1/2"),
        ("12", "#true"),
        ("12", "12 13"),
        ("DL", "dl"),
        ("(countdown 2)", "(countdown)"),
        ("(cycling 1 3)", "(cycling 1)"),
        ("fixer", "snake"),
        ("(qbposn 0 0)", "(0 0)"),
    ];
    let others = [P1, P2, "(invalid)", "()", "(update)", "(move)", "(move up)", "(jump UL 3)"];
    let spoiled = spoiled.map(|(good, bad)| UPDATE.replace(good, bad));
    for text in spoiled.iter().map(String::as_str).chain(others) {
        assert_eq!(heard_after(2, 1, text), [&[P1, "(invalid)"][..], &[P2]], "{text}");
        assert_eq!(heard_after(2, 2, text), [&[P1][..], &[P2, "(invalid)"]], "{text}");
    }
}

#[test]
fn a_world_without_a_partner_may_send_nothing() {
    assert_eq!(heard_after(1, 1, "(move UL)"), [["(invalid)"]]);
}
