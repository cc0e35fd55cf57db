//! Pictures from the web.

use std::time::Duration;

use universe_base::argument::Arguments;

use super::bitmaps::decoded;
use super::tree::Image;

const MOST_BYTES: u64 = 100 << 20;
const MOST_TIME: Duration = Duration::from_secs(30);

/// The picture at a web address. It needs the cargo feature `url`.
///
/// Each call downloads it again. Panics if that fails, takes over 30 seconds, or brings over 100 MiB.
///
/// ```standalone_crate
/// # use std::io::{BufRead, BufReader, Write};
/// # let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
/// # let host = server.local_addr().unwrap();
/// # std::thread::spawn(move || {
/// #     let (mut client, _) = server.accept().unwrap();
/// #     BufReader::new(&client).lines().find(|line| line.as_ref().unwrap().is_empty());
/// #     client.write_all(b"HTTP/1.0 200 OK\r\n\r\n").unwrap();
/// #     client.write_all(include_bytes!("ship.gif")).unwrap();
/// # });
/// let image = bitmap_url(format!("http://{host}/ship.gif"));
/// assert_eq!((image_width(&image), image_height(&image)), (36.0, 36.0));
#[doc = shown!(bitmap_url)]
#[track_caller]
pub fn bitmap_url(url: impl AsRef<str>) -> Image {
    let (args, url) = (Arguments("bitmap_url"), url.as_ref());
    let bytes = args.succeed("url", "an address that can be downloaded", &url, download(url));
    decoded(args, "url", &url, &bytes)
}

fn download(url: &str) -> Result<Vec<u8>, ureq::Error> {
    let request = ureq::get(url).config().timeout_global(Some(MOST_TIME)).build();
    request.call()?.into_body().into_with_config().limit(MOST_BYTES).read_to_vec()
}
