use universe::game::rooms;
use universe::prelude::*;

use crate::complaint;

/// Worlds that keep the numbers that they hear.
fn players(count: usize) -> Vec<BigBang<Vec<usize>>> {
    let hear = |heard: Vec<usize>, number: usize| [heard, vec![number]].concat();
    let player = |number| big_bang(Vec::new()).name(format!("P{number}")).on_receive(hear);
    (1..=count).map(|number| player(number).register(LOCALHOST)).collect()
}

/// Which of the first `count` worlds have been disconnected.
fn stopped<S>(run: &mut Simulation<S>, count: usize) -> Vec<usize> {
    (1..=count).filter(|&place| run.focus(place).is_stopped()).collect()
}

#[test]
fn rooms_of_any_size_fill_in_order_and_number_their_seats() {
    for size in 1..=5 {
        let tell_seats = move |()| make_bundle((), (0..size).map(|seat| make_mail(seat, seat)), []);
        let server = rooms(size, || ()).on_start(tell_seats).into_universe();
        let (lobby, heard) = simulate((server, players(11))).tick().state();
        let seated = 11 / size * size;
        assert_eq!(heard.concat(), (0..seated).map(|place| place % size).collect::<Vec<_>>());
        assert_eq!(lobby.games().count(), 11 / size);
        let first_waiting = lobby.waiting().map(|world| world.name().to_owned());
        assert_eq!(first_waiting, (seated < 11).then(|| format!("P{}", seated + 1)));
    }
}

#[test]
fn a_message_is_relayed_to_the_other_seats_of_its_room_alone() {
    let mut run = simulate((rooms(3, || ()).into_universe(), players(6)));
    let heard = run.tick().focus(5).send(7).tick().state().1;
    assert_eq!(heard, [vec![], vec![], vec![], vec![7], vec![], vec![7]]);
    assert!(run.log().contains(&r#""P1" (#1) plays "P2" (#2) and "P3" (#3)"#.to_owned()));
}

#[test]
fn a_panic_in_any_handler_ends_its_own_room_alone() {
    let divide = |by: usize| 1 / by;
    let server = || rooms(3, || 1).on_msg(|_, _, number: usize| number);
    let in_message = rooms(3, || 1).on_msg(move |_, _, number: usize| divide(number));
    let in_leaving = server().play_on_with(1).on_disconnect(move |game, _| divide(game));
    for server in [in_message, server().on_tick(divide), in_leaving] {
        let mut run = simulate((server.into_universe(), players(6)));
        run.tick().send(0).ticks(2).disconnect().tick();
        assert_eq!(stopped(&mut run, 6), [1, 2, 3]);
        assert!(run.log().concat().contains(r#""P1" (#1), "P2" (#2) and "P3" (#3) ends: "#));
        assert_eq!(run.focus(4).send(1).tick().state().0.games().count(), 1);
    }
}

#[test]
fn a_room_ends_when_one_leaves_but_the_queue_only_closes_up() {
    let mut run = simulate((rooms(3, || ()).into_universe(), players(5)));
    let (lobby, _) = run.tick().focus(2).disconnect().focus(4).disconnect().tick().state();
    assert_eq!(stopped(&mut run, 5), [1, 2, 3, 4]);
    assert_eq!(lobby.waiting().unwrap().name(), "P5");
}

#[test]
fn a_room_may_play_on_without_those_who_leave_or_are_dropped() {
    let server = rooms(4, || ())
        .play_on_with(2)
        .on_msg(|(), _, seat: usize| make_bundle((), [], [seat]))
        .on_disconnect(|(), left| make_bundle((), (0..4).map(|seat| make_mail(seat, left)), []));
    let mut run = simulate((server.into_universe(), players(4)));
    run.tick().disconnect().focus(2).send(3).send(3).tick();
    assert_eq!(run.state().1, [vec![], vec![0], vec![0], vec![0]]);
    assert_eq!(stopped(&mut run, 4), [1, 4]);
    run.focus(2).send(2).tick();
    assert_eq!(stopped(&mut run, 4), [1, 2, 3, 4]);
}

#[test]
fn a_seat_that_is_not_there_gets_a_warning() {
    let server = rooms(1, || ()).on_start(|()| Bundle::from(()).send(1, 1).send(0, 0));
    let mut run = simulate((server.into_universe(), players(1)));
    assert_eq!(run.tick().state().1, [[0]]);
    assert_eq!(run.warnings(), ["a handler named seat 1, but the seats are 0 to 0"]);
}

#[test]
fn a_size_that_makes_no_sense_is_refused() {
    assert!(complaint(|| rooms(0, || ())).contains("`size` must be a whole number, 1 or more"));
    let too_many = complaint(|| rooms(3, || ()).play_on_with(4));
    assert!(too_many.ends_with("at most the room's size, 3, but it is 4"));
}

#[test]
fn a_lobby_prints_who_waits_its_rooms_and_their_games() {
    let (lobby, _) = simulate((pairing(|| 7).into_universe(), players(3))).tick().state();
    let [first, second] = [r#""P1" (#1)"#, r#""P2" (#2)"#];
    let pair = format!("[{first}, {second}]");
    let text = format!(
        "Lobby {{ waiting: [\"P3\" (#3)], rooms: {{{first}: {pair}}}, games: {{{first}: 7}} }}"
    );
    assert_eq!(format!("{lobby:?}"), text);
}

#[test]
fn those_with_one_code_play_each_other_and_a_crash_there_ends_only_their_room() {
    let server = pairing(|| ()).into_universe();
    let codes = ["", "Owls", "bats", "OWLS", ""];
    let worlds: Vec<_> =
        players(5).into_iter().zip(codes).map(|(it, code)| it.room(code)).collect();
    let mut run = simulate((server, worlds));
    run.tick().send(1).focus(2).send(2).focus(3).send(3).tick();
    assert_eq!(run.state().1, [vec![], vec![], vec![], vec![2], vec![1]]);

    let server =
        universe(10).on_msg(|total, from, n: u32| Bundle::from(total).send(from, total / n));
    let worlds = [players(1).remove(0).room("a"), players(1).remove(0)];
    let mut run = simulate((server, worlds));
    assert!(run.tick().send(0).tick().is_stopped());
    assert_eq!(run.focus(2).send(5).tick().state().1[1], [2]);
}

#[test]
fn a_server_that_saves_has_no_room_whose_game_would_be_lost() {
    let server = universe(0).on_msg(|total, _, n: u32| total + n).remember("total", |total| *total);
    let worlds = [players(1).remove(0).room("owls"), players(1).remove(0)];
    let mut run = simulate((server, worlds));
    assert!(run.tick().is_stopped());
    run.focus(2).send(5).tick().focus(0);
    assert_eq!(run.saved("total"), Some(5));
    assert!(run.log().iter().any(|line| line.contains("so it has no rooms")), "{:?}", run.log());
}
