//! The one page that a server hands out.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use universe_engine::error::Error;

const HEAD: &str = "<head>";
/// Tells the page's script to register with the server that the page came from.
const MARK: &str = "<meta name=\"universe-server\">";

pub struct Site {
    pub page: Arc<[u8]>,
    /// Whether the server listens on loopback only.
    pub is_private: bool,
}

impl Site {
    pub fn read(file: &Path, is_private: bool) -> Result<Site, Error> {
        let mut html = fs::read_to_string(file).map_err(Error::file("read the page", file))?;
        let Some(start) = html.to_ascii_lowercase().find(HEAD) else {
            return Err(Error::usage(format!(
                "the page {file:?} has no {HEAD}: give the file that `cargo universe web` made"
            )));
        };
        html.insert_str(start + HEAD.len(), MARK);
        Ok(Site { page: html.into_bytes().into(), is_private })
    }
}
