//! The geometry that the overlays, underlays and rows share.

use universe_base::argument::Arguments;
use universe_base::posn::Posn;

use super::shapes::empty_image;
use crate::checks::ImageArguments;
use crate::style::{XPlace, YPlace};
use crate::tree::{Arrangement, Effect, Image, Layout, Parts};

/// Which of two images gives its pinhole to the result.
#[derive(Clone, Copy)]
pub(super) enum PinholeOf {
    Top,
    Bottom,
}

/// Two images in one box.
pub(super) struct Joined {
    pub layout: Layout,
    pub top: Posn,
    pub bottom: Posn,
}

/// Joins two images, of which the bottom one starts `offset` from the top one.
pub(super) fn join(top: &Layout, offset: Posn, bottom: &Layout, pinhole: PinholeOf) -> Joined {
    let positive = |it: Posn| Posn { x: it.x.max(0.0), y: it.y.max(0.0) };
    let (top_at, bottom_at) = (positive(-offset), positive(offset));
    let (one, other) = (top.size + top_at, bottom.size + bottom_at);
    let layout = Layout {
        size: Posn { x: one.x.max(other.x), y: one.y.max(other.y) },
        baseline: (top.baseline + top_at.y).max(bottom.baseline + bottom_at.y),
        pinhole: match pinhole {
            PinholeOf::Top => top.pinhole.map(|pinhole| pinhole + top_at),
            PinholeOf::Bottom => bottom.pinhole.map(|pinhole| pinhole + bottom_at),
        },
    };
    Joined { layout, top: top_at, bottom: bottom_at }
}

pub(super) fn pair(top: Image, offset: Posn, bottom: Image, pinhole: PinholeOf) -> Image {
    let joined = join(&top.layout(), offset, &bottom.layout(), pinhole);
    let parts = Parts::Two([bottom.at(joined.bottom), top.at(joined.top)]);
    Image::group(joined.layout, Effect::Stack(Arrangement::Free), parts)
}

/// Lines two images up by the places, then moves the bottom one by `offset`.
#[track_caller]
pub(super) fn aligned_pair(
    args: Arguments,
    (x_place, y_place): (XPlace, YPlace),
    top: Image,
    offset: Posn,
    bottom: Image,
) -> Image {
    let apart = args.point_at(&top.layout(), x_place, y_place)
        - args.point_at(&bottom.layout(), x_place, y_place);
    pair(top, apart + offset, bottom, PinholeOf::Top)
}

/// The images that a function was given. The usual two need no allocation.
#[derive(Default)]
pub(super) struct Images {
    first: Option<Image>,
    second: Option<Image>,
    rest: Vec<Image>,
}

impl Images {
    pub fn of(images: impl IntoIterator<Item = Image>) -> Images {
        Images::gather(&mut images.into_iter())
    }

    fn gather(images: &mut dyn Iterator<Item = Image>) -> Images {
        let mut images = images.fuse();
        Images { first: images.next(), second: images.next(), rest: images.collect() }
    }

    /// Arranges them with the first on top, or with the last on top when the pinhole is the bottom's.
    #[track_caller]
    pub fn arrange(self, args: Arguments, how: Arrangement, pinhole: PinholeOf) -> Image {
        let Images { first, second, rest } = self;
        let Some(first) = first else { return empty_image() };
        let Some(second) = second else { return first };
        let [first, second] = [first, second].map(|image| image.at(Posn::default()));
        let mut parts = if rest.is_empty() {
            Parts::Two([first, second])
        } else {
            let rest = rest.into_iter().map(|image| image.at(Posn::default()));
            Parts::Many([first, second].into_iter().chain(rest).collect())
        };
        let bottom_up = parts.as_mut_slice();
        if let PinholeOf::Top = pinhole {
            bottom_up.reverse();
        }

        // Each join may move all that came before, so places count from the top image until the end.
        let mut top_down = bottom_up.iter_mut().rev();
        let mut layout = top_down.next().expect("there are two at least").image.layout();
        let mut top_at = Posn::default();
        for part in top_down {
            let joined = join_next(args, how, &layout, &part.image.layout(), pinhole);
            layout = joined.layout;
            top_at += joined.top;
            part.at = joined.bottom - top_at;
        }
        bottom_up.iter_mut().for_each(|part| part.at += top_at);
        Image::group(layout, Effect::Stack(how), parts)
    }
}

#[track_caller]
fn join_next(
    args: Arguments,
    how: Arrangement,
    top: &Layout,
    next: &Layout,
    pinhole: PinholeOf,
) -> Joined {
    let (top_places, next_places) = match how {
        Arrangement::Overlay(x, y) => ((x, y), (x, y)),
        Arrangement::Beside(y) => ((XPlace::Right, y), (XPlace::Left, y)),
        Arrangement::Above(x) => ((x, YPlace::Bottom), (x, YPlace::Top)),
        Arrangement::Free | Arrangement::Text => {
            ((XPlace::Left, YPlace::Top), (XPlace::Left, YPlace::Top))
        }
    };
    let offset = args.point_at(top, top_places.0, top_places.1)
        - args.point_at(next, next_places.0, next_places.1);
    let mut joined = join(top, offset, next, pinhole);
    if let Arrangement::Beside(_) = how {
        // In a row, the image that hangs further below its baseline decides.
        let (top_descent, next_descent) = (top.size.y - top.baseline, next.size.y - next.baseline);
        if top_descent > next_descent + 1e-9 {
            joined.layout.baseline = top.baseline + joined.top.y;
        } else if next_descent > top_descent + 1e-9 {
            joined.layout.baseline = next.baseline + joined.bottom.y;
        }
    }
    joined
}
