//! How one duck is pulled, flung and flies.

use universe::prelude::*;

use crate::constants::{
    GRAB_RADIUS, GRAVITY, HEIGHT, SLINGSHOT_MAX, SLINGSHOT_POWER, START, START_X, START_Y, TICK,
    WIDTH,
};
use crate::data::{Duck, Launch};

/// The duck's place when pulled by `distance` at `angle`, in radians counterclockwise from east.
pub fn slingshot_position_from_angle(angle: f64, distance: f64) -> Posn {
    let stretch = distance.min(SLINGSHOT_MAX);
    make_posn(START_X + stretch * angle.cos(), START_Y - stretch * angle.sin())
}

/// The duck's place when it is pulled toward the mouse at `x`, `y`.
pub fn slingshot_position(x: f64, y: f64) -> Posn {
    let angle = f64::atan2(START_Y - y, x - START_X);
    slingshot_position_from_angle(angle, START.distance(make_posn(x, y)))
}

/// A duck that is let go at `loc`, and heads for the start.
pub fn fling_duck(loc: Posn) -> Duck {
    let velocity = (START - loc) * SLINGSHOT_POWER;
    Duck { loc, dx: velocity.x, dy: velocity.y }
}

/// The duck after it has flown and fallen for `seconds`.
pub fn step_duck(seconds: f64, duck: Duck) -> Duck {
    let loc = duck.loc + make_posn(duck.dx, duck.dy) * seconds;
    Duck { loc, dx: duck.dx, dy: duck.dy + GRAVITY * seconds }
}

/// The launch one tick later: a flying duck flies on, or waits again once it is off the screen.
pub fn step_launch(launch: Launch) -> Launch {
    match launch {
        Launch::Waiting | Launch::Dragging(_) => launch,
        Launch::Flying(duck) => {
            let moved = step_duck(TICK, duck);
            if is_off_screen(moved) { Launch::Waiting } else { Launch::Flying(moved) }
        }
    }
}

/// Is the duck's centre beyond the right or the bottom of the scene?
fn is_off_screen(duck: Duck) -> bool {
    duck.loc.x > WIDTH || duck.loc.y > HEIGHT
}

/// The launch after a mouse event: a press takes the duck, a drag pulls it, a release flings it.
pub fn mouse_launch(launch: Launch, x: f64, y: f64, event: MouseEvent) -> Launch {
    let is_on_duck = START.distance(make_posn(x, y)) <= GRAB_RADIUS;
    match (launch, event) {
        (Launch::Waiting, MouseEvent::ButtonDown) if is_on_duck => {
            Launch::Dragging(slingshot_position(x, y))
        }
        (Launch::Dragging(_), MouseEvent::Drag) => Launch::Dragging(slingshot_position(x, y)),
        (Launch::Dragging(loc), MouseEvent::ButtonUp) => Launch::Flying(fling_duck(loc)),
        _ => launch,
    }
}

/// Where a duck that is let go at `loc` will be after each of its first `ticks` ticks.
pub fn flight_path(loc: Posn, ticks: usize) -> Vec<Posn> {
    let mut duck = fling_duck(loc);
    let mut path = Vec::new();
    for _ in 0..ticks {
        duck = step_duck(TICK, duck);
        path.push(duck.loc);
    }
    path
}
