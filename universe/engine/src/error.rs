//! Why a program could not run to its end.

use std::path::Path;
use std::{fmt, io};

/// Why a program could not run to its end. Each prints as a plain message that says what to do.
///
/// ```
/// use universe::prelude::*;
///
/// let error = big_bang(0).on_tick(|n| n + 1).try_run().unwrap_err();
/// assert!(matches!(error, universe::Error::Usage { .. }));
/// ```
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A clause is missing, or a clause or a `UNIVERSE_` variable asks for what cannot be.
    #[error("{problem}")]
    #[non_exhaustive]
    Usage {
        /// What is wrong, and how to mend it.
        problem: String,
    },
    /// No window could be opened.
    #[error("cannot open a window ({problem}): run this on a desktop, or set UNIVERSE_HEADLESS=1")]
    #[non_exhaustive]
    NoDisplay {
        /// What the system said.
        problem: String,
    },
    /// Another program listens on the server's port.
    #[error("port {port} is in use: stop the other server, or choose another port")]
    #[non_exhaustive]
    PortInUse {
        /// The port that was asked for.
        port: u16,
    },
    /// The system refused something else that the network needs, or a recording, a GIF or a
    /// screenshot could not be read or written.
    #[error("{problem}")]
    #[non_exhaustive]
    Io {
        /// The kind of the system's error.
        kind: io::ErrorKind,
        /// What was tried, and what the system said.
        problem: String,
    },
    /// A line of a recording makes no sense.
    #[error("{problem}")]
    #[non_exhaustive]
    Recording {
        /// The line, counted from 1.
        line: usize,
        /// Where it is, and what is wrong with it.
        problem: String,
    },
    /// A handler panicked, or `check_with` refused a state.
    #[error("{report}")]
    #[non_exhaustive]
    Crash {
        /// The handler, the event, the state before it, and how to replay the crash.
        report: String,
    },
}

/// As `Display`, so that `unwrap`, or a `main` that returns it, shows the plain message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error {
    #[doc(hidden)]
    pub fn usage(problem: impl Into<String>) -> Error {
        Error::Usage { problem: problem.into() }
    }

    #[doc(hidden)]
    pub fn no_display(problem: impl fmt::Display) -> Error {
        Error::NoDisplay { problem: problem.to_string() }
    }

    #[doc(hidden)]
    pub fn port_in_use(port: u16) -> Error {
        Error::PortInUse { port }
    }

    #[doc(hidden)]
    pub fn crash(report: String) -> Error {
        Error::Crash { report }
    }

    /// For `map_err`.
    #[doc(hidden)]
    pub fn io(action: impl fmt::Display) -> impl FnOnce(io::Error) -> Error {
        move |error| Error::Io { kind: error.kind(), problem: format!("cannot {action}: {error}") }
    }

    /// For `map_err`.
    #[doc(hidden)]
    pub fn file(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |error| Error::io(format_args!("{action} {path:?}"))(error)
    }
}

/// The value, or a panic with the plain message at the student's line.
#[track_caller]
pub fn or_panic<T>(result: Result<T, impl fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
