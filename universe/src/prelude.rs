//! What most programs need: `use universe::prelude::*;`.
//!
//! Rare types, and those whose names a program may want for itself, are left out.

/// A map and a set that keep their order, so that a run with them can be replayed.
#[doc(no_inline)]
pub use std::collections::{BTreeMap, BTreeSet};

pub use universe_engine::event::HeldKeys;
pub use universe_engine::program::{DEFAULT_PORT, DisplayMode};
#[cfg(feature = "url")]
#[doc(alias = "bitmap/url")]
pub use universe_image::api::bitmap_url;
pub use universe_image::api::*;
pub use universe_sexp::api::{FromSexp, Message, SexpError, ToSexp};

pub use crate::chance::{random, random_between, shuffle};
pub use crate::launch::{animate, show_image, try_launch_many_worlds};
pub use crate::server::{Lobby, Seat, Universe, iworld1, iworld2, iworld3, pairing, universe};
pub use crate::simulation::{Monkey, Simulation, monkey, simulate, simulate_recording};
pub use crate::world::{BigBang, LOCALHOST};

/// Exports each item so that the search finds it by Racket's spellings too. Rustdoc keeps an alias
/// on the outermost `pub use`, but loses one on an item of a private module.
macro_rules! export_with_aliases {
    ($($($segment:ident)::+: $($alias:literal),+;)*) => {
        $(#[doc(alias($($alias),+))] pub use $($segment)::+;)*
    };
}

export_with_aliases! {
    crate::chance::random_choice: "random-ref";
    crate::chance::random_seed: "random-seed";
    universe_engine::event::Key: "KeyEvent", "PadEvent", "key=?", "pad=?", "key-event?", "pad-event?";
    universe_engine::event::MouseEvent: "mouse=?", "mouse-event?";
    universe_image::api::Color: "color?", "image-color?";
    universe_image::api::Image: "image?";
    universe_image::api::Pen: "pen?";
    universe_image::api::PenCap: "pen-cap?";
    universe_image::api::PenJoin: "pen-join?";
    universe_image::api::PenStyle: "pen-style?";
    universe_image::api::PulledPoint: "pulled-point", "pulled-point?";
    universe_image::api::XPlace: "x-place?";
    universe_image::api::YPlace: "y-place?";
    universe_image::api::above_align: "above/align";
    universe_image::api::add_curve: "add-curve";
    universe_image::api::add_line: "add-line";
    universe_image::api::add_polygon: "add-polygon";
    universe_image::api::add_solid_curve: "add-solid-curve";
    universe_image::api::beside_align: "beside/align";
    universe_image::api::bitmap_file: "bitmap/file";
    universe_image::api::center_pinhole: "center-pinhole";
    universe_image::api::clear_pinhole: "clear-pinhole";
    universe_image::api::color_frame: "color-frame";
    universe_image::api::color_list_to_bitmap: "color-list->bitmap";
    universe_image::api::crop_align: "crop/align";
    universe_image::api::empty_image: "empty-image";
    universe_image::api::empty_scene: "empty-scene";
    universe_image::api::empty_scene_color: "empty-scene";
    universe_image::api::flip_horizontal: "flip-horizontal";
    universe_image::api::flip_vertical: "flip-vertical";
    universe_image::api::image_baseline: "image-baseline";
    universe_image::api::image_height: "image-height";
    universe_image::api::image_to_color_list: "image->color-list";
    universe_image::api::image_width: "image-width";
    universe_image::api::isosceles_triangle: "isosceles-triangle";
    universe_image::api::make_color: "make-color";
    universe_image::api::make_pen: "make-pen";
    universe_image::api::make_pulled_point: "make-pulled-point";
    universe_image::api::overlay_align: "overlay/align";
    universe_image::api::overlay_align_offset: "overlay/align/offset";
    universe_image::api::overlay_offset: "overlay/offset";
    universe_image::api::overlay_pinhole: "overlay/pinhole";
    universe_image::api::overlay_xy: "overlay/xy";
    universe_image::api::pinhole_x: "pinhole-x";
    universe_image::api::pinhole_y: "pinhole-y";
    universe_image::api::place_image: "place-image";
    universe_image::api::place_image_align: "place-image/align";
    universe_image::api::place_images: "place-images";
    universe_image::api::place_images_align: "place-images/align";
    universe_image::api::pulled_regular_polygon: "pulled-regular-polygon";
    universe_image::api::put_image: "put-image";
    universe_image::api::put_pinhole: "put-pinhole";
    universe_image::api::radial_star: "radial-star";
    universe_image::api::regular_polygon: "regular-polygon";
    universe_image::api::right_triangle: "right-triangle";
    universe_image::api::save_image: "save-image";
    universe_image::api::save_svg_image: "save-svg-image";
    universe_image::api::scale_xy: "scale/xy";
    universe_image::api::scene_curve: "scene+curve";
    universe_image::api::scene_line: "scene+line";
    universe_image::api::scene_polygon: "scene+polygon";
    universe_image::api::star_polygon: "star-polygon";
    universe_image::api::text_font: "text/font";
    universe_image::api::triangle_aas: "triangle/aas";
    universe_image::api::triangle_asa: "triangle/asa";
    universe_image::api::triangle_ass: "triangle/ass";
    universe_image::api::triangle_saa: "triangle/saa";
    universe_image::api::triangle_sas: "triangle/sas";
    universe_image::api::triangle_ssa: "triangle/ssa";
    universe_image::api::triangle_sss: "triangle/sss";
    universe_image::api::underlay_align: "underlay/align";
    universe_image::api::underlay_align_offset: "underlay/align/offset";
    universe_image::api::underlay_offset: "underlay/offset";
    universe_image::api::underlay_pinhole: "underlay/pinhole";
    universe_image::api::underlay_xy: "underlay/xy";
    universe_base::number::Number: "angle?", "side-count?", "step-count?";
    universe_base::posn::Posn: "real-valued-posn?";
    universe_base::posn::make_posn: "make-posn";
    crate::launch::launch_many_worlds: "launch-many-worlds", "launch-many-worlds/proc";
    crate::launch::run_movie: "run-movie";
    crate::launch::run_simulation: "run-simulation";
    crate::server::Bundle: "bundle?";
    crate::server::IWorld: "iworld?", "iworld=?";
    crate::server::Mail: "mail?";
    crate::server::make_bundle: "make-bundle";
    crate::server::make_mail: "make-mail";
    universe_sexp::api::Sexp: "sexp?";
    crate::world::Package: "package?";
    crate::world::big_bang: "big-bang";
    crate::world::make_package: "make-package";
    crate::world::stop_with: "stop-with";
}
