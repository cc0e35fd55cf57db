//! Turns the volume down just before it would clip, and slowly up again.

use super::Frame;

/// Samples are made this many frames at a time.
pub(super) const BLOCK: usize = 64;
pub(super) type Block = [Frame; BLOCK];

/// The largest sample that comes out.
const CEILING: f32 = 0.98;
/// How much the gain may grow with each block. It doubles in about a third of a second.
const RECOVERY: f32 = 1.003;

/// Holds one block back, so that it sees a peak coming.
pub(super) struct Limiter {
    held: Block,
    gain: f32,
}

impl Limiter {
    pub fn new() -> Limiter {
        Limiter { held: [[0.0; 2]; BLOCK], gain: 1.0 }
    }

    /// Takes in `next`, and gives the block before it.
    pub fn pass(&mut self, next: Block) -> Block {
        let mut block = std::mem::replace(&mut self.held, next);
        let peak = peak(&block).max(peak(&next));
        let start = self.gain;
        self.gain = if peak == 0.0 { 1.0 } else { (start * RECOVERY).min(CEILING / peak).min(1.0) };
        for (index, frame) in block.iter_mut().enumerate() {
            let gain = start + (self.gain - start) * index as f32 / BLOCK as f32;
            *frame = frame.map(|sample| sample * gain);
        }
        block
    }
}

pub(crate) fn peak(frames: &[Frame]) -> f32 {
    frames.as_flattened().iter().fold(0.0, |most, sample| most.max(sample.abs()))
}
