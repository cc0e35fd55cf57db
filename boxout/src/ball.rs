//! How balls move.

use universe::prelude::*;

use crate::constants::BALL_RADIUS;
use crate::data::{Ball, Bounds, Region, Velocity};

/// Moves every ball of the region by one tick.
pub fn move_balls(region: &Region) -> Region {
    let balls = region.balls.iter().map(|&ball| move_ball(ball, region.bounds, 1.0));
    Region { bounds: region.bounds, balls: balls.collect() }
}

/// The ball after `ticks` ticks, or a fraction of one, of bouncing inside `bounds`.
pub fn move_ball(ball: Ball, bounds: Bounds, ticks: f64) -> Ball {
    let Bounds { top_left, bottom_right } = bounds.widen(-BALL_RADIUS, -BALL_RADIUS);
    let Ball { pos, vel } = ball;
    let (x, dx) = bounce(pos.x + vel.dx * ticks, vel.dx, top_left.x, bottom_right.x);
    let (y, dy) = bounce(pos.y + vel.dy * ticks, vel.dy, top_left.y, bottom_right.y);
    Ball { pos: make_posn(x, y), vel: Velocity { dx, dy } }
}

/// Reflects a coordinate to between `low` and `high`, and gives it with the speed that it has then.
fn bounce(place: f64, speed: f64, low: f64, high: f64) -> (f64, f64) {
    let room = high - low;
    if room <= 0.0 {
        return (low, speed);
    }
    // A trip there and back changes nothing, so only the last, unfinished trip counts.
    let trip = (place - low).rem_euclid(2.0 * room);
    if trip <= room { (low + trip, speed) } else { (high - (trip - room), -speed) }
}

/// How far the ball moves in a tick.
pub fn speed(ball: Ball) -> f64 {
    make_posn(ball.vel.dx, ball.vel.dy).length()
}

/// Does the ball touch the rectangle?
pub fn touches(ball: Ball, bounds: Bounds) -> bool {
    ball.pos.distance(bounds.nearest(ball.pos)) <= BALL_RADIUS
}
