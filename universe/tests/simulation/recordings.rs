use std::collections::HashSet;
use std::fs;

use universe::game::remembered;
use universe::prelude::*;

use crate::complaint;

/// A sum that every kind of event changes, and the last things that were heard.
type Digest = (u64, Vec<String>);

fn note((sum, mut heard): Digest, what: String) -> Digest {
    let sum = what.bytes().fold(sum, |sum, byte| (sum * 31 + u64::from(byte)) % 1_000_003);
    heard.push(what);
    (sum + random(1000), heard.split_off(heard.len().saturating_sub(3)))
}

/// The program of `recordings/version-1.rec`. Neither may ever change.
fn noting_world() -> BigBang<Digest> {
    big_bang((random(1000), Vec::new()))
        .size(40, 30)
        .on_display_size(|digest, width, height| note(digest, format!("{width}x{height}")))
        .on_tick(|digest| note(digest, shuffle(['a', 'b', 'c']).into_iter().collect()))
        .on_key(|digest, key| note(digest, format!("+{key}")))
        .on_release(|digest, key| note(digest, format!("-{key} {}", random(1.0))))
        .on_mouse(|digest, x, y, event| note(digest, format!("{event} {x} {y}")))
        .on_receive(|digest, message: Sexp| note(digest, message.to_string()))
        .on_disconnect(|digest| note(digest, random_choice(&["gone", "lost"]).to_owned()))
        .to_draw(|(sum, _)| {
            rotate(sum % 360, star(15, Solid, make_color(sum % 256, random(256), 0)))
        })
}

/// The program of `recordings/version-1-server.rec`.
fn noting_server() -> Universe<Digest> {
    universe((0, Vec::new()))
        .on_new(|digest, world| note(digest, world.name().to_owned()))
        .on_msg(|digest, world, message: Sexp| note(digest, format!("{} {message}", world.name())))
        .on_disconnect(|digest, world| note(digest, format!("{} left", world.name())))
}

#[test]
fn version_1_recordings_open_whole() {
    let run = simulate_recording(include_str!("recordings/version-1.rec"), noting_world);
    let last = run.state();
    assert_eq!(format!("{last:?}"), r#"(988075, ["+f3", "-f3 0.5737995567285566", "gone"])"#);
    assert!(run.warnings().is_empty(), "{:?}", run.warnings());

    let last =
        simulate_recording(include_str!("recordings/version-1-server.rec"), noting_server).state();
    assert_eq!(
        format!("{last:?}"),
        r#"(977513, ["Left (1 2)", "Right |two\nlines|", "Right left"])"#
    );
}

/// It has each kind of line that version 2 added. Neither it nor this program may ever change.
#[test]
fn version_2_recordings_open_whole() {
    let program = || {
        let first = format!("{} {:?}", remembered("best", 0), remembered("name", String::new()));
        big_bang(first)
            .register(LOCALHOST)
            .tick_rate(0.5)
            .on_tick(|seen| seen + " tick")
            .on_right_click(|seen, x, y| format!("{seen} right {x} {y}"))
            .on_connect(|seen| seen + " connect")
    };
    let run = simulate_recording(include_str!("recordings/version-2.rec"), program);
    assert_eq!(run.state(), r#"40 "a\nb" connect tick tick right 3 4.5"#);
    assert!(run.warnings().is_empty(), "{:?}", run.warnings());
}

/// The program of `recordings/version-3.rec`. Neither may ever change.
fn drifting(step: f64) -> BigBang<(Posn, HashSet<String>)> {
    big_bang((make_posn(0, 0), HashSet::new()))
        .on_tick(move |(at, keys)| (at + make_posn(step, -step), keys))
        .on_key(|(at, mut keys): (Posn, HashSet<String>), key| {
            keys.insert(key.to_string());
            (at, keys)
        })
}

#[test]
fn version_3_recordings_open_whole_and_warn_only_of_a_real_change() {
    let recording = include_str!("recordings/version-3.rec");
    let play = |step| simulate_recording(recording, || drifting(step));
    assert_eq!(play(0.1).recording(), recording);
    assert_eq!(play(0.1).state().1.len(), 5);
    for last_bits in [0.1, 0.1_f64.next_up(), 0.1_f64.next_down()] {
        assert_eq!(play(last_bits).warnings(), [""; 0]);
    }
    assert!(play(0.101).warnings()[0].contains("the program has changed"));
}

#[test]
fn another_programs_recording_is_refused_and_a_renamed_ones_plays() {
    let renamed = include_str!("recordings/version-3.rec").replace("simulation", "drift");
    assert_eq!(simulate_recording(&renamed, || drifting(0.1)).warnings(), [""; 0]);
    let refusal = complaint(|| simulate_recording(&renamed, noting_world));
    assert!(refusal.contains(r#"a recording of "drift", but this program is "simulation""#));
}

#[test]
fn any_run_replays_to_the_same_world_and_picture() {
    let odd_keys = ['a', '"', '\\', ';', 'ö', '\u{7f}', '\u{202e}', '\r'].map(Key::from);
    let odd_texts = ["\")\n(tick 9)", "\r\n", "\u{2028}", "|", "#;"];
    for seed in 0..30 {
        let mut chance = fastrand::Rng::with_seed(seed);
        random_seed(seed);
        let mut run = simulate(noting_world());
        for _ in 0..100 {
            match chance.u8(..6) {
                0 => run.ticks(chance.u8(..9)),
                1 => run.wait(chance.f64()),
                2 => run.tap(chance.choice(odd_keys).unwrap()),
                3 => run.click(chance.f64() * 1e3, -chance.f64() * 1e-9),
                4 => run.receive(chance.choice(odd_texts).unwrap()),
                _ => run.receive(Sexp::symbol(chance.choice(odd_texts).unwrap())),
            };
        }
        let mut again = simulate_recording(&run.recording(), noting_world);
        assert_eq!((again.state(), again.picture()), (run.state(), run.picture()));
        assert_eq!(again.ticks(3).state(), run.ticks(3).state());
    }
}

#[test]
fn a_whole_universe_replays_from_its_script() {
    let build = || (noting_server(), [(); 2].map(|()| noting_world().register(LOCALHOST)));
    random_seed(5);
    let mut run = simulate(build());
    run.delay(0.3).send(1).focus(2).send(2).wait(0.2).tap('x').disconnect().ticks(20);
    assert_eq!(simulate_recording(&run.recording(), build).state(), run.state());
}

#[test]
fn a_recording_that_is_cut_anywhere_plays_up_to_its_last_whole_line() {
    let whole = include_str!("recordings/version-1.rec");
    let header = whole.find("(check").unwrap();
    for cut in (header..whole.len()).filter(|&cut| whole.is_char_boundary(cut)) {
        let end =
            if whole[cut..].starts_with('\n') { cut } else { whole[..cut].rfind('\n').unwrap() };
        let play = |text| simulate_recording(text, noting_world).state();
        assert_eq!(play(&whole[..cut]), play(&whole[..end]), "{:?}", &whole[end..cut]);
    }
}

#[test]
fn a_typed_recording_can_ask_for_a_screenshot() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("new folder/shot.png");
    let recording =
        format!("; grow\n(tick 5)\n(screenshot {})\n(tick)", file.to_str().unwrap().to_sexp());
    let draw = |side: &i32| square(side, Solid, RED);
    simulate_recording(&recording, || big_bang(0).on_tick(|n| n + 1).size(9, 9).to_draw(draw));
    assert_image_eq!(bitmap_file(file), overlay_xy(draw(&5), 0, 0, square(9, Solid, WHITE)));
}

#[test]
fn a_line_that_does_not_fit_the_program_is_reported_with_its_number() {
    assert_eq!(
        complaint(|| simulate_recording("(tick)\n\n(new 1 \"a\")", noting_world)),
        "the recording, line 3: `new` is for a server, but this program is a world"
    );
}

#[test]
fn a_line_that_does_not_fit_is_refused_before_any_is_played() {
    let world = || big_bang(0).on_key(|_, _| -> u32 { panic!("it was played") });
    for (lines, words) in [
        ("(focus 3)", "line 2: focus: place must be 0 to 2, but it is 3"),
        ("(focus 0)\n(key \"b\")", "line 3: `key` is for a world"),
        ("(focus 0)\n(send 1)", "line 3: `send` is for a world"),
        ("(focus 0)\n(leave 1)", "line 3: a server that runs with its worlds"),
    ] {
        let recording = format!("(key \"a\")\n{lines}");
        let said = complaint(|| simulate_recording(&recording, || (universe(0), world(), world())));
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn each_simulation_has_chance_of_its_own_and_replays_its_random_first_world() {
    random_seed(1);
    let runs = [(); 2].map(|()| {
        let mut run = simulate(noting_world());
        (run.ticks(5).state(), run.recording())
    });
    assert_ne!(runs[0].0, runs[1].0);
    for (last, recording) in runs {
        assert_eq!(simulate_recording(&recording, noting_world).state(), last);
    }
}

#[test]
fn the_same_seed_gives_the_same_real_run_again() {
    let last = || {
        random_seed(1);
        noting_world().tick_limit(2).headless(true).run()
    };
    assert_eq!(last(), last());
}

#[test]
fn programs_that_name_one_file_each_get_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let world = || noting_world().record(folder.path().join("run.rec"));
    let last = simulate([world(), world()]).ticks(3).state();
    for (place, last) in last.iter().enumerate() {
        let recording = fs::read_to_string(folder.path().join(format!("run-{place}.rec"))).unwrap();
        assert_eq!(
            &simulate_recording(&recording, || [noting_world(), noting_world()]).state()[place],
            last
        );
    }
}

#[test]
fn seconds_pass_with_the_ticks_of_any_rate() {
    let script = "(seconds 1.5)\n(key \"a\")\n(seconds 0.5)\n";
    for (rate, ticks) in [(1.0 / 28.0, 56), (0.01, 200), (0.8, 2), (5.0, 0)] {
        let counter = || big_bang(0).on_tick(|n| n + 1).tick_rate(rate);
        assert_eq!(simulate_recording(script, counter).state(), ticks);
        assert_eq!(simulate_recording(script, || (counter(), counter())).state(), (ticks, ticks));
    }
}

#[test]
fn neither_a_second_run_nor_a_simulation_replaces_the_files_of_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let program = |ticks| {
        let world = big_bang(1).on_tick(|n| n + 1).to_draw(|n| square(n, Solid, RED));
        let world = world.record(folder.path().join("a.rec")).gif(folder.path().join("a.gif"));
        world.tick_limit(ticks).headless(true)
    };
    simulate(program(9)).tick();
    program(1).run();
    let first = [read("a.rec"), read("a.gif")];
    program(2).run();
    for ticks in [3, 4] {
        simulate(program(9)).ticks(ticks);
    }
    assert!([read("a.rec"), read("a.gif")] == first);
    assert!(read("a-run1.rec") != first[0] && read("a-run1.gif") != first[1]);
    assert!(String::from_utf8(read("a-simulated.rec")).unwrap().contains("(tick 4)"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
}
