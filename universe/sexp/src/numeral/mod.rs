//! Racket's numbers.
//!
//! Large ones are kept as their digits. Nothing computes with those, so none is slow to read.

mod real;
mod syntax;

use std::fmt::{self, Write};

use real::Real;
pub(super) use syntax::read;

/// The three ways in which a message holds a number.
pub(crate) enum AnyNumber {
    Integer(i64),
    Float(f64),
    Numeral(Numeral),
}

/// A number that is neither an `i64` nor an `f64`, kept exactly: `1/3`, `3+4i` or a huge integer.
///
/// To compute with one, convert its [`Sexp`](crate::api::Sexp) to an `f64`, an `i128` or a [`Complex`](crate::api::Complex).
///
/// ```
/// use universe::prelude::*;
///
/// let quarter: Sexp = "2/8".parse()?;
/// assert!(matches!(&quarter, Sexp::Numeral(exact) if exact.to_string() == "1/4"));
/// assert_eq!(f64::from_sexp(&quarter)?, 0.25);
/// # Ok::<(), SexpError>(())
/// ```
#[derive(Clone)]
pub struct Numeral(Box<Parts>);

#[derive(Clone)]
struct Parts {
    spelling: String,
    real: f64,
    imaginary: Option<f64>,
}

impl Numeral {
    /// As Racket writes it.
    pub(super) fn spelling(&self) -> &str {
        &self.0.spelling
    }

    /// The nearest real part, and the nearest imaginary part if it has one.
    pub(super) fn parts(&self) -> (f64, Option<f64>) {
        (self.0.real, self.0.imaginary)
    }
}

impl PartialEq for Numeral {
    fn eq(&self, other: &Numeral) -> bool {
        self.spelling() == other.spelling()
    }
}

impl Eq for Numeral {}

impl fmt::Display for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spelling())
    }
}

impl fmt::Debug for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spelling())
    }
}

fn numeral(spelling: String, real: f64, imaginary: Option<f64>) -> AnyNumber {
    AnyNumber::Numeral(Numeral(Box::new(Parts { spelling, real, imaginary })))
}

/// An integer that does not fit in an `i64`.
pub(super) fn large_integer(digits: String, nearest: f64) -> AnyNumber {
    numeral(digits, nearest, None)
}

/// The integer that `float` is, if it is whole and small enough to have lost no digit.
///
/// Such a float is sent exact, because to `equal?`, `list-ref` and `case`, `3.0` is not `3`.
#[inline]
pub(super) fn whole(float: f64) -> Option<i64> {
    let integer = float as i64;
    (integer.unsigned_abs() <= 1 << 53 && (integer as f64).to_bits() == float.to_bits())
        .then_some(integer)
}

/// The number `real + imaginary·i`, exact if both parts are whole.
pub(super) fn complex(real: f64, imaginary: f64) -> AnyNumber {
    match whole(real).zip(whole(imaginary)) {
        Some((real, imaginary)) => rectangular(real.into(), imaginary.into()),
        None => rectangular(Real::Inexact(real), Real::Inexact(imaginary)),
    }
}

/// As `make-rectangular`: an exact zero leaves a real number, and inexactness spreads.
fn rectangular(real: Real, imaginary: Real) -> AnyNumber {
    if imaginary.is_exact_zero() {
        return real.into_number();
    }
    let (x, y) = (real.to_f64(), imaginary.to_f64());
    let (real, imaginary) = match (real, imaginary) {
        exact @ (Real::Exact { .. }, Real::Exact { .. }) => exact,
        _ => (Real::Inexact(x), Real::Inexact(y)),
    };
    let imaginary = imaginary.to_string();
    let plus = if imaginary.starts_with(['+', '-']) { "" } else { "+" };
    numeral(format!("{real}{plus}{imaginary}i"), x, Some(y))
}

impl Real {
    fn into_number(self) -> AnyNumber {
        if let Real::Inexact(float) = self {
            return AnyNumber::Float(float);
        }
        let spelling = self.to_string();
        match spelling.parse() {
            Ok(integer) => AnyNumber::Integer(integer),
            Err(_) => numeral(spelling, self.to_f64(), None),
        }
    }
}

/// Writes the shortest digits that read back the same, with an exponent where Racket has one.
pub(super) fn write_float(float: f64, out: &mut impl Write) -> fmt::Result {
    if float.is_nan() {
        return out.write_str("+nan.0");
    }
    if float.is_infinite() {
        return out.write_str(if float > 0.0 { "+inf.0" } else { "-inf.0" });
    }
    if float != 0.0 && !(1e-4..1e14).contains(&float.abs()) {
        let scientific = format!("{float:e}");
        let (mantissa, exponent) = scientific.split_once('e').ok_or(fmt::Error)?;
        let exponent: i32 = exponent.parse().map_err(|_| fmt::Error)?;
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).count() as i32;
        if exponent < 0 || exponent - digits >= 3 {
            return write!(out, "{mantissa}e{exponent:+}");
        }
    }
    write!(out, "{float}{}", if float.fract() == 0.0 { ".0" } else { "" })
}
