//! The files of a new project.

use serde_json::json;
use toml::Value;

use crate::library::Library;

/// The lines of `Cargo.toml` that make a project fast, and keep its `target/` small.
pub const PROFILE: &str = include_str!("../template/profile.toml");
/// The project's `.cargo/config.toml`.
pub const CARGO_CONFIG: &str = include_str!("../template/config.toml");

/// Each file's path, and its text. `name` must be a package's name, which needs no quoting.
pub fn files(name: &str, library: &Library) -> Vec<(&'static str, String)> {
    let named = |text: &str| text.replace("{{name}}", name);
    let manifest = named(include_str!("../template/manifest.toml"))
        .replace("{{profile}}", PROFILE.trim_end())
        .replace("{{library}}", &Value::from(library.dependency()).to_string());
    vec![
        ("Cargo.toml", manifest),
        ("src/main.rs", named(include_str!("../template/main.rs"))),
        ("README.md", named(include_str!("../template/README.md"))),
        ("assets/README.txt", include_str!("../template/assets.txt").to_owned()),
        (".gitignore", "/target\n".to_owned()),
        (".cargo/config.toml", CARGO_CONFIG.to_owned()),
        (".devcontainer/devcontainer.json", dev_container(name, library)),
    ]
}

/// A container with Rust, its target for browsers and this command.
fn dev_container(name: &str, library: &Library) -> String {
    let mut install = ["cargo", "install", "--locked"].map(String::from).to_vec();
    let mut mounts = Vec::new();
    match library {
        Library::Git { url, choice } => {
            install.extend(["--git".to_owned(), url.clone(), "cargo-universe".to_owned()]);
            if let Some((key, value)) = choice {
                install.push(format!("--{key}={value}"));
            }
        }
        Library::Path(folder) => {
            install.push(format!("--path={}", folder.join("cli").display()));
            let repository = folder.parent().unwrap_or(folder).to_string_lossy();
            mounts.push(json!({ "type": "bind", "source": repository, "target": repository }));
        }
    }
    let container = json!({
        "name": name,
        "image": "mcr.microsoft.com/devcontainers/rust:1",
        "mounts": mounts,
        // The editor waits for this, and not for `postCreateCommand`.
        "onCreateCommand": {
            "browser": ["rustup", "target", "add", "wasm32-unknown-unknown"],
            "universe": install,
        },
        "otherPortsAttributes": { "onAutoForward": "openBrowser" },
        "customizations": { "vscode": { "extensions": ["rust-lang.rust-analyzer"] } },
    });
    format!("{container:#}\n")
}
