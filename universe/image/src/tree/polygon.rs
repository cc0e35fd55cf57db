//! Polygons, whose sides may bulge.

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_base::posn::Posn;

use super::{Matrix, Path, Step, Transform};

/// A corner of a polygon that bends the two sides that meet there. See [`make_pulled_point`].
///
/// A [`Posn`] converts, with `.into()`, to a corner that bends nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PulledPoint {
    /// How long the arriving side keeps its angle, as a share of its length.
    #[doc(alias = "pulled-point-lpull")]
    pub lpull: f64,
    /// How many degrees the arriving side is bent by.
    #[doc(alias = "pulled-point-langle")]
    pub langle: f64,
    /// How far to the right the corner is.
    #[doc(alias = "pulled-point-x")]
    pub x: f64,
    /// How far down the corner is.
    #[doc(alias = "pulled-point-y")]
    pub y: f64,
    /// How long the leaving side keeps its angle, as a share of its length.
    #[doc(alias = "pulled-point-rpull")]
    pub rpull: f64,
    /// How many degrees the leaving side is bent by.
    #[doc(alias = "pulled-point-rangle")]
    pub rangle: f64,
}

/// The corner at `x`, `y`, with a pull and an angle for the side before it and the side after it.
///
/// ```
/// let tip = make_pulled_point(0.5, 30, 30, 0, 0.5, -30);
/// let image = polygon([make_posn(0, 50).into(), tip, make_posn(60, 50).into()], Solid, TEAL);
/// assert_eq!((tip.x, image_height(&image)), (30.0, 50.0));
#[doc = shown!(make_pulled_point)]
#[track_caller]
pub fn make_pulled_point(
    lpull: impl Number,
    langle: impl Number,
    x: impl Number,
    y: impl Number,
    rpull: impl Number,
    rangle: impl Number,
) -> PulledPoint {
    let args = Arguments("make_pulled_point");
    PulledPoint {
        lpull: args.finite("lpull", lpull),
        langle: args.finite("langle", langle),
        x: args.finite("x", x),
        y: args.finite("y", y),
        rpull: args.finite("rpull", rpull),
        rangle: args.finite("rangle", rangle),
    }
}

impl From<Posn> for PulledPoint {
    fn from(Posn { x, y }: Posn) -> PulledPoint {
        PulledPoint { lpull: 0.0, langle: 0.0, x, y, rpull: 0.0, rangle: 0.0 }
    }
}

impl From<&Posn> for PulledPoint {
    fn from(posn: &Posn) -> PulledPoint {
        PulledPoint::from(*posn)
    }
}

impl From<&PulledPoint> for PulledPoint {
    fn from(point: &PulledPoint) -> PulledPoint {
        *point
    }
}

impl PulledPoint {
    pub(crate) fn posn(&self) -> Posn {
        Posn { x: self.x, y: self.y }
    }

    pub(crate) fn numbers(&self) -> [f64; 6] {
        [self.lpull, self.langle, self.x, self.y, self.rpull, self.rangle]
    }

    /// The expression that makes it.
    pub(crate) fn expression(&self) -> String {
        match self.numbers() {
            [0.0, 0.0, x, y, 0.0, 0.0] => format!("make_posn({})", number_list(&[x, y])),
            numbers => format!("make_pulled_point({})", number_list(&numbers)),
        }
    }
}

/// The function that made a polygon and the numbers that it was given, for `Debug`.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub name: &'static str,
    pub numbers: [Option<f64>; 4],
}

impl Call {
    pub fn new(args: Arguments, numbers: &[f64]) -> Call {
        Call { name: args.0, numbers: std::array::from_fn(|index| numbers.get(index).copied()) }
    }
}

pub(crate) struct Polygon {
    pub corners: Vec<PulledPoint>,
    /// Moves the corners into the image's box.
    pub shift: Posn,
    pub call: Call,
}

impl Polygon {
    fn sides(&self) -> impl Iterator<Item = (&PulledPoint, &PulledPoint)> {
        self.corners.iter().zip(self.corners[1..].iter().chain(&self.corners[..1]))
    }

    /// How far a side can stray from the straight line.
    pub fn bulge(&self) -> f64 {
        let bulge = |(from, to): (&PulledPoint, &PulledPoint)| {
            from.rpull.abs().max(to.lpull.abs()) * from.posn().distance(to.posn())
        };
        self.sides().map(bulge).fold(0.0, f64::max)
    }

    pub fn trace(&self, at: Posn, transform: &Transform, path: &mut Path) {
        let origin = at + transform.matrix.apply(self.shift);
        let place = |corner: &PulledPoint| origin + transform.matrix.apply(corner.posn());
        let bend =
            |side, degrees: f64| Matrix::turning(-transform.handedness * degrees).apply(side);
        path.0.push(Step::Move(place(&self.corners[0])));
        for (from, to) in self.sides() {
            let (start, end) = (place(from), place(to));
            path.0.push(if from.rpull == 0.0 && to.lpull == 0.0 {
                Step::Line(end)
            } else {
                let leaving = start + bend(end - start, from.rangle) * from.rpull;
                Step::Curve([leaving, end + bend(start - end, to.langle) * to.lpull, end])
            });
        }
        path.0.push(Step::Close);
    }
}

/// Seven digits are enough to read, and hide rounding errors.
pub(crate) fn number_list(numbers: &[f64]) -> String {
    let short =
        |number: &f64| format!("{:?}", *number as f32 + 0.0).trim_end_matches(".0").to_owned();
    numbers.iter().map(short).collect::<Vec<_>>().join(", ")
}
