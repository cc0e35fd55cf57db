//! Scaling, turning and flipping, one at a time and added up.

use super::{Fingerprint, Rect};
use crate::posn::Posn;

/// A linear map, given by where it takes one step right and one step down.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Matrix {
    pub x: Posn,
    pub y: Posn,
}

impl Matrix {
    pub const fn scaling(x: f64, y: f64) -> Matrix {
        Matrix { x: Posn { x, y: 0.0 }, y: Posn { x: 0.0, y } }
    }

    /// Counterclockwise on the screen, and exact for quarter turns.
    pub fn turning(degrees: f64) -> Matrix {
        let (sin, cos) = match degrees.rem_euclid(360.0) {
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
    pub fn bounds(self, size: Posn) -> Rect {
        let (across, down) = (self.x * size.x, self.y * size.y);
        Rect::between(Posn::default(), across + down).union(Rect::between(across, down))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Warp {
    Scale(f64, f64),
    Rotate(f64),
    FlipHorizontal,
    FlipVertical,
}

impl Warp {
    pub fn matrix(self) -> Matrix {
        match self {
            Warp::Scale(x, y) => Matrix::scaling(x, y),
            Warp::Rotate(degrees) => Matrix::turning(degrees),
            Warp::FlipHorizontal => Matrix::scaling(-1.0, 1.0),
            Warp::FlipVertical => Matrix::scaling(1.0, -1.0),
        }
    }

    /// The most that it lengthens anything by.
    pub fn stretch(self) -> f64 {
        if let Warp::Scale(x, y) = self { x.max(y) } else { 1.0 }
    }
}

/// All the warps above a shape.
///
/// A matrix is not enough: Racket moves a shape's points, but keeps its pen round and the angles
/// of its curves unstretched.
#[derive(Clone, Copy)]
pub(crate) struct Lens {
    pub matrix: Matrix,
    /// No length grows by more than this.
    pub stretch: f64,
    /// The turns and flips alone take an angle to `turn + handedness * angle`.
    pub turn: f64,
    pub handedness: f64,
    /// Whether there is any turn or flip.
    pub turned: bool,
    /// Pens grow by the mean of the two factors of each unbroken run of scalings.
    pen_factors: Posn,
}

impl Lens {
    pub const PLAIN: Lens = Lens {
        matrix: Matrix::scaling(1.0, 1.0),
        stretch: 1.0,
        turn: 0.0,
        handedness: 1.0,
        turned: false,
        pen_factors: Posn { x: 1.0, y: 1.0 },
    };

    /// The lens for what lies inside `warp`.
    pub fn with(&self, warp: Warp) -> Lens {
        let lens = Lens {
            matrix: self.matrix.after(warp.matrix()),
            stretch: self.stretch * warp.stretch(),
            ..*self
        };
        let (turn, handedness) = match warp {
            Warp::Scale(x, y) => {
                return Lens { pen_factors: Matrix::scaling(x, y).apply(self.pen_factors), ..lens };
            }
            Warp::Rotate(degrees) => (degrees, 1.0),
            Warp::FlipHorizontal => (180.0, -1.0),
            Warp::FlipVertical => (0.0, -1.0),
        };
        Lens {
            turn: (self.turn + self.handedness * turn).rem_euclid(360.0),
            handedness: self.handedness * handedness,
            turned: true,
            pen_factors: Posn { x: self.pen_factor(), y: self.pen_factor() },
            ..lens
        }
    }

    pub fn pen_factor(&self) -> f64 {
        (self.pen_factors.x + self.pen_factors.y) / 2.0
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let start = Fingerprint::of(self.turned).matrix(self.matrix);
        start.number(self.turn).number(self.pen_factor())
    }
}
