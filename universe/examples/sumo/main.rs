//! Sumo: up to eight players push each other out of a ring that shrinks.
//!
//! `cargo run --example sumo` plays on this machine, and `cargo universe host --public --example sumo`
//! with friends. It is a shared world, so it has no server and no messages.

mod draw;
mod rules;
#[cfg(test)]
mod tests;

use universe::prelude::*;
use universe::shared::*;
use universe::sound::*;

use rules::{Phase, World};

fn main() {
    program().run();
}

/// The whole game, ready to be run or tested.
fn program() -> SharedWorld<World> {
    shared_world(rules::first_world())
        .name("Sumo")
        .on_join(rules::join)
        .on_leave(rules::leave)
        .on_key(rules::press)
        .on_release(rules::release)
        .on_tick(rules::tick)
        .to_draw(draw::draw)
        .to_sound(sound)
        .mute_key('m')
        .touch_buttons(buttons)
        .repeat_keys(false)
}

/// What a phone shows.
fn buttons(_world: &World) -> Vec<(Key, &str)> {
    vec![
        (Key::Left, "←"),
        (Key::Right, "→"),
        (Key::Up, "↑"),
        (Key::Down, "↓"),
        (Key::Space, "Charge"),
    ]
}

/// The sound of what has just happened.
fn sound(before: &World, after: &World) -> Sound {
    match (before.phase, after.phase) {
        (Phase::Bout, Phase::Won(_)) => fade_out(0.3, melody("E5 G5 A5 E6 -", 0.1, Triangle)),
        (Phase::Ready, Phase::Bout) => fade_out(0.4, note("A3", 0.5, Triangle)),
        _ if rules::standing(after).len() < rules::standing(before).len() => {
            fade_out(0.3, slide(500, 120, 0.4, Sine))
        }
        _ if after.bumps > before.bumps => fade_out(0.08, note("D3", 0.08, Square)),
        _ => silence(),
    }
}
