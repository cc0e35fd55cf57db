//! Compiles a student's program for a browser, in the sandbox, with a library that is built once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use etcetera::BaseStrategy;
use tempfile::TempDir;

use super::delta::Base;
use super::diagnostics::{self, Diagnostic};
use super::program::{Program, ROOT};
use super::site::short_hash;
use crate::build::{self, Built, Profile};
use crate::library::Library;
use crate::limits::Limits;
use crate::prepare::{Additions, Outline};
use crate::rustc_call::RustcCall;
use crate::sandbox::{Access, Sandbox, is_file_in};
use crate::target::{Choice, Target};
use crate::{files, pins, template, trying};

const BUILD: Limits = Limits { seconds: 30, megabytes: 1000, is_in_background: false };
const CHECK: Limits = Limits { seconds: 10, is_in_background: true, ..BUILD };
const MOST_MODULE_BYTES: u64 = 30_000_000;
const NAME: &str = "game";

pub struct Compiler {
    sandbox: Sandbox,
    scratch: PathBuf,
    call: RustcCall,
    /// The files of the project that `new` makes, and its build.
    pub template: BTreeMap<&'static str, String>,
    pub built: Built,
    /// That game's module, from which the others differ little.
    pub base: Base,
}

pub struct Compiled {
    pub diagnostics: Vec<Diagnostic>,
    pub module: Option<Vec<u8>>,
    pub outline: Option<Outline>,
}

impl Compiler {
    pub fn new(library: &Library, sandbox: Option<Sandbox>, scratch: &Path) -> Result<Compiler> {
        let cache = etcetera::choose_base_strategy()?.cache_dir().join("universe/playground");
        let folder = cache.join(short_hash(library.dependency().to_string().as_bytes()));
        fs::create_dir_all(&folder)?;
        let lock = fs::File::create(folder.join("lock"))?;
        lock.lock()?;
        // Writing them anew has cargo compile the game, and so show how it does.
        let mut template = BTreeMap::from_iter(template::files(NAME, library));
        template.iter().try_for_each(|(path, text)| files::write(&folder.join(path), text))?;
        // The library stays as it is, and no network is needed, until this command is installed anew.
        let (pinned, command) =
            (folder.join("pinned"), format!("{:?}", env::current_exe()?.metadata()?.modified()?));
        if matches!(library, Library::Path(_))
            || fs::read_to_string(&pinned).ok().as_ref() != Some(&command)
        {
            let _ = fs::remove_file(folder.join("Cargo.lock"));
            pins::write(&folder, library)?;
            files::write(&pinned, command)?;
        }
        let target = Target::find(&folder, &Choice::default())?;
        let built = build::build(&target, Profile::Playground)?;
        template.insert("Cargo.lock", fs::read_to_string(folder.join("Cargo.lock"))?);
        let mut call = built.call.clone().context("RUSTC_WORKSPACE_WRAPPER must not be set")?;
        call.remove("-C", "incremental=");
        call.set("-C", "codegen-units=", "1");
        let (sandbox, scratch) = (sandbox.unwrap_or_else(Sandbox::none), scratch.to_owned());
        let (files, base) =
            ([(ROOT.to_owned(), template[ROOT].clone())].into(), Base::new(Vec::new()));
        let mut compiler = Compiler { sandbox, scratch, call, template, built, base };
        let Compiled { module, diagnostics, .. } =
            compiler.with_tests(&Program { files, ..Program::default() })?;
        let why = diagnostics.first().map(|it| it.rendered.clone()).unwrap_or_default();
        compiler.base =
            Base::new(module.with_context(|| format!("the first game does not compile:\n{why}"))?);
        Ok(compiler)
    }

    /// The errors and warnings of the program and its tests.
    pub fn check(&self, program: &Program) -> Result<Vec<Diagnostic>> {
        let job = self.job(program, |call| {
            call.words.retain(|word| !word.starts_with("--emit"));
            call.remove("--crate-type", "");
            // With `--test`, rustc takes `main` for used.
            call.words.extend(["--emit=metadata", "--test"].map(String::from));
        })?;
        Ok(self.run(&job, &Additions::default(), CHECK)?.diagnostics)
    }

    /// One module with the game and its tests. If those do not compile, it has the game alone.
    pub fn with_tests(&self, program: &Program) -> Result<Compiled> {
        let job = self.job(program, |call| {
            call.words.extend(["--cfg=test", "--cap-lints=allow"].map(String::from));
        })?;
        let additions =
            Additions { for_tests: true, counts: true, hosts_tests: true, other_main: None };
        let compiled = self.run(&job, &additions, BUILD)?;
        // Without a module of tests, an error that is left is the game's own.
        let has_test_module = program.files.values().any(|it| it.contains("cfg(test)"));
        if compiled.outline.is_some() || (compiled.module.is_none() && !has_test_module) {
            return Ok(compiled);
        }
        let game = self.game(program)?;
        if game.module.is_none() {
            return Ok(game);
        }
        Ok(Compiled { diagnostics: self.check(program)?, outline: None, ..game })
    }

    pub fn game(&self, program: &Program) -> Result<Compiled> {
        self.run(&self.job(program, |_| {})?, &Additions::default(), BUILD)
    }

    /// A program that shows the value of the expression `code`, after the statements `earlier`.
    pub fn expression(&self, program: &Program, earlier: &str, code: &str) -> Result<Compiled> {
        let mut job = self.job(program, |call| call.words.push("--cap-lints=allow".to_owned()))?;
        let file = job.call.folder.join("expression");
        files::write(&file, code)?;
        job.call.words.push(format!("--remap-path-prefix={}=<expression>", file.display()));
        let root = program.files[ROOT].clone() + &trying::module_that_shows(earlier, &file);
        files::write(&job.call.folder.join(ROOT), root)?;
        let other_main = Some(trying::MAIN.to_owned());
        self.run(&job, &Additions { other_main, ..Additions::default() }, BUILD)
    }

    /// One of the program's files, laid out by rustfmt.
    pub fn format(&self, program: &Program, path: &str) -> Result<String> {
        ensure!(program.files.contains_key(path), "there is no file {path:?}");
        let job = self.job(program, |_| {})?;
        let mut rustfmt = self.sandbox.command(Path::new("rustfmt"), &job.access)?;
        files::write(&job.call.folder.join("rustfmt.toml"), "use_small_heuristics = 'Max'\n")?;
        let outcome = CHECK.run(rustfmt.args(["--edition=2024", "--color=never", path]))?;
        let file = job.call.folder.join(path);
        if !outcome.is_success() || !is_file_in(&job.access.write, &file) {
            let said = outcome.output.lines().next().unwrap_or_default().to_owned();
            bail!("it cannot be formatted: {}", outcome.broken_limit().unwrap_or(said));
        }
        Ok(fs::read_to_string(file)?)
    }

    fn job(&self, program: &Program, change: impl FnOnce(&mut RustcCall)) -> Result<Job> {
        let temporary = tempfile::tempdir_in(&self.scratch)?;
        let (folder, mut call) = (dunce::canonicalize(temporary.path())?, self.call.clone());
        program.write_in(&folder)?;
        call.make_program_in(&folder);
        call.remove("--cap-lints", "");
        call.words.push(format!("--remap-path-prefix={}=.", folder.display()));
        call.folder = folder.clone();
        change(&mut call);
        let libraries = call.words.iter().filter_map(|word| word.strip_prefix("dependency="));
        // Its errors quote the comments in the library's source.
        let sources =
            self.built.packages.iter().filter(|it| it.starts_with(&self.built.library.folder));
        let read = libraries.map(PathBuf::from).chain(sources.map(|it| it.join("src"))).collect();
        Ok(Job { access: Access { read, write: folder }, call, _temporary: temporary })
    }

    fn run(&self, job: &Job, additions: &Additions, limits: Limits) -> Result<Compiled> {
        let compiled = self.sandbox.compile(&job.call, additions, &job.access, limits)?;
        let diagnostics = diagnostics::of_all(&compiled.messages);
        if let Some(limit) = compiled.outcome.broken_limit() {
            bail!("the compiler was stopped: {limit}");
        } else if !compiled.outcome.is_success() && !diagnostics.iter().any(|it| it.is_error) {
            bail!("the compiler has failed: {}", compiled.outcome.cause());
        }
        let is_small =
            |file: &PathBuf| file.metadata().is_ok_and(|it| it.len() <= MOST_MODULE_BYTES);
        ensure!(compiled.linked.iter().all(is_small), "a built program may have 30 MB");
        let module = compiled.linked.as_deref().map(files::read).transpose()?;
        Ok(Compiled { diagnostics, module, outline: compiled.outline })
    }
}

/// A program in a folder of its own, and the call that compiles it there.
struct Job {
    call: RustcCall,
    access: Access,
    _temporary: TempDir,
}
