//! Points of the plane, which double as vectors.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::number::Number;

/// A point, or the step from one point to another, in pixels.
///
/// Posns add and subtract, and a number multiplies or divides one. Where the library takes a
/// `Posn` it takes a `&Posn` too, such as a loop over a borrowed `Vec` gives.
///
/// ```
/// use universe::prelude::*;
///
/// let ball = make_posn(100, 200);
/// let velocity = make_posn(10, -100);
/// assert_eq!(ball + velocity * 0.5, make_posn(105, 150));
///
/// for coin in &vec![make_posn(103, 204)] {
///     assert_eq!(ball.distance(coin), 5.0);
///     assert_eq!(coin - ball, make_posn(3, 4));
///     assert_eq!(ball + coin * 2, make_posn(306, 608));
/// }
/// ```
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Posn {
    /// How far to the right.
    pub x: f64,
    /// How far down.
    pub y: f64,
}

/// The point `x` pixels to the right and `y` pixels down.
///
/// ```
/// # use universe::prelude::*;
/// assert_eq!(make_posn(3, 4.5), Posn { x: 3.0, y: 4.5 });
/// ```
pub fn make_posn(x: impl Number, y: impl Number) -> Posn {
    Posn { x: x.to_f64(), y: y.to_f64() }
}

impl Posn {
    /// How long this step is.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(make_posn(3, 4).length(), 5.0);
    /// ```
    #[inline]
    pub fn length(self) -> f64 {
        // Unlike `hypot`, `sqrt` gives the same bits on every system, which replay needs.
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// How far it is from here to `other`.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(make_posn(1, 1).distance(make_posn(4, 5)), 5.0);
    /// ```
    #[inline]
    pub fn distance(self, other: impl Borrow<Posn>) -> f64 {
        (*other.borrow() - self).length()
    }

    /// The point that lies `fraction` of the way from here to `other`.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(make_posn(0, 0).toward(make_posn(40, 80), 0.25), make_posn(10, 20));
    /// ```
    #[doc(alias = "lerp")]
    #[must_use]
    #[inline]
    pub fn toward(self, other: impl Borrow<Posn>, fraction: impl Number) -> Posn {
        self + (*other.borrow() - self) * fraction
    }

    /// The point nearest to this one in the box that has these two opposite corners.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let (top_left, bottom_right) = (make_posn(0, 0), make_posn(400, 300));
    /// assert_eq!(make_posn(-5, 120).clamp(top_left, bottom_right), make_posn(0, 120));
    /// assert_eq!(make_posn(50, 999).clamp(bottom_right, top_left), make_posn(50, 300));
    /// ```
    #[must_use]
    #[inline]
    pub fn clamp(self, corner: impl Borrow<Posn>, opposite: impl Borrow<Posn>) -> Posn {
        let (corner, opposite): (&Posn, &Posn) = (corner.borrow(), opposite.borrow());
        let between =
            |value: f64, one: f64, other: f64| value.max(one.min(other)).min(one.max(other));
        Posn { x: between(self.x, corner.x, opposite.x), y: between(self.y, corner.y, opposite.y) }
    }
}

/// One line even under `{:#?}`, which keeps a printed world short.
impl fmt::Debug for Posn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.precision() {
            Some(digits) => {
                write!(f, "Posn {{ x: {:.digits$?}, y: {:.digits$?} }}", self.x, self.y)
            }
            None => write!(f, "Posn {{ x: {:?}, y: {:?} }}", self.x, self.y),
        }
    }
}

/// Each operator, with a `Posn` or a `&Posn` on either side.
macro_rules! operators {
    ($($posn:ty),*) => {$(
        impl Add<$posn> for Posn {
            type Output = Posn;
            #[inline]
            fn add(self, other: $posn) -> Posn {
                make_posn(self.x + other.x, self.y + other.y)
            }
        }

        impl Add<$posn> for &Posn {
            type Output = Posn;
            #[inline]
            fn add(self, other: $posn) -> Posn {
                *self + other
            }
        }

        impl Sub<$posn> for Posn {
            type Output = Posn;
            #[inline]
            fn sub(self, other: $posn) -> Posn {
                make_posn(self.x - other.x, self.y - other.y)
            }
        }

        impl Sub<$posn> for &Posn {
            type Output = Posn;
            #[inline]
            fn sub(self, other: $posn) -> Posn {
                *self - other
            }
        }

        impl AddAssign<$posn> for Posn {
            #[inline]
            fn add_assign(&mut self, other: $posn) {
                *self = *self + other;
            }
        }

        impl SubAssign<$posn> for Posn {
            #[inline]
            fn sub_assign(&mut self, other: $posn) {
                *self = *self - other;
            }
        }

        impl Neg for $posn {
            type Output = Posn;
            #[inline]
            fn neg(self) -> Posn {
                make_posn(-self.x, -self.y)
            }
        }

        impl<N: Number> Mul<N> for $posn {
            type Output = Posn;
            #[inline]
            fn mul(self, factor: N) -> Posn {
                make_posn(self.x * factor.to_f64(), self.y * factor.to_f64())
            }
        }

        impl<N: Number> Div<N> for $posn {
            type Output = Posn;
            #[inline]
            fn div(self, divisor: N) -> Posn {
                make_posn(self.x / divisor.to_f64(), self.y / divisor.to_f64())
            }
        }
    )*};
}

operators!(Posn, &Posn);
