//! Racket's prefab structs, whose type travels with them as a key.

use std::fmt::{self, Write};

use super::quoting::write_symbol;
use super::symbol::Symbol;
use super::value::Sexp;
use super::writer::write_sexp;

/// Racket has no struct with more.
const MOST_FIELDS: usize = 32768;

/// A Racket struct that was declared `#:prefab`.
///
/// To make one or take it apart, derive [`Message`](crate::api::Message) with `#[message(prefab)]`.
///
/// ```
/// use universe::prelude::*;
///
/// #[derive(Message)]
/// #[message(prefab)]
/// struct Point(i32, i32);
///
/// assert!(matches!(Point(1, 2).to_sexp(), Sexp::Prefab(_)));
/// assert_eq!(Point(1, 2).to_sexp().to_string(), "#s(point 1 2)");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Prefab(Box<Instance>);

#[derive(Clone, PartialEq, Eq)]
struct Instance {
    /// The struct's own type, then its parent's, and so on.
    types: Vec<StructType>,
    /// Those of the oldest ancestor come first.
    fields: Vec<Sexp>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct StructType {
    pub name: Symbol,
    /// How many fields it adds to its parent's, without the automatic ones.
    pub count: usize,
    /// How many `#:auto` fields follow those, and their first value.
    pub automatic: Option<(usize, Sexp)>,
    /// Which of its fields are mutable, in order.
    pub mutable: Vec<usize>,
}

/// One item of a key as it is written: `(ball 1 #(0) point 2)` has five.
pub(super) enum KeyPart {
    Datum(Sexp),
    Vector(Vec<Sexp>),
}

impl StructType {
    fn size(&self) -> usize {
        self.count + self.automatic.as_ref().map_or(0, |(count, _)| *count)
    }

    /// Whether each mutable field is one of its own, and is named once.
    fn has_valid_indices(&self) -> bool {
        self.mutable.is_sorted_by(|a, b| a < b) && self.mutable.iter().all(|&at| at < self.count)
    }
}

/// The number in `sexp`, if a struct can have so many fields.
fn field_count(sexp: &Sexp) -> Option<usize> {
    let Sexp::Integer(integer) = *sexp else { return None };
    usize::try_from(integer).ok().filter(|&count| count <= MOST_FIELDS)
}

impl Prefab {
    /// The name of its struct type.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let Ok(Sexp::Prefab(ball)) = "#s((ball point 2) 1 2 3)".parse() else { panic!() };
    /// assert_eq!(ball.name(), "ball");
    /// ```
    pub fn name(&self) -> &str {
        &self.0.types[0].name
    }

    /// Its fields, after those of its parent.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let Ok(Sexp::Prefab(point)) = "#s(point 1 2)".parse() else { panic!() };
    /// assert_eq!(point.fields(), [Sexp::Integer(1), Sexp::Integer(2)]);
    /// ```
    pub fn fields(&self) -> &[Sexp] {
        &self.0.fields
    }

    pub(super) fn new(own: StructType, parent: Option<Prefab>, fields: Vec<Sexp>) -> Prefab {
        let Some(Prefab(mut instance)) = parent else {
            return Prefab(Box::new(Instance { types: vec![own], fields }));
        };
        instance.types.insert(0, own);
        instance.fields.extend(fields);
        Prefab(instance)
    }

    pub(super) fn types(&self) -> &[StructType] {
        &self.0.types
    }

    /// The part of it that is an instance of its parent.
    pub(super) fn parent(&self) -> Prefab {
        let inherited = self.fields().len() - self.types()[0].size();
        let (types, fields) = (self.types()[1..].to_vec(), self.fields()[..inherited].to_vec());
        Prefab(Box::new(Instance { types, fields }))
    }

    /// The struct, if the key is well formed and fits the fields.
    pub(super) fn from_parts(key: Vec<KeyPart>, fields: Vec<Sexp>) -> Option<Prefab> {
        let mut parts = key.into_iter().peekable();
        let mut types = Vec::with_capacity(1);
        // Only the struct's own count of fields may be left out.
        let mut infers_count = false;
        while let Some(part) = parts.next() {
            let KeyPart::Datum(Sexp::Symbol(name)) = part else { return None };
            let mut own = StructType { name, count: 0, automatic: None, mutable: Vec::new() };
            match parts.next_if(|part| matches!(part, KeyPart::Datum(Sexp::Integer(_)))) {
                Some(KeyPart::Datum(count)) => own.count = field_count(&count)?,
                _ if types.is_empty() => infers_count = true,
                _ => return None,
            }
            if let Some(KeyPart::Datum(Sexp::List(automatic))) =
                parts.next_if(|part| matches!(part, KeyPart::Datum(Sexp::List(_))))
            {
                let [count, value] = automatic.try_into().ok()?;
                let count = field_count(&count)?;
                own.automatic = (count > 0).then_some((count, value));
            }
            if let Some(KeyPart::Vector(indices)) =
                parts.next_if(|part| matches!(part, KeyPart::Vector(_)))
            {
                own.mutable = indices.iter().map(field_count).collect::<Option<_>>()?;
                own.mutable.sort_unstable();
            }
            types.push(own);
        }
        let declared = types.iter().map(StructType::size).fold(0, usize::saturating_add);
        let undeclared = fields.len().checked_sub(declared)?;
        if fields.len() > MOST_FIELDS || (undeclared > 0 && !infers_count) {
            return None;
        }
        types.first_mut()?.count += undeclared;
        let is_valid = types.iter().all(StructType::has_valid_indices);
        is_valid.then(|| Prefab(Box::new(Instance { types, fields })))
    }

    pub(super) fn depth(&self) -> usize {
        let automatic = self.types().iter().filter_map(|own| own.automatic.as_ref());
        let in_key = automatic.map(|(_, value)| 2 + value.depth());
        1 + self.fields().iter().map(Sexp::depth).chain(in_key).max().unwrap_or(0)
    }

    pub(super) fn write(&self, out: &mut impl Write) -> fmt::Result {
        out.write_str("#s(")?;
        match self.types() {
            [own] if own.automatic.is_none() && own.mutable.is_empty() => {
                write_symbol(&own.name, out)?;
            }
            _ => self.write_key(out)?,
        }
        for field in self.fields() {
            out.write_char(' ')?;
            write_sexp(field, out)?;
        }
        out.write_char(')')
    }

    fn write_key(&self, out: &mut impl Write) -> fmt::Result {
        for (generation, own) in self.types().iter().enumerate() {
            out.write_char(if generation == 0 { '(' } else { ' ' })?;
            write_symbol(&own.name, out)?;
            if generation > 0 {
                write!(out, " {}", own.count)?;
            }
            if let Some((count, value)) = &own.automatic {
                write!(out, " ({count} ")?;
                write_sexp(value, out)?;
                out.write_char(')')?;
            }
            if let [first, others @ ..] = &own.mutable[..] {
                write!(out, " #({first}")?;
                others.iter().try_for_each(|index| write!(out, " {index}"))?;
                out.write_char(')')?;
            }
        }
        out.write_char(')')
    }
}

impl fmt::Debug for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}
