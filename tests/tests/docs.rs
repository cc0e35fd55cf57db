//! Holds the documentation against the product: its pictures, commands and links.

use std::env;
use std::path::Path;
use std::process::Command;

use tests::page::{blocks, links, read};
use tests::{binary, example, files, workspace};
use universe::prelude::*;

/// `UNIVERSE_PICTURES=rewrite` makes them anew.
#[test]
fn each_picture_is_what_its_recording_makes() {
    let recordings = files(Path::new("docs"), "rec");
    assert!(recordings.len() >= 13);
    let scratch = tempfile::tempdir().unwrap();
    let rewrites = env::var_os("UNIVERSE_PICTURES").is_some_and(|value| value == "rewrite");
    let folder = if rewrites { workspace() } else { scratch.path() };
    for recording in recordings {
        let name = recording.file_stem().unwrap().to_str().unwrap();
        let program = if workspace().join(name).is_dir() { binary(name) } else { example(name) };
        let picture = recording.with_extension("png");
        if rewrites && picture.exists() {
            std::fs::remove_file(&picture).unwrap();
        }
        let mut command = Command::new(program);
        command
            .current_dir(folder)
            .env("UNIVERSE_HEADLESS", "1")
            .env("UNIVERSE_REPLAY", &recording);
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let made = folder.join(picture.strip_prefix(workspace()).unwrap());
        assert_image_eq!(bitmap_file(made), bitmap_file(picture));
    }
}

/// A block that is only for macOS or Linux is marked `bash`.
#[test]
fn each_command_for_any_shell_uses_nothing_that_powershell_lacks() {
    let mut count = 0;
    for page in files(Path::new("docs"), "md").into_iter().chain([workspace().join("README.md")]) {
        for line in blocks(&read(&page), "sh").into_iter().flat_map(str::lines) {
            let first_word = line.split(' ').next().unwrap();
            let is_for_unix = first_word.contains('=')
                || ["sudo", "export", "source"].contains(&first_word)
                || line.contains("&&")
                || line.ends_with('\\');
            assert!(
                !is_for_unix,
                "{page:?} has `{line}`: see \"Setting a variable\" in install.md"
            );
            count += 1;
        }
    }
    assert!(count > 20);
}

#[test]
fn each_link_leads_somewhere() {
    for page in files(Path::new("docs"), "md").into_iter().chain([workspace().join("README.md")]) {
        for link in links(&read(&page)).filter(|link| !link.is_empty() && !link.contains("://")) {
            assert!(page.with_file_name(link).exists(), "{page:?} links to {link}");
        }
    }
}
