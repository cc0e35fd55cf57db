//! The traits that make a Rust value a message.

use super::error::SexpError;
use super::value::Sexp;

/// A value that can be sent. `#[derive(Message)]` writes this for your own types.
///
/// ```
/// use universe::prelude::*;
///
/// assert_eq!(("score", [10, 20]).to_sexp().to_string(), r#"("score" (10 20))"#);
/// ```
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be sent as a message",
    label = "not a message",
    note = "if the type is your own, write `#[derive(Message)]` on the line above its definition",
    note = "numbers, strings, booleans, and vectors and tuples of messages can be sent as they are"
)]
pub trait ToSexp {
    /// The S-expression that stands for this value.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(true.to_sexp(), Sexp::Bool(true));
    /// ```
    fn to_sexp(&self) -> Sexp;

    /// As `to_sexp`, but a message that is only passed on is not copied.
    #[doc(hidden)]
    fn into_sexp(self) -> Sexp
    where
        Self: Sized,
    {
        self.to_sexp()
    }
}

/// A value that can be received. `#[derive(Message)]` writes this for your own types.
///
/// Write it by hand to refuse more than the types do:
///
/// ```
/// use universe::prelude::*;
///
/// #[derive(Debug)]
/// struct Die(u8);
///
/// impl FromSexp for Die {
///     fn from_sexp(sexp: &Sexp) -> Result<Die, SexpError> {
///         match u8::from_sexp(sexp) {
///             Ok(eyes @ 1..=6) => Ok(Die(eyes)),
///             _ => Err(SexpError::new("1 to 6", sexp)),
///         }
///     }
/// }
///
/// let error = Die::from_sexp(&7.to_sexp()).unwrap_err();
/// assert_eq!(error.to_string(), "expected 1 to 6, but found 7");
/// ```
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be received as a message",
    label = "not a message",
    note = "if the type is your own, write `#[derive(Message)]` on the line above its definition",
    note = "a received message owns its data: take a `String` for a `&str`, and a `T` for a `&T`"
)]
pub trait FromSexp: Sized {
    /// The value that `sexp` stands for, or an error that says what does not fit.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Vec::from_sexp(&"(1/2 3)".parse()?), Ok(vec![0.5, 3.0]));
    /// # Ok::<(), SexpError>(())
    /// ```
    fn from_sexp(sexp: &Sexp) -> Result<Self, SexpError>;

    /// As `from_sexp`, but a failure is not yet put in words.
    #[doc(hidden)]
    fn decode(sexp: &Sexp) -> Result<Self, Mismatch<'_>> {
        Self::from_sexp(sexp).map_err(Mismatch::worded)
    }

    /// Adds the shapes that would fit.
    #[doc(hidden)]
    fn describe(shapes: &mut Vec<String>) {
        let path = std::any::type_name::<Self>();
        let without_parameters = path.split('<').next().unwrap_or(path);
        let name = without_parameters.rsplit("::").next().unwrap_or(path);
        shapes.push(format!("a `{name}`"));
    }
}

/// A message that is never `#f`, so that an `Option` of it can use `#f` for `None`.
///
/// `#[derive(Message)]` writes this too. Add it yourself beside a [`ToSexp`] written by hand.
///
/// ```
/// use universe::prelude::*;
///
/// assert_eq!([Some(3), None].to_sexp().to_string(), "(3 #f)");
/// ```
///
/// `Some(false)` would arrive as `None`, so it does not compile:
///
/// ```compile_fail,E0277
/// # use universe::prelude::*;
/// fn send(message: impl ToSexp) {}
/// send(Some(false));
/// ```
#[diagnostic::on_unimplemented(
    message = "an `Option` of `{Self}` cannot be part of a message",
    label = "`None` is sent as #f, so what is in a `Some` must be a message that is never #f",
    note = "if the type is your own, write `#[derive(Message)]` on the line above its definition",
    note = "in place of `Option<bool>` or an `Option` of an `Option`, use an enum with a variant for each case"
)]
pub trait NeverFalse {}

/// Why an S-expression does not fit a type. Making one neither allocates nor formats.
pub struct Mismatch<'a> {
    cause: Cause<'a>,
    /// The innermost field that it is in, as "`row` in (qbposn row col)".
    field: Option<&'static &'static str>,
    pub(super) closeness: Closeness,
}

enum Cause<'a> {
    Type(fn(&mut Vec<String>), &'a Sexp),
    Shape(&'static &'static str, &'a Sexp),
    Worded(SexpError),
}

/// How near an S-expression came to fitting. Of several mismatches, the nearest is reported.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Closeness {
    None,
    List,
    Tag,
    TagAndLength,
}

impl<'a> Mismatch<'a> {
    #[inline]
    fn new(cause: Cause<'a>) -> Mismatch<'a> {
        Mismatch { cause, field: None, closeness: Closeness::None }
    }

    #[inline]
    pub(super) fn of<T: FromSexp>(found: &'a Sexp) -> Mismatch<'a> {
        Mismatch::new(Cause::Type(T::describe, found))
    }

    #[inline]
    pub(super) fn of_shape(shape: &'static &'static str, found: &'a Sexp) -> Mismatch<'a> {
        Mismatch::new(Cause::Shape(shape, found))
    }

    pub(super) fn worded(error: SexpError) -> Mismatch<'a> {
        Mismatch::new(Cause::Worded(error))
    }

    #[inline]
    pub(super) fn with(self, closeness: Closeness) -> Mismatch<'a> {
        Mismatch { closeness, ..self }
    }

    #[inline]
    pub(super) fn in_field(self, field: &'static &'static str) -> Mismatch<'a> {
        Mismatch { field: self.field.or(Some(field)), ..self }
    }

    /// Puts it in words.
    #[cold]
    pub fn into_error(self) -> SexpError {
        let place = self.field.map(|field| format!(" for {field}")).unwrap_or_default();
        match self.cause {
            Cause::Worded(error) if place.is_empty() => error,
            Cause::Worded(error) => error.with_remark(place.trim_start()),
            Cause::Shape(shape, found) => SexpError::new(&format!("{shape}{place}"), found),
            Cause::Type(describe, found) => {
                let mut shapes = Vec::new();
                describe(&mut shapes);
                let last = shapes.pop().unwrap_or_else(|| "no message".to_owned());
                let or = if shapes.is_empty() { "" } else { " or " };
                SexpError::new(&format!("{}{or}{last}{place}", shapes.join(", ")), found)
            }
        }
    }
}

/// The methods of a `FromSexp`, from what it expects and a body that gives `None` otherwise.
macro_rules! decoder {
    ($expected:expr, |$sexp:ident| $body:expr) => {
        fn from_sexp(sexp: &Sexp) -> Result<Self, SexpError> {
            Self::decode(sexp).map_err(Mismatch::into_error)
        }

        #[inline]
        fn decode($sexp: &Sexp) -> Result<Self, Mismatch<'_>> {
            let fitted: Option<Self> = $body;
            fitted.ok_or_else(|| Mismatch::of::<Self>($sexp))
        }

        fn describe(shapes: &mut Vec<String>) {
            shapes.push($expected.into());
        }
    };
}

pub(super) use decoder;
