//! What was drawn before never shows in a canvas.

use fastrand::Rng;
use universe_base::posn::{Posn, make_posn};

use super::super::vector::IS_PORTABLE;
use super::super::{Canvas, render};
use super::samples::{color, image, number};
use crate::api::*;

/// A scene that changes a little or a lot, and the window that shows it.
struct ChangingScene {
    rng: Rng,
    ground: Color,
    pieces: Vec<(Image, Posn)>,
    camera: Posn,
    scene: (usize, usize),
    window: (usize, usize),
}

impl ChangingScene {
    fn new(seed: u64) -> ChangingScene {
        let (rng, size) = (Rng::with_seed(seed), (320, 240));
        let camera = Posn::default();
        let mut changing =
            ChangingScene { rng, ground: WHITE, pieces: vec![], camera, scene: size, window: size };
        (0..=seed % 4 * 8).for_each(|_| changing.add_piece());
        changing
    }

    fn add_piece(&mut self) {
        let rng = &mut self.rng;
        let (depth, at) = (rng.u32(..4), make_posn(number(rng, 340.0), number(rng, 260.0)));
        self.pieces.insert(rng.usize(..=self.pieces.len()), (image(rng, depth), at));
    }

    fn change(&mut self) {
        let rng = &mut self.rng;
        let [one, other] = [(); 2].map(|()| rng.usize(..self.pieces.len()));
        let step = make_posn(number(rng, 8.0) - 4.0, number(rng, 8.0) - 4.0);
        let size = (rng.usize(1..500), rng.usize(1..400));
        match rng.u8(..24) {
            0 => self.window = size,
            1 => self.window = self.scene,
            2 => self.scene = size,
            3 => self.ground = color(rng),
            4 => self.camera += step,
            5 => self.pieces.iter_mut().step_by(2).for_each(|(_, at)| *at += step),
            6 | 7 => self.pieces.swap(one, other),
            8 | 9 if one > 0 => drop(self.pieces.remove(one)),
            10 | 11 => self.add_piece(),
            12 => self.pieces.insert(one, self.pieces[other].clone()),
            13 => self.pieces[one].0 = rotate(step.x, self.pieces[one].0.clone()),
            14 | 15 => self.pieces[one].0 = image(rng, 0),
            _ => self.pieces[one].1 += step,
        }
    }

    fn picture(&self) -> Image {
        let (images, places): (Vec<Image>, Vec<Posn>) = self.pieces.iter().cloned().unzip();
        let level = place_images(images, places, empty_scene_color(330, 250, self.ground));
        crop(self.camera.x, self.camera.y, 320, 240, level)
    }
}

fn fresh(picture: &Image, scene: (usize, usize), window: (usize, usize)) -> Vec<u32> {
    let mut canvas = Canvas::on_one_thread();
    canvas.draw(picture, scene, window);
    canvas.pixels().to_vec()
}

#[test]
fn after_any_frames_and_resizes_the_buffer_equals_a_fresh_drawing() {
    for seed in 0..80 {
        let (mut changing, mut canvas) = (ChangingScene::new(seed), Canvas::new());
        for frame in 0..30 {
            let (picture, window, before) =
                (changing.picture(), changing.window, canvas.pixels().to_vec());
            let changed = canvas.draw(&picture, changing.scene, window);
            let expected = fresh(&picture, changing.scene, window);
            assert!(canvas.pixels() == expected, "seed {seed}, frame {frame}");
            assert_eq!(changed, before != expected, "seed {seed}, frame {frame}");
            (0..changing.rng.u8(..4)).for_each(|_| changing.change());
        }
    }
}

/// What a game may add to the last frame.
fn add_to(painting: Image, rng: &mut Rng, size: Posn) -> Image {
    let (x, y) = (number(rng, size.x), number(rng, size.y));
    match rng.u8(..8) {
        0 => overlay([rectangle(size.x, size.y, 20, color(rng)), painting]),
        1 => scene_line(painting, x, y, y, x, Pen::new(color(rng), rng.u8(..12))),
        2 => painting,
        _ => place_image(image(rng, 0), x, y, painting),
    }
}

#[test]
fn a_growing_picture_equals_a_fresh_drawing_wherever_it_lies() {
    for seed in 0..16 {
        let (rng, size) = (&mut Rng::with_seed(seed), make_posn(50, 40));
        let (mut canvas, mut paintings) = (Canvas::new(), vec![rectangle(50, 40, 90, TAN)]);
        let (mut ground, mut under, mut window) = (GOLD, circle(9, Solid, RED), (80, 60));
        for frame in 0..130 {
            match rng.u8(..60) {
                0 => ground = color(rng),
                1 => under = image(rng, 0),
                2 => window = (rng.usize(40..160), rng.usize(40..120)),
                3 => paintings.truncate(paintings.len().saturating_sub(3).max(1)),
                _ => paintings.push(add_to(paintings[paintings.len() - 1].clone(), rng, size)),
            }
            let painting = paintings[paintings.len() - 1].clone();
            let scene = place_image(under.clone(), 20, 20, empty_scene_color(80, 60, ground));
            let scene = match seed % 4 {
                0 => painting,
                1 => place_image(painting, 44.5, 33, scene),
                2 => above([painting, text(frame, 12, BLACK)]),
                _ => place_image(rotate(20, scale(1.2, painting)), 40, 30, scene),
            };
            let picture = place_image(circle(3, Outline, BLUE), frame / 4, 30, scene);
            let before = canvas.pixels().to_vec();
            let changed = canvas.draw(&picture, (80, 60), window);
            assert!(
                canvas.pixels() == fresh(&picture, (80, 60), window),
                "seed {seed}, frame {frame}"
            );
            assert_eq!(changed, before != canvas.pixels(), "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn a_growing_picture_is_not_walked_again() {
    let (mut canvas, mut painting, size) = (Canvas::new(), empty_scene(30, 20), (40, 40));
    for frame in 0..10_000 {
        if frame % 7 < 5 {
            let faded = overlay([rectangle(30, 20, 10, WHITE), painting]);
            painting = place_image(circle(2, Solid, RED), frame % 30, 10, faded);
        }
        let scene = above([painting.clone(), rectangle(40, 20, Solid, GRAY)]);
        canvas.draw(&place_image(square(2, Solid, BLUE), frame % 40, 5, scene), size, size);
        assert!(
            frame < 40 || canvas.shape_count() <= 6,
            "{} in frame {frame}",
            canvas.shape_count()
        );
    }
}

#[test]
fn a_window_shows_the_pixels_that_a_file_gets() {
    for seed in 0..100 {
        let changing = ChangingScene::new(seed);
        let on_white = overlay([changing.picture(), rectangle(320, 240, Solid, WHITE)]);
        let saved = render(&on_white, 320, 240).pixels.into_iter().map(|pixel| pixel & 0xff_ffff);
        assert!(
            saved.eq(fresh(&changing.picture(), changing.scene, changing.window)),
            "seed {seed}"
        );
    }
}

#[test]
fn every_processor_gives_the_same_pixels() {
    for seed in 0..100 {
        let changing = ChangingScene::new(seed);
        let [widest, portable] = [false, true].map(|is_portable| {
            IS_PORTABLE.set(is_portable);
            let picture = changing.picture();
            (render(&picture, 320, 240), fresh(&picture, changing.scene, (451, 333)))
        });
        assert!(widest == portable, "seed {seed}");
    }
}

#[test]
fn two_threads_draw_what_one_does() {
    for seed in 0..12 {
        let (changing, window) = (ChangingScene::new(seed), (901, 677));
        let mut canvas = Canvas::new();
        canvas.draw(&changing.picture(), changing.scene, window);
        assert!(
            canvas.pixels() == fresh(&changing.picture(), changing.scene, window),
            "seed {seed}"
        );
    }
}

#[test]
fn a_change_of_one_pixel_is_noticed_wherever_it_lies() {
    let size = (800, 600);
    // Each picture is made in a new way, so all of it is drawn again.
    let picture = |way: u32, count: usize, y: i32| {
        let specks = above(std::iter::repeat_n(
            beside(std::iter::repeat_n(square(1, Solid, RED), 200)),
            count,
        ));
        let ground = crop(0, 0, 800, 600, rectangle(800 + way, 600, Solid, TAN));
        let specks = place_image(specks, 400, 300, ground);
        place_image(square(1, Solid, BLUE), 700.5, f64::from(y) + 0.5, specks)
    };
    for count in [2, 200] {
        for y in [0, 299, 300, 599] {
            let mut canvas = Canvas::new();
            canvas.draw(&picture(0, count, -9), size, size);
            assert!(!canvas.draw(&picture(1, count, -9), size, size));
            assert!(canvas.draw(&picture(2, count, y), size, size), "row {y}");
        }
    }
}

#[test]
fn a_frame_with_more_edges_than_the_cache_holds_is_drawn_in_full() {
    let bar = |n: u32| rotate(0.3 + f64::from(n) / 1e4, rectangle(4000, 2, Solid, BLACK));
    let bars = |count| {
        (0..count).fold(rectangle(4000, 40, Solid, WHITE), |scene, n| {
            place_image(bar(n), 2000, 20, scene)
        })
    };
    let (mut canvas, size) = (Canvas::on_one_thread(), (4000, 40));
    let dot = place_image(circle(4, Solid, RED), 6, 6, rectangle(4000, 40, 0, WHITE));
    canvas.draw(&overlay([dot, bars(300)]), size, size);
    assert_eq!([canvas.pixels()[6 * 4000 + 6], canvas.pixels()[20 * 4000 + 2000]], [0xff_0000, 0]);
    assert!(canvas.pixels()[..4000].iter().all(|&pixel| pixel == 0xff_ffff));
    assert!(canvas.caches().coverages.measure() <= 8 << 20);
}

#[test]
fn the_lines_of_an_enlarged_grid_are_equally_thick() {
    let cells = beside(std::iter::repeat_n(square(10, Outline, BLACK), 10));
    for (width, thickness) in [(137, 1), (160, 2), (240, 2), (290, 3)] {
        let pixels = fresh(&cells, (100, 10), (width, width / 10 + 1));
        let runs = pixels[7 * width..8 * width].chunk_by(|one, next| one == next);
        let lines: Vec<usize> = runs.filter(|run| run[0] == 0).map(<[u32]>::len).collect();
        assert_eq!(lines, [thickness; 10], "in a window {width} wide");
    }
}

#[test]
fn each_line_of_a_shrunken_grid_shows() {
    let cells = beside(std::iter::repeat_n(square(20, Outline, BLACK), 10));
    for width in 50..200 {
        let pixels = fresh(&cells, (200, 20), (width, width / 10 + 1));
        let row = &pixels[width / 20 * width..][..width];
        let is_dark = |pixel: &u32| pixel & 0xff < 240;
        let runs = row.chunk_by(|one, next| is_dark(one) == is_dark(next));
        assert_eq!(runs.filter(|run| is_dark(&run[0])).count(), 10, "in a window {width} wide");
    }
}

#[test]
fn a_frame_with_too_many_marks_to_hold_is_still_redrawn_right() {
    let row = |last| beside(std::iter::repeat_n(square(1, Solid, RED), 399).chain([last]));
    let picture = |color| {
        let rows = std::iter::repeat_n(row(square(1, Solid, BLUE)), 299);
        above([row(square(1, Solid, color))].into_iter().chain(rows))
    };
    let (mut canvas, size) = (Canvas::new(), (400, 300));
    for picture in [empty_image(), picture(GREEN), picture(GOLD), circle(9, Solid, RED)] {
        assert!(canvas.draw(&picture, size, size));
        assert!(canvas.pixels() == fresh(&picture, size, size));
        assert!(!canvas.draw(&picture, size, size));
    }
}

#[test]
fn the_caches_keep_their_bounds_through_an_hour_of_new_shapes() {
    let (mut canvas, size, mut most) = (Canvas::new(), (48, 48), [0, 0]);
    let photo = freeze(star(30, Solid, GOLD));
    for tick in 0..60 * 60 * 28 {
        let growth = f64::from(tick) / 1e5;
        let novelty = match tick % 100 {
            0 => text("Q", 12.0 + growth, BLACK),
            1 => star(300.0 + growth, Outline, RED),
            // A bitmap is kept once it is drawn in a second place.
            2..5 => scale(1.5 + growth, overlay_xy(photo.clone(), 2, 0, photo.clone())),
            _ => circle(4.0 + growth, Solid, BLUE),
        };
        let picture = place_image(novelty, tick % 48, 24, empty_scene(48, 48));
        canvas.draw(&picture, size, size);
        if tick % 500 == 0 {
            let caches = canvas.caches();
            most = [
                most[0].max(caches.coverages.measure()),
                most[1].max(caches.tiles.entries.measure()),
            ];
            assert!(canvas.pixels() == fresh(&picture, size, size), "tick {tick}");
        }
    }
    for (most, bound) in most.into_iter().zip([8 << 20, 48 << 20]) {
        assert!((bound / 2..=bound).contains(&most), "{most} bytes, for a bound of {bound}");
    }
}
