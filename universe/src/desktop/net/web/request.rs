//! What a server answers to an HTTP request. Each connection gets one answer.

use std::net::IpAddr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use httparse::{EMPTY_HEADER, Request, Status};
use universe_base::plain_text::shorten;

use super::Site;

/// A browser sends the cookies of every program that ever ran on `localhost`.
const MOST_REQUEST_BYTES: usize = 16 << 10;
const MOST_HEADERS: usize = 100;
/// RFC 6455, section 1.3.
const KEY_SUFFIX: &str = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

pub enum Answer {
    /// The page follows this text.
    Page(String),
    /// After this text both sides send frames. The peer's begin at `request_bytes`.
    WebSocket { text: String, request_bytes: usize, is_for_door: bool },
    /// This text is all. `refusal` is what the log should say.
    Text { text: String, refusal: Option<String> },
}

/// The answer to the request that `bytes` begin with, or `None` if it is not yet whole.
pub fn answer(bytes: &[u8], site: &Site) -> Option<Answer> {
    let mut headers = [EMPTY_HEADER; MOST_HEADERS];
    let mut request = Request::new(&mut headers);
    match request.parse(&bytes[..bytes.len().min(MOST_REQUEST_BYTES)]) {
        Ok(Status::Complete(length)) => Some(answer_whole(&request, length, site)),
        Ok(Status::Partial) if bytes.len() < MOST_REQUEST_BYTES => None,
        Ok(Status::Partial) => Some(refuse(
            "431 Request Header Fields Too Large",
            format!("its request is longer than the limit of {MOST_REQUEST_BYTES} bytes"),
        )),
        Err(error) => Some(refuse("400 Bad Request", format!("its request is not HTTP: {error}"))),
    }
}

fn answer_whole(request: &Request, request_bytes: usize, site: &Site) -> Answer {
    // A strange site can make a name of its own lead to 127.0.0.1, but the request then has that name.
    let host = header(request, "Host").unwrap_or_default();
    if site.is_private && !is_this_machine(host) {
        let host = shorten(host, 80);
        let why = format!("it asked for the host {host:?}, and this server is only for localhost");
        return refuse("403 Forbidden", why);
    }
    let method = request.method.unwrap_or_default();
    if method != "GET" && method != "HEAD" {
        let why = format!("it asked to {}, and the page can only be read", shorten(method, 20));
        return refuse("405 Method Not Allowed", why);
    }
    // Browsers ask for icons unbidden, which is not worth a line of the log.
    if request.path.and_then(|path| path.split('?').next()) != Some("/") {
        let text = plain_response("404 Not Found", "This server has one page, at /");
        return Answer::Text { text, refusal: None };
    }
    if header(request, "Upgrade").is_some_and(|name| name.eq_ignore_ascii_case("websocket")) {
        return upgrade(request, request_bytes, host);
    }
    let text = head("200 OK", "text/html", site.page.len());
    if method == "GET" { Answer::Page(text) } else { Answer::Text { text, refusal: None } }
}

fn upgrade(request: &Request, request_bytes: usize, host: &str) -> Answer {
    // A proxy says which host the browser asked for. No script can add a header to a WebSocket.
    // A codespace's proxy also puts its own `Host` in the `Origin` of the game's page.
    let hosts = [header(request, "X-Forwarded-Host").unwrap_or(host), host];
    let is_ours = |(_, site): (&str, &str)| hosts.iter().any(|it| it.eq_ignore_ascii_case(site));
    // Every browser names the site whose script is calling. Other programs could as well use TCP.
    if let Some(origin) = header(request, "Origin")
        && !origin.split_once("://").is_some_and(is_ours)
    {
        let (origin, host) = (shorten(origin, 80), shorten(hosts[0], 80));
        return refuse(
            "403 Forbidden",
            format!("its page came from {origin:?}, not from {host:?}"),
        );
    }
    let version = header(request, "Sec-WebSocket-Version");
    let (Some("13"), Some(key)) = (version, header(request, "Sec-WebSocket-Key")) else {
        return refuse("400 Bad Request", "a WebSocket needs version 13 and a key".to_owned());
    };
    let proof = sha1_smol::Sha1::from(format!("{key}{KEY_SUFFIX}")).digest().bytes();
    let text = format!(
        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Accept: {}\r\n\r\n",
        STANDARD.encode(proof)
    );
    let is_for_door = request.path.is_some_and(|path| path.ends_with("?door"));
    Answer::WebSocket { text, request_bytes, is_for_door }
}

fn header<'a>(request: &Request<'_, 'a>, name: &str) -> Option<&'a str> {
    let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(str::from_utf8(header.value).unwrap_or("\u{fffd}"))
}

/// `host` is like `localhost:4567` or `[::1]`. Any port will do, as a tunnel may change it.
fn is_this_machine(host: &str) -> bool {
    let name = match host.strip_prefix('[') {
        Some(rest) => rest.split(']').next(),
        None => host.split(':').next(),
    };
    let name = name.unwrap_or_default();
    name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

fn refuse(status: &str, why: String) -> Answer {
    let text = plain_response(status, &format!("The server turned this browser away: {why}"));
    Answer::Text { text, refusal: Some(why) }
}

fn plain_response(status: &str, line: &str) -> String {
    format!("{}{line}\n", head(status, "text/plain", line.len() + 1))
}

/// A strange site may not frame the page, since the page would then register on its behalf.
fn head(status: &str, content_type: &str, length: usize) -> String {
    format!(
        "HTTP/1.1 {status}\r\nContent-Type: {content_type}; charset=utf-8\r\n\
         Content-Length: {length}\r\nAllow: GET, HEAD\r\nCache-Control: no-cache\r\n\
         X-Content-Type-Options: nosniff\r\nX-Frame-Options: SAMEORIGIN\r\n\
         Connection: close\r\n\r\n"
    )
}
