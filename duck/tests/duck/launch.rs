//! The slingshot and the flight of one duck, by example.

use std::f64::consts::{PI, SQRT_2};

use duck::constants::{HEIGHT, SLINGSHOT_MAX, START, START_X, START_Y, WIDTH};
use duck::data::Launch::{Dragging, Flying, Waiting};
use duck::launch::{
    flight_path, fling_duck, mouse_launch, slingshot_position, slingshot_position_from_angle,
    step_duck, step_launch,
};
use duck::scene::{duck_at_posn_scene, duck_scene, launch_scene};
use universe::MouseEvent::{ButtonDown, ButtonUp, Drag, Enter, Leave, Move};
use universe::prelude::*;

use crate::make_duck;

/// How far a full stretch reaches sideways when it is on a diagonal.
const DIAGONAL: f64 = SLINGSHOT_MAX / SQRT_2;

/// Checks that `actual` lies within 0.01 of `x`, `y`.
#[track_caller]
fn check_within(actual: Posn, x: f64, y: f64) {
    assert!(actual.distance(make_posn(x, y)) < 0.01, "{actual:?} is not near {x}, {y}");
}

#[test]
fn the_scene_is_800_by_600_and_the_duck_starts_at_200_400() {
    for loc in [START, make_posn(0, 0), make_posn(900, -50)] {
        let scene = duck_at_posn_scene(loc);
        assert_eq!((image_width(&scene), image_height(&scene)), (800.0, 600.0));
    }
    assert_eq!((START, SLINGSHOT_MAX), (make_posn(200, 400), 80.0));
}

#[test]
fn an_angle_and_a_distance_give_a_place_within_the_slingshot() {
    check_within(slingshot_position_from_angle(PI, 10.0), START_X - 10.0, START_Y);
    let far = slingshot_position_from_angle(PI / 4.0, 100.0);
    check_within(far, START_X + DIAGONAL, START_Y - DIAGONAL);
}

#[test]
fn the_duck_follows_the_mouse_for_80_pixels() {
    let pulled = |dx: f64, dy: f64| slingshot_position(START_X + dx, START_Y + dy);
    check_within(pulled(0.0, 0.0), START_X, START_Y);
    check_within(pulled(30.0, 30.0), START_X + 30.0, START_Y + 30.0);
    check_within(pulled(-100.0, 0.0), START_X - 80.0, START_Y);
    check_within(pulled(-100.0, -100.0), START_X - DIAGONAL, START_Y - DIAGONAL);
}

#[test]
fn a_flung_duck_heads_for_the_start_at_four_times_the_stretch() {
    let loc = make_posn(START_X - 10.0, START_Y + 30.0);
    assert_eq!(fling_duck(loc), make_duck(loc.x, loc.y, 40.0, -120.0));
}

#[test]
fn a_duck_moves_and_then_gains_speed_downwards() {
    let duck = make_duck(100.0, 200.0, 10.0, -100.0);
    assert_eq!(step_duck(0.5, duck), make_duck(105.0, 150.0, 10.0, 0.0));
}

#[test]
fn a_tick_moves_only_a_flying_duck() {
    let duck = make_duck(0.0, 0.0, 10.0, 10.0);
    assert_eq!(step_launch(Waiting), Waiting);
    assert_eq!(step_launch(Dragging(make_posn(150, 420))), Dragging(make_posn(150, 420)));
    assert_eq!(step_launch(Flying(duck)), Flying(step_duck(1.0 / 28.0, duck)));
}

#[test]
fn a_duck_waits_again_beyond_the_right_or_the_bottom_only() {
    let waits = |x, y| step_launch(Flying(make_duck(x, y, 1.0, 1.0))) == Waiting;
    assert!(waits(WIDTH, HEIGHT) && waits(WIDTH, 100.0) && waits(100.0, HEIGHT));
    assert!(!waits(-50.0, 100.0) && !waits(100.0, -50.0));
}

#[test]
fn only_a_press_on_the_waiting_duck_starts_a_drag() {
    assert_eq!(mouse_launch(Waiting, 210.0, 400.0, ButtonDown), Dragging(make_posn(210, 400)));
    assert_eq!(mouse_launch(Waiting, 250.0, 400.0, ButtonDown), Waiting);
    for event in [ButtonUp, Drag, Move, Enter, Leave] {
        assert_eq!(mouse_launch(Waiting, START_X, START_Y, event), Waiting);
    }
}

#[test]
fn a_drag_pulls_the_duck_and_a_release_flings_it() {
    let loc = make_posn(280, 400);
    assert_eq!(mouse_launch(Dragging(START), 900.0, 400.0, Drag), Dragging(loc));
    assert_eq!(mouse_launch(Dragging(loc), 900.0, 400.0, ButtonUp), Flying(fling_duck(loc)));
    for event in [ButtonDown, Move, Enter, Leave] {
        assert_eq!(mouse_launch(Dragging(loc), START_X, START_Y, event), Dragging(loc));
    }
}

#[test]
fn a_flying_duck_ignores_the_mouse() {
    let launch = Flying(make_duck(START_X, START_Y, 10.0, 10.0));
    for event in [ButtonDown, ButtonUp, Drag, Move, Enter, Leave] {
        assert_eq!(mouse_launch(launch, START_X, START_Y, event), launch);
    }
}

#[test]
fn the_preview_is_the_way_that_the_duck_then_flies() {
    let loc = make_posn(140, 440);
    let mut launch = Flying(fling_duck(loc));
    for expected in flight_path(loc, 36) {
        launch = step_launch(launch);
        assert!(matches!(launch, Flying(duck) if duck.loc == expected), "{launch:?}");
    }
}

#[test]
fn each_launch_has_its_scene() {
    let (loc, duck) = (make_posn(140, 440), make_duck(500.0, 300.0, 100.0, 0.0));
    assert_image_eq!(launch_scene(Waiting), duck_at_posn_scene(make_posn(START_X, START_Y)));
    assert_image_eq!(launch_scene(Flying(duck)), duck_scene(duck));

    let around = |at: Posn, scene| crop(at.x - 8.0, at.y - 8.0, 16, 16, scene);
    let ahead = flight_path(loc, 30)[29];
    for at in [loc, ahead] {
        assert_ne!(around(at, launch_scene(Dragging(loc))), around(at, launch_scene(Waiting)));
    }
    assert_ne!(around(duck.loc, duck_scene(duck)), around(duck.loc, launch_scene(Waiting)));
}

#[test]
fn a_launch_alone_is_a_whole_program() {
    let program = big_bang(Waiting)
        .to_draw(|&launch| launch_scene(launch))
        .on_tick(step_launch)
        .on_mouse(mouse_launch);
    let mut run = simulate(program);
    run.mouse(START_X, START_Y, ButtonDown).mouse(140, 440, Drag).mouse(140, 440, ButtonUp);
    assert!(matches!(run.wait(1).state(), Flying(duck) if duck.loc.x > START_X));
    assert_eq!(run.wait(2).state(), Waiting);
}
