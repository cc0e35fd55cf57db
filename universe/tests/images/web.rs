//! `bitmap_url`, against a server of our own on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use universe::prelude::*;

use crate::refusal;

const PICTURE: &[u8] = include_bytes!("files/opaque/rgb.png");

/// The address of a server that gives these answers in turn.
fn serve(answers: &'static [(&str, &[u8])]) -> String {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/picture", server.local_addr().unwrap());
    thread::spawn(move || {
        for (head, body) in answers {
            let (mut client, _) = server.accept().unwrap();
            BufReader::new(&client).lines().find(|line| line.as_ref().unwrap().is_empty());
            let length = body.len();
            let head = format!("HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {length}");
            // In one piece, since a client may hang up as soon as it has read a redirection.
            client.write_all(&[head.as_bytes(), b"\r\n\r\n", body].concat()).unwrap();
        }
    });
    url
}

#[test]
fn a_picture_is_downloaded_through_a_redirection() {
    let url = serve(&[("302 Found\r\nLocation: /moved", b""), ("200 OK", PICTURE)]);
    assert_image_eq!(bitmap_url(url), bitmap(PICTURE));
}

#[test]
fn a_failure_names_the_address_and_the_cause() {
    let url = serve(&[("404 Not Found", b""), ("200 OK", b"<html>")]);
    assert_eq!(
        refusal(|| bitmap_url(&url)),
        format!(
            "bitmap_url: `url` must be an address that can be downloaded, but it is {url:?} (http status: 404)"
        )
    );
    assert_eq!(
        refusal(|| bitmap_url(&url)),
        format!(
            "bitmap_url: `url` must be a PNG, JPEG, GIF, BMP or WebP picture, but it is {url:?} (it is a web page; open the picture itself in the browser, and save that)"
        )
    );
}
