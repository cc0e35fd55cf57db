//! Prints the results of tests, with their pictures where the terminal has colours.

use std::io::{self, Cursor};
use std::path::Path;

use anstream::{AutoStream, ColorChoice, println};
use anyhow::Result;

use super::{Results, Row};
use crate::files;

const ROLES: [&str; 3] = ["got", "expected", "difference"];
/// A picture is this many letters wide at most, and half as many high.
const SIDE: usize = 24;

/// The pictures are saved in `folder`.
pub fn print(results: &Results, folder: &Path) -> Result<()> {
    for row in results.details() {
        match row {
            Row::Text(kind @ ("heading" | "untested"), text) => {
                println!("\n{}", colored(kind, &text))
            }
            Row::Text(kind, text) => println!("{}", colored(kind, &text)),
            Row::Pictures(name, pictures) => {
                if AutoStream::choice(&io::stdout()) != ColorChoice::Never {
                    side_by_side(pictures).iter().for_each(|line| println!("{line}"));
                }
                for (role, png) in ROLES.iter().zip(pictures) {
                    let file = folder.join(format!("{}-{role}.png", name.replace("::", "-")));
                    files::write(&file, png)?;
                    println!("{role:>12}: {}", file.display());
                }
            }
        }
    }
    let (kind, summary) = results.summary();
    println!("\n{}", colored(kind, &summary));
    Ok(())
}

fn colored(kind: &str, text: &str) -> String {
    match kind {
        "heading" | "failed" => format!("\x1b[1;31m{text}\x1b[0m"),
        "untested" => format!("\x1b[1;33m{text}\x1b[0m"),
        "passed" => format!("\x1b[1;32m{text}\x1b[0m"),
        _ => text.to_owned(),
    }
}

fn side_by_side(pictures: &[Vec<u8>]) -> Vec<String> {
    let mut lines = vec![ROLES.map(|role| format!("  {role:SIDE$}")).concat()];
    for rows in pictures.iter().filter_map(|png| shrunk(png)) {
        for (index, pair) in rows.chunks(2).enumerate() {
            lines.resize(lines.len().max(index + 2), String::new());
            let cell = |([r, g, b], [r2, g2, b2]): (&[u8; 3], &[u8; 3])| {
                format!("\x1b[38;2;{r};{g};{b};48;2;{r2};{g2};{b2}m▀")
            };
            let cells: String = pair[0].iter().zip(&pair[pair.len() - 1]).map(cell).collect();
            lines[index + 1] += &format!("  {cells}\x1b[0m{}", " ".repeat(SIDE - pair[0].len()));
        }
    }
    lines
}

/// The rows of a picture on white, at most `SIDE` by `SIDE`. Each pixel is the one in its part
/// that is farthest from grey, so that a small difference still shows.
fn shrunk(png: &[u8]) -> Option<Vec<Vec<[u8; 3]>>> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
    let mut bytes = vec![0; reader.output_buffer_size()?];
    let info = reader.next_frame(&mut bytes).ok().filter(|it| it.color_type.samples() == 4)?;
    let (width, height) = (info.width as usize, info.height as usize);
    let step = width.max(height).div_ceil(SIDE);
    let mut rows = vec![vec![None; width.div_ceil(step)]; height.div_ceil(step)];
    let strength = |[r, g, b]: &[u8; 3]| r.max(g).max(b) - r.min(g).min(b);
    for (index, &[r, g, b, alpha]) in bytes.as_chunks().0.iter().enumerate() {
        let color = [r, g, b].map(|it| 255 - (usize::from(!it) * usize::from(alpha) / 255) as u8);
        let kept = rows[index / width / step][index % width / step].get_or_insert(color);
        *kept = std::cmp::max_by_key(color, *kept, strength);
    }
    Some(rows.into_iter().map(|row| row.into_iter().flatten().collect()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_red_pixel_in_a_large_picture_still_shows() {
        let (mut pixels, mut file) = (vec![[9, 9, 9, 0]; 480 * 240], Vec::new());
        pixels[480 * 30 + 45] = [255, 0, 0, 255];
        let mut encoder = png::Encoder::new(&mut file, 480, 240);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
        let rows = shrunk(&file).unwrap();
        assert_eq!((rows.len(), rows[1][2], rows[1][3]), (12, [255, 0, 0], [255; 3]));
        assert_eq!(side_by_side(&[file.clone(), file]).len(), 7);
    }
}
