//! How the game looks.

use universe::game::place_at;
use universe::prelude::*;

use crate::art::{self, BRIGHT, DANGER, DIM, GRID, LABEL_SIZE, NIGHT, SPARK};
use crate::ball::move_ball;
use crate::constants::{
    BALL_RADIUS, BOARD_CORNER, FLASH_TICKS, GOAL_PERCENT, SCENE_SIZE, WALL_THICKNESS,
};
use crate::data::{Ball, Bounds, Cause, Flash, Game, Phase, Region, Wall, World};
use crate::level::{count_balls, covered_percent, level_number};
use crate::wall::{grow_wall, region_at, tiny_wall};

/// The board, with the score above it and the controls below.
pub fn draw(game: &Game) -> Image {
    let size = game.world.size;
    let board = overlay([message(game), board(game)]);
    let framed = overlay([board, rectangle(size.x + 8.0, size.y + 8.0, Solid, BRIGHT)]);
    let middle = BOARD_CORNER + size / 2;
    place_images(
        [status(&game.world), framed, controls()],
        [make_posn(middle.x, 30), middle, make_posn(middle.x, SCENE_SIZE.y - 20.0)],
        rectangle(SCENE_SIZE.x, SCENE_SIZE.y, Solid, NIGHT),
    )
}

/// Adds the furthest that any game has come, under the level.
pub fn show_best(&(level, percent): &(usize, u32), scene: Image) -> Image {
    let best = text(format!("Best: level {level}, {percent}%"), LABEL_SIZE, DIM);
    place_image_align(best, BOARD_CORNER.x, 58, XPlace::Left, YPlace::Center, scene)
}

/// The regions on the mosaic, with their balls, the wall and the cursor.
fn board(game: &Game) -> Image {
    let world = &game.world;
    let mut scene = art::mosaic(world.size, level_number(world));
    if let Some(flash @ Flash { cause: Cause::Finished, .. }) = game.flash {
        scene = place_slab(flash.bounds, art::faded(BRIGHT, flash.ticks_left), scene);
    }
    let floor = art::floor(world.size);
    scene = world.regions.iter().fold(scene, |scene, region| place_region(region, &floor, scene));
    if let Some(flash @ Flash { cause: Cause::Broken, .. }) = game.flash {
        scene = place_broken_wall(flash, scene);
    }
    match game.phase {
        Phase::Playing | Phase::Paused => place_wall(world, scene),
        Phase::Title | Phase::Won(_) | Phase::Lost => scene,
    }
}

/// Adds a region to the scene: the walls around it, its piece of the floor, and its balls.
fn place_region(region: &Region, floor: &Image, scene: Image) -> Image {
    let Region { bounds, balls } = region;
    let (corner, size, center) = (bounds.top_left, bounds.size(), bounds.center());
    let walled = place_slab(bounds.widen(WALL_THICKNESS, WALL_THICKNESS), BRIGHT, scene);
    let piece = crop(corner.x, corner.y, size.x, size.y, floor.clone());
    let open = place_at(piece, center, walled);
    balls.iter().fold(open, |scene, &ball| place_ball(ball, *bounds, scene))
}

/// Adds a ball to the scene, with a tail through the places where it just was.
fn place_ball(ball: Ball, bounds: Bounds, scene: Image) -> Image {
    let ages = [2.0, 4.0, 6.0, 8.0, 10.0, 12.0];
    let tail =
        ages.map(|age| circle(BALL_RADIUS - age / 4.0, Solid, SPARK.with_alpha(130.0 - 9.0 * age)));
    let places = ages.map(|age| move_ball(ball, bounds, -age).pos);
    place_at(art::ball(), ball.pos, place_images(tail, places, scene))
}

/// Adds the cursor to the scene, and the growing wall or a guide to where the next one would go.
fn place_wall(world: &World, scene: Image) -> Image {
    let (cursor, scene) = match (world.wall, region_at(world, world.mouse)) {
        (Wall::Growing(direction, wall), _) => {
            let glow = place_slab(wall.widen(4.0, 4.0), AQUA.with_alpha(70), scene);
            (art::cursor(direction, DIM), place_slab(wall, BRIGHT, glow))
        }
        (Wall::Next(direction), Some(region)) => {
            let guide = grow_wall(direction, tiny_wall(world.mouse), region.bounds, f64::INFINITY);
            (art::cursor(direction, BRIGHT), place_slab(guide, BRIGHT.with_alpha(30), scene))
        }
        (Wall::Next(direction), None) => (art::cursor(direction, DIM), scene),
    };
    place_at(cursor, world.mouse, scene)
}

/// Adds a broken wall to the scene, as a red glow that spreads and fades.
fn place_broken_wall(flash: Flash, scene: Image) -> Image {
    let spread = f64::from(FLASH_TICKS - flash.ticks_left);
    let glow = art::faded(DANGER.with_alpha(110), flash.ticks_left);
    let scene = place_slab(flash.bounds.widen(spread, spread), glow, scene);
    place_slab(flash.bounds, art::faded(DANGER, flash.ticks_left), scene)
}

/// Fills `bounds` in the scene with a colour.
fn place_slab(bounds: Bounds, color: Color, scene: Image) -> Image {
    place_at(art::slab(bounds, color), bounds.center(), scene)
}

/// The level, the covered area and the lives, side by side.
fn status(world: &World) -> Image {
    let level = art::bold(&format!("Level {}", level_number(world)), 26, BRIGHT);
    let hearts = "♥".repeat(world.lives.clamp(1, 7));
    let lives = beside([
        text(hearts, 20, if world.lives == 0 { GRID } else { DANGER }),
        art::bold(&format!(" {}", world.lives), 26, BRIGHT),
    ]);
    let bar = overlay([meter(world), rectangle(world.size.x, 56, Solid, NIGHT)]);
    let bar = overlay_align(XPlace::Left, YPlace::Center, [level, bar]);
    overlay_align(XPlace::Right, YPlace::Center, [lives, bar])
}

/// The covered area in words, and as a bar with a mark at the goal.
fn meter(world: &World) -> Image {
    let percent = covered_percent(world);
    let filled = rectangle(3.0 * percent, 12, Solid, art::theme(level_number(world)));
    let bar =
        overlay_align(XPlace::Left, YPlace::Center, [filled, rectangle(300, 12, Solid, GRID)]);
    let marked = place_image(rectangle(2, 12, Solid, BRIGHT), 3.0 * GOAL_PERCENT, 6, bar);
    let covered = art::bold(&format!("{}% covered", percent.floor()), 20, BRIGHT);
    let goal = text(format!("   goal {GOAL_PERCENT}%"), LABEL_SIZE, DIM);
    above([beside_align(YPlace::Baseline, [covered, goal]), art::gap(6), marked])
}

/// The row of controls.
fn controls() -> Image {
    beside([
        art::hint("Click", "build a wall"),
        art::hint("T", "turn"),
        art::hint("P", "pause"),
        art::hint("R", "restart"),
        art::hint("M", "mute"),
    ])
}

/// The card that lies over the board while nobody plays.
fn message(game: &Game) -> Image {
    let level = level_number(&game.world);
    let result = format!("You covered {}% of level {level}.", covered_percent(&game.world).floor());
    match game.phase {
        Phase::Playing => empty_image(),
        Phase::Title => {
            let goal = format!("Box the balls in, and cover {GOAL_PERCENT}% of the board.");
            let rules = [&goal, "A ball that hits a growing wall costs a life."];
            let card = art::card("BoxOut", art::theme(level), &rules, "Click to start");
            let trim = |level| art::mosaic(make_posn(image_width(&card), art::TILE), level);
            above([trim(1), card.clone(), trim(2)])
        }
        Phase::Paused => art::card("Paused", DIM, &[], "Press P or click to go on"),
        Phase::Won(_) => {
            let next = format!("Get ready for {} balls", count_balls(&game.world) + 1);
            art::card("Boxed out!", art::theme(level), &[&result], &next)
        }
        Phase::Lost => art::card("Game over", DANGER, &[&result], "Click to play again"),
    }
}
