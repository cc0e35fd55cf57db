//! The check of a state: a hash of its `Debug` text, which two runs that go alike agree on.
//!
//! Sines differ in their last bits between systems, and a `HashSet` prints in any order. So floats
//! are rounded, and the order of what stands between braces does not count.

use std::fmt::{self, Write};

use universe_base::Generator;

use crate::program::{Program, State, write_limited};

/// A state with a longer text gets no check.
const MOST_BYTES: usize = 1 << 20;
/// No more of a float's text counts.
const MOST_DIGITS: usize = 10;

/// `None` if the state's `Debug` panics, or its text is too long.
pub fn check_of(program: &Program) -> Option<u32> {
    check_of_state(program.machine.state())
}

pub fn check_of_state(state: &dyn State) -> Option<u32> {
    let mut hasher = Hasher::default();
    let text = format_args!("{state:.6?} ");
    write_limited(&mut hasher, text, MOST_BYTES).ok().map(|()| hasher.hash)
}

#[derive(Default)]
struct Hasher {
    /// That of the text so far, or of the current item between braces.
    hash: u32,
    open: Vec<Bracket>,
    /// The quote that ends the string or character that is being read.
    quote: Option<u8>,
    is_escaped: bool,
    number: Vec<u8>,
}

enum Bracket {
    Ordered,
    /// With the hash of what came before it, and the sum of its items.
    Brace {
        before: u32,
        sum: u32,
    },
}

impl Hasher {
    /// One step of FNV-1a.
    fn mix(&mut self, byte: u8) {
        self.hash = (self.hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }

    fn take(&mut self, byte: u8) {
        if let Some(quote) = self.quote {
            self.quote = self.quote.filter(|_| self.is_escaped || byte != quote);
            self.is_escaped = !self.is_escaped && byte == b'\\';
            return self.mix(byte);
        }
        if matches!(byte, b'0'..=b'9' | b'-' | b'.') {
            return self.number.push(byte);
        }
        if !self.number.is_empty() {
            self.end_number();
        }
        match (byte, self.open.last_mut()) {
            (b' ', _) => return,
            (b'"' | b'\'', _) => self.quote = Some(byte),
            (b'(' | b'[', _) => self.open.push(Bracket::Ordered),
            (b')' | b']', Some(Bracket::Ordered)) => _ = self.open.pop(),
            (b'{', _) => {
                self.open.push(Bracket::Brace { before: std::mem::take(&mut self.hash), sum: 0 });
                return;
            }
            (b',' | b'}', Some(Bracket::Brace { before, sum })) => {
                // Without this stir, `{a: 1, b: 2}` and `{a: 2, b: 1}` could have one sum.
                *sum = sum.wrapping_add(Generator::new(self.hash.into()).bits() as u32);
                self.hash = 0;
                if byte == b',' {
                    return;
                }
                self.hash = before.rotate_left(7) ^ *sum;
                self.open.pop();
            }
            _ => {}
        }
        self.mix(byte);
    }

    fn end_number(&mut self) {
        let mut number = std::mem::take(&mut self.number);
        let digits = if number == b"-0.000000" { &number[1..] } else { &number[..] };
        let counted = if digits.contains(&b'.') { MOST_DIGITS } else { usize::MAX };
        digits.iter().take(counted).for_each(|digit| self.mix(*digit));
        self.mix(digits.len() as u8);
        number.clear();
        self.number = number;
    }
}

impl Write for Hasher {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(|byte| self.take(byte));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashSet};
    use std::fmt::Debug;

    use universe_base::posn::make_posn;

    use super::*;
    use crate::program::toy::toy;

    fn check<S: Clone + Debug + 'static>(state: S) -> u32 {
        check_of(&toy(state, |state, _, _| state)).unwrap()
    }

    #[test]
    fn the_last_bits_of_a_float_do_not_count() {
        for x in [0.1 + 0.2, 0.0, 123_456_789.987_654_4_f64] {
            let [less, more] = [x.next_down(), x.next_up()].map(|x| (x, make_posn(1, x)));
            assert_eq!(check(less), check(more), "{x}");
        }
        assert_ne!(check(0.30001), check(0.3));
        assert_ne!(check(12_345_678_901_u64), check(12_345_678_902_u64));
    }

    #[test]
    fn the_order_of_a_set_does_not_count_and_that_of_all_else_does() {
        let set = |count| (0..count).map(|n| (n, vec!["},\"{", "'"], '{')).collect::<HashSet<_>>();
        assert_eq!(check((1, set(50))), check((1, set(50))));
        assert_ne!(check((1, set(50))), check((2, set(50))));
        assert_ne!(check(set(50)), check(set(49)));
        assert_ne!(check(BTreeMap::from([(0, [1, 2])])), check(BTreeMap::from([(0, [2, 1])])));
        assert_ne!(check(make_posn(1, 2)), check(make_posn(2, 1)));
        assert_ne!(check("{a, b}"), check("{b, a}"));
        assert_ne!(check("a b"), check("ab"));
    }
}
