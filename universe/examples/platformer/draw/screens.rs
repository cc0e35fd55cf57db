//! The words on the screen: the scores, the controls, and the notices between levels.

use universe::prelude::*;

use super::helpers::swing;
use super::sprites::{BERRY, CREAM, FUR, INK, fox};
use super::themes::Theme;
use crate::display_control::SCREEN_SIZE;
use crate::game::{Game, Phase};
use crate::maps::MAPS;
use crate::player::FULL_HEALTH;
use crate::score_keeper::{care_bonus, seconds_left, speed_bonus};

const CONTROLS: &str = "← →  run     Space  jump     P  pause     M  mute";
/// The smallest letters, which a phone still shows 10 pixels high.
const LABEL_SIZE: u8 = 16;

/// Adds the hearts, the time, the level and the tally at the top, and the controls at the bottom.
pub fn add_hud(game: &Game, theme: &Theme, scene: Image) -> Image {
    let heart = |number| {
        let color = if number < game.level.player.health { BERRY } else { CREAM.with_alpha(70) };
        text("❤", 20, color)
    };
    let title = format!("{}/{}  {}", game.spawner.level_number + 1, MAPS.len(), theme.name);
    let bar = overlay([bold(&title, LABEL_SIZE, CREAM), strip(30)]);
    let bar = place_image(beside((0..FULL_HEALTH).map(heart)), 38, 15, bar);
    let time = bold(&format!("Time {}", seconds_left(game.spawner)), LABEL_SIZE, CREAM);
    let bar = place_image_align(time, 86, 15, XPlace::Left, YPlace::Center, bar);
    let tally = bold(&tally(game), LABEL_SIZE, CREAM);
    let bar =
        place_image_align(tally, SCREEN_SIZE.x - 12.0, 15, XPlace::Right, YPlace::Center, bar);
    let help = overlay([text(CONTROLS, LABEL_SIZE, CREAM), strip(24)]);
    let scene = overlay_align(XPlace::Center, YPlace::Top, [bar, scene]);
    overlay_align(XPlace::Center, YPlace::Bottom, [help, scene])
}

/// Adds the highest score of any game, beside the controls.
pub fn show_best(best: &u32, scene: Image) -> Image {
    let (words, corner) =
        (bold(&format!("Best {best}"), LABEL_SIZE, GOLD), SCREEN_SIZE - make_posn(12, 12));
    place_image_align(words, corner.x, corner.y, XPlace::Right, YPlace::Center, scene)
}

/// Adds the notice that goes with the game's phase, if there is one.
pub fn add_notice(game: &Game, scene: Image) -> Image {
    let lines = match game.phase {
        Phase::Playing => return scene,
        Phase::Title => vec![
            beside([mascot(game), bold("Platformer", 48, FUR)]),
            text("Reach the flag. Land on enemies, and don't let them touch you.", 16, CREAM),
            bold("Tap, or press Enter, to start", 18, GOLD),
        ],
        Phase::Paused => vec![bold("Paused", 40, CREAM), bold("Press P to go on", 18, GOLD)],
        Phase::LevelOver(_) if game.spawner.completed => {
            let speed = speed_bonus(game.spawner);
            let care = care_bonus(game.spawner, game.level.player);
            let bonus = format!("{speed} for speed, and {care} for care");
            vec![bold("Level complete!", 40, GOLD), bold(&bonus, 18, CREAM)]
        }
        Phase::LevelOver(_) => {
            vec![bold("Ouch!", 40, BERRY), bold("Try that level again", 18, CREAM)]
        }
        Phase::Won => vec![
            beside([mascot(game), bold("You win!", 48, GOLD)]),
            bold(&tally(game), 20, CREAM),
            bold("Tap, or press Enter, to play again", 18, GOLD),
        ],
    };
    let gap = square(10, Solid, TRANSPARENT);
    let words = above(lines.into_iter().map(|line| above([line, gap.clone()])));
    let banner = strip(image_height(&words) + 30.0);
    place_image(overlay([above([gap, words]), banner]), SCREEN_SIZE.x / 2.0, 135, scene)
}

/// The score and the deaths, in words.
fn tally(game: &Game) -> String {
    format!("Score {}   Deaths {}", game.score.0, game.spawner.deaths)
}

/// A large fox that runs on the spot.
fn mascot(game: &Game) -> Image {
    let stride = swing(game.level.clock, 28);
    scale(1.6, crop(0, 2, 64, 50, fox(stride, stride)))
}

/// A dark band across the window, for words to stand on.
fn strip(height: impl Number) -> Image {
    rectangle(SCREEN_SIZE.x, height, Solid, INK.with_alpha(205))
}

/// `words` in bold.
fn bold(words: &str, size: u8, color: Color) -> Image {
    text_font(words, size, color, Font::SANS.bold())
}
