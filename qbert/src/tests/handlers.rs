//! What the assignment says of each handler.

use super::*;
use crate::neutral::*;
use crate::protocol::Player2Message::{Jump, Move};
use crate::shared::draw::{draw_title, with_banner};

fn waiting() -> World2Players {
    World2Players::NotPlayingYet { keyboard: Keyboard::Own, ticks: 0 }
}

fn player1(keyboard: Keyboard) -> World2Players {
    World2Players::Player1(Player1 { game: game_of(small_world()), keyboard })
}

fn player2(keyboard: Keyboard) -> World2Players {
    let game = Some(game_of(small_world()));
    World2Players::Player2(Player2 { game, keyboard, is_jumping: false })
}

fn world_in(package: &Package<World2Players>) -> QbertLevel {
    package.world().game().unwrap().world.clone()
}

fn pixel(x: u32, y: u32, image: Image) -> Color {
    image_to_color_list(&crop(x, y, 1, 1, image))[0]
}

#[test]
fn a_waiting_world_says_so_and_ignores_keys() {
    let offer = "Press Enter to play alone until a partner comes";
    assert_eq!(draw_world(&waiting()), with_banner(offer, draw_title("Waiting for a partner", 0)));
    assert_eq!(key_handler(waiting(), Key::Char('a')), waiting().into());
    assert_eq!(receive_handler(waiting(), update(small_world())), waiting().into());
}

#[test]
fn the_server_gives_the_seat_once() {
    let first = receive_handler(waiting(), ServerMessage::P1).world().clone();
    assert!(matches!(first, World2Players::Player1(_)));
    let second = Player2 { game: None, keyboard: Keyboard::Own, is_jumping: false };
    let second = World2Players::Player2(second);
    assert_eq!(receive_handler(waiting(), ServerMessage::P2), second.clone().into());
    for seated in [first, second] {
        for message in [ServerMessage::P1, ServerMessage::P2, ServerMessage::Invalid] {
            assert_eq!(receive_handler(seated.clone(), message), seated.clone().into());
        }
    }
}

#[test]
fn player_1_sends_the_new_world_after_every_tick_key_and_message() {
    let player = || player1(Keyboard::Own);
    for package in [
        tick_handler(player()),
        key_handler(player(), Key::Char('a')),
        key_handler(player(), Key::Escape),
        receive_handler(player(), ServerMessage::FromPlayer2(Move(Direction::UpRight))),
    ] {
        assert_eq!(package.messages(), [update(world_in(&package)).to_sexp()]);
    }
}

#[test]
fn player_1_moves_rbert_by_one_or_two_blocks() {
    let after = |message| {
        world_in(&receive_handler(player1(Keyboard::Own), ServerMessage::FromPlayer2(message)))
    };
    assert_eq!(after(Move(Direction::UpRight)).rbert_pos, at(2, 0));
    assert_eq!(after(Jump(Direction::UpRight)).rbert_pos, at(1, 0));
    assert_eq!(after(Jump(Direction::UpRight)).qbert_pos, at(0, 0));
}

#[test]
fn a_tick_leaves_player_2s_world_unchanged() {
    let package = tick_handler(player2(Keyboard::Own));
    assert_eq!(world_in(&package), small_world());
    assert_eq!(package.messages(), []);
}

#[test]
fn player_2_only_asks_to_move() {
    let player = player2(Keyboard::Shared);
    for (letter, direction) in "iokL".chars().zip(Direction::ALL) {
        let expected = make_package(player.clone(), Move(direction));
        assert_eq!(key_handler(player.clone(), Key::Char(letter)), expected);
    }
}

#[test]
fn rbert_jumps_while_space_is_held() {
    let mut run = simulate(start_game("RBert", LOCALHOST, Keyboard::Own));
    run.receive("p2").press(Key::Space).tap('o').tap('x').tap(Key::Left);
    run.release(Key::Space).tap('o');
    assert_eq!(run.sent(), ["(jump UR)", "(jump UL)", "(move UR)"].map(sexp));
}

#[test]
fn an_update_replaces_player_2s_world() {
    let package = receive_handler(player2(Keyboard::Own), update(new_level(1, 9)));
    assert_eq!(world_in(&package).board.rows(), 7);
    assert_eq!(world_in(&package).step_count, 9);
    assert_eq!(package.messages(), []);
}

#[test]
fn qberts_letters_and_the_arrows_are_the_four_diagonals() {
    let facing = |key| world_in(&key_handler(player1(Keyboard::Own), key)).qbert_dir;
    assert_eq!(['q', 'W', 'a', 's'].map(Key::Char).map(facing), Direction::ALL);
    assert_eq!([Key::Left, Key::Up, Key::Down, Key::Right].map(facing), Direction::ALL);
}

#[test]
fn each_button_of_a_phone_hops_the_way_that_it_points() {
    for hero in [Hero::QBert, Hero::RBert] {
        let mut hops = Vec::new();
        for (key, label) in Keyboard::Own.buttons(hero) {
            hops.extend(Keyboard::Own.direction(hero, key).map(|direction| (label, direction)));
        }
        use Direction::*;
        assert_eq!(hops, [("↖", UpLeft), ("↗", UpRight), ("↙", DownLeft), ("↘", DownRight)]);
    }
}

#[test]
fn on_a_shared_keyboard_each_player_heeds_only_its_own_letters() {
    for key in [Key::Char('k'), Key::Down, Key::Space] {
        assert_eq!(world_in(&key_handler(player1(Keyboard::Shared), key)), small_world());
    }
    for key in [Key::Char('a'), Key::Down] {
        assert_eq!(key_handler(player2(Keyboard::Shared), key).messages(), []);
    }
}

#[test]
fn both_see_the_same_board_inside_an_orange_or_a_blue_border() {
    let hopped = key_handler(player1(Keyboard::Own), Key::Down);
    let told = receive_handler(player2(Keyboard::Own), update(world_in(&hopped)));
    let (first, second) = (draw_world(hopped.world()), draw_world(told.world()));
    assert_eq!(pixel(2, 300, first.clone()), Color::rgb(255, 136, 40));
    assert_eq!(pixel(2, 300, second.clone()), Color::rgb(64, 156, 255));
    assert_image_eq!(crop(6, 6, 608, 540, first), crop(6, 6, 608, 540, second));
}

#[test]
fn solo_pauses_and_has_no_rbert() {
    let mut run = simulate(solo());
    let before = run.tap('a').state().game;
    assert_eq!(run.tap('p').tap('s').wait(5).state().game, before);
    assert_ne!(run.tap('P').ticks(29).state().game.world.enemies, before.world.enemies);

    let at_rberts_corner = QbertLevel { enemies: vec![Enemy::Wanderer(at(3, 0))], ..small_world() };
    assert_eq!(Game::new(Team::Solo, 1, at_rberts_corner).phase, Phase::Ready);
}
