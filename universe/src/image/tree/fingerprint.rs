//! 64-bit hashes that stand for what is drawn, so that comparing two trees takes one step.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::Matrix;
use crate::posn::Posn;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(pub u64);

impl Fingerprint {
    #[inline]
    pub fn of(value: impl Hash) -> Fingerprint {
        Fingerprint(FixedState::with_seed(0).hash_one(value))
    }

    #[inline]
    pub fn bits(self, bits: u64) -> Fingerprint {
        Fingerprint::of((self.0, bits))
    }

    #[inline]
    pub fn and(self, other: Fingerprint) -> Fingerprint {
        self.bits(other.0)
    }

    #[inline]
    pub fn number(self, number: f64) -> Fingerprint {
        self.bits(number.to_bits())
    }

    #[inline]
    pub fn posn(self, posn: Posn) -> Fingerprint {
        self.number(posn.x).number(posn.y)
    }

    pub fn matrix(self, matrix: Matrix) -> Fingerprint {
        self.posn(matrix.x).posn(matrix.y)
    }
}
