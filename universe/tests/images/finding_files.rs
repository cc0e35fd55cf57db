//! Where a program's files are looked for.

use std::{env, fs};

use universe::prelude::*;
use universe::sound::{noise, save_sound, sound_duration, sound_file};

use crate::{alone, is_alone};

#[test]
fn assets_are_found_from_any_folder() {
    if is_alone() {
        assert_eq!(bitmap_file("assets/ship.png"), square(3, Solid, RED));
        assert_eq!(sound_duration(&sound_file("assets/hiss.wav")), 0.5);
        assert_ne!(Font::from_file("assets/title.ttf"), Font::SANS);
        return;
    }
    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let game = root.path().join("game");
    for folder in ["assets", "src", "target/debug"] {
        fs::create_dir_all(game.join(folder)).unwrap();
    }
    save_image(&square(3, Solid, RED), game.join("assets/ship.png"));
    save_sound(&noise(0.5), game.join("assets/hiss.wav"));
    fs::copy("tests/images/fonts/png.ttf", game.join("assets/title.ttf")).unwrap();
    let own = env::current_exe().unwrap();
    let link_in = |folder: &str| {
        let link = game.join(folder).join(own.file_name().unwrap());
        fs::hard_link(&own, &link).unwrap();
        link
    };

    // As `cargo run` starts it in `src/`, as a friend does, and as it lies after a build.
    alone(&own, |it| it.current_dir(game.join("src")).env("CARGO_MANIFEST_DIR", &game));
    alone(&link_in(""), |it| it.current_dir(&root).env_remove("CARGO_MANIFEST_DIR"));
    fs::write(game.join("Cargo.toml"), "").unwrap();
    alone(&link_in("target/debug"), |it| it.current_dir(&root).env_remove("CARGO_MANIFEST_DIR"));
}

#[test]
fn an_accent_in_a_name_may_be_spelled_in_either_way() {
    let names = ["caf\u{e9}.png", "cafe\u{301}.png"];
    for [saved, asked] in [names, [names[1], names[0]]] {
        let folder = tempfile::tempdir().unwrap();
        save_image(&square(3, Solid, RED), folder.path().join(saved));
        assert_eq!(bitmap_file(folder.path().join(asked)), square(3, Solid, RED));
    }
}
