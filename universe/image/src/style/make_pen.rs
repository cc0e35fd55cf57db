//! The functions that make a pen, and check its width.

use universe_base::argument::Arguments;
use universe_base::number::Number;

use super::{AsColor, Pen, PenCap, PenJoin, PenStyle};

/// A pen that is `width` pixels wide, up to 255. A width of 0 stays one pixel wide when scaled.
///
/// ```
/// let dashed = make_pen(NAVY, 4, PenStyle::LongDash, PenCap::Butt, PenJoin::Miter);
/// let image = overlay([square(50, Outline, dashed), square(64, Solid, GOLD)]);
/// assert_eq!(dashed.width(), 4.0);
#[doc = shown!(make_pen)]
#[track_caller]
pub fn make_pen(
    color: impl AsColor,
    width: impl Number,
    style: PenStyle,
    cap: PenCap,
    join: PenJoin,
) -> Pen {
    let width = checked_width(Arguments("make_pen"), width.to_f64());
    Pen { color: color.to_color(), width, style, cap, join }
}

#[track_caller]
fn checked_width(args: Arguments, width: f64) -> f64 {
    args.check("width", "a number from 0 to 255", width, (0.0..=255.0).contains(&width))
}

impl Pen {
    /// The usual pen: unbroken, with round ends and corners.
    ///
    /// ```
    /// let image = scene_line(empty_scene(90, 40), 15, 25, 75, 15, Pen::new(RED, 10));
    /// assert_eq!(Pen::new(RED, 10).cap(), PenCap::Round);
    #[doc = shown!(pen_new)]
    #[track_caller]
    pub fn new(color: impl AsColor, width: impl Number) -> Pen {
        let width = checked_width(Arguments("Pen::new"), width.to_f64());
        make_pen(color, width, PenStyle::Solid, PenCap::Round, PenJoin::Round)
    }
}
