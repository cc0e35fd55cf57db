//! The server and its clients together, in a simulation and under the monkey.

use universe::prelude::*;

use super::{after, moves_to_a_draw, moves_to_a_green_win};
use crate::boxes_client;
use crate::client::{Client, Phase, new_client, receive, shows_result};
use crate::draw::draw;
use crate::game::Player::{Blue, Green};
use crate::game::*;
use crate::layout::{BUTTON_CENTER, line_center};
use crate::protocol::{ToClient, ToServer};
use crate::server::boxes_server;
use crate::sounds::{box_sound, ending, line_sound, opening};

/// The states of the server, of green's client and of blue's.
type States = (Lobby<Game>, Client, Client);

/// The places of the two clients among the programs.
const GREEN_WINDOW: usize = 1;
const BLUE_WINDOW: usize = 2;

/// A server and two clients.
fn programs() -> (Universe<Lobby<Game>>, BigBang<Client>, BigBang<Client>) {
    (boxes_server(), boxes_client(LOCALHOST), boxes_client(LOCALHOST))
}

/// The game of the server's first pair.
fn refereed(lobby: &Lobby<Game>) -> &Game {
    lobby.games().next().expect("the clients are paired")
}

/// Clicks on each line in the window that has the turn, over a slow network.
fn play(run: &mut Simulation<States>, lines: &[Line]) {
    run.delay(0.1).wait(1);
    for line in lines {
        let turn = refereed(&run.state().0).turn;
        let window = if turn == Green { GREEN_WINDOW } else { BLUE_WINDOW };
        run.focus(window).click(line_center(*line).x, line_center(*line).y).wait(0.3);
        let (lobby, green, blue) = run.state();
        assert!(is_drawn(refereed(&lobby), *line));
        assert_eq!((&green.game, &blue.game), (refereed(&lobby), refereed(&lobby)));
    }
    run.wait(1);
}

#[test]
fn both_hear_the_opening_each_move_and_the_ending_until_m_is_pressed() {
    let mut run = simulate(programs());
    play(&mut run, &moves_to_a_green_win());
    let heard = run.focus(GREEN_WINDOW).played();
    assert_eq!(heard[..3], [opening(), line_sound(Green), line_sound(Blue)]);
    assert_eq!(heard[all_lines().len()..], [box_sound(Green), ending()]);
    run.tap('m').tap(Key::Enter).focus(BLUE_WINDOW).tap(Key::Enter).wait(1);
    assert_eq!(run.played(), heard);
}

#[test]
fn green_wins_and_then_loses_the_rematch() {
    let mut run = simulate(programs());
    play(&mut run, &moves_to_a_green_win());
    let (_, green, blue) = run.state();
    assert_eq!(outcome(&green.game), Some(Outcome::WonBy(Green)));
    assert!(shows_result(&green) && shows_result(&blue));
    let winning_picture = run.focus(GREEN_WINDOW).picture();

    run.tap(Key::Enter).focus(BLUE_WINDOW).tap(Key::Enter);
    play(&mut run, &moves_to_a_green_win());
    assert_eq!(outcome(&run.state().1.game), Some(Outcome::WonBy(Blue)));
    assert_ne!(run.focus(GREEN_WINDOW).picture(), winning_picture);
}

#[test]
fn the_second_half_of_a_double_click_on_the_button_draws_no_line() {
    let mut run = simulate(programs());
    play(&mut run, &moves_to_a_green_win());
    let (x, y) = (BUTTON_CENTER.x, BUTTON_CENTER.y);
    run.delay(0).focus(GREEN_WINDOW).tap(Key::Enter).tick();
    run.focus(BLUE_WINDOW).click(x + 20.0, y).wait(0.2).click(x + 20.0, y).wait(1);
    assert_eq!(refereed(&run.state().0), &new_game(Blue));
    assert_ne!(refereed(&run.click(x + 20.0, y).tick().state().0), &new_game(Blue));
}

#[test]
fn a_player_who_waits_can_play_the_bot_to_the_end_and_a_rival_ends_that() {
    let mut run = simulate(programs());
    run.focus(BLUE_WINDOW).offline().focus(GREEN_WINDOW).tap(Key::Enter).wait(0.6);
    assert_eq!((run.state().1.phase, run.sent()), (Phase::Practising, vec![]));
    assert_eq!(run.wait(1).state().1.phase, Phase::Playing);

    let mut run = simulate((boxes_server(), boxes_client(LOCALHOST)));
    run.tap(Key::Enter).wait(1);
    for line in all_lines() {
        run.click(line_center(line).x, line_center(line).y);
        while run.state().1.game.turn == Blue && outcome(&run.state().1.game).is_none() {
            run.wait(0.5);
        }
    }
    assert_eq!(outcome(&run.state().1.game), Some(Outcome::WonBy(Blue)));
}

#[test]
fn a_game_can_end_in_a_draw() {
    let mut run = simulate(programs());
    play(&mut run, &moves_to_a_draw());
    assert_eq!(outcome(&run.state().2.game), Some(Outcome::Draw));
}

#[test]
fn blue_cannot_move_on_greens_turn_even_with_a_forged_message() {
    let mut run = simulate(programs());
    run.tick().focus(BLUE_WINDOW).send(ToServer::Place(vertical(0, 0))).tick();
    let (lobby, green, blue) = run.state();
    assert_eq!([refereed(&lobby), &green.game, &blue.game], [&new_game(Green); 3]);
}

#[test]
fn each_pair_has_its_own_game_and_an_odd_client_waits() {
    let mut run = simulate((boxes_server(), vec![boxes_client(LOCALHOST); 5]));
    run.tick().focus(3).send(ToServer::Place(vertical(0, 0))).tick();
    run.focus(5).send(ToServer::Place(vertical(1, 1))).tick();
    let (lobby, clients) = run.state();
    assert!(lobby.games().eq(&[after(&[]), after(&[vertical(0, 0)])]));
    assert_eq!((&clients[1].game, &clients[3].game), (&after(&[]), &after(&[vertical(0, 0)])));
    assert_eq!(clients[4].phase, Phase::Waiting);
}

#[test]
fn when_one_player_leaves_the_other_is_told() {
    let mut run = simulate(programs());
    let (lobby, _, blue) = run.tick().focus(GREEN_WINDOW).disconnect().tick().state();
    assert_eq!((lobby.games().count(), blue.phase), (0, Phase::Deserted));
}

#[test]
fn a_dead_server_is_not_taken_for_a_rival_who_left() {
    let (server, green, blue) = programs();
    let (_, green, blue) = simulate((server.tick_limit(5), green, blue)).wait(3).state();
    assert_eq!([green.phase, blue.phase], [Phase::CutOff; 2]);
}

#[test]
fn a_client_that_loses_its_server_while_it_waits_joins_it_again() {
    let mut run = simulate((boxes_server(), boxes_client(LOCALHOST)));
    assert_eq!(run.tick().disconnect().state().1.phase, Phase::Offline);
    let (lobby, client) = run.wait(2).state();
    assert_eq!((lobby.waiting().is_some(), client.phase), (true, Phase::Waiting));
}

/// Whether `copy` is the server's `game`, or lacks only moves that are still on their way.
fn follows(copy: &Game, game: &Game) -> bool {
    let lines = |game| all_lines().into_iter().filter(|line| is_drawn(game, *line)).count();
    let line_agrees = |line| !is_drawn(copy, line) || is_drawn(game, line);
    let box_agrees = |(x, y): (usize, usize)| [None, game.owner[y][x]].contains(&copy.owner[y][x]);
    all_lines().into_iter().all(line_agrees)
        && all_boxes().into_iter().all(box_agrees)
        && (lines(copy) < lines(game) || (copy.turn, copy.owner) == (game.turn, game.owner))
}

#[test]
fn both_players_see_the_servers_board_whatever_the_delay() {
    for delay in [0.0, 0.3, 3.0] {
        monkey(programs)
            .delay(delay)
            .targets(all_lines().into_iter().map(line_center))
            .messages(all_lines().into_iter().map(ToServer::Place))
            .invariant("both boards follow the server's", |(lobby, green, blue)| {
                lobby.games().all(|game| follows(&green.game, game) && follows(&blue.game, game))
            })
            .runs(1)
            .moves(500)
            .run();
    }
}

#[test]
fn a_forged_move_changes_nothing() {
    let off_board = [horizontal(6, 6), vertical(6, 6), vertical(usize::MAX, usize::MAX)];
    let negative: Sexp = "(place (line #t -1 0))".parse().unwrap();
    // These clients have no mouse, so all that the server hears is forged.
    let forger = || big_bang(new_client()).on_receive(receive).to_draw(draw).register(LOCALHOST);
    monkey(move || (boxes_server(), forger(), forger()))
        .delay(0.2)
        .messages(off_board.map(ToServer::Place))
        .messages([ToServer::Rematch.to_sexp(), ToClient::Place(Green, vertical(0, 0)).to_sexp()])
        .messages([negative])
        .invariant("the board stays empty", |(lobby, green, blue)| {
            lobby.games().chain([&green.game, &blue.game]).all(|game| *game == new_game(Green))
        })
        .runs(2)
        .run();
}
