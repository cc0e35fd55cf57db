//! Telling a student how two images differ.

use std::fmt::{self, Write};
use std::panic::Location;
use std::path::{self, Path};
use std::sync::OnceLock;
use std::{fs, io, thread};

use universe_base::posn::make_posn;

use super::compare::{compared_pixels, rounded_size};
use super::describe::expression;
use super::encode::png_bytes;
use super::style::Color;
use super::style::constants::RED;
use super::tree::{Bitmap, Image, pack, unpack};

/// Like `assert_eq!` for two images, but a failure also shows them.
///
/// It says how they differ, and names three PNG files that it saves in `target/images/`: the actual
/// image, the expected one, and the two together with each pixel that differs in red. A message may
/// follow the images, as for `assert_eq!`.
///
/// ```
/// use universe::prelude::*;
///
/// fn dot(radius: f64) -> Image {
///     circle(radius, Solid, RED)
/// }
///
/// assert_image_eq!(dot(5.0), ellipse(10, 10, Solid, RED));
/// assert_image_eq!(dot(0.0), empty_image(), "a dot of no size");
/// ```
#[macro_export]
#[doc(alias = "check-expect")]
macro_rules! assert_image_eq {
    ($actual:expr, $expected:expr $(,)?) => {
        $crate::assert_image_eq!($actual, $expected, "the images differ")
    };
    ($actual:expr, $expected:expr, $($message:tt)+) => {
        $crate::internal::assert_image_eq(&$actual, &$expected, ::std::format_args!($($message)+))
    };
}

static OBSERVER: OnceLock<fn(&Difference)> = OnceLock::new();

/// From now on [`assert_image_eq!`] leaves it to `observer` to show the two images.
pub fn observe_differences(observer: fn(&Difference)) {
    OBSERVER.get_or_init(|| observer);
}

/// Two images that are not equal.
pub struct Difference<'a> {
    /// What a test got.
    pub actual: &'a Image,
    /// What it should have got.
    pub expected: &'a Image,
    /// Theirs, unless they are too large.
    pixels: Option<(Bitmap, Bitmap)>,
}

impl<'a> Difference<'a> {
    /// Draws both.
    pub fn of(actual: &'a Image, expected: &'a Image) -> Difference<'a> {
        let (one, other) = (rounded_size(actual), rounded_size(expected));
        let both = make_posn(one.x.max(other.x), one.y.max(other.y));
        let pixels = compared_pixels(actual, both).zip(compared_pixels(expected, both));
        Difference { actual, expected, pixels }
    }

    /// PNG files of the actual image, the expected one, and the pixels that differ.
    pub fn pictures(&self) -> Option<[Vec<u8>; 3]> {
        let (actual, expected) = self.pixels.as_ref()?;
        Some([actual, expected, &difference(actual, expected)].map(png_bytes))
    }
}

/// What [`assert_image_eq!`] does.
#[track_caller]
pub fn assert_image_eq(actual: &Image, expected: &Image, message: fmt::Arguments) {
    if actual == expected {
        return;
    }
    let (difference, mut report) = (Difference::of(actual, expected), format!("{message}"));
    let _ = summarise(&mut report, &difference);
    match OBSERVER.get() {
        Some(observer) => observer(&difference),
        None => _ = explain(&mut report, &difference, Location::caller()),
    }
    panic!("{report}");
}

fn summarise(
    out: &mut String,
    Difference { actual, expected, pixels }: &Difference,
) -> fmt::Result {
    let (one, other) = (rounded_size(actual), rounded_size(expected));
    if one != other {
        write!(out, ": the size is {} by {}, not {} by {}", one.x, one.y, other.x, other.y)?;
    } else if actual.layout().pinhole != expected.layout().pinhole {
        write!(out, ": the pinhole is {}, not {}", pinhole(actual), pinhole(expected))?;
    } else if let Some((actual, expected)) = pixels {
        let pairs = actual.pixels.iter().zip(&expected.pixels).enumerate();
        let mut differing = pairs.filter(|(_, (one, other))| one != other);
        if let Some((index, (&one, &other))) = differing.next() {
            let (x, y) = (index % actual.width, index / actual.width);
            write!(out, ": the pixel at {x}, {y} is {:?}, not {:?}", unpack(one), unpack(other))?;
            write!(out, ", and {} more differ", differing.count())?;
        }
    }
    Ok(())
}

fn explain(out: &mut String, difference: &Difference, at: &Location) -> fmt::Result {
    let Difference { actual, expected, .. } = difference;
    write!(out, "\n    actual: {actual:?}\n  expected: {expected:?}\n")?;
    point_at_difference(out, actual, expected)?;
    let Some(pictures) = difference.pictures() else {
        return write!(out, "They are too large to save as pictures.");
    };
    write!(out, "Pictures:")?;
    for (role, picture) in ["actual", "expected", "difference"].into_iter().zip(pictures) {
        match save(&format!("{}-{}-{role}.png", test_name(), at.line()), &picture) {
            Ok(path) => write!(out, "\n  {}", path.display())?,
            Err(cause) => write!(out, "\n  the {role} one could not be saved ({cause})")?,
        }
    }
    Ok(())
}

/// Shows where two long expressions first differ, which may be past what `Debug` prints.
fn point_at_difference(out: &mut String, actual: &Image, expected: &Image) -> fmt::Result {
    const MOST_IMAGES: usize = 500;
    const CONTEXT: usize = 40;
    let [actual, expected] = [actual, expected].map(|image| expression(image, MOST_IMAGES));
    let same = actual.chars().zip(expected.chars()).take_while(|(one, other)| one == other).count();
    if same <= CONTEXT || actual == expected {
        return Ok(());
    }
    let near =
        |text: &str| text.chars().skip(same - CONTEXT).take(CONTEXT + 25).collect::<String>();
    writeln!(out, "They first differ here:")?;
    writeln!(out, "    actual: …{}\n  expected: …{}", near(&actual), near(&expected))?;
    writeln!(out, "{}^", " ".repeat("  expected: …".chars().count() + CONTEXT))
}

fn pinhole(image: &Image) -> String {
    image.layout().pinhole.map_or("missing".to_owned(), |it| format!("at {}, {}", it.x, it.y))
}

/// Red where they differ, and elsewhere a pale copy.
fn difference(actual: &Bitmap, expected: &Bitmap) -> Bitmap {
    let shade = |(&one, &other): (&u32, &u32)| {
        let color = unpack(one);
        let pale = |channel: u8| 255 - (u32::from(!channel) * u32::from(color.alpha) / 1024) as u8;
        let grey = pale(color.red / 3 + color.green / 3 + color.blue / 3);
        pack(if one == other { Color::rgb(grey, grey, grey) } else { RED })
    };
    Bitmap { pixels: actual.pixels.iter().zip(&expected.pixels).map(shade).collect(), ..*actual }
}

/// Cargo names each test's thread after it. Tests run at once, and may share an assertion.
fn test_name() -> String {
    let name = thread::current().name().unwrap_or("image").replace("::", "-");
    name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_")
}

fn save(name: &str, png: &[u8]) -> io::Result<path::PathBuf> {
    let folder = path::absolute(Path::new("target").join("images"))?;
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(name), png)?;
    Ok(folder.join(name))
}
