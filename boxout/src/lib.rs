//! BoxOut: fence in the bouncing balls with walls, until three quarters of the board is covered.
//!
//! Read [`data`] and [`constants`] first, then [`program`], then the [`handlers`], [`draw`] and [`sounds`].
//! The other modules are their helpers. The tests are in `tests/boxout`.

pub mod data;

pub mod constants;

pub mod draw;
pub mod handlers;
pub mod sounds;

mod art;
pub mod ball;
pub mod bounds;
pub mod level;
pub mod wall;

use universe::prelude::*;

/// The whole game, ready to be run or simulated.
pub fn program() -> BigBang<data::Game> {
    big_bang(level::new_game())
        .name("BoxOut")
        .on_tick(handlers::tick)
        .tick_rate(1.0 / constants::TICKS_PER_SECOND)
        .on_key(handlers::key)
        .on_mouse(handlers::mouse)
        .repeat_keys(false)
        .touch_buttons(handlers::buttons)
        .to_draw(draw::draw)
        .to_sound(sounds::sound)
        .mute_key('m')
        .remember_best("best", level::progress, draw::show_best)
}
