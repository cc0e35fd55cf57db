//! Turns a panic in a student's handler into a value.

use std::any::type_name;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;
use std::sync::Once;

use crate::plain_text::{escape, shorten};

/// A student's function, and the clause that it was given to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Culprit {
    clause: &'static str,
    function: &'static str,
}

impl Culprit {
    pub fn of<F>(clause: &'static str, _function: &F) -> Culprit {
        Culprit { clause, function: type_name::<F>() }
    }
}

impl fmt::Display for Culprit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
    pub culprit: Culprit,
    function: Rc<F>,
}

impl<F: ?Sized> Handler<F> {
    pub fn new(culprit: Culprit, function: Rc<F>) -> Self {
        Handler { culprit, function }
    }

    pub fn call<T>(&self, with: impl FnOnce(&F) -> T) -> Result<T, Failure> {
        guarded(self.culprit, || with(&self.function))
    }
}

pub fn guarded<T>(culprit: Culprit, call: impl FnOnce() -> T) -> Result<T, Failure> {
    install_hook();
    let outer = GUARDING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    GUARDING.set(outer);
    result.map_err(|_| Failure::Panic(culprit, CAUGHT.take().unwrap_or_default()))
}

impl<F: ?Sized> Clone for Handler<F> {
    fn clone(&self) -> Self {
        Handler { culprit: self.culprit, function: self.function.clone() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panic {
    pub place: String,
    message: String,
    /// Only if `RUST_BACKTRACE` asks for one.
    pub backtrace: Option<String>,
}

/// What a program did wrong.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Panic(Culprit, Box<Panic>),
    /// `check_with` refused this state, which the handler returned, or which came first.
    Refused(Option<Culprit>, String),
}

impl Failure {
    /// Whether `other` is the same bug, though perhaps with other values.
    pub fn is_like(&self, other: &Failure) -> bool {
        match (self, other) {
            (Failure::Panic(_, a), Failure::Panic(_, b)) => a.place == b.place,
            (Failure::Refused(a, _), Failure::Refused(b, _)) => a == b,
            _ => false,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Panic(culprit, panic) => {
                // The message may quote a peer, so its later lines are indented and escaped.
                let lines: Vec<String> =
                    shorten(&panic.message, 2000).lines().map(escape).collect();
                write!(f, "{culprit} panicked at {}: {}", panic.place, lines.join("\n    "))
            }
            Failure::Refused(Some(culprit), state) => {
                write!(f, "check_with refused what {culprit} returned: {state}")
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
    let frames = lines
        .windows(2)
        .filter_map(|pair| Some((pair[0].split_once(": ")?.1, pair[1].strip_prefix("at ")?)));
    let library = Path::new(file!()).parent().and_then(Path::parent).unwrap_or(Path::new("/"));
    let is_ours =
        |place: &str| Path::new(place).ancestors().any(|folder| folder.ends_with(library));
    (frames.filter(|(_, place)| !place.starts_with("/rustc/")))
        .skip_while(|(_, place)| is_ours(place))
        .take_while(|(_, place)| !is_ours(place))
        .map(|(function, place)| format!("\n  {function} at {place}"))
        .collect()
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
                place: info.location().map(ToString::to_string).unwrap_or_default(),
                message: info.payload_as_str().unwrap_or("no message").to_owned(),
                backtrace: (backtrace.status() == BacktraceStatus::Captured)
                    .then(|| own_frames(&backtrace.to_string())),
            })));
        }));
    });
}
