//! Brings a host's copy of a frame up to date. It is here because the hosts are not optimised.

use std::ops::Range;

use bytemuck::cast;
use wide::{i8x16, u32x4};

/// Makes `rgba` show `pixels`, and gives a range that holds all that differed.
pub fn update_row(pixels: &[u32], rgba: &mut [u32]) -> Option<Range<usize>> {
    let is_same = |&(new, old): &(&[u32; 4], &[u32; 4])| four_to_rgba(*new) == cast(*old);
    let from_left = pixels.as_chunks().0.iter().zip(rgba.as_chunks().0);
    let start = 4 * from_left.take_while(is_same).count();
    let from_right = pixels[start..].as_rchunks().1.iter().zip(rgba[start..].as_rchunks().1).rev();
    let end = pixels.len() - 4 * from_right.take_while(is_same).count();

    let (new_fours, new_rest) = pixels[start..end].as_chunks::<4>();
    let (old_fours, old_rest) = rgba[start..end].as_chunks_mut::<4>();
    for (new, old) in new_fours.iter().zip(old_fours) {
        *old = cast(four_to_rgba(*new));
    }
    let mut differed = !new_fours.is_empty();
    for (new, old) in new_rest.iter().zip(old_rest) {
        let new = four_to_rgba([*new; 4]).to_array()[0];
        differed |= std::mem::replace(old, new) != new;
    }
    differed.then_some(start..end)
}

/// From `0x00RRGGBB`.
#[inline(always)]
fn four_to_rgba(pixels: [u32; 4]) -> u32x4 {
    let order = i8x16::new([2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15]);
    let bytes: i8x16 = cast(pixels);
    cast::<_, u32x4>(bytes.swizzle(order)) | u32x4::splat(0xff00_0000)
}

/// Makes `old` equal to `new`, and gives the columns and rows of the box around what changed.
pub fn copy_changes(new: &[u32], old: &mut [u32], width: usize) -> Option<[Range<usize>; 2]> {
    let (mut left, mut right, mut top, mut bottom) = (width, 0, usize::MAX, 0);
    for (y, (new, old)) in new.chunks(width).zip(old.chunks_mut(width)).enumerate() {
        if new != old {
            let differs = |x: &usize| new[*x] != old[*x];
            left = (0..left).find(differs).unwrap_or(left);
            right = (right..width).rfind(differs).map_or(right, |x| x + 1);
            (top, bottom) = (top.min(y), y + 1);
            old[left..right].copy_from_slice(&new[left..right]);
        }
    }
    (top < bottom).then_some([left..right, top..bottom])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_box_around_the_changes_is_sent() {
        let (mut old, mut new) = ([0; 25], [0; 25]);
        (new[5 + 3], new[3 * 5 + 1]) = (1, 2);
        assert_eq!(copy_changes(&new, &mut old, 5), Some([1..4, 1..4]));
        assert_eq!(old, new);
        assert!(copy_changes(&new, &mut old, 5).is_none());
    }
}
