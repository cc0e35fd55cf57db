//! Under `watch`, the line below the game that says how the tests went, and the window that it opens.
//!
//! The command words them. Each row of its file is a kind, a tab and a text, and the first is the line.

use std::fs;
use std::path::{Path, PathBuf};

use universe_base::plain_text::escape;
use universe_engine::input::{Button, InputOptions, RawInput};
use universe_engine::inspector::wrap;
use universe_engine::program::{DisplayMode, Size};
use universe_engine::session::{Frame, WindowChange, WindowId, WindowSettings};
use universe_image::api::*;
use universe_image::{CAPTION_FONT, from_png};

pub(super) const LINE_HEIGHT: usize = 24;
const KEY: &str = "F6";
const SIZE: Size = (660, 520);
const MARGIN: f64 = 12.0;
const COLUMNS: usize = 80;
const PICTURE_SIDE: f64 = 200.0;
const SCROLL_STEP: f64 = 54.0;
const GROUND: Color = Color::rgb(28, 31, 38);

pub(super) struct TestResults {
    folder: PathBuf,
    text: String,
    /// The window that has the line, and its latest frame.
    game: Option<WindowId>,
    game_frame: Option<(Image, Size)>,
    is_pointer_on_line: bool,
    /// While the window is open, all its rows, and how far they are scrolled.
    details: Option<Image>,
    scrolled: f64,
    stale: Vec<WindowId>,
    change: Option<WindowChange>,
}

impl TestResults {
    pub fn new(folder: &Path) -> TestResults {
        let mut results = TestResults {
            folder: folder.to_owned(),
            text: String::new(),
            game: None,
            game_frame: None,
            is_pointer_on_line: false,
            details: None,
            scrolled: 0.0,
            stale: Vec::new(),
            change: None,
        };
        results.read();
        if folder.join("tests-open").exists() {
            results.toggle();
        }
        results
    }

    pub fn read(&mut self) {
        let text = fs::read_to_string(self.folder.join("tests")).unwrap_or_default();
        if text != self.text {
            self.text = text;
            self.details = self.details.take().map(|_| self.draw_details());
            self.scroll(0.0);
            self.stale.extend(self.game);
        }
    }

    /// The first window of a program gets room for the line.
    pub fn make_room(&mut self, id: WindowId, settings: &mut WindowSettings) {
        if matches!(id, WindowId::Program(_)) && *self.game.get_or_insert(id) == id {
            settings.size.1 += LINE_HEIGHT;
        }
    }

    /// The window beside which that of the tests belongs.
    pub fn game(&self) -> Option<WindowId> {
        self.game
    }

    /// What is to happen to the window of the tests.
    pub fn take_change(&mut self) -> Option<WindowChange> {
        self.change.take()
    }

    /// Says whether `input` was meant for the tests, and so is no program's.
    pub fn take_input(&mut self, id: WindowId, input: &RawInput) -> bool {
        match (id, input) {
            (_, RawInput::KeyDown { name, .. }) if name == KEY => self.toggle(),
            (WindowId::Tests, RawInput::KeyDown { name, .. }) => match name.as_str() {
                "Escape" => self.toggle(),
                "ArrowUp" => self.scroll(-SCROLL_STEP),
                "ArrowDown" => self.scroll(SCROLL_STEP),
                "PageUp" => self.scroll(-8.0 * SCROLL_STEP),
                "PageDown" => self.scroll(8.0 * SCROLL_STEP),
                _ => {}
            },
            (WindowId::Tests, RawInput::WheelTurned { down, .. }) => {
                self.scroll(down * SCROLL_STEP)
            }
            (WindowId::Tests, _) => {}
            _ if self.game != Some(id) => return false,
            (_, RawInput::ButtonDown(Button::Left)) if self.is_pointer_on_line => self.toggle(),
            (_, RawInput::MouseMoved(_, y)) => {
                self.is_pointer_on_line =
                    self.game_frame.as_ref().is_some_and(|it| *y >= it.1.1 as f64);
                return false;
            }
            _ => return false,
        }
        true
    }

    pub fn toggle(&mut self) {
        let sign = self.folder.join("tests-open");
        if self.details.take().is_some() {
            self.change = Some(WindowChange::Close);
            let _ = fs::remove_file(sign);
            return;
        }
        let _ = fs::write(sign, "");
        self.details = Some(self.draw_details());
        self.scroll(-self.scrolled);
        self.change = Some(WindowChange::Open(WindowSettings {
            title: "Tests".to_owned(),
            size: SIZE,
            mode: DisplayMode::Normal,
            input: InputOptions::default(),
            touch_keys: Vec::new(),
        }));
    }

    fn scroll(&mut self, pixels: f64) {
        let Some(details) = &self.details else { return };
        let most = (image_height(details) + 2.0 * MARGIN - SIZE.1 as f64).max(0.0);
        self.scrolled = (self.scrolled + pixels).clamp(0.0, most).round();
        self.stale.push(WindowId::Tests);
    }

    /// `frame`, with the line below it if it is the game's.
    pub fn with_line(&mut self, frame: Frame) -> Frame {
        if self.game != Some(frame.window) {
            return frame;
        }
        let Frame { window, picture, size: (width, height) } = frame;
        self.game_frame = Some((picture.clone(), (width, height)));
        let picture = overlay_xy(self.draw_line(width as f64), 0, -(height as f64), picture);
        Frame { window, picture, size: (width, height + LINE_HEIGHT) }
    }

    /// A frame for a window in which the results have changed.
    pub fn next_frame(&mut self) -> Option<Frame> {
        loop {
            let window = self.stale.pop()?;
            match (window, &self.details, self.game_frame.clone()) {
                (WindowId::Tests, Some(details), _) => {
                    let paper = rectangle(SIZE.0, SIZE.1, Solid, GROUND);
                    let picture = at(MARGIN, MARGIN - self.scrolled, details.clone(), paper);
                    return Some(Frame { window, picture, size: SIZE });
                }
                (WindowId::Program(_), _, Some((picture, size))) => {
                    return Some(self.with_line(Frame { window, picture, size }));
                }
                _ => {}
            }
        }
    }

    fn rows(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text.lines().filter_map(|row| row.split_once('\t'))
    }

    fn draw_line(&self, width: f64) -> Image {
        let (kind, words) = self.rows().next().unwrap_or_default();
        let ground = match kind {
            "passed" => DARK_GREEN,
            "failed" => FIREBRICK,
            "untested" => SADDLE_BROWN,
            _ => DIM_GRAY,
        };
        let (words, key) = (text(escape(words), 13, WHITE), text(KEY, 12, LIGHT_GRAY));
        let room = (width - image_width(&key) - 24.0).max(1.0);
        let words = scale((room / image_width(&words).max(1.0)).min(1.0), words);
        let (paper, middle) = (rectangle(width, LINE_HEIGHT, Solid, ground), LINE_HEIGHT / 2);
        let paper =
            place_image_align(key, width - 8.0, middle, XPlace::Right, YPlace::Center, paper);
        place_image_align(words, 8, middle, XPlace::Left, YPlace::Center, paper)
    }

    fn draw_details(&self) -> Image {
        let gap = || rectangle(0, 14, Solid, GROUND);
        let code = |words: &str, color| {
            let row = |row: String| text_font(row, 13, color, CAPTION_FONT);
            above_align(XPlace::Left, wrap(words, COLUMNS).into_iter().map(row))
        };
        let mut rows = Vec::new();
        for (kind, words) in self.rows() {
            rows.extend(match kind {
                _ if rows.is_empty() => vec![text(escape(words), 18, WHITE)],
                "heading" => vec![gap(), code(words, SALMON)],
                "untested" => vec![gap(), code(words, GOLD)],
                "expected" => vec![code(words, LIGHT_GREEN)],
                "got" => vec![code(words, LIGHT_PINK)],
                "pictures" => vec![gap(), self.draw_pictures(words)],
                _ => vec![code(words, LIGHT_GRAY)],
            });
        }
        above_align(XPlace::Left, rows)
    }

    /// Three files, whose names `tabs` has.
    fn draw_pictures(&self, tabs: &str) -> Image {
        let mut cells = Vec::new();
        for (name, label) in tabs.split('\t').zip(["got", "expected", "difference"]) {
            let Some(picture) =
                fs::read(self.folder.join(name)).ok().and_then(|png| from_png(&png))
            else {
                continue;
            };
            let (width, height) = (image_width(&picture), image_height(&picture));
            let picture = overlay([picture, rectangle(width, height, Solid, WHITE)]);
            let picture = scale((PICTURE_SIDE / width.max(height)).min(4.0), picture);
            cells.push(above_align(XPlace::Left, [picture, text(label, 13, LIGHT_GRAY)]));
            cells.push(rectangle(MARGIN, 0, Solid, GROUND));
        }
        beside_align(YPlace::Top, cells)
    }
}

fn at(x: f64, y: f64, image: Image, scene: Image) -> Image {
    place_image_align(image, x, y, XPlace::Left, YPlace::Top, scene)
}
