//! The inspector's buttons. Each stands for a key.

use super::panels::{Area, BUTTON_ROW, Panels};
use crate::event::Key;

pub(super) const PLAY: Key = Key::Char('p');

/// Each key with its label and its name. A small window breaks the label at the `|`.
const BUTTONS: [(Key, &str, &str); 10] = [
    (Key::Char('k'), "Previous|key", "K"),
    (Key::Up, "Previous|mark", "↑"),
    (Key::Left, "Back", "←"),
    (Key::Right, "Forward", "→"),
    (Key::Down, "Next|mark", "↓"),
    (Key::Char('a'), "Show all,|or fold", "A"),
    (Key::Enter, "Go on|from here", "Enter"),
    (Key::Char('s'), "Save|recording", "S"),
    (Key::Escape, "Back|to now", "Esc or F12"),
    (PLAY, "Play|slowly", "P"),
];

pub(super) struct Button {
    pub key: Key,
    pub label: &'static str,
    pub shortcut: &'static str,
    pub area: Area,
}

pub(super) fn buttons(panels: &Panels) -> impl Iterator<Item = Button> {
    BUTTONS.into_iter().enumerate().map(|(index, (key, label, shortcut))| {
        let area = match key {
            _ if panels.is_small() => in_small_window(index, panels),
            PLAY => Area::new(806.0, 570.0, 218.0, 24.0),
            _ => Area::new(16.0 + index as f64 * 112.75, 600.0, 106.0, 44.0),
        };
        Button { key, label, shortcut, area }
    })
}

fn in_small_window(index: usize, panels: &Panels) -> Area {
    const GAP: f64 = 6.0;
    let rows = panels.button_rows();
    let columns = BUTTONS.len() / rows;
    let step = (panels.width() + GAP) / columns as f64;
    let x = panels.margin() + (index % columns) as f64 * step;
    let y = panels.window.y - (rows - index / columns) as f64 * BUTTON_ROW;
    Area::new(x, y, step - GAP, BUTTON_ROW - GAP)
}
