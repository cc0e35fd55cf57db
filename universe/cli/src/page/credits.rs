//! The notices that the licences of a page's crates and fonts ask it to carry.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml::Value;

use crate::files::read;

const INTRODUCTION: &str = "\
This page holds the Rust standard library (Copyright The Rust Project Contributors, under the MIT \
licence, https://github.com/rust-lang/rust), and the crates and fonts below. The source of each crate \
that has an address can be had there, under its licence.";
/// How the names of the files with such notices begin, in capitals.
const NOTICE_NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

/// A text, and those whom it speaks for.
struct Notice {
    text: String,
    owners: Vec<String>,
}

/// The credits for the packages in these folders. A text that several have stands once.
pub fn credits(packages: &[PathBuf]) -> Result<String> {
    let (mut lines, mut notices) = (Vec::new(), Vec::new());
    for folder in packages {
        let manifest = String::from_utf8(read(&folder.join("Cargo.toml"))?)?;
        let manifest: toml::Table = manifest.parse()?;
        let package = manifest.get("package").context("a manifest has no [package]")?;
        let name = package.get("name").and_then(Value::as_str).unwrap_or_default();
        lines.push(line_for(name, package, folder));
        let licence = package.get("license").and_then(Value::as_str).unwrap_or_default();
        for file in chosen(notice_files(folder), licence) {
            add(&mut notices, &file, name)?;
        }
        // The library's fonts have a README that says whose they are, and what was changed.
        let fonts = folder.join("fonts");
        let readme = Some(fonts.join("README.md")).filter(|file| file.is_file());
        for file in readme.into_iter().chain(notice_files(&fonts)) {
            let title = file.file_name().unwrap_or_default().display();
            add(&mut notices, &file, &format!("The fonts of {name}: {title}"))?;
        }
    }
    lines.sort();
    let mut credits = format!("{INTRODUCTION}\n\n{}\n", lines.join("\n"));
    for Notice { text, owners } in notices {
        credits += &format!("\n\n=== {} ===\n\n{text}\n", owners.join(", "));
    }
    Ok(credits)
}

fn line_for(name: &str, package: &Value, folder: &Path) -> String {
    let field = |key| package.get(key).and_then(Value::as_str);
    let mut parts = vec![name.to_owned()];
    parts.extend(field("license").map(str::to_owned));
    // Only a package that was built for a registry has this file.
    if let Some(version) = field("version").filter(|_| folder.join("Cargo.toml.orig").exists()) {
        let authors = package.get("authors").and_then(Value::as_array).into_iter().flatten();
        let names = authors.filter_map(|author| author.as_str()?.split(" <").next());
        parts.extend(names.map(str::to_owned));
        parts.push(format!("https://crates.io/crates/{name}/{version}"));
    }
    parts.join(", ")
}

fn notice_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_notice = |path: &PathBuf| NOTICE_NAMES.iter().any(|it| capitals(path).starts_with(it));
    let mut files: Vec<PathBuf> = paths.filter(|path| path.is_file() && is_notice(path)).collect();
    files.sort();
    files
}

/// Where there is a choice, Apache's licence is not taken, as it is ten times as long as the others.
fn chosen(mut files: Vec<PathBuf>, licence: &str) -> Vec<PathBuf> {
    let is_other = |name: String| name.starts_with("LICEN") && !name.contains("APACHE");
    let has_choice =
        (licence.contains(" OR ") || licence.contains('/')) && !licence.contains(" AND ");
    if has_choice && files.iter().map(|file| capitals(file)).any(is_other) {
        files.retain(|file| !capitals(file).contains("APACHE"));
    }
    files
}

fn capitals(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
}

fn add(notices: &mut Vec<Notice>, file: &Path, owner: &str) -> Result<()> {
    let text = String::from_utf8_lossy(&read(file)?).trim().to_owned();
    match notices.iter_mut().find(|it| it.text.split_whitespace().eq(text.split_whitespace())) {
        Some(notice) if notice.owners.iter().any(|it| it == owner) => {}
        Some(notice) => notice.owners.push(owner.to_owned()),
        None => notices.push(Notice { text, owners: vec![owner.to_owned()] }),
    }
    Ok(())
}
