//! Whole games, in memory.

use super::*;

type Players = (Universe<Lobby<()>>, BigBang<World2Players>, BigBang<World2Players>);

fn people() -> Players {
    let player = |name| start_game(name, LOCALHOST, Keyboard::Shared);
    (server(), player("Ben"), player("Amal"))
}

fn bots() -> Simulation<(Lobby<()>, Bot, Bot)> {
    simulate((server(), bot("Ben", LOCALHOST), bot("Amal", LOCALHOST)))
}

/// Are the enemies on the board, and is each hero on it or in the place for the fallen?
fn is_sound(game: &Game) -> bool {
    let world = &game.world;
    let is_placed = |posn| world.board.contains(posn) || (posn == at(7, 0) && game.is_over());
    is_placed(world.qbert_pos)
        && is_placed(world.rbert_pos)
        && world.enemies.iter().all(|enemy| world.board.contains(enemy.posn()))
}

/// Is `after` the start of a new game, or no earlier in the same one than `before`?
fn goes_forward(before: &Game, after: &Game) -> bool {
    before.is_over()
        || (before.level <= after.level && before.world.step_count <= after.world.step_count)
}

#[test]
fn in_a_minute_two_bots_reach_level_4() {
    random_seed(1);
    let (_, first, second) = bots().wait(60).state();
    let (first, second) = (first.world.game().unwrap(), second.world.game().unwrap());
    assert!(first.level >= 4, "{first}");
    assert_eq!(second.level, first.level);
}

#[test]
fn with_delay_no_bot_falls_and_player_2_sees_all_that_player_1_saw() {
    for seed in 1..=3 {
        random_seed(seed);
        let mut run = bots();
        run.delay(0.25);
        let (mut story, mut heard) = (vec![], vec![]);
        for _ in 0..60 * 28 {
            let (_, first, second) = run.tick().state();
            story.extend(first.world.game().map(|game| (game.level, game.phase)));
            heard.extend(second.world.game().map(|game| (game.level, game.phase)));
        }
        story.dedup();
        heard.dedup();
        assert!(story.starts_with(&heard) && story.len() <= heard.len() + 1, "{story:?} {heard:?}");
        assert!(heard.contains(&(1, Phase::Cleared)), "{heard:?}");
        assert!(!story.iter().any(|(_, phase)| matches!(phase, Phase::Over(_, Mishap::Fell))));
    }
}

#[test]
fn a_bot_in_either_seat_clears_a_level_beside_a_partner_who_stands_still() {
    let idler = || start_game("Ben", LOCALHOST, Keyboard::Own);
    let is_past_level_1 = |bot: &Bot| bot.world.game().is_some_and(|game| game.level == 2);
    let worker = || bot("Amal", LOCALHOST).stop_when(is_past_level_1);
    random_seed(1);
    assert!(is_past_level_1(&simulate((server(), worker(), idler())).wait(60).state().1));
    assert!(is_past_level_1(&simulate((server(), idler(), worker())).wait(60).state().2));
}

#[test]
fn keys_move_the_right_hero_in_both_worlds() {
    let mut run = simulate(people());
    run.tick().focus(2).tap('s').focus(1).press(Key::Space).tap('o').tick();
    let (_, first, second) = run.state();
    for world in [first, second].map(|player| player.game().unwrap().world.clone()) {
        assert_eq!((world.qbert_pos, world.rbert_pos, world.step_count), (at(1, 1), at(4, 0), 2));
    }
}

#[test]
fn while_a_player_taps_on_after_a_loss_both_windows_show_the_result() {
    let board = |picture| crop(6, 200, 608, 240, picture);
    for key in ['q', 'i'] {
        let mut run = simulate(people());
        run.tick().tap('q');
        for _ in 0..8 {
            run.ticks(10).tap(key);
        }
        let (_, first, second) = run.tick().state();
        assert!(first.game().unwrap().shows_result() && second.game().unwrap().shows_result());
        assert_image_eq!(board(run.focus(1).picture()), board(run.focus(2).picture()));
        assert_eq!(run.wait(1).tap(key).tick().state().2.game().unwrap().phase, Phase::Ready);
    }
}

#[test]
fn when_either_leaves_the_other_is_dropped_and_says_so() {
    for (leaver, stayer) in [(1, 2), (2, 1)] {
        let mut run = bots();
        let before = run.delay(0.1).wait(30).focus(stayer).picture();
        run.focus(leaver).disconnect().focus(stayer).wait(30);
        let (lobby, first, second) = run.state();
        assert!(run.is_stopped());
        assert_ne!(run.picture(), before);
        assert_eq!(lobby.games().count(), 0);
        assert!([first, second].iter().all(|b| matches!(b.world, World2Players::Disconnected(_))));
    }
}

#[test]
fn a_world_that_leaves_while_waiting_is_never_paired() {
    let mut run = simulate((server(), start_game("Ben", LOCALHOST, Keyboard::Own)));
    assert_eq!(run.tick().state().0.waiting().unwrap().name(), "Ben");
    assert_eq!(run.disconnect().tick().state().0.waiting(), None);
}

#[test]
fn the_monkey_plays_solo() {
    monkey(solo)
        .keys("qwaaasssp".chars())
        .runs(10)
        .invariant("everyone has a place", |solo| is_sound(&solo.game))
        .invariant("RBert stays away", |solo| solo.game.world.rbert_pos == at(6, 0))
        .rule("the game goes forward", |before, after| goes_forward(&before.game, &after.game))
        .run();
}

#[test]
fn the_monkey_plays_the_whole_universe() {
    let forged = ["\"p1\"", "\"p2\"", "(invalid)", "(jump UR)", "(move 1/2)", "(update 7)"];
    monkey(people)
        .keys("qwaassiookl".chars().map(Key::Char).chain([Key::Space, Key::Up]))
        .messages(forged.map(sexp))
        .delay(0.2)
        .disconnects(true)
        .runs(10)
        .invariant("everyone has a place", |(_, first, second)| {
            [first, second].into_iter().filter_map(World2Players::game).all(is_sound)
        })
        .rule("the game goes forward", |(_, before, _), (_, after, _)| {
            before.game().zip(after.game()).is_none_or(|(old, new)| goes_forward(old, new))
        })
        .run();
}

#[test]
fn one_who_waits_can_play_alone_and_sends_nothing_until_a_partner_comes() {
    let mut run = simulate(join_game("Ben", LOCALHOST));
    let World2Players::WarmingUp { solo, .. } = run.tap(Key::Enter).tap('a').tick().state() else {
        panic!("it only waits")
    };
    assert_eq!((solo.game.world.step_count, run.sent().len()), (1, 0));
    assert_eq!(run.receive("p1").state().game().unwrap().world.step_count, 0);
}
