//! Worlds that print what their windows are told, for the window tests: `probe [NAME]`.

use std::thread;
use std::time::Duration;

use universe::prelude::*;

/// A green scene with a red disc in its corner. Each event is printed after the window's `title`.
fn probe(title: &'static str, width: u32, height: u32) -> BigBang<()> {
    let disc = circle(20, Solid, RED);
    let scene = place_image(disc, 20, 20, rectangle(width, height, Solid, GREEN));
    listener(title).to_draw(move |()| scene.clone())
}

fn listener(title: &'static str) -> BigBang<()> {
    big_bang(())
        .name(title)
        .on_key(move |(), key| println!("{title} +{}", name(key)))
        .on_release(move |(), key| println!("{title} -{}", name(key)))
        .on_mouse(move |(), x, y, event| println!("{title} {event}:{x},{y}"))
}

fn name(key: Key) -> String {
    match key {
        Key::Space => "Space".to_owned(),
        Key::Char(character) => character.to_string(),
        Key::F(number) => format!("F{number}"),
        other => format!("{other:?}"),
    }
}

fn draw_slowly((): &()) -> Image {
    thread::sleep(Duration::from_millis(120));
    rectangle(400, 300, Solid, GREEN)
}

fn open_another((): (), _: Key) {
    match probe("Second", 400, 300).try_run() {
        Ok(()) => println!("the inner run returned"),
        Err(error) => println!("{error}"),
    }
}

fn main() {
    let first = probe("First", 400, 300);
    match std::env::args().nth(1).unwrap_or_default().as_str() {
        "" => first.run(),
        "slow" => listener("First").on_tick(|()| ()).to_draw(draw_slowly).run(),
        "right-click" => first.on_right_click(|(), x, y| println!("First right:{x},{y}")).run(),
        "pad" => first.on_pad(|(), key| println!("First +{}", name(key))).run(),
        "finished" => first.inspector(false).run(),
        "nested" => {
            let scene = |(): &()| rectangle(400, 300, Solid, GREEN);
            big_bang(()).name("First").on_key(open_another).to_draw(scene).run();
        }
        "huge" => probe("First", 4000, 3000).run(),
        "pair" => drop(launch_many_worlds(vec![first, probe("Second", 400, 300)])),
        "crowd" => drop(launch_many_worlds(vec![probe("First", 800, 600); 5])),
        "twice" => {
            first.run();
            println!("the first run returned");
            probe("Second", 400, 300).run();
        }
        "menu" => {
            let menu = big_bang(false).name("First").on_key(|_, _| true).stop_when(|done| *done);
            menu.to_draw(|_| square(200, Solid, GREEN)).close_on_stop(true).run();
            probe("Second", 400, 300).run();
        }
        "input-method" => println!("{:?}", std::env::var("XMODIFIERS")),
        other => panic!("there is no probe called {other:?}"),
    }
    println!("run returned");
}
