//! Pens, which draw outlines and lines of any width.

use std::fmt;

use super::Color;

/// Draws an outline or a line. Give it in place of a colour.
///
/// Half of an outline's width lies outside the shape's box, and is cut off at the picture's edge.
#[derive(Clone, Copy, PartialEq)]
pub struct Pen {
    pub(crate) color: Color,
    pub(crate) width: f64,
    pub(crate) style: PenStyle,
    pub(crate) cap: PenCap,
    pub(crate) join: PenJoin,
}

/// Whether a pen's line is whole or broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PenStyle {
    /// An unbroken line.
    Solid,
    /// Dots.
    Dot,
    /// Long dashes.
    LongDash,
    /// Short dashes.
    ShortDash,
    /// Dots and dashes in turn.
    DotDash,
}

/// How a pen's line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PenCap {
    /// In a half circle.
    Round,
    /// Squarely, half a width past the end point.
    Projecting,
    /// Squarely, at the end point.
    Butt,
}

/// How a pen turns a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PenJoin {
    /// In an arc.
    Round,
    /// With the tip cut off.
    Bevel,
    /// With a sharp tip.
    Miter,
}

impl Pen {
    /// A sharp tip is cut off when it would be longer than this many widths.
    pub(crate) const MITER_LIMIT: f64 = 10.0;

    /// Its colour.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Pen::new(RED, 3).color(), RED);
    /// ```
    #[doc(alias = "pen-color")]
    pub fn color(self) -> Color {
        self.color
    }

    /// Its width in pixels.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Pen::new(RED, 3).width(), 3.0);
    /// ```
    #[doc(alias = "pen-width")]
    pub fn width(self) -> f64 {
        self.width
    }

    /// Whether its line is whole or broken.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Pen::new(RED, 3).style(), PenStyle::Solid);
    /// ```
    #[doc(alias = "pen-style")]
    pub fn style(self) -> PenStyle {
        self.style
    }

    /// How its line ends.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Pen::new(RED, 3).cap(), PenCap::Round);
    /// ```
    #[doc(alias = "pen-cap")]
    pub fn cap(self) -> PenCap {
        self.cap
    }

    /// How it turns a corner.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Pen::new(RED, 3).join(), PenJoin::Round);
    /// ```
    #[doc(alias = "pen-join")]
    pub fn join(self) -> PenJoin {
        self.join
    }

    /// What a plain colour draws lines with.
    pub(crate) fn thin(color: Color) -> Pen {
        Pen { color, width: 0.0, style: PenStyle::Solid, cap: PenCap::Round, join: PenJoin::Miter }
    }

    /// The pen as it draws once its image is scaled by `factor`.
    pub(crate) fn scaled(self, factor: f64) -> Pen {
        let width = if self.width == 0.0 { 1.0 } else { self.width * factor };
        Pen { width, cap: if width <= 1.0 { PenCap::Round } else { self.cap }, ..self }
    }

    /// The lengths of dashes and gaps in turn, and how far into them a line starts.
    pub(crate) fn dashes(self) -> Option<(Vec<f64>, f64)> {
        let (unit, gap) =
            if self.width > 1.0 { (self.width, 2.0 * self.width) } else { (1.0, 4.0) };
        match self.style {
            PenStyle::Solid => None,
            PenStyle::Dot => Some((vec![unit, gap], 2.0)),
            PenStyle::ShortDash => Some((vec![2.0 * unit, gap], 2.0)),
            PenStyle::LongDash => Some((vec![4.0 * unit, gap], 2.0)),
            PenStyle::DotDash => Some((vec![unit, gap, 4.0 * unit, gap], 4.0)),
        }
    }
}

/// The call that makes the pen.
impl fmt::Debug for Pen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Pen { color, width, style, cap, join } = *self;
        if (style, cap, join) == (PenStyle::Solid, PenCap::Round, PenJoin::Round) {
            return write!(f, "Pen::new({color:?}, {width})");
        }
        write!(f, "make_pen({color:?}, {width}, ")?;
        write!(f, "PenStyle::{style:?}, PenCap::{cap:?}, PenJoin::{join:?})")
    }
}
