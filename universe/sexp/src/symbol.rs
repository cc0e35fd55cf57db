//! Symbols, which keep short names without allocating.

use std::fmt;
use std::ops::Deref;

use smol_str::SmolStr;

/// The name of a Racket symbol. It can be used wherever a `&str` can.
///
/// ```
/// use universe::Symbol;
/// use universe::prelude::*;
///
/// let sexp = Sexp::Symbol(Symbol::from("ready"));
/// assert!(matches!(sexp, Sexp::Symbol(name) if name == "ready"));
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(SmolStr);

impl Symbol {
    #[inline]
    pub(super) const fn constant(name: &'static str) -> Symbol {
        Symbol(SmolStr::new_static(name))
    }
}

impl From<&str> for Symbol {
    #[inline]
    fn from(name: &str) -> Symbol {
        Symbol(SmolStr::new(name))
    }
}

impl Deref for Symbol {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<str> for Symbol {
    #[inline]
    fn eq(&self, name: &str) -> bool {
        self.0.as_str() == name
    }
}

impl PartialEq<&str> for Symbol {
    #[inline]
    fn eq(&self, name: &&str) -> bool {
        self.0.as_str() == *name
    }
}

/// The bare name, as Racket's `display` prints it.
impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::quoting::write_symbol(self, f)
    }
}
