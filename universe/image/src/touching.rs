//! Which pixels images draw on. It stands here, where it is optimised, since games ask of each pair.

use universe_base::posn::{Posn, make_posn};

use super::make::api::{clear_pinhole, crop};
use super::raster::render_again;
use super::tree::Image;

/// Two images are compared in squares of this side, so that large ones take little memory.
const SQUARE: usize = 256;

/// Whether two images, with their centres at the two posns, both draw on some pixel.
pub fn overlap(one: &Image, one_posn: Posn, other: &Image, other_posn: Posn) -> bool {
    let (one_corner, other_corner) = (one_posn - one.size() / 2.0, other_posn - other.size() / 2.0);
    let (one_end, other_end) = (one_corner + one.size(), other_corner + other.size());
    let start = make_posn(one_corner.x.max(other_corner.x), one_corner.y.max(other_corner.y));
    let size = make_posn(one_end.x.min(other_end.x), one_end.y.min(other_end.y)) - start;
    if size.x <= 1e-9 || size.y <= 1e-9 {
        return false;
    }
    let (width, height) = (size.x.ceil() as usize, size.y.ceil() as usize);
    for y in (0..height).step_by(SQUARE) {
        for x in (0..width).step_by(SQUARE) {
            let corner = start + make_posn(x, y);
            let size = (SQUARE.min(width - x), SQUARE.min(height - y));
            let ones = pixels_of(one, corner - one_corner, size);
            if ones.iter().all(|&pixel| pixel == 0) {
                continue;
            }
            let others = pixels_of(other, corner - other_corner, size);
            if ones.iter().zip(&others).any(|(&one, &other)| one != 0 && other != 0) {
                return true;
            }
        }
    }
    false
}

/// Whether `image` draws on the pixel of `point`, when it has its centre at `posn`.
pub fn draws_at(point: Posn, image: &Image, posn: Posn) -> bool {
    let size = image.size();
    let Posn { x, y } = point - posn + size / 2.0;
    let is_in_box = (0.0..size.x).contains(&x) && (0.0..size.y).contains(&y);
    is_in_box && pixels_of(image, make_posn(x.floor(), y.floor()), (1, 1))[0] != 0
}

fn pixels_of(image: &Image, corner: Posn, (width, height): (usize, usize)) -> Box<[u32]> {
    let part = clear_pinhole(crop(corner.x, corner.y, width, height, image.clone()));
    render_again(&part, width, height).pixels
}
