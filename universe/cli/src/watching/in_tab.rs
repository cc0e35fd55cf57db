//! Serves the game's page on loopback. The library's `browser/page/watch.js` asks for new builds.

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use anyhow::{Context, Result, anyhow};
use serde_json::json;
use tiny_http::{Header, Request, Response, Server};

use super::Game;
use crate::build::{Built, Profile};
use crate::page::Page;
use crate::process::clean_up_when_interrupted;
use crate::target::Target;

pub struct InTab {
    args: Vec<String>,
    address: String,
    site: Arc<Mutex<Site>>,
}

#[derive(Default)]
struct Site {
    /// Of the latest good build.
    page: Option<Page>,
    builds: u64,
    error: Option<String>,
}

impl InTab {
    pub fn new(args: Vec<String>) -> Result<InTab> {
        clean_up_when_interrupted(None)?;
        let server =
            Server::http("127.0.0.1:0").map_err(|it| anyhow!(it)).context("cannot open a port")?;
        let in_tab =
            InTab { args, address: server.server_addr().to_string(), site: Arc::default() };
        let site = Arc::clone(&in_tab.site);
        thread::spawn(move || {
            server.incoming_requests().for_each(|request| answer(request, &site))
        });
        Ok(in_tab)
    }
}

impl Game for InTab {
    const PROFILE: Profile = Profile::WebWatch;

    fn replace(&mut self, built: &Built, target: &Target) -> Result<()> {
        let builds = lock(&self.site).builds + 1;
        let page = Some(Page::for_watch(built, target, &self.args, builds)?);
        *lock(&self.site) = Site { page, builds, error: None };
        if builds == 1 {
            eprintln!(
                "watch: open http://{}/ in a browser. Reloading starts over, and Ctrl-C ends this.",
                self.address
            );
        }
        Ok(())
    }

    fn show_error(&mut self, error: &str) -> Result<()> {
        lock(&self.site).error = Some(error.to_owned());
        Ok(())
    }

    fn has_been_closed(&mut self) -> Result<bool> {
        Ok(false)
    }
}

fn answer(request: Request, site: &Mutex<Site>) {
    let site = lock(site);
    let (status, kind, body) = match (request.url().split('?').next(), &site.page) {
        _ if !is_for_this_machine(&request) => {
            (403, "text/plain", "Use 127.0.0.1 or localhost.".to_owned())
        }
        (Some("/"), Some(page)) => (200, "text/html", page.html.clone()),
        (Some("/program"), Some(page)) => (200, "application/json", page.program.clone()),
        (Some("/news"), _) => (
            200,
            "application/json",
            json!({ "build": site.builds, "error": site.error }).to_string(),
        ),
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

/// A strange site can point its own name at loopback, and would then be allowed to read the page.
fn is_for_this_machine(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    let name = host.and_then(|host| host.value.as_str().split(':').next());
    name.is_some_and(|name| name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
}

fn lock(site: &Mutex<Site>) -> MutexGuard<'_, Site> {
    site.lock().expect("nothing panics while it has the site")
}
