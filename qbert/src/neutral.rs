//! The world program. It learns from the server which player it is, and from then on hands each
//! event to that player's handler.

use universe::prelude::*;
use universe::sound::{Sound, silence};

use crate::player1::*;
use crate::player2::*;
use crate::protocol::ServerMessage;
use crate::shared::best::{Progress, progress};
use crate::shared::draw::{draw_title, with_banner, with_best, with_notice};
use crate::shared::sounds::{game_music, game_sound};
use crate::shared::{Game, Hero, Keyboard, MUTE_KEY};
use crate::solo::*;

/// The state of one window.
#[derive(Clone, Debug, PartialEq)]
pub enum World2Players {
    /// It waits for a partner.
    NotPlayingYet {
        /// Which keys it will use.
        keyboard: Keyboard,
        /// How long it has waited.
        ticks: u32,
    },
    /// It still waits, and plays alone meanwhile.
    WarmingUp {
        /// Which keys it will use with a partner.
        keyboard: Keyboard,
        /// Its own game.
        solo: Solo,
    },
    /// It is player 1.
    Player1(Player1),
    /// It is player 2.
    Player2(Player2),
    /// It has no connection, and was in this state before.
    Disconnected(Box<World2Players>),
}

use World2Players::{Disconnected, NotPlayingYet, WarmingUp};

const WAITING: &str = "Waiting for a partner";
/// How long a window stays open to say that its connection is gone.
pub const FAREWELL_SECONDS: f64 = 3.0;

/// A player called `name`, who joins the server on `host`.
///
/// ```
/// use qbert::{Keyboard, server, start_game};
/// use universe::prelude::*;
///
/// let player = |name| start_game(name, LOCALHOST, Keyboard::Shared);
/// let mut run = simulate((server(), player("Ben"), player("Amal")));
/// let (_, _, amal) = run.tick().tap('a').tick().state();
/// assert_eq!(amal.game().unwrap().world.qbert_pos.row, 1);
/// ```
pub fn start_game(name: &str, host: &str, keyboard: Keyboard) -> BigBang<World2Players> {
    player(name, host, keyboard).on_disconnect(disconnect_handler)
}

/// A player, with all its clauses but those for a lost server.
fn player(name: &str, host: &str, keyboard: Keyboard) -> BigBang<World2Players> {
    big_bang(NotPlayingYet { keyboard, ticks: 0 })
        .to_draw(draw_world)
        .on_tick(tick_handler)
        .on_key(key_handler)
        .on_release(release_handler)
        .on_receive(receive_handler)
        .to_sound(world_sound)
        .to_music(world_music)
        .mute_key(MUTE_KEY)
        .remember_best("best-pair", world_progress, with_best)
        .touch_buttons(world_buttons)
        .repeat_keys(false)
        .share_keys(keyboard == Keyboard::Shared)
        .close_after(FAREWELL_SECONDS)
        .name(name)
        .register(host)
}

/// A player with a keyboard of their own, who waits for a server that is not there yet.
///
/// ```
/// use universe::prelude::*;
///
/// let mut run = simulate((qbert::server(), qbert::join_game("Ben", LOCALHOST)));
/// assert!(run.offline().wait(2).state().0.waiting().is_some());
/// ```
pub fn join_game(name: &str, host: &str) -> BigBang<World2Players> {
    player(name, host, Keyboard::Own).keep_trying_while(is_waiting).on_disconnect(wait_or_stop)
}

/// Whether it has no partner yet.
fn is_waiting(world: &World2Players) -> bool {
    matches!(world, NotPlayingYet { .. } | WarmingUp { .. })
}

/// Goes on waiting without a server, but stops if a game had begun.
fn wait_or_stop(world: World2Players) -> Package<World2Players> {
    if is_waiting(&world) { world.into() } else { disconnect_handler(world) }
}

/// Draws the world as its player sees it.
pub fn draw_world(world: &World2Players) -> Image {
    match world {
        NotPlayingYet { keyboard: Keyboard::Unused, ticks } => draw_title(WAITING, *ticks),
        NotPlayingYet { ticks, .. } => with_banner(
            "Press Enter to play alone until a partner comes",
            draw_title(WAITING, *ticks),
        ),
        WarmingUp { solo, .. } => with_banner("Alone until a partner comes", draw_solo(solo)),
        World2Players::Player1(player) => draw_world_p1(player),
        World2Players::Player2(player) => draw_world_p2(player),
        Disconnected(before) if is_waiting(before) => draw_title("No connection to the server", 0),
        Disconnected(before) => with_notice(
            "The game has ended",
            ["Your partner or the server has gone.", "This window closes in a moment."],
            draw_world(before),
        ),
    }
}

/// The sound of what has happened in the game, if there is one.
fn world_sound(before: &World2Players, after: &World2Players) -> Sound {
    if let (WarmingUp { solo: before, .. }, WarmingUp { solo: after, .. }) = (before, after) {
        return game_sound(&before.game, &after.game);
    }
    match (before.game(), after.game()) {
        (Some(before), Some(after)) => game_sound(before, after),
        _ => silence(),
    }
}

/// The music of the game, if there is one.
fn world_music(world: &World2Players) -> Sound {
    match (world, world.game()) {
        (WarmingUp { solo, .. }, _) => music_solo(solo),
        (_, Some(game)) => game_music(game),
        (_, None) => silence(),
    }
}

/// How far the game has come, if there is one.
fn world_progress(world: &World2Players) -> Progress {
    match world.game() {
        Some(game) => progress(game),
        None => Progress { levels: 0, steps: 0 },
    }
}

/// The buttons that a phone shows.
fn world_buttons(world: &World2Players) -> Vec<(Key, &str)> {
    match world {
        NotPlayingYet { .. } => vec![(Key::Enter, "Play alone")],
        WarmingUp { solo, .. } => buttons_solo(solo),
        World2Players::Player1(player) => player.keyboard.buttons(Hero::QBert),
        World2Players::Player2(player) => player.keyboard.buttons(Hero::RBert),
        Disconnected(_) => Vec::new(),
    }
}

/// Lets a tick pass.
pub fn tick_handler(world: World2Players) -> Package<World2Players> {
    match world {
        NotPlayingYet { keyboard, ticks } => {
            NotPlayingYet { keyboard, ticks: ticks.wrapping_add(1) }.into()
        }
        WarmingUp { keyboard, solo } => WarmingUp { keyboard, solo: tick_solo(solo) }.into(),
        World2Players::Player1(player) => tick_handler_p1(player).map(World2Players::Player1),
        World2Players::Player2(player) => World2Players::Player2(tick_handler_p2(player)).into(),
        Disconnected(_) => world.into(),
    }
}

/// Handles a key. Without a partner, Enter begins a game alone.
pub fn key_handler(world: World2Players, key: Key) -> Package<World2Players> {
    match world {
        NotPlayingYet { keyboard, .. } if key == Key::Enter => {
            WarmingUp { keyboard, solo: new_solo() }.into()
        }
        WarmingUp { keyboard, solo } => WarmingUp { keyboard, solo: key_solo(solo, key) }.into(),
        World2Players::Player1(player) => key_handler_p1(player, key).map(World2Players::Player1),
        World2Players::Player2(player) => key_handler_p2(player, key).map(World2Players::Player2),
        NotPlayingYet { .. } | Disconnected(_) => world.into(),
    }
}

/// Handles a key that is let go of, which matters only to player 2.
pub fn release_handler(world: World2Players, key: Key) -> World2Players {
    match world {
        World2Players::Player2(player) => World2Players::Player2(release_handler_p2(player, key)),
        _ => world,
    }
}

/// Takes the seat that the server gives, and then hands on what the partner sends.
pub fn receive_handler(world: World2Players, message: ServerMessage) -> Package<World2Players> {
    match (world, message) {
        (NotPlayingYet { keyboard, .. } | WarmingUp { keyboard, .. }, ServerMessage::P1) => {
            start_p1(keyboard).map(World2Players::Player1)
        }
        (NotPlayingYet { keyboard, .. } | WarmingUp { keyboard, .. }, ServerMessage::P2) => {
            World2Players::Player2(start_p2(keyboard)).into()
        }
        (World2Players::Player1(player), ServerMessage::FromPlayer2(message)) => {
            receive_handler_p1(player, message).map(World2Players::Player1)
        }
        (World2Players::Player2(player), ServerMessage::FromPlayer1(message)) => {
            World2Players::Player2(receive_handler_p2(player, message)).into()
        }
        // `(invalid)` gets no answer: a server that refused the answer too would never rest.
        (world, _) => world.into(),
    }
}

/// Stops, because the partner or the server has gone.
pub fn disconnect_handler(world: World2Players) -> Package<World2Players> {
    stop_with(Disconnected(Box::new(world)))
}

impl World2Players {
    /// The game with its partner, once there is one.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let mut run = simulate(qbert::start_game("Ben", LOCALHOST, qbert::Keyboard::Own));
    /// assert_eq!(run.state().game(), None);
    /// assert_eq!(run.receive("p1").state().game().unwrap().level, 1);
    /// ```
    pub fn game(&self) -> Option<&Game> {
        match self {
            NotPlayingYet { .. } | WarmingUp { .. } => None,
            World2Players::Player1(player) => Some(&player.game),
            World2Players::Player2(player) => player.game.as_ref(),
            Disconnected(before) => before.game(),
        }
    }
}
