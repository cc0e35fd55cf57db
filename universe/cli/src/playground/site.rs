//! The files that the playground hands out. All are read at its start, so no path reaches the disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use etcetera::BaseStrategy;
use flate2::Compression;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::compiler::Compiler;
use super::{course, examples, names};
use crate::http::{Request, Response, gzip, header, response, with_header};
use crate::{files, page};

/// For a page that runs a student's program: it has no origin, and can reach nothing.
pub const SANDBOXED: &str = "sandbox allow-scripts allow-downloads; default-src 'none'; \
    script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:; style-src 'unsafe-inline'; \
    img-src data: blob:; media-src blob:; connect-src data: blob:";
/// For our own pages. `SCRIPT` is the hash of the import map.
const OWN: &str = "default-src 'self'; script-src 'self' 'sha256-SCRIPT'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

macro_rules! page_files {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("page/", $name)))),*] };
}

const PACKAGES: [(&str, &str); 2] = page_files!("package.json" "package-lock.json");
const PAGE: [(&str, &str); 18] = page_files!(
    "editor.html" "editor.css" "main.js" "code.js" "completion.js" "desk.js" "dialogs.js" "elements.js" "files.js"
    "game.js" "game_frame.js" "lessons.js" "server.js" "transfer.js" "work.js"
    "play.html" "play.css" "play.js"
);

pub struct Site {
    files: BTreeMap<String, File>,
    policy: String,
}

struct File {
    gzip: Vec<u8>,
    hash: String,
}

/// Has npm fetch the editor's packages, unless it has before. Gives the folder of its `node_modules`.
pub fn fetch_editor() -> Result<PathBuf> {
    let cache = etcetera::choose_base_strategy()?.cache_dir().join("universe/editor");
    let folder = cache.join(short_hash(PACKAGES[1].1.as_bytes()));
    if folder.exists() {
        return Ok(folder);
    }
    fs::create_dir_all(&cache)?;
    let unfinished = tempfile::tempdir_in(&cache)?;
    PACKAGES
        .iter()
        .try_for_each(|(name, text)| files::write(&unfinished.path().join(name), text))?;
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"]).current_dir(&unfinished);
    let status = npm.stdout(Stdio::null()).status().context(
        "the editor comes from npm, which cannot be run. Install Node.js, from https://nodejs.org \
         or with `sudo apt install npm`, and try again",
    )?;
    ensure!(status.success(), "npm could not fetch the editor. The first start needs the internet");
    // Another playground may have been quicker.
    let _ = fs::rename(unfinished.path(), &folder);
    Ok(folder)
}

impl Site {
    pub fn new(editor: &Path, compiler: &Compiler) -> Result<Site> {
        let mut site = Site { files: BTreeMap::new(), policy: String::new() };
        let imports = json!({ "imports": site.add_packages(editor)? }).to_string();
        site.policy = OWN.replace("SCRIPT", &BASE64_STANDARD.encode(Sha256::digest(&imports)));
        for (name, text) in PAGE {
            site.add(name, text.replace("{{imports}}", &imports).as_bytes());
        }
        site.add("frame.html", page::for_playground(&compiler.built)?.as_bytes());
        site.add("base.bin", &compiler.base.bytes);
        site.add("names.json", &serde_json::to_vec(&names::of_library(&compiler.built))?);
        let home = &compiler.built.library.repository;
        for (path, bytes) in course::documents(home)? {
            site.add(&format!("library/{path}"), &bytes);
        }
        let setup = json!({
            "template": compiler.template,
            "lessons": course::lessons(home)?,
            "mistakes": course::mistakes(home),
            "examples": examples::all(home)?,
        });
        site.add("setup.json", setup.to_string().as_bytes());
        Ok(site)
    }

    /// The hash of the module from which the others differ.
    pub fn base_hash(&self) -> &str {
        &self.files["base.bin"].hash
    }

    /// Adds the module of each package, and gives their addresses by their names.
    fn add_packages(&mut self, editor: &Path) -> Result<Map<String, Value>> {
        let (lock, mut imports) = (serde_json::from_str::<Value>(PACKAGES[1].1)?, Map::new());
        for folder in lock["packages"].as_object().into_iter().flat_map(Map::keys) {
            let Some(name) = folder.strip_prefix("node_modules/") else { continue };
            let package: Value =
                serde_json::from_slice(&files::read(&editor.join(folder).join("package.json"))?)?;
            let module = [&package["module"], &package["exports"]["import"]]
                .into_iter()
                .find_map(Value::as_str);
            let module = module.with_context(|| format!("the package {name} has no module"))?;
            self.add(
                &format!("packages/{name}.js"),
                &files::read(&editor.join(folder).join(module))?,
            );
            imports.insert(name.to_owned(), format!("./packages/{name}.js").into());
        }
        Ok(imports)
    }

    fn add(&mut self, path: &str, bytes: &[u8]) {
        let file = File { gzip: gzip(bytes, Compression::new(4)), hash: short_hash(bytes) };
        self.files.insert(path.to_owned(), file);
    }

    /// A browser keeps each file, and asks only whether it has changed.
    pub fn file(&self, request: &Request, path: &str) -> Response {
        let Some(file) = self.files.get(path) else {
            return response(404, ".txt", "There is no such page.");
        };
        let (tag, name) = (format!("\"{}\"", file.hash), path.replace(".md", ".html"));
        let answer = match header(request, "If-None-Match") {
            Some(known) if known.contains(&tag) => response(304, &name, ""),
            _ => with_header(response(200, &name, file.gzip.clone()), "Content-Encoding", "gzip"),
        };
        let policy = if path == "frame.html" { SANDBOXED } else { &self.policy };
        let answer = with_header(answer, "Content-Security-Policy", policy);
        with_header(with_header(answer, "ETag", &tag), "Cache-Control", "no-cache")
    }
}

pub fn short_hash(bytes: &[u8]) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(bytes)[..12])
}
