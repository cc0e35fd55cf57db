//! Answers each request.

use std::io::Read;

use flate2::Compression;
use serde_json::json;

use super::Playground;
use super::program::MOST_ASSET_BYTES;
use super::queue::NoTurn;
use super::site::SANDBOXED;
use super::work::{Job, Order, work};
use crate::http::{Request, Response, gzip, header, host_name, response, with_header};

/// The assets in base64, and the code.
const MOST_REQUEST_BYTES: usize = MOST_ASSET_BYTES * 4 / 3 + 2_000_000;
const NO_KEY: &str =
    "This address is not whole. A playground's ends with its key, which your teacher has.";

pub fn answer(playground: &Playground, request: &mut Request) -> Response {
    if let Some(refusal) = playground.access.refusal(request) {
        return text(403, refusal);
    }
    let path = request.uri().path().to_owned();
    let mut parts = path.splitn(3, '/').skip(1);
    match (parts.next().unwrap_or_default(), parts.next()) {
        ("p", Some(rest)) => shared(playground, request, rest),
        (word, _) if !playground.access.is_key(word) => text(403, NO_KEY),
        // The page's own addresses are relative, and need the slash.
        (word, None) => with_header(text(308, ""), "Location", &format!("{word}/")),
        (_, Some("work")) if request.method() == "POST" => take_order(playground, request),
        (_, Some("place")) => {
            let place = playground.queue.place_of(request.uri().query().unwrap_or_default());
            response(200, ".json", json!(place).to_string())
        }
        (_, Some("")) => playground.site.file(request, "editor.html"),
        (_, Some(path)) => playground.site.file(request, path),
    }
}

/// What anyone may have, which never has the key in it.
fn shared(Playground { store, site, .. }: &Playground, request: &Request, path: &str) -> Response {
    let missing = || text(404, "No program has been shared under this address.");
    match path.split_once('/') {
        Some(("files", name @ ("play.js" | "play.css" | "game_frame.js"))) => {
            site.file(request, name)
        }
        None if store.has(path) => site.file(request, "play.html"),
        Some((id, "game")) => store.page(id).map_or_else(missing, |page| {
            let page = with_header(response(200, ".html", page), "Content-Encoding", "gzip");
            with_header(page, "Content-Security-Policy", &with_room(request, id))
        }),
        Some((id, "code")) => match store.program(id) {
            Ok(Some(program)) => response(200, ".json", json!(program).to_string()),
            Ok(None) => missing(),
            Err(error) => text(500, &format!("{error:#}")),
        },
        _ => missing(),
    }
}

/// The policy of a shared program's frame. Its last rule is on connections, and gains the relay's.
fn with_room(request: &Request, id: &str) -> String {
    let name = host_name(header(request, "Host").unwrap_or_default());
    format!("{SANDBOXED} ws://{name}:*/p/{id}/room wss://{name}:*/p/{id}/room")
}

fn take_order(playground: &Playground, request: &mut Request) -> Response {
    let too_large = || text(413, "a program may have 300 KB of code and 10 MB of assets");
    let length = header(request, "Content-Length").and_then(|it| it.parse::<usize>().ok());
    if length.is_some_and(|length| length > MOST_REQUEST_BYTES) {
        return too_large();
    }
    let mut body = Vec::new();
    let _ = request.body_mut().take(MOST_REQUEST_BYTES as u64 + 1).read_to_end(&mut body);
    let order: Order = match serde_json::from_slice(&body) {
        _ if body.len() > MOST_REQUEST_BYTES => return too_large(),
        Ok(order) => order,
        Err(error) => return text(400, &format!("the request cannot be read: {error}")),
    };
    drop(body);
    if let Err(error) = order.program.check() {
        return text(413, &error.to_string());
    }
    let student: String = order.student.chars().take(40).collect();
    let answer = match playground.queue.wait(&student, matches!(order.job, Job::Check)) {
        Ok(_turn) => work(playground, &order),
        Err(NoTurn::Outdated) => return text(409, "a newer request has taken its place"),
        Err(NoTurn::Full) => {
            return text(503, "too many builds are waiting. Try again in a minute");
        }
    };
    match answer {
        Ok(answer) => {
            let packed = response(200, ".bin", gzip(&answer.into_bytes(), Compression::new(3)));
            let packed = with_header(packed, "X-Base", playground.site.base_hash());
            with_header(packed, "Content-Encoding", "gzip")
        }
        Err(error) => text(422, &format!("{error:#}")),
    }
}

fn text(status: u16, words: &str) -> Response {
    response(status, ".txt", words.to_owned())
}
