//! What the driver has in a page.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use universe_engine::error::Error;
use universe_engine::event::{NetEvent, ProgramId};
use universe_engine::saved::Slot;
use universe_engine::session::{Journal, JournalEnd, WindowChange, WindowId};
use universe_engine::{Endpoints, NetCommand, Run};
use universe_sexp::api::Sexp;
use universe_sound::SoundCommand;

use super::connections::Connections;
use super::speaker::Speaker;
use super::window::Window;
use super::{print_line, progress, saved_data};
use crate::driver::{Platform, WindowReport};
use crate::worker::imports::{self, look_up_text};
use crate::worker::messages::{FromPage, ToPage};

#[derive(Default)]
pub(super) struct Browser {
    pub windows: BTreeMap<WindowId, Window>,
    pub connections: Connections,
    /// Whether the page has yet to show the last frame.
    pub is_showing_frame: bool,
    reports: VecDeque<WindowReport>,
    speaker: Speaker,
}

impl Browser {
    /// Takes all that the page has sent.
    pub fn sort_messages(&mut self) {
        while let Some(message) = FromPage::next() {
            match message {
                FromPage::Draw => self.is_showing_frame = false,
                FromPage::Input(id, input) => {
                    self.reports.push_back(WindowReport::Input(id, input))
                }
                FromPage::Save(id) => self.reports.push_back(WindowReport::SaveRequested(id)),
                FromPage::Stored { key, text } => saved_data::note_change(key, text),
                FromPage::Close(id) => self.reports.push_back(WindowReport::CloseRequested(id)),
                FromPage::Socket(world, message) => {
                    self.connections.unread.push_back((world, message))
                }
                FromPage::Resize(id, size) => {
                    self.windows.entry(id).and_modify(|window| window.resize(size));
                }
            }
        }
    }
}

impl Platform for Browser {
    fn now() -> f64 {
        imports::now()
    }

    fn print(line: &str) {
        print_line(line);
    }

    fn needs_rest() -> bool {
        progress::has_said_much()
    }

    /// `page/watch.js` keeps it.
    fn journal() -> Result<Option<Rc<RefCell<Journal>>>, Error> {
        thread_local!(static JOURNAL: Option<Rc<RefCell<Journal>>> = open_journal());
        Ok(JOURNAL.with(Clone::clone))
    }

    fn stored(slot: &Slot) -> Option<Sexp> {
        saved_data::read(slot)
    }

    fn save(slot: Slot, value: Sexp) {
        saved_data::save(slot, value);
    }

    fn save_recording(program: &Run) -> String {
        ToPage::SaveRecordings(program.id()).post();
        "Saved among your browser's downloads".to_owned()
    }

    /// A server in a page has its worlds in memory.
    fn open(&mut self, endpoints: Endpoints) -> Result<Vec<(ProgramId, String)>, Error> {
        endpoints.worlds.into_iter().for_each(|world| self.send(NetCommand::Register(world)));
        Ok(Vec::new())
    }

    fn next_network_event(&mut self) -> Option<(ProgramId, NetEvent)> {
        self.connections.next_event()
    }

    fn send(&mut self, command: NetCommand) {
        self.connections.send(command);
    }

    fn change_window(&mut self, id: WindowId, change: WindowChange) {
        match change {
            WindowChange::Open(settings) => {
                _ = self.windows.insert(id, Window::open(id, &settings))
            }
            WindowChange::Title(title) => ToPage::Title(id, &title).post(),
            WindowChange::Buttons(buttons) => {
                self.windows.entry(id).and_modify(|window| window.show_buttons(buttons));
            }
            WindowChange::ReplayEnded => ToPage::ReplayEnded.post(),
            WindowChange::Close => {
                self.windows.remove(&id);
                ToPage::Close(id).post();
            }
        }
    }

    fn next_report(&mut self) -> Option<WindowReport> {
        self.reports.pop_front()
    }

    fn play(&mut self, command: SoundCommand) {
        self.speaker.handle(command);
    }
}

fn open_journal() -> Option<Rc<RefCell<Journal>>> {
    let (text, last_words) =
        (look_up_text("watch", "journal")?, look_up_text("watch", "last-words"));
    let store = |JournalEnd { place, text, wants_restart, has_played }: JournalEnd| {
        ToPage::Journal { place, text, wants_restart, has_played }.post();
        Ok(())
    };
    Some(Rc::new(RefCell::new(Journal::new(text, last_words, Box::new(store)))))
}
