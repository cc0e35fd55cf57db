//! How the game looks to one player.

use universe::game::place_at;
use universe::prelude::*;
use universe::shared::Player;

use crate::rules::*;

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 600.0;
const CENTER: Posn = Posn { x: WIDTH / 2.0, y: 340.0 };
const COLORS: [Color; 8] =
    [CRIMSON, ROYAL_BLUE, SEA_GREEN, DARK_ORCHID, DARK_ORANGE, DEEP_PINK, DARK_CYAN, SLATE_GRAY];

/// The ring, the wrestlers, the scores, and a line of words.
pub fn draw(world: &World, me: Player) -> Image {
    let water = rectangle(WIDTH, HEIGHT, Solid, make_color(24, 40, 66));
    let mut scene = place_at(draw_ring(ring(world)), CENTER, water);
    for (player, wrestler) in &world.wrestlers {
        scene = place_at(draw_wrestler(wrestler, *player, me), CENTER + wrestler.at, scene);
        if is_standing(wrestler) {
            let name = text(if *player == me { "You" } else { player.name() }, 15, BLACK);
            scene = place_at(name, CENTER + wrestler.at - make_posn(0, RADIUS + 14.0), scene);
        }
        scene = draw_score(wrestler, *player, scene);
    }
    scene = place_image(text(news(world, me), 24, WHITE), CENTER.x, 96, scene);
    place_image(
        text("Arrows steer. Space charges.", 17, LIGHT_GRAY),
        CENTER.x,
        HEIGHT - 22.0,
        scene,
    )
}

/// Sand, inside a rope.
fn draw_ring(radius: f64) -> Image {
    overlay([circle(radius, Solid, WHEAT), circle(radius + 6.0, Solid, PERU)])
}

/// A disc whose eyes look where it steers. Your own has a white rim while it can charge.
fn draw_wrestler(wrestler: &Wrestler, player: Player, me: Player) -> Image {
    if wrestler.size == 0.0 {
        return empty_image();
    }
    let rim = if player == me && wrestler.rest == 0 { WHITE } else { BLACK.with_alpha(70) };
    let mut body =
        overlay([circle(RADIUS - 3.0, Solid, color_of(player)), circle(RADIUS, Solid, rim)]);
    let facing = wrestler.facing;
    for side in [-7.0, 7.0] {
        let eye = make_posn(RADIUS, RADIUS) + facing * 8 + make_posn(-facing.y, facing.x) * side;
        body = place_at(circle(5, Solid, WHITE), eye, body);
        body = place_at(circle(2.5, Solid, BLACK), eye + facing * 2, body);
    }
    scale(wrestler.size, body)
}

/// Adds a player's wins and name to the two rows at the top.
fn draw_score(wrestler: &Wrestler, player: Player, scene: Image) -> Image {
    let wins =
        overlay([text(wrestler.wins.to_string(), 15, WHITE), circle(12, Solid, color_of(player))]);
    let name = place_image_align(
        text(player.name(), 15, WHITE),
        6,
        12,
        XPlace::Left,
        YPlace::Center,
        rectangle(88, 24, 0, BLACK),
    );
    let (column, row) = (player.number() % 4, player.number() / 4);
    place_image(beside([wins, name]), 66 + 116 * column, 22 + 30 * row, scene)
}

/// What `me` should know now.
fn news(world: &World, me: Player) -> String {
    match world.phase {
        Phase::Practice => "Practise until a rival comes".to_owned(),
        Phase::Ready => "Get ready…".to_owned(),
        Phase::Bout if is_standing(&world.wrestlers[&me]) => "Push them out!".to_owned(),
        Phase::Bout => "You are in the next bout".to_owned(),
        Phase::Won(Some(winner)) if winner == me => "You win!".to_owned(),
        Phase::Won(Some(winner)) => format!("{} wins", winner.name()),
        Phase::Won(None) => "A draw".to_owned(),
    }
}

/// A colour of the player's own.
fn color_of(player: Player) -> Color {
    COLORS[player.number()]
}
