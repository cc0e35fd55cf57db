//! Friends find each other at the door of a hosted game, and stay together.

use std::net::TcpListener;

use serde_json::json;
use tests::browser::page;
use tests::{Process, binary, example, wait_until};

use super::*;

/// A program's server, started as `cargo universe host` does it.
struct Host {
    command: Command,
    process: Option<Process>,
    url: String,
}

impl Host {
    fn start(program: PathBuf, words: &str) -> Host {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut command = Command::new(program);
        command.env("UNIVERSE_PAGE", page(words)).env("UNIVERSE_HOST_PUBLIC", "0");
        command.env("UNIVERSE_HOST_PORT", port.to_string());
        let mut host = Host { command, process: None, url: format!("http://127.0.0.1:{port}/") };
        host.restart();
        host
    }

    fn restart(&mut self) {
        let process = self.process.insert(Process::start(&mut self.command));
        wait_until(|| process.stderr(), || minreq::get(&self.url).send().ok());
    }

    fn visit(&self, screen: Screen, ending: &str) -> Browser {
        let browser = Browser::start(screen);
        browser.open(&format!("{}{ending}", self.url));
        browser
    }

    /// Gives the browser of one who makes a room, and its code.
    fn make_room(&self, screen: Screen, name: &str) -> (Browser, String) {
        let browser = self.visit(screen, "");
        browser.come_in(name, "#door-make");
        let link = browser.wait_for("invitation.open && linkField.value");
        browser.photograph("friends-invitation");
        (
            browser,
            link.as_str().unwrap().strip_prefix(&format!("{}#", self.url)).unwrap().to_owned(),
        )
    }
}

fn reload(browser: &Browser) {
    browser.command("refresh", json!({}));
}

#[test]
#[ignore = "needs Chromium"]
fn in_chromium_five_get_the_games_that_they_asked_for_through_a_reload_and_a_restart() {
    let mut host = Host::start(binary("qbert"), "-p qbert");
    let (ann, code) = host.make_room(Screen::LAPTOP, "Ann");
    let [cat, dan, eve] = [Screen::PHONE, SMALL, SMALL].map(|screen| host.visit(screen, ""));
    cat.photograph("friends-door");
    cat.come_in("<b>Cat", "#door-anyone");
    cat.wait_for_text("<b>Cat, you wait for a partner");
    let ben = host.visit(Screen::PHONE, &format!("#{code}"));
    ben.come_in("Ben", "#door-invited");
    dan.come_in("Dan", "#door-anyone");
    dan.wait_for_text("you play with <b>Cat");
    eve.click_on("#door-code");
    eve.type_text("oops\n");
    eve.wait_for_text("Nobody is in a room with that code");
    eve.come_in("Eve", "#door-anyone");
    let all_is_as_asked = || {
        for (browser, words) in
            [(&ann, "with Ben"), (&ben, "with Ann"), (&cat, "with Dan"), (&eve, "you wait")]
        {
            browser.wait_for_text(words);
        }
        dan.wait_for_event(-1, "(receive ");
    };
    all_is_as_asked();
    ben.wait_for_picture();
    ben.photograph("friends-phone");
    assert_eq!(ben.eval("return windows.size"), 1);

    ann.click("Inspect");
    ben.wait_for_text("Ann has paused");
    ann.keys("Escape");
    reload(&cat);
    reload(&ben);
    all_is_as_asked();

    host.process = None;
    ben.wait_for_text("The server has gone");
    ben.photograph("friends-server-gone");
    host.restart();
    eve.wait_for_text("you wait");
    for browser in [&ann, &ben, &dan] {
        browser.wait_for_text("The server is back");
    }
    ann.keys("Enter");
    ben.click("Next game");
    dan.keys("Enter");
    ann.wait_for_text("with Ben");
    eve.wait_for_text("with Dan");

    // Chromium would keep this page, and its socket, in the back/forward cache.
    dan.eval(
        "addEventListener('pageshow', ({ persisted }) => (sessionStorage.wasCached = persisted))",
    );
    dan.open(&format!("{}elsewhere", host.url));
    eve.wait_for_text("Dan has gone");
    eve.photograph("friends-partner-gone");
    dan.command("back", json!({}));
    eve.wait_for_text("with Dan");
    assert_eq!(dan.eval("return sessionStorage.wasCached"), "true");
}

#[test]
#[ignore = "needs a browser"]
fn a_shared_world_is_the_same_for_a_latecomer_and_after_a_reload() {
    let host = Host::start(example("dash"), "--example dash");
    let (ann, code) = host.make_room(SMALL, "Ann");
    ann.click("Play");
    ann.wait_for_event(0, "(join 0 \"Ann\")");
    ann.keys("Right Right Right Right Down Down Down Down");
    let ben = host.visit(SMALL, "");
    ben.click_on("#door-code");
    ben.type_text(&code.to_lowercase());
    ben.come_in("Ben", "#door-join");
    ben.wait_for_event(0, "(join 1 \"Ben\")");
    ben.keys("Down");
    ann.wait_for_event(0, "(act 1 1 (key \"down\"))");

    // Below the title, both see the same. Ann has taken the coin, so it lies at a random place.
    let field = |image: &Image| {
        crop(
            0,
            image_height(image) / 8.0,
            image_width(image),
            image_height(image) * 0.8,
            image.clone(),
        )
    };
    let shows_anns_field =
        || ben.wait_to_see("Ann's field", 0, |it| look_alike(&field(it), &field(&ann.canvas(0))));
    shows_anns_field();
    reload(&ben);
    assert!(!ben.wait_for_event(0, "(welcome 1 \"Ben\"").contains("(leave"));
    shows_anns_field();

    let recording = ben.recording(0);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ben.rec"), recording).unwrap();
    assert_eq!(
        replay_on_desktop(&mut Command::new(example("dash")), &folder.path().join("ben.rec")),
        ""
    );
    ben.click("Leave");
    ann.wait_for_text("Ann, you are the only one here");
}
