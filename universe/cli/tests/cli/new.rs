//! What `new` writes and refuses. The project is built and played in `tests/tests/student`.

use std::fs;
use std::path::Path;

use toml::Table;

use crate::{cargo_universe, error_of, folder_with};

fn library() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The file `path` of a project that `new` makes with these options.
fn made_file(options: &[&str], path: &str) -> String {
    let folder = folder_with(&[]);
    let made = cargo_universe(folder.path(), &["new", "games/fall"]).args(options).output();
    assert!(made.unwrap().status.success());
    fs::read_to_string(folder.path().join("games/fall").join(path)).unwrap()
}

fn manifest(options: &[&str]) -> Table {
    made_file(options, "Cargo.toml").parse().unwrap()
}

#[test]
fn the_library_is_the_one_beside_the_command_or_the_one_that_is_named() {
    let repository = library().parent().unwrap().to_str().unwrap();
    for options in [&[][..], &["--path", repository], &["--path", library().to_str().unwrap()]] {
        let manifest = manifest(options);
        assert_eq!(manifest["package"]["name"].as_str(), Some("fall"));
        assert_eq!(manifest["dependencies"]["universe"]["path"].as_str(), library().to_str());
    }
}

#[test]
fn a_url_stays_text_in_the_manifest_and_the_dev_container() {
    let url = "https://example.org/a \"b\" $(c)\\d";
    assert_eq!(manifest(&["--git", url])["dependencies"]["universe"]["git"].as_str(), Some(url));
    let container = made_file(&["--git", url], ".devcontainer/devcontainer.json");
    let container: serde_json::Value = serde_json::from_str(&container).unwrap();
    let install =
        serde_json::json!(["cargo", "install", "--locked", "--git", url, "cargo-universe"]);
    assert_eq!(container["onCreateCommand"]["universe"], install);
}

#[test]
fn a_folder_that_has_files_is_left_alone() {
    let folder = folder_with(&[("fall/src/main.rs", "mine")]);
    let error = error_of(&mut cargo_universe(folder.path(), &["new", "fall"]));
    assert_eq!(error, "error: fall is there already; choose another name\n");
    assert_eq!(fs::read_to_string(folder.path().join("fall/src/main.rs")).unwrap(), "mine");
}

#[test]
fn a_bad_name_or_library_is_refused_before_anything_is_made() {
    let folder = folder_with(&[]);
    for (words, complaint) in [
        (&["new", "my game"][..], "as in `space-race`"),
        (&["new", "2048"], "begin with a letter"),
        (&["new", "universe"], "try `my-universe`"),
        (&["new", "fall", "--path", "."], "does not hold the universe library"),
    ] {
        let error = error_of(&mut cargo_universe(folder.path(), words));
        assert!(error.contains(complaint), "{error}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_docs_the_workspace_and_the_warning_optimise_what_a_new_project_does() {
    let read = |path| fs::read_to_string(library().join(path)).unwrap();
    let profile = |text: &str| text.parse::<Table>().unwrap()["profile"]["dev"].clone();
    let made = profile(&made_file(&[], "Cargo.toml"));
    let page = read("../docs/install.md");
    assert_eq!(profile(page.split("```toml").nth(1).unwrap().split("```").next().unwrap()), made);

    let (workspace, warning) = (profile(&read("../Cargo.toml")), read("src/desktop/windows.rs"));
    let is_fast = |lines: &toml::Value| lines.get("opt-level") == Some(&2.into());
    for (name, _) in made["package"].as_table().unwrap().iter().filter(|(_, it)| is_fast(it)) {
        assert!(workspace["package"].get(name).is_some(), "the workspace lacks {name}");
        assert!(warning.contains(&format!("\n{name}.opt-level = 2")), "the warning lacks {name}");
    }
}
