//! Serves the game's page on loopback. The library's `browser/page/follow.js` asks for news.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::SystemTime;
use std::{iter, thread};

use anyhow::{Context, Result, anyhow};
use serde_json::json;
use tiny_http::{Header, Request, Response, Server};

use super::{Game, GameState};
use crate::build::{Built, Profile};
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
        let server = match port {
            Some(port) => listen(port).with_context(|| format!("cannot open port {port}"))?,
            None => listen_for(target)?,
        };
        let watch = format!("{:?}", SystemTime::now());
        let site =
            Arc::new(Mutex::new(Site { watch, tests: "null".to_owned(), ..Site::default() }));
        eprintln!(
            "watch: open http://{}/ in a browser. Reloading starts over, and Ctrl-C ends this.",
            server.server_addr()
        );
        let shared = Arc::clone(&site);
        thread::spawn(move || server.incoming_requests().for_each(|it| answer(it, &shared)));
        Ok(InTab { args, site })
    }
}

/// A browser keeps saved data for each port, so a project always has the same.
fn listen_for(target: &Target) -> Result<Server> {
    let id = page::id_of_project(&target.folder)?;
    let number = id.bytes().fold(0, |sum, byte| (sum * 31 + u32::from(byte)) % u32::from(PORTS));
    let usual = FIRST_PORT + number as u16;
    listen(usual).or_else(|_| {
        eprintln!("watch: port {usual} is taken, so this tab has other saved data than usual.");
        let mut others = (usual + 1..usual + 20).chain(iter::once(0));
        others.find_map(|port| listen(port).ok()).context("cannot open a port")
    })
}

fn listen(port: u16) -> Result<Server> {
    Server::http(("127.0.0.1", port)).map_err(|error| anyhow!(error))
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

fn answer(request: Request, site: &Mutex<Site>) {
    let site = lock(site);
    let (status, kind, body) = match (request.url().split('?').next(), &site.page) {
        _ if !is_for_this_machine(&request) => {
            (403, "text/plain", "Use 127.0.0.1 or localhost.".to_owned())
        }
        (Some("/"), Some(page)) => (200, "text/html", page.html.clone()),
        (Some("/"), None) => (200, "text/html", waiting_page(site.error.as_deref())),
        (Some("/program"), Some(page)) => (200, "application/json", page.program.clone()),
        (Some("/tests"), _) => (200, "application/json", site.tests.clone()),
        (Some("/news"), _) => {
            let Site { watch, builds, error, test_count, .. } = &*site;
            let news =
                json!({ "watch": watch, "build": builds, "error": error, "tests": test_count });
            (200, "application/json", news.to_string())
        }
        _ => (404, "text/plain", "There is no such page.".to_owned()),
    };
    drop(site);
    let mut response = Response::from_data(body).with_status_code(status);
    for (name, value) in
        [("Content-Type", &*format!("{kind}; charset=utf-8")), ("Cache-Control", "no-store")]
    {
        response.add_header(Header::from_bytes(name, value).expect("it is ASCII"));
    }
    // A tab that has gone is no concern of ours.
    let _ = request.respond(response);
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

/// A strange site can point its own name at loopback, and would then be allowed to read the page.
fn is_for_this_machine(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    let name = host.and_then(|host| host.value.as_str().split(':').next());
    name.is_some_and(|name| name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
}

fn lock(site: &Mutex<Site>) -> MutexGuard<'_, Site> {
    site.lock().expect("nothing panics while it has the site")
}
