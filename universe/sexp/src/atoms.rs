//! Numbers, text and posns as messages.

use universe_base::posn::Posn;

use super::derived::{Form, Shape};
use super::error::SexpError;
use super::message::{FromSexp, Mismatch, NeverFalse, ToSexp, decoder};
use super::numeral;
use super::symbol::Symbol;
use super::value::Sexp;

/// Makes `$type` a message: how it is sent, what it expects, and how it is received.
macro_rules! atom {
    ($type:ty, |$value:ident| $send:expr, $expected:expr, |$sexp:ident| $receive:expr) => {
        #[diagnostic::do_not_recommend]
        impl ToSexp for $type {
            #[inline]
            fn to_sexp(&self) -> Sexp {
                let $value = self;
                $send
            }
        }

        #[diagnostic::do_not_recommend]
        impl FromSexp for $type {
            decoder!($expected, |$sexp| $receive);
        }
    };
}

macro_rules! never_false {
    ($($type:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl NeverFalse for $type {}
    )*};
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        atom!(
            $type,
            |integer| i64::try_from(*integer).map_or_else(
                |_| numeral::large_integer(integer.to_string(), *integer as f64).into_sexp(),
                Sexp::Integer,
            ),
            describe_integers(<$type>::MIN as i128, <$type>::MAX as u128),
            |sexp| match sexp {
                Sexp::Integer(integer) => (*integer).try_into().ok(),
                Sexp::Float(float) if float.fract() == 0.0 && float.abs() < i128::MAX as f64 => {
                    (*float as i128).try_into().ok()
                }
                Sexp::Numeral(numeral) => numeral.spelling().parse().ok(),
                _ => None,
            }
        );
        never_false!($type);
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
never_false!(f32 f64 char str String Symbol Posn Complex);

fn describe_integers(least: i128, most: u128) -> String {
    format!("an integer from {least} to {most}")
}

atom!(
    f64,
    |float| numeral::whole(*float).map_or(Sexp::Float(*float), Sexp::Integer),
    "a real number",
    |sexp| match number_parts(sexp) {
        Some((real, None)) => Some(real),
        _ => None,
    }
);

atom!(f32, |float| widen(*float).to_sexp(), "a real number in the range of `f32`", |sexp| {
    let wide = f64::decode(sexp).ok();
    wide.filter(|wide| (*wide as f32).is_finite() == wide.is_finite()).map(|wide| wide as f32)
});

/// The `f64` with the same digits, so that `0.1` is not sent as `0.10000000149011612`.
fn widen(float: f32) -> f64 {
    match float.to_string().parse::<f64>() {
        Ok(wide) if wide as f32 == float => wide,
        _ => f64::from(float),
    }
}

#[inline]
fn number_parts(sexp: &Sexp) -> Option<(f64, Option<f64>)> {
    match sexp {
        Sexp::Integer(integer) => Some((*integer as f64, None)),
        Sexp::Float(float) => Some((*float, None)),
        Sexp::Numeral(numeral) => Some(numeral.parts()),
        _ => None,
    }
}

atom!(bool, |truth| Sexp::Bool(*truth), "#t or #f", |sexp| match sexp {
    Sexp::Bool(truth) => Some(*truth),
    _ => None,
});

atom!(char, |c| Sexp::Char(*c), "a character", |sexp| match sexp {
    Sexp::Char(c) => Some(*c),
    _ => None,
});

atom!(Symbol, |name| Sexp::Symbol(name.clone()), "a symbol", |sexp| {
    sexp.as_symbol().map(Symbol::from)
});

atom!(String, |text| Sexp::String(text.clone()), "a string", |sexp| {
    sexp.as_str().map(str::to_owned)
});

#[diagnostic::do_not_recommend]
impl ToSexp for Sexp {
    fn to_sexp(&self) -> Sexp {
        self.clone()
    }

    fn into_sexp(self) -> Sexp {
        self
    }
}

#[diagnostic::do_not_recommend]
impl FromSexp for Sexp {
    decoder!("an S-expression", |sexp| Some(sexp.clone()));
}

#[diagnostic::do_not_recommend]
impl ToSexp for str {
    fn to_sexp(&self) -> Sexp {
        Sexp::String(self.to_owned())
    }
}

static POSN: Shape = Shape {
    form: Form::Tagged,
    name: "posn",
    pattern: "(posn x y)",
    fields: &["`x` in (posn x y)", "`y` in (posn x y)"],
    labels: &[],
};

atom!(Posn, |posn| POSN.build([posn.x.to_sexp(), posn.y.to_sexp()]), POSN.pattern, |sexp| {
    match POSN.fields_of(sexp)? {
        Some(fields) => Some(Posn { x: POSN.field(fields, 0)?, y: POSN.field(fields, 1)? }),
        None => None,
    }
});

/// A posn that travels as a complex number, which is how some Racket games keep their places.
///
/// ```
/// use universe::Complex;
/// use universe::prelude::*;
///
/// assert_eq!(Complex(make_posn(3, 4)).to_sexp().to_string(), "3+4i");
/// assert_eq!(Complex::from_sexp(&"1/2+7i".parse()?)?, Complex(make_posn(0.5, 7)));
/// # Ok::<(), SexpError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Complex(pub Posn);

atom!(
    Complex,
    |complex| numeral::complex(complex.0.x, complex.0.y).into_sexp(),
    "a number",
    |sexp| { number_parts(sexp).map(|(x, y)| Complex(Posn { x, y: y.unwrap_or(0.0) })) }
);
