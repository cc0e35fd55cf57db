//! The windows of one launch.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use universe_base::plain_text::{escape, shorten};
use universe_engine::error::Error;
use universe_engine::program::Size;
use universe_engine::session::{Frame, WindowChange, WindowId, WindowSettings};

use super::print_line;
use super::test_results::TestResults;
use super::wait::Wait;
use super::window::{Bounds, Report, System, View, arrange, beside};
use crate::driver::WindowReport;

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
    /// What was done to them, and has not been handled yet.
    pub reports: VecDeque<(WindowId, Report)>,
    /// Under `watch`.
    pub tests: Option<TestResults>,
    views: BTreeMap<WindowId, View>,
    to_close: Vec<WindowId>,
    to_open: BTreeMap<WindowId, WindowSettings>,
    new_titles: BTreeMap<WindowId, String>,
    frame_start: Option<Instant>,
    last_frame: Option<Instant>,
    /// When to draw, if the last `begin_frame` came too soon.
    next_frame: Option<Instant>,
    slow_frames: u32,
}

impl Windows {
    pub fn change(&mut self, id: WindowId, change: WindowChange) {
        match change {
            WindowChange::Open(mut settings) => {
                self.tests.iter_mut().for_each(|tests| tests.make_room(id, &mut settings));
                self.to_open.insert(id, settings);
            }
            WindowChange::Title(title) => _ = self.new_titles.insert(id, title),
            WindowChange::Buttons(_) | WindowChange::ReplayEnded => {}
            WindowChange::Close => {
                self.to_open.remove(&id);
                self.views.remove(&id);
                self.to_close.push(id);
            }
        }
    }

    pub fn apply_changes(&mut self, system: &mut dyn System) -> Result<(), Error> {
        if let Some(change) = self.tests.as_mut().and_then(TestResults::take_change) {
            let game = self.tests.as_ref().and_then(|tests| self.bounds.get(&tests.game()?));
            if let (WindowChange::Open(settings), Some(game)) = (&change, game) {
                let bounds = beside(*game, settings.size, system.screen());
                self.bounds.entry(WindowId::Tests).or_insert(bounds);
            }
            self.change(WindowId::Tests, change);
        }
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
                self.views.insert(id, View::new(id));
            }
        }
        for (id, title) in std::mem::take(&mut self.new_titles) {
            system.set_title(id, &plain(&title));
        }
        Ok(())
    }

    pub fn next_report(&mut self) -> Option<WindowReport> {
        loop {
            let (id, report) = self.reports.pop_front()?;
            let Some(view) = self.views.get_mut(&id) else { continue };
            match report {
                Report::Input(input) => {
                    if let Some(input) = view.in_scene(input)
                        && !self.tests.as_mut().is_some_and(|tests| tests.take_input(id, &input))
                    {
                        return Some(WindowReport::Input(id, input));
                    }
                }
                Report::NeedsPainting => view.needs_painting = true,
                Report::BoundsChanged(bounds) => _ = self.bounds.insert(id, bounds),
                Report::CloseRequested if id == WindowId::Tests => {
                    self.tests.iter_mut().for_each(TestResults::toggle);
                }
                Report::CloseRequested => return Some(WindowReport::CloseRequested(id)),
                Report::Quit => return Some(WindowReport::Quit),
            }
        }
    }

    /// Says whether it is time to draw. If so, `show` and `end_frame` follow.
    pub fn begin_frame(&mut self) -> bool {
        let now = Instant::now();
        self.frame_start = Some(now);
        self.next_frame = self.last_frame.map(|last| last + SHORTEST_FRAME).filter(|it| *it > now);
        self.next_frame.is_none()
    }

    pub fn show(&mut self, frame: Frame, system: &mut dyn System) -> Result<(), Error> {
        // A crash in drawing may just have opened the inspector.
        self.apply_changes(system)?;
        self.last_frame = self.frame_start;
        let frame = match &mut self.tests {
            Some(tests) => tests.with_line(frame),
            None => frame,
        };
        self.paint(frame, system)
    }

    fn paint(&mut self, frame: Frame, system: &mut dyn System) -> Result<(), Error> {
        self.views.get_mut(&frame.window).map_or(Ok(()), |view| view.show(frame, system))
    }

    pub fn end_frame(&mut self, system: &mut dyn System) -> Result<(), Error> {
        while let Some(frame) = self.tests.as_mut().and_then(TestResults::next_frame) {
            self.paint(frame, system)?;
        }
        for view in self.views.values_mut() {
            view.paint_if_needed(system)?;
        }
        if !universe_image::IS_OPTIMISED
            && self.frame_start.is_some_and(|it| it.elapsed() > SLOW_FRAME)
        {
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
