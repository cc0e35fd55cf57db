//! Lesson 6: a bouncing ball. This program has a bug on purpose, and the lesson finds it.
//!
//! `cargo run --example bounce`

use universe::prelude::*;

/// A ball that moves `speed` pixels to the right at each tick.
#[derive(Clone, Debug, PartialEq)]
struct Ball {
    x: f64,
    speed: f64,
}

const WIDTH: f64 = 400.0;
const LEFT_WALL: f64 = 60.0;
const RIGHT_WALL: f64 = 340.0;
const FAST: f64 = 40.0;
const SLOW: f64 = 4.0;

fn main() {
    bounce().run();
}

/// The whole program, not yet running.
fn bounce() -> BigBang<Ball> {
    big_bang(Ball { x: 200.0, speed: FAST })
        .name("Bounce")
        .on_tick(roll)
        .on_key(shift)
        .to_draw(draw)
}

/// Moves the ball, and turns it round at a wall.
fn roll(ball: Ball) -> Ball {
    let x = ball.x + ball.speed;
    let speed = if is_in_wall(x) { -ball.speed } else { ball.speed };
    Ball { x, speed }
}

/// The space bar makes a fast ball slow, and a slow one fast.
fn shift(ball: Ball, key: Key) -> Ball {
    let other = if ball.speed.abs() == FAST { SLOW } else { FAST };
    match key {
        Key::Space => Ball { speed: other * ball.speed.signum(), ..ball },
        _ => ball,
    }
}

/// Whether `x` lies past either wall.
fn is_in_wall(x: f64) -> bool {
    !(LEFT_WALL..=RIGHT_WALL).contains(&x)
}

/// The ball between its walls.
fn draw(ball: &Ball) -> Image {
    let court = rectangle(RIGHT_WALL - LEFT_WALL + 20.0, 140, Solid, IVORY);
    let court = overlay([court, rectangle(WIDTH, 140, Solid, SLATE_GRAY)]);
    let court = place_image(text("Space changes the speed", 16, DIM_GRAY), WIDTH / 2.0, 120, court);
    place_image(circle(10, Solid, ORANGE_RED), ball.x, 60, court)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_monkey_finds_the_bug() {
        let search = monkey(bounce).rule("it never stays in a wall", |before, after| {
            before.x == after.x || !is_in_wall(before.x) || !is_in_wall(after.x)
        });
        let bug = search.try_run().unwrap_err();
        assert!(bug.recording().ends_with("(tick 4)\n(key \" \")\n(tick)\n"), "{bug}");
    }
}
