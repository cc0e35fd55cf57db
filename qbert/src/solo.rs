//! The game for one: player 1's rules, with no RBert and no network, and so with a pause.

use universe::prelude::*;
use universe::sound::{Sound, louder};

use crate::player1::rules;
use crate::shared::best::progress;
use crate::shared::draw::{draw_game, with_best, with_notice};
use crate::shared::sounds::{game_music, game_sound};
use crate::shared::{Game, Hero, Keyboard, MUTE_KEY, PAUSE_KEY, Team};

/// The state of a game for one.
#[derive(Clone, Debug, PartialEq)]
pub struct Solo {
    /// The game.
    pub game: Game,
    /// Whether time stands still.
    pub is_paused: bool,
}

/// The game for one.
///
/// ```
/// use universe::prelude::*;
///
/// let mut run = simulate(qbert::solo());
/// assert_eq!(run.tap('a').tap(Key::Right).state().game.world.step_count, 2);
/// ```
pub fn solo() -> BigBang<Solo> {
    big_bang(new_solo())
        .to_draw(draw_solo)
        .on_tick(tick_solo)
        .on_key(key_solo)
        .to_sound(|before, after| game_sound(&before.game, &after.game))
        .to_music(music_solo)
        .mute_key(MUTE_KEY)
        .remember_best("best-alone", |solo| progress(&solo.game), with_best)
        .touch_buttons(buttons_solo)
        .repeat_keys(false)
        .name("QBert")
}

/// The first level, not paused.
pub fn new_solo() -> Solo {
    Solo { game: rules::new_game(Team::Solo), is_paused: false }
}

/// Draws the game, and says so if it is paused.
pub fn draw_solo(solo: &Solo) -> Image {
    let scene = draw_game(&solo.game, Hero::QBert, Keyboard::Own);
    if solo.is_paused {
        with_notice("Paused", ["The enemies wait too.", "Press P to play on."], scene)
    } else {
        scene
    }
}

/// The game's music, which waits during a pause.
pub fn music_solo(solo: &Solo) -> Sound {
    let volume = if solo.is_paused { 0 } else { 1 };
    louder(volume, game_music(&solo.game))
}

/// The buttons that a phone shows.
pub fn buttons_solo(solo: &Solo) -> Vec<(Key, &str)> {
    let mut buttons = Keyboard::Own.buttons(Hero::QBert);
    buttons.push((Key::Char(PAUSE_KEY), if solo.is_paused { "Play on" } else { "Pause" }));
    buttons
}

/// Lets a tick pass, unless the game is paused.
pub fn tick_solo(solo: Solo) -> Solo {
    if solo.is_paused { solo } else { Solo { game: rules::tick(solo.game), ..solo } }
}

/// Pauses, plays on, or moves QBert.
pub fn key_solo(solo: Solo, key: Key) -> Solo {
    match (key, Keyboard::Own.direction(Hero::QBert, key)) {
        (Key::Char(typed), _) if typed.eq_ignore_ascii_case(&PAUSE_KEY) => {
            Solo { is_paused: !solo.is_paused, ..solo }
        }
        (_, Some(direction)) if !solo.is_paused => {
            Solo { game: rules::hop(solo.game, Hero::QBert, direction, 1), ..solo }
        }
        _ => solo,
    }
}
