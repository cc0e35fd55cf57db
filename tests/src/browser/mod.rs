//! A real browser, and a person's eyes on the page in it.
//!
//! A window of the page has the number of its program in the launch, and the inspector has -1.

mod hands;
mod pages;
mod webdriver;

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;
use universe::prelude::*;

use crate::{wait_until, workspace};
pub use pages::page;
use webdriver::Session;

/// What a [`Browser`] runs on. Only Chromium can be a phone, or have a density other than 1.
#[derive(Clone, Copy)]
pub struct Screen {
    /// The page's width and height, in CSS pixels.
    pub size: (u32, u32),
    /// The screen's pixels for each of those.
    pub density: u32,
    /// Whether it has fingers in place of a mouse.
    pub is_phone: bool,
}

impl Screen {
    /// It shows each of the games at the size of its scenes, but enlarges the platformer.
    pub const LAPTOP: Screen = Screen { size: (1366, 720), density: 1, is_phone: false };
    /// It shows the platformer at the size of its scene.
    pub const SMALL_LAPTOP: Screen = Screen { size: (1024, 600), ..Screen::LAPTOP };
    /// A phone, held upright.
    pub const PHONE: Screen = Screen { size: (390, 844), density: 3, is_phone: true };
    /// The same, on its side.
    pub const SIDEWAYS: Screen = Screen { size: (844, 390), ..Screen::PHONE };
}

/// A browser with one tab. Dropping it ends it.
pub struct Browser {
    session: Session,
    screen: Screen,
    downloads: TempDir,
}

impl Browser {
    /// Starts one.
    pub fn start(screen: Screen) -> Browser {
        let downloads = tempfile::tempdir().expect("a temporary folder");
        let browser =
            Browser { session: Session::start(screen, downloads.path()), screen, downloads };
        if !screen.is_phone {
            browser.resize(screen.size);
        }
        browser
    }

    /// Starts one on `file`, and waits for the page's first picture.
    #[track_caller]
    pub fn playing(screen: Screen, file: &Path) -> Browser {
        let browser = Browser::start(screen);
        browser.open_file(file);
        browser.wait_for_picture();
        browser
    }

    /// Goes to `url`.
    #[track_caller]
    pub fn open(&self, url: &str) {
        self.session.post("url", json!({"url": url}));
    }

    /// Opens a file from disk.
    #[track_caller]
    pub fn open_file(&self, file: &Path) {
        self.open(&format!("file://{}", file.display()));
    }

    /// Makes the page this wide and high.
    #[track_caller]
    pub fn resize(&self, (width, height): (u32, u32)) {
        let fits = || {
            let page = self.eval("return [innerWidth, innerHeight]");
            let window = self.session.get("window/rect");
            let number = |value: &Value| value.as_i64().expect("a whole number");
            let asked = json!({
                "width": number(&window["width"]) - number(&page[0]) + i64::from(width),
                "height": number(&window["height"]) - number(&page[1]) + i64::from(height),
            });
            self.session.post("window/rect", asked);
            (page == json!([width, height])).then_some(())
        };
        wait_until(|| format!("the page never is {width} by {height}"), fits);
    }

    /// Runs the body of a function in the page, which may `await`, and gives what it returns.
    #[track_caller]
    pub fn eval(&self, body: &str) -> Value {
        // A script of the page's own sees its top-level names, which Firefox hides from a driver.
        // But a page may forbid `eval`.
        let call = format!("(async () => {{ {body} }})()");
        let script = format!(
            "try {{ window.eval('0') }} catch {{ return {call} }} return window.eval({})",
            json!(call)
        );
        self.session.post("execute/sync", json!({"script": script, "args": []}))
    }

    /// Does `work` in the page's first frame.
    #[track_caller]
    pub fn in_frame<T>(&self, work: impl FnOnce() -> T) -> T {
        let frame = self.wait_for("document.querySelector('iframe')");
        self.command("frame", json!({ "id": frame }));
        let result = work();
        self.command("frame", json!({ "id": null }));
        result
    }

    /// Any command of WebDriver, by its path within the session.
    #[track_caller]
    pub fn command(&self, path: &str, body: Value) -> Value {
        self.session.post(path, body)
    }

    /// WebDriver's name for the tab.
    #[track_caller]
    pub fn window_handle(&self) -> Value {
        self.session.get("window")
    }

    /// A command of Chromium's DevTools protocol.
    #[track_caller]
    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.command("goog/cdp/execute", json!({"cmd": command, "params": parameters}))
    }

    /// Waits until `expression` is neither false nor missing, and gives its value.
    #[track_caller]
    pub fn wait_for(&self, expression: &str) -> Value {
        let look = || Some(self.eval(&format!("return {expression}")));
        let complaint = || format!("never true: {expression}\nThe page says: {}", self.text());
        wait_until(complaint, || look().filter(|value| !value.is_null() && *value != false))
    }

    /// Waits until each window has been drawn at its size.
    #[track_caller]
    pub fn wait_for_picture(&self) {
        self.wait_for(
            "windows.size > 0 && [...windows.values()].every(({ canvas, pixelWidth, pixelHeight }) =>
               canvas.width === pixelWidth && canvas.height === pixelHeight &&
               canvas.getContext('2d').getImageData(0, 0, 1, 1).data[3] > 0)",
        );
    }

    /// All the words that the page shows.
    pub fn text(&self) -> String {
        string(self.eval("return document.body.innerText"))
    }

    /// Waits until the page shows `words`, and gives all that it shows.
    #[track_caller]
    pub fn wait_for_text(&self, words: &str) -> String {
        let look = || Some(self.text()).filter(|text| text.contains(words));
        wait_until(|| format!("no {words:?} in:\n{}", self.text()), look)
    }

    /// The pixels of a window.
    #[track_caller]
    pub fn canvas(&self, window: i32) -> Image {
        let url =
            self.wait_for(&format!("windows.get({window})?.canvas.toDataURL().split(',')[1]"));
        bitmap(&BASE64_STANDARD.decode(string(url)).expect("it is base64"))
    }

    /// Waits until the pixels of a window are as `is_right` wants them.
    #[track_caller]
    pub fn wait_to_see(&self, what: &str, window: i32, is_right: impl Fn(&Image) -> bool) {
        let last = RefCell::new(empty_image());
        let look = || {
            *last.borrow_mut() = self.canvas(window);
            is_right(&last.borrow()).then_some(())
        };
        let complaint = || {
            let file = picture_file("unexpected");
            save_image(&last.borrow(), &file);
            format!("{what} never shows; see {}. The page says: {}", file.display(), self.text())
        };
        wait_until(complaint, look);
    }

    /// The latest recording of a program, so far.
    #[track_caller]
    pub fn recording(&self, program: i32) -> String {
        string(self.wait_for(&format!(
            "recordingsOf({program}).map((file) => decoder.decode(file.bytes())).pop()"
        )))
    }

    /// Waits until the recording of a program holds `text`, and gives it all.
    #[track_caller]
    pub fn wait_for_event(&self, program: i32, text: &str) -> String {
        let look = || Some(self.recording(program)).filter(|recording| recording.contains(text));
        wait_until(|| format!("no {text} in:\n{}", self.recording(program)), look)
    }

    /// Waits until the page has saved a file of this name, and gives its path.
    #[track_caller]
    pub fn download(&self, name: &str) -> PathBuf {
        let file = self.downloads.path().join(name);
        let is_whole = || fs::metadata(&file).ok().filter(|file| file.len() > 0);
        wait_until(|| format!("{name} is never saved"), is_whole);
        file
    }

    /// Saves what the whole page looks like as `target/pages/NAME.png`, for a person to judge.
    #[track_caller]
    pub fn photograph(&self, name: &str) {
        let png = BASE64_STANDARD.decode(string(self.session.get("screenshot")));
        fs::write(picture_file(name), png.expect("it is base64")).expect("it can be written");
    }
}

fn picture_file(name: &str) -> PathBuf {
    let folder = workspace().join("target").join("pages");
    fs::create_dir_all(&folder).expect("it can be made");
    folder.join(format!("{name}.png"))
}

#[track_caller]
fn string(value: Value) -> String {
    value.as_str().expect("a string").to_owned()
}
