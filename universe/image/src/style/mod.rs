//! The arguments that say how a shape looks and where it goes.

mod color;
mod color_names;
mod font;
mod ligatures;
mod make_pen;
mod paint;
mod pen;
mod place;
mod typeface;

pub use color::{Color, make_color};
pub use color_names::constants;
pub use font::{CAPTION_FONT, Font};
pub(crate) use ligatures::AS_EMOJI;
pub use make_pen::make_pen;
pub(crate) use paint::Paint;
pub use paint::{AsColor, AsMode, ColorOrPen, Mode};
pub use pen::{Pen, PenCap, PenJoin, PenStyle};
pub use place::{XPlace, YPlace};
pub(crate) use typeface::{FoundGlyph, Typeface};
