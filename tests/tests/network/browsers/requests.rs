//! What a server with a page answers to HTTP requests.

use std::io::Read;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use socket2::SockRef;
use tests::{Peer, Process};
use universe::prelude::*;

use super::class::{SERVER, plays_on_despite};
use crate::PAGE;

const GET: &str = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";

/// All that the server answers to `request`.
fn fetch(port: u16, request: impl AsRef<[u8]>) -> String {
    let peer = Peer::connect(port);
    peer.send(request);
    let mut answer = String::new();
    peer.stream().read_to_string(&mut answer).unwrap();
    answer
}

/// The status with which the server answers a wish for a WebSocket that has these headers too.
fn upgrade(port: u16, headers: &str) -> String {
    let mut peer = Peer::connect(port);
    peer.send(format!(
        "GET / HTTP/1.1\r\n{headers}\r\nupgrade: WebSocket\r\nconnection: keep-alive, Upgrade\r\n\
         sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    ));
    peer.hear().unwrap()[9..12].to_owned()
}

#[test]
fn the_page_is_marked_and_its_address_is_in_the_log() {
    plays_on_despite(|class| {
        let address = class.server.wait_for("to play in a browser, open ");
        assert_eq!(address, format!("http://127.0.0.1:{}/", class.port));
        let marked = "<head><meta name=\"universe-server\">";
        let page = fs::read_to_string(PAGE).unwrap().replace("<head>", marked);
        let answer = fetch(class.port, GET.replace("/ ", "/?name=Ann "));
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        assert_eq!(body, page);
        assert!(head.starts_with("HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8"));
        assert!(head.contains(&format!("Content-Length: {}\r", page.len())));
        assert!(head.contains("X-Frame-Options: SAMEORIGIN"));
        assert_eq!(fetch(class.port, GET.replace("GET", "HEAD")), format!("{head}\r\n\r\n"));
    });
}

#[test]
fn no_other_file_is_served_and_a_browsers_habits_are_not_logged() {
    plays_on_despite(|class| {
        let mut spare = Peer::connect(class.port);
        for path in ["/favicon.ico", "/page.html", "/../main.rs", "//", "*", PAGE] {
            let answer = fetch(class.port, GET.replace("/ ", &format!("{path} ")));
            assert!(answer.starts_with("HTTP/1.1 404") && !answer.contains("<html"), "{answer}");
        }
        spare.expect_end();
        class.plays_on();
        assert!(!class.server.stderr().contains("warning"), "{}", class.server.stderr());
    });
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let cookie = |bytes| GET.replace("Host", &format!("Cookie: {}\r\nHost", "a".repeat(bytes)));
    for (request, status, cause) in [
        (GET.replace("GET", "POST") + "(REGISTER ((name x)))\n", 405, "it asked to POST"),
        (GET.replace("localhost", "strange.example"), 403, "the host \"strange.example\""),
        (GET.replace("localhost", "localhost.example"), 403, "only for localhost"),
        (GET.replace("Host: localhost\r\n", ""), 403, "the host \"\""),
        (GET.replace("Host", "Upgrade: websocket\r\nHost"), 400, "version 13 and a key"),
        ("HELLO\n".to_owned(), 400, "is not HTTP"),
        (cookie(17_000), 431, "limit of 16384 bytes"),
    ] {
        plays_on_despite(|class| {
            assert!(fetch(class.port, cookie(15_000)).starts_with("HTTP/1.1 200"));
            let answer = fetch(class.port, &request);
            assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{answer}");
            assert!(answer.contains("text/plain") && answer.contains(cause), "{answer}");
            class.logs("turned 127.0.0.1:", cause);
        });
    }
}

#[test]
fn only_the_servers_own_page_may_open_a_websocket() {
    plays_on_despite(|class| {
        for (headers, status) in [
            ("Host: localhost:1\r\nOrigin: http://localhost:1", "101"),
            ("Host: [::1]:1\r\nOrigin: http://[::1]:1", "101"),
            ("Host: LOCALHOST", "101"),
            ("Host: 127.0.0.1\r\nX-Forwarded-Host: a.example\r\nOrigin: https://a.example", "101"),
            // As a codespace's proxy sends it.
            (
                "Host: localhost:1\r\nX-Forwarded-Host: a.example\r\nOrigin: http://localhost:1",
                "101",
            ),
            ("Host: localhost:1\r\nOrigin: https://strange.example", "403"),
            ("Host: localhost:1\r\nOrigin: http://localhost:2", "403"),
            ("Host: localhost:1\r\nOrigin: null", "403"),
            ("Host: strange.example\r\nOrigin: http://strange.example", "403"),
            ("Host: 127.0.0.1\r\nX-Forwarded-Host: a.example\r\nOrigin: https://b.example", "403"),
        ] {
            assert_eq!(upgrade(class.port, headers), status, "{headers}");
        }
        class.logs("turned 127.0.0.1:", "its page came from \"https://strange.example\"");
    });
}

#[test]
fn a_public_server_answers_to_any_name_but_not_to_a_strange_page() {
    let server = Process::start(Command::new(SERVER).arg("--public").env("UNIVERSE_PAGE", PAGE));
    let port = server.port();
    assert!(!server.wait_for("open http://").starts_with("0.0.0.0"));
    assert_eq!(upgrade(port, "Host: laptop\r\nOrigin: http://laptop"), "101");
    assert_eq!(upgrade(port, "Host: laptop\r\nOrigin: http://strange.example"), "403");
}

#[test]
fn half_a_request_has_ten_seconds() {
    plays_on_despite(|class| {
        assert_eq!(fetch(class.port, "GET / HTTP/1.1\r\nHost: loc"), "");
        class.logs("turned 127.0.0.1:", "it did not register within 10 s");
    });
}

#[test]
fn a_slow_download_may_take_its_time_and_a_stalled_one_may_not() {
    const PIECE: usize = 1 << 20;
    let page = tempfile::NamedTempFile::new().unwrap();
    fs::write(&page, format!("<HEAD>{}", "a".repeat(30 * PIECE))).unwrap();
    let server = Process::start(Command::new(SERVER).env("UNIVERSE_PAGE", page.path()));
    let [slow, stalled] = [(); 2].map(|()| Peer::connect(server.port()));
    for peer in [&slow, &stalled] {
        SockRef::from(peer.stream()).set_recv_buffer_size(PIECE / 4).unwrap();
        peer.send(GET);
    }
    for _ in 0..23 {
        slow.stream().read_exact(&mut vec![0; PIECE]).unwrap();
        thread::sleep(Duration::from_secs(1));
    }
    assert!(slow.stream().read_to_end(&mut Vec::new()).unwrap() > 7 * PIECE);
    assert!(stalled.stream().read_to_end(&mut Vec::new()).unwrap() < 20 * PIECE);
}

#[test]
fn a_page_that_is_missing_or_is_no_page_is_an_error() {
    let error = |file| universe(()).port(0).page(file).try_run().unwrap_err().to_string();
    assert!(error("missing.html").starts_with("cannot read the page \"missing.html\""));
    assert!(error("Cargo.toml").starts_with("the page \"Cargo.toml\" has no <head>"));
}
