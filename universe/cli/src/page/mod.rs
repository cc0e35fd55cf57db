//! Makes the one HTML file that holds a program, its assets and the library's script.

mod assets;
mod credits;
mod id;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use serde_json::{Map, Value, json};

use assets::assets;
use credits::credits;
pub use id::of_project as id_of_project;

use crate::build::{self, Built, Profile};
use crate::cache;
use crate::files::read;
use crate::http::gzip;
use crate::target::Target;

/// Every page of every release has these.
const MARKS: [&str; 2] =
    [r#"<main id="windows">"#, r#"<script id="program" type="application/json">{"#];

pub struct Page {
    pub html: String,
    /// The program and its assets, as the JSON that is in `html`.
    pub program: String,
}

/// Builds `target` for the browser, and gives its page, in which `game::args()` is `args`.
pub fn web(target: &Target, args: &[String]) -> Result<String> {
    assets(&target.folder)?; // A refusal comes before the wait for the build.
    cache::restore(target, Profile::Web);
    let built = build::build(target, Profile::Web)?;
    cache::store(target, Profile::Web);
    of_build(&built, target, args)
}

/// The same, for a program that is built already.
pub fn of_build(built: &Built, target: &Target, args: &[String]) -> Result<String> {
    assemble(built, &packed_program(built, target, args, Compression::best())?, &[])
}

/// The page of a program from the playground.
pub fn of_module(
    built: &Built,
    name: &str,
    id: &str,
    module: &[u8],
    assets: &[(&str, Vec<u8>)],
) -> Result<String> {
    let packed = |bytes: &[u8]| Value::from(pack(bytes, Compression::new(4)));
    let files: Map<_, _> =
        assets.iter().map(|(path, bytes)| ((*path).to_owned(), packed(bytes))).collect();
    let program =
        json!({ "name": name, "id": id, "args": [], "module": packed(module), "files": files });
    let more = ["framed_storage.js", "door.css", "door_line.js", "door_view.js", "door.js"];
    assemble(built, &program, &more)
}

/// The page beside the playground's editor, which hands it each build.
pub fn for_playground(built: &Built) -> Result<String> {
    let program = json!({ "name": "game", "id": "", "args": [], "module": "", "files": {} });
    assemble(
        built,
        &program,
        &["pane.css", "pane.js", "watch.js", "framed_storage.js", "side_runs.js", "framed.js"],
    )
}

/// Whether this command made the file that has these bytes.
pub fn is_ours(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    text.starts_with("<!doctype html>") && MARKS.iter().all(|mark| text.contains(mark))
}

impl Page {
    /// A page that asks its server for the builds that come after this one, number `build`.
    pub fn for_watch(built: &Built, target: &Target, args: &[String], build: u64) -> Result<Page> {
        let mut program = packed_program(built, target, args, Compression::none())?;
        program["build"] = build.into();
        let html = assemble(built, &program, &["pane.css", "pane.js", "watch.js", "follow.js"])?;
        Ok(Page { html, program: program.to_string() })
    }
}

fn packed_program(
    built: &Built,
    target: &Target,
    args: &[String],
    level: Compression,
) -> Result<Value> {
    let mut files = Map::new();
    for (name, file) in assets(&target.folder)? {
        files.insert(name, pack(&read(&file)?, level).into());
    }
    Ok(json!({
        "name": target.name,
        "id": id::of_project(&target.folder)?,
        "args": args,
        "module": pack(&read(&built.program)?, level),
        "files": files,
    }))
}

/// The template and the scripts come from the library that the program was built with, so the two
/// always agree. In the template, `{{program}}` is the program, `{{credits}}` the packed credits,
/// and any other `{{name}}` a file. `more` files join the page's styles and scripts.
fn assemble(built: &Built, program: &Value, more: &[&str]) -> Result<String> {
    let folder = &built.library.page;
    let template = String::from_utf8(read(&folder.join("page.html"))?)?;
    let mut rest = template.as_str();
    let mut html = String::new();
    while let Some((before, after)) = rest.split_once("{{") {
        let (name, after) = after.split_once("}}").context("the page's template lacks a `}}`")?;
        html += before;
        let joins_here =
            |file: &&&str| name == if file.ends_with(".js") { "main.js" } else { "page.css" };
        for file in more.iter().filter(joins_here) {
            html += &String::from_utf8(read(&folder.join(file))?)?;
        }
        html += &match name {
            // With no `<`, nothing in it can end the element that it stands in.
            "program" => program.to_string().replace('<', "\\u003c"),
            "credits" => pack(credits(&built.packages)?.as_bytes(), Compression::default()),
            script if script.ends_with(".js") => {
                code_of(&String::from_utf8(read(&folder.join(script))?)?)
            }
            file => String::from_utf8(read(&folder.join(file))?)?,
        };
        rest = after;
    }
    Ok(html + rest)
}

/// A script without its indents and its lines of comment, which are a quarter of it.
fn code_of(script: &str) -> String {
    let is_comment = |line: &str| {
        let has_code_after = line.contains("*/") && !line.ends_with("*/");
        ["//", "/**", "*"].iter().any(|start| line.starts_with(start)) && !has_code_after
    };
    let lines = script.lines().map(str::trim).filter(|line| !is_comment(line));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The bytes, as gzip in base64.
fn pack(bytes: &[u8], level: Compression) -> String {
    BASE64_STANDARD.encode(gzip(bytes, level))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_loses_its_comments_and_none_of_its_code() {
        let script = "// a\r\n/**\n * b\n */\nf(\n  /** @type {C} */ c, // d\n);";
        assert_eq!(code_of(script), "f(\n/** @type {C} */ c, // d\n);\n");
    }

    #[test]
    fn a_page_of_an_earlier_release_is_ours_and_source_that_quotes_one_is_not() {
        let page = r#"<!doctype html>
<html lang="en">
<main id="windows"></main>
<script id="program" type="application/json">{"args":[],"files":{},"module":"((())"}</script>"#;
        assert!(is_ours(page.as_bytes()));
        assert!(!is_ours(format!("const PAGE: &str = r#\"{page}").as_bytes()));
    }
}
