//! The arguments that say how a shape looks and where it goes.

mod color;
mod color_names;
mod font;
mod paint;
mod pen;
mod place;
mod typeface;

pub use color::{Color, make_color};
pub(crate) use color_names::constants;
pub use font::Font;
pub(crate) use font::Glyph;
pub(crate) use paint::Paint;
pub use paint::{AsColor, AsMode, ColorOrPen, Mode};
pub use pen::{Pen, PenCap, PenJoin, PenStyle, make_pen};
pub use place::{XPlace, YPlace};
