//! Compiles a project's crates in the sandbox, each with one call of rustc.

mod crates;
mod library;

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;

pub use library::{Kit, LibraryBuilds};

use super::items::{self, Item};
use super::place::{Place, Tools};
use super::project::{Project, Sources};
use super::results::{Problem, Verdict};
use crate::compile_error::error_in;
use crate::files;
use crate::prepare::{Additions, Outline};
use crate::rustc_call::RustcCall;
use crate::sandbox::{Access, Compiled};

/// Rustc finds wrong names before wrong types, and may stop at a syntax error.
const MOST_ROUNDS: usize = 20;
/// The rubric's module, and how those of a student's tests begin in a program of the teacher's.
pub const RUBRIC: &str = "universe_rubric";
pub const MOVED_TESTS: &str = "universe_tests_";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Library,
    Program,
    /// Its tests, and whether they tell which code they reach.
    Tests {
        counts: bool,
    },
}

pub struct Builder<'a> {
    tools: &'a Tools,
    place: &'a Place,
    project: &'a Project,
    pub kit: Kit,
    /// As they are now. They are written before each build, whatever a test did to the last copy.
    pub sources: Sources,
    /// What was taken out of them, as it did not compile.
    pub left_out: Vec<(Item, Problem)>,
    library: Option<PathBuf>,
}

pub struct Binary {
    pub file: PathBuf,
    pub outline: Outline,
}

impl<'a> Builder<'a> {
    /// Builds what the programs and tests of `project` need: its crates, and its library.
    pub fn new(
        tools: &'a Tools,
        place: &'a Place,
        project: &'a Project,
        is_for_page: bool,
    ) -> Verdict<Builder<'a>> {
        let kit = tools.library.kit(&project.manifest.features, is_for_page)?;
        let (sources, left_out) = (project.sources.clone(), Vec::new());
        let mut builder = Builder { tools, place, project, kit, sources, left_out, library: None };
        builder.add_crates()?;
        if let Some(root) = &project.library {
            builder.library = Some(builder.compile(root, Kind::Library)?.file);
        }
        Ok(builder)
    }

    /// Compiles the crate that begins at `root`. It leaves out each test that has an error, and
    /// whatever else has one and is only for tests.
    pub fn compile(&mut self, root: &Path, kind: Kind) -> Verdict<Binary> {
        let mut round = 1;
        loop {
            self.write_sources()?;
            let additions = self.additions(root, kind);
            let (call, limits) = (self.call(root, kind)?, self.tools.build_limits());
            let compiled = self.tools.sandbox.compile(&call, &additions, &self.access(), limits)?;
            if let Some(file) = compiled.linked {
                return Ok(Binary { file, outline: compiled.outline.unwrap_or_default() });
            } else if round == MOST_ROUNDS || !self.leave_out_errors(&compiled.messages) {
                return Err(problem_of(&compiled));
            }
            round += 1;
        }
    }

    /// Makes `source` a module of the crate at `root`, which sees all that the crate does.
    pub fn add_module(&mut self, root: &Path, name: &str, source: &str) {
        // What is added comes last, so that all lines keep their numbers.
        let file = root.with_file_name(format!("{name}.rs"));
        if self.sources.insert(file, format!("{source}\nuse super::*;\n")).is_none() {
            *self.sources.entry(root.to_owned()).or_default() += &format!("\nmod {name};\n");
        }
    }

    pub fn leave_out(&mut self, is_unwanted: impl Fn(&Item) -> bool) {
        self.sources.values_mut().for_each(|text| items::leave_out(text, &is_unwanted));
    }

    fn additions(&self, root: &Path, kind: Kind) -> Additions {
        let is_test_crate = self.project.test_crates.iter().any(|it| it == root);
        let (for_tests, counts) = match kind {
            Kind::Tests { counts } => (true, counts && !is_test_crate),
            // The tests of other crates reach into it.
            Kind::Library => (self.kit.page.is_none(), self.kit.page.is_none()),
            Kind::Program => (false, false),
        };
        Additions { for_tests, counts, ..Additions::default() }
    }

    fn call(&self, root: &Path, kind: Kind) -> Result<RustcCall> {
        let (mut call, manifest) = (self.kit.call.clone(), &self.project.manifest);
        let name = manifest.text("lib", "name").unwrap_or(manifest.name()).replace('-', "_");
        // A name that begins with a sign would be an option.
        let is_plain = root.to_string_lossy().starts_with(char::is_alphanumeric);
        let file = Path::new(if is_plain { "" } else { "." }).join(root);
        call.words.insert(1, file.to_string_lossy().into_owned());
        call.set("--crate-name", "", &name);
        call.set("--edition", "", manifest.edition());
        call.set("--out-dir", "", &self.place.new_folder()?.to_string_lossy());
        match kind {
            Kind::Library => {
                call.remove("-C", "lto");
                call.words.extend(["--crate-type=lib", "-Cmetadata=lib"].map(String::from));
            }
            Kind::Program => call.words.push("--crate-type=bin".to_owned()),
            Kind::Tests { .. } => call.words.push("--test".to_owned()),
        }
        if let Some(library) =
            self.library.as_ref().filter(|_| self.project.library.as_deref() != Some(root))
        {
            call.set("--extern", &format!("{name}="), &library.to_string_lossy());
        }
        call.words.extend(manifest.default_features().map(|it| format!("--cfg=feature={it:?}")));
        call.folder = self.place.project();
        call.variables.insert("CARGO_PKG_NAME".into(), manifest.name().into());
        call.variables.insert("CARGO_MANIFEST_DIR".into(), call.folder.to_string_lossy().into());
        Ok(call)
    }

    fn access(&self) -> Access {
        Access { read: self.kit.read.clone(), write: self.place.work() }
    }

    fn write_sources(&self) -> Result<()> {
        let folder = self.place.project();
        self.sources.iter().try_for_each(|(path, text)| files::write(&folder.join(path), text))
    }

    /// Says whether there was anything to leave out.
    fn leave_out_errors(&mut self, messages: &[Value]) -> bool {
        let count = self.left_out.len();
        let errors = messages.iter().filter(|message| message["level"] == "error");
        let places: Vec<_> = errors
            .flat_map(|error| places_of(error).into_iter().map(move |it| (it, error)))
            .collect();
        for (path, text) in &mut self.sources {
            let here: Vec<_> = places.iter().filter(|((file, _), _)| file == path).collect();
            if here.is_empty() {
                continue;
            }
            let is_all_for_tests = is_file_of_tests(path);
            let error_of = |item: &Item| {
                let found = here.iter().find(|((_, byte), _)| item.bytes.contains(byte));
                found.map(|it| it.1).filter(|_| item.is_for_tests || is_all_for_tests)
            };
            for item in items::of(text) {
                if let Some(error) = error_of(&item) {
                    let problem = problem_of_item(error, &self.left_out[..count]);
                    self.left_out.push((item, problem));
                }
            }
            items::leave_out(text, |item| error_of(item).is_some());
        }
        self.left_out.len() > count
    }
}

pub fn is_file_of_tests(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_added = name.starts_with(RUBRIC) || name.starts_with(MOVED_TESTS);
    is_added || name == "tests.rs" || path.iter().any(|part| part == "tests")
}

/// The file and byte of an error. For one inside a macro, that is where the macro was called.
fn places_of(error: &Value) -> Vec<(PathBuf, usize)> {
    let spans = error["spans"].as_array().into_iter().flatten();
    let place = |mut span: &Value| {
        while span["expansion"]["span"].is_object() {
            span = &span["expansion"]["span"];
        }
        let file = span["file_name"].as_str()?.trim_start_matches("./");
        Some((file.into(), span["byte_start"].as_u64()? as usize))
    };
    spans.filter(|span| span["is_primary"] == true).filter_map(place).collect()
}

/// If it misses only a helper that was left out, the cause is that helper's.
fn problem_of_item(error: &Value, left_out: &[(Item, Problem)]) -> Problem {
    let message = error["message"].as_str().unwrap_or_default();
    let is_missed = |item: &Item| {
        let name = item.name.rsplit("::").next().unwrap_or_default();
        item.keyword != "use" && !item.is_test && message.contains(&format!("`{name}`"))
    };
    match left_out.iter().find(|(item, _)| is_missed(item)) {
        Some((_, problem)) => problem.clone(),
        None => Problem::new(
            &format!("does not compile: {message}"),
            &error_in(error).unwrap_or_default(),
        ),
    }
}

fn problem_of(compiled: &Compiled) -> Problem {
    let errors: String = compiled.messages.iter().filter_map(error_in).collect();
    let first_error = errors.lines().next().map(str::to_owned);
    let outcome = &compiled.outcome;
    let cause = outcome.broken_limit().or(first_error).unwrap_or_else(|| outcome.cause());
    Problem::new(&format!("does not compile: {cause}"), &(errors + &outcome.output))
}
