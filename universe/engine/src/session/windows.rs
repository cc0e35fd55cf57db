//! The windows of a launch: what they are like, what they show, and when they close.

use super::{Frame, Output, Session, Source, State, WindowChange, WindowId, WindowSettings};
use crate::engine::Run;
use crate::error::Error;
use crate::event::{Event, Key, ProgramId};
use crate::input::InputOptions;
use crate::program::{DisplayMode, Size};

/// A phone shows these for a world that handles keys, and names none.
const USUAL_KEYS: [Key; 6] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::Enter];

impl Session {
    pub fn has_windows(&self) -> bool {
        self.engine.windows().next().is_some()
    }

    /// The picture of a window that has changed since its last frame. It calls `to_draw`.
    pub fn next_frame(&mut self) -> Result<Option<Frame>, Error> {
        if let Source::CatchUp(..) = self.source {
            return Ok(None);
        }
        let drawn = loop {
            match self.engine.next_picture() {
                Ok(drawn) => break drawn,
                Err(error) => self.halt_and_inspect(error)?,
            }
        };
        self.pass_on_effects();
        if let Some((id, _)) = drawn
            && let Some(buttons) = self.engine.run(id).buttons.clone()
        {
            self.change_window(WindowId::Program(id), WindowChange::Buttons(buttons));
        }
        let frame = match (drawn, &mut self.state) {
            (Some((id, picture)), _) => {
                let size = self.engine.run(id).size();
                Some(Frame { window: WindowId::Program(id), picture, size })
            }
            (None, State::Inspecting(inspection)) => inspection.next_frame(),
            (None, _) => None,
        };
        let crash = self.state.crash();
        Ok(match frame {
            Some(frame) => Some(self.notices.over(frame, crash)),
            None => {
                let worlds =
                    self.engine.windows().map(|it| (WindowId::Program(it.id()), it.size()));
                let is_inspecting = matches!(self.state, State::Inspecting(_));
                let inspector = is_inspecting.then_some((WindowId::Inspector, (1, 1)));
                self.notices.over_stale(worlds.chain(inspector), crash)
            }
        })
    }

    /// Shows why the next build has failed, or takes that away.
    pub fn show_compile_error(&mut self, error: Option<String>) {
        self.notices.compile_error = error;
    }

    pub(super) fn ask_for_windows(&mut self) {
        for id in self.window_ids() {
            let settings = settings_of(self.engine.run(id));
            self.change_window(WindowId::Program(id), WindowChange::Open(settings));
        }
    }

    pub(super) fn set_titles(&mut self, suffix: &str) {
        for id in self.window_ids() {
            let title = format!("{}{suffix}", self.engine.run(id).name());
            self.change_window(WindowId::Program(id), WindowChange::Title(title));
        }
    }

    pub(super) fn change_window(&mut self, id: WindowId, change: WindowChange) {
        self.outputs.push_back(Output::Window(id, change));
    }

    /// What `on_display_size` is told.
    pub(super) fn room_of(&self, id: ProgramId) -> Size {
        let run = self.engine.run(id);
        let fills_display = run.has_window() && display_mode(run) == DisplayMode::Fullscreen;
        self.display_size.filter(|_| fills_display).unwrap_or(run.size())
    }

    /// When a window next closes by itself, or the time for the last mail is up.
    pub(super) fn next_ending(&self) -> Option<f64> {
        let last_mail = self.engine.end_of_last_mail();
        let last_mail = last_mail.filter(|time| !self.is_replay() && !self.has_come(*time));
        self.engine.next_closing().map(|(time, _)| time).or(last_mail)
    }

    pub(super) fn close_window_that_is_due(&mut self) {
        if let Some((_, id)) = self.engine.next_closing().filter(|(time, _)| self.has_come(*time)) {
            self.change_window(WindowId::Program(id), WindowChange::Close);
            self.engine.end(id);
        }
    }

    pub(super) fn window_ids(&self) -> Vec<ProgramId> {
        self.engine.windows().map(Run::id).collect()
    }
}

fn display_mode(world: &Run) -> DisplayMode {
    world.world_settings().map(|settings| settings.display_mode).unwrap_or_default()
}

fn settings_of(world: &Run) -> WindowSettings {
    let clauses = world.world_settings().cloned().unwrap_or_default();
    let touch_keys = match clauses.touch_keys {
        _ if clauses.touch_buttons.is_some() => Vec::new(),
        Some(keys) => keys,
        None => USUAL_KEYS.into_iter().filter(|key| world.handles(&Event::Key(*key))).collect(),
    };
    let input = InputOptions {
        has_inspector: world.has_inspector(),
        has_right_click: world.handles(&Event::RightClick(0.0, 0.0)),
        has_pad: clauses.has_pad,
        ignores_repeats: clauses.ignores_repeats,
        hears_letters: world.handles(&Event::Key(Key::Char('z'))),
    };
    WindowSettings {
        title: world.name().to_owned(),
        size: world.size(),
        mode: display_mode(world),
        input,
        touch_keys,
    }
}
