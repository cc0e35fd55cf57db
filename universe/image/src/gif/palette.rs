//! Picks the colours of one frame of a GIF.
//!
//! Scenes are mostly flat colour. A general quantiser shifts those colours a little in each frame,
//! which leaves a trail behind all that moves. Here the commonest stay exact.

use std::cmp::Reverse;

use foldhash::{HashMap, HashMapExt, HashSet};

/// The index of a pixel that keeps its colour from the frame before.
pub(super) const CLEAR: u8 = 0;
const MOST_COLORS: usize = 255;
const ALWAYS_EXACT: usize = 96;
/// A photo has too many colours to count one by one. They are sorted into this many cells first.
const CELLS: usize = 1 << 15;

/// The red, green and blue bytes of a palette, and each pixel's index in it.
pub(super) fn index(pixels: &[Option<u32>]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts = HashMap::<u32, usize>::new();
    for run in runs() {
        run[0].into_iter().for_each(|color| *counts.entry(color).or_default() += run.len());
        if counts.len() > CELLS {
            return index(&with_fewer_colors(pixels));
        }
    }
    let mut colors: Vec<u32> = counts.keys().copied().collect();
    colors.sort_unstable_by_key(|color| (Reverse(counts[color]), *color));

    // Rare colours that lie in one cell of a grid share an entry: the commonest of them.
    let cell = |color: u32, step: u32| color.to_be_bytes().map(|byte| u32::from(byte) / step);
    let rare = colors.get(ALWAYS_EXACT..).unwrap_or_default();
    let cells = |step| rare.iter().map(|&color| cell(color, step)).collect::<HashSet<_>>().len();
    let steps = [1, 2, 4, 8, 12, 16, 22, 26, 32, 37, 43];
    let step = steps.into_iter().find(|&step| ALWAYS_EXACT + cells(step) <= MOST_COLORS);

    let (mut palette, mut entries, mut index_of) = (vec![0; 3], HashMap::new(), HashMap::new());
    for (rank, &color) in colors.iter().enumerate() {
        let step = if rank < ALWAYS_EXACT { 1 } else { step.unwrap_or(52) };
        let entry = *entries.entry((step, cell(color, step))).or_insert_with(|| {
            palette.extend(&color.to_be_bytes()[1..]);
            (palette.len() / 3 - 1) as u8
        });
        index_of.insert(color, entry);
    }
    let mut indices = Vec::with_capacity(pixels.len());
    for run in runs() {
        indices.resize(indices.len() + run.len(), run[0].map_or(CLEAR, |color| index_of[&color]));
    }
    (palette, indices)
}

/// Gives the pixels of each cell one colour: that of its longest run, so flat colours stay exact.
fn with_fewer_colors(pixels: &[Option<u32>]) -> Vec<Option<u32>> {
    let cell =
        |color: u32| (color >> 9 & 0x7c00 | color >> 6 & 0x03e0 | color >> 3 & 0x001f) as usize;
    let mut longest_runs = vec![(0, 0); CELLS];
    for run in pixels.chunk_by(|a, b| a == b) {
        if let Some(color) = run[0] {
            let longest = &mut longest_runs[cell(color)];
            *longest = (run.len(), color).max(*longest);
        }
    }
    pixels.iter().map(|pixel| pixel.map(|color| longest_runs[cell(color)].1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_colours_are_exact_and_rare_ones_are_near() {
        check_with_noise(5000, 52);
        check_with_noise(100_000, 52 + 8);
    }

    fn check_with_noise(count: usize, most_error: u8) {
        let mut chance = fastrand::Rng::with_seed(1);
        let noise = (0..count).map(|_| Some(chance.u32(..1 << 24)));
        let pixels: Vec<_> = [Some(0x12_3456); 50].into_iter().chain([None]).chain(noise).collect();
        let (palette, indices) = index(&pixels);
        let shown = |at: usize| &palette[3 * usize::from(indices[at])..][..3];
        assert!(palette.len() <= 3 * 256);
        assert_eq!((shown(0), indices[50]), (&[0x12, 0x34, 0x56][..], CLEAR));
        for (at, color) in pixels.iter().enumerate().skip(51) {
            let wanted = color.unwrap().to_be_bytes();
            assert!(shown(at).iter().zip(&wanted[1..]).all(|(a, b)| a.abs_diff(*b) < most_error));
        }
    }
}
