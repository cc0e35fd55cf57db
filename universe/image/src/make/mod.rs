//! The functions that build images.
//!
//! A generic function is compiled with its caller, which is often unoptimised. So each only checks
//! its arguments, and leaves the work to a plain function.

mod lines;
mod measure;
mod overlay;
mod pinhole;
mod polygons;
mod rows;
mod scene;
mod shapes;
mod stack;
mod text;
mod transform;
mod triangles;
mod underlay;

pub(super) use pinhole::with_pinhole_shown;
pub(super) use scene::border;

pub(super) mod api {
    pub use super::lines::{
        add_curve, add_line, add_polygon, add_solid_curve, line, scene_curve, scene_line,
        scene_polygon,
    };
    pub use super::measure::{image_baseline, image_height, image_width};
    pub use super::overlay::{
        overlay, overlay_align, overlay_align_offset, overlay_offset, overlay_xy,
    };
    pub use super::pinhole::{
        center_pinhole, clear_pinhole, overlay_pinhole, pinhole_x, pinhole_y, put_pinhole,
        underlay_pinhole,
    };
    pub use super::polygons::{
        polygon, pulled_regular_polygon, radial_star, regular_polygon, rhombus, star, star_polygon,
    };
    pub use super::rows::{above, above_align, beside, beside_align};
    pub use super::scene::{
        empty_scene, empty_scene_color, place_image, place_image_align, place_images,
        place_images_align, put_image,
    };
    pub use super::shapes::{circle, ellipse, empty_image, rectangle, square, wedge};
    pub use super::text::{text, text_font};
    pub use super::transform::{
        color_frame, crop, crop_align, flip_horizontal, flip_vertical, frame, rotate, scale,
        scale_xy,
    };
    pub use super::triangles::{
        isosceles_triangle, right_triangle, triangle, triangle_aas, triangle_asa, triangle_ass,
        triangle_saa, triangle_sas, triangle_ssa, triangle_sss,
    };
    pub use super::underlay::{
        underlay, underlay_align, underlay_align_offset, underlay_offset, underlay_xy,
    };
}
