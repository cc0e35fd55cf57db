//! Pixels, which are `0xAARRGGBB` with the colours multiplied by alpha.

use universe_base::posn::Posn;

use crate::style::Color;

/// Rows of pixels, from the top down.
#[derive(PartialEq)]
pub(crate) struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Box<[u32]>,
}

impl Bitmap {
    pub fn of_pixmap(pixmap: &tiny_skia::Pixmap) -> Bitmap {
        let pixel =
            |&[red, green, blue, alpha]: &[u8; 4]| u32::from_be_bytes([alpha, red, green, blue]);
        let pixels = pixmap.data().as_chunks().0.iter().map(pixel).collect();
        Bitmap { width: pixmap.width() as usize, height: pixmap.height() as usize, pixels }
    }

    pub fn size(&self) -> Posn {
        Posn { x: self.width as f64, y: self.height as f64 }
    }
}

/// Each channel times `share` / 255, rounded.
#[inline]
fn scale_pixel(pixel: u32, share: u8) -> u32 {
    let two_channels = |pair: u32| {
        let product = (pair & 0x00ff_00ff).wrapping_mul(share.into()).wrapping_add(0x0080_0080);
        product.wrapping_add(product >> 8 & 0x00ff_00ff) & 0xff00_ff00
    };
    two_channels(pixel) >> 8 | two_channels(pixel >> 8)
}

pub(crate) fn pack(color: Color) -> u32 {
    scale_pixel(u32::from_be_bytes([255, color.red, color.green, color.blue]), color.alpha)
}

/// Where nothing is drawn, Racket reports a transparent white.
pub(crate) fn unpack(pixel: u32) -> Color {
    let [alpha, red, green, blue] = pixel.to_be_bytes();
    if alpha == 0 {
        return Color::rgba(255, 255, 255, 0);
    }
    let divisor = u32::from(alpha);
    let restore = |channel: u8| ((u32::from(channel) * 255 + divisor / 2) / divisor) as u8;
    Color::rgba(restore(red), restore(green), restore(blue), alpha)
}
