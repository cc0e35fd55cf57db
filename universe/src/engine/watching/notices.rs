//! Shows a compiler's error, or a crash, over the windows' pictures.

use std::collections::{BTreeMap, BTreeSet};

use universe_base::plain_text::escape;
use universe_engine::error::Error;
use universe_image::api::*;

use crate::engine::{Engine, Frame, WindowId};
use crate::program::Size;

const MARGIN: f64 = 8.0;
const LETTER_SIZE: u8 = 13;
/// In a narrow window the letters shrink, rather than the lines get shorter than this.
const FEWEST_COLUMNS: usize = 48;
/// Rows that would cover more of the scene are left out, so that the game can still be seen.
const MOST_OF_HEIGHT: f64 = 0.75;
const FEWEST_ROWS: usize = 5;

#[derive(Default)]
pub(super) struct Notices {
    compile_error: Option<String>,
    crash: Option<String>,
    /// Each window's last picture and its size. A program that has crashed may draw no other.
    pictures: BTreeMap<WindowId, (Image, Size)>,
    /// The windows that show the notice of now.
    up_to_date: BTreeSet<WindowId>,
}

impl Notices {
    pub fn set_crash(&mut self, report: Option<String>) {
        self.crash = report;
        self.up_to_date.clear();
    }

    /// The window's last picture under the notice. `size` is for one that has had no picture.
    fn frame(&mut self, window: WindowId, size: Size) -> Frame {
        self.up_to_date.insert(window);
        let (picture, size) = self.pictures.get(&window).cloned().unwrap_or((empty_image(), size));
        let crash = self.crash.as_ref().filter(|_| window != WindowId::Inspector);
        let picture = match self.compile_error.as_ref().or(crash) {
            Some(words) => overlay_xy(banner(words, size), 0, 0, picture),
            None => picture,
        };
        Frame { window, picture, size }
    }
}

impl Engine {
    /// Shows why the next build has failed, or takes that away.
    pub fn show_compile_error(&mut self, error: Option<String>) {
        if let Some(watch) = self.watch.as_mut().filter(|it| it.notices.compile_error != error) {
            watch.notices.compile_error = error;
            watch.notices.up_to_date.clear();
        }
    }

    pub(in crate::engine) fn next_frame_under_watch(&mut self) -> Result<Option<Frame>, Error> {
        let drawn = loop {
            match self.next_drawn_frame() {
                Ok(drawn) => break drawn,
                Err(error) => self.hold_crash(error)?,
            }
        };
        let Some(notices) = self.watch.as_mut().map(|watch| &mut watch.notices) else {
            return Ok(drawn);
        };
        if let Some(Frame { window, picture, size }) = drawn {
            notices.pictures.insert(window, (picture, size));
            return Ok(Some(notices.frame(window, size)));
        }
        let worlds = self.runs.iter().filter(|run| run.has_window);
        let inspector = self.inspector.as_ref().map(|_| (WindowId::Inspector, (1, 1)));
        let mut windows = worlds.map(|run| (WindowId::Program(run.id), run.size)).chain(inspector);
        let stale = windows.find(|(window, _)| !notices.up_to_date.contains(window));
        Ok(stale.map(|(window, size)| notices.frame(window, size)))
    }
}

/// `words` on red, across the top of a scene. Its columns stay as rustc lined them up.
fn banner(words: &str, (width, height): Size) -> Image {
    let row = |letters: &str| text_font(letters, LETTER_SIZE, WHITE, Font::MONO);
    let (room, letter_width) =
        ((width as f64 - 2.0 * MARGIN).max(1.0), image_width(&row(&"0".repeat(100))) / 100.0);
    let columns = ((room / letter_width) as usize).max(FEWEST_COLUMNS);
    let rows_that_fit = (height as f64 * MOST_OF_HEIGHT - 2.0 * MARGIN) / image_height(&row("0"));
    let most_rows = (rows_that_fit as usize).max(FEWEST_ROWS);
    let mut rows = Vec::new();
    for line in words.trim_end().lines() {
        let letters: Vec<char> = escape(line).chars().collect();
        let parts = letters.chunks(columns).take(most_rows - rows.len());
        rows.extend(parts.map(|part| row(&String::from_iter(part))));
    }
    let rows = above_align(XPlace::Left, rows);
    let rows = scale((room / image_width(&rows).max(1.0)).min(1.0), rows);
    let paper = rectangle(width, image_height(&rows) + 2.0 * MARGIN, Solid, DARK_RED);
    place_image_align(rows, MARGIN, MARGIN, XPlace::Left, YPlace::Top, paper)
}
