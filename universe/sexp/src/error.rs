//! Why text is no S-expression, or an S-expression is not the message that was wanted.

use super::MOST_DEPTH;
use super::value::Sexp;
use super::writer::{excerpt, excerpt_text};

/// Says in one line what was expected, and what was found.
///
/// What was found is cut short and its control characters are escaped, so the line is safe to log.
///
/// ```
/// use universe::prelude::*;
///
/// let error = bool::from_sexp(&Sexp::Integer(1)).unwrap_err();
/// assert_eq!(error.to_string(), "expected #t or #f, but found 1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SexpError(Box<str>);

impl SexpError {
    /// The error for a [`FromSexp`](crate::api::FromSexp) that is written by hand.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let error = SexpError::new("an even number", &Sexp::Integer(7));
    /// assert_eq!(error.to_string(), "expected an even number, but found 7");
    /// ```
    #[cold]
    pub fn new(expected: &str, found: &Sexp) -> SexpError {
        SexpError::worded(expected, &excerpt(found))
    }

    #[cold]
    pub(super) fn syntax(expected: &str, found: &str) -> SexpError {
        SexpError::worded(expected, &format!("`{}`", excerpt_text(found)))
    }

    #[cold]
    pub(super) fn ended(expected: &str) -> SexpError {
        SexpError::worded(expected, "the end of the input")
    }

    #[cold]
    pub(super) fn not_utf8() -> SexpError {
        SexpError::worded("text in UTF-8", "other bytes")
    }

    #[cold]
    pub(super) fn too_long(most_bytes: usize) -> SexpError {
        SexpError(format!("the message is longer than the limit of {most_bytes} bytes").into())
    }

    #[cold]
    pub(super) fn too_deep() -> SexpError {
        SexpError(format!("the message is deeper than the limit of {MOST_DEPTH} levels").into())
    }

    /// The same error, with a remark at its end.
    pub(super) fn with_remark(self, remark: &str) -> SexpError {
        SexpError(format!("{self}, {remark}").into())
    }

    fn worded(expected: &str, found: &str) -> SexpError {
        SexpError(format!("expected {expected}, but found {found}").into())
    }
}
