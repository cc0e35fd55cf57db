//! Whatever one peer does to a server, a healthy pair plays on.

use std::thread;
use std::time::Duration;

use socket2::SockRef;
use tests::wait_until;

use super::Peer;
use super::class::{bad_messages, plays_on_despite, plays_on_in_a_crowd};

const GREETING: &str = "(REGISTER ((name \"Bad\")))\n";

#[test]
fn a_peer_that_never_registers_is_turned_away() {
    plays_on_despite(|class| {
        let mut strangers = ["", "(REGISTER ((na", "; hello\n"].map(|start| {
            let stranger = Peer::connect(class.port);
            assert!(stranger.send(start));
            stranger
        });
        class.plays_on();
        strangers.iter_mut().for_each(Peer::expect_end);
        class.logs("turned 127.0.0.1:", "it did not register within 10 s");
    });
}

#[test]
fn a_peer_that_speaks_another_protocol_is_turned_away() {
    for (greeting, cause) in [
        (&b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"[..], "((name NAME))), but got GET"),
        (b"\x16\x03\x01\x02\x00\x01\x00\x01\xFC\x03\x03", "expected text in UTF-8"),
        (b"(REGISTER ((name 7)))\n", "but got (REGISTER ((name 7)))"),
        (&[b'a'; 5000], "longer than the limit of 4096 bytes"),
    ] {
        plays_on_despite(|class| {
            let mut stranger = Peer::connect(class.port);
            stranger.send(greeting);
            stranger.expect_end();
            class.logs("turned 127.0.0.1:", cause);
        });
    }
}

#[test]
fn half_a_message_waits_for_its_other_half() {
    plays_on_despite(|class| {
        let [bad, mut partner] = class.bad_pair();
        bad.send("\"half");
        class.plays_on();
        bad.send(" and half\" (and");
        partner.expect("\"half and half\"");
        [bad, partner]
    });
}

#[test]
fn dribbled_bytes_make_a_message() {
    plays_on_despite(|class| {
        let (mut partner, bad) = (Peer::register(class.port, "Partner"), Peer::connect(class.port));
        for byte in format!("{GREETING}\"λ → 😀\"\n").bytes() {
            assert!(bad.send([byte]));
            class.plays_on();
        }
        partner.expect("\"p1\"");
        partner.expect("\"λ → 😀\"");
    });
}

#[test]
fn a_bad_message_ends_its_own_connection_after_the_good_ones() {
    for (message, cause) in bad_messages() {
        plays_on_despite(|class| {
            let [mut bad, mut partner] = class.bad_pair();
            bad.send([b"1\n", &message[..]].concat());
            bad.expect_end();
            partner.expect(1);
            partner.expect("\"alone\"");
            partner.expect_end();
            class.logs("\"Bad\" (#3) left: ", cause);
            bad
        });
    }
}

#[test]
fn a_message_that_fits_no_handler_is_skipped_and_shown_as_text() {
    plays_on_despite(|class| {
        let [bad, mut partner] = class.bad_pair();
        bad.say("(|\x1b[2J\nServer: forged|)\n".repeat(1000));
        bad.say(1);
        partner.expect(1);
        class.logs("skipped (|\\u001B[2J\\u000AServer: forged|) from \"Bad\"", "expected panic");
        let log = class.server.stderr();
        assert!(log.lines().count() < 200 && !log.contains('\x1b'), "{log}");
    });
}

#[test]
fn a_flood_is_relayed_in_order_and_holds_nobody_up() {
    const BURST: u64 = 10_000;
    plays_on_despite(|class| {
        let [bad, mut partner] = class.bad_pair();
        thread::scope(|scope| {
            let rounds = scope.spawn(|| (0..10).for_each(|_| class.plays_on()));
            // Two bursts are always on their way, and the partner is never far behind.
            let burst =
                |n: u64| (n * BURST..(n + 1) * BURST).map(|n| format!("{n}\n")).collect::<String>();
            bad.say(burst(0));
            for n in (0..).take_while(|_| !rounds.is_finished()) {
                bad.say(burst(n + 1));
                (n * BURST..(n + 1) * BURST).for_each(|number| partner.expect(number));
            }
        });
    });
}

#[test]
fn endless_floods_hold_nobody_up() {
    let large = format!("({})", "a ".repeat(500_000));
    for flood in ["a ".repeat(10_000), " ".repeat(100_000), large] {
        plays_on_despite(|class| {
            for bad in class.bad_pair() {
                assert!(bad.send(&flood));
                let flood = flood.clone();
                // It ends with the server.
                thread::spawn(move || while bad.send(&flood) {});
            }
        });
    }
}

#[test]
fn a_peer_that_never_reads_is_dropped_at_the_limit() {
    plays_on_despite(|class| {
        let [bad, mut partner] = class.bad_pair();
        let (letter, mut sent) = (format!("\"{}\"\n", "a".repeat(100_000)), 0);
        while !class.server.stderr().contains("left") {
            assert!(partner.send(&letter) && sent < 200 << 20);
            sent += letter.len();
        }
        assert!(sent > 8 << 20);
        class.logs("\"Bad\" (#3) left: ", "does not read its mail, and the limit is 8 MiB");
        partner.expect("\"alone\"");
        partner.expect_end();
        bad
    });
}

/// Closes the connection, politely or with a reset.
fn vanish(peer: Peer, resets: bool) {
    SockRef::from(peer.stream()).set_linger(resets.then_some(Duration::ZERO)).unwrap();
}

#[test]
fn a_peer_may_vanish_before_it_has_a_partner() {
    plays_on_despite(|class| {
        for resets in [false, true] {
            for said in 0..GREETING.trim_end().len() {
                let bad = Peer::connect(class.port);
                bad.send(&GREETING[..said]);
                vanish(bad, resets);
            }
        }
        for (id, resets) in [(3, false), (4, true)] {
            vanish(Peer::register(class.port, "Bad"), resets);
            class.logs(&format!("\"Bad\" (#{id}) left"), "");
        }
    });
}

#[test]
fn a_peer_may_vanish_as_it_is_paired_or_later() {
    plays_on_despite(|class| {
        for resets in [false, true] {
            for (lines_heard, last_words) in [(0, ""), (1, ""), (2, ""), (2, "(half")] {
                let mut partner = Peer::register(class.port, "Partner");
                let mut bad = Peer::connect(class.port);
                bad.send(GREETING);
                partner.expect("\"p1\"");
                (0..lines_heard).for_each(|_| assert!(bad.hear().is_some()));
                bad.send(last_words);
                vanish(bad, resets);
                partner.expect("\"alone\"");
                partner.expect_end();
            }
        }
    });
}

#[test]
fn a_crowd_that_registers_and_leaves_at_once_leaves_nothing_behind() {
    plays_on_despite(|class| {
        (0..200).for_each(|_| assert!(Peer::connect(class.port).send(GREETING)));
        let departures = || {
            let log = class.server.stderr();
            log.matches(") left").count() + log.matches(") was dropped").count()
        };
        wait_until(|| class.server.stderr(), || (departures() == 200).then_some(()));
    });
}

#[test]
fn a_panic_ends_one_pair_only() {
    plays_on_despite(|class| {
        let mut pair = class.bad_pair();
        pair[0].say("panic");
        pair.iter_mut().for_each(Peer::expect_end);
        class.logs("the game of \"Bad\" (#3) and \"Partner\" (#4) ends: ", "`obey` panicked at");
    });
}

#[test]
#[cfg(unix)]
fn without_file_descriptors_newcomers_are_turned_away() {
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -n 40 && exec \"$0\"", super::class::SERVER]);
    super::class::plays_on(&mut limited, |class| {
        let mut crowd: Vec<Peer> = (0..60).map(|_| Peer::connect(class.port)).collect();
        crowd[59].expect_end();
        class.logs("turned 127.0.0.1:", "Too many open files");
        class.plays_on();
        for mut stranger in crowd {
            let _ = stranger.stream().shutdown(std::net::Shutdown::Write);
            stranger.expect_end();
        }
    });
}

#[test]
#[ignore = "needs 10,100 file descriptors"]
fn the_world_after_the_ten_thousandth_is_turned_away() {
    plays_on_in_a_crowd(|class| {
        let mut crowd: Vec<_> = (1..5000).map(|_| class.bad_pair()).collect();
        Peer::connect(class.port).expect_end();
        class.logs("turned 127.0.0.1:", "its limit of 10000 worlds");
        crowd.truncate(4000);
        let has_room = || class.server.stderr().matches(" left").count() > 900;
        wait_until(|| "the worlds do not leave".into(), || has_room().then_some(()));
        crowd
    });
}
