//! Mildly Annoyed Ducks: fling ducks from a slingshot, until no block is left on the pond.
//!
//! Read [`data`] and [`constants`] first, then [`program`], then the [`handlers`], [`draw`] and [`sounds`].
//! The other modules are their helpers; [`launch`] and [`scene`] alone make a game of one duck.
//! The tests are in `tests/duck`.

pub mod data;

pub mod constants;

pub mod draw;
pub mod handlers;
pub mod sounds;

mod art;
pub mod blocks;
pub mod launch;
pub mod levels;
pub mod scene;

use universe::game::remembered;
use universe::prelude::*;

/// The whole game, ready to be run or simulated.
pub fn program() -> BigBang<data::Game> {
    let (level, score) = remembered("place", (0, 0));
    big_bang(levels::resume(level, score))
        .name("Mildly Annoyed Ducks")
        .on_tick(handlers::tick)
        .on_key(handlers::key)
        .on_mouse(handlers::mouse)
        .repeat_keys(false)
        .touch_buttons(handlers::buttons)
        .to_draw(draw::draw)
        .to_sound(sounds::sound)
        .mute_key('m')
        .remember("place", levels::place_to_resume)
        .remember_best("best", |game| game.score, draw::show_best)
}
