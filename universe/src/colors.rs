//! Racket's named colours. The prelude has them all, and [`make_color`](crate::make_color) makes
//! any other.
//!
//! ```
//! use universe::prelude::*;
//!
//! assert_eq!(SKY_BLUE, make_color(135, 206, 235));
//! assert_eq!(universe::colors::RED, universe::RED);
//! ```

pub use universe_image::constants::*;
