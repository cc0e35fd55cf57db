//! `cargo universe host`, on programs that were not written for it.

use std::net::TcpStream;

use tests::browser::{Browser, Screen};
use tests::page::read;
use tests::student::write;
use tests::{Peer, Process, wait_until};

use super::project::{Project, wait_long};

fn host(project: &Project) -> (Process, u16) {
    let host = Process::start(&mut project.command("host --port 0"));
    wait_long(&host, "Ctrl-C ends this");
    let port = host.wait_for("Open http://localhost:").trim().parse().unwrap();
    (host, port)
}

/// Its server counts its visitors for ever, and stops after each.
const COUNTER: &str = r#"use universe::{game::*, prelude::*};
fn main() {
    let count = |visits: u32, world| Bundle::stop(visits + 1).send(world, visits + 1);
    let server = universe(remembered("visits", 0)).on_new(count).remember("visits", |visits| *visits);
    launch_many_worlds((server, big_bang(()).register(LOCALHOST).to_draw(|()| empty_scene(9, 9))));
}"#;

#[test]
#[ignore = "builds the library for a browser"]
fn a_server_that_stops_starts_again_with_what_it_has_saved() {
    let project = Project::new("counter");
    write(project.folder.join("src/main.rs"), COUNTER);
    let (host, port) = host(&project);
    for visits in 1..=2 {
        wait_until(|| host.stderr(), || TcpStream::connect(("127.0.0.1", port)).ok());
        let mut visitor = Peer::register(port, "Visitor");
        visitor.expect(visits);
        visitor.expect_end();
    }
}

#[test]
#[ignore = "builds the library for a browser, and needs Chromium"]
fn a_game_for_one_is_handed_out_and_a_launch_gives_each_visitor_one_world() {
    let (project, browser) = (Project::new("board"), Browser::start(Screen::LAPTOP));
    let (alone, port) = host(&project);
    alone.wait_for("each visitor plays a game of their own");
    browser.open(&format!("http://127.0.0.1:{port}/"));
    browser.wait_for_picture();
    drop(alone);

    write(project.folder.join("src/main.rs"), read("universe/examples/whiteboard.rs"));
    let (together, port) = host(&project);
    let mut racket = Peer::register(port, "Racket");
    browser.open(&format!("http://127.0.0.1:{port}/"));
    browser.come_in("Ann", "#door-anyone");
    browser.wait_for_text("Ann, you play with Racket");
    browser.wait_for_picture();
    assert_eq!(browser.eval("return [...windows.keys()]"), serde_json::json!([2]));
    browser.press(2, &[(30, 40)]);
    assert!(racket.hear().unwrap().ends_with(" 1)"));
    racket.say("(paint 5 6)");
    browser.wait_for_event(2, "(receive (dot 5 6 0))");

    together.signal("INT");
    browser.wait_for_text("The server has gone");
}
