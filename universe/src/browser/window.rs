//! One window of the page: its pixels, and its keys and mouse.

use universe_engine::event::{Event, Key};
use universe_engine::input::InputState;
use universe_image::Canvas;
use universe_image::api::Image;

use super::messages::{ToPage, WindowMessage};
use super::pixels::PagePixels;
use crate::engine::{Run, WindowId, WindowSettings};
use crate::program::{DisplayMode, Size};

/// A phone shows these for a world that handles keys, and names none.
const USUAL_KEYS: [Key; 6] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::Enter];
const INSPECTOR_KEYS: [Key; 3] = [Key::Left, Key::Right, Key::Enter];

pub(super) struct Window {
    id: WindowId,
    input: InputState,
    held_touch_keys: Vec<Key>,
    scene: Size,
    picture: Option<Image>,
    /// `None` until the page has laid the window out.
    canvas_size: Option<Size>,
    must_draw: bool,
    canvas: Canvas,
    shown: PagePixels,
}

impl Window {
    pub fn open(id: WindowId, settings: &WindowSettings, runs: &[Run]) -> Window {
        let touch_keys = match id {
            WindowId::Program(program) => touch_keys(&runs[program.0]),
            WindowId::Inspector => INSPECTOR_KEYS.to_vec(),
        };
        let (title, size) = (&settings.title, settings.size);
        let fills_page = settings.mode == DisplayMode::Fullscreen;
        let has_inspector = settings.input.has_inspector;
        ToPage::Open { window: id, title, size, fills_page, has_inspector }.post();
        ToPage::TouchKeys(id, &touch_keys).post();
        Window {
            id,
            input: InputState::new(settings.input),
            held_touch_keys: Vec::new(),
            scene: size,
            picture: None,
            canvas_size: None,
            must_draw: false,
            canvas: Canvas::new(),
            shown: PagePixels::default(),
        }
    }

    /// What `message` means to the window's program.
    pub fn events_of(&mut self, message: WindowMessage) -> Vec<Event> {
        match message {
            WindowMessage::Resize(size) => {
                self.canvas_size = Some(size);
                self.must_draw = true;
            }
            WindowMessage::KeyDown { code, name } => self.input.key_down(&code, &name),
            WindowMessage::KeyUp { code } => self.input.key_up(&code),
            WindowMessage::TouchKeyDown(key) => {
                if !self.held_touch_keys.contains(&key) {
                    self.held_touch_keys.push(key);
                }
                return vec![Event::Key(key)];
            }
            WindowMessage::TouchKeyUp(key) => {
                let released = self.held_touch_keys.extract_if(.., |held| *held == key);
                return released.map(Event::Release).collect();
            }
            WindowMessage::FocusLost => self.input.focus_lost(),
            WindowMessage::MouseMove(x, y) => self.input.mouse_moved((x, y), self.scene),
            WindowMessage::MouseLeft => self.input.mouse_left(),
            WindowMessage::ButtonDown(button) => self.input.button_down(button),
            WindowMessage::ButtonUp(button) => self.input.button_up(button),
            WindowMessage::Wheel { right, down } => self.input.wheel_turned(right, down),
            WindowMessage::Inspect => return vec![Event::Key(Key::F(12))],
        }
        self.input.take_events()
    }

    pub fn set_picture(&mut self, picture: Image, scene: Size) {
        if scene != self.scene {
            self.scene = scene;
            ToPage::SceneSize(self.id, scene).post();
        }
        self.picture = Some(picture);
        self.must_draw = true;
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

fn touch_keys(world: &Run) -> Vec<Key> {
    if let Some(keys) = world.world_settings().and_then(|settings| settings.touch_keys.clone()) {
        return keys;
    }
    USUAL_KEYS.into_iter().filter(|&key| world.program.machine.handles(&Event::Key(key))).collect()
}
