//! The data, and what each event does to it. Places count from the middle of the ring.

use universe::prelude::*;
use universe::shared::Player;

/// All that the players share.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub wrestlers: BTreeMap<Player, Wrestler>,
    pub phase: Phase,
    /// The ticks since the phase began.
    pub age: u32,
    /// How often two have hit each other hard.
    pub bumps: u32,
}

/// How far a bout has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// One player has the ring alone.
    Practice,
    /// All stand on their marks.
    Ready,
    Bout,
    /// There is no winner if the last two fell together.
    Won(Option<Player>),
}

/// One player's disc.
#[derive(Clone, Debug, PartialEq)]
pub struct Wrestler {
    pub at: Posn,
    pub velocity: Posn,
    /// The way that it last steered. Its length is 1.
    pub facing: Posn,
    pub keys: HeldKeys,
    /// The ticks until it can charge again.
    pub rest: u32,
    /// 1 in the ring. Outside it shrinks to 0, as the wrestler falls.
    pub size: f64,
    pub wins: u32,
}

pub const RADIUS: f64 = 22.0;
pub const WIDEST_RING: f64 = 215.0;
pub const REST_TICKS: u32 = 40;
pub const PAUSE_TICKS: u32 = 56;
const SHRINKING: f64 = 0.2;
const PUSH: f64 = 0.55;
const CHARGE: f64 = 11.0;
/// The share of its speed that a wrestler keeps in each tick.
const GLIDE: f64 = 0.92;
/// Two who collide fly apart faster than they met.
const BOUNCE: f64 = 1.25;
const HARD_HIT: f64 = 2.0;
const MIDDLE: Posn = Posn { x: 0.0, y: 0.0 };

/// An empty ring.
pub fn first_world() -> World {
    World { wrestlers: BTreeMap::new(), phase: Phase::Practice, age: 0, bumps: 0 }
}

/// Adds a player. One who comes in the middle of a bout watches it.
pub fn join(mut world: World, player: Player) -> World {
    let keys = HeldKeys::new();
    let facing = make_posn(0, 1);
    let wrestler =
        Wrestler { at: MIDDLE, velocity: MIDDLE, facing, keys, rest: 0, size: 0.0, wins: 0 };
    world.wrestlers.insert(player, wrestler);
    match world.phase {
        Phase::Practice | Phase::Ready => line_up(world),
        Phase::Bout | Phase::Won(_) => world,
    }
}

/// Takes a player out.
pub fn leave(mut world: World, player: Player) -> World {
    world.wrestlers.remove(&player);
    if world.phase == Phase::Ready { line_up(world) } else { world }
}

/// Notes a key that is down. Space is a charge, for a wrestler who has rested.
pub fn press(mut world: World, player: Player, key: Key) -> World {
    let mut wrestler = world.wrestlers[&player].clone();
    wrestler.keys = wrestler.keys.press(key);
    if key == Key::Space
        && wrestler.rest == 0
        && is_standing(&wrestler)
        && world.phase != Phase::Ready
    {
        wrestler.velocity += wrestler.facing * CHARGE;
        wrestler.rest = REST_TICKS;
    }
    world.wrestlers.insert(player, wrestler);
    world
}

/// Notes a key that is up.
pub fn release(mut world: World, player: Player, key: Key) -> World {
    let mut wrestler = world.wrestlers[&player].clone();
    wrestler.keys = wrestler.keys.release(key);
    world.wrestlers.insert(player, wrestler);
    world
}

/// Moves everyone, and goes on to the next phase when it is time.
pub fn tick(mut world: World) -> World {
    world.age += 1;
    if world.phase != Phase::Ready {
        world = collide_all(move_all(world));
    }
    let (standing, has_paused) = (standing(&world), world.age >= PAUSE_TICKS);
    match world.phase {
        Phase::Practice if has_paused && is_empty(&world) => line_up(world),
        Phase::Ready if has_paused => begin(world, Phase::Bout),
        Phase::Bout if standing.len() < 2 => award(world, standing.first().copied()),
        Phase::Won(_) if has_paused => line_up(world),
        _ => world,
    }
}

/// The radius of the ring, which shrinks during a bout.
pub fn ring(world: &World) -> f64 {
    match world.phase {
        Phase::Bout => (WIDEST_RING - SHRINKING * f64::from(world.age)).max(0.0),
        _ => WIDEST_RING,
    }
}

/// The players who are still in the ring.
pub fn standing(world: &World) -> Vec<Player> {
    let mut players = Vec::new();
    for (player, wrestler) in &world.wrestlers {
        if is_standing(wrestler) {
            players.push(*player);
        }
    }
    players
}

/// Whether a wrestler is in the ring.
pub fn is_standing(wrestler: &Wrestler) -> bool {
    wrestler.size == 1.0
}

/// Whether everyone has fallen out of sight.
fn is_empty(world: &World) -> bool {
    world.wrestlers.values().all(|wrestler| wrestler.size == 0.0)
}

/// Begins a phase.
fn begin(world: World, phase: Phase) -> World {
    World { phase, age: 0, ..world }
}

/// Ends the bout.
fn award(mut world: World, winner: Option<Player>) -> World {
    for (player, wrestler) in &mut world.wrestlers {
        if winner == Some(*player) {
            wrestler.wins += 1;
        }
    }
    begin(world, Phase::Won(winner))
}

/// Stands everyone in a circle, facing the middle.
fn line_up(mut world: World) -> World {
    let count = world.wrestlers.len();
    for (place, wrestler) in world.wrestlers.values_mut().enumerate() {
        let angle = (360.0 * place as f64 / count as f64).to_radians();
        wrestler.facing = make_posn(angle.cos(), angle.sin());
        wrestler.at = wrestler.facing * (-0.6 * WIDEST_RING);
        (wrestler.velocity, wrestler.size, wrestler.rest) = (MIDDLE, 1.0, 0);
    }
    begin(world, if count < 2 { Phase::Practice } else { Phase::Ready })
}

/// Lets each wrestler steer, glide, and perhaps fall.
fn move_all(mut world: World) -> World {
    let ring = ring(&world);
    for wrestler in world.wrestlers.values_mut() {
        let keys = &wrestler.keys;
        let way = make_posn(keys.axis(Key::Left, Key::Right), keys.axis(Key::Up, Key::Down));
        if way != MIDDLE && is_standing(wrestler) {
            wrestler.facing = way / way.length();
            wrestler.velocity += wrestler.facing * PUSH;
        }
        wrestler.velocity = wrestler.velocity * GLIDE;
        wrestler.at += wrestler.velocity;
        wrestler.rest = wrestler.rest.saturating_sub(1);
        if wrestler.at.length() > ring || !is_standing(wrestler) {
            wrestler.size = (wrestler.size - 0.07).max(0.0);
        }
    }
    world
}

/// Lets each pair that touches bounce.
fn collide_all(mut world: World) -> World {
    let players = standing(&world);
    for (place, one) in players.iter().enumerate() {
        for other in &players[place + 1..] {
            world = collide(world, *one, *other);
        }
    }
    world
}

/// Parts two wrestlers if they overlap, and lets them trade their speeds toward each other.
fn collide(mut world: World, first: Player, second: Player) -> World {
    let (mut one, mut other) = (world.wrestlers[&first].clone(), world.wrestlers[&second].clone());
    let distance = one.at.distance(other.at);
    if distance >= 2.0 * RADIUS {
        return world;
    }
    let across = if distance == 0.0 { make_posn(1, 0) } else { (other.at - one.at) / distance };
    let closing = one.velocity - other.velocity;
    let speed = (closing.x * across.x + closing.y * across.y).max(0.0);
    let overlap = across * (RADIUS - distance / 2.0);
    (one.at, other.at) = (one.at - overlap, other.at + overlap);
    one.velocity -= across * speed * BOUNCE;
    other.velocity += across * speed * BOUNCE;
    if speed > HARD_HIT {
        world.bumps += 1;
    }
    world.wrestlers.extend([(first, one), (second, other)]);
    world
}
