//! What the library and `cargo universe` agree on. Its version stands in `Cargo.toml` and in the
//! command's `protocol.rs`, and both must rise with any change to one of these:
//!
//! - the `UNIVERSE_` variables that the command sets;
//! - the files of `watch`, which `desktop/watching/mod.rs` lists;
//! - the template of a page, the packed program in it, and that program's imports and exports;
//! - the names in `__private` that a prepared source calls;
//! - the facts below, which the command reads in place of our sentences.

use crate::system;

/// Each is a file in the folder `UNIVERSE_FACTS`, or a message to the page.
pub(crate) enum Fact<'a> {
    /// Why the program failed. Its first line is for a person to read.
    Cause(&'a str),
    /// The monkey has played a call of `run`.
    MonkeyPlayed,
    /// A call of `run` has a program that time, a player or a message could change.
    HasHandlers,
    /// Whether a call of `run` is under way. If so at the end, the process was ended from within.
    Running(bool),
    /// The recording of a bug that a test's monkey has found.
    Bug(&'a str),
    /// The recording can be read, but is for programs of another kind.
    RecordingIsForOthers,
    /// This piece of code has run. The file has a line for each.
    Reached(u64),
    /// A test has panicked at `FILE:LINE`, which is the file's first line.
    Panic {
        place: &'a str,
        message: &'a str,
    },
    /// The two sides of a test's comparison.
    Got(&'a str),
    Expected(&'a str),
    /// A PNG: 0 is what it got, 1 what it expected, and 2 their difference.
    Picture(usize, &'a [u8]),
    /// A tried expression has been printed, and now has a window.
    Showing,
    /// A hosted program has opened this port.
    Listening(u16),
    /// A hosted program is for one player, and has ended at once.
    HasNoServer,
    /// A shared world begins with all its players here. A playground's page then opens its door.
    IsShared,
}

impl Fact<'_> {
    /// Tells the command, if it has asked. The program matters more than a failure to.
    pub fn tell(self) {
        let tell = |name: &str, text: &str| system::tell(name, text.as_bytes(), false);
        match self {
            Fact::Cause(text) => tell("cause", text),
            Fact::MonkeyPlayed => tell("monkey-played", ""),
            Fact::HasHandlers => tell("has-handlers", ""),
            Fact::Running(is_running) => tell("running", &is_running.to_string()),
            Fact::Bug(recording) => tell("bug.rec", recording),
            Fact::RecordingIsForOthers => tell("recording-is-for-others", ""),
            Fact::Reached(piece) => system::tell("reached", format!("{piece}\n").as_bytes(), true),
            Fact::Panic { place, message } => tell("panic", &format!("{place}\n{message}")),
            Fact::Got(text) => tell("got", text),
            Fact::Expected(text) => tell("expected", text),
            Fact::Picture(index, png) => system::tell(&format!("picture-{index}"), png, false),
            Fact::Showing => tell("showing", ""),
            Fact::Listening(port) => tell("listening", &format!("{port}\n")),
            Fact::HasNoServer => tell("has-no-server", ""),
            Fact::IsShared => tell("is-shared", ""),
        }
    }
}
