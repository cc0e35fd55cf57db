//! Reads BMP files. The crates that read all their kinds are slow to build.

use super::{Problem, Samples};

/// The size of the header of OS/2 and Windows 2, whose numbers are short.
const OLD_HEADER_BYTES: usize = 12;

// How the pixels are stored.
const PLAIN: usize = 0;
const RUNS_OF_8_BITS: usize = 1;
const RUNS_OF_4_BITS: usize = 2;
const MASKS: usize = 3;

type Rgba = [u8; 4];

pub(super) fn decode(file: &[u8]) -> Result<Samples, Problem> {
    let field = |at, length| part(file, at, length).map(number);
    let (start, header) = (field(10, 4)?, field(14, 4)?);
    let (width, height, depth, storage) = match header {
        OLD_HEADER_BYTES => (field(18, 2)?, field(20, 2)? as i32, field(24, 2)?, PLAIN),
        _ => (field(18, 4)?, field(22, 4)? as i32, field(28, 2)?, field(30, 4)?),
    };
    if width == 0 || height == 0 {
        return Err(Problem::Damaged("it has no pixels".into()));
    }
    let mut samples = Samples::blank(width as u32, height.unsigned_abs(), 4)?;
    samples.orientation.from_bottom = height > 0;
    let pixels: &mut [Rgba] = samples.bytes.as_chunks_mut().0;

    let data = file.get(start..).ok_or(Problem::CutShort)?;
    let entries = file[..start].get(header.saturating_add(14)..).unwrap_or_default();
    let entries = entries.chunks_exact(if header == OLD_HEADER_BYTES { 3 } else { 4 });
    let mut palette = [[0, 0, 0, 255]; 256];
    for (color, entry) in palette.iter_mut().zip(entries) {
        *color = [entry[2], entry[1], entry[0], 255];
    }
    let masks = match (storage, depth) {
        (RUNS_OF_8_BITS, 8) | (RUNS_OF_4_BITS, 4) => {
            pixels.fill([0, 0, 0, 255]);
            unpack_runs(data, depth, &palette, pixels, width)?;
            return Ok(samples);
        }
        (PLAIN, 16) => [0x7c00, 0x3e0, 0x1f, 0],
        (PLAIN, 1 | 2 | 4 | 8 | 24 | 32) => [0xff_0000, 0xff00, 0xff, 0],
        (MASKS, 16 | 32) => {
            let alpha = if header >= 56 { field(66, 4)? } else { 0 };
            [field(54, 4)?, field(58, 4)?, field(62, 4)?, alpha]
        }
        _ => return Err(Problem::Damaged("its kind of pixels is unknown".into())),
    };
    let row_bytes = (width as u64 * depth as u64).div_ceil(8) as usize;
    for (y, pixels) in pixels.chunks_mut(width).enumerate() {
        let row = part(data, y * row_bytes.next_multiple_of(4), row_bytes)?;
        for (x, pixel) in pixels.iter_mut().enumerate() {
            *pixel = match depth {
                ..=8 => palette[index(row, x, depth)],
                _ => channels(number(&row[x * (depth / 8)..][..depth / 8]), masks),
            };
        }
    }
    Ok(samples)
}

/// Two bytes give a count and a value to repeat, or else 0 and a command. What runs over an edge
/// is left out, since some programs count a row's padding.
fn unpack_runs(
    mut data: &[u8],
    depth: usize,
    palette: &[Rgba; 256],
    pixels: &mut [Rgba],
    width: usize,
) -> Result<(), Problem> {
    let mut take = |count: usize| data.split_off(..count).ok_or(Problem::CutShort);
    let (mut x, mut y) = (0, 0);
    while let Some(row) = pixels.chunks_mut(width).nth(y) {
        let pair = take(2)?;
        let (count, values) = match [pair[0], pair[1]].map(usize::from) {
            [0, 0] => {
                (x, y) = (0, y + 1);
                continue;
            }
            [0, 1] => break,
            [0, 2] => {
                let jump = take(2)?;
                (x, y) = (x + usize::from(jump[0]), y + usize::from(jump[1]));
                continue;
            }
            [0, count] => (count, take((count * depth).div_ceil(16) * 2)?),
            [count, _] => (count, &pair[1..]),
        };
        for (place, pixel) in row.iter_mut().skip(x).take(count).enumerate() {
            *pixel = palette[index(values, place % (values.len() * 8 / depth), depth)];
        }
        x += count;
    }
    Ok(())
}

fn part(bytes: &[u8], at: usize, length: usize) -> Result<&[u8], Problem> {
    bytes.get(at..).and_then(|rest| rest.get(..length)).ok_or(Problem::CutShort)
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte))
}

/// The value at `place`, among values of `depth` bits.
fn index(bytes: &[u8], place: usize, depth: usize) -> usize {
    let bit = place * depth;
    usize::from(bytes[bit / 8] << (bit % 8) >> (8 - depth))
}

/// A channel without a mask is full, which makes a pixel without alpha opaque.
fn channels(pixel: usize, masks: [usize; 4]) -> Rgba {
    masks.map(|mask| {
        let (value, most) = ((pixel & mask) as u64, mask as u64);
        (value * 255 + most / 2).checked_div(most).unwrap_or(255) as u8
    })
}
