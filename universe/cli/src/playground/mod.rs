//! The teacher's server. It compiles and hands out files, and runs no student's program.
//!
//! | Path | Is |
//! | --- | --- |
//! | `/KEY/` | The editor, whose scripts are in `page/` |
//! | `/KEY/work` | Where it posts a program to be checked, built, formatted or shared |
//! | `/KEY/frame.html` | The library's page, in which programs and their tests run |
//! | `/p/ID` | A shared program, for anyone |
//! | `/p/ID/room` | The WebSocket of its relay, if it is a shared world |

mod access;
mod compiler;
mod course;
mod delta;
mod diagnostics;
mod examples;
mod front;
mod items;
mod names;
mod program;
mod queue;
mod rooms;
mod routes;
mod site;
mod store;
mod work;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use access::Access;
use compiler::Compiler;
use queue::Queue;
use rooms::Rooms;
use site::Site;
use store::Store;

use crate::library::Library;
use crate::process::clean_up_when_interrupted;
use crate::sandbox::Sandbox;
use crate::scratch::Scratch;
use crate::{addresses, http};

pub struct Settings {
    pub port: u16,
    pub is_public: bool,
    /// What students type before the key, if that is not one of this machine's numbers.
    pub url: Option<String>,
    pub data: PathBuf,
}

struct Playground {
    access: Access,
    compiler: Compiler,
    queue: Queue,
    rooms: Rooms,
    site: Site,
    store: Store,
}

/// Runs until Ctrl-C.
pub fn serve(settings: &Settings, library: &Library) -> Result<()> {
    let host = if settings.is_public { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let address = http::free_address(host.into(), settings.port).map_err(|error| {
        error.context("is a playground running already? --port N takes another port")
    })?;
    let scratch = Scratch::new()?;
    clean_up_when_interrupted(scratch.path())?;
    let sandbox = match Sandbox::open(scratch.path()) {
        Ok(sandbox) => Some(sandbox),
        Err(problem) if settings.is_public || settings.url.is_some() => {
            bail!("other people's programs are compiled only in a sandbox, and {problem:#}")
        }
        Err(problem) => {
            eprintln!("playground: only this machine is served, since {problem:#}");
            None
        }
    };
    let store = Store::open(&settings.data)?;
    let origins: Vec<String> = match &settings.url {
        Some(url) => vec![url.trim_end_matches('/').to_owned()],
        None if settings.is_public => addresses::on_network(address.port()),
        None => Vec::new(),
    };
    let access = Access::new(store.key()?, origins.first().cloned(), sandbox.is_some())?;

    eprintln!("playground: [1/3] fetching the editor");
    let editor = site::fetch_editor()?;
    eprintln!("playground: [2/3] building the library for browsers. The first time takes minutes");
    let compiler = Compiler::new(library, sandbox, scratch.path())?;
    eprintln!("playground: [3/3] reading the course");
    let site = Site::new(&editor, &compiler)?;

    let local = format!("http://localhost:{}", address.port());
    let urls: Vec<String> =
        origins.iter().chain([&local]).map(|it| format!("{it}/{}/", access.key)).collect();
    let (queue, rooms) = (Queue::for_this_machine(), Rooms::start()?);
    let playground = Arc::new(Playground { access, compiler, queue, rooms, site, store });
    let listener = TcpListener::bind(address).with_context(|| format!("cannot open {address}"))?;
    let (back, for_pages) =
        (http::free_address(Ipv4Addr::LOCALHOST.into(), 0)?, playground.clone());
    http::serve(back, move |request| routes::answer(&for_pages, request))?;
    eprintln!(
        "playground: shared programs are kept in {}. Ctrl-C ends this.",
        settings.data.display()
    );
    addresses::print(&urls)?;
    front::serve(&listener, back, &playground)
}
