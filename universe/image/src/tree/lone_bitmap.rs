//! Changes the bitmap of an image that is only a bitmap, perhaps cropped, scaled or turned.

use std::panic::Location;

use super::{BitmapView, Content, Effect, Geometry, Image, Parts, Rect};

/// A bitmap under more groups than this is left alone, so that the work has a bound.
const MOST_GROUPS: usize = 8;

/// Gets a bitmap and the bounds of what is wanted of it, in its own pixels.
type Change<'a> = &'a dyn Fn(&BitmapView, Rect) -> Option<BitmapView>;

/// `image` with its bitmap changed, if it is such an image and `change` gives a new one.
pub(crate) fn with_lone_bitmap(image: &Image, wanted: Rect, change: Change) -> Option<Image> {
    changed(image, wanted, change, None, MOST_GROUPS)
}

/// A bitmap from a cache, as if `call` had made it.
pub(crate) fn as_made_at(call: &'static Location<'static>, image: Image) -> Image {
    let all = Rect::of_size(image.size());
    changed(&image, all, &|view, _| Some(view.clone()), Some(call), MOST_GROUPS).unwrap_or(image)
}

fn changed(
    image: &Image,
    wanted: Rect,
    change: Change,
    made_at: Option<&'static Location<'static>>,
    groups_left: usize,
) -> Option<Image> {
    match &image.0.content {
        Content::Shape(shape) => {
            let Geometry::Bitmap(view) = &shape.geometry else { return None };
            Some(Image::bitmap(change(view, wanted)?, made_at.unwrap_or(shape.made_at)))
        }
        Content::Group(effect, Parts::One([part])) if groups_left > 0 => {
            let mut wanted = wanted.shifted(-part.at);
            if let Effect::Transform(step) = effect {
                let back = step.matrix().inverse();
                wanted = Rect::around(wanted.corners().map(|corner| back.apply(corner)));
            }
            let inner = changed(&part.image, wanted, change, made_at, groups_left - 1)?;
            Some(Image::group(image.layout(), *effect, Parts::One([inner.at(part.at)])))
        }
        Content::Group(..) => None,
    }
}
