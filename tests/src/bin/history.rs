//! Measures simulation, history and rewinding on two QBert bots, and prints a table in Markdown.
//!
//! `cargo run --release -p tests --bin history`

use std::time::Instant;

use qbert::{Bot, bot, server};
use universe::__private::{Canvas, TIMELINE_Y, drop_history, inspector_of, stop_drawing};
use universe::prelude::*;

type Game = Simulation<(Lobby<()>, Bot, Bot)>;

const TICKS_A_MINUTE: u32 = 28 * 60;
const REPEATS: usize = 9;

fn game() -> Game {
    random_seed(1);
    simulate((server(), bot("QBert", LOCALHOST), bot("RBert", LOCALHOST)))
}

fn undrawn_game() -> Game {
    let mut game = game();
    stop_drawing(&mut game);
    game
}

fn game_without_history() -> Game {
    let mut game = undrawn_game();
    drop_history(&mut game);
    game
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

/// The least time for a minute of the game that `new_game` makes.
fn a_minute(new_game: fn() -> Game) -> f64 {
    let times = (0..REPEATS).map(|_| {
        let mut game = new_game();
        milliseconds(|| game.ticks(TICKS_A_MINUTE))
    });
    times.fold(f64::INFINITY, f64::min)
}

fn draw(canvas: &mut Canvas, picture: &Image) {
    let size = (image_width(picture) as usize, image_height(picture) as usize);
    canvas.draw(picture, size, size);
}

/// All that a real run does but for sockets and showing the pixels.
fn a_minute_drawn() -> f64 {
    let (mut game, mut canvases) = (undrawn_game(), [Canvas::new(), Canvas::new()]);
    milliseconds(|| {
        for _ in 0..TICKS_A_MINUTE {
            game.tick();
            for (place, canvas) in (1..).zip(&mut canvases) {
                draw(canvas, &game.focus(place).picture());
            }
        }
    })
}

/// The longest that the inspector takes to show a moment, over clicks all along its timeline.
fn longest_jump(game: &Game) -> f64 {
    let (mut inspector, mut canvas) = (simulate(inspector_of(game)), Canvas::new());
    let jump = |x| milliseconds(|| draw(&mut canvas, &inspector.click(x, TIMELINE_Y).picture()));
    (16..1024).step_by(5).map(jump).fold(0.0, f64::max)
}

fn main() {
    let [simulated, with, without] = [game, undrawn_game, game_without_history].map(a_minute);
    let drawn = a_minute_drawn();
    let mut game = undrawn_game();
    game.ticks(10 * TICKS_A_MINUTE);
    let opening = milliseconds(|| inspector_of(game.focus(2)));
    let jump = longest_jump(game.focus(1)).max(longest_jump(game.focus(2)));

    println!("| What | Time |\n| --- | --- |");
    println!("| Simulating a minute of a server and two players | {simulated:.0} ms |");
    println!("| The same without `to_draw` | {with:.0} ms |");
    println!("| The same without history too | {without:.0} ms |");
    println!("| With history, and drawing both windows at each tick | {drawn:.0} ms |");
    println!("| History's share of that | {:.1}% |", (with - without) / drawn * 100.0);
    println!("| Opening the inspector after ten minutes | {opening:.0} ms |");
    println!("| Its longest jump to a moment, drawing included | {jump:.0} ms |");
}
