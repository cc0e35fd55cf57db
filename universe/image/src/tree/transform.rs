//! Scaling, turning and flipping, one at a time and added up.

use universe_base::posn::Posn;

use super::matrix::within_a_turn;
use super::{Fingerprint, Matrix};

/// What one call of `scale`, `rotate` or a flip does.
#[derive(Clone, Copy)]
pub(crate) enum TransformStep {
    Scale(f64, f64),
    Rotate(f64),
    FlipHorizontal,
    FlipVertical,
}

impl TransformStep {
    pub fn matrix(self) -> Matrix {
        match self {
            TransformStep::Scale(x, y) => Matrix::scaling(x, y),
            TransformStep::Rotate(degrees) => Matrix::turning(degrees),
            TransformStep::FlipHorizontal => Matrix::scaling(-1.0, 1.0),
            TransformStep::FlipVertical => Matrix::scaling(1.0, -1.0),
        }
    }

    pub fn fingerprint(self) -> Fingerprint {
        match self {
            // Its matrix takes a sine and a cosine.
            TransformStep::Rotate(degrees) => {
                Fingerprint::of("turn").number(within_a_turn(degrees))
            }
            _ => Fingerprint::of("warp").matrix(self.matrix()),
        }
    }

    /// The most that it lengthens anything by.
    pub fn stretch(self) -> f64 {
        if let TransformStep::Scale(x, y) = self { x.max(y) } else { 1.0 }
    }
}

/// All the transform steps above a shape.
///
/// A matrix is not enough: Racket moves a shape's points, but keeps its pen round and the angles
/// of its curves unstretched.
#[derive(Clone, Copy)]
pub(crate) struct Transform {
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

impl Transform {
    pub const IDENTITY: Transform = Transform {
        matrix: Matrix::scaling(1.0, 1.0),
        stretch: 1.0,
        turn: 0.0,
        handedness: 1.0,
        turned: false,
        pen_factors: Posn { x: 1.0, y: 1.0 },
    };

    /// The transform for what lies inside `step`.
    pub fn with(&self, step: TransformStep) -> Transform {
        let transform = Transform {
            matrix: self.matrix.after(step.matrix()),
            stretch: self.stretch * step.stretch(),
            ..*self
        };
        let (turn, handedness) = match step {
            TransformStep::Scale(x, y) => {
                return Transform {
                    pen_factors: Matrix::scaling(x, y).apply(self.pen_factors),
                    ..transform
                };
            }
            TransformStep::Rotate(degrees) => (degrees, 1.0),
            TransformStep::FlipHorizontal => (180.0, -1.0),
            TransformStep::FlipVertical => (0.0, -1.0),
        };
        Transform {
            turn: within_a_turn(self.turn + self.handedness * turn),
            handedness: self.handedness * handedness,
            turned: true,
            pen_factors: Posn { x: self.pen_factor(), y: self.pen_factor() },
            ..transform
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
