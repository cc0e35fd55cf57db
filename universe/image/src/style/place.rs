//! The places by which images are lined up.

/// A place between an image's left and right edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum XPlace {
    /// The left edge.
    Left,
    /// Halfway across.
    #[doc(alias = "middle")]
    Center,
    /// The right edge.
    Right,
    /// The pinhole, which the image must have.
    Pinhole,
}

/// A place between an image's top and bottom edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum YPlace {
    /// The top edge.
    Top,
    /// Halfway down.
    #[doc(alias = "middle")]
    Center,
    /// The bottom edge.
    Bottom,
    /// The line that text stands on. In an image without text it is the bottom edge.
    Baseline,
    /// The pinhole, which the image must have.
    Pinhole,
}
