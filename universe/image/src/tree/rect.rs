//! Upright rectangles.

use universe_base::posn::Posn;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

// Unlike `f64::min` and `max`, these are one instruction each.
fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn most(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

impl Rect {
    /// Adds nothing to a union.
    pub const NOTHING: Rect = Rect {
        left: f64::INFINITY,
        top: f64::INFINITY,
        right: f64::NEG_INFINITY,
        bottom: f64::NEG_INFINITY,
    };

    pub fn between(a: Posn, b: Posn) -> Rect {
        Rect {
            left: least(a.x, b.x),
            top: least(a.y, b.y),
            right: most(a.x, b.x),
            bottom: most(a.y, b.y),
        }
    }

    pub fn of_size(size: Posn) -> Rect {
        Rect { left: 0.0, top: 0.0, right: size.x, bottom: size.y }
    }

    pub fn around(points: impl IntoIterator<Item = Posn>) -> Rect {
        points
            .into_iter()
            .fold(Rect::NOTHING, |rect, point| rect.union(Rect::between(point, point)))
    }

    pub fn origin(self) -> Posn {
        Posn { x: self.left, y: self.top }
    }

    pub fn size(self) -> Posn {
        Posn { x: most(self.right - self.left, 0.0), y: most(self.bottom - self.top, 0.0) }
    }

    /// Clockwise on the screen, from the top left.
    pub fn corners(self) -> [Posn; 4] {
        let Rect { left, top, right, bottom } = self;
        [
            Posn { x: left, y: top },
            Posn { x: right, y: top },
            Posn { x: right, y: bottom },
            Posn { x: left, y: bottom },
        ]
    }

    pub fn union(self, other: Rect) -> Rect {
        Rect {
            left: least(self.left, other.left),
            top: least(self.top, other.top),
            right: most(self.right, other.right),
            bottom: most(self.bottom, other.bottom),
        }
    }

    /// Inside out, and so empty, if they don't meet.
    pub fn intersect(self, other: Rect) -> Rect {
        Rect {
            left: most(self.left, other.left),
            top: most(self.top, other.top),
            right: least(self.right, other.right),
            bottom: least(self.bottom, other.bottom),
        }
    }

    pub fn is_empty(self) -> bool {
        !(self.left < self.right && self.top < self.bottom)
    }

    pub fn contains(self, other: Rect) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }

    pub fn shifted(self, by: Posn) -> Rect {
        Rect {
            left: self.left + by.x,
            top: self.top + by.y,
            right: self.right + by.x,
            bottom: self.bottom + by.y,
        }
    }

    pub fn grown(self, by: f64) -> Rect {
        Rect {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    pub fn map(self, change: impl Fn(f64) -> f64) -> Rect {
        Rect {
            left: change(self.left),
            top: change(self.top),
            right: change(self.right),
            bottom: change(self.bottom),
        }
    }
}
