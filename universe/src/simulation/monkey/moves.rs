//! What the monkey does. Any selection of its moves is something that a person could do too.

use std::collections::BTreeSet;

use universe_base::Generator;
use universe_base::posn::{Posn, make_posn};
use universe_engine::Run;
use universe_engine::event::{Event, Key, MouseEvent, ProgramId};
use universe_engine::program::Size;
use universe_engine::recording::RecordedLine;
use universe_engine::session::Session;
use universe_sexp::api::Sexp;

#[derive(Clone, PartialEq)]
pub(super) enum Move {
    Ticks(u64),
    /// Something done to this world.
    At(ProgramId, Action),
}

#[derive(Clone, PartialEq)]
pub(super) enum Action {
    Tap(Key),
    /// Presses the key, or releases it if it is held.
    Toggle(Key),
    Click(Posn),
    /// Presses the button, or releases it if it is held.
    Button(Posn),
    Point(Posn),
    RightClick(Posn),
    Forge(Sexp),
    Disconnect,
}

pub(super) struct Choices {
    pub keys: Vec<Key>,
    pub targets: Vec<Posn>,
    pub messages: Vec<Sexp>,
    pub disconnects: bool,
}

impl Default for Choices {
    fn default() -> Choices {
        let favourites = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space].repeat(7);
        let others = [Key::Enter, Key::Enter, Key::Backspace, Key::Escape, Key::Shift, Key::Tab];
        let typed = ('a'..='z').chain('0'..='9').chain("A.-ö".chars()).map(Key::Char);
        let keys = favourites.into_iter().chain(others).chain(typed).collect();
        Choices { keys, targets: Vec::new(), messages: Vec::new(), disconnects: false }
    }
}

fn pick<T: Clone>(items: &[T], chance: &mut Generator) -> Option<T> {
    (!items.is_empty()).then(|| items[chance.index(items.len())].clone())
}

impl Choices {
    pub fn choose(&self, session: &Session, held: &[Held], chance: &mut Generator) -> Move {
        let runs: Vec<&Run> = session.programs().collect();
        let playing: Vec<&Run> =
            runs.iter().copied().filter(|it| it.is_world() && !it.is_stopped()).collect();
        let has_time = runs.len() > 1 || runs[0].handles(&Event::Tick);
        if (!has_time || chance.below(5) >= 2)
            && let Some(run) = pick(&playing, chance)
        {
            for _ in 0..8 {
                if let Some(action) = self.action(run, &held[run.id().0], chance) {
                    return Move::At(run.id(), action);
                }
            }
        }
        let most = if chance.below(6) == 0 { 40 } else { 5 };
        Move::Ticks(1 + chance.below(most))
    }

    /// An action, if the one that chance picks means anything to `run`.
    fn action(&self, run: &Run, held: &Held, chance: &mut Generator) -> Option<Action> {
        let handles = |event| run.handles(&event);
        match chance.below(200) {
            0 => self.disconnects.then_some(Action::Disconnect),
            1..20 => pick(&self.messages, chance).map(Action::Forge),
            20..110 => {
                let held_keys: Vec<Key> = held.keys.iter().copied().collect();
                let key = pick(&self.keys, chance)?;
                let action = match chance.below(4) {
                    0 => Action::Toggle(key),
                    1 => Action::Toggle(pick(&held_keys, chance).unwrap_or(key)),
                    _ => Action::Tap(key),
                };
                (handles(Event::Key(key)) || handles(Event::Release(key))).then_some(action)
            }
            110..130 if handles(Event::RightClick(0.0, 0.0)) => {
                Some(Action::RightClick(inside(self.aim(run.size(), chance), run.size())))
            }
            _ => {
                let gestures = [Action::Click, Action::Button, Action::Point];
                let action = pick(&gestures, chance)?(self.aim(run.size(), chance));
                handles(Event::Mouse(MouseEvent::Move, 0.0, 0.0)).then_some(action)
            }
        }
    }

    /// A point of the scene, on its edge more often than by chance, and at times outside it.
    fn aim(&self, (width, height): Size, chance: &mut Generator) -> Posn {
        let target = pick(&self.targets, chance).filter(|_| chance.below(2) == 0);
        let mut along = |length: usize| match chance.below(20) {
            0 => 0.0,
            1 => length as f64 - 1.0,
            2 => chance.index(3 * length) as f64 - length as f64,
            _ => chance.index(length) as f64,
        };
        target.unwrap_or_else(|| make_posn(along(width), along(height)))
    }
}

/// What the monkey holds in one world.
#[derive(Clone, Default)]
pub(super) struct Held {
    keys: BTreeSet<Key>,
    pointer: Option<Posn>,
    button: bool,
    outside: bool,
    disconnected: bool,
}

impl Held {
    /// The lines that a real window or server would give for `action`.
    pub fn lines(&mut self, action: &Action, size: Size, has_server: bool) -> Vec<RecordedLine> {
        let events = match *action {
            Action::Tap(key) | Action::Toggle(key) if key.is_wheel() => vec![Event::Key(key)],
            Action::Tap(key) => {
                self.keys.remove(&key);
                vec![Event::Key(key), Event::Release(key)]
            }
            Action::Toggle(key) if self.keys.insert(key) => vec![Event::Key(key)],
            Action::Toggle(key) => self.keys.take(&key).map(Event::Release).into_iter().collect(),
            Action::Click(at) => {
                [self.toggle_button(at, size), self.toggle_button(at, size)].concat()
            }
            Action::Button(at) => self.toggle_button(at, size),
            Action::Point(at) => self.point(at, size),
            Action::RightClick(at) => {
                [self.point(at, size), vec![Event::RightClick(at.x, at.y)]].concat()
            }
            _ if self.disconnected => Vec::new(),
            Action::Forge(ref message) if has_server => {
                return vec![RecordedLine::Send(message.clone())];
            }
            Action::Forge(ref message) => vec![Event::Receive(message.clone())],
            Action::Disconnect => {
                self.disconnected = true;
                vec![Event::Disconnect(String::new())]
            }
        };
        events.into_iter().map(RecordedLine::Event).collect()
    }

    fn toggle_button(&mut self, at: Posn, size: Size) -> Vec<Event> {
        let at = if self.button { at } else { inside(at, size) };
        let mut events = self.point(at, size);
        self.button = !self.button;
        let kind = if self.button { MouseEvent::ButtonDown } else { MouseEvent::ButtonUp };
        events.push(Event::Mouse(kind, at.x, at.y));
        events
    }

    fn point(&mut self, at: Posn, size: Size) -> Vec<Event> {
        if self.pointer.replace(at) == Some(at) {
            return Vec::new();
        }
        let was_outside = std::mem::replace(&mut self.outside, inside(at, size) != at);
        let crossing = if self.outside { MouseEvent::Leave } else { MouseEvent::Enter };
        let motion = if self.button { MouseEvent::Drag } else { MouseEvent::Move };
        let mut events = Vec::new();
        if was_outside != self.outside {
            events.push(Event::Mouse(crossing, at.x, at.y));
        }
        if self.button || !self.outside {
            events.push(Event::Mouse(motion, at.x, at.y));
        }
        events
    }
}

fn inside(at: Posn, (width, height): Size) -> Posn {
    make_posn(at.x.clamp(0.0, width as f64 - 1.0), at.y.clamp(0.0, height as f64 - 1.0))
}
