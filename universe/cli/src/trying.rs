//! Builds a program whose `main` shows the value of an expression, and runs it.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result};
use proc_macro2::TokenStream;
use syn::parse::Parser;

use crate::build::{self, Profile};
use crate::compile_error::CompileError;
use crate::prepare::Additions;
use crate::process::{ProcessTree, clean_up_when_interrupted};
use crate::protocol::Facts;
use crate::rustc_call::{RustcCall, linked_by};
use crate::scratch::Scratch;
use crate::target::Target;
use crate::{cache, files};

/// The `main` for `module_that_shows`.
pub const MAIN: &str = "fn main() { __try::show() }";
const POLL: Duration = Duration::from_millis(5);

/// The fields are dropped in this order, which Windows needs.
pub struct Trier<'a> {
    /// The latest try, while it has its window.
    showing: Option<ProcessTree>,
    scratch: Scratch,
    target: &'a Target,
    call: RustcCall,
    /// Where it is built. That stays, so that the next try is quick.
    folder: PathBuf,
    /// The statements so far. Each try runs them again, with the same chance.
    earlier: String,
    seed: u64,
}

impl Trier<'_> {
    /// The expressions are to be in the package's library, or else in the program.
    pub fn new(target: &Target, is_in_library: bool) -> Result<Trier<'_>> {
        let scratch = Scratch::new()?;
        clean_up_when_interrupted(scratch.path())?;
        if !target.build_folder.join("debug").exists() {
            cache::restore(target, Profile::Dev);
        }
        let choice = match is_in_library {
            true => vec!["--lib".to_owned()],
            false => target.cargo_args()[2..].to_vec(),
        };
        let mut call = build::ask_for_call(target, &choice)?;
        let folder = target.build_folder.join("try").join(&target.name);
        call.make_program_in(&folder);
        // A library is given only the outlines of the crates that it uses.
        for word in call.words.iter_mut().filter(|word| word.ends_with(".rmeta")) {
            *word = word.replace(".rmeta", ".rlib");
        }
        call.set("-C", "incremental=", &folder.to_string_lossy());
        call.words.push(format!(
            "--remap-path-prefix={}=<expression>",
            folder.join("expression").display()
        ));
        let seed = RandomState::new().hash_one(0) % 1_000_000_000;
        Ok(Trier { showing: None, scratch, target, call, folder, earlier: String::new(), seed })
    }

    /// Runs `code` until it ends or has a window, and says whether it has worked so far.
    pub fn start(&mut self, code: &str, out: Option<&Path>) -> Result<bool> {
        self.showing = None;
        let run = self.scratch.path().join("run");
        files::remove_folder(&run)?;
        let program = match self.compile(code, &run) {
            Err(error) if error.is::<CompileError>() => return Ok(false),
            program => program?,
        };
        let (mut command, facts) = (self.target.command_for(&program), Facts(&run));
        facts.ask(command.envs(out.map(|out| ("UNIVERSE_OUT", out))));
        if env::var_os("UNIVERSE_SEED").is_none() {
            command.env("UNIVERSE_SEED", self.seed.to_string());
        }
        self.showing = Some(ProcessTree::start(&mut command)?);
        let has_worked = self.wait_until(|| facts.is_showing())?;
        self.earlier.extend(to_keep(code).filter(|_| has_worked));
        Ok(has_worked)
    }

    /// Waits until the latest try has ended, and says whether it worked.
    pub fn wait_for_window(&mut self) -> Result<bool> {
        self.wait_until(|| false)
    }

    fn wait_until(&mut self, is_enough: impl Fn() -> bool) -> Result<bool> {
        while let Some(process) = self.showing.as_mut().filter(|_| !is_enough()) {
            if let Some(status) = process.status()? {
                return Ok(status.success());
            }
            thread::sleep(POLL);
        }
        Ok(true)
    }

    /// Gives the program, which it has moved into `run`.
    fn compile(&self, code: &str, run: &Path) -> Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join("lock"))?;
        lock.lock()?;
        let file = self.folder.join("expression");
        files::write(&file, as_expression(code))?;
        let other_main = Some(MAIN.to_owned() + &module_that_shows(&self.earlier, &file));
        let output = match self
            .call
            .run_prepared(&Additions { other_main, ..Additions::default() })?
        {
            Some(output) => output,
            None => {
                linked_by(&self.call.command().output().context("cannot run rustc")?)?;
                anyhow::bail!(
                    "this program's source cannot be copied: a module may lie outside its project"
                );
            }
        };
        let linked = linked_by(&output)?;
        let program = run.join(&self.target.name).with_extension(env::consts::EXE_EXTENSION);
        fs::create_dir_all(run)?;
        fs::copy(linked, &program).context("cannot copy the program")?;
        Ok(program)
    }
}

/// The program's own names come before the library's, so they are brought in further inside.
pub fn module_that_shows(earlier: &str, expression: &Path) -> String {
    format!(
        "
mod __try {{
    use ::universe::__private::{{ShowAnything as _, ShowDebug as _}};
    use ::universe::{{game::*, prelude::*, sound::*, testing::*}};
    pub fn show() {{
        use super::*;
{earlier}
        let value = ::std::include!({expression:?});
        if let Err(problem) = (&::universe::__private::Tried(&value)).show() {{
            ::std::eprintln!(\"error: {{problem}}\");
            ::std::process::exit(1);
        }}
    }}
}}
"
    )
}

/// `code` as it is, if it can be, so that an error's column is right.
pub fn as_expression(code: &str) -> String {
    if is_for_later(code) || statements(code).is_some_and(|it| it.len() > 1) {
        let code = if is_for_later(code) { with_semicolon(code) } else { code.to_owned() };
        return format!("{{ {code}\n}}");
    }
    code.trim_end().trim_end_matches(';').to_owned()
}

/// The line that later tries begin with, if `code` is one for them.
pub fn to_keep(code: &str) -> Option<String> {
    is_for_later(code).then(|| format!("{}\n", with_semicolon(code)))
}

/// Whether it ends by giving a name to something, or by changing one.
fn is_for_later(code: &str) -> bool {
    let last = statements(&with_semicolon(code)).and_then(|mut all| {
        all.retain(|it| !matches!(it, syn::Stmt::Expr(syn::Expr::Verbatim(_), _)));
        all.pop()
    });
    match last {
        Some(syn::Stmt::Local(_) | syn::Stmt::Item(_)) => true,
        Some(syn::Stmt::Expr(syn::Expr::Assign(_), _)) => true,
        Some(syn::Stmt::Expr(syn::Expr::MethodCall(_) | syn::Expr::Binary(_), _)) => {
            code.ends_with(';')
        }
        _ => false,
    }
}

fn with_semicolon(code: &str) -> String {
    if code.ends_with(';') { code.to_owned() } else { format!("{code};") }
}

fn statements(code: &str) -> Option<Vec<syn::Stmt>> {
    syn::Block::parse_within.parse_str(code).ok()
}

/// Whether a bracket or a string is still open.
pub fn is_unfinished(code: &str) -> bool {
    let count = |marks: [char; 3]| code.matches(marks).count();
    code.parse::<TokenStream>().is_err() && count(['(', '[', '{']) >= count([')', ']', '}'])
}
