//! Makes a project of whatever a student has handed in.

mod copies;
mod manifest;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub use manifest::Manifest;

use super::class::{Allowance, Service, Submission};
use super::text;
use crate::files::{self, has_extension};

const MOST_MEGABYTES: u64 = 200;
const MOST_FILES: usize = 5000;
const MOST_ARCHIVES_IN_ARCHIVES: usize = 2;
pub const MAIN: &str = "src/main.rs";

type Files = BTreeMap<PathBuf, Vec<u8>>;
/// The text of each `.rs` file.
pub type Sources = BTreeMap<PathBuf, String>;

/// Its paths are relative. A crate is known by its first file.
#[derive(Default)]
pub struct Project {
    pub manifest: Manifest,
    pub sources: Sources,
    other_files: Files,
    pub library: Option<PathBuf>,
    /// The first is the game.
    pub programs: Vec<PathBuf>,
    pub test_crates: Vec<PathBuf>,
    pub build_script: Option<PathBuf>,
}

impl Project {
    pub fn of_one_file(source: String) -> Project {
        let sources = Sources::from([(MAIN.into(), source)]);
        Project { sources, programs: vec![MAIN.into()], ..Project::default() }
    }

    /// `notes` gets each choice that was made.
    pub fn of(submission: &Submission, notes: &mut Vec<String>) -> Result<Project> {
        let files = files_of(submission, notes)?;
        if let ([(path, _)], Some((name, bytes))) = (&submission.parts[..], files.first_key_value())
            && (path.is_file() && files.len() == 1 && has_extension(name, "rs"))
        {
            return Ok(Project::of_one_file(text::source(bytes)));
        }
        let manifest = highest(&files, |path, _| path.ends_with("Cargo.toml"))?;
        let folder = match &manifest {
            Some(manifest) => manifest.with_file_name(""),
            None => folder_of_loose(&loose_main(&files)?),
        };
        let inside =
            |(path, bytes): (PathBuf, _)| Some((path.strip_prefix(&folder).ok()?.into(), bytes));
        Project::of_files(files.into_iter().filter_map(inside).collect())
    }

    fn of_files(mut files: Files) -> Result<Project> {
        let manifest = files.remove(Path::new("Cargo.toml")).map(|it| text::source(&it));
        let manifest = manifest.map(|it| Manifest::read(&it)).transpose()?.unwrap_or_default();
        let existing = |path: &str| files.get_key_value(Path::new(path.trim_start_matches("./")));
        let existing = |path: &str| existing(path).map(|(path, _)| path.clone());
        let crates = |first: &[&str], section: &str, folder: &str| {
            let is_root = |path: &&PathBuf| match path.ends_with("main.rs") {
                true => path.ancestors().nth(2) == Some(folder.as_ref()),
                false => path.parent() == Some(folder.as_ref()) && has_extension(path, "rs"),
            };
            let named = first.iter().copied().chain(manifest.paths(section)).filter_map(existing);
            let mut roots: Vec<PathBuf> = Vec::new();
            for root in named.chain(files.keys().filter(is_root).cloned()) {
                roots.extend((!roots.contains(&root)).then_some(root));
            }
            roots
        };
        // Among loose files, `lib.rs` and `build.rs` are as likely to be modules.
        let is_package = manifest.text("package", "name").is_some();
        let library = existing(manifest.text("lib", "path").unwrap_or("src/lib.rs"));
        let build_script = existing(manifest.text("package", "build").unwrap_or("build.rs"));
        let mut project = Project {
            library: library.or(existing("lib.rs").filter(|_| is_package)),
            programs: crates(
                if is_package { &[MAIN, "main.rs"] } else { &[MAIN] },
                "bin",
                "src/bin",
            ),
            test_crates: crates(&[], "test", "tests"),
            build_script: build_script.filter(|_| is_package),
            ..Project::default()
        };
        if project.library.is_none() && project.programs.is_empty() {
            project.programs.push(loose_main(&files)?);
        }
        project.manifest = manifest;
        for (path, bytes) in files {
            if has_extension(&path, "rs") {
                project.sources.insert(path, text::source(&bytes));
            } else {
                project.other_files.insert(path, bytes);
            }
        }
        Ok(project)
    }

    /// Writes all but the sources. With no `assets` of its own it gets `shared_assets`, and also
    /// its loose files there, since a service keeps no folders.
    pub fn write_other_files(&self, folder: &Path, shared_assets: Option<&Path>) -> Result<()> {
        let assets = folder.join("assets");
        let has_assets = self.other_files.keys().any(|path| path.starts_with("assets"));
        if let Some(shared) = shared_assets.filter(|_| !has_assets) {
            let mut write = |path, bytes| files::write(&assets.join(path), bytes);
            Allowance::new(MOST_MEGABYTES, MOST_FILES).read_folder(shared, &mut write)?;
        }
        let is_flat = self.sources.keys().all(|path| path.iter().count() == 1);
        for (path, bytes) in &self.other_files {
            files::write(&folder.join(path), bytes)?;
            if is_flat && !has_assets && is_asset(path) {
                files::write(&assets.join(path), bytes)?;
            }
        }
        Ok(())
    }
}

/// Not a report with the student's name, which a page would then publish.
fn is_asset(path: &Path) -> bool {
    let kinds = ["png", "jpg", "jpeg", "gif", "bmp", "webp", "svg", "wav", "ogg", "mp3", "ttf"];
    kinds.iter().any(|kind| has_extension(path, kind))
}

fn files_of(submission: &Submission, notes: &mut Vec<String>) -> Result<Files> {
    let (mut files, mut allowance) = (Files::new(), Allowance::new(MOST_MEGABYTES, MOST_FILES));
    let service = submission.student.service;
    for (path, name) in &submission.parts {
        if path.is_dir() {
            let folder = Path::new(if service == Service::None { "" } else { name });
            allowance.read_folder(path, &mut adding_to(&mut files, folder))?;
        } else {
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            let name = Path::new(name).file_name().context("a file has no name")?;
            files.insert(name.into(), allowance.read(name.as_ref(), file)?);
        }
    }
    copies::settle(&mut files, service == Service::Canvas, notes);
    for _ in 0..MOST_ARCHIVES_IN_ARCHIVES {
        // An archive inside a project is one of its files.
        if files.keys().any(|path| path.ends_with("Cargo.toml")) {
            break;
        }
        let archives: Files = files.extract_if(.., |path, _| has_extension(path, "zip")).collect();
        for (path, bytes) in archives {
            let folder = path.with_file_name(path.file_stem().unwrap_or_default());
            let folder = if folder.ends_with("..") { "archive".into() } else { folder };
            let read = allowance.read_zip(Cursor::new(bytes), &mut adding_to(&mut files, &folder));
            read.with_context(|| format!("cannot unpack {}", path.display()))?;
        }
        copies::settle(&mut files, false, notes);
    }
    Ok(files)
}

fn adding_to(files: &mut Files, folder: &Path) -> impl FnMut(PathBuf, Vec<u8>) -> Result<()> {
    move |path, bytes| {
        files.entry(folder.join(path)).or_insert(bytes);
        Ok(())
    }
}

fn loose_main(files: &Files) -> Result<PathBuf> {
    let is_source = |path: &Path| has_extension(path, "rs");
    let has_main = |path: &Path, bytes: &[u8]| {
        is_source(path) && !path.ends_with("build.rs") && text::source(bytes).contains("fn main(")
    };
    if let Some(main) = highest(files, |path, _| path.ends_with("main.rs"))? {
        return Ok(main);
    } else if let Some(main) = highest(files, has_main)? {
        return Ok(main);
    }
    highest(files, |path, _| is_source(path))?.with_context(|| match files.keys().next() {
        Some(other) => {
            format!("it has no .rs file, alone or in a .zip, but has {}", other.display())
        }
        None => "it has no files".to_owned(),
    })
}

fn folder_of_loose(main: &Path) -> PathBuf {
    let folder = main.parent().unwrap_or(main);
    if folder.ends_with("src") { folder.with_file_name("") } else { folder.to_owned() }
}

/// The wanted file that lies least deep. Two of them are refused, rather than one guessed at.
fn highest(files: &Files, is_wanted: impl Fn(&Path, &[u8]) -> bool) -> Result<Option<PathBuf>> {
    let wanted = files.iter().filter(|(path, bytes)| is_wanted(path, bytes));
    let mut wanted: Vec<_> = wanted.map(|(path, _)| (path.iter().count(), path)).collect();
    wanted.sort();
    if let [(depth, first), (other_depth, second), ..] = wanted[..]
        && depth == other_depth
    {
        bail!("it has both {} and {}; keep one", first.display(), second.display());
    }
    Ok(wanted.first().map(|(_, path)| path.to_path_buf()))
}
