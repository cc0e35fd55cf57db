//! The one page that a server hands out.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use universe_engine::error::Error;

const HEAD: &str = "<head>";
const END: &str = "</body>";
/// Tells the page's script to register with the server that the page came from.
const MARK: &str = "<meta name=\"universe-server\">";
/// A page that has this name in it waits for its door.
const DOOR_MARK: &str = "universe-door";

/// Only a hosted page needs the door, so the server adds it.
const DOOR_STYLE: &str = include_str!("../../../browser/page/door.css");
const DOOR_SCRIPTS: [&str; 3] = [
    include_str!("../../../browser/page/door_line.js"),
    include_str!("../../../browser/page/door_view.js"),
    include_str!("../../../browser/page/door.js"),
];

pub struct Site {
    pub page: Arc<[u8]>,
    /// A hash of the page's file, by which a page that was left open learns of a new build.
    pub build: String,
    /// Whether the server listens on loopback only.
    pub is_private: bool,
}

impl Site {
    /// Links for friends have `address`, if the page was opened as `localhost`.
    pub fn read(
        file: &Path,
        address: SocketAddr,
        is_private: bool,
        has_rooms: bool,
    ) -> Result<Site, Error> {
        let mut html = fs::read_to_string(file).map_err(Error::file("read the page", file))?;
        let build = sha1_smol::Sha1::from(&html).digest().to_string();
        let Some(start) = html.to_ascii_lowercase().find(HEAD) else {
            return Err(Error::usage(format!(
                "the page {file:?} has no {HEAD}: give the file that `cargo universe web` made"
            )));
        };
        let mut marks = MARK.to_owned();
        if let Some(end) = html.rfind(END).filter(|end| *end > start && html.contains(DOOR_MARK)) {
            let scripts = DOOR_SCRIPTS.concat();
            let door =
                format!("<style>{DOOR_STYLE}</style><script>\"use strict\";\n{scripts}</script>");
            html.insert_str(end, &door);
            let address = if is_private { String::new() } else { address.to_string() };
            let facts = format!(r#"data-address="{address}" data-has-rooms="{has_rooms}""#);
            marks += &format!(r#"<meta name="{DOOR_MARK}" content="{build}" {facts}>"#);
        }
        html.insert_str(start + HEAD.len(), &marks);
        Ok(Site { page: html.into_bytes().into(), build, is_private })
    }
}
