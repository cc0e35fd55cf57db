//! Serves the game's page on loopback. The library's `browser/page/follow.js` asks for news.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::SystemTime;

use anyhow::Result;
use serde_json::json;

use super::{Game, GameState};
use crate::build::{Built, Profile};
use crate::http::{self, Request, Response, is_for_this_machine, response};
use crate::page::{self, Page};
use crate::target::Target;
use crate::testing::Results;

/// A project's port is one of these, below those that systems hand out.
const FIRST_PORT: u16 = 20_000;
const PORTS: u16 = 10_000;

pub struct InTab {
    args: Vec<String>,
    site: Arc<Mutex<Site>>,
}

#[derive(Default)]
struct Site {
    /// Tells this command from an earlier one at the same port.
    watch: String,
    /// Of the latest good build.
    page: Option<Page>,
    builds: u64,
    error: Option<String>,
    /// The results as JSON, and how often they have changed.
    tests: String,
    test_count: u64,
}

impl InTab {
    pub fn new(target: &Target, port: Option<u16>, args: Vec<String>) -> Result<InTab> {
        let address = port.map_or_else(|| address_for(target), free_address)?;
        let watch = format!("{:?}", SystemTime::now());
        let site =
            Arc::new(Mutex::new(Site { watch, tests: "null".to_owned(), ..Site::default() }));
        let shared = Arc::clone(&site);
        http::serve(address, move |request| answer(request, &shared))?;
        eprintln!(
            "watch: open http://{address}/ in a browser. Reloading starts over, and Ctrl-C ends this."
        );
        Ok(InTab { args, site })
    }
}

/// A browser keeps saved data for each port, so a project always has the same.
fn address_for(target: &Target) -> Result<SocketAddr> {
    let id = page::id_of_project(&target.folder)?;
    let number = id.bytes().fold(0, |sum, byte| (sum * 31 + u32::from(byte)) % u32::from(PORTS));
    let usual = FIRST_PORT + number as u16;
    free_address(usual).or_else(|_| {
        eprintln!("watch: port {usual} is taken, so this tab has other saved data than usual.");
        free_address(usual + 1).or_else(|_| free_address(0))
    })
}

fn free_address(port: u16) -> Result<SocketAddr> {
    http::free_address(Ipv4Addr::LOCALHOST.into(), port)
}

impl Game for InTab {
    const PROFILE: Profile = Profile::WebWatch;

    fn replace(&mut self, built: &Built, target: &Target) -> Result<()> {
        let builds = lock(&self.site).builds + 1;
        let page = Page::for_watch(built, target, &self.args, builds)?;
        let mut site = lock(&self.site);
        (site.page, site.builds, site.error) = (Some(page), builds, None);
        Ok(())
    }

    fn show_error(&mut self, error: &str) -> Result<()> {
        lock(&self.site).error = Some(error.to_owned());
        Ok(())
    }

    fn show_tests(&mut self, results: &Results, stale: bool) -> Result<()> {
        let mut site = lock(&self.site);
        site.tests = json!({ "results": results, "stale": stale }).to_string();
        site.test_count += 1;
        Ok(())
    }

    /// The tab has a button to start again, and closing it ends nothing.
    fn look(&mut self) -> Result<GameState> {
        Ok(GameState::Running)
    }
}

fn answer(request: &Request, site: &Mutex<Site>) -> Response {
    let site = lock(site);
    match (request.uri().path(), &site.page) {
        _ if !is_for_this_machine(request) => response(403, ".txt", "Use 127.0.0.1 or localhost."),
        ("/", Some(page)) => response(200, ".html", page.html.clone()),
        ("/", None) => response(200, ".html", waiting_page(site.error.as_deref())),
        ("/program", Some(page)) => response(200, ".json", page.program.clone()),
        ("/tests", _) => response(200, ".json", site.tests.clone()),
        ("/news", _) => {
            let Site { watch, builds, error, test_count, .. } = &*site;
            let news =
                json!({ "watch": watch, "build": builds, "error": error, "tests": test_count });
            response(200, ".json", news.to_string())
        }
        _ => response(404, ".txt", "There is no such page."),
    }
}

/// What a tab gets before there is a build. It loads itself again, more slowly if there is an error to read.
fn waiting_page(error: Option<&str>) -> String {
    let (seconds, heading) = match error {
        Some(_) => (3, "The program does not compile. Mend it, and save."),
        None => (1, "Building… The first time takes a minute or two."),
    };
    format!(
        "<!doctype html><html lang=\"en\"><title>Building</title>\
         <meta name=\"color-scheme\" content=\"dark\"><meta http-equiv=\"refresh\" content=\"{seconds}\">\
         <body style=\"font: 16px system-ui; margin: 3em\"><p>{heading}</p><pre>{}</pre>",
        html_escape::encode_text(error.unwrap_or_default())
    )
}

fn lock(site: &Mutex<Site>) -> MutexGuard<'_, Site> {
    site.lock().expect("nothing panics while it has the site")
}
