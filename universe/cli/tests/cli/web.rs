//! What `web` refuses, and what it writes. The pages that it makes are played in `tests/browser`.

use std::fs;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::stand_in::{LOGIN, Machine, compiled, output_of};
use crate::{cargo_universe, error_of, folder_with};

const MANIFEST: (&str, &str) = ("Cargo.toml", "[package]\nname = 'fall'\nedition = '2024'\n");

#[test]
fn outside_a_project_it_says_what_is_missing() {
    let folder = folder_with(&[]);
    let error = error_of(&mut cargo_universe(folder.path(), &["web"]));
    assert!(error.starts_with("error: could not find `Cargo.toml`"), "{error}");
}

#[test]
fn with_several_programs_it_lists_the_options_that_choose_one() {
    let folder = folder_with(&[MANIFEST, ("src/main.rs", ""), ("src/bin/rise.rs", "")]);
    let error = error_of(&mut cargo_universe(folder.path(), &["web"]));
    assert!(error.ends_with("one of:\n  -p fall --bin fall\n  -p fall --bin rise\n"), "{error}");
}

#[test]
fn a_name_that_is_not_there_is_quoted() {
    let folder = folder_with(&[MANIFEST, ("src/main.rs", "")]);
    for (option, thing) in [("-p", "package"), ("--bin", "program"), ("--example", "example")] {
        let error = error_of(&mut cargo_universe(folder.path(), &["web", option, "rise"]));
        assert_eq!(error, format!("error: there is no {thing} called `rise` here\n"));
    }
}

/// The project's rustc is one whose folder of libraries is empty.
#[cfg(unix)]
#[test]
fn without_the_wasm_target_it_gives_the_command_that_adds_it() {
    use std::os::unix::fs::PermissionsExt;

    let rustc = ("rustc", "#!/bin/sh\nexec rustc --sysroot \"$PWD\" \"$@\"\n");
    let folder = folder_with(&[MANIFEST, ("src/main.rs", ""), rustc]);
    let rustc = folder.path().join("rustc");
    std::fs::set_permissions(&rustc, PermissionsExt::from_mode(0o755)).unwrap();
    let error = error_of(cargo_universe(folder.path(), &["web"]).env("RUSTC", rustc));
    assert!(error.contains("\n    rustup target add wasm32-unknown-unknown\n"), "{error}");
}

#[test]
fn a_file_that_is_no_page_of_ours_is_left_alone() {
    let mine = "<!doctype html>\n<main id=\"windows\">My stars</main>";
    let folder = folder_with(&[MANIFEST, ("src/main.rs", "fn main() {}"), ("fall.html", mine)]);
    for (words, file) in
        [(&["web"][..], "fall.html"), (&["web", "--out", "src/main.rs"], "src/main.rs")]
    {
        let before = fs::read(folder.path().join(file)).unwrap();
        let error = error_of(&mut cargo_universe(folder.path(), words));
        assert!(error.starts_with(&format!("error: {file} is there already")), "{error}");
        assert_eq!(fs::read(folder.path().join(file)).unwrap(), before);
    }
}

#[cfg(unix)]
#[test]
fn a_link_out_of_assets_is_refused() {
    for (link, place) in
        [("assets/a.txt", "../diary/a.txt"), ("assets/all", "../diary"), ("assets", "diary")]
    {
        let folder = folder_with(&[MANIFEST, ("src/main.rs", ""), ("diary/a.txt", "private")]);
        fs::create_dir_all(folder.path().join(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(place, folder.path().join(link)).unwrap();
        let error = error_of(&mut cargo_universe(folder.path(), &["web"]));
        assert!(error.starts_with(&format!("error: {link:?} is a link to ")), "{error}");
    }
}

/// The program of a page, and the text of its module.
fn unpacked(page: &str) -> (serde_json::Value, String) {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    let program: serde_json::Value = serde_json::from_str(rest.split_once('<').unwrap().0).unwrap();
    let module = unpack(program["module"].as_str().unwrap());
    (program, module)
}

fn unpack(packed: &str) -> String {
    let gzip = BASE64_STANDARD.decode(packed).unwrap();
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&gzip[..]).read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
#[ignore = "needs the wasm target"]
fn a_page_credits_others_and_does_not_name_its_builder() {
    let machine = Machine::new();
    machine.new_project("first", &[]);
    machine.write("first/assets/a.txt", "a");
    #[cfg(unix)]
    std::os::unix::fs::symlink("a.txt", machine.path("first/assets/b.txt")).unwrap();
    // The second page replaces the first.
    for flags in [Some("-Cdebug-assertions=off"), None] {
        let mut web = machine.universe("first", &["web"]);
        web.env("CARGO_TERM_VERBOSE", "true").envs(flags.map(|flags| ("RUSTFLAGS", flags)));
        let said = output_of(&mut web);
        if flags.is_some() {
            crate::cache::assert_no_macro_is_stripped(&said);
        }
        let page = fs::read_to_string(machine.path("first/first.html")).unwrap();
        let (program, module) = unpacked(&page);
        assert!(module.contains("paint-1.0.0") && module.contains("lib.rs"));
        let (_, rest) = page.split_once(r#"id="packed-credits" type="text/plain">"#).unwrap();
        let credits = unpack(rest.split_once('<').unwrap().0);
        assert!([&module, &page, &credits].iter().all(|text| !text.contains(LOGIN)));
        assert!(!cfg!(unix) || program["files"]["assets/b.txt"].is_string());
        for notice in [
            "paint, MPL-2.0, https://crates.io/crates/paint/1.0.0",
            "Copyright Pat </pre>",
            "The faces are by Flo.",
            "Name Flo.",
        ] {
            assert!(credits.contains(notice), "{notice}");
        }
    }

    machine.new_project("second", &[]);
    assert_eq!(compiled(&output_of(&mut machine.universe("second", &["web"]))), ["second"]);
}
