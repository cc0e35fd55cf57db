//! Where the inspector has its picture and its listing. A crash takes room above them.

use universe_base::posn::{Posn, make_posn};
use universe_image::Canvas;
use universe_image::api::*;

use super::listing::wrap;
use crate::program::Size;

pub(super) const MARGIN: f64 = 16.0;
pub(super) const ROW_HEIGHT: f64 = 16.0;
pub(super) const CRASH_ROW_HEIGHT: f64 = 22.0;
const CRASH_COLUMNS: usize = 97;
const MOST_CRASH_ROWS: usize = 9;
const TOP: f64 = 48.0;
const FULL_SIZE: Posn = Posn { x: 496.0, y: 456.0 };

#[derive(Clone)]
pub(super) struct Panels {
    /// The size of the program's scene.
    pub scene: Size,
    /// The report of the crash that halts the program, in rows.
    pub crash: Vec<String>,
}

impl Panels {
    pub fn set_crash(&mut self, report: &str) {
        self.crash = wrap(report, CRASH_COLUMNS);
        if self.crash.len() > MOST_CRASH_ROWS {
            self.crash.truncate(MOST_CRASH_ROWS - 1);
            self.crash.push("…".to_owned());
        }
    }

    pub fn height_of_crash(&self) -> f64 {
        match self.crash.len() {
            0 => 0.0,
            rows => rows as f64 * CRASH_ROW_HEIGHT + 2.0 * MARGIN,
        }
    }

    pub fn top(&self) -> f64 {
        TOP + self.height_of_crash()
    }

    /// That of each of the two.
    pub fn size(&self) -> Posn {
        FULL_SIZE - make_posn(0, self.height_of_crash())
    }

    /// How many lines of the listing show.
    pub fn rows(&self) -> usize {
        ((self.size().y - 8.0) / ROW_HEIGHT) as usize
    }

    fn zoom(&self) -> f64 {
        (self.size().x / self.scene.0 as f64).min(self.size().y / self.scene.1 as f64).min(2.0)
    }

    fn size_of_picture(&self) -> Size {
        let length = |side: usize| (side as f64 * self.zoom()).round().max(1.0) as usize;
        (length(self.scene.0), length(self.scene.1))
    }

    /// Where a point of the scene lies in the inspector's window.
    pub fn in_window(&self, point: Posn) -> Posn {
        let (width, height) = self.size_of_picture();
        let spare = (self.size() - make_posn(width, height)) / 2;
        make_posn(MARGIN + spare.x.floor(), self.top() + spare.y.floor()) + point * self.zoom()
    }

    /// The pixel of the scene that shows at a point of the window, if one does.
    pub fn in_scene(&self, point: Posn) -> Option<Posn> {
        let Posn { x, y } = (point - self.in_window(Posn::default())) / self.zoom();
        let is_within = |value: f64, length: usize| (0.0..length as f64).contains(&value);
        let is_inside = is_within(x, self.scene.0) && is_within(y, self.scene.1);
        is_inside.then(|| make_posn(x.floor(), y.floor()))
    }

    /// `picture` as a window that fits the panel would show it. `scale` would show seams in it.
    pub fn thumbnail(&self, picture: &Image) -> Image {
        let ((width, height), mut canvas) = (self.size_of_picture(), Canvas::new());
        canvas.draw(picture, self.scene, (width, height));
        let channels = canvas.pixels().iter().map(|pixel| pixel.to_be_bytes());
        let colors = channels.map(|[_, red, green, blue]| make_color(red, green, blue));
        color_list_to_bitmap(colors, width, height)
    }
}
