//! Images, worlds and universes in the style of *How to Design Programs*.

// Lets `#[derive(Message)]` name `::universe` inside this crate too.
extern crate self as universe;

mod argument;
mod image;
mod number;
mod posn;
mod sexp;

pub use prelude::*;

/// Everything that a program needs: `use universe::prelude::*;`.
pub mod prelude {
    pub use crate::number::Number;
    pub use crate::posn::{Posn, make_posn};

    pub use crate::image::api::*;

    pub use crate::sexp::api::*;
}

/// For this workspace's macros, tests and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::image::internal::*;

    pub use crate::sexp::internal::*;
}
