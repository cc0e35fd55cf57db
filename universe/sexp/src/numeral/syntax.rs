//! Which words are numbers to Racket, and their values.

use super::real::{Real, quotient};
use super::{AnyNumber, rectangular};

/// What was expected in place of a number that has no value here.
type Refusal = &'static str;

const BY_ZERO: Refusal = "a fraction that does not divide by zero";
const TOO_LARGE: Refusal = "a number of at most 128 bits after #e, #x, #o or #b";
const NOT_EXACT: Refusal = "a number with an exact value after #e";
const EXTENDED: Refusal = "a number in place of an extflonum";

/// The number that `word` spells, or `None` if Racket takes it for a symbol.
#[inline]
pub(crate) fn read(word: &str) -> Option<Result<AnyNumber, Refusal>> {
    if !matches!(word.bytes().next()?, b'0'..=b'9' | b'+' | b'-' | b'.' | b'#') {
        return None;
    }
    match word.parse() {
        Ok(integer) => Some(Ok(AnyNumber::Integer(integer))),
        Err(_) => read_any(word),
    }
}

fn read_any(word: &str) -> Option<Result<AnyNumber, Refusal>> {
    // What Rust takes for a float with a point in it, Racket does too.
    if word.contains('.')
        && let Ok(float) = word.parse()
    {
        return Some(Ok(AnyNumber::Float(float)));
    }
    let lowered = word.to_ascii_lowercase();
    let mut scanner = Scanner { rest: &lowered, radix: None, exact: None };
    scanner.prefixes()?;
    scanner.number()
}

struct Scanner<'a> {
    rest: &'a str,
    radix: Option<u32>,
    exact: Option<bool>,
}

impl<'a> Scanner<'a> {
    fn take(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else { return false };
        self.rest = rest;
        true
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    /// Takes a sign if there is one, and says whether it is a minus.
    fn sign(&mut self) -> Option<bool> {
        if self.take("-") { Some(true) } else { self.take("+").then_some(false) }
    }

    fn digits(&mut self) -> &'a str {
        let radix = self.radix.unwrap_or(10);
        self.take_while(|c| c.is_digit(radix))
    }

    /// Takes the `#` marks that stand for unknown digits, and counts them.
    fn hashes(&mut self) -> i64 {
        self.take_while(|c| c == '#').len() as i64
    }

    fn prefixes(&mut self) -> Option<()> {
        while self.take("#") {
            let (letter, rest) = self.rest.split_at_checked(1)?;
            self.rest = rest;
            match (letter, self.exact, self.radix) {
                ("e" | "i", None, _) => self.exact = Some(letter == "e"),
                ("b", _, None) => self.radix = Some(2),
                ("o", _, None) => self.radix = Some(8),
                ("d", _, None) => self.radix = Some(10),
                ("x", _, None) => self.radix = Some(16),
                _ => return None,
            }
        }
        Some(())
    }

    fn number(&mut self) -> Option<Result<AnyNumber, Refusal>> {
        let signed = self.rest.starts_with(['+', '-']);
        let first = self.part()?;
        let both =
            |first: Result<Real, Refusal>, second: Result<Real, Refusal>| Ok((first?, second?));
        let (parts, is_polar) = match self.rest {
            "" => return Some(first.map(Real::into_number)),
            "i" if signed => (both(Ok(self.small(0)), first), false),
            rest if rest.starts_with(['+', '-']) => {
                (both(first, self.part().filter(|_| self.rest == "i")?), false)
            }
            // Racket takes `1@.5` for a symbol.
            rest if rest.starts_with('@') && !rest.starts_with("@.") => {
                self.take("@");
                (both(first, self.part().filter(|_| self.rest.is_empty())?), true)
            }
            _ => return None,
        };
        match parts {
            Ok((length, angle)) if is_polar => Some(self.polar(length, angle)),
            Ok((real, imaginary)) => Some(Ok(rectangular(real, imaginary))),
            Err(EXTENDED) => None,
            Err(refusal) => Some(Err(refusal)),
        }
    }

    fn polar(&self, length: Real, angle: Real) -> Result<AnyNumber, Refusal> {
        if length.is_exact_zero() || angle.is_exact_zero() {
            return Ok(length.into_number());
        }
        if self.exact == Some(true) {
            return Err(NOT_EXACT);
        }
        let (length, (sin, cos)) = (length.to_f64(), angle.to_f64().sin_cos());
        Ok(rectangular(Real::Inexact(length * cos), Real::Inexact(length * sin)))
    }

    fn small(&self, integer: i64) -> Real {
        if self.exact == Some(false) { Real::Inexact(integer as f64) } else { integer.into() }
    }

    /// A real number, or the bare sign before the `i` of `+i`.
    fn part(&mut self) -> Option<Result<Real, Refusal>> {
        let Some(negative) = self.sign() else { return self.unsigned(false) };
        let unit = if negative { -1 } else { 1 };
        if self.rest == "i" {
            return Some(Ok(self.small(unit)));
        }
        for (name, float) in [("inf.", f64::INFINITY * unit as f64), ("nan.", f64::NAN)] {
            if self.take(name) {
                if self.take("t") {
                    return Some(Err(EXTENDED));
                }
                if !self.take("0") && !self.take("f") {
                    return None;
                }
                let is_exact = self.exact == Some(true);
                return Some(if is_exact { Err(NOT_EXACT) } else { Ok(Real::Inexact(float)) });
            }
        }
        self.unsigned(negative)
    }

    fn unsigned(&mut self, negative: bool) -> Option<Result<Real, Refusal>> {
        if let Some(radix) = self.radix.filter(|&radix| radix != 10) {
            return self.in_radix(negative, radix);
        }
        let before = self.rest;
        let (mut numerator, mut denominator) = (self.digits().to_owned(), "1");
        let hashes = if numerator.is_empty() { 0 } else { self.hashes() };
        let mut exponent = hashes;
        if self.take("/") {
            denominator = self.digits();
            exponent -= self.hashes();
        } else if self.take(".") {
            let decimals = if hashes == 0 { self.digits() } else { "" };
            numerator.push_str(decimals);
            exponent -= decimals.len() as i64;
            self.hashes();
        }
        if numerator.is_empty() || denominator.is_empty() {
            return None;
        }
        let extended = self.rest.starts_with('t');
        if let Some(rest) = self.rest.strip_prefix(['e', 'd', 'f', 's', 'l', 't']) {
            self.rest = rest;
            let sign = if self.sign() == Some(true) { -1 } else { 1 };
            let digits = Some(self.digits()).filter(|digits| !digits.is_empty())?;
            exponent += sign * i64::from(digits.parse().unwrap_or(u32::MAX));
        }
        let spelling = &before[..before.len() - self.rest.len()];
        let plain = spelling.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/');
        Some(if extended {
            Err(EXTENDED)
        } else {
            self.value(negative, &numerator, denominator, (!plain).then_some(exponent))
        })
    }

    /// Only integers and fractions are read in another radix.
    fn in_radix(&mut self, negative: bool, radix: u32) -> Option<Result<Real, Refusal>> {
        let numerator = self.digits();
        let denominator = if self.take("/") { self.digits() } else { "1" };
        if numerator.is_empty() || denominator.is_empty() {
            return None;
        }
        Some(match [numerator, denominator].map(|digits| u128::from_str_radix(digits, radix)) {
            [Ok(above), Ok(below)] => {
                self.value(negative, &above.to_string(), &below.to_string(), None)
            }
            _ => Err(TOO_LARGE),
        })
    }

    /// `exponent` is there if the spelling is an inexact one.
    fn value(
        &self,
        negative: bool,
        numerator: &str,
        denominator: &str,
        exponent: Option<i64>,
    ) -> Result<Real, Refusal> {
        if denominator.bytes().all(|digit| digit == b'0') {
            return Err(BY_ZERO);
        }
        if !self.exact.unwrap_or(exponent.is_none()) {
            let size = quotient(numerator, denominator, exponent.unwrap_or(0));
            return Ok(Real::Inexact(if negative { -size } else { size }));
        }
        let Some(exponent) = exponent else {
            return Real::fraction(negative, numerator, denominator).ok_or(BY_ZERO);
        };
        let shifted = |digits: &str, places: i64| {
            let scale = 10_u128.checked_pow(places.max(0).try_into().ok()?)?;
            Some(digits.parse::<u128>().ok()?.checked_mul(scale)?.to_string())
        };
        let above = shifted(numerator, exponent).ok_or(TOO_LARGE)?;
        let below = shifted(denominator, -exponent).ok_or(TOO_LARGE)?;
        Real::fraction(negative, &above, &below).ok_or(BY_ZERO)
    }
}
