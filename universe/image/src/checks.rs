//! The kinds of argument that only image functions take.

use universe_base::argument::Arguments;
use universe_base::posn::Posn;

use super::style::{XPlace, YPlace};
use super::tree::Layout;

/// The most pixels that one picture may have.
pub const MOST_PIXELS: usize = 25_000_000;

pub(crate) trait ImageArguments {
    /// The columns and rows of a picture of this size, if it is within the limit.
    fn pixels(self, argument: &str, size: Posn) -> (usize, usize);
    /// Where the two places meet in an image.
    fn point_at(self, layout: &Layout, x_place: XPlace, y_place: YPlace) -> Posn;
}

impl ImageArguments for Arguments {
    #[track_caller]
    fn pixels(self, argument: &str, size: Posn) -> (usize, usize) {
        let Some(pixels) = pixels_of(size) else {
            let value = format_args!("{} by {}", size.x, size.y);
            self.refuse(argument, "a picture of at most 25 million pixels", &value)
        };
        pixels
    }

    #[track_caller]
    fn point_at(self, layout: &Layout, x_place: XPlace, y_place: YPlace) -> Posn {
        let x = match (x_place, layout.pinhole) {
            (XPlace::Left, _) => 0.0,
            (XPlace::Center, _) => layout.size.x / 2.0,
            (XPlace::Right, _) => layout.size.x,
            (XPlace::Pinhole, Some(pinhole)) => pinhole.x,
            (XPlace::Pinhole, None) => self.refuse("x_place", WITHOUT_PINHOLE, &x_place),
        };
        let y = match (y_place, layout.pinhole) {
            (YPlace::Top, _) => 0.0,
            (YPlace::Center, _) => layout.size.y / 2.0,
            (YPlace::Bottom, _) => layout.size.y,
            (YPlace::Baseline, _) => layout.baseline,
            (YPlace::Pinhole, Some(pinhole)) => pinhole.y,
            (YPlace::Pinhole, None) => self.refuse("y_place", WITHOUT_PINHOLE, &y_place),
        };
        Posn { x, y }
    }
}

const WITHOUT_PINHOLE: &str = "another place when an image has no pinhole";

/// The columns and rows of a picture of this size, unless it is past the limit.
pub(super) fn pixels_of(size: Posn) -> Option<(usize, usize)> {
    let (width, height) = (size.x.round_ties_even(), size.y.round_ties_even());
    let fits = width.max(1.0) * height.max(1.0) <= MOST_PIXELS as f64;
    fits.then_some((width as usize, height as usize))
}
