//! Images, as in `2htdp/image`.
//!
//! `style` says how a shape is painted, `tree` is the data, `make` holds the functions that build
//! it, and `raster` turns it into pixels.

#[macro_use]
mod shown;

mod assertion;
mod bitmaps;
mod checks;
mod color_glyphs;
mod compare;
mod decode;
mod describe;
#[cfg(feature = "url")]
mod download;
mod encode;
mod gif;
mod lettering;
mod make;
mod picture_cache;
mod raster;
mod save;
mod style;
mod touching;
mod tree;

pub use assertion::{Difference, observe_differences};
pub use bitmaps::{frames_of_gif, from_png, with_sharp_pixels};
pub use checks::MOST_PIXELS;
pub use compare::mean_difference;
pub use describe::shape_at;
#[cfg(target_family = "wasm")]
pub use lettering::hand_down_browser;
pub use raster::{Canvas, FoundShape, copy_changes, update_row};
pub use save::write_png;
pub use style::{CAPTION_FONT, Mode, constants};
pub use touching::{draws_at, overlap};

pub use self::gif::GifWriter;

/// Whether this crate is built to be fast.
pub const IS_OPTIMISED: bool = !matches!(env!("UNIVERSE_OPT_LEVEL").as_bytes(), b"0");

/// What the prelude re-exports.
pub mod api {
    pub use super::bitmaps::{
        bitmap, bitmap_file, color_list_to_bitmap, freeze, image_to_color_list,
    };
    #[cfg(feature = "url")]
    pub use super::download::bitmap_url;
    pub use super::make::api::*;
    pub use super::save::{save_image, save_svg_image};
    pub use super::style::Mode::{Outline, Solid};
    pub use super::style::{
        AsColor, AsMode, Color, ColorOrPen, Font, Pen, PenCap, PenJoin, PenStyle, XPlace, YPlace,
        make_color, make_pen,
    };
    pub use super::tree::{Image, PulledPoint, make_pulled_point};
    pub use crate::assert_image_eq;
    pub use crate::constants::*;
}

/// What `__private` re-exports.
pub mod internal {
    pub use super::assertion::assert_image_eq;
    pub use super::raster::Canvas;
    pub use super::shown::check_picture;
}
