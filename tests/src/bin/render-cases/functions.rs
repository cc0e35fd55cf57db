//! Each text-free function of `2htdp/image`, by its name there.

use universe::Mode;
use universe::prelude::*;

use crate::value::{Argument, Given, Value};

pub fn apply(name: &str, given: &mut Given) -> Value {
    match name {
        "list" => Value::List(given.rest()),
        "make-posn" => Value::Point(make_posn(given.number(), given.number()).into()),
        "make-pulled-point" | "pulled-point" => {
            let [lpull, langle, x, y, rpull, rangle] = [(); 6].map(|()| given.number());
            Value::Point(make_pulled_point(lpull, langle, x, y, rpull, rangle))
        }
        "make-color" | "color" => {
            let color = make_color(given.number(), given.number(), given.number());
            Value::Color(if given.left() == 0 { color } else { color.with_alpha(given.number()) })
        }
        "make-pen" | "pen" => {
            let (color, width) = (given.color(), given.number());
            Value::Pen(make_pen(color, width, given.take(), given.take(), given.take()))
        }
        "image->color-list" => {
            Value::List(image_to_color_list(&given.take()).into_iter().map(Value::Color).collect())
        }
        "freeze" if given.left() > 1 => {
            let [x, y] = if given.left() > 3 { [given.number(), given.number()] } else { [0.0; 2] };
            Value::Image(freeze(crop(x, y, given.number(), given.number(), given.take())))
        }
        "pen-color" => Value::Color(given.take::<Pen>().color()),
        _ => match measure(name, given) {
            Some(number) => Value::Number(number),
            None if given.has_pen() => Value::Image(image::<Pen>(name, given)),
            None => Value::Image(image::<Color>(name, given)),
        },
    }
}

fn measure(name: &str, given: &mut Given) -> Option<f64> {
    Some(match name {
        "image-width" => image_width(&given.take()),
        "image-height" => image_height(&given.take()),
        "image-baseline" => image_baseline(&given.take()),
        "pinhole-x" => pinhole_x(&given.take()).expect("a pinhole"),
        "pinhole-y" => pinhole_y(&given.take()).expect("a pinhole"),
        "pen-width" => given.take::<Pen>().width(),
        "color-red" => given.color().red.into(),
        "color-green" => given.color().green.into(),
        "color-blue" => given.color().blue.into(),
        "color-alpha" => given.color().alpha.into(),
        _ => return None,
    })
}

fn image<Ink: ColorOrPen + Argument>(name: &str, given: &mut Given) -> Image {
    /// One letter stands for each argument.
    macro_rules! take {
        (n) => {
            given.number()
        };
        (c) => {
            given.color()
        };
        (m) => {
            given.take::<Mode>()
        };
        (k) => {
            given.take::<Ink>()
        };
        (x) => {
            given.take::<XPlace>()
        };
        (y) => {
            given.take::<YPlace>()
        };
        (i) => {
            given.take::<Image>()
        };
        (f) => {
            given.take::<String>()
        };
        (d) => {
            given.take::<Vec<Color>>()
        };
        (s) => {
            given.images()
        };
        (l) => {
            given.take::<Vec<Image>>()
        };
        (p) => {
            given.take::<Vec<PulledPoint>>()
        };
        (q) => {
            given.take::<Vec<Posn>>()
        };
    }
    macro_rules! functions {
        ($($name:literal $(if $count:literal)? => $function:ident($($letter:tt)*),)*) => {
            match name {
                $($name $(if given.left() == $count)? => $function($(take!($letter)),*),)*
                _ => panic!("there is no function {name} of {} arguments", given.left()),
            }
        };
    }
    functions! {
        "empty-scene" if 2 => empty_scene(n n),
        "empty-scene" if 3 => empty_scene_color(n n c),
        "circle" => circle(n m k),
        "ellipse" => ellipse(n n m k),
        "wedge" => wedge(n n m k),
        "square" => square(n m k),
        "rectangle" => rectangle(n n m k),
        "rhombus" => rhombus(n n m k),
        "triangle" => triangle(n m k),
        "right-triangle" => right_triangle(n n m k),
        "isosceles-triangle" => isosceles_triangle(n n m k),
        "triangle/sss" => triangle_sss(n n n m k),
        "triangle/ass" => triangle_ass(n n n m k),
        "triangle/sas" => triangle_sas(n n n m k),
        "triangle/ssa" => triangle_ssa(n n n m k),
        "triangle/aas" => triangle_aas(n n n m k),
        "triangle/asa" => triangle_asa(n n n m k),
        "triangle/saa" => triangle_saa(n n n m k),
        "star" => star(n m k),
        "star-polygon" => star_polygon(n n n m k),
        "radial-star" => radial_star(n n n m k),
        "regular-polygon" => regular_polygon(n n m k),
        "pulled-regular-polygon" => pulled_regular_polygon(n n n n m k),
        "polygon" => polygon(p m k),
        "add-polygon" => add_polygon(i p m k),
        "scene+polygon" => scene_polygon(i p m k),
        "line" => line(n n k),
        "add-line" => add_line(i n n n n k),
        "scene+line" => scene_line(i n n n n k),
        "add-curve" => add_curve(i n n n n n n n n k),
        "scene+curve" => scene_curve(i n n n n n n n n k),
        "add-solid-curve" => add_solid_curve(i n n n n n n n n c),
        "overlay" => overlay(s),
        "overlay/align" => overlay_align(x y s),
        "overlay/offset" => overlay_offset(i n n i),
        "overlay/align/offset" => overlay_align_offset(x y i n n i),
        "overlay/xy" => overlay_xy(i n n i),
        "overlay/pinhole" => overlay_pinhole(s),
        "underlay" => underlay(s),
        "underlay/align" => underlay_align(x y s),
        "underlay/offset" => underlay_offset(i n n i),
        "underlay/align/offset" => underlay_align_offset(x y i n n i),
        "underlay/xy" => underlay_xy(i n n i),
        "underlay/pinhole" => underlay_pinhole(s),
        "beside" => beside(s),
        "beside/align" => beside_align(y s),
        "above" => above(s),
        "above/align" => above_align(x s),
        "place-image" => place_image(i n n i),
        "put-image" => put_image(i n n i),
        "place-image/align" => place_image_align(i n n x y i),
        "place-images" => place_images(l q i),
        "place-images/align" => place_images_align(l q x y i),
        "rotate" => rotate(n i),
        "scale" => scale(n i),
        "scale/xy" => scale_xy(n n i),
        "flip-horizontal" => flip_horizontal(i),
        "flip-vertical" => flip_vertical(i),
        "crop" => crop(n n n n i),
        "crop/align" => crop_align(x y n n i),
        "freeze" => freeze(i),
        "bitmap" => bitmap_file(f),
        "bitmap/file" => bitmap_file(f),
        "color-list->bitmap" => color_list_to_bitmap(d n n),
        "frame" => frame(i),
        "color-frame" => color_frame(c i),
        "put-pinhole" => put_pinhole(n n i),
        "center-pinhole" => center_pinhole(i),
        "clear-pinhole" => clear_pinhole(i),
    }
}
