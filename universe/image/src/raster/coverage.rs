//! The coverage of an outline, packed so that it is small to keep and quick to paint.

use super::area::{Area, Pixel};
use super::blend::{Alphas, PADDING};

/// Up to this width, blending every pixel is quicker than picking some out.
const NARROW: usize = 24;
/// Rows are sorted into empty, partial and full parts in steps of this many pixels.
const STEP: usize = 8;

#[derive(Default)]
pub(super) struct Coverage {
    /// From the top down. All have the same height.
    patches: Box<[Patch]>,
    alphas: Box<[u8]>,
}

struct Patch {
    area: Area,
    /// Where its alphas start, unless it is covered in full.
    start: Option<u32>,
}

impl Coverage {
    /// From one alpha for each pixel of `frame`.
    pub fn new(frame: Area, mut alphas: Vec<u8>) -> Coverage {
        let mut patches = vec![Patch { area: frame, start: Some(0) }];
        if frame.width() > NARROW {
            (patches, alphas) = runs(frame, &alphas);
        }
        alphas.extend([0; PADDING]);
        Coverage { patches: patches.into(), alphas: alphas.into() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.patches) + self.alphas.len()
    }

    /// Shows `visit` the covered parts of `area`, once the coverage is moved by `origin`.
    #[inline]
    pub fn parts(&self, origin: Pixel, area: Area, mut visit: impl FnMut(Area, Alphas)) {
        let above = self.patches.partition_point(|it| it.area.bottom + origin.y <= area.top);
        for patch in &self.patches[above..] {
            let whole = patch.area.shifted(origin);
            let part = whole.intersect(area);
            if whole.top >= area.bottom {
                break;
            } else if part.is_empty() {
                continue;
            }
            let alphas = patch.start.map_or(Alphas::Full, |start| Alphas::Rows {
                alphas: &self.alphas[start as usize + whole.index_of(part.left, part.top)..],
                stride: whole.width(),
            });
            visit(part, alphas);
        }
    }
}

/// Patches one row high, and the alphas of those that have any.
fn runs(frame: Area, alphas: &[u8]) -> (Vec<Patch>, Vec<u8>) {
    let (mut patches, mut kept) = (Vec::new(), Vec::new());
    for (y, row) in frame.rows().zip(alphas.chunks_exact(frame.width())) {
        let mut rest = row;
        while let Some(&first) = rest.first() {
            let (steps, _) = rest.as_chunks::<STEP>();
            let is_plain = |step: &[u8; STEP]| *step == [0; STEP] || *step == [255; STEP];
            let plain = steps.first().is_some_and(is_plain);
            let length = if plain {
                STEP * steps.iter().take_while(|step| **step == [first; STEP]).count()
            } else {
                steps.iter().position(is_plain).map_or(rest.len(), |count| STEP * count)
            };
            let left = frame.right - rest.len() as i32;
            let area = Area { left, top: y, right: left + length as i32, bottom: y + 1 };
            let run;
            (run, rest) = rest.split_at(length);
            if !plain && run.iter().any(|&alpha| alpha != 0) {
                patches.push(Patch { area, start: Some(kept.len() as u32) });
                kept.extend_from_slice(run);
            } else if first == 255 {
                patches.push(Patch { area, start: None });
            }
        }
    }
    (patches, kept)
}
