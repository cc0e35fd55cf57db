//! A world program that plays by itself, in either seat. It sees only what a person would.

use universe::prelude::*;

use crate::neutral::*;
use crate::player1::rules;
use crate::protocol::{Player2Message, ServerMessage};
use crate::shared::{Cell, Direction, Hero, Keyboard, Phase, QbPosn, QbertLevel};

/// The state of a bot.
#[derive(Clone, Debug, PartialEq)]
pub struct Bot {
    /// What a person in its place would see.
    pub world: World2Players,
    /// How many ticks ago it last hopped, or asked to.
    idle_ticks: u32,
    /// Where RBert was when it asked for a hop that it has not seen yet.
    asked_at: Option<QbPosn>,
}

/// A hop that a bot may make.
#[derive(Clone, Copy)]
struct Hop {
    direction: Direction,
    /// 1 for a move, and 2 for a jump.
    blocks: u32,
}

/// How long it rests between hops, so that it is no faster than a quick person.
const REST_TICKS: u32 = 4;
/// After this long it takes a hop that it asked for as refused.
const PATIENCE_TICKS: u32 = 84;
/// How long it looks at a new level, and at the end of a game.
const READY_TICKS: u32 = 20;
const OVER_TICKS: u32 = 84;

/// A demo ends soon after the first level does, or else after this many ticks: 18 seconds.
const DEMO_TICKS: u32 = 504;
const DEMO_LAST_LOOK_TICKS: u32 = 40;

/// A bot called `name`, which joins the server on `host`.
///
/// ```
/// use qbert::{bot, server};
/// use universe::prelude::*;
///
/// random_seed(1);
/// let mut run = simulate((server(), bot("Ben", LOCALHOST), bot("Amal", LOCALHOST)));
/// assert_eq!(run.wait(10).state().2.world.game().unwrap().level, 2);
/// ```
pub fn bot(name: &str, host: &str) -> BigBang<Bot> {
    let world = World2Players::NotPlayingYet { keyboard: Keyboard::Unused, ticks: 0 };
    big_bang(Bot { world, idle_ticks: 0, asked_at: None })
        .to_draw(draw_bot)
        .on_tick(tick_bot)
        .on_receive(receive_bot)
        .on_disconnect(disconnect_bot)
        .close_after(FAREWELL_SECONDS)
        .name(name)
        .register(host)
}

/// Two bots without windows, for a server on this machine. The first ends their game in time.
///
/// ```
/// use universe::prelude::*;
///
/// let (first, second) = qbert::demo_bots();
/// assert!(simulate((qbert::server(), first, second)).wait(20).focus(2).is_stopped());
/// ```
pub fn demo_bots() -> (BigBang<Bot>, BigBang<Bot>) {
    let first = bot("QBert", LOCALHOST).stop_when(is_demo_over).tick_limit(DEMO_TICKS);
    (first.headless(true), bot("RBert", LOCALHOST).headless(true))
}

/// Has the first level been won or lost, and shown for long enough?
fn is_demo_over(bot: &Bot) -> bool {
    let Some(game) = bot.world.game() else { return false };
    let has_ended = game.phase == Phase::Cleared || game.is_over();
    has_ended && game.phase_ticks >= DEMO_LAST_LOOK_TICKS
}

/// Draws what a person in its place would see.
fn draw_bot(bot: &Bot) -> Image {
    draw_world(&bot.world)
}

/// Lets a tick pass, with a hop if it is time for one.
fn tick_bot(mut bot: Bot) -> Package<Bot> {
    let Some(hop) = next_hop(&bot) else {
        bot.idle_ticks = bot.idle_ticks.saturating_add(1);
        return tick_world(bot);
    };
    bot.idle_ticks = 0;
    match bot.world {
        // Player 1 runs the rules, so QBert hops at once.
        World2Players::Player1(mut player) => {
            player.game = rules::hop(player.game, Hero::QBert, hop.direction, hop.blocks);
            bot.world = World2Players::Player1(player);
            tick_world(bot)
        }
        // Player 2 has to ask.
        _ => {
            bot.asked_at = rbert_posn(&bot.world);
            tick_world(bot).send(request_for(hop))
        }
    }
}

/// Hands a tick to the bot's world. `map` puts the next world back in the bot, and keeps its mail.
fn tick_world(bot: Bot) -> Package<Bot> {
    tick_handler(bot.world).map(|world| Bot { world, ..bot })
}

/// Hands a message to the bot's world, and notices when RBert has moved.
fn receive_bot(mut bot: Bot, message: ServerMessage) -> Package<Bot> {
    let package = receive_handler(bot.world, message);
    if rbert_posn(package.world()) != bot.asked_at {
        bot.asked_at = None;
    }
    package.map(|world| Bot { world, ..bot })
}

/// Stops, because the partner or the server has gone.
fn disconnect_bot(bot: Bot) -> Package<Bot> {
    disconnect_handler(bot.world).map(|world| Bot { world, ..bot })
}

/// The message that asks player 1 for `hop`.
fn request_for(hop: Hop) -> Player2Message {
    match hop.blocks {
        1 => Player2Message::Move(hop.direction),
        _ => Player2Message::Jump(hop.direction),
    }
}

/// Where RBert is, once there is a game.
fn rbert_posn(world: &World2Players) -> Option<QbPosn> {
    let game = world.game()?;
    Some(game.world.rbert_pos)
}

/// The hop to make now, if any.
fn next_hop(bot: &Bot) -> Option<Hop> {
    // Over a slow network a second hop would start from a place that the bot has not seen.
    let rest = if bot.asked_at.is_some() { PATIENCE_TICKS } else { REST_TICKS };
    if bot.idle_ticks < rest {
        return None;
    }
    let hero = match bot.world {
        World2Players::Player1(_) => Hero::QBert,
        _ => Hero::RBert,
    };
    let game = bot.world.game()?;
    match game.phase {
        Phase::Playing => best_hop(&game.world, hero),
        Phase::Ready if game.phase_ticks >= READY_TICKS => best_hop(&game.world, hero),
        // If the partner restarts first, this hop is still a safe one from RBert's corner.
        Phase::Over(..) if game.phase_ticks >= OVER_TICKS => {
            Some(Hop { direction: Direction::UpRight, blocks: 1 })
        }
        _ => None,
    }
}

/// Every hop that `hero` has. Only RBert can jump.
fn hops_of(hero: Hero) -> Vec<Hop> {
    let longest = if hero == Hero::RBert { 2 } else { 1 };
    let mut hops = Vec::new();
    for blocks in 1..=longest {
        for direction in Direction::ALL {
            hops.push(Hop { direction, blocks });
        }
    }
    hops
}

/// The most useful hop that `hero` can make, or `None` if it is safer to stay.
fn best_hop(world: &QbertLevel, hero: Hero) -> Option<Hop> {
    let here = world.posn_of(hero);
    let mut best = None;
    let mut lowest_cost = (u64::MAX, u64::MAX);
    for hop in hops_of(hero) {
        let landing = here.steps(hop.direction, hop.blocks);
        if world.board.contains(landing) && danger(world, landing) <= danger(world, here) {
            // Pairs compare by their first halves first, so safety comes before all else.
            let cost = (danger(world, landing), uselessness(world, landing));
            if cost < lowest_cost {
                lowest_cost = cost;
                best = Some(hop);
            }
        }
    }
    best
}

/// 2 on an enemy's block, 1 within its reach, and otherwise 0.
fn danger(world: &QbertLevel, posn: QbPosn) -> u64 {
    let mut danger = 0;
    for enemy in &world.enemies {
        match enemy.posn().hops_to(posn) {
            0 => return 2,
            1 => danger = 1,
            _ => {}
        }
    }
    danger
}

/// How little a landing at `posn` helps. Some chance keeps the bot from going round in circles.
fn uselessness(world: &QbertLevel, posn: QbPosn) -> u64 {
    let luck = match world.board.get(posn) {
        // A landing here undoes work, so it is seldom worth it.
        Some(Cell::Cycling { count: 0, .. }) => random(24),
        _ => random(4),
    };
    // One hop nearer to the work counts for more than the usual luck, which is below 4.
    4 * hops_to_work(world, posn) + luck
}

/// How many hops it takes from `posn` to the nearest block that is not gold, or 0 if all are.
fn hops_to_work(world: &QbertLevel, posn: QbPosn) -> u64 {
    let mut distances = Vec::new();
    for block in world.board.unfinished() {
        distances.push(block.hops_to(posn));
    }
    distances.into_iter().min().unwrap_or(0)
}
