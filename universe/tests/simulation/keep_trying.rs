use universe::game::Disconnection;
use universe::prelude::*;

/// A world that writes down what happens to its connection, and greets each server.
fn world() -> BigBang<String> {
    trying_while(|_| true)
}

fn trying_while(wants_server: fn(&String) -> bool) -> BigBang<String> {
    big_bang(String::new())
        .register(LOCALHOST)
        .on_connect(|diary: String| make_package(diary + "+", "hello"))
        .on_disconnect_with_reason(|diary: String, why| match why {
            Disconnection::Unreachable(_) => diary + "u",
            Disconnection::ClosedByServer => diary + "c",
            _ => diary + "b",
        })
        .on_receive(|diary: String, text: String| diary + &text)
        .keep_trying_while(wants_server)
        .to_draw(|_| empty_scene(300, 100))
}

/// A server that keeps what it hears.
fn server() -> Universe<Vec<String>> {
    universe(Vec::new()).on_msg(|heard: Vec<String>, _, text: String| [heard, vec![text]].concat())
}

#[test]
fn a_world_joins_later_and_comes_back_and_what_it_sent_meanwhile_is_lost() {
    let mut run = simulate((server(), world()));
    assert_eq!(run.offline().send("lost").wait(0.9).state(), (vec![], "u".into()));
    run.wait(0.2).disconnect().send("lost").wait(5);
    assert_eq!(run.state(), (vec!["hello".into(); 2], "u+c+".into()));
}

#[test]
fn a_bad_message_is_a_reason_of_its_own() {
    let server =
        universe(()).on_msg(|heard, world, _: Sexp| Bundle::from(heard).send(world, [0; 50]));
    assert_eq!(simulate((server, world().message_limit(20))).tick().state().1, "+b");
}

#[test]
fn the_banner_goes_when_the_server_is_back() {
    let mut run = simulate((server(), world()));
    for cut in [Simulation::offline, Simulation::disconnect] {
        assert_ne!(cut(&mut run).picture(), empty_scene(300, 100));
        assert_eq!(run.wait(2).picture(), empty_scene(300, 100));
    }
}

#[test]
fn failed_tries_are_not_heard_of() {
    let mut run = simulate((server().tick_limit(3), world()));
    assert_eq!(run.wait(60).state().1, "+c");
    assert_eq!(run.log(), ["\"World\" (#1) arrived", "the server closed the connection"]);
}

#[test]
fn a_world_tries_only_while_it_wants_to() {
    let world = trying_while(|it| it.ends_with("c!")).on_key(|diary, _| diary + "!");
    let mut run = simulate((server(), world));
    assert_eq!(run.tick().disconnect().wait(5).state().1, "+c");
    assert_eq!(run.tap('x').wait(5).state().1, "+c!+");
    assert_eq!(run.disconnect().tap('x').tap('x').wait(5).state().1, "+c!+c!!");
}

#[test]
fn without_a_handler_it_stops_only_if_it_does_not_want_the_server_back() {
    for wants_server in [true, false] {
        let world = big_bang(()).register(LOCALHOST).keep_trying_while(move |_| wants_server);
        assert_eq!(simulate((server(), world)).disconnect().is_stopped(), !wants_server);
    }
}

#[test]
fn nothing_of_an_old_connection_reaches_the_new_one() {
    // It mails its first world for ever, and may learn late that that has gone.
    let server = universe(None).on_new(|first: Option<IWorld>, world| first.or(Some(world)));
    let server = server.on_tick(|first| make_bundle(first, first.map(|to| make_mail(to, "x")), []));
    for seed in 0..10 {
        random_seed(seed);
        let mut run = simulate((server.clone(), world()));
        let diary = run.tick().delay(10).wait(1).disconnect().wait(30).state().1;
        assert!(diary.ends_with("c+"), "{diary}");
    }
}

#[test]
fn it_records_and_replays_alone_and_with_its_server() {
    let mut alone = simulate(world());
    let recording = alone.offline().connect().disconnect().connect().recording();
    assert!(recording.contains("(connect)\n"));
    assert_eq!(simulate_recording(&recording, world).state(), "u+c+");

    let mut both = simulate((server(), world()));
    let script = both.offline().connect().tick().disconnect().wait(2).recording();
    assert_eq!(both.state().1, "u+c+");
    assert_eq!(simulate_recording(&script, || (server(), world())).state(), both.state());
}
