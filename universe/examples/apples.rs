//! Lesson 4: catch the apples. The world is an enum that holds a struct.
//!
//! `cargo run --example apples`

use universe::prelude::*;

/// The game is going on, or it is over.
#[derive(Clone, Debug, PartialEq)]
enum World {
    Playing(Game),
    Over { score: u32 },
}

/// All that changes during a game.
#[derive(Clone, Debug, PartialEq)]
struct Game {
    /// The x of the basket's middle.
    basket: f64,
    apples: Vec<Posn>,
    score: u32,
}

const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 300.0;
const BASKET_Y: f64 = 270.0;
const BASKET_WIDTH: f64 = 70.0;
const FALL: Posn = Posn { x: 0.0, y: 3.0 };
/// How far an apple falls before the next one starts.
const GAP: f64 = 80.0;

fn main() {
    big_bang(new_game()).name("Apples").on_tick(tick).on_mouse(point).to_draw(draw).run();
}

/// The first world.
fn new_game() -> World {
    World::Playing(Game { basket: WIDTH / 2.0, apples: Vec::new(), score: 0 })
}

/// The world one tick later. One apple on the ground ends the game.
fn tick(world: World) -> World {
    match world {
        World::Playing(game) if has_missed(&game) => World::Over { score: game.score },
        World::Playing(game) => World::Playing(catch(grow(fall(game)))),
        World::Over { .. } => world,
    }
}

/// The basket follows the mouse, and a click starts a new game.
fn point(world: World, x: f64, _y: f64, event: MouseEvent) -> World {
    match (world, event) {
        (World::Playing(game), _) => World::Playing(Game { basket: x, ..game }),
        (World::Over { .. }, MouseEvent::ButtonDown) => new_game(),
        (over, _) => over,
    }
}

/// The game, or its result.
fn draw(world: &World) -> Image {
    let sky = empty_scene_color(WIDTH, HEIGHT, LIGHT_CYAN);
    match world {
        World::Playing(game) => draw_game(game, sky),
        World::Over { score } => {
            overlay([text(format!("You caught {score}. Click to play again."), 20, BLACK), sky])
        }
    }
}

/// Moves each apple down.
fn fall(game: Game) -> Game {
    let apples = game.apples.iter().map(|apple| *apple + FALL).collect();
    Game { apples, ..game }
}

/// Adds an apple at the top, if the last one has fallen far enough.
fn grow(mut game: Game) -> Game {
    if game.apples.iter().all(|apple| apple.y >= GAP) {
        game.apples.push(make_posn(random_between(20.0, WIDTH - 20.0), 0));
    }
    game
}

/// Trades each apple in the basket for a point.
fn catch(game: Game) -> Game {
    let is_caught =
        |apple: &Posn| apple.y >= BASKET_Y && (apple.x - game.basket).abs() <= BASKET_WIDTH / 2.0;
    let (caught, apples): (Vec<Posn>, Vec<Posn>) = game.apples.into_iter().partition(is_caught);
    Game { apples, score: game.score + caught.len() as u32, basket: game.basket }
}

/// Whether an apple has reached the ground.
fn has_missed(game: &Game) -> bool {
    game.apples.iter().any(|apple| apple.y > HEIGHT)
}

/// The apples, the basket and the score on `scene`.
fn draw_game(game: &Game, scene: Image) -> Image {
    let apple = above([ellipse(10, 6, Solid, FOREST_GREEN), circle(11, Solid, CRIMSON)]);
    let scene =
        game.apples.iter().fold(scene, |scene, at| place_image(apple.clone(), at.x, at.y, scene));
    let basket = rectangle(BASKET_WIDTH, 30, Solid, PERU);
    place_image(overlay([text(game.score, 20, WHITE), basket]), game.basket, BASKET_Y, scene)
}
