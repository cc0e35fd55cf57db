//! How a wall starts, grows, breaks and splits its region.

use universe::prelude::*;

use crate::ball::{move_ball, speed, touches};
use crate::bounds::make_bounds;
use crate::constants::{WALL_SPEED, WALL_THICKNESS};
use crate::data::{Bounds, Direction, Region, Wall, World};

/// Turns the next wall. A wall that grows already keeps its direction.
pub fn toggle_wall(world: World) -> World {
    let wall = match world.wall {
        Wall::Next(Direction::Horizontal) => Wall::Next(Direction::Vertical),
        Wall::Next(Direction::Vertical) => Wall::Next(Direction::Horizontal),
        Wall::Growing(..) => world.wall,
    };
    World { wall, ..world }
}

/// The region that holds `point`, if that is not covered.
pub fn region_at(world: &World, point: Posn) -> Option<&Region> {
    world.regions.iter().find(|region| region.bounds.contains(point))
}

/// Starts a tiny wall at the cursor, if that is in a region and no wall grows.
pub fn start_wall(world: World) -> World {
    match (world.wall, region_at(&world, world.mouse)) {
        (Wall::Next(direction), Some(region)) => {
            let wall = tiny_wall(world.mouse).truncate(region.bounds);
            World { wall: Wall::Growing(direction, wall), ..world }
        }
        _ => world,
    }
}

/// A square as wide as a wall is thick, around `center`.
pub fn tiny_wall(center: Posn) -> Bounds {
    let half = WALL_THICKNESS / 2.0;
    Bounds { top_left: center, bottom_right: center }.widen(half, half)
}

/// The wall after `ticks` ticks, or a fraction of one, of growing up to `limit`.
pub fn grow_wall(direction: Direction, wall: Bounds, limit: Bounds, ticks: f64) -> Bounds {
    match direction {
        Direction::Horizontal => wall.widen(WALL_SPEED * ticks, 0.0).truncate(limit),
        Direction::Vertical => wall.widen(0.0, WALL_SPEED * ticks).truncate(limit),
    }
}

/// Have both ends of the wall reached `limit`?
pub fn is_finished(direction: Direction, wall: Bounds, limit: Bounds) -> bool {
    match direction {
        Direction::Horizontal => wall.size().x == limit.size().x,
        Direction::Vertical => wall.size().y == limit.size().y,
    }
}

/// Does a ball of the region touch the wall at any moment of the coming tick?
pub fn is_hit(direction: Direction, wall: Bounds, region: &Region) -> bool {
    region.balls.iter().any(|&ball| {
        // A fast ball could jump over the wall in one tick, so look at each pixel of its way.
        let steps = speed(ball) as u32 + 1;
        (0..=steps).any(|step| {
            let ticks = f64::from(step) / f64::from(steps);
            let wall_then = grow_wall(direction, wall, region.bounds, ticks);
            touches(move_ball(ball, region.bounds, ticks), wall_then)
        })
    })
}

/// What a finished wall leaves of a region: the sides that hold a ball, or all of another region.
pub fn split_region(region: Region, direction: Direction, wall: Bounds) -> Vec<Region> {
    if !region.bounds.contains(wall.center()) {
        return vec![region];
    }
    sides(region.bounds, direction, wall)
        .into_iter()
        .map(|bounds| {
            let balls = region.balls.iter().copied().filter(|ball| bounds.contains(ball.pos));
            Region { bounds, balls: balls.collect() }
        })
        .filter(|side| !side.balls.is_empty())
        .collect()
}

/// The parts of `bounds` on either side of a finished wall.
fn sides(bounds: Bounds, direction: Direction, wall: Bounds) -> [Bounds; 2] {
    let Posn { x: left, y: top } = bounds.top_left;
    let Posn { x: right, y: bottom } = bounds.bottom_right;
    match direction {
        Direction::Horizontal => [
            make_bounds(left, top, right, wall.top_left.y),
            make_bounds(left, wall.bottom_right.y, right, bottom),
        ],
        Direction::Vertical => [
            make_bounds(left, top, wall.top_left.x, bottom),
            make_bounds(wall.bottom_right.x, top, right, bottom),
        ],
    }
}
