//! A student's machine, with a tiny library in place of ours so that a build takes a moment.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

use tempfile::TempDir;

use crate::{cargo_universe, folder_with, isolated};

/// It is in the path of all that the student has.
pub const LOGIN: &str = "ann-lovelace";

const MANIFEST: &str = r#"
[package]
name = "universe"
version = "0.1.0"
edition = "2024"

[package.metadata.universe]
protocol = 2
page = "src/browser/page"

[features]
emoji = []

[dependencies]
paint = "1"
universe-derive = { path = "derive" }
"#;

const LOCK: &str = r#"version = 4

[[package]]
name = "paint"
version = "1.0.0"
source = "registry+https://github.com/rust-lang/crates.io-index"

[[package]]
name = "universe"
version = "0.1.0"
dependencies = ["paint", "universe-derive"]

[[package]]
name = "universe-derive"
version = "0.1.0"
"#;

const BUILD_SCRIPT: &str = r#"fn main() {
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/made.rs", "\"made\"").unwrap();
    println!("cargo::rerun-if-changed=build.rs");
}"#;

const LIBRARY: &str = r#"pub fn words() -> String {
    assert!(std::hint::black_box(0) < 9);
    format!("{} {} first", paint::version(), include!(concat!(env!("OUT_DIR"), "/made.rs")))
}"#;

const PAINT: &str = r#"pub fn version() -> &'static str {
    assert!(std::hint::black_box(0) < 8);
    env!("CARGO_PKG_VERSION")
}"#;

const DERIVE: &str =
    "[package]\nname = 'universe-derive'\nversion = '0.1.0'\n[lib]\nproc-macro = true";

pub struct Machine {
    folder: TempDir,
}

impl Machine {
    /// Its registry has `paint` 1.0.0, which the library was tested with, and 1.1.0.
    pub fn new() -> Machine {
        let machine = Machine { folder: folder_with(&[]) };
        machine.write("library/Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['universe']");
        machine.write("library/Cargo.lock", LOCK);
        for (path, text) in [
            ("Cargo.toml", MANIFEST),
            ("build.rs", BUILD_SCRIPT),
            ("src/lib.rs", LIBRARY),
            ("derive/Cargo.toml", DERIVE),
            ("derive/src/lib.rs", ""),
            ("fonts/README.md", "The faces are by Flo."),
            ("fonts/LICENSE-FACES", "Name Flo."),
        ] {
            machine.write(&format!("library/universe/{path}"), text);
        }
        let page = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("src/browser/page");
        for file in fs::read_dir(page).unwrap().map(Result::unwrap) {
            let path = format!("library/universe/src/browser/page/{}", file.file_name().display());
            machine.write(&path, &fs::read_to_string(file.path()).unwrap());
        }
        for version in ["1.0.0", "1.1.0"] {
            let manifest =
                format!("[package]\nname = 'paint'\nversion = '{version}'\nlicense = 'MPL-2.0'");
            for (path, text) in [
                ("Cargo.toml", manifest.as_str()),
                ("Cargo.toml.orig", ""),
                ("src/lib.rs", PAINT),
                ("LICENSE", "Copyright Pat </pre>"),
                (".cargo-checksum.json", r#"{"files": {}}"#),
            ] {
                machine.write(&format!("cargo/crates/paint-{version}/{path}"), text);
            }
        }
        let config =
            "source.crates-io.replace-with = 'here'\nsource.here.directory = 'cargo/crates'";
        machine.write("cargo/config.toml", config);
        machine
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(LOGIN).join(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    /// Makes a project whose program prints its folder, and the library's words.
    pub fn new_project(&self, folder: &str, options: &[&str]) {
        let options = if options.is_empty() { &["--path", "library"] } else { options };
        let said = output_of(self.universe("", &["new", folder]).args(options));
        assert!(!said.contains("warning"), "{said}");
        let main = format!(r#"fn main() {{ println!("{folder}: {{}}", universe::words()) }}"#);
        self.write(&format!("{folder}/src/main.rs"), &main);
    }

    pub fn universe(&self, folder: &str, words: &[&str]) -> Command {
        self.here(cargo_universe(&self.path(folder), words))
    }

    pub fn cargo(&self, folder: &str, words: &[&str]) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.args(words);
        self.here(isolated(&self.path(folder), cargo))
    }

    /// `WASM_RUST` names the `bin` folder of a Rust with the wasm target, if the usual one lacks it.
    fn here(&self, mut command: Command) -> Command {
        for name in ["CARGO", "CARGO_TARGET_DIR", "CARGO_NET_OFFLINE", "CARGO_TERM_QUIET"] {
            command.env_remove(name);
        }
        if let Some(rust) = env::var_os("WASM_RUST") {
            let path = env::var_os("PATH").unwrap();
            let path = env::join_paths(iter::once(rust.into()).chain(env::split_paths(&path)));
            command.env("PATH", path.unwrap());
        }
        command.env("CARGO_HOME", self.path("cargo")).env("CARGO_TERM_COLOR", "never");
        command.env("XDG_CACHE_HOME", self.path("cache")).env("LOCALAPPDATA", self.path("cache"));
        command
    }

    /// Makes the library a git repository, and gives its URL.
    pub fn commit_library(&self) -> String {
        for words in ["init -q", "add .", "-c user.name=a -c user.email=a@a commit -qm a"] {
            output_of(Command::new("git").current_dir(self.path("library")).args(words.split(' ')));
        }
        let path = self.path("library").display().to_string().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/'))
    }
}

/// All that `command`, which must succeed, prints.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
    assert!(output.status.success(), "{text}");
    text
}

/// The packages that cargo says it compiled.
pub fn compiled(said: &str) -> Vec<&str> {
    let lines = said.lines().filter_map(|line| line.trim().strip_prefix("Compiling "));
    lines.filter_map(|line| line.split(' ').next()).collect()
}
