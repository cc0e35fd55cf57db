//! Whole programs in one call.

use std::rc::Rc;

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_image::api::{Image, empty_image, image_height, image_width};

use crate::world::{BigBang, big_bang};

/// Shows `draw(0)`, `draw(1)` and so on, 28 a second, and returns how many ticks had passed when
/// the window was closed.
///
/// ```no_run
/// use universe::prelude::*;
///
/// let ticks = animate(|t| place_image(circle(20, Solid, RED), t, 50, empty_scene(400, 100)));
/// assert!(ticks > 0);
/// ```
#[track_caller]
pub fn animate<F>(draw: F) -> u32
where
    F: Fn(u32) -> Image + 'static, // it takes the count of ticks: fn draw(ticks: u32) -> Image
{
    big_bang(0_u32).on_tick(|ticks| ticks.wrapping_add(1)).to_draw(move |ticks| draw(*ticks)).run()
}

/// Another name for [`animate`], as in Racket.
///
/// ```no_run
/// # use universe::prelude::*;
/// let ticks = run_simulation(|t| overlay([circle(t, Solid, RED), empty_scene(200, 200)]));
/// assert!(ticks > 0);
/// ```
#[track_caller]
pub fn run_simulation<F>(draw: F) -> u32
where
    F: Fn(u32) -> Image + 'static, // it takes the count of ticks: fn draw(ticks: u32) -> Image
{
    animate(draw)
}

/// Shows each of `images` for `seconds`, and stops at the last. If the window is closed before
/// that, it returns those that were not reached.
///
/// ```no_run
/// # use universe::prelude::*;
/// let unseen = run_movie(0.5, [RED, YELLOW, GREEN].map(|color| circle(50, Solid, color)));
/// assert!(unseen.len() < 3);
/// ```
#[track_caller]
pub fn run_movie(seconds: impl Number, images: impl IntoIterator<Item = Image>) -> Vec<Image> {
    let seconds = Arguments("run_movie").positive("seconds", seconds);
    let images: Rc<[Image]> = images.into_iter().collect();
    let reached = movie(images.clone()).tick_rate(seconds).run();
    images.iter().skip(reached + 1).cloned().collect()
}

/// A program whose world is the index of the image that it shows.
fn movie(images: Rc<[Image]>) -> BigBang<usize> {
    let most = |measure: fn(&Image) -> f64| images.iter().map(measure).fold(1.0, f64::max);
    let count = images.len();
    big_bang(0)
        .size(most(image_width), most(image_height))
        .on_tick(|index| index + 1)
        .stop_when(move |index| index + 1 >= count)
        .to_draw(move |index| images.get(*index).cloned().unwrap_or_else(empty_image))
}

/// Shows `image` in a window, until that is closed.
///
/// ```no_run
/// use universe::prelude::*;
///
/// show_image(star(100, Solid, GOLD));
/// ```
#[track_caller]
pub fn show_image(image: Image) {
    big_bang(()).name("Image").to_draw(move |()| image.clone()).run();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn a_movie_shows_each_image_and_stops_at_the_last() {
        let images = [10, 30, 20].map(|side| square(side, Solid, RED));
        let mut run = simulate(movie(images.clone().into()));
        for image in &images {
            assert_eq!(&run.picture(), image);
            run.tick();
        }
        assert!(run.is_stopped());
        assert_eq!(run.picture(), images[2]);
    }
}
