//! What larger games need, beyond the prelude.

mod args;
mod geometry;
mod hosted;
mod remembered;
mod sprites;

pub use args::args;
pub use geometry::{is_on, overlaps, place_at};
pub use hosted::is_hosted;
pub use remembered::remembered;
pub use sprites::{cut_sheet, gif_frames, pixel_art};

pub use crate::server::{Rooms, rooms};
pub use crate::world::Disconnection;
