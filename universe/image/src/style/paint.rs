//! The mode and colour arguments of a shape, and what the two mean together.

use universe_base::argument::Arguments;
use universe_base::number::Number;

use super::color::channel;
use super::{Color, Pen, PenJoin};

/// Whether a shape is filled in. A number from 0 to 255 is a mode too, and means [`Mode::Alpha`].
///
/// ```
/// let image = beside([circle(20, Solid, RED), circle(20, 100, RED), circle(20, Outline, RED)]);
/// assert_eq!(circle(20, 255, RED), circle(20, Solid, RED));
#[doc = shown!(mode)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Filled with a colour.
    Solid,
    /// Only the edge: one pixel wide when given a colour, or as a [`Pen`] draws it.
    Outline,
    /// Filled and see-through, from 0 (invisible) to 255 (solid).
    Alpha(u8),
}

/// An argument that is a [`Mode`], or a number from 0 to 255 that says how solid.
#[diagnostic::on_unimplemented(
    message = "this argument must be a mode, but it is a `{Self}`",
    label = "not a mode",
    note = "write `Solid` or `Outline`, without quotes; the mode comes before the colour",
    note = "a number from 0 to 255 is a mode too, and says how solid"
)]
pub trait AsMode: Copy {
    #[doc(hidden)]
    fn to_mode(self) -> Sealed<GivenMode>;
}

/// An argument that is a [`Color`], or a reference to one.
#[diagnostic::on_unimplemented(
    message = "this argument must be a colour, but it is a `{Self}`",
    label = "not a colour",
    note = "write a constant such as `RED` or `SKY_BLUE`, without quotes, or `make_color(255, 0, 0)`",
    note = "`Color::named` looks a colour up by its name"
)]
pub trait AsColor: ColorOrPen {
    #[doc(hidden)]
    fn to_color(self) -> Color;
}

/// An argument that is a [`Color`] or a [`Pen`], or a reference to one.
#[diagnostic::on_unimplemented(
    message = "this argument must be a colour or a pen, but it is a `{Self}`",
    label = "not a colour or a pen",
    note = "write a constant such as `RED` or `SKY_BLUE`, without quotes, or `make_color(255, 0, 0)`",
    note = "`Color::named` looks a colour up by its name"
)]
pub trait ColorOrPen: Copy {
    #[doc(hidden)]
    fn to_color_or_pen(self) -> Sealed<GivenColor>;
}

/// Other crates can't name this, so they can't implement the traits above.
pub struct Sealed<T>(T);

pub enum GivenMode {
    Mode(Mode),
    Number(f64),
}

pub enum GivenColor {
    Color(Color),
    Pen(Pen),
}

macro_rules! arguments {
    ($($trait:ident::$method:ident($value:ident: $type:ty) -> $result:ty = $body:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl $trait for $type {
            fn $method(self) -> $result {
                let $value = self;
                $body
            }
        }

        #[diagnostic::do_not_recommend]
        impl $trait for &$type {
            fn $method(self) -> $result {
                (*self).$method()
            }
        }
    )*};
}

arguments! {
    AsMode::to_mode(mode: Mode) -> Sealed<GivenMode> = Sealed(GivenMode::Mode(mode));
    AsColor::to_color(color: Color) -> Color = color;
    ColorOrPen::to_color_or_pen(color: Color) -> Sealed<GivenColor> = Sealed(GivenColor::Color(color));
    ColorOrPen::to_color_or_pen(pen: Pen) -> Sealed<GivenColor> = Sealed(GivenColor::Pen(pen));
}

#[diagnostic::do_not_recommend]
impl<N: Number> AsMode for N {
    fn to_mode(self) -> Sealed<GivenMode> {
        Sealed(GivenMode::Number(self.to_f64()))
    }
}

/// How a form is drawn.
#[derive(Clone, Copy)]
pub(crate) enum Paint {
    Fill(Color),
    /// One pixel wide at any scale, through the middles of pixels.
    Hairline(Color),
    Stroke(Pen),
}

impl Paint {
    #[track_caller]
    pub fn of_shape(args: Arguments, mode: impl AsMode, color: impl ColorOrPen) -> Paint {
        Paint::combine(args, mode.to_mode().0, color.to_color_or_pen().0)
    }

    #[track_caller]
    fn combine(args: Arguments, mode: GivenMode, color: GivenColor) -> Paint {
        let mode = match mode {
            GivenMode::Mode(mode) => mode,
            GivenMode::Number(alpha) => Mode::Alpha(channel(args, "mode", alpha)),
        };
        match (mode, color) {
            (Mode::Solid, GivenColor::Color(color)) => Paint::Fill(color),
            (Mode::Alpha(alpha), GivenColor::Color(color)) => {
                let alpha = (u32::from(alpha) * u32::from(color.alpha) + 127) / 255;
                Paint::Fill(Color { alpha: alpha as u8, ..color })
            }
            (Mode::Outline, GivenColor::Color(color)) => Paint::Hairline(color),
            (Mode::Outline, GivenColor::Pen(pen)) => Paint::Stroke(pen),
            (_, GivenColor::Pen(_)) => args.refuse("mode", "Outline when a pen is given", &mode),
        }
    }

    pub fn of_line(color: impl ColorOrPen) -> Paint {
        Paint::Stroke(match color.to_color_or_pen().0 {
            GivenColor::Color(color) => Pen::thin(color),
            GivenColor::Pen(pen) => pen,
        })
    }

    pub fn color(self) -> Color {
        match self {
            Paint::Fill(color) | Paint::Hairline(color) | Paint::Stroke(Pen { color, .. }) => color,
        }
    }

    /// The pen that draws the edge once the image is scaled by `factor`, unless it is filled.
    pub fn pen(self, factor: f64) -> Option<Pen> {
        match self {
            Paint::Fill(_) => None,
            Paint::Hairline(color) => Some(Pen::thin(color).scaled(factor)),
            Paint::Stroke(pen) => Some(pen.scaled(factor)),
        }
    }

    /// How far from its form the paint can reach, leaving aside lines one pixel wide.
    pub fn reach(self) -> f64 {
        match self {
            Paint::Fill(_) | Paint::Hairline(_) => 0.0,
            Paint::Stroke(pen) if pen.join == PenJoin::Miter => pen.width * Pen::MITER_LIMIT / 2.0,
            Paint::Stroke(pen) => pen.width,
        }
    }
}
