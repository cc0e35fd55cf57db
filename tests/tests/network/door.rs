//! The way in, as a page's door speaks it to QBert's server.

use std::process::Command;

use serde_json::{Value, json};
use tests::{Peer, Process, binary};

struct Page(Peer);

fn server() -> Process {
    Process::start(Command::new(binary("qbert")).args(["server", "--port", "0"]))
}

impl Page {
    /// Its name is its ticket too.
    fn knock(server: &Process, name: &str, facts: &str) -> Page {
        let mut peer = Peer::connect(server.port());
        peer.say(format!("(REGISTER ((name {name:?}) (ticket {name:?}) {facts}))"));
        peer.expect("(OKAY)");
        Page(peer)
    }

    /// Knocks, and registers its world at the place that it must be given.
    #[track_caller]
    fn enter(server: &Process, name: &str, facts: &str, place: usize) -> Page {
        let mut page = Page::knock(server, name, facts);
        assert_eq!(page.notice("welcome")["place"], place);
        page.0.say("(universe-door enter)");
        page
    }

    /// The next notice of this kind.
    #[track_caller]
    fn notice(&mut self, kind: &str) -> Value {
        loop {
            let line = self.0.hear().unwrap_or_else(|| panic!("no {kind} comes"));
            let notice =
                line.strip_prefix(';').map(|json| serde_json::from_str::<Value>(json).unwrap());
            if let Some(notice) = notice.filter(|notice| notice["kind"] == kind) {
                return notice;
            }
        }
    }

    #[track_caller]
    fn partner(&mut self) -> Value {
        let is_playing = |company: &Value| company["isWaiting"] == false;
        std::iter::repeat_with(|| self.notice("company")).find(is_playing).unwrap()["others"][0]
            .take()
    }
}

#[test]
fn a_reload_comes_back_to_its_partner_though_another_waits() {
    let server = server();
    let mut ann = Page::enter(&server, "Ann", "", 0);
    ann.notice("company");
    let mut ben = Page::enter(&server, "Ben \"<b>", "", 1);
    assert_eq!(
        (&ann.partner()["name"], &ben.partner()["name"]),
        (&json!("Ben \"<b>"), &json!("Ann"))
    );
    let mut other = Page::enter(&server, "Other", "", 0);
    assert_eq!(other.notice("company")["isWaiting"], true);

    ben.0.say("(universe-door hidden)");
    assert_eq!(ann.partner()["presence"], "Hidden");
    drop(ben);
    assert_eq!(ann.notice("ended")["gone"], "Ben \"<b>");
    let mut ben = Page::enter(&server, "Ben \"<b>", "", 1);
    assert_eq!(ann.notice("welcome")["isBack"], true);
    ann.0.say("(universe-door enter)");
    assert_eq!(ben.partner()["name"], "Ann");

    // After a cut the server still has the old connection.
    let mut ann_again = Page::knock(&server, "Ann", "");
    ann.notice("moved");
    assert_eq!(ann_again.notice("welcome")["isBack"], true);
}

#[test]
fn a_room_is_for_pages_and_windows_with_its_code_and_racket_gets_the_others() {
    let server = server();
    let mut racket = Peer::register(server.port(), "Racket");
    let mut maker = Page::enter(&server, "Maker", "(room \"KXTB\") (wish new)", 0);
    maker.notice("company");
    for (facts, why) in
        [("(room KXTB) (wish new)", "CodeIsTaken"), ("(room KXTD) (wish known)", "NoSuchRoom")]
    {
        let mut refused = Page::knock(&server, "Refused", facts);
        assert_eq!(refused.notice("refused")["why"], why);
        refused.0.expect_end();
    }
    let mut bot = Command::new(binary("qbert"));
    bot.args(["join", "127.0.0.1", "--bot", "--name", "Bot", "--room", "kxtb", "--port"]);
    let _bot = Process::start(bot.arg(server.port().to_string()).env("UNIVERSE_HEADLESS", "1"));
    assert_eq!(maker.partner()["name"], "Bot");
    assert_eq!(Page::enter(&server, "Anyone", "", 1).partner()["name"], "Racket");
    racket.expect("\"p1\"");
    racket.expect_end();
}
