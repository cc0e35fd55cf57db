//! 64-bit hashes that stand for what is drawn, so that comparing two trees takes one step.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;
use universe_base::posn::Posn;

use super::Matrix;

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
    pub fn numbers(self, numbers: impl IntoIterator<Item = f64>) -> Fingerprint {
        let mut hasher = FixedState::with_seed(0).build_hasher();
        hasher.write_u64(self.0);
        numbers.into_iter().for_each(|number| hasher.write_u64(number.to_bits()));
        Fingerprint(hasher.finish())
    }

    #[inline]
    pub fn posn(self, posn: Posn) -> Fingerprint {
        self.numbers([posn.x, posn.y])
    }

    pub fn matrix(self, Matrix { x, y }: Matrix) -> Fingerprint {
        self.numbers([x.x, x.y, y.x, y.y])
    }
}
