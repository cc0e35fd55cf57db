//! How connections and servers end, and what the log says of it.

use std::process::Command;

use tests::{Peer, Process};
use universe::prelude::*;

use crate::class::{SERVER, plays_on_despite};

/// More mail than a socket takes in one write.
const MANY: u32 = 200_000;

/// A world that counts the numbers 0, 1, 2 and so on as they come, and how often it is cut off.
fn counter() -> BigBang<(u32, u32)> {
    big_bang((0, 0))
        .register(LOCALHOST)
        .on_receive(|(count, ends), number: u32| {
            assert_eq!(number, count);
            (count + 1, ends)
        })
        .on_disconnect(|(count, ends)| stop_with((count, ends + 1)))
        .to_draw(|_| empty_image())
        .headless(true)
}

#[test]
fn mail_before_a_drop_arrives_though_the_world_talks_on() {
    plays_on_despite(|class| {
        let pair = class.bad_pair();
        pair[0].say(format!("(count-and-drop {MANY})"));
        for mut peer in pair {
            for number in 0..MANY {
                peer.expect(number);
                assert!(number % 1000 != 0 || peer.send("1\n"));
            }
            peer.expect_end();
        }
    });
}

#[test]
fn mail_before_a_servers_stop_arrives() {
    let count_and_stop = |(), world| (0..MANY).fold(Bundle::stop(()), |all, n| all.send(world, n));
    let server = universe(()).port(0).on_new(count_and_stop);
    let talkative = counter().on_tick(|counts| make_package(counts, "hello")).tick_rate(0.001);
    assert_eq!(launch_many_worlds((server, talkative)).1, (MANY, 1));
}

#[test]
fn a_worlds_last_message_arrives_and_it_leaves_once() {
    let server = universe(Vec::new())
        .port(0)
        .on_msg(|log: Vec<String>, _, word: String| [log, vec![word]].concat())
        .on_disconnect(|log: Vec<String>, _| [log, vec!["left".to_owned()]].concat());
    let world = counter().on_tick(|counts| stop_with(counts).send("bye"));
    assert_eq!(launch_many_worlds((server, world)).0, ["bye", "left"]);
}

#[test]
fn a_message_arrives_though_its_sender_closes_at_once() {
    plays_on_despite(|class| {
        let [bad, mut partner] = class.bad_pair();
        bad.send("1 2 3");
        drop(bad);
        ["1", "2", "3", "\"alone\""].into_iter().for_each(|line| partner.expect(line));
        partner.expect_end();
    });
}

#[test]
fn the_log_has_a_line_for_each_arrival_pairing_and_departure() {
    let server = Process::start(&mut Command::new(SERVER));
    let port = server.port();
    let [ann, mut bo] = Peer::pair(port, ["Ann", "Bo\n"]);
    ann.say(1);
    bo.expect(1);
    drop(ann);
    bo.expect("\"alone\"");
    drop(bo);
    let _cy = Peer::register(port, "Cy");
    server.wait_for("\"Cy\"");
    let log = format!(
        "Server: listening on 127.0.0.1:{port}, for this machine only\n\
         Server: \"Ann\" (#1) arrived\n\
         Server: \"Bo\\n\" (#2) arrived\n\
         Server: \"Ann\" (#1) plays \"Bo\\n\" (#2)\n\
         Server: \"Ann\" (#1) left\n\
         Server: \"Bo\\n\" (#2) was dropped\n\
         Server: \"Cy\" (#3) arrived\n"
    );
    assert_eq!(server.stderr(), log);
}

#[test]
#[cfg(unix)]
fn ctrl_c_sends_the_last_mail_and_returns_from_run() {
    let mut server = Process::start(&mut Command::new(SERVER));
    let port = server.port();
    let [mut ann, mut bo] = Peer::pair(port, ["Ann", "Bo"]);
    let (_never_closes, mut stranger) = (Peer::register(port, "Cy"), Peer::connect(port));
    let letter = format!("\"{}\"", "a".repeat(500_000));
    ann.say(&letter);
    bo.stream().peek(&mut [0]).unwrap();
    server.signal("INT");
    assert!(bo.hear() == Some(letter));
    [&mut ann, &mut bo, &mut stranger].into_iter().for_each(Peer::expect_end);
    assert!(server.wait().success());
    assert_eq!(server.stdout(), "the server has stopped\n");
}
