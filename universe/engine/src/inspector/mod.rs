//! The inspector, which shows the picture, the event and the world at any moment of a run.

mod buttons;
mod listing;
mod panels;
mod parts;
mod snapshot;
mod timeline;
mod view;

use std::fmt::{self, Debug};
use std::rc::Rc;

pub use listing::wrap;
use listing::{Kind, Line};
pub use panels::{INSPECTOR_SIZE, TIMELINE_Y};
use panels::{Panels, ROW_HEIGHT};
pub use parts::quoted_length;
use snapshot::Snapshot;
use timeline::Timeline;
use universe_base::console::hold_back;
use universe_base::posn::{Posn, make_posn};
use universe_image::api::Image;
use universe_image::{FoundShape, shape_at};

use crate::event::{Event, Key, MouseEvent};
use crate::history::{GOES_DIFFERENTLY, Past, Seeker};
use crate::program::{Effects, Failure, Program, Size, Stopwatch};

/// While the user reads, it prepares this many steps back.
const STEPS_PREPARED: u64 = 40;
/// The past plays this many times as slowly, but waits no longer than `LONGEST_WAIT` seconds.
const SLOWNESS: f64 = 4.0;
const LONGEST_WAIT: f64 = 4.0;
const UNKNOWN: &str = "the run goes differently when it is repeated";

/// What the user wants of the engine.
#[derive(Debug, PartialEq)]
pub enum Request {
    Save,
    /// Print this, where its place can be clicked.
    Print(String),
    Close,
    /// Go on from this moment in the past.
    Resume(u64),
}

/// What the pointer has taken hold of.
#[derive(Clone, Copy)]
enum Drag {
    Timeline,
    /// At this height, when this line was the top one.
    Listing {
        y: f64,
        top_line: usize,
    },
}

/// What the inspector's window shows. A key only sets its goal, and `work` takes it there.
#[derive(Clone)]
pub struct Inspector {
    seeker: Seeker,
    timeline: Rc<Timeline>,
    panels: Panels,
    may_resume: bool,
    /// The moment that the user wants to see, unless it shows already.
    goal: Option<u64>,
    is_prepared: bool,
    snapshot: Rc<Snapshot>,
    /// The snapshot's picture, at the size of its panel.
    thumbnail: Result<Image, String>,
    /// The pixel of the scene that the pointer is on, and the shape that was clicked.
    pointer: Option<Posn>,
    found: Option<FoundShape>,
    is_playing: bool,
    lines: Rc<Vec<Line>>,
    shows_all: bool,
    /// The first of the lines that shows.
    top_line: usize,
    has_scrolled: bool,
    drag: Option<Drag>,
    status: String,
}

impl Inspector {
    pub fn new(past: Past, size: Size, may_resume: bool, stopwatch: Stopwatch) -> Inspector {
        Inspector {
            timeline: Rc::new(Timeline::of(&past)),
            goal: Some(past.last()),
            snapshot: Rc::new(Snapshot::without_world(past.last(), "", String::new())),
            seeker: Seeker::new(past, stopwatch),
            panels: Panels::new(size),
            thumbnail: Err(String::new()),
            pointer: None,
            found: None,
            is_playing: false,
            may_resume,
            is_prepared: false,
            lines: Rc::default(),
            shows_all: false,
            top_line: 0,
            has_scrolled: false,
            drag: None,
            status: String::new(),
        }
    }

    /// Takes `event`, and does at once all the work that it asks for. A tick does what is left.
    pub fn after(mut self, event: &Event) -> Inspector {
        self.handle(event);
        while self.goal.is_some() || (*event == Event::Tick && self.has_work()) {
            self.work();
        }
        self
    }

    pub fn draw(&self) -> Image {
        view::draw(self)
    }

    /// That of its window.
    pub fn size(&self) -> Size {
        (self.panels.window.x as usize, self.panels.window.y as usize)
    }

    pub fn set_status(&mut self, status: String) {
        self.status = status;
    }

    /// Shows the report of a crash above all else.
    pub fn set_crash(&mut self, report: &str) {
        self.panels.crash = report.to_owned();
        self.goal = Some(self.moment());
    }

    /// While the past plays, the seconds until `play_on` is due.
    pub fn time_to_next(&self, tick_period: f64) -> Option<f64> {
        let seconds = self.past().events().seconds_after(self.moment(), tick_period);
        self.is_playing.then_some((SLOWNESS * seconds).min(LONGEST_WAIT))
    }

    pub fn play_on(&mut self) {
        self.go_to(self.moment() + 1);
        self.is_playing = self.moment() < self.past().last();
    }

    /// The program at a moment that the user wants to go on from.
    pub fn program_at(&mut self, moment: u64) -> Result<Program, Failure> {
        loop {
            if let Some(program) = self.seeker.seek(moment, moment)? {
                return program.try_clone();
            }
        }
    }

    pub fn has_work(&self) -> bool {
        self.goal.is_some() || !(self.is_prepared || self.is_playing)
    }

    /// Works for some milliseconds, and says whether there is something new to show.
    pub fn work(&mut self) -> bool {
        let Some(goal) = self.goal else {
            let moment = self.snapshot.moment;
            let earlier = moment.saturating_sub(STEPS_PREPARED).max(self.past().first());
            self.is_prepared = !matches!(self.seeker.seek(earlier, moment), Ok(None));
            return false;
        };
        match hold_back(|| self.find(goal)).0 {
            Ok(None) => {}
            Ok(Some(snapshot)) => self.show(snapshot),
            Err(failure) => {
                self.show(Snapshot::without_world(goal, UNKNOWN, failure.to_string()));
            }
        }
        true
    }

    /// The line below the picture.
    fn status(&self) -> String {
        match (self.goal, self.seeker.reached()) {
            (Some(goal), Some(reached)) if reached + 1 < goal => {
                format!("Going to event {goal}: {} more to repeat. Esc stops this.", goal - reached)
            }
            _ => self.status.clone(),
        }
    }

    fn past(&self) -> &Past {
        &self.seeker.past
    }

    fn find(&mut self, moment: u64) -> Result<Option<Snapshot>, Failure> {
        let earlier = moment.saturating_sub(1).max(self.past().first());
        let event = self.past().event_after(earlier).filter(|_| earlier < moment);
        let Some(before) = self.seeker.seek(earlier, moment)? else { return Ok(None) };
        let (before, mut effects) = (before.try_clone()?, Effects::default());
        let mut after = before.try_clone()?;
        if let Some(event) = &event {
            after.step(event, &mut effects)?;
        }
        let (past, size) = (self.past(), self.panels.scene);
        let kept = past.checkpoint_for(moment);
        Ok(Some(if past.is_true(earlier, &before) && past.is_true(moment, &after) {
            Snapshot::new(moment, event, [&before, &after], &effects, size)
        } else if kept.moment == moment {
            // This world is known, but not what its event changed.
            Snapshot::new(
                moment,
                event,
                [&kept.program; 2].map(|it| &**it),
                &Effects::default(),
                size,
            )
        } else {
            Snapshot::without_world(moment, UNKNOWN, format!("This world is {GOES_DIFFERENTLY}."))
        }))
    }

    fn show(&mut self, snapshot: Snapshot) {
        self.thumbnail = snapshot.picture.clone().map(|picture| self.panels.thumbnail(&picture));
        self.snapshot = Rc::new(snapshot);
        self.found = None;
        self.is_prepared = false;
        self.goal = None;
        self.list();
    }

    fn list(&mut self) {
        let Snapshot { sent, before, after, .. } = &*self.snapshot;
        let columns = Panels::columns(self.panels.listing());
        self.lines = Rc::new(listing::list(sent, before, after, self.shows_all, columns));
        self.scroll_to_a_change();
    }

    pub fn handle(&mut self, event: &Event) -> Option<Request> {
        match *event {
            Event::Key(key) => self.press(key),
            Event::Mouse(kind, x, y) => self.point(x, y, kind),
            Event::DisplaySize(width, height) => {
                self.panels.fit(make_posn(width, height));
                self.goal = Some(self.moment());
                None
            }
            _ => None,
        }
    }

    /// The moment that shows, or soon will.
    pub fn moment(&self) -> u64 {
        self.goal.unwrap_or(self.snapshot.moment)
    }

    fn press(&mut self, key: Key) -> Option<Request> {
        let (moment, rows) = (self.moment(), self.panels.rows() as isize);
        match key {
            Key::Char('p' | 'P') if self.is_playing => self.is_playing = false,
            Key::Char('p' | 'P') => {
                if moment == self.past().last() {
                    self.go_to(self.timeline.input_before(moment));
                }
                self.is_playing = self.moment() < self.past().last();
            }
            Key::Left => self.go_to(moment.saturating_sub(1)),
            Key::Right => self.go_to(moment + 1),
            Key::Up => self.go_to(self.timeline.landmark_before(moment)),
            Key::Down => self.go_to(self.timeline.landmark_after(moment)),
            Key::Char('k' | 'K') => self.go_to(self.timeline.input_before(moment)),
            Key::Home => self.go_to(0),
            Key::End => self.go_to(u64::MAX),
            Key::WheelUp => self.scroll(-3),
            Key::WheelDown => self.scroll(3),
            Key::PageUp => self.scroll(-rows),
            Key::PageDown => self.scroll(rows),
            Key::Char('a' | 'A') => {
                self.shows_all = !self.shows_all;
                self.list();
            }
            Key::Char('s' | 'S') => return Some(Request::Save),
            Key::Escape if moment != self.snapshot.moment => self.go_to(self.snapshot.moment),
            Key::Escape => return Some(Request::Close),
            Key::Enter if moment == self.past().last() => return Some(Request::Close),
            Key::Enter if self.snapshot.moment == moment && self.snapshot.event == UNKNOWN => {
                self.status = "It cannot go on from a world that is not known.".to_owned();
            }
            Key::Enter if self.may_resume => return Some(Request::Resume(moment)),
            Key::Enter => {
                let why =
                    "A replay or a world with a server can look back, but not change the past.";
                self.status = why.to_owned();
            }
            _ => {}
        }
        None
    }

    fn point(&mut self, x: f64, y: f64, event: MouseEvent) -> Option<Request> {
        let (point, panels) = (make_posn(x, y), &self.panels);
        self.pointer = panels.in_scene(point).filter(|_| event != MouseEvent::Leave);
        let along = (x - panels.margin()) / panels.width();
        if event == MouseEvent::ButtonDown {
            let button = buttons::buttons(panels).find(|button| button.area.contains(point));
            self.drag = match button {
                Some(button) => return self.press(button.key),
                None if self.pointer.is_some() => return self.find_shape(),
                None if (y - panels.timeline_y()).abs() <= 22.0 => Some(Drag::Timeline),
                None if panels.listing().contains(point) => {
                    Some(Drag::Listing { y, top_line: self.top_line })
                }
                None => None,
            };
        }
        match self.drag {
            _ if event == MouseEvent::ButtonUp => self.drag = None,
            Some(Drag::Timeline) => self.go_to(self.timeline.moment_at(along)),
            Some(Drag::Listing { y: start, top_line }) => {
                self.top_line = top_line;
                self.scroll(((start - y) / ROW_HEIGHT).round() as isize);
            }
            None => {}
        }
        None
    }

    /// Says what made the shape under the pointer.
    fn find_shape(&mut self) -> Option<Request> {
        let (picture, point) = (self.snapshot.picture.as_ref().ok()?, self.pointer?);
        (self.found, self.is_playing) = (shape_at(picture, point), false);
        self.status = match &self.found {
            Some(FoundShape { made_at, expression, .. }) => {
                format!("{}:{} made {expression}", made_at.file(), made_at.line())
            }
            None => "There is no shape at that point.".to_owned(),
        };
        self.found.as_ref().map(|_| Request::Print(self.status.clone()))
    }

    /// It ends the playing.
    pub fn go_to(&mut self, moment: u64) {
        self.is_playing = false;
        let moment = moment.clamp(self.past().first(), self.past().last());
        if moment != self.moment() {
            self.goal = Some(moment);
            self.status.clear();
        }
    }

    fn scroll(&mut self, lines: isize) {
        self.has_scrolled = true;
        self.scroll_to(self.top_line.saturating_add_signed(lines));
    }

    fn scroll_to(&mut self, line: usize) {
        self.top_line = line.min(self.lines.len().saturating_sub(self.panels.rows()));
    }

    /// Scrolls to the first line that the event changed or sent, unless the user has scrolled to
    /// another of them.
    fn scroll_to_a_change(&mut self) {
        let is_news = |line: &Line| matches!(line.kind, Kind::Changed | Kind::Sent);
        let rows = self.panels.rows();
        let shows_one = self.lines.iter().skip(self.top_line).take(rows).any(is_news);
        match self.lines.iter().position(is_news) {
            Some(first) if !(self.has_scrolled && shows_one) => {
                self.scroll_to(first.saturating_sub(rows / 2));
            }
            _ => self.scroll_to(self.top_line),
        }
    }
}

impl Debug for Inspector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the inspector at moment {}", self.snapshot.moment)
    }
}

#[cfg(test)]
mod tests;
