//! Lays a run out along a line, so that a long stretch of ticks takes little more room than a key.

use crate::event::{Event, MouseEvent};
use crate::history::{Entry, Past};
use crate::recording::RecordedLine;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Key,
    Mouse,
    Network,
    /// The first or the last moment.
    End,
}

impl Kind {
    fn of(entry: &Entry) -> Option<Kind> {
        let event = match entry {
            Entry::Message { .. } => return Some(Kind::Network),
            Entry::Line(RecordedLine::Event(event)) => event,
            Entry::Line(_) => return None,
        };
        match event {
            Event::Key(_) => Some(Kind::Key),
            Event::Mouse(MouseEvent::ButtonDown | MouseEvent::ButtonUp, ..) => Some(Kind::Mouse),
            Event::RightClick(..) => Some(Kind::Mouse),
            Event::Mouse(..) | Event::Release(_) | Event::DisplaySize(..) => None,
            _ => Some(Kind::Network),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Landmark {
    moment: u64,
    pub kind: Kind,
    /// From 0 to 1.
    pub along: f64,
}

pub(super) struct Timeline {
    /// In order, from the first moment to the last.
    pub landmarks: Vec<Landmark>,
}

impl Timeline {
    pub fn of(past: &Past) -> Timeline {
        let mut marked = vec![(past.first(), Kind::End)];
        for (moment, entry) in past.events().entries() {
            marked.extend(Kind::of(entry).map(|kind| (moment + 1, kind)));
        }
        marked.push((past.last(), Kind::End));

        let (mut landmarks, mut length, mut before) = (Vec::new(), 0.0, past.first());
        for (moment, kind) in marked {
            length += ((moment - before) as f64).sqrt();
            landmarks.push(Landmark { moment, kind, along: length });
            before = moment;
        }
        for landmark in &mut landmarks {
            landmark.along /= length.max(1.0);
        }
        Timeline { landmarks }
    }

    /// The last key or click before `moment`, or else the start.
    pub fn input_before(&self, moment: u64) -> u64 {
        let is_it = |mark: &&Landmark| mark.moment < moment && mark.kind != Kind::Network;
        self.landmarks.iter().rfind(is_it).unwrap_or(&self.landmarks[0]).moment
    }

    pub fn landmark_before(&self, moment: u64) -> u64 {
        self.around(|landmark| landmark.moment < moment).0.moment
    }

    pub fn landmark_after(&self, moment: u64) -> u64 {
        self.around(|landmark| landmark.moment <= moment).1.moment
    }

    pub fn along(&self, moment: u64) -> f64 {
        let (from, to) = self.around(|landmark| landmark.moment < moment);
        let share = (moment - from.moment) as f64 / (to.moment - from.moment).max(1) as f64;
        from.along + share * (to.along - from.along)
    }

    pub fn moment_at(&self, along: f64) -> u64 {
        let (from, to) = self.around(|landmark| landmark.along < along);
        let share = (along - from.along) / (to.along - from.along).max(f64::MIN_POSITIVE);
        from.moment + (share.clamp(0.0, 1.0) * (to.moment - from.moment) as f64).round() as u64
    }

    /// The last landmark that `is_before`, and the first that is not. At an end, that end twice.
    fn around(&self, is_before: impl Fn(&Landmark) -> bool) -> (Landmark, Landmark) {
        let index = self.landmarks.partition_point(is_before);
        (
            self.landmarks[index.saturating_sub(1)],
            self.landmarks[index.min(self.landmarks.len() - 1)],
        )
    }
}
