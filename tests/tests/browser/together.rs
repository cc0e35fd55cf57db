//! A page that a server hands out plays QBert against other kinds of player.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::channel;
use std::thread;

use tests::browser::page;
use tests::{Display, Process, binary, wait_until, workspace};

use super::*;

fn player_page() -> PathBuf {
    page("-p qbert -- join localhost --name Guest")
}

/// QBert's server, and its port.
fn start_server() -> (Process, u16) {
    start_server_on(0)
}

fn start_server_on(port: u16) -> (Process, u16) {
    let mut command = Command::new(binary("qbert"));
    command.args(["server", "--port", &port.to_string()]).env("UNIVERSE_PAGE", player_page());
    let server = Process::start(&mut command);
    let port = server.port();
    (server, port)
}

fn join(port: u16) -> Browser {
    let browser = Browser::start(Screen::LAPTOP);
    browser.open(&format!("http://127.0.0.1:{port}/"));
    // A stand-in for the server adds no door.
    if browser.eval("return typeof openDoor") == "function" {
        browser.come_in("Guest", "#door-anyone");
    }
    browser.wait_for_picture();
    browser
}

/// Is the block at `row`, `col` gold? It is looked at near its left corner, beside any feet.
fn is_gold(row: i32, col: i32, image: &Image) -> bool {
    let color = pixel(310 + (2 * col - row) * 38 - 28, 152 + row * 54, image);
    color.red > color.green && color.green > color.blue
}

#[test]
#[ignore = "needs a browser"]
fn a_browser_plays_against_a_native_window() {
    let ((server, port), display) = (start_server(), Display::start());
    let mut native = display.command(binary("qbert"));
    native.args(["join", "127.0.0.1", "--port", &port.to_string()]).env("UNIVERSE_SEED", "1");
    let _native = Process::start(&mut native);
    server.wait_for("arrived");
    let (window, browser) = (display.window("^Player$"), join(port));
    browser.wait_for_event(0, "(receive (update");

    browser.keys("o");
    window.act("key a");
    let both_hopped = |image: &Image| is_gold(1, 0, image) && is_gold(5, 0, image);
    browser.wait_to_see("both hops", 0, both_hopped);
    let complaint = || "the window never shows both hops".to_owned();
    wait_until(complaint, || both_hopped(&window.screenshot()).then_some(()));

    drop(server);
    browser.wait_for_event(0, "(disconnect");
}

#[test]
#[ignore = "needs a browser"]
fn a_browser_plays_against_the_racket_player() {
    let ((server, port), display) = (start_server(), Display::start());
    let browser = join(port);
    server.wait_for("arrived");
    let mut racket = display.command("racket");
    racket.arg(workspace().join("tests/racket/qbert-player.rkt"));
    let racket = Process::start(racket.env("QBERT_PORT", port.to_string()));
    assert_eq!(racket.wait_for("player 2 ends with "), "RBert at 3 0, and 26 blocks to go");
    browser.wait_for_event(0, "(receive (jump UR))");
}

#[test]
#[ignore = "needs a browser"]
fn a_page_that_came_from_no_server_says_why_it_is_alone() {
    let browser = Browser::playing(Screen::LAPTOP, &player_page());
    browser.wait_for_event(0, "(offline \"a page can join only the server that hands it out");
}

#[test]
#[ignore = "needs a browser"]
fn a_page_tries_three_times_and_gives_up_on_a_server_that_says_nothing() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, (sender, tries)) = (listener.local_addr().unwrap().port(), channel());
    let html = fs::read_to_string(player_page()).unwrap();
    let html = format!("<!doctype html><meta name=\"universe-server\">{html}");
    thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let (html, sender) = (html.clone(), sender.clone());
            thread::spawn(move || {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                if request.iter().any(|line| line.eq_ignore_ascii_case("upgrade: websocket")) {
                    let _ = sender.send(stream);
                } else {
                    let _ =
                        write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{html}");
                }
            });
        }
    });
    let browser = join(port);
    let next_try = || wait_until(|| "there is no other try".to_owned(), || tries.try_recv().ok());
    drop(next_try());
    drop(next_try());
    let _silent = next_try();
    assert!(browser.wait_for_event(0, "(offline").contains("it said nothing for 10 s"));
}

#[test]
#[ignore = "needs a browser"]
fn a_waiting_page_joins_its_server_again_when_that_comes_back() {
    let (server, port) = start_server();
    let browser = join(port);
    server.wait_for("arrived");
    drop(server);
    browser.wait_for_event(0, "(disconnect");
    let (server, _) = start_server_on(port);
    server.wait_for("\"Guest\" (#1) arrived");
    browser.wait_for_text("Guest, you wait for a partner");
}

#[test]
#[ignore = "needs a browser"]
fn the_door_of_a_server_that_saves_offers_no_rooms() {
    let data = tempfile::tempdir().unwrap();
    let mut command = Command::new(binary("test-server"));
    command.arg("--saves").env("UNIVERSE_PAGE", player_page()).env("UNIVERSE_DATA", data.path());
    let (server, browser) = (Process::start(&mut command), Browser::start(Screen::PHONE));
    browser.open(&format!("http://127.0.0.1:{}/", server.port()));
    let door = browser.wait_for_text("Play with anyone");
    browser.photograph("door-without-rooms");
    assert!(!door.contains("room") && !door.contains("Join"), "{door}");
    browser.come_in("Guest", "#door-anyone");
    browser.wait_for_text("Guest, you wait for a partner");
}

#[test]
#[ignore = "needs a browser"]
fn the_page_of_a_lone_server_says_what_to_do_instead() {
    let browser = Browser::start(SMALL);
    browser.open_file(&page("-p qbert -- server"));
    browser.wait_for_text("a page cannot be a server for others");
}
