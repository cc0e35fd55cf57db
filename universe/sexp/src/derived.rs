//! What the code from `#[derive(Message)]` calls.

use super::by_name;
use super::message::{Closeness, FromSexp, Mismatch, ToSexp};
use super::prefab::{Prefab, StructType};
use super::symbol::Symbol;
use super::value::Sexp;

/// How one struct or variant looks on the wire.
pub struct Shape {
    /// What kind of S-expression it is.
    pub form: Form,
    /// Its tag.
    pub name: &'static str,
    /// How errors show it: `(qbposn row col)`.
    pub pattern: &'static str,
    /// How errors name each field, apart from a parent.
    pub fields: &'static [&'static str],
    /// What stands before each field in saved data, `row:`, if the fields have names.
    pub labels: &'static [&'static str],
}

/// The kinds of shape.
pub enum Form {
    /// `name`
    Symbol,
    /// `"name"`
    String,
    /// `(name field …)`
    Tagged,
    /// `(field …)`
    Untagged,
    /// `#s(name field …)`
    Prefab {
        /// The indices of the mutable fields.
        mutable: &'static [usize],
        /// Whether it extends another prefab struct.
        has_parent: bool,
    },
}

/// A struct that is derived with `#[message(prefab)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parent, because it is not a prefab struct",
    note = "write `#[derive(Message)]` and `#[message(prefab)]` above the definition of `{Self}`"
)]
pub trait PrefabStruct {}

impl Shape {
    /// The S-expression with these fields.
    #[inline(always)]
    pub fn build<const N: usize>(&self, fields: [Sexp; N]) -> Sexp {
        let tag = || Sexp::Symbol(Symbol::constant(self.name));
        match self.form {
            Form::Tagged if self.is_labelled() => {
                Sexp::List([tag()].into_iter().chain(self.labelled(fields.into())).collect())
            }
            Form::Symbol => tag(),
            Form::String => self.name.to_sexp(),
            Form::Untagged => Sexp::List(self.labelled(fields.into())),
            Form::Prefab { mutable, .. } => self.prefab(mutable, None, fields.into()),
            Form::Tagged => {
                let mut items = Vec::with_capacity(1 + N);
                items.push(tag());
                items.extend(fields);
                Sexp::List(items)
            }
        }
    }

    #[inline(always)]
    fn is_labelled(&self) -> bool {
        !self.labels.is_empty() && by_name::is_on()
    }

    #[inline(always)]
    fn labelled(&self, fields: Vec<Sexp>) -> Vec<Sexp> {
        if !self.is_labelled() {
            return fields;
        }
        let labels = self.labels.iter().map(|label| Sexp::Symbol(Symbol::constant(label)));
        labels.zip(fields).flat_map(<[Sexp; 2]>::from).collect()
    }

    /// The prefab struct that adds these fields to `parent`.
    pub fn extend(&self, parent: &(impl PrefabStruct + ToSexp), fields: Vec<Sexp>) -> Sexp {
        match (&self.form, parent.to_sexp()) {
            (Form::Prefab { mutable, .. }, Sexp::Prefab(parent)) => {
                self.prefab(mutable, Some(parent), fields)
            }
            _ => unreachable!("the derive gives only a prefab struct a parent, and only a prefab"),
        }
    }

    fn prefab(&self, mutable: &[usize], parent: Option<Prefab>, fields: Vec<Sexp>) -> Sexp {
        let (name, mutable) = (Symbol::constant(self.name), mutable.to_vec());
        let fields = self.labelled(fields);
        let own = StructType { name, count: fields.len(), automatic: None, mutable };
        Sexp::Prefab(Prefab::new(own, parent, fields))
    }

    /// The fields of `sexp`, or `None` if it is something else altogether.
    #[inline(always)]
    pub fn fields_of<'a>(
        &'static self,
        sexp: &'a Sexp,
    ) -> Result<Option<&'a [Sexp]>, Mismatch<'a>> {
        let count = self.fields.len();
        let fits = |length| length == count || (length == 2 * count && self.is_labelled());
        let fields = match (&self.form, sexp) {
            (Form::Symbol, Sexp::Symbol(name)) if name == self.name => Some(&[][..]),
            (Form::String, Sexp::String(text)) if text == self.name => Some(&[][..]),
            (Form::Untagged, Sexp::List(items)) if fits(items.len()) => Some(&items[..]),
            (Form::Tagged, Sexp::List(items))
                if let [Sexp::Symbol(tag), fields @ ..] = &items[..]
                    && tag == self.name =>
            {
                fits(fields.len()).then_some(fields)
            }
            (Form::Prefab { mutable, has_parent }, Sexp::Prefab(prefab))
                if prefab.name() == self.name =>
            {
                let own = &prefab.types()[0];
                let same_type = fits(own.count)
                    && own.mutable == *mutable
                    && own.automatic.is_none()
                    && *has_parent == (prefab.types().len() > 1);
                same_type.then(|| &prefab.fields()[prefab.fields().len() - own.count..])
            }
            _ => return Ok(None),
        };
        fields.map(Some).ok_or_else(|| Mismatch::of_shape(&self.pattern, sexp).with(Closeness::Tag))
    }

    /// One of the fields that `fields_of` gave.
    #[inline(always)]
    pub fn field<'a, T: FromSexp>(
        &'static self,
        fields: &'a [Sexp],
        index: usize,
    ) -> Result<T, Mismatch<'a>> {
        let closeness = match self.form {
            Form::Untagged => Closeness::List,
            _ => Closeness::TagAndLength,
        };
        let field = if fields.len() == self.fields.len() {
            &fields[index]
        } else {
            let label = &self.labels[index];
            let pair = fields.chunks(2).find(|pair| pair[0].as_symbol() == Some(label));
            &pair.ok_or_else(|| Mismatch::of_shape(label, &fields[2 * index]).with(closeness))?[1]
        };
        T::decode(field).map_err(|mismatch| mismatch.in_field(&self.fields[index]).with(closeness))
    }

    /// The parent's part of a prefab struct that `fields_of` took.
    pub fn parent<'a, T: FromSexp + PrefabStruct>(
        &self,
        sexp: &'a Sexp,
    ) -> Result<T, Mismatch<'a>> {
        let Sexp::Prefab(prefab) = sexp else { return Err(Mismatch::of::<T>(sexp)) };
        T::from_sexp(&Sexp::Prefab(prefab.parent()))
            .map_err(|error| Mismatch::worded(error).with(Closeness::TagAndLength))
    }
}

/// Keeps the closest mismatch while the variants of an enum are tried in turn.
#[derive(Default)]
pub struct Alternatives<'a>(Option<Mismatch<'a>>);

impl<'a> Alternatives<'a> {
    /// The value, if this variant fits.
    #[inline(always)]
    pub fn attempt<T>(
        &mut self,
        variant: impl FnOnce() -> Result<Option<T>, Mismatch<'a>>,
    ) -> Option<T> {
        variant().unwrap_or_else(|mismatch| {
            let closest = self.0.as_ref().map_or(Closeness::None, |best| best.closeness);
            if mismatch.closeness > closest {
                self.0 = Some(mismatch);
            }
            None
        })
    }

    /// Why none fitted.
    #[inline]
    pub fn mismatch<T: FromSexp>(self, sexp: &'a Sexp) -> Mismatch<'a> {
        self.0.unwrap_or_else(|| Mismatch::of::<T>(sexp))
    }
}
