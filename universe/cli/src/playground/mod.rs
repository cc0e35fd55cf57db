//! The teacher's server. It compiles and hands out files, and runs no student's program.
//!
//! | Path | Is |
//! | --- | --- |
//! | `/KEY/` | The editor, whose scripts are in `page/` |
//! | `/KEY/work` | Where it posts a program to be checked, built, formatted or shared |
//! | `/KEY/frame.html` | The library's page, in which programs and their tests run |
//! | `/p/ID` | A shared program, for anyone |

mod access;
mod compiler;
mod course;
mod delta;
mod diagnostics;
mod examples;
mod items;
mod names;
mod program;
mod queue;
mod routes;
mod site;
mod store;
mod work;

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use access::Access;
use compiler::Compiler;
use queue::Queue;
use site::Site;
use store::Store;

use crate::http;
use crate::library::Library;
use crate::process::clean_up_when_interrupted;
use crate::sandbox::Sandbox;
use crate::scratch::Scratch;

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
    let on_network = own_addresses().into_iter().filter(|_| settings.is_public);
    let origins: Vec<String> = match &settings.url {
        Some(url) => vec![url.trim_end_matches('/').to_owned()],
        None => on_network.map(|ip| format!("http://{ip}:{}", address.port())).collect(),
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
    let playground = Playground { access, compiler, queue: Queue::for_this_machine(), site, store };
    let server = http::serve(address, move |request| routes::answer(&playground, request))?;
    if urls.len() > 1 {
        let code = QrCode::new(&urls[0]).context("the address is too long")?;
        let mut picture = code.render::<Dense1x2>();
        eprintln!("\n{}", picture.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build());
    }
    eprintln!(
        "playground: shared programs are kept in {}. Ctrl-C ends this.",
        settings.data.display()
    );
    urls.iter().for_each(|url| println!("Open {url}"));
    Ok(server.join()?)
}

/// This machine's numbers on its networks.
fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|it| !it.is_loopback() && !it.is_link_local());
    usable.map(|it| it.ip()).filter(IpAddr::is_ipv4).collect()
}
