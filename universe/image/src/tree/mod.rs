//! What an image is made of: a shared tree whose leaves are shapes.

mod bitmap;
mod curve_bounds;
mod extent;
mod fingerprint;
mod lone_bitmap;
mod matrix;
mod node;
mod path;
mod polygon;
mod polyline;
mod rect;
mod shape;
mod shared_bitmap;
mod stroke;
mod text_line;
mod transform;

pub(crate) use bitmap::{Bitmap, pack, unpack};
pub(crate) use curve_bounds::{curve_bounds, straightened_as_in_racket};
pub(crate) use extent::extent;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use lone_bitmap::{as_made_at, with_lone_bitmap};
pub(crate) use matrix::Matrix;
pub use node::Image;
pub(crate) use node::{Arrangement, Content, Effect, Layout, Node, Part, Parts};
pub(crate) use path::{Path, Step};
pub(crate) use polygon::{Call, Polygon, number_list};
pub use polygon::{PulledPoint, make_pulled_point};
pub(crate) use polyline::{Border, Polyline, borders};
pub(crate) use rect::Rect;
pub(crate) use shape::{Curve, Geometry, Shape, snap};
pub(crate) use shared_bitmap::BitmapView;
pub(crate) use stroke::stroke;
pub(crate) use text_line::{TextLine, trace_glyph};
pub(crate) use transform::{Transform, TransformStep};
