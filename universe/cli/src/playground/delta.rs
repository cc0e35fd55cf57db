//! Writes a module as its difference from one that the browser has, which is nearly all library.
//!
//! A difference is a row of steps, in numbers of seven bits a byte: a count and that many new
//! bytes; a start and a length in the base; and a count of changes to that copy, each a gap and a
//! byte to add. `page/server.js` reads it.

/// So many equal bytes begin a copy.
const ANCHOR: usize = 32;
/// The base is indexed at each so many bytes.
const SPACING: usize = 8;
const INDEX_BITS: u32 = 20;
/// A copy goes on through changed bytes, which are mostly the numbers of functions, until it has
/// lost this much. A changed byte costs `CHANGE`, and an equal one wins 1.
const MOST_LOSS: i64 = 40;
const CHANGE: i64 = 3;

pub struct Base {
    pub bytes: Vec<u8>,
    /// By the hash of an anchor, one place that has it.
    index: Vec<u32>,
}

impl Base {
    pub fn new(bytes: Vec<u8>) -> Base {
        let mut index = vec![0; 1 << INDEX_BITS];
        for place in (0..bytes.len().saturating_sub(ANCHOR)).step_by(SPACING).rev() {
            index[hash(&bytes[place..])] = place as u32;
        }
        Base { bytes, index }
    }

    pub fn difference_to(&self, new: &[u8]) -> Vec<u8> {
        let (mut out, mut written, mut at) = (Vec::new(), 0, 0);
        while at + ANCHOR <= new.len() {
            let from = self.index[hash(&new[at..])] as usize;
            if self.bytes.get(from..from + ANCHOR) != Some(&new[at..at + ANCHOR]) {
                at += 1;
                continue;
            }
            let back = reach(self.bytes[..from].iter().rev().zip(new[written..at].iter().rev()));
            let length = back + reach_forward(&self.bytes[from..], &new[at..]);
            let (from, start) = (from - back, at - back);
            step(
                &mut out,
                &new[written..start],
                from,
                &self.bytes[from..][..length],
                &new[start..][..length],
            );
            (at, written) = (start + length, start + length);
        }
        step(&mut out, &new[written..], 0, &[], &[]);
        out
    }
}

fn hash(bytes: &[u8]) -> usize {
    let words = bytes[..ANCHOR].as_chunks().0.iter().map(|word| u64::from_le_bytes(*word));
    let mixed = words
        .fold(0_u64, |sum, word| (sum.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    (mixed >> (64 - INDEX_BITS)) as usize
}

/// How many of these pairs are worth copying.
fn reach<'a>(pairs: impl Iterator<Item = (&'a u8, &'a u8)>) -> usize {
    let (mut loss, mut length) = (0, 0);
    for (index, (old, new)) in pairs.enumerate() {
        loss += if old == new { -1 } else { CHANGE };
        if loss < 0 {
            (loss, length) = (0, index + 1);
        } else if loss > MOST_LOSS {
            break;
        }
    }
    length
}

/// The same, but quick through long stretches with no change.
fn reach_forward(old: &[u8], new: &[u8]) -> usize {
    const BLOCK: usize = 512;
    let mut length = 0;
    loop {
        let blocks = old[length..].chunks_exact(BLOCK).zip(new[length..].chunks_exact(BLOCK));
        length += BLOCK * blocks.take_while(|(old, new)| old == new).count();
        match reach(old[length..].iter().zip(&new[length..]).take(BLOCK)) {
            0 => return length,
            more => length += more,
        }
    }
}

fn step(out: &mut Vec<u8>, fresh: &[u8], from: usize, old: &[u8], new: &[u8]) {
    const BLOCK: usize = 64;
    number(out, fresh.len());
    out.extend(fresh);
    let blocks = old.chunks(BLOCK).zip(new.chunks(BLOCK)).enumerate().filter(|(_, (a, b))| a != b);
    let places = blocks.flat_map(|(index, (block, _))| index * BLOCK..index * BLOCK + block.len());
    let changes: Vec<usize> = places.filter(|&at| old[at] != new[at]).collect();
    [from, old.len(), changes.len()].into_iter().for_each(|it| number(out, it));
    let mut last = 0;
    for at in changes {
        number(out, at - std::mem::replace(&mut last, at));
        out.push(new[at].wrapping_sub(old[at]));
    }
}

fn number(out: &mut Vec<u8>, mut number: usize) {
    while number >= 128 {
        out.push(number as u8 | 128);
        number >>= 7;
    }
    out.push(number as u8);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn applied(base: &[u8], difference: &[u8]) -> Vec<u8> {
        fn number(bytes: &mut &[u8]) -> usize {
            let byte = usize::from(*bytes.split_off_first().unwrap());
            if byte < 128 { byte } else { byte - 128 + (number(bytes) << 7) }
        }
        let (mut new, mut rest) = (Vec::new(), difference);
        while !rest.is_empty() {
            let count = number(&mut rest);
            new.extend(rest.split_off(..count).unwrap());
            let ([from, length, changes], mut at) =
                ([(); 3].map(|()| number(&mut rest)), new.len());
            new.extend(&base[from..from + length]);
            for _ in 0..changes {
                at += number(&mut rest);
                new[at] = u8::wrapping_add(new[at], *rest.split_off_first().unwrap());
            }
        }
        new
    }

    #[test]
    fn any_edit_comes_back_whole_and_costs_about_what_it_changed() {
        let mut chance = fastrand::Rng::with_seed(1);
        let base = Base::new((0..20_000).map(|_| chance.u8(..)).collect());
        for edits in 0..60 {
            let mut new = base.bytes.clone();
            for _ in 0..edits {
                let at = chance.usize(..new.len() - 9);
                let fresh: Vec<u8> = (0..chance.usize(..9)).map(|_| chance.u8(..)).collect();
                new.splice(at..at + chance.usize(..9), fresh);
            }
            let difference = base.difference_to(&new);
            assert_eq!(applied(&base.bytes, &difference), new);
            assert!(difference.len() < 20 + 30 * edits, "{edits} edits took {}", difference.len());
        }
        assert!(applied(&base.bytes, &base.difference_to(&[])).is_empty());
    }
}
