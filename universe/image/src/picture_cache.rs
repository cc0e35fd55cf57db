//! Keeps the pictures that were decoded lately, because beginners load them in `to_draw`.

use universe_base::cache::Cache;

use super::tree::{Content, Geometry, Image};

/// There is room at first for ten of a phone's photos.
pub(super) static PICTURES: Cache<Image> = Cache::new(512 << 20, bytes_of);

pub(super) static ANIMATIONS: Cache<Vec<Image>> =
    Cache::new(256 << 20, |frames| frames.iter().map(bytes_of).sum());

/// For a bitmap, which may be scaled.
fn bytes_of(image: &Image) -> usize {
    match &image.0.content {
        Content::Group(_, parts) => bytes_of(&parts.as_slice()[0].image),
        Content::Shape(shape) => match &shape.geometry {
            Geometry::Bitmap(view) => size_of_val(&*view.shared.bitmap.pixels),
            _ => 0,
        },
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::api::*;

    fn pixels(image: Image) -> Arc<impl Sized> {
        let Content::Shape(shape) = &image.0.content else { panic!("it is a group") };
        let Geometry::Bitmap(view) = &shape.geometry else { panic!("it is no bitmap") };
        view.shared.clone()
    }

    #[test]
    fn the_same_bytes_are_decoded_once() {
        let first = pixels(bitmap(include_bytes!("ship.gif")));
        assert!(Arc::ptr_eq(&first, &pixels(bitmap(include_bytes!("ship.gif")))));
        assert!(Arc::ptr_eq(&first, &pixels(bitmap_file("src/ship.gif"))));
    }
}
