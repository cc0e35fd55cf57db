//! What the driver has on a desktop.

use std::cell::RefCell;
use std::rc::Rc;

use universe_engine::error::Error;
use universe_engine::event::{NetEvent, ProgramId};
use universe_engine::history::FrameSink;
use universe_engine::saved::Slot;
use universe_engine::session::{Journal, WindowChange, WindowId};
use universe_engine::{Endpoints, NetCommand, Run};
use universe_sexp::api::Sexp;
use universe_sound::SoundCommand;

use super::connections::Connections;
use super::frame_timer::FrameTimer;
use super::interrupt::Interrupt;
use super::windows::Windows;
use super::{print_line, saved_data, saving, speaker, watching};
use crate::driver::{Platform, WindowReport};
use crate::files::on_own_thread;
use crate::watchdog::stopwatch;

pub(super) struct Desktop {
    pub windows: Windows,
    pub connections: Connections,
    pub interrupt: Interrupt,
    has_reported_interrupt: bool,
}

impl Desktop {
    pub fn new() -> Desktop {
        Desktop {
            windows: Windows::default(),
            connections: Connections::default(),
            interrupt: Interrupt::watch(),
            has_reported_interrupt: false,
        }
    }
}

impl Platform for Desktop {
    fn now() -> f64 {
        stopwatch()
    }

    fn print(line: &str) {
        print_line(line);
    }

    fn journal() -> Result<Option<Rc<RefCell<Journal>>>, Error> {
        watching::journal()
    }

    fn stored(slot: &Slot) -> Option<Sexp> {
        saved_data::read(slot)
    }

    fn save(slot: Slot, value: Sexp) {
        saved_data::save(slot, value);
    }

    fn save_recording(program: &Run) -> String {
        saving::save_for_inspector(program)
    }

    fn film(gif: Option<Box<dyn FrameSink>>, is_replay: bool) -> Option<Box<dyn FrameSink>> {
        match gif {
            Some(gif) if !is_replay => Some(on_own_thread(gif)),
            None if is_replay && std::env::var_os("UNIVERSE_TIME_FRAMES").is_some() => {
                Some(Box::new(FrameTimer::default()))
            }
            gif => gif,
        }
    }

    fn open(&mut self, endpoints: Endpoints) -> Result<Vec<(ProgramId, String)>, Error> {
        self.connections.open(endpoints)
    }

    fn next_network_event(&mut self) -> Option<(ProgramId, NetEvent)> {
        self.connections.next_event()
    }

    fn send(&mut self, command: NetCommand) {
        self.connections.send(command);
    }

    fn flush(&mut self) {
        self.connections.flush();
    }

    fn change_window(&mut self, id: WindowId, change: WindowChange) {
        self.windows.change(id, change);
    }

    fn next_report(&mut self) -> Option<WindowReport> {
        if self.interrupt.has_come() && !std::mem::replace(&mut self.has_reported_interrupt, true) {
            return Some(WindowReport::Quit);
        }
        self.windows.next_report()
    }

    fn play(&mut self, command: SoundCommand) {
        speaker::send(command);
    }
}
