//! Lesson 5: a traffic light at a crossing, and its tests.
//!
//! `cargo run --example crossing`, and `cargo test --example crossing`

use universe::prelude::*;

/// What the cars see, and for how many more seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Light {
    /// It stays so until someone asks to cross.
    Green,
    Amber(u32),
    Red(u32),
}

const AMBER_SECONDS: u32 = 2;
const RED_SECONDS: u32 = 5;

fn main() {
    crossing().run();
}

/// The whole program, not yet running, so that tests can have it too.
fn crossing() -> BigBang<Light> {
    big_bang(Light::Green).on_tick(count_down).tick_rate(1).on_key(ask).to_draw(draw)
}

/// The light one second later.
fn count_down(light: Light) -> Light {
    match light {
        Light::Green | Light::Red(1) => Light::Green,
        Light::Amber(1) => Light::Red(RED_SECONDS),
        Light::Amber(seconds) => Light::Amber(seconds - 1),
        Light::Red(seconds) => Light::Red(seconds - 1),
    }
}

/// The space bar asks to cross.
fn ask(light: Light, key: Key) -> Light {
    match (light, key) {
        (Light::Green, Key::Space) => Light::Amber(AMBER_SECONDS),
        _ => light,
    }
}

/// The three lamps, and advice for those on foot.
fn draw(light: &Light) -> Image {
    match light {
        Light::Green => sign([DIM_GRAY, DIM_GRAY, LIME_GREEN], "Press space to cross"),
        Light::Amber(_) => sign([DIM_GRAY, ORANGE, DIM_GRAY], "Wait"),
        Light::Red(seconds) => sign([RED, DIM_GRAY, DIM_GRAY], &format!("Cross now: {seconds}")),
    }
}

/// Lamps of these colours over `advice`.
fn sign(colors: [Color; 3], advice: &str) -> Image {
    let lamps = above(colors.map(|color| circle(26, Solid, color)));
    let case = overlay([lamps, rectangle(64, 168, Solid, BLACK)]);
    let sign = above([case, square(12, Solid, WHITE), text(advice, 18, BLACK)]);
    overlay([sign, empty_scene(240, 240)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amber_turns_red() {
        assert_eq!(count_down(Light::Amber(2)), Light::Amber(1));
        assert_eq!(count_down(Light::Amber(1)), Light::Red(5));
    }

    #[test]
    fn amber_says_wait() {
        assert_image_eq!(draw(&Light::Amber(2)), sign([DIM_GRAY, ORANGE, DIM_GRAY], "Wait"));
    }

    #[test]
    fn one_request_gives_one_round() {
        let mut run = simulate(crossing());
        assert_eq!(run.wait(60).state(), Light::Green);
        assert_eq!(run.tap(Key::Space).wait(2).state(), Light::Red(5));
        assert_eq!(run.wait(5).state(), Light::Green);
    }

    #[test]
    fn cars_are_always_warned() {
        monkey(crossing)
            .rule("never from green straight to red", |before, after| {
                !matches!((before, after), (Light::Green, Light::Red(_)))
            })
            .run();
    }
}
