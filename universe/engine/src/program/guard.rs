//! Turns a panic in a student's handler into a value.

use std::any::type_name;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;
use std::sync::Once;

use universe_base::plain_text::{escape, shorten};

use super::calls::announce;
use super::on_large_stack;

/// A student's function, and the clause that it was given to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandlerName {
    clause: &'static str,
    function: &'static str,
}

impl HandlerName {
    /// The library calls these two functions of a state by itself.
    pub const CLONE: HandlerName = HandlerName { clause: "", function: "Clone" };
    pub const DEBUG: HandlerName = HandlerName { clause: "", function: "Debug" };

    pub fn of<F>(clause: &'static str, _function: &F) -> HandlerName {
        HandlerName { clause, function: type_name::<F>() }
    }

    pub fn clause(&self) -> &'static str {
        self.clause
    }

    /// The crate that has the function, unless that is this library or Rust's own.
    pub fn home(&self) -> Option<&'static str> {
        let (name, _) = self.function.split_once("::")?;
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let is_ours = name == "universe" || name.starts_with("universe_");
        (is_plain && !is_ours && !["core", "alloc", "std"].contains(&name)).then_some(name)
    }
}

impl fmt::Display for HandlerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.clause.is_empty() {
            return write!(f, "the state's `{}`", self.function);
        }
        write!(f, "the {} handler", self.clause)?;
        match self.function.rsplit("::").next() {
            Some(name) if name.chars().all(|c| c.is_alphanumeric() || c == '_') => {
                write!(f, " `{name}`")
            }
            _ => Ok(()),
        }
    }
}

/// A student's function, ready to be called under guard.
pub struct Handler<F: ?Sized> {
    pub name: HandlerName,
    function: Rc<F>,
}

impl<F: ?Sized> Handler<F> {
    pub fn new(name: HandlerName, function: Rc<F>) -> Self {
        Handler { name, function }
    }

    pub fn call<T>(&self, with: impl FnOnce(&F) -> T) -> Result<T, Failure> {
        guarded(self.name, || with(&self.function))
    }
}

/// What is generic is compiled again at each of a student's edits, so this does little itself.
pub fn guarded<T>(name: HandlerName, call: impl FnOnce() -> T) -> Result<T, Failure> {
    let (mut call, mut result) = (Some(call), None);
    call_guarded(name, &mut || {
        if let Some(call) = call.take() {
            result = Some(call());
        }
    });
    match result {
        Some(result) => Ok(result),
        None => Err(caught(name)),
    }
}

fn call_guarded(name: HandlerName, call: &mut dyn FnMut()) {
    install_hook();
    let outer = GUARDING.replace(true);
    let _ = on_large_stack(|| announce(name, || panic::catch_unwind(AssertUnwindSafe(call))));
    GUARDING.set(outer);
}

fn caught(name: HandlerName) -> Failure {
    Failure::Panic(name, CAUGHT.take().unwrap_or_default())
}

impl<F: ?Sized> Clone for Handler<F> {
    fn clone(&self) -> Self {
        Handler { name: self.name, function: self.function.clone() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panic {
    pub location: String,
    message: String,
    /// Only if `RUST_BACKTRACE` asks for one.
    pub backtrace: Option<String>,
}

/// What a program did wrong.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Panic(HandlerName, Box<Panic>),
    /// `check_with` refused this state, which the handler returned, or which came first.
    Refused(Option<HandlerName>, String),
}

impl Failure {
    /// Whether `other` is the same bug, though perhaps with other values.
    pub fn is_like(&self, other: &Failure) -> bool {
        match (self, other) {
            (Failure::Panic(_, a), Failure::Panic(_, b)) => a.location == b.location,
            (Failure::Refused(a, _), Failure::Refused(b, _)) => a == b,
            _ => false,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Panic(handler, panic) => {
                // The message may quote a peer, so its later lines are indented and escaped.
                let lines: Vec<String> =
                    shorten(&panic.message, 2000).lines().map(escape).collect();
                write!(f, "{handler} panicked at {}: {}", panic.location, lines.join("\n    "))
            }
            Failure::Refused(Some(handler), state) => {
                write!(f, "check_with refused what {handler} returned: {state}")
            }
            Failure::Refused(None, state) => {
                write!(f, "check_with refused the initial state: {state}")
            }
        }
    }
}

thread_local! {
    static GUARDING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: Cell<Option<Box<Panic>>> = const { Cell::new(None) };
}

/// The frames of `backtrace` that lie in the handler, without those of this library and Rust's.
fn own_frames(backtrace: &str) -> String {
    let lines: Vec<&str> = backtrace.lines().map(str::trim).collect();
    let mut frames = String::new();
    for pair in lines.windows(2) {
        let Some((_number, function)) = pair[0].split_once(": ") else { continue };
        let Some(location) = pair[1].strip_prefix("at ") else { continue };
        let is_ours = is_in_library(location);
        if is_ours && !frames.is_empty() {
            break;
        }
        if !is_ours && !location.starts_with("/rustc/") {
            frames += &format!("\n  {function} at {location}");
        }
    }
    frames
}

/// Whether a line of source is in one of this library's crates, which lie in or beside each other.
fn is_in_library(location: &str) -> bool {
    let Some(this_crate) = Path::new(file!()).ancestors().nth(3) else { return false };
    let Some(around) = this_crate.parent() else { return false };
    let mut folders = Path::new(location).ancestors();
    let Some(source) = folders.find(|folder| folder.ends_with("src")) else { return false };
    source.ancestors().skip(1).take(2).any(|folder| folder.ends_with(around))
}

/// Under guard a panic prints nothing: it is reported once, with its event, and the monkey and
/// the inspector repeat it many times. All other panics go to the hook that was there before.
fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !GUARDING.get() || cfg!(panic = "abort") {
                return earlier(info);
            }
            let backtrace = Backtrace::capture();
            CAUGHT.set(Some(Box::new(Panic {
                location: info.location().map(ToString::to_string).unwrap_or_default(),
                message: info.payload_as_str().unwrap_or("no message").to_owned(),
                backtrace: (backtrace.status() == BacktraceStatus::Captured)
                    .then(|| own_frames(&backtrace.to_string())),
            })));
        }));
    });
}
