//! Where the inspector has its parts. A crash takes room above them.
//!
//! On a phone the window is as large as the screen, so that the words keep their size.

use universe_base::posn::{Posn, make_posn};
use universe_image::Canvas;
use universe_image::api::*;

use super::listing::wrap;
use crate::program::Size;

/// That of its window, unless a page has less room.
pub const INSPECTOR_SIZE: Size = (1040, 660);
/// Where the timeline runs across a window of that size.
pub const TIMELINE_Y: f64 = 548.0;

pub(super) const ROW_HEIGHT: f64 = 16.0;
/// The width of a letter of code, as a share of its size.
pub(super) const LETTER_WIDTH: f64 = 0.6;
pub(super) const CODE_SIZE: f64 = 13.0;
/// In a small window, the height of a row of buttons with its gap.
pub(super) const BUTTON_ROW: f64 = 50.0;
/// A narrower window has the picture above the listing, and two rows of buttons.
const LEAST_WIDTH_FOR_TWO: f64 = 600.0;

/// A rectangle in the window.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub corner: Posn,
    pub size: Posn,
}

impl Area {
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Area {
        Area { corner: make_posn(x, y), size: make_posn(width, height) }
    }

    pub fn contains(self, point: Posn) -> bool {
        let Posn { x, y } = point - self.corner;
        (0.0..self.size.x).contains(&x) && (0.0..self.size.y).contains(&y)
    }
}

#[derive(Clone)]
pub(super) struct Panels {
    /// The size of the program's scene.
    pub scene: Size,
    pub window: Posn,
    /// The report of the crash that halts the program, or nothing.
    pub crash: String,
}

impl Panels {
    pub fn new(scene: Size) -> Panels {
        let window = make_posn(INSPECTOR_SIZE.0, INSPECTOR_SIZE.1);
        Panels { scene, window, crash: String::new() }
    }

    /// Makes the window fit `room`, as far as its parts allow.
    pub fn fit(&mut self, room: Posn) {
        let full = make_posn(INSPECTOR_SIZE.0, INSPECTOR_SIZE.1);
        let least_height = if room.x < LEAST_WIDTH_FOR_TWO { 420 } else { 300 };
        let has_room = room.x >= 0.9 * full.x && room.y >= 0.9 * full.y;
        let room = make_posn(room.x.floor(), room.y.floor());
        self.window =
            if has_room { full } else { room.clamp(make_posn(320, least_height), full * 2) };
    }

    pub fn is_small(&self) -> bool {
        self.window != make_posn(INSPECTOR_SIZE.0, INSPECTOR_SIZE.1)
    }

    fn is_narrow(&self) -> bool {
        self.window.x < LEAST_WIDTH_FOR_TWO
    }

    pub fn margin(&self) -> f64 {
        if self.is_small() { 8.0 } else { 16.0 }
    }

    /// The width between the margins.
    pub fn width(&self) -> f64 {
        self.window.x - 2.0 * self.margin()
    }

    /// The size of a crash's letters, and the height of its rows.
    pub fn crash_lettering(&self) -> (f64, f64) {
        if self.is_small() { (CODE_SIZE, ROW_HEIGHT) } else { (17.0, 22.0) }
    }

    pub fn crash_rows(&self) -> Vec<String> {
        let columns = self.width() / (LETTER_WIDTH * self.crash_lettering().0) - 1.0;
        let mut rows = wrap(&self.crash, columns as usize);
        let most = if self.is_small() { 4 } else { 9 };
        if rows.len() > most {
            rows.truncate(most - 1);
            rows.push("…".to_owned());
        }
        rows
    }

    pub fn height_of_crash(&self) -> f64 {
        match self.crash_rows().len() {
            0 => 0.0,
            rows => rows as f64 * self.crash_lettering().1 + 2.0 * self.margin(),
        }
    }

    pub fn button_rows(&self) -> usize {
        if self.is_narrow() { 2 } else { 1 }
    }

    pub fn timeline_y(&self) -> f64 {
        let buttons = BUTTON_ROW * self.button_rows() as f64;
        if self.is_small() { self.window.y - buttons - 24.0 } else { TIMELINE_Y }
    }

    /// Where the status goes. A narrow window has two rows for it.
    pub fn status_y(&self) -> f64 {
        self.timeline_y() - if self.is_narrow() { 52.0 } else { 38.0 }
    }

    /// The picture's panel, and the listing's.
    pub fn areas(&self) -> [Area; 2] {
        let (margin, width) = (self.margin(), self.width());
        let top = self.height_of_crash() + margin + if self.is_small() { 26.0 } else { 32.0 };
        let height = self.status_y() - 6.0 - top;
        if self.is_narrow() {
            let upper = (0.4 * height).floor();
            let lower = Area::new(margin, top + upper + margin, width, height - upper - margin);
            return [Area::new(margin, top, width, upper), lower];
        }
        let left = ((width - margin) * if self.is_small() { 0.4 } else { 0.5 }).floor();
        let right = Area::new(2.0 * margin + left, top, width - margin - left, height);
        [Area::new(margin, top, left, height), right]
    }

    pub fn picture(&self) -> Area {
        self.areas()[0]
    }

    pub fn listing(&self) -> Area {
        self.areas()[1]
    }

    /// How many lines of the listing show.
    pub fn rows(&self) -> usize {
        ((self.listing().size.y - 8.0) / ROW_HEIGHT) as usize
    }

    /// How many letters of code fit across `area`.
    pub fn columns(area: Area) -> usize {
        ((area.size.x - 22.0) / (LETTER_WIDTH * CODE_SIZE)) as usize
    }

    fn zoom(&self) -> f64 {
        let size = self.picture().size;
        (size.x / self.scene.0 as f64).min(size.y / self.scene.1 as f64).min(2.0)
    }

    fn size_of_picture(&self) -> Size {
        let length = |side: usize| (side as f64 * self.zoom()).round().max(1.0) as usize;
        (length(self.scene.0), length(self.scene.1))
    }

    /// Where a point of the scene lies in the inspector's window.
    pub fn in_window(&self, point: Posn) -> Posn {
        let (Area { corner, size }, (width, height)) = (self.picture(), self.size_of_picture());
        let spare = (size - make_posn(width, height)) / 2;
        corner + make_posn(spare.x.floor(), spare.y.floor()) + point * self.zoom()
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
