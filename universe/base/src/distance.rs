//! What `assert_within` can compare.

use std::fmt::Debug;

use crate::number::Number;
use crate::posn::Posn;

#[diagnostic::on_unimplemented(
    message = "`assert_within` compares two numbers or two posns, not `{Self}` with `{Other}`",
    note = "for a struct or a `Vec`, compare one field or item at a time"
)]
pub trait Distance<Other>: Debug {
    fn distance_to(&self, other: &Other) -> f64;
}

#[diagnostic::do_not_recommend]
impl<A: Number + Debug, B: Number> Distance<B> for A {
    fn distance_to(&self, other: &B) -> f64 {
        let (one, other) = (self.to_f64(), other.to_f64());
        // Infinity less infinity is not a number.
        if one == other { 0.0 } else { (one - other).abs() }
    }
}

impl Distance<Posn> for Posn {
    fn distance_to(&self, other: &Posn) -> f64 {
        self.distance(*other)
    }
}
