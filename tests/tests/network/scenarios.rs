//! Each scenario runs in the simulator and over real sockets, and what each program saw is compared.

use std::fmt::Debug;
use std::net::TcpListener;

use universe::prelude::*;
use universe::{Error, Programs};

/// What a program has seen, in order.
type Seen = Vec<String>;

fn add(mut seen: Seen, event: impl Into<String>) -> Seen {
    seen.push(event.into());
    seen
}

/// Notes each event. It answers "ping", and drops or stops when it is asked to.
fn server() -> Universe<Seen> {
    let answer = |seen, world: IWorld, word: String| {
        let seen = add(seen, format!("{world} says {word}"));
        match word.as_str() {
            "ping" => Bundle::from(seen).send(world, "pong"),
            "drop" => make_bundle(seen, [make_mail(world, "last")], [world]),
            "stop" => Bundle::stop(seen).send(world, "last"),
            _ => Bundle::from(seen),
        }
    };
    universe(Seen::new())
        .port(0)
        .on_msg(answer)
        .on_disconnect(|seen, world| add(seen, format!("{world} left")))
}

fn greeting_server() -> Universe<Seen> {
    server()
        .on_new(|seen, world| Bundle::from(add(seen, format!("{world} came"))).send(world, "hi"))
}

/// Notes each event, and answers each message with the next of `words`. "bye" is its last.
fn world(name: &str, words: &'static [&str]) -> BigBang<Seen> {
    let answer = |seen: Seen, heard: String| {
        let word = words.get(seen.len());
        let seen = add(seen, heard);
        match word {
            Some(&"bye") => stop_with(seen).send("bye"),
            Some(word) => make_package(seen, *word),
            None => Package::from(seen),
        }
    };
    big_bang(Seen::new())
        .name(name)
        .register(LOCALHOST)
        .on_receive(answer)
        .on_disconnect_with_reason(|seen, why| stop_with(add(seen, format!("{why:?}"))))
        .to_draw(|_| empty_scene(9, 9))
        .headless(true)
}

/// The states in the simulator, and those after a real run.
fn both<P: Programs>(build: impl Fn() -> P) -> [P::States; 2] {
    [simulate(build()).wait(10).state(), launch_many_worlds(build())]
}

#[track_caller]
fn agreed<P: Programs<States: PartialEq + Debug>>(build: impl Fn() -> P) -> P::States {
    let [simulated, real] = both(build);
    assert_eq!(simulated, real);
    real
}

/// Ports that nothing listens on.
fn free_ports() -> [u16; 2] {
    let listeners = [(); 2].map(|()| TcpListener::bind((LOCALHOST, 0)).unwrap());
    listeners.map(|listener| listener.local_addr().unwrap().port())
}

#[test]
fn a_talk_that_the_world_ends() {
    let (server, world) = agreed(|| (greeting_server(), world("Ann", &["ping", "ping", "bye"])));
    assert_eq!(world, ["hi", "pong", "pong"]);
    assert_eq!(server[3..], ["\"Ann\" (#1) says bye", "\"Ann\" (#1) left"]);
}

#[test]
fn a_world_that_is_dropped_or_whose_server_stops_gets_its_mail_and_then_the_same_reason() {
    for words in [&["drop"], &["stop"]] {
        let (_, world) = agreed(|| (greeting_server(), world("Ann", words)));
        assert_eq!((world[1].as_str(), world.len()), ("last", 3));
    }
}

#[test]
fn a_server_that_stops_in_on_new_while_two_worlds_arrive() {
    let stopping = || server().on_new(|seen, world| Bundle::stop(add(seen, world.to_string())));
    let (server, first, second) = agreed(|| (stopping(), world("Ann", &[]), world("Bo", &[])));
    assert_eq!(server, ["\"Ann\" (#1)"]);
    assert_eq!(first, second);
}

#[test]
fn each_of_two_servers_numbers_its_own_worlds() {
    let ports = free_ports();
    let pair = |port| (greeting_server().port(port), world("Ann", &["bye"]).port(port));
    let [first, second] = agreed(|| ports.map(pair));
    assert_eq!((first.0[0].as_str(), &first), ("\"Ann\" (#1) came", &second));
}

#[test]
fn a_world_that_looks_on_the_wrong_port() {
    let [_, wrong] = free_ports();
    let (server, world) = agreed(|| (greeting_server(), world("Ann", &[]).port(wrong)));
    assert_eq!((server.len(), world.len()), (0, 1));
}

#[test]
fn a_message_past_the_limit_of_the_server_or_of_the_world() {
    const LONG: &str = "a word that is a good deal longer than either of them will take in";
    let (server, _) = agreed(|| (greeting_server().message_limit(60), world("A", &[LONG])));
    assert_eq!(server, ["\"A\" (#1) came", "\"A\" (#1) left"]);
    let loud = || self::server().on_new(|seen, world| Bundle::from(seen).send(world, LONG));
    let (_, world) = agreed(|| (loud(), world("A", &[]).message_limit(60)));
    assert!(world[0].contains("60"), "{world:?}");
}

// A simulation differs in the two ways below, which docs/debugging.md lists.

#[test]
fn only_a_real_world_is_off_line_with_no_server_until_the_test_says_so() {
    let [port, _] = free_ports();
    let alone = || world("Ann", &[]).port(port);
    let [simulated, real] = both(alone);
    assert_eq!((simulated.len(), real.len()), (0, 1));
    assert_eq!(simulate(alone()).offline().state().len(), 1);
}

#[test]
fn only_a_simulated_server_outlives_its_last_world() {
    let slow = || greeting_server().on_tick(|seen| add(seen, "tick")).tick_rate(9.9);
    let [simulated, real] = both(|| (slow(), world("Ann", &["bye"])));
    assert_eq!(simulated.0, add(real.0, "tick"));
}

#[test]
fn equal_ports_are_refused_in_the_simulator_as_for_real() {
    let [port, _] = free_ports();
    let servers = || [server().port(port), server().port(port)];
    let error = try_launch_many_worlds(servers()).unwrap_err();
    assert!(matches!(error, Error::PortInUse { .. }));
    let refusal = std::panic::catch_unwind(|| drop(simulate(servers()))).unwrap_err();
    assert_eq!(refusal.downcast_ref(), Some(&error.to_string()));
}
