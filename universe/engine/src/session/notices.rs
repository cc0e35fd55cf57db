//! Shows a compiler's error, or a crash, over the windows' pictures.

use std::collections::BTreeMap;

use universe_base::plain_text::escape;
use universe_image::CAPTION_FONT;
use universe_image::api::*;

use super::{Frame, WindowId};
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
    pub compile_error: Option<String>,
    shown: BTreeMap<WindowId, Shown>,
}

/// A window's last picture, for a program that has crashed may draw no other, and its notice.
struct Shown {
    picture: Image,
    size: Size,
    notice: Option<String>,
}

impl Notices {
    /// `frame`, under the notice of now if there is one.
    pub fn over(&mut self, frame: Frame, crash: Option<&str>) -> Frame {
        let Frame { window, picture, size } = frame;
        let notice = self.notice_for(window, crash).map(str::to_owned);
        let with_notice = match &notice {
            Some(words) => overlay_xy(banner(words, size), 0, 0, picture.clone()),
            None => picture.clone(),
        };
        self.shown.insert(window, Shown { picture, size, notice });
        Frame { window, picture: with_notice, size }
    }

    /// A frame for one of the `windows` whose notice has changed. Its size is for one with no picture.
    pub fn over_stale(
        &mut self,
        mut windows: impl Iterator<Item = (WindowId, Size)>,
        crash: Option<&str>,
    ) -> Option<Frame> {
        let (window, size) = windows.find(|(window, _)| {
            let shown = self.shown.get(window).and_then(|shown| shown.notice.as_deref());
            shown != self.notice_for(*window, crash)
        })?;
        let frame = match self.shown.remove(&window) {
            Some(Shown { picture, size, .. }) => Frame { window, picture, size },
            None => Frame { window, picture: empty_image(), size },
        };
        Some(self.over(frame, crash))
    }

    fn notice_for<'a>(&'a self, window: WindowId, crash: Option<&'a str>) -> Option<&'a str> {
        self.compile_error.as_deref().or(crash.filter(|_| window != WindowId::Inspector))
    }
}

/// `words` on red, across the top of a scene. Its columns stay as rustc lined them up.
fn banner(words: &str, (width, height): Size) -> Image {
    let row = |letters: &str| text_font(letters, LETTER_SIZE, WHITE, CAPTION_FONT);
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
