//! Tiles meet without a seam, wherever they lie.

use universe::__private::Canvas;
use universe::game::cut_sheet;
use universe::prelude::*;

/// Five by five of `tile` on red, which reach past all four sides.
fn floor(tile: &Image, side: f64, offset: f64, order: usize) -> Image {
    let mut scene = square(40, Solid, RED);
    for index in (0..25).map(|index| index * order % 25) {
        let [x, y] = [index % 5, index / 5].map(|place| place as f64 * side + offset);
        scene = place_image(tile.clone(), x, y, scene);
    }
    scene
}

#[test]
fn nothing_shines_through_between_tiles() {
    let blue = |side| freeze(square(side, Solid, BLUE));
    let sprite = cut_sheet(freeze(beside([square(12, Solid, RED), blue(12)])), 2, 1).remove(1);
    let tiles = [
        (12.0, square(12, Solid, BLUE)),
        (12.3, square(12.3, Solid, BLUE)),
        (12.0, square(12.3, Solid, BLUE)),
        (11.7, rotate(90, scale(1.3, square(9, Solid, BLUE)))),
        (12.0, crop(1, 1, 12, 12, square(20, Solid, BLUE))),
        (12.0, blue(12)),
        (11.7, scale(1.3, blue(9))),
        (12.2, scale(0.61, flip_horizontal(blue(20)))),
        (12.0, sprite.clone()),
        (13.2, scale(1.1, sprite)),
    ];
    for (side, tile) in tiles {
        for (offset, order) in [(0.0, 1), (0.25, 24), (0.5, 7), (0.77, 1), (0.4, 11)] {
            let colors = image_to_color_list(&floor(&tile, side, offset, order));
            let odd = colors.iter().position(|color| *color != BLUE);
            assert_eq!(odd.map(|at| (at % 40, at / 40, colors[at])), None, "{tile:?} at {offset}");
        }
    }
}

#[test]
fn tiles_have_one_size_or_one_colour() {
    let is_closed = |height, color| {
        let pair = [rectangle(1.5, 2, Solid, BLUE), rectangle(1.5, height, Solid, color)];
        image_to_color_list(&beside_align(YPlace::Top, pair))[1].alpha == 255
    };
    assert_eq!([is_closed(2, RED), is_closed(3, BLUE), is_closed(3, RED)], [true, true, false]);
}

#[test]
fn an_edge_that_meets_no_other_stays_soft() {
    let (bar, gap) = (rectangle(1.5, 1, Solid, BLUE), rectangle(0.5, 1, Solid, TRANSPARENT));
    let stairs =
        above_align(XPlace::Left, [bar.clone(), beside([gap.clone(), gap.clone(), gap, bar])]);
    let alphas = image_to_color_list(&stairs).into_iter().map(|color| color.alpha);
    assert_eq!(alphas.collect::<Vec<_>>(), [255, 128, 0, 0, 128, 255]);
}

#[test]
fn a_window_shows_the_same_while_tiles_come_and_go() {
    let (mut canvas, size) = (Canvas::new(), (60, 60));
    let tile_at = |color, index: u32, scene| {
        let [x, y] = [index % 11, index / 11].map(|place| f64::from(place) * 5.0 + 3.2);
        place_image(square(5, Solid, color), x, y, scene)
    };
    let mut painting = square(60, Solid, RED);
    for count in 0..120 {
        painting = tile_at(BLUE, count * 7 % 121, painting);
        for picture in [tile_at(GOLD, count, painting.clone()), tile_at(GOLD, 60, painting.clone())]
        {
            let mut fresh = Canvas::new();
            fresh.draw(&picture, size, size);
            canvas.draw(&picture, size, size);
            assert!(canvas.pixels() == fresh.pixels(), "with {count} tiles");
        }
    }
}
