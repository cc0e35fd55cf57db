//! Values of the lexpr crate as messages.

use lexpr::Value;
use universe_base::argument::Arguments;

use super::error::SexpError;
use super::message::{FromSexp, Mismatch, ToSexp, decoder};
use super::value::Sexp;

/// lexpr takes stack for each pair that it clones, compares or drops, and runs out near 3,000.
const MOST_PAIRS: usize = 1000;

/// # Panics
///
/// If it holds a vector, a keyword, `#nil` or a pair that is no list. Racket sends none of those.
impl ToSexp for Value {
    fn to_sexp(&self) -> Sexp {
        match self {
            Value::Null => Sexp::List(Vec::new()),
            Value::Bool(truth) => Sexp::Bool(*truth),
            Value::Number(number) if let Some(integer) = number.as_i64() => integer.to_sexp(),
            Value::Number(number) if let Some(integer) = number.as_u64() => integer.to_sexp(),
            Value::Number(number) if let Some(float) = number.as_f64() => Sexp::Float(float),
            Value::Char(c) => Sexp::Char(*c),
            Value::String(text) => text.to_sexp(),
            Value::Symbol(name) => Sexp::symbol(name),
            Value::Bytes(bytes) => Sexp::Bytes(bytes.to_vec()),
            Value::Cons(pair) if self.is_list() => {
                Sexp::List(pair.iter().map(|pair| pair.car().to_sexp()).collect())
            }
            _ => Arguments("to_sexp").refuse(
                "self",
                "free of vectors, keywords, #nil and dotted pairs",
                &format_args!("{self}"),
            ),
        }
    }
}

impl FromSexp for Value {
    decoder!(
        format!(
            "what a `lexpr::Value` can hold (no fraction, complex number, integer over 64 bits \
             or struct, and no item more than {MOST_PAIRS} pairs in)"
        ),
        |sexp| value(sexp, MOST_PAIRS)
    );
}

fn value(sexp: &Sexp, pairs_left: usize) -> Option<Value> {
    Some(match sexp {
        Sexp::Bool(truth) => Value::Bool(*truth),
        Sexp::Integer(integer) => Value::from(*integer),
        Sexp::Float(float) => Value::from(*float),
        Sexp::Numeral(_) => Value::from(u64::decode(sexp).ok()?),
        Sexp::Char(c) => Value::Char(*c),
        Sexp::String(text) => Value::string(text.as_str()),
        Sexp::Bytes(bytes) => Value::bytes(bytes.as_slice()),
        Sexp::Symbol(name) => Value::symbol(&**name),
        Sexp::Prefab(_) => return None,
        Sexp::List(items) => {
            let mut values = Vec::new();
            for (index, item) in items.iter().enumerate() {
                values.push(value(item, pairs_left.checked_sub(index + 1)?)?);
            }
            Value::list(values)
        }
    })
}
