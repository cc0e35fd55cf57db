//! The data that travel between worlds and a server.

use super::numeral::{AnyNumber, Numeral};
use super::prefab::Prefab;
use super::symbol::Symbol;

/// An S-expression: any value that a Racket world or universe can send.
///
/// It prints as Racket's `write` prints it, parses from such text, and compares as `equal?` does,
/// so `2` is not `2.0`. Most programs never look inside one, and derive [`Message`](crate::api::Message)
/// for their own types.
///
/// ```
/// use universe::prelude::*;
///
/// let sexp: Sexp = "(move UL 2)".parse()?;
/// let items = vec![Sexp::symbol("move"), Sexp::symbol("UL"), Sexp::Integer(2)];
/// assert_eq!(sexp, Sexp::List(items));
/// assert_eq!(sexp.to_string(), "(move UL 2)");
/// # Ok::<(), SexpError>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
// A whole word for the tag takes no more room, and keeps copies aligned.
#[repr(usize)]
pub enum Sexp {
    /// `#t` or `#f`.
    Bool(bool),
    /// An exact integer that fits in an `i64`, such as `-17`.
    Integer(i64),
    /// An inexact number, such as `2.5` or `+inf.0`.
    Float(f64),
    /// Any other number: a larger integer, a fraction or a complex number.
    Numeral(Numeral),
    /// A character, such as `#\a`.
    Char(char),
    /// A string, such as `"p1"`.
    String(String),
    /// A byte string, such as `#"PNG"`.
    Bytes(Vec<u8>),
    /// A symbol, such as `move`.
    Symbol(Symbol),
    /// A list, such as `(move UL)`.
    List(Vec<Sexp>),
    /// A prefab struct, such as `#s(point 1 2)`.
    Prefab(Prefab),
}

impl AnyNumber {
    #[inline]
    pub(crate) fn into_sexp(self) -> Sexp {
        match self {
            AnyNumber::Integer(integer) => Sexp::Integer(integer),
            AnyNumber::Float(float) => Sexp::Float(float),
            AnyNumber::Numeral(numeral) => Sexp::Numeral(numeral),
        }
    }
}

impl Sexp {
    /// The symbol with this name.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Sexp::symbol("two words").to_string(), "|two words|");
    /// ```
    #[doc(alias = "string->symbol")]
    #[inline]
    pub fn symbol(name: &str) -> Sexp {
        Sexp::Symbol(name.into())
    }

    /// The name, if this is a symbol.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Sexp::symbol("ready").as_symbol(), Some("ready"));
    /// assert_eq!("ready".to_sexp().as_symbol(), None);
    /// ```
    #[inline]
    pub fn as_symbol(&self) -> Option<&str> {
        if let Sexp::Symbol(name) = self { Some(name) } else { None }
    }

    /// The text, if this is a string.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!("p1".to_sexp().as_str(), Some("p1"));
    /// assert_eq!(Sexp::symbol("p1").as_str(), None);
    /// ```
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        if let Sexp::String(text) = self { Some(text) } else { None }
    }

    /// The items, if this is a list.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!([7].to_sexp().as_list(), Some(&[Sexp::Integer(7)][..]));
    /// ```
    #[inline]
    pub fn as_list(&self) -> Option<&[Sexp]> {
        if let Sexp::List(items) = self { Some(items) } else { None }
    }

    /// How many lists or structs lie around the innermost part: 0 for an atom, 1 for `()`.
    #[doc(hidden)]
    pub fn depth(&self) -> usize {
        match self {
            Sexp::List(items) => 1 + items.iter().map(Sexp::depth).max().unwrap_or(0),
            Sexp::Prefab(prefab) => prefab.depth(),
            _ => 0,
        }
    }
}

impl PartialEq for Sexp {
    fn eq(&self, other: &Sexp) -> bool {
        use Sexp::*;
        match (self, other) {
            (Bool(a), Bool(b)) => a == b,
            (Integer(a), Integer(b)) => a == b,
            (Float(a), Float(b)) => a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()),
            (Numeral(a), Numeral(b)) => a == b,
            (Char(a), Char(b)) => a == b,
            (String(a), String(b)) => a == b,
            (Bytes(a), Bytes(b)) => a == b,
            (Symbol(a), Symbol(b)) => a == b,
            (List(a), List(b)) => a == b,
            (Prefab(a), Prefab(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Sexp {}
