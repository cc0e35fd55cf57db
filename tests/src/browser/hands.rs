//! Real key, mouse and touch events.

use serde_json::{Value, json};

use super::Browser;

/// WebDriver's characters for the keys that type none.
const KEYS: [(&str, char); 23] = [
    ("Backspace", '\u{e003}'),
    ("Tab", '\u{e004}'),
    ("Enter", '\u{e006}'),
    ("Shift", '\u{e008}'),
    ("Control", '\u{e009}'),
    ("Escape", '\u{e00c}'),
    ("Space", ' '),
    ("PageUp", '\u{e00e}'),
    ("PageDown", '\u{e00f}'),
    ("End", '\u{e010}'),
    ("Home", '\u{e011}'),
    ("Left", '\u{e012}'),
    ("Up", '\u{e013}'),
    ("Right", '\u{e014}'),
    ("Down", '\u{e015}'),
    ("Insert", '\u{e016}'),
    ("Delete", '\u{e017}'),
    ("F2", '\u{e032}'),
    ("F6", '\u{e036}'),
    ("F8", '\u{e038}'),
    ("F12", '\u{e03c}'),
    ("RightShift", '\u{e050}'),
    ("RightControl", '\u{e051}'),
];

impl Browser {
    /// Taps each of the keys in `script`, such as `a Left Space`. `+a` only presses, and `-a`
    /// only releases.
    #[track_caller]
    pub fn keys(&self, script: &str) {
        let mut actions = Vec::new();
        for word in script.split(' ') {
            let name = word.trim_start_matches(['+', '-']);
            let named = KEYS.iter().find(|(known, _)| *known == name);
            let value = named.map_or(name.to_owned(), |(_, key)| key.to_string());
            if !word.starts_with('-') {
                actions.push(json!({"type": "keyDown", "value": value}));
            }
            if !word.starts_with('+') {
                actions.push(json!({"type": "keyUp", "value": value}));
            }
        }
        self.perform(json!({"type": "key", "id": "keyboard", "actions": actions}));
    }

    /// Types `text`, a key for each letter.
    #[track_caller]
    pub fn type_text(&self, text: &str) {
        let tap =
            |letter: char| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": letter}));
        let actions: Vec<Value> = text.replace('\n', "\u{e006}").chars().flat_map(tap).collect();
        self.perform(json!({"type": "key", "id": "keyboard", "actions": actions}));
    }

    /// Clicks or taps in the page's frame, so many hundredths across and down what `element` gives.
    #[track_caller]
    pub fn press_in_frame(&self, element: &str, (across, down): (u8, u8)) {
        let point = |element: &str, across, down| {
            self.wait_for(&format!("Boolean({element})"));
            pair(&self.eval(&format!(
                "const box = {element}.getBoundingClientRect();
                 return [box.x + box.width * {across} / 100, box.y + box.height * {down} / 100];"
            )))
        };
        let (x, y) = self.in_frame(|| point(element, across, down));
        let (left, top) = point("document.querySelector('iframe')", 0, 0);
        let [press, release] =
            ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        self.point(vec![move_to((left + x, top + y)), press, release]);
    }

    /// Scrolls to the first element that `selector` finds, and clicks it.
    #[track_caller]
    pub fn click_on(&self, selector: &str) {
        self.wait_for(&format!("document.querySelector({selector:?}) !== null"));
        let found =
            self.session.post("element", json!({"using": "css selector", "value": selector}));
        let id =
            found.as_object().and_then(|it| it.values().next()?.as_str()).expect("it has an id");
        self.session.post(&format!("element/{id}/click"), json!({}));
    }

    /// Types a name at a hosted page's door, and presses the button that `selector` finds.
    #[track_caller]
    pub fn come_in(&self, name: &str, selector: &str) {
        self.click_on("#door-name");
        self.type_text(name);
        self.click_on(selector);
    }

    /// Moves the mouse to a point of a window's scene.
    #[track_caller]
    pub fn hover(&self, window: i32, point: (i32, i32)) {
        self.point(vec![move_to(self.in_page(window, point))]);
    }

    /// Presses at the first point of a window's scene, and lets go at the last. On a phone this is
    /// a finger, and elsewhere the left button.
    #[track_caller]
    pub fn press(&self, window: i32, points: &[(i32, i32)]) {
        self.press_button(0, window, points);
    }

    /// As [`press`](Self::press), with the middle button for 1, and the right one for 2.
    #[track_caller]
    pub fn press_button(&self, button: u8, window: i32, points: &[(i32, i32)]) {
        let mut actions: Vec<Value> =
            points.iter().map(|&point| move_to(self.in_page(window, point))).collect();
        actions.insert(1, json!({"type": "pointerDown", "button": button}));
        actions.push(json!({"type": "pointerUp", "button": button}));
        self.point(actions);
    }

    /// Turns the wheel over a window's scene, by so many pixels down.
    #[track_caller]
    pub fn scroll(&self, window: i32, point: (i32, i32), down: i32) {
        let (x, y) = self.in_page(window, point);
        let turn = json!({"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": down});
        self.perform(json!({"type": "wheel", "id": "wheel", "actions": [turn]}));
    }

    /// Clicks or taps the first button that shows, and whose words or tooltip begin with `label`.
    #[track_caller]
    pub fn click(&self, label: &str) {
        self.hold(&[label], 0);
    }

    /// Holds these buttons down together, a finger for each, for so many milliseconds.
    #[track_caller]
    pub fn hold(&self, labels: &[&str], milliseconds: u32) {
        let finger = |(number, label): (usize, &&str)| {
            let actions = vec![
                move_to(self.middle_of_button(label)),
                json!({"type": "pointerDown", "button": 0}),
                json!({"type": "pause", "duration": milliseconds}),
                json!({"type": "pointerUp", "button": 0}),
            ];
            self.pointer(number, actions)
        };
        let fingers: Vec<Value> = labels.iter().enumerate().map(finger).collect();
        self.session.post("actions", json!({"actions": fingers}));
    }

    /// Presses the first of these buttons, and slides over the others before it lets go.
    #[track_caller]
    pub fn slide(&self, labels: &[&str]) {
        let mut actions: Vec<Value> =
            labels.iter().map(|label| move_to(self.middle_of_button(label))).collect();
        actions.insert(1, json!({"type": "pointerDown", "button": 0}));
        actions.push(json!({"type": "pointerUp", "button": 0}));
        self.point(actions);
    }

    /// Presses a button of the title bar, which a phone has in its menu.
    #[track_caller]
    pub fn click_in_menu(&self, label: &str) {
        if self.screen.is_phone {
            self.click("Menu");
        }
        self.click(label);
    }

    #[track_caller]
    fn middle_of_button(&self, label: &str) -> (i64, i64) {
        pair(&self.wait_for(&format!(
            "[...document.querySelectorAll('button')]
               .filter((button) => (button.title || button.textContent).startsWith({label:?}))
               .map((button) => [button, button.getBoundingClientRect()])
               .map(([button, box]) => [button, box.x + box.width / 2, box.y + box.height / 2])
               .find(([button, x, y]) => button.contains(document.elementFromPoint(x, y)))
               ?.slice(1)"
        )))
    }

    #[track_caller]
    fn in_page(&self, window: i32, (x, y): (i32, i32)) -> (i64, i64) {
        // On a phone, a window of a launch may be behind its tab.
        let tab = format!(
            "const {{ frame }} = windows.get({window});
             return frame.hidden && frame.querySelector('h1').textContent;"
        );
        if let Some(title) = self.eval(&tab).as_str() {
            self.click(title);
        }
        pair(&self.eval(&format!(
            "const shown = windows.get({window}), box = shown.canvas.getBoundingClientRect();
             const zoom = box.width / shown.width;
             return [box.x + ({x} + 0.5) * zoom, box.y + ({y} + 0.5) * zoom];"
        )))
    }

    fn pointer(&self, number: usize, actions: Vec<Value>) -> Value {
        let kind = if self.screen.is_phone { "touch" } else { "mouse" };
        let (id, parameters) = (format!("{kind}{number}"), json!({"pointerType": kind}));
        json!({"type": "pointer", "id": id, "parameters": parameters, "actions": actions})
    }

    #[track_caller]
    fn point(&self, actions: Vec<Value>) {
        self.perform(self.pointer(0, actions));
    }

    #[track_caller]
    fn perform(&self, source: Value) {
        self.session.post("actions", json!({"actions": [source]}));
    }
}

fn move_to((x, y): (i64, i64)) -> Value {
    json!({"type": "pointerMove", "x": x, "y": y, "duration": 0})
}

fn pair(value: &Value) -> (i64, i64) {
    let whole = |value: &Value| value.as_f64().expect("a number").floor() as i64;
    (whole(&value[0]), whole(&value[1]))
}
