use universe::prelude::*;

/// Sends 0, 1, 2 and so on, one a tick, and keeps what it hears.
fn counter() -> BigBang<(u32, Vec<u32>)> {
    big_bang((0, Vec::new()))
        .register(LOCALHOST)
        .on_tick(|(n, heard)| make_package((n + 1, heard), n))
        .on_receive(|(n, heard): (u32, Vec<u32>), number: u32| (n, [heard, vec![number]].concat()))
}

fn relay() -> Universe<Lobby<()>> {
    pairing(|| ()).into_universe()
}

#[test]
fn delay_keeps_order_loses_nothing_and_follows_the_seed() {
    let heard = |seed| {
        random_seed(seed);
        let mut run = simulate((relay(), counter(), counter()));
        run.delay(1);
        [(); 20].map(|()| run.wait(0.25).state().2.1)
    };
    let last = heard(1)[19].clone();
    assert!((84..130).contains(&last.len()));
    assert!(last.iter().copied().eq(0..last.len() as u32));
    assert_eq!(heard(1), heard(1));
    assert_ne!(heard(1), heard(2));
}

#[test]
fn messages_go_through_the_wire_encoding() {
    let server = universe(0.0).on_msg(|_, _, number: f64| number);
    let mut run = simulate((server, big_bang(()).register(LOCALHOST)));
    assert_eq!(run.send("1/2".parse::<Sexp>().unwrap()).tick().state().0, 0.5);
}

#[test]
fn mail_before_a_drop_or_a_stop_arrives() {
    let world = || big_bang(0).register(LOCALHOST).on_receive(|_, n: i32| n);
    let dropper = universe(0).on_new(|n, world| make_bundle(n, [make_mail(world, 7)], [world]));
    let stopper = universe(0).on_new(|n, world| Bundle::stop(n).send(world, 7));
    for server in [dropper, stopper] {
        let mut run = simulate((server.on_disconnect(|n, _| n + 1), world()));
        assert_eq!(run.delay(1).wait(5).state(), (0, 7));
        assert!(run.is_stopped());
    }
}

#[test]
fn a_world_that_stops_has_its_last_word_and_leaves_once() {
    let server = universe(Vec::new())
        .on_msg(|seen: Vec<String>, _, word: String| [seen, vec![word]].concat())
        .on_disconnect(|seen, _| [seen, vec!["left".into()]].concat());
    let world = big_bang(()).register(LOCALHOST).on_key(|(), _| stop_with(()).send("bye"));
    assert_eq!(simulate((server, world)).tap('q').disconnect().wait(1).state().0, ["bye", "left"]);
}

#[test]
fn a_server_keeps_its_state_when_its_last_world_leaves() {
    let server = universe(0).on_new(|visits, _| visits + 1);
    assert_eq!(simulate((server, counter())).tick().disconnect().tick().state().0, 1);
}

#[test]
fn when_one_of_a_pair_leaves_the_other_is_dropped_and_other_pairs_play_on() {
    let mut run = simulate((relay(), vec![counter(); 4]));
    run.ticks(5).disconnect().ticks(1);
    let stopped = [1, 2, 3, 4].map(|place| run.focus(place).is_stopped());
    assert_eq!(stopped, [true, true, false, false]);
    assert_eq!(run.state().0.games().count(), 1);
}

#[test]
fn a_world_that_left_while_waiting_is_never_paired() {
    let recording = "(new 1 \"a\")\n(leave 1)\n(new 2 \"b\")";
    let lobby = simulate_recording(recording, relay).state();
    assert_eq!((lobby.games().count(), lobby.waiting().unwrap().name()), (0, "b"));
}

#[test]
fn a_panic_ends_its_pair_only() {
    let server = pairing(|| 1).on_msg(|n, _, divisor: i32| n / divisor).into_universe();
    let mut run = simulate((server, vec![big_bang(()).register(LOCALHOST); 4]));
    run.tick().send(0).tick().focus(3).send(-1).tick();
    assert!(run.state().0.games().eq(&[-1]));
}

#[test]
fn a_panic_in_decoding_ends_its_pair_only_and_a_misfit_ends_none() {
    struct Even;

    impl FromSexp for Even {
        fn from_sexp(sexp: &Sexp) -> Result<Even, SexpError> {
            assert!(u32::from_sexp(sexp)?.is_multiple_of(2));
            Ok(Even)
        }
    }

    let server = pairing(|| 0).on_msg(|count, _, Even| count + 1).into_universe();
    let mut run = simulate((server, vec![big_bang(()).register(LOCALHOST); 4]));
    run.tick().send(3).focus(3).send("two").send(2).tick();
    assert!(run.state().0.games().eq(&[1]));
}

#[test]
fn a_world_from_afar_reaches_only_a_public_server() {
    let server = || universe(0).on_new(|worlds, _| worlds + 1);
    let mut run = simulate((server(), big_bang(()).register("classroom")));
    assert_eq!(run.tick().state().0, 0);
    assert!(run.log()[0].starts_with("off-line: no server listens on classroom"));
    for (server, host) in [(server().public(true), "classroom"), (server(), "localhost")] {
        assert_eq!(simulate((server, big_bang(()).register(host))).tick().state().0, 1);
    }
}

#[test]
fn a_message_is_passed_on_as_it_came_before_other_mail_and_only_from_on_msg() {
    let server = universe(())
        .on_new(|(), world| Bundle::from(()).pass_on(world))
        .on_msg(|(), world, half: f64| Bundle::from(()).send(world, half).pass_on(world));
    let hear = |heard: String, message: Sexp| format!("{heard} {message}");
    let mut run = simulate((server, big_bang(String::new()).register(LOCALHOST).on_receive(hear)));
    assert_eq!(run.send("1/2".parse::<Sexp>().unwrap()).tick().state().1, " 1/2 0.5");
    assert_eq!(run.warnings(), ["the on_new handler has no message to pass on; only on_msg has"]);
}
