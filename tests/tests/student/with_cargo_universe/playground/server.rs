//! The teacher's server.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::json;
use tests::playground::Playground;
use tests::student::{TEMPLATE, as_a_student, changed, command_to_try, write};

#[test]
#[ignore = "builds the library for a browser, and needs npm"]
fn nothing_is_compiled_without_the_key_past_a_limit_or_from_the_servers_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let playground = Playground::start(folder.path(), "--port 0 --data data");
    let (port, key) = playground.port_and_key();
    let status = |path: &str, header: (&str, &str)| {
        let request = minreq::post(format!("http://127.0.0.1:{port}/{path}")).with_body("{}");
        request.with_header(header.0, header.1).send().unwrap().status_code
    };
    let plain = ("Accept", "*/*");
    assert_eq!(status(&format!("{}/work", key.to_uppercase()), plain), 400);
    assert_eq!(status("22222aaaaa/work", plain), 403);
    assert_eq!(status(&format!("{key}/work"), ("Origin", "http://other.example")), 403);
    assert_eq!(status("p/files/setup.json", plain), 404);

    let large = playground.order("a", "run", &" ".repeat(300_001));
    assert!(large.status == 413 && large.content.as_str().unwrap().contains("300 KB"));
    let decoy = folder.path().join("decoy.rs");
    write(&decoy, "compile_error!(\"a secret\");");
    for code in [
        format!("include!({decoy:?}); fn main() {{}}"),
        format!("#[path = {decoy:?}] mod decoy; fn main() {{}}"),
        "fn main() { compile_error!(env!(\"UNIVERSE_DATA\")) }".to_owned(),
    ] {
        let said = playground.order("a", "run", &code).content.to_string();
        assert!(
            said.contains("\"is_built\":false")
                && !said.contains("a secret")
                && !said.contains(".saved"),
            "{said}"
        );
    }

    // Tests that do not compile leave the game to run, and an edit sends little.
    let broken =
        playground.order("a", "run", &changed(TEMPLATE, "tick(world).score", "tock(world).score"));
    assert_eq!(
        (&broken.content["is_built"], &broken.content["outline"]),
        (&json!(true), &json!(null))
    );
    assert_eq!(broken.content["diagnostics"][0]["span"][0], 90);
    let edited = playground.order("a", "run", &changed(TEMPLATE, "star(14,", "triangle(14,"));
    assert!(edited.content["is_built"] == true && edited.size < 200_000, "{}", edited.size);

    // While one student's builds never end, another's does.
    let endless =
        "#![allow(long_running_const_eval)] const N: u8 = loop {}; fn main() { let _ = N; }";
    thread::scope(|scope| {
        let slow = scope.spawn(|| playground.order("slow", "check", endless));
        assert_eq!(playground.order("b", "run", TEMPLATE).content["is_built"], true);
        assert!(!slow.is_finished());
        assert!(
            slow.join().unwrap().content.as_str().unwrap().contains("the compiler was stopped")
        );
    });
}

#[test]
#[ignore = "builds the library for a browser, and needs npm"]
fn each_lesson_and_each_example_compiles_without_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let playground = Playground::start(folder.path(), "--port 0 --data data");
    let setup = playground.setup();
    let (lessons, examples) =
        (setup["lessons"].as_array().unwrap(), setup["examples"].as_array().unwrap());
    assert!(lessons.len() >= 26 && examples.len() == 6);
    for program in lessons.iter().map(|lesson| &lesson["program"]).chain(examples) {
        let diagnostics =
            playground.order_for("a", "check", program).content["diagnostics"].clone();
        let has_error = diagnostics.as_array().unwrap().iter().any(|it| it["is_error"] == true);
        assert!(!has_error, "{}: {diagnostics}", program["name"]);
    }
}

#[test]
#[ignore = "builds the library for a browser, and needs npm"]
fn a_class_fits_though_the_server_starts_with_room_for_few_open_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = as_a_student("sh", folder.path());
    command.args(["-c", "ulimit -Sn 256 && exec \"$0\" universe playground --port 0 --data data"]);
    let playground = Playground::start_with(command.arg(command_to_try()));
    // A browser keeps up to six connections.
    let mut connections = Vec::new();
    for _ in 0..30 * 6 {
        let address = format!("127.0.0.1:{}", playground.port_and_key().0);
        let (mut connection, mut answer) = (TcpStream::connect(address).unwrap(), [0; 12]);
        connection.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
        connection.write_all(b"GET /p/files/play.css HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        connection.read_exact(&mut answer).unwrap();
        assert_eq!(&answer, b"HTTP/1.1 200");
        connections.push(connection);
    }
    assert_eq!(playground.order("a", "run", TEMPLATE).content["is_built"], true);
}
