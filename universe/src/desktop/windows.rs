//! The windows of one launch.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use universe_base::plain_text::{escape, shorten};
use universe_engine::error::Error;

use super::print_line;
use super::wait::Wait;
use super::window::{Bounds, Report, Reports, System, View, arrange};
use crate::engine::{Engine, Input, WindowId, WindowSettings};
use crate::program::Size;

/// A flood of messages or mouse moves is drawn no more often than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(5);
const SLOW_FRAME: Duration = Duration::from_millis(36);

const OPTIMISE: &str = "\
universe: drawing is slow, because the library is not optimised. Add this to Cargo.toml:

[profile.dev.package]
universe-image.opt-level = 2
tiny-skia.opt-level = 2
tiny-skia-path.opt-level = 2
png.opt-level = 2
fdeflate.opt-level = 2
zune-jpeg.opt-level = 2
image-webp.opt-level = 2
gif.opt-level = 2
weezl.opt-level = 2
color_quant.opt-level = 2
foldhash.opt-level = 2
universe-sound.opt-level = 2
symphonia-core.opt-level = 2
symphonia-bundle-mp3.opt-level = 2
symphonia-codec-vorbis.opt-level = 2
";

/// winit lends its [`System`] for one turn at a time, so changes wait here until `apply_changes`.
#[derive(Default)]
pub(super) struct Windows {
    /// Where each window was last seen. One that opens goes there, if that is known.
    pub bounds: BTreeMap<WindowId, Bounds>,
    views: BTreeMap<WindowId, View>,
    to_close: Vec<WindowId>,
    to_open: BTreeMap<WindowId, WindowSettings>,
    new_titles: BTreeMap<WindowId, String>,
    last_frame: Option<Instant>,
    /// When to draw, if the last call of `show` came too soon.
    next_frame: Option<Instant>,
    slow_frames: u32,
}

impl Windows {
    pub fn open(&mut self, id: WindowId, settings: WindowSettings) {
        self.to_open.insert(id, settings);
    }

    pub fn close(&mut self, id: WindowId) {
        self.to_open.remove(&id);
        self.views.remove(&id);
        self.to_close.push(id);
    }

    pub fn set_title(&mut self, id: WindowId, title: String) {
        self.new_titles.insert(id, title);
    }

    pub fn apply_changes(&mut self, system: &mut dyn System) -> Result<(), Error> {
        for id in self.to_close.drain(..) {
            system.close(id);
        }
        if !self.to_open.is_empty() {
            let scenes: Vec<Size> = self.to_open.values().map(|settings| settings.size).collect();
            let arranged = arrange(&scenes, system.screen());
            for ((id, settings), bounds) in
                std::mem::take(&mut self.to_open).into_iter().zip(arranged)
            {
                let bounds = *self.bounds.entry(id).or_insert(bounds);
                system.open(id, &plain(&settings.title), bounds, settings.mode)?;
                self.views.insert(id, View::new(id, settings.input));
            }
        }
        for (id, title) in std::mem::take(&mut self.new_titles) {
            system.set_title(id, &plain(&title));
        }
        Ok(())
    }

    /// What `reports` mean to the engine. A window that the user closes is gone.
    pub fn translate(&mut self, reports: Reports) -> Vec<Input> {
        let mut inputs = Vec::new();
        for (id, report) in reports {
            let Some(view) = self.views.get_mut(&id) else { continue };
            match report {
                Report::BoundsChanged(bounds) => drop(self.bounds.insert(id, bounds)),
                Report::CloseRequested => {
                    self.close(id);
                    inputs.push(Input::Closed(id));
                }
                Report::Quit => inputs.push(Input::Interrupt),
                other => {
                    let events = view.translate(other);
                    inputs.extend(events.into_iter().map(|event| Input::Window(id, event)));
                }
            }
        }
        inputs
    }

    /// Draws the windows that have changed.
    pub fn show(&mut self, engine: &mut Engine, system: &mut dyn System) -> Result<(), Error> {
        self.apply_changes(system)?;
        let start = Instant::now();
        self.next_frame =
            self.last_frame.map(|last| last + SHORTEST_FRAME).filter(|it| *it > start);
        if self.next_frame.is_some() {
            return Ok(());
        }
        while let Some(frame) = engine.next_frame()? {
            if let Some(view) = self.views.get_mut(&frame.window) {
                view.show(frame, system)?;
                self.last_frame = Some(start);
            }
        }
        for view in self.views.values_mut() {
            view.paint_if_needed(system)?;
        }
        if !universe_image::IS_OPTIMISED && start.elapsed() > SLOW_FRAME {
            self.slow_frames += 1;
            if self.slow_frames == 10 {
                print_line(OPTIMISE);
            }
        }
        Ok(())
    }

    /// Has `wait` end when a frame that was put off is due.
    pub fn shorten(&self, wait: &mut Wait) {
        if let Some(time) = self.next_frame {
            wait.end_by(time);
        }
    }
}

fn plain(title: &str) -> String {
    escape(&shorten(title, 200))
}
