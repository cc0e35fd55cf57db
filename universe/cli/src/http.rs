//! What the command's web servers share.

use std::io::Write;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::time::Duration;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use oxhttp::model::Body;
use oxhttp::{ListeningServer, Server};

pub type Request = oxhttp::model::Request<Body>;
pub type Response = oxhttp::model::Response<Body>;

/// A connection that rests for this long gets an error, which a browser could take for its next
/// answer. So it is longer than Chromium keeps one, which is five minutes, and Firefox two.
const PATIENCE: Duration = Duration::from_secs(6 * 60);
/// Each has a thread. Further ones wait.
const MOST_CONNECTIONS: usize = 2000;
/// A connection to the playground takes four.
const MOST_OPEN_FILES: u64 = 20_000;

/// The address, if its port is free. Port 0 becomes one that is.
pub fn free_address(host: IpAddr, port: u16) -> Result<SocketAddr> {
    let address = TcpListener::bind((host, port)).and_then(|listener| listener.local_addr());
    address.with_context(|| format!("cannot open port {port}"))
}

pub fn serve(
    address: SocketAddr,
    answer: impl Fn(&mut Request) -> Response + Send + Sync + 'static,
) -> Result<ListeningServer> {
    // Many systems start a process with room for only 256 or 1,024.
    let _ = rlimit::increase_nofile_limit(MOST_OPEN_FILES);
    let server = Server::new(answer).bind(address).with_global_timeout(PATIENCE);
    let server = server.with_max_concurrent_connections(MOST_CONNECTIONS).spawn();
    server.with_context(|| format!("cannot open port {}", address.port()))
}

pub fn header<'a, B>(request: &'a oxhttp::model::Request<B>, name: &str) -> Option<&'a str> {
    request.headers().get(name)?.to_str().ok()
}

/// A strange site can point a name of its own at this machine, but the request then has that name.
pub fn is_for_this_machine(request: &Request) -> bool {
    let name = header(request, "Host").map(host_name);
    name.is_some_and(|name| name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
}

/// The name in a `Host` header, without its port or brackets.
pub fn host_name(host: &str) -> &str {
    match host.strip_prefix('[') {
        Some(inner) => inner.split(']').next().unwrap_or_default(),
        None => host.split(':').next().unwrap_or_default(),
    }
}

/// `name` only gives the type of the content.
pub fn response(status: u16, name: &str, body: impl Into<Body>) -> Response {
    let kind = match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "json" => "application/json",
        "png" => "image/png",
        "gif" => "image/gif",
        "bin" => "application/octet-stream",
        _ => "text/plain; charset=utf-8",
    };
    let response = oxhttp::model::Response::builder().status(status).header("Content-Type", kind);
    let response =
        response.header("Cache-Control", "no-store").header("Referrer-Policy", "no-referrer");
    response
        .header("X-Content-Type-Options", "nosniff")
        .body(body.into())
        .expect("the headers are ASCII")
}

pub fn with_header(mut response: Response, name: &'static str, value: &str) -> Response {
    response.headers_mut().insert(name, value.parse().expect("it is ASCII"));
    response
}

pub fn gzip(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), level);
    gzip.write_all(bytes).and_then(|()| gzip.finish()).expect("memory takes any bytes")
}
