//! The pixels of one window of the page.

use universe_engine::program::{DisplayMode, Size, TouchButtons};
use universe_engine::session::{Frame, WindowId, WindowSettings};
use universe_image::Canvas;
use universe_image::api::Image;

use super::pixels::PagePixels;
use crate::worker::messages::ToPage;

pub(super) struct Window {
    id: WindowId,
    scene: Size,
    buttons: TouchButtons,
    picture: Option<Image>,
    /// `None` until the page has laid the window out.
    canvas_size: Option<Size>,
    must_draw: bool,
    canvas: Canvas,
    shown: PagePixels,
}

impl Window {
    pub fn open(id: WindowId, settings: &WindowSettings) -> Window {
        let (title, size) = (&settings.title, settings.size);
        let fills_page = settings.mode == DisplayMode::Fullscreen;
        ToPage::Open { window: id, title, size, fills_page, input: settings.input }.post();
        let buttons: TouchButtons =
            settings.touch_keys.iter().map(|key| (*key, String::new())).collect();
        ToPage::TouchKeys(id, &buttons).post();
        Window {
            id,
            scene: size,
            buttons,
            picture: None,
            canvas_size: None,
            must_draw: false,
            canvas: Canvas::new(),
            shown: PagePixels::default(),
        }
    }

    pub fn show_buttons(&mut self, buttons: TouchButtons) {
        if buttons != self.buttons {
            ToPage::TouchKeys(self.id, &buttons).post();
            self.buttons = buttons;
        }
    }

    pub fn resize(&mut self, canvas_size: Size) {
        self.canvas_size = Some(canvas_size);
        self.must_draw = true;
    }

    /// Takes a new picture, and draws it.
    pub fn show(&mut self, frame: Frame) -> bool {
        if frame.size != self.scene {
            self.scene = frame.size;
            ToPage::SceneSize(self.id, frame.size).post();
        }
        self.picture = Some(frame.picture);
        self.must_draw = true;
        self.draw()
    }

    /// Sends the page the pixels that have changed, and says whether there was anything to draw.
    pub fn draw(&mut self) -> bool {
        let (Some(picture), Some(size)) = (&self.picture, self.canvas_size) else { return false };
        if !std::mem::take(&mut self.must_draw) {
            return false;
        }
        self.canvas.draw(picture, self.scene, size);
        let areas = self.shown.update(&self.canvas, size);
        if !areas.is_empty() {
            ToPage::Pixels {
                window: self.id,
                canvas: size,
                areas: &areas,
                rgba: self.shown.bytes(),
            }
            .post();
        }
        true
    }
}
