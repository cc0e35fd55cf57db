//! What the library and `cargo universe` agree on. Its version stands in `Cargo.toml` and in the
//! command's `protocol.rs`, and both must rise with any change to one of these:
//!
//! - the `UNIVERSE_` variables that the command sets;
//! - the files of `watch`, which `desktop/watching.rs` lists;
//! - the template of a page, and the packed program in it;
//! - the facts below, which the grader reads in place of our sentences.

use std::path::Path;

use universe_base::files;

use crate::system;

/// Each is a file in the folder `UNIVERSE_FACTS`.
pub(crate) enum Fact<'a> {
    /// Why the program failed. Its first line is for a person to read.
    Cause(&'a str),
    /// The monkey has played a call of `run`.
    MonkeyPlayed,
    /// The recording of a bug that a test's monkey has found.
    Bug(&'a str),
    /// The recording can be read, but is for programs of another kind.
    RecordingIsForOthers,
}

impl Fact<'_> {
    /// Tells the command, if it has asked. The program matters more than a failure to.
    pub fn tell(self) {
        let (name, text) = match self {
            Fact::Cause(text) => ("cause", text),
            Fact::MonkeyPlayed => ("monkey-played", ""),
            Fact::Bug(recording) => ("bug.rec", recording),
            Fact::RecordingIsForOthers => ("recording-is-for-others", ""),
        };
        if let Some(folder) = system::var_os("UNIVERSE_FACTS").filter(|it| !it.is_empty()) {
            let _ = files::write(&Path::new(&folder).join(name), text.as_bytes());
        }
    }
}
