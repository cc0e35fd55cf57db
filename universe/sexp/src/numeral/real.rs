//! A real number on its way from text to an S-expression.

use std::fmt;

pub(super) enum Real {
    /// The parts are decimal digits with no leading zero. They are in lowest terms if both fit in
    /// 128 bits. Racket writes only lowest terms, so larger ones are taken as they come.
    Exact {
        negative: bool,
        numerator: String,
        denominator: String,
    },
    Inexact(f64),
}

impl Real {
    /// The fraction with these decimal digits, unless it divides by zero.
    pub fn fraction(negative: bool, numerator: &str, denominator: &str) -> Option<Real> {
        let [numerator, denominator] = [numerator, denominator].map(|n| n.trim_start_matches('0'));
        if denominator.is_empty() {
            return None;
        }
        if numerator.is_empty() {
            return Some(0.into());
        }
        let (numerator, denominator) = match (numerator.parse(), denominator.parse()) {
            (Ok(above), Ok(below)) => {
                let common = gcd(above, below);
                ((above / common).to_string(), (below / common).to_string())
            }
            _ => (numerator.to_owned(), denominator.to_owned()),
        };
        Some(Real::Exact { negative, numerator, denominator })
    }

    pub fn is_exact_zero(&self) -> bool {
        matches!(self, Real::Exact { numerator, .. } if numerator == "0")
    }

    pub fn to_f64(&self) -> f64 {
        match self {
            Real::Inexact(float) => *float,
            Real::Exact { negative, numerator, denominator } => {
                let size = quotient(numerator, denominator, 0);
                if *negative { -size } else { size }
            }
        }
    }
}

impl From<i64> for Real {
    fn from(integer: i64) -> Real {
        let numerator = integer.unsigned_abs().to_string();
        Real::Exact { negative: integer < 0, numerator, denominator: "1".to_owned() }
    }
}

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Real::Inexact(float) => super::write_float(*float, f),
            Real::Exact { negative, numerator, denominator } => {
                write!(f, "{}{numerator}", if *negative { "-" } else { "" })?;
                if denominator == "1" { Ok(()) } else { write!(f, "/{denominator}") }
            }
        }
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// `numerator / denominator · 10^exponent`, from digits of any length. The denominator is not zero.
pub(super) fn quotient(numerator: &str, denominator: &str, exponent: i64) -> f64 {
    let [numerator, denominator] = [numerator, denominator].map(|n| n.trim_start_matches('0'));
    let scaled = |digits: &dyn fmt::Display, exponent: i64| -> f64 {
        format!("0{digits}e{exponent}").parse().expect("digits with an exponent are a float")
    };
    if denominator == "1" {
        return scaled(&numerator, exponent);
    }
    // The first `count` digits, with zeros added if there are fewer.
    let leading = |digits: &str, count| {
        let padded = digits.bytes().chain(std::iter::repeat(b'0')).take(count);
        padded.fold(0, |value: u128, digit| value * 10 + u128::from(digit - b'0'))
    };
    if exponent == 0 && numerator.len().max(denominator.len()) <= 15 {
        return scaled(&numerator, 0) / scaled(&denominator, 0);
    }
    // Long division of 30 digits by 30, to 32 places: twice what an `f64` holds.
    let (mut remainder, divisor) = (leading(numerator, 30), leading(denominator, 30));
    let mut digits = 0;
    for _ in 0..4 {
        remainder *= 100_000_000;
        digits = digits * 100_000_000 + remainder / divisor;
        remainder %= divisor;
    }
    scaled(&digits, exponent + numerator.len() as i64 - denominator.len() as i64 - 32)
}
