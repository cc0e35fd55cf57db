//! How a client looks.

use universe::game::place_at;
use universe::prelude::*;

use crate::art::*;
use crate::client::{Client, Phase, has_board, lit_line, shows_result};
use crate::game::*;
use crate::layout::*;

/// How many ticks a new line or box takes to reach its full size.
const GROWING_TICKS: f64 = 6.0;

const HELP: &str = "Click between two dots. Close a box, and move again. M mutes.";
const PRACTICE: &str = "Blue is the bot. The real game begins when a rival comes.";

/// The whole window.
pub fn draw(client: &Client) -> Image {
    let table = rounded(BOARD_SIDE + 48.0, BOARD_SIDE + 48.0, 18, SLATE);
    let scene = place_at(table, BOARD_CENTER, rectangle(WIDTH, HEIGHT, Solid, NIGHT));
    let scene = draw_board(client, draw_owner_map(client, scene));
    draw_notice(client, draw_hud(client, scene))
}

/// Adds a marker for each closed box. The newest ones are still growing.
fn draw_owner_map(client: &Client, mut scene: Image) -> Image {
    for (x, y) in all_boxes() {
        if let Some(owner) = client.game.owner[y][x] {
            let is_new = client.latest.is_some_and(|(_, line)| sides(x, y).contains(&line));
            let size = if is_new { growth(client) } else { 1.0 };
            scene = place_at(scale(size, marker(owner)), box_center(x, y), scene);
        }
    }
    scene
}

/// Adds the lines, and the dots on top of them.
fn draw_board(client: &Client, mut scene: Image) -> Image {
    let lit = lit_line(client);
    for line in all_lines() {
        scene = place_at(line_image(client, line, lit == Some(line)), line_center(line), scene);
    }
    let dot = dot();
    for y in 0..=SIZE {
        for x in 0..=SIZE {
            scene = place_at(dot.clone(), dot_center(x, y), scene);
        }
    }
    scene
}

/// One line: the latest in its player's colour, the other drawn ones white, the rest faint.
fn line_image(client: &Client, line: Line, is_lit: bool) -> Image {
    let (length, thickness, color) = match client.latest {
        Some((player, latest)) if latest == line => (CELL * growth(client), 6.0, color_of(player)),
        _ if is_drawn(&client.game, line) => (CELL, 6.0, CHALK),
        _ if is_lit => (CELL, 10.0, color_of(client.me).with_alpha(170)),
        _ => (CELL, 2.0, GROOVE),
    };
    stick(line.is_horizontal, length, thickness, color)
}

/// Adds the scores, whose turn it is, and how to play.
fn draw_hud(client: &Client, scene: Image) -> Image {
    let cards = [score_card(client, Player::Green), gap(16), score_card(client, Player::Blue)];
    let scene = place_image(beside(cards), WIDTH / 2.0, 52, scene);
    let scene = place_image(status(client), WIDTH / 2.0, 112, scene);
    let help = if client.phase == Phase::Practising { PRACTICE } else { HELP };
    place_image(text(help, 14, MIST), WIDTH / 2.0, HEIGHT - 26.0, scene)
}

/// A player's face, name and score, with a bright rim on that player's turn.
fn score_card(client: &Client, player: Player) -> Image {
    let is_me = player == client.me && !matches!(client.phase, Phase::Waiting | Phase::Offline);
    let name = format!("{}{}", name_of(player), if is_me { " (you)" } else { "" });
    let points = score(&client.game, player).to_string();
    let has_turn = is_under_way(client) && client.game.turn == player;
    let rim = rounded(208, 72, 16, if has_turn { color_of(player) } else { SLATE });
    let card = place_image(marker(player), 38, 36, overlay([rounded(202, 66, 13, SLATE), rim]));
    let words = [bold(&name, 15, color_of(player)), bold(&points, 32, CHALK)];
    let words = above_align(XPlace::Left, words);
    place_image_align(words, 76, 37, XPlace::Left, YPlace::Center, card)
}

/// A line that says whose turn it is.
fn status(client: &Client) -> Image {
    let turn = client.game.turn;
    let moves_again = client.latest.is_some_and(|(player, _)| player == turn);
    if !is_under_way(client) {
        bold("B O X E S", 20, MIST)
    } else if turn != client.me {
        text(format!("{} is thinking…", name_of(turn)), 18, MIST)
    } else if moves_again {
        bold("A box! Move again", 20, color_of(turn))
    } else {
        bold("Your turn", 20, color_of(turn))
    }
}

/// Covers the board with a notice, whenever there is no move to make.
fn draw_notice(client: &Client, scene: Image) -> Image {
    match (client.phase, outcome(&client.game)) {
        (Phase::Waiting, _) => {
            let players = hopping_players(&[Player::Green, Player::Blue], client.age);
            let below = above([remark("The game starts when one joins."), gap(60)]);
            place_at(
                button(client),
                BUTTON_CENTER,
                notice(players, "Waiting for a rival", below, scene),
            )
        }
        (Phase::Offline, _) => notice(
            broken_line(),
            "No server",
            remark("You will join as soon as it answers."),
            scene,
        ),
        (Phase::CutOff, _) => {
            notice(broken_line(), "No connection", remark("This game cannot go on."), scene)
        }
        (Phase::Deserted, _) => {
            notice(broken_line(), "Your rival is gone", remark("This game cannot go on."), scene)
        }
        (_, Some(outcome)) if shows_result(client) => draw_result(client, outcome, scene),
        (Phase::Playing | Phase::Practising, _) => scene,
    }
}

/// Adds the result of a finished game, and the button that asks for another.
fn draw_result(client: &Client, outcome: Outcome, scene: Image) -> Image {
    let (title, winners) = match outcome {
        Outcome::WonBy(player) if player == client.me => ("You win!", vec![player]),
        Outcome::WonBy(player) => ("You lose", vec![player]),
        Outcome::Draw => ("A draw", vec![Player::Green, Player::Blue]),
    };
    let (mine, theirs) = (score(&client.game, client.me), score(&client.game, opponent(client.me)));
    let mut detail = format!("{mine} to {theirs}");
    if client.game.wants_rematch == Some(opponent(client.me)) {
        detail += &format!(", and {} wants another game", name_of(opponent(client.me)));
    }
    let room_for_button = gap(60);
    let below = above([remark(&detail), room_for_button]);
    let scene = notice(hopping_players(&winners, client.age), title, below, scene);
    let scene = place_at(button(client), BUTTON_CENTER, scene);
    if mine > theirs { draw_confetti(client, scene) } else { scene }
}

/// The button that asks for another game, which lights up under the mouse.
fn button(client: &Client) -> Image {
    let (label, color) = if client.game.wants_rematch == Some(client.me) {
        (text("Waiting for your rival…", 16, MIST), GROOVE)
    } else {
        let is_lit = client.mouse.is_some_and(is_on_button);
        let words = if has_board(client) { "Play again (Enter)" } else { "Play the bot (Enter)" };
        (bold(words, 18, NIGHT), if is_lit { CHALK } else { color_of(client.me) })
    };
    overlay([label, rounded(BUTTON_WIDTH, BUTTON_HEIGHT, 12, color)])
}

/// Adds scraps of paper, each of which falls and spins at its own pace.
fn draw_confetti(client: &Client, mut scene: Image) -> Image {
    let colors = [color_of(client.me), GOLD, CHALK, HOT_PINK];
    let age = f64::from(client.age);
    for (scrap, color) in (0..48).zip(colors.into_iter().cycle()) {
        let pace = f64::from(3 + scrap % 5);
        let x = f64::from(scrap * 10) + 12.0 * (age / 20.0 + pace).sin();
        let y = (f64::from(scrap * scrap * 37) + age * pace) % HEIGHT;
        scene = place_image(rotate(age * pace * 2.0, rectangle(10, 5, Solid, color)), x, y, scene);
    }
    scene
}

/// Dims the board, and lays a card with a picture, a title and whatever goes below on it.
fn notice(picture: Image, title: &str, below: Image, scene: Image) -> Image {
    let shade = square(BOARD_SIDE + 48.0, Solid, NIGHT.with_alpha(150));
    let card = overlay([rounded(336, 236, 18, NIGHT), rounded(340, 240, 20, GROOVE)]);
    let words = above([picture, gap(6), bold(title, 30, CHALK), gap(6), below]);
    place_at(overlay([words, card, shade]), BOARD_CENTER, scene)
}

/// The markers of `players`, hopping one after the other.
fn hopping_players(players: &[Player], age: u32) -> Image {
    let mut row = Vec::new();
    for (place, player) in players.iter().enumerate() {
        let hop = (f64::from(age) / 5.0 + place as f64 * 1.5).sin().abs() * 14.0;
        row.push(place_image(marker(*player), 33, 41.0 - hop, gap(66)));
    }
    beside(row)
}

/// Two dots, and a line between them that has snapped.
fn broken_line() -> Image {
    let half = stick(true, 30.0, 6.0, MIST);
    let halves = beside([rotate(-25, half.clone()), gap(10), rotate(25, half)]);
    overlay([beside_align(YPlace::Top, [dot(), halves, dot()]), gap(50)])
}

/// Whether a game has begun, and is not yet over.
fn is_under_way(client: &Client) -> bool {
    has_board(client) && outcome(&client.game).is_none()
}

/// How much of its full size the latest line or box has reached, up to 1.
fn growth(client: &Client) -> f64 {
    (f64::from(client.age + 1) / GROWING_TICKS).min(1.0)
}
