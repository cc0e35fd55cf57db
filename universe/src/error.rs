//! Why a program could not run to its end.

use std::io;
use std::path::{Path, PathBuf};

/// Why a program could not run to its end. Each prints as a plain message that says what to do.
///
/// ```
/// use universe::prelude::*;
///
/// let error = big_bang(0).on_tick(|n| n + 1).try_run().unwrap_err();
/// assert!(matches!(error, universe::Error::Clause { .. }));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A clause is missing, or does not go with the others.
    #[error("{problem}")]
    #[non_exhaustive]
    Clause {
        /// What is wrong, and how to mend it.
        problem: String,
    },
    /// No window could be opened.
    #[error("cannot open a window ({cause}): run this on a desktop, or set UNIVERSE_HEADLESS=1")]
    #[non_exhaustive]
    NoDisplay {
        /// What the system said.
        cause: String,
    },
    /// Another program listens on the server's port.
    #[error("port {port} is in use: stop the other server, or choose another port")]
    #[non_exhaustive]
    PortInUse {
        /// The port that was asked for.
        port: u16,
    },
    /// The system refused something else that the network needs.
    #[error("cannot {action}: {source}")]
    #[non_exhaustive]
    Network {
        /// What was tried.
        action: String,
        /// What the system said.
        source: io::Error,
    },
    /// A recording, a GIF or a screenshot could not be read or written.
    #[error("cannot {action} {path:?}: {source}")]
    #[non_exhaustive]
    File {
        /// What was tried.
        action: &'static str,
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A line of a recording makes no sense.
    #[error("{name}, line {line}: {problem}")]
    #[non_exhaustive]
    Recording {
        /// The recording's file, or "the recording".
        name: String,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        problem: String,
    },
    /// One of the `UNIVERSE_` environment variables has a value that makes no sense.
    #[error("{variable} must be {rule}, but it is {value:?}")]
    #[non_exhaustive]
    Environment {
        /// Its name.
        variable: &'static str,
        /// What it may be.
        rule: &'static str,
        /// What it is.
        value: String,
    },
    /// A handler panicked, or `check_with` refused a state.
    #[error("{report}")]
    #[non_exhaustive]
    Crash {
        /// The handler, the event, the state before it, and how to replay the crash.
        report: String,
    },
}

impl Error {
    pub(crate) fn clause(problem: impl Into<String>) -> Error {
        Error::Clause { problem: problem.into() }
    }

    /// For `map_err`.
    pub(crate) fn file(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::File { action, path: path.to_owned(), source }
    }

    /// For `map_err`.
    pub(crate) fn network(action: impl Into<String>) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Network { action: action.into(), source }
    }
}

/// The value, or a panic with the plain message at the student's line.
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
