//! What the desktop and the browser each do in their own way.

use std::cell::RefCell;
use std::rc::Rc;

use universe_engine::error::Error;
use universe_engine::event::{NetEvent, ProgramId};
use universe_engine::history::FrameSink;
use universe_engine::input::RawInput;
use universe_engine::saved::Slot;
use universe_engine::session::{Journal, WindowChange, WindowId};
use universe_engine::{Endpoints, NetCommand, Run};
use universe_sexp::api::Sexp;
use universe_sound::SoundCommand;

pub(crate) enum WindowReport {
    Input(WindowId, RawInput),
    CloseRequested(WindowId),
    /// The user wants to keep this program's recording.
    #[allow(dead_code, reason = "only a page has the button")]
    SaveRequested(ProgramId),
    /// The whole launch is to end, as after Ctrl-C.
    Quit,
}

/// The functions without `self` are of the whole process, and the others of one launch.
pub(crate) trait Platform {
    /// Seconds since some time before the first launch.
    fn now() -> f64;
    fn print(line: &str);
    /// Whether the clock's turn should end before its time.
    fn needs_rest() -> bool {
        false
    }
    /// That of `cargo universe watch`, if the process is under it.
    fn journal() -> Result<Option<Rc<RefCell<Journal>>>, Error>;
    fn stored(slot: &Slot) -> Option<Sexp>;
    fn save(slot: Slot, value: Sexp);
    /// Keeps a program's recording for its player, and says how that went.
    fn save_recording(program: &Run) -> String;
    /// What is to get each picture of a world, given its GIF if it has one.
    fn film(gif: Option<Box<dyn FrameSink>>, _is_replay: bool) -> Option<Box<dyn FrameSink>> {
        gif
    }

    /// Opens the servers' ports, and starts to register the worlds. Gives lines for the servers' logs.
    fn open(&mut self, endpoints: Endpoints) -> Result<Vec<(ProgramId, String)>, Error>;
    fn next_network_event(&mut self) -> Option<(ProgramId, NetEvent)>;
    fn send(&mut self, command: NetCommand);
    /// What was sent may wait for this.
    fn flush(&mut self) {}

    fn change_window(&mut self, id: WindowId, change: WindowChange);
    fn next_report(&mut self) -> Option<WindowReport>;
    fn play(&mut self, command: SoundCommand);
}
