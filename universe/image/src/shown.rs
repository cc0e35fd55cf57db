//! The pictures in the documentation, which are made and checked by its own examples.
//!
//! Each is a `data:` URL in `pictures/`, so that the pages need no other files. After a change,
//! they are brought up to date by running the doctests with `UNIVERSE_PICTURES=rewrite`.

use std::path::Path;
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::decode::decode_png;
use super::encode::data_url;
use super::make::api::{place_image_align, rectangle};
use super::make::with_pinhole_shown;
use super::raster::render;
use super::style::constants::WHITE;
use super::style::{Mode, XPlace, YPlace};
use super::tree::{Bitmap, Image};

/// Ends an example that has made an `image`, and shows that image below it. For a new example,
/// make an empty file first.
macro_rules! shown {
    ($name:ident) => {
        concat!(
            "# universe::__private::check_picture(&image, \"pictures/",
            stringify!($name),
            ".url\");\n# use universe::prelude::*;\n```\n\n![The image that this example makes](",
            include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/pictures/",
                stringify!($name),
                ".url"
            )),
            ")"
        )
    };
}

/// Panics unless `file` shows `image`, or writes it there when asked to.
#[track_caller]
pub fn check_picture(image: &Image, file: impl AsRef<Path>) {
    let (fresh, file) = (on_white(image), file.as_ref());
    if stored(file).is_some_and(|stored| look_alike(&stored, &fresh)) {
        return;
    }
    assert!(
        env::var("UNIVERSE_PICTURES").is_ok_and(|it| it == "rewrite"),
        "{} is missing, or is not this example's picture: run again with UNIVERSE_PICTURES=rewrite, \
         as in `cargo test --config \"env.UNIVERSE_PICTURES='rewrite'\"`",
        file.display()
    );
    fs::write(file, data_url(&fresh)).expect("the pictures can be written");
}

/// On white, so that it also shows in a dark theme, with a margin for what lies outside its box.
fn on_white(image: &Image) -> Bitmap {
    const MARGIN: usize = 4;
    let [width, height] =
        [image.size().x, image.size().y].map(|it| it.ceil() as usize + 2 * MARGIN);
    let (image, ground) = (with_pinhole_shown(image), rectangle(width, height, Mode::Solid, WHITE));
    let page = place_image_align(image, MARGIN, MARGIN, XPlace::Left, YPlace::Top, ground);
    render(&page, width, height)
}

fn stored(file: &Path) -> Option<Bitmap> {
    let url = fs::read_to_string(file).ok()?;
    decode_png(&BASE64_STANDARD.decode(url.split_once(',')?.1).ok()?).ok()
}

/// Sines differ in their last bits from one system to another, and so may a shade.
fn look_alike(one: &Bitmap, other: &Bitmap) -> bool {
    let close = |(one, other): (&u32, &u32)| {
        one.to_le_bytes().into_iter().zip(other.to_le_bytes()).all(|(a, b)| a.abs_diff(b) <= 2)
    };
    one.size() == other.size() && one.pixels.iter().zip(&other.pixels).all(close)
}
