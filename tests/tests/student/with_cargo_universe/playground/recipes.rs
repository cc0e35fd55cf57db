//! The recipes of `docs/playground.md`, taken from that page and run on loopback.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::Command;

use serde_json::json;
use tests::page::{blocks, read};
use tests::playground::Playground;
use tests::student::{TEMPLATE, output_of, write};
use tests::{Process, wait_until};

#[test]
#[ignore = "builds the library for a browser, and needs npm, nginx, openssl and curl"]
fn two_playgrounds_from_the_unit_share_one_store_behind_https() {
    let (folder, page) = (tempfile::tempdir().unwrap(), read("docs/playground.md"));
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let unit = blocks(&page, "ini")[0];
    let start =
        unit.lines().find_map(|line| line.split_once("cargo-universe playground ")).unwrap().1;
    let options = start.replace("%i", "0").replace("/var/lib/playground", "data");
    let playgrounds = [(); 2].map(|()| Playground::start(folder.path(), &options));
    let [(first, key), (second, other_key)] = playgrounds.each_ref().map(Playground::port_and_key);
    assert_eq!(key, other_key);

    let words = "req -x509 -newkey rsa:2048 -nodes -subj /CN=class.example.edu -keyout privkey.pem -out fullchain.pem";
    output_of(Command::new("openssl").args(words.split(' ')).current_dir(&folder));
    let here = folder.path().display();
    let site = blocks(&page, "nginx")[0]
        .replace("8801", first)
        .replace("8802", second)
        .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
        .replace("/etc/letsencrypt/live/class.example.edu", &here.to_string());
    let paths: String = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|it| format!("{it}_temp_path {here}/{it};"))
        .concat();
    write(
        folder.path().join("nginx.conf"),
        format!(
            "daemon off; master_process off; pid {here}/pid; events {{}} http {{ access_log off; {paths} {site} }}"
        ),
    );
    let nginx = Process::start(Command::new("/usr/sbin/nginx").args([
        "-e",
        "stderr",
        "-c",
        &format!("{here}/nginx.conf"),
    ]));
    wait_until(|| nginx.stderr(), || TcpStream::connect(("127.0.0.1", port)).ok());
    let curl = |path: &str| {
        let mut curl = Command::new("curl");
        curl.current_dir(&folder).args([
            "-sS",
            "--fail-with-body",
            "--compressed",
            "--noproxy",
            "*",
            "--cacert",
            "fullchain.pem",
        ]);
        curl.arg("--connect-to").arg(format!("class.example.edu:443:127.0.0.1:{port}"));
        curl.arg(format!("https://class.example.edu/{path}"));
        curl
    };

    let program = json!({"name": "<b>", "files": {"src/main.rs": TEMPLATE}});
    write(
        folder.path().join("order"),
        json!({"student": "a", "job": "share", "origin": "", "program": program}).to_string(),
    );
    let answer = output_of(curl(&format!("{key}/work")).args([
        "-H",
        "Origin: https://class.example.edu",
        "--data-binary",
        "@order",
    ]));
    let id = &answer.split_once("https://class.example.edu/p/").unwrap().1[..10];
    assert_eq!(fs::read_dir(folder.path().join("data/programs")).unwrap().count(), 2);
    let mut socket = curl(&format!("p/{id}/room"));
    for header in ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"] {
        socket.args(["-H", header]);
    }
    socket.args([
        "-H",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
        "--include",
        "--max-time",
        "2",
    ]);
    assert!(socket.output().unwrap().stdout.starts_with(b"HTTP/1.1 101"));
    for playground in playgrounds {
        let game = output_of(&mut curl(&format!("p/{id}/game")));
        assert!(game.contains("\"name\":\"\\u003cb>\""));
        drop(playground);
    }
}
