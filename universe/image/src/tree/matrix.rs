//! Linear maps of the plane.

use universe_base::posn::Posn;

use super::Rect;

/// A linear map, given by where it takes one step right and one step down.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Matrix {
    pub x: Posn,
    pub y: Posn,
}

/// From 0 up to 360. A remainder is slow, so it is left to negative and vast angles.
pub(super) fn within_a_turn(degrees: f64) -> f64 {
    let rest = degrees - 360.0 * f64::from((degrees / 360.0) as i32);
    if (0.0..360.0).contains(&rest) { rest } else { degrees.rem_euclid(360.0) }
}

impl Matrix {
    pub const fn scaling(x: f64, y: f64) -> Matrix {
        Matrix { x: Posn { x, y: 0.0 }, y: Posn { x: 0.0, y } }
    }

    /// Counterclockwise on the screen, and exact for quarter turns.
    pub fn turning(degrees: f64) -> Matrix {
        let (sin, cos) = match within_a_turn(degrees) {
            0.0 => (0.0, 1.0),
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            degrees => degrees.to_radians().sin_cos(),
        };
        Matrix { x: Posn { x: cos, y: -sin }, y: Posn { x: sin, y: cos } }
    }

    pub fn apply(self, point: Posn) -> Posn {
        Posn {
            x: self.x.x * point.x + self.y.x * point.y,
            y: self.x.y * point.x + self.y.y * point.y,
        }
    }

    /// The map that does `inner` first.
    pub fn after(self, inner: Matrix) -> Matrix {
        Matrix { x: self.apply(inner.x), y: self.apply(inner.y) }
    }

    pub fn times(self, factor: f64) -> Matrix {
        Matrix { x: self.x * factor, y: self.y * factor }
    }

    pub fn inverse(self) -> Matrix {
        let Matrix { x, y } = self;
        Matrix { x: Posn { x: y.y, y: -x.y }, y: Posn { x: -y.x, y: x.x } }
            .times(1.0 / (x.x * y.y - x.y * y.x))
    }

    /// Whether upright rectangles stay upright.
    pub fn is_upright(self) -> bool {
        (self.x.y == 0.0 && self.y.x == 0.0) || (self.x.x == 0.0 && self.y.y == 0.0)
    }

    /// The bounds of the box from the origin to `size`, once mapped.
    #[inline]
    pub fn bounds(self, size: Posn) -> Rect {
        let (across, down) = (self.x * size.x, self.y * size.y);
        Rect::between(Posn::default(), across + down).union(Rect::between(across, down))
    }
}
