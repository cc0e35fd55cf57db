//! Changes the bitmap of an image that is only a bitmap, perhaps cropped, scaled or turned.

use super::{BitmapView, Content, Effect, Geometry, Image, Parts, Rect};

/// A bitmap under more groups than this is left alone, so that the work has a bound.
const MOST_GROUPS: usize = 8;

/// Gets a bitmap and the bounds of what is wanted of it, in its own pixels.
type Change<'a> = &'a dyn Fn(&BitmapView, Rect) -> Option<BitmapView>;

/// `image` with its bitmap changed, if it is such an image and `change` gives a new one.
pub(crate) fn with_lone_bitmap(image: &Image, wanted: Rect, change: Change) -> Option<Image> {
    changed(image, wanted, change, MOST_GROUPS)
}

fn changed(image: &Image, wanted: Rect, change: Change, groups_left: usize) -> Option<Image> {
    match &image.0.content {
        Content::Shape(shape) => {
            let Geometry::Bitmap(view) = &shape.geometry else { return None };
            Some(Image::bitmap(change(view, wanted)?))
        }
        Content::Group(effect, Parts::One([part])) if groups_left > 0 => {
            let mut wanted = wanted.shifted(-part.at);
            if let Effect::Transform(step) = effect {
                let back = step.matrix().inverse();
                wanted = Rect::around(wanted.corners().map(|corner| back.apply(corner)));
            }
            let inner = changed(&part.image, wanted, change, groups_left - 1)?;
            Some(Image::group(image.layout(), *effect, Parts::One([inner.at(part.at)])))
        }
        Content::Group(..) => None,
    }
}
