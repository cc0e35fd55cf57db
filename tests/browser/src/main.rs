//! Small programs for a page. The first argument says which.

#[path = "../../src/bin/frames/everyday.rs"]
mod everyday;
#[path = "../../src/bin/frames/scenes.rs"]
mod scenes;
mod sound;

use std::hint::black_box;

use universe::game::args;
use universe::prelude::*;

fn main() {
    let args = args();
    match args.first().map_or("", String::as_str) {
        "events" => drop(events().run()),
        "name" => drop(events().name(&args[1]).run()),
        "clock" => drop(events().on_tick(|count| count).run()),
        "faults" => drop(big_bang(0).name("Faults").on_key(misbehave).to_draw(draw_count).run()),
        "finished" => drop(events().inspector(false).on_right_click(|count, _, _| count).run()),
        "bad-picture" => drop(listener().to_draw(|&count| card(&depth_if(count > 0))).run()),
        "fullscreen" => fill_the_page(),
        "alphabet" => drop(events().touch_keys(('a'..='z').chain('0'..='9').map(Key::Char)).run()),
        "menu" => menu_and_game(),
        "asset" => show_image(bitmap_file(&args[1])),
        "words" => show_image(words(&args[1..])),
        "organ" => sound::organ(args.len() > 1),
        "siren" => sound::siren(),
        "best" => sound::best(),
        "counter" => sound::counter(),
        "frames" => frames(),
        "mistake" => drop(big_bang(0).run()),
        other => panic!("there is no specimen called {other:?}"),
    }
}

/// Counts keys and clicks. Its recording tells which they were.
fn events() -> BigBang<u32> {
    listener().to_draw(draw_count)
}

fn listener() -> BigBang<u32> {
    big_bang(0)
        .on_key(|count, _| count + 1)
        .on_release(|count, _| count)
        .on_mouse(|count, _, _, event| count + u32::from(event == MouseEvent::ButtonDown))
}

fn draw_count(count: &u32) -> Image {
    card(&format!("{count} so far"))
}

fn card(words: &str) -> Image {
    overlay([text(words, 24, BLACK), circle(100, Solid, GOLD), empty_scene(400, 300)])
}

/// Each word in a row of its own, which is 60 pixels high and has its baseline at 45.
fn words(words: &[String]) -> Image {
    let row = |word: &String| {
        let word = text(word.replace('_', " "), 40, BLUE);
        let line = beside_align(YPlace::Baseline, [rectangle(0, 90, Solid, WHITE), word]);
        crop(0, 45, 400, 60, line)
    };
    above(words.iter().map(row))
}

fn misbehave(count: u32, key: Key) -> u32 {
    match key {
        Key::Char('p') => panic!("<b>no</b> p after {count} keys"),
        Key::Char('o') => depth(0),
        Key::Char('l') => loop {
            black_box(count);
        },
        Key::Char('m') => loop {
            black_box(Vec::<u8>::with_capacity(1 << 26).leak());
        },
        _ => count + 1,
    }
}

fn depth_if(is_endless: bool) -> String {
    if is_endless { depth(0).to_string() } else { String::new() }
}

fn depth(so_far: u32) -> u32 {
    if black_box(true) { black_box(depth(so_far + 1)) } else { so_far }
}

fn fill_the_page() {
    big_bang((1.0, 1.0))
        .display_mode(DisplayMode::Fullscreen)
        .on_display_size(|_, width, height| (width, height))
        .to_draw(|&(width, height)| rectangle(width, height, Solid, GOLD))
        .run();
}

/// The menu's first world is random, and the game shows both it and the key that was chosen.
fn menu_and_game() {
    let luck = random(1_000_000);
    let choice = big_bang(' ')
        .name(format!("Menu {luck}"))
        .on_key(|choice, key| stop_with(if let Key::Char(typed) = key { typed } else { choice }))
        .close_on_stop(true)
        .to_draw(|_| card("Choose"))
        .run();
    let title = format!("Game {choice} {luck}");
    let last =
        listener().name(&title).to_draw(move |count| card(&format!("{title} {count}"))).run();
    save_image(&card(&last.to_string()), "score.png");
}

/// A letter up to `y` picks one of the benchmark's scenes, and any other key shows its next frame.
fn frames() {
    let press = |(scene, time), key| match key {
        Key::Char(letter @ 'a'..='y') => (letter as usize - 'a' as usize, 0),
        _ => (scene, time + 1),
    };
    let scenes = [&scenes::SCENES[..], &everyday::SCENES].concat();
    let draw = move |&(scene, time): &(usize, u32)| scenes[scene].1(time);
    big_bang((0, 0)).on_key(press).to_draw(draw).size(800, 600).run();
}
