//! What the inspector shows of one moment.

use universe_image::api::{Image, empty_image};

use super::parts::Parts;
use crate::event::Event;
use crate::program::{Effects, Program, Size, debug_text};
use crate::recording::RecordedLine;

/// No more of a huge world's text is shown.
const MOST_BYTES: usize = 200_000;

pub(super) struct Snapshot {
    pub moment: u64,
    pub event: String,
    pub picture: Result<Image, String>,
    /// The messages that the event sent.
    pub sent: Vec<String>,
    pub before: Parts,
    pub after: Parts,
}

impl Snapshot {
    /// The moment that `event` leads to. Without an event it is the start.
    pub fn new(
        moment: u64,
        event: Option<Event>,
        [earlier, program]: [&Program; 2],
        effects: &Effects,
        size: Size,
    ) -> Snapshot {
        let parts = |of: &Program| Parts::new(debug_text(of.machine.state(), MOST_BYTES));
        let picture = match program.picture(size) {
            Ok(picture) => Ok(picture.unwrap_or_else(empty_image)),
            Err(failure) => Err(failure.to_string()),
        };
        let text = |(_, bytes): &(_, Vec<u8>)| String::from_utf8_lossy(bytes).trim().to_owned();
        Snapshot {
            moment,
            event: event.map_or("the start".to_owned(), |it| RecordedLine::Event(it).to_string()),
            picture,
            sent: effects.mail.iter().map(text).collect(),
            before: parts(earlier),
            after: parts(program),
        }
    }

    /// A moment with no world to show, but words in place of its event and its picture.
    pub fn without_world(moment: u64, event: &str, picture: String) -> Snapshot {
        let nothing = || Parts::new(String::new());
        let (event, picture) = (event.to_owned(), Err(picture));
        Snapshot { moment, event, picture, sent: Vec::new(), before: nothing(), after: nothing() }
    }
}
