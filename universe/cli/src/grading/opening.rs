//! Runs a page's program up to its first frame, in an interpreter. It stands in for the library's
//! `worker.js`, in a process of its own.

use std::collections::VecDeque;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Result, bail};
use walkdir::{DirEntry, WalkDir};
use wasmi::{Caller, Config, Engine, Error, Extern, Linker, Memory, Module, Store};

use crate::files;

/// As its first word, this has the command open the module that follows.
pub const OPEN: &str = "--open-page";
const IMPORTS: &str = "universe";
/// Browsers allow about this many calls at once.
const MOST_CALLS: usize = 10_000;

#[derive(Default)]
struct Worker {
    /// What the program is about to copy into its memory.
    parts: VecDeque<Vec<u8>>,
    /// What the page would show in place of the game.
    report: Option<String>,
    has_left_main: bool,
}

/// Does the work of such a process, if this is one.
pub fn act() -> Option<Result<ExitCode>> {
    let mut words = env::args_os().skip(1);
    words.next().filter(|word| word == OPEN)?;
    Some(open(words.next()?.as_ref()).map(|()| ExitCode::SUCCESS))
}

fn open(module: &Path) -> Result<()> {
    let mut config = Config::default();
    config.set_max_recursion_depth(MOST_CALLS).set_max_stack_height(MOST_CALLS << 12);
    let engine = Engine::new(&config);
    let (module, mut store) =
        (Module::new(&engine, files::read(module)?)?, Store::new(&engine, Worker::default()));
    let program = imports(&engine)?.instantiate_and_start(&mut store, &module)?;
    program.get_typed_func::<(), ()>(&store, "universe_prepare")?.call(&mut store, ())?;
    let main = program.get_typed_func::<(i32, i32), i32>(&store, "main")?;
    let mut outcome = main.call(&mut store, (0, 0)).map(drop);
    if store.data().has_left_main {
        let step = program.get_typed_func::<(), f64>(&store, "universe_step")?;
        outcome = step.call(&mut store, ()).map(drop);
    }
    match (&store.data().report, outcome) {
        (Some(report), _) => bail!("{report}"),
        (None, Err(trap)) => bail!("it overflows, runs out of memory or exits ({trap})"),
        (None, Ok(())) if !store.data().has_left_main => bail!("`main` ends without a program"),
        (None, Ok(())) => Ok(()),
    }
}

fn imports(engine: &Engine) -> Result<Linker<Worker>> {
    type Call<'a> = Caller<'a, Worker>;
    let mut linker = Linker::new(engine);
    linker.func_wrap(IMPORTS, "now", || 0.0_f64)?;
    linker.func_wrap(IMPORTS, "next_message", || 0_i32)?;
    linker.func_wrap(IMPORTS, "post", post)?;
    linker.func_wrap(IMPORTS, "look_up", look_up)?;
    linker.func_wrap(IMPORTS, "part_length", |call: Call| {
        call.data().parts.front().map_or(0, |part| part.len() as u32)
    })?;
    linker.func_wrap(
        IMPORTS,
        "take_part",
        |mut call: Call, address: u32| -> Result<(), Error> {
            let part = call.data_mut().parts.pop_front().unwrap_or_default();
            Ok(memory(&call)?.write(&mut call, address as usize, &part)?)
        },
    )?;
    linker.func_wrap(IMPORTS, "leave_main", |mut call: Call| -> Result<(), Error> {
        call.data_mut().has_left_main = true;
        Err(Error::new("it has left `main`"))
    })?;
    Ok(linker)
}

fn post(
    mut call: Caller<Worker>,
    kind: u32,
    kind_length: u32,
    _numbers: u32,
    _count: u32,
    text: u32,
    length: u32,
) -> Result<(), Error> {
    if ["panic", "error"].contains(&&*text_at(&call, kind, kind_length)?) {
        let report = text_at(&call, text, length)?;
        call.data_mut().report.get_or_insert(report);
    }
    Ok(())
}

/// A page has a seed, and the files in `assets/`.
fn look_up(
    mut call: Caller<Worker>,
    table: u32,
    table_length: u32,
    key: u32,
    key_length: u32,
) -> Result<i32, Error> {
    let (table, key) = (text_at(&call, table, table_length)?, text_at(&call, key, key_length)?);
    let value = match (&*table, &*key) {
        ("variables", "UNIVERSE_SEED") => Some(b"1".to_vec()),
        ("files", path) => asset(path),
        _ => None,
    };
    call.data_mut().parts = value.into_iter().collect();
    Ok(call.data().parts.len() as i32)
}

/// A page also has each under its name in small letters.
fn asset(wanted: &str) -> Option<Vec<u8>> {
    let is_it = |file: &DirEntry| {
        let name = file.path().to_string_lossy().replace('\\', "/");
        name == wanted || name.to_lowercase() == wanted
    };
    fs::read(WalkDir::new("assets").into_iter().flatten().find(is_it)?.path()).ok()
}

fn text_at(call: &Caller<Worker>, address: u32, length: u32) -> Result<String, Error> {
    let place = address as usize..address as usize + length as usize;
    let bytes = memory(call)?.data(call).get(place).ok_or(Error::new("it is out of bounds"))?;
    Ok(String::from_utf8_lossy(bytes).into_owned())
}

fn memory(call: &Caller<Worker>) -> Result<Memory, Error> {
    call.get_export("memory").and_then(Extern::into_memory).ok_or(Error::new("it has no memory"))
}
