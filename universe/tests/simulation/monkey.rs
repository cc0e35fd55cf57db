//! Planted bugs, and the shortest recordings that show them.

use universe::Bug;
use universe::prelude::*;

use crate::complaint;

fn events(bug: &Bug) -> Vec<&str> {
    bug.recording().lines().skip(2).collect()
}

#[test]
fn a_bug_behind_a_sequence_of_keys() {
    let build = || {
        big_bang(0).on_tick(|stage| stage).on_mouse(|stage, _, _, _| stage).on_key(|stage, key| {
            match (stage, key) {
                (0, Key::Up) | (1, Key::Left) => stage + 1,
                (2, Key::Space) => panic!("found"),
                _ => stage,
            }
        })
    };
    let bug = monkey(build).try_run().unwrap_err();
    assert_eq!(events(&bug), ["(key \"up\")", "(key \"left\")", "(key \" \")"]);
    assert!(bug.to_string().contains("the event: (key \" \")\n  the world before it: 2"), "{bug}");
    assert!(complaint(|| simulate_recording(bug.recording(), build)).contains("found"));
}

#[test]
fn a_bug_in_drawing_that_needs_time() {
    let build = || {
        big_bang((30, 0))
            .on_key(|(radius, _), key| (radius, i32::from(key == Key::Down)))
            .on_tick(|(radius, speed)| (radius - speed, speed))
            .to_draw(|(radius, _)| circle(radius, Solid, RED))
    };
    let bug = monkey(build).try_run().unwrap_err();
    assert_eq!(events(&bug), ["(key \"down\")", "(tick 31)"]);
    assert!(bug.to_string().contains("the to_draw handler"), "{bug}");
}

#[test]
fn a_drag_that_ends_outside_the_scene() {
    let build = || {
        big_bang(0.0).size(100, 100).on_mouse(|x, new_x, _, event| match event {
            MouseEvent::ButtonUp => new_x,
            _ => x,
        })
    };
    let bug = monkey(build).invariant("on the board", |x| *x >= 0.0).try_run().unwrap_err();
    let kinds: Vec<&str> = events(&bug).iter().filter_map(|line| line.split('"').nth(1)).collect();
    assert_eq!(kinds, ["move", "button-down", "leave", "drag", "button-up"]);
    assert!(bug.to_string().contains("\"on the board\" does not hold."));
}

#[test]
fn a_bug_that_needs_a_random_first_world_replays() {
    let build = || big_bang(random(10)).on_key(|n, _| n + random(2));
    let bug =
        monkey(build).moves(3).runs(500).invariant("small", |n| *n < 11).try_run().unwrap_err();
    assert_eq!(simulate_recording(bug.recording(), build).state(), 11);
}

#[test]
fn a_race_between_two_worlds_for_one_prize() {
    let build = || {
        let server = pairing(|| ()).into_universe();
        let player = || {
            big_bang(None)
                .register(LOCALHOST)
                .on_key(|mine: Option<bool>, _| make_package(mine.or(Some(true)), "taken"))
                .on_receive(|mine: Option<bool>, _: String| mine.or(Some(false)))
        };
        (server, player(), player())
    };
    let one_winner =
        |(_, a, b): &(_, Option<bool>, Option<bool>)| (*a, *b) != (Some(true), Some(true));
    let bug = monkey(build).delay(0.5).invariant("one winner", one_winner).try_run().unwrap_err();
    assert!(events(&bug).len() <= 4, "{bug}");
    assert!(!one_winner(&simulate_recording(bug.recording(), build).state()));
}

#[test]
fn a_panic_that_a_pairing_server_survives_is_still_a_bug() {
    let build = || {
        let server = pairing(|| 1).on_msg(|n, _, divisor: i32| n / divisor).into_universe();
        (server, vec![big_bang(()).register(LOCALHOST); 2])
    };
    let bug = monkey(build).messages([1, 0]).try_run().unwrap_err();
    assert!(events(&bug).ends_with(&["(send 0)", "(tick)"]), "{bug}");
}

#[test]
fn it_does_only_what_a_person_could() {
    let build = || {
        big_bang((HeldKeys::new(), false))
            .size(50, 50)
            .on_key(|(held, down): (HeldKeys, bool), key| (held.press(key), down))
            .on_release(|(held, down), key| {
                assert!(held.contains(key));
                (held.release(key), down)
            })
            .on_mouse(|(held, down), x, y, event| {
                let inside = (0.0..50.0).contains(&x) && (0.0..50.0).contains(&y);
                match event {
                    MouseEvent::ButtonDown | MouseEvent::Move => assert!(inside && !down),
                    MouseEvent::ButtonUp | MouseEvent::Drag => assert!(down),
                    MouseEvent::Enter | MouseEvent::Leave => {
                        assert_eq!(inside, event == MouseEvent::Enter)
                    }
                }
                (held, down != matches!(event, MouseEvent::ButtonDown | MouseEvent::ButtonUp))
            })
    };
    assert!(monkey(build).try_run().is_ok());
}

#[test]
fn the_mouse_goes_to_a_place_before_its_button_changes_there() {
    let point = |pointer, x, y, event| match event {
        MouseEvent::Move | MouseEvent::Drag => make_posn(x, y),
        MouseEvent::Enter | MouseEvent::Leave => pointer,
        MouseEvent::ButtonDown | MouseEvent::ButtonUp => {
            assert_eq!(pointer, make_posn(x, y));
            pointer
        }
    };
    assert!(
        monkey(move || big_bang(make_posn(0, 0)).size(50, 50).on_mouse(point)).try_run().is_ok()
    );
}

#[test]
fn it_right_clicks_inside_the_scene_of_a_world_that_listens() {
    let build = || big_bang(None).size(50, 50).on_right_click(|_, x, y| Some((x, y)));
    let is_inside =
        |at: &Option<(f64, f64)>| at.is_none_or(|(x, y)| x.min(y) >= 0.0 && x.max(y) < 50.0);
    monkey(build).invariant("inside", is_inside).run();
    let bug = monkey(build).invariant("never", Option::is_none).try_run().unwrap_err();
    assert!(bug.recording().contains("(right-click "));
}
