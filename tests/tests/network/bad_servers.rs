//! Whatever its server does, a world keeps its clock and its window going.

use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use qbert::protocol::Player1Message;
use tests::{Display, Peer, Process, binary, wait_until};
use universe::prelude::*;

use crate::class::bad_messages;

/// What a world has been through.
#[derive(Clone, Debug, Default, PartialEq)]
struct Diary {
    numbers: Vec<u32>,
    disconnections: u32,
    /// Since the first number or disconnection.
    ticks: u32,
}

fn tick(diary: Diary) -> Diary {
    let has_news = diary != Diary::default();
    Diary { ticks: diary.ticks + u32::from(has_news), ..diary }
}

fn note(mut diary: Diary, number: u32) -> Diary {
    diary.numbers.push(number);
    diary
}

/// Whether it is a few ticks since the world was cut off.
fn is_over(diary: &Diary) -> bool {
    diary.disconnections > 0 && diary.ticks == 3
}

fn world() -> BigBang<Diary> {
    clockless().on_tick(tick).stop_when(is_over)
}

/// A world with no clock and no end.
fn clockless() -> BigBang<Diary> {
    big_bang(Diary::default())
        .on_receive(note)
        .on_disconnect(|diary| Diary {
            disconnections: diary.disconnections + 1,
            ticks: 0,
            ..diary
        })
        .to_draw(|_| empty_image())
}

/// Runs `world` against `server`, and keeps what that returns until the world has ended.
fn meet<T: Send>(
    world: BigBang<Diary>,
    server: impl FnOnce(TcpListener) -> T + Send,
) -> (Diary, T) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let world = world.register(LOCALHOST).port(listener.local_addr().unwrap().port());
    thread::scope(|scope| {
        let server = scope.spawn(|| server(listener));
        (world.headless(true).run(), server.join().unwrap())
    })
}

fn greeted(listener: &TcpListener) -> Peer {
    let mut world = Peer::new(listener.accept().unwrap().0);
    world.expect("(REGISTER ((name \"World\")))");
    world
}

fn registered(listener: &TcpListener) -> Peer {
    let world = greeted(listener);
    world.say("(OKAY)");
    world
}

fn cut_off_after(numbers: &[u32]) -> Diary {
    Diary { numbers: numbers.to_vec(), disconnections: 1, ticks: 3 }
}

#[test]
fn a_world_tries_three_times_and_then_goes_on_off_line() {
    let (diary, listener) = meet(world(), |listener| {
        drop(greeted(&listener));
        greeted(&listener).say("HTTP/1.1 400 Bad Request");
        greeted(&listener).send(b"\xFF");
        listener
    });
    assert_eq!(diary, cut_off_after(&[]));
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err(), "there was a fourth try");
}

#[test]
fn the_third_try_may_succeed_and_early_mail_waits_for_it() {
    let eager = clockless().stop_when(is_over).on_tick(|diary| make_package(tick(diary), "early"));
    let (diary, ()) = meet(eager, |listener| {
        (0..2).for_each(|_| drop(greeted(&listener)));
        let mut world = greeted(&listener);
        world.say("(OKAY) 1");
        (0..10).for_each(|_| world.expect("\"early\""));
        world.stream().shutdown(std::net::Shutdown::Write).unwrap();
        while world.hear().is_some() {}
    });
    assert_eq!(diary, cut_off_after(&[1]));
}

#[test]
fn a_world_ticks_while_its_server_says_nothing() {
    let patient = clockless()
        .stop_when(is_over)
        .on_tick(|diary| Diary { ticks: diary.ticks + 1, ..diary })
        .tick_limit(3);
    let (diary, _silent) = meet(patient, |listener| greeted(&listener));
    assert_eq!(diary, Diary { ticks: 3, ..Diary::default() });
}

#[test]
fn a_world_ticks_while_half_a_message_waits() {
    let (diary, ()) =
        meet(clockless().on_tick(tick).stop_when(|diary| diary.ticks == 3), |listener| {
            let mut world = registered(&listener);
            world.say("1 (half");
            world.expect_end();
        });
    assert_eq!(diary, Diary { numbers: vec![1], disconnections: 0, ticks: 3 });
}

#[test]
fn a_world_skips_a_misfit_and_leaves_after_a_bad_message() {
    for (message, cause) in bad_messages() {
        let (diary, ()) = meet(world(), |listener| {
            let mut world = registered(&listener);
            world.send([b"1 misfit 2 ", &message[..]].concat());
            world.expect_end();
        });
        assert_eq!(diary, cut_off_after(&[1, 2]), "{cause}");
    }
}

#[test]
fn a_world_leaves_a_server_that_never_reads() {
    let letter = "a".repeat(1_000_000);
    let talkative =
        clockless().stop_when(is_over).on_tick(move |diary| make_package(tick(diary), &letter));
    let (diary, _deaf) = meet(talkative, |listener| registered(&listener));
    assert_eq!(diary, cut_off_after(&[]));
}

#[test]
fn a_slow_world_ticks_in_the_midst_of_a_flood() {
    let slow = big_bang(Diary::default()).on_tick(tick).to_draw(|_| empty_image());
    let slow = slow.stop_when(|diary| diary.ticks == 10).on_receive(|diary, number| {
        thread::sleep(Duration::from_millis(10));
        note(diary, number)
    });
    let (diary, ()) = meet(slow, |listener| {
        let world = registered(&listener);
        world.say((0..100_000).map(|number| format!("{number} ")).collect::<String>());
    });
    // Ten ticks leave time for 36 of them, and a busy machine for fewer.
    assert!(diary.numbers.len() < 50, "{diary:?}");
    assert!(diary.numbers.iter().copied().eq(0..diary.numbers.len() as u32));
}

#[test]
#[ignore = "needs a display"]
fn a_flooded_window_takes_keys_and_closes() {
    let (qbert, display) = (binary("qbert"), Display::start());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    let arguments = ["join", LOCALHOST, "--name", "World", "--port", &port];
    let mut game = Process::start(display.command(qbert).args(arguments));
    let window = display.window("^World$");
    let mut world = registered(&listener);
    world.say("\"p2\"");
    let flooder = Peer::new(world.stream().try_clone().unwrap());
    let update = Player1Message::Update(qbert::new_level(2, 0)).to_sexp();
    let flood = format!("{update} misfit ").repeat(1000);
    assert!(flooder.send(&flood));
    thread::spawn(move || while flooder.send(&flood) {});
    let answer = thread::spawn(move || world.hear());
    let press = || {
        window.act("key Right");
        answer.is_finished().then_some(())
    };
    wait_until(|| "no key gets through".into(), press);
    assert_eq!(answer.join().unwrap().unwrap(), "(move DR)");
    // On a busy machine one press does not always close a window.
    let close = || {
        display.xdotool("key alt+F3");
        (!game.is_running()).then_some(())
    };
    wait_until(|| "the window does not close".into(), close);
    assert!(game.wait().success());
}
