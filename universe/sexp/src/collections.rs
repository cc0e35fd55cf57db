//! Messages that hold other messages.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use super::error::SexpError;
use super::message::{Closeness, FromSexp, Mismatch, NeverFalse, ToSexp, decoder};
use super::value::Sexp;

#[inline]
fn item<T: FromSexp>(sexp: &Sexp) -> Result<T, Mismatch<'_>> {
    T::decode(sexp).map_err(|mismatch| mismatch.with(Closeness::List))
}

/// The items of `sexp`, if it is a list.
fn items<T: FromSexp>(sexp: &Sexp) -> Result<Option<Vec<T>>, Mismatch<'_>> {
    let Some(list) = sexp.as_list() else { return Ok(None) };
    let mut items = Vec::with_capacity(list.len().min(1024));
    for sexp in list {
        items.push(item(sexp)?);
    }
    Ok(Some(items))
}

fn describe_list(length: usize) -> String {
    format!("a list of {length} item{}", if length == 1 { "" } else { "s" })
}

macro_rules! sent_as_list {
    ($([$($item:ident),*; $($more:tt)*] $type:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($item: ToSexp,)* $($more)*> ToSexp for $type {
            fn to_sexp(&self) -> Sexp {
                Sexp::List(self.iter().map(|item| item.to_sexp()).collect())
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($item,)* $($more)*> NeverFalse for $type {}
    )*};
}

sent_as_list!(
    [T;] [T], [T; const N: usize] [T; N], [T;] Vec<T>, [T;] VecDeque<T>, [T;] BTreeSet<T>,
    [K, V;] BTreeMap<K, V>
);

impl<T: FromSexp> FromSexp for Vec<T> {
    decoder!("a list", |sexp| items(sexp)?);
}

impl<T: FromSexp> FromSexp for VecDeque<T> {
    decoder!("a list", |sexp| items(sexp)?.map(VecDeque::from));
}

impl<T: FromSexp + Ord> FromSexp for BTreeSet<T> {
    decoder!("a list", |sexp| items(sexp)?.map(BTreeSet::from_iter));
}

/// A list of `(key value)` lists. As with Racket's `assoc`, the first of two equal keys counts.
impl<K: FromSexp + Ord, V: FromSexp> FromSexp for BTreeMap<K, V> {
    decoder!("a list", |sexp| {
        let pairs = items::<(K, V)>(sexp)?;
        pairs.map(|pairs| pairs.into_iter().rev().collect())
    });
}

impl<T: FromSexp, const N: usize> FromSexp for [T; N] {
    decoder!(describe_list(N), |sexp| match sexp.as_list() {
        Some(list) if list.len() == N => items(sexp)?.and_then(|items| items.try_into().ok()),
        _ => None,
    });
}

macro_rules! tuples {
    ($($length:literal: ($($type:ident $part:ident)*))*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($type: ToSexp),*> ToSexp for ($($type,)*) {
            fn to_sexp(&self) -> Sexp {
                let ($($part,)*) = self;
                Sexp::List(vec![$($part.to_sexp()),*])
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($type: FromSexp),*> FromSexp for ($($type,)*) {
            decoder!(describe_list($length), |sexp| match sexp.as_list() {
                Some([$($part),*]) => Some(($(item($part)?,)*)),
                _ => None,
            });
        }

        #[diagnostic::do_not_recommend]
        impl<$($type),*> NeverFalse for ($($type,)*) {}
    )*};
}

tuples! {
    0: ()
    1: (A a)
    2: (A a B b)
    3: (A a B b C c)
    4: (A a B b C c D d)
    5: (A a B b C c D d E e)
    6: (A a B b C c D d E e F f)
    7: (A a B b C c D d E e F f G g)
    8: (A a B b C c D d E e F f G g H h)
}

impl<T: ToSexp + NeverFalse> ToSexp for Option<T> {
    fn to_sexp(&self) -> Sexp {
        self.as_ref().map_or(Sexp::Bool(false), T::to_sexp)
    }
}

impl<T: FromSexp + NeverFalse> FromSexp for Option<T> {
    fn from_sexp(sexp: &Sexp) -> Result<Self, SexpError> {
        Self::decode(sexp).map_err(Mismatch::into_error)
    }

    fn decode(sexp: &Sexp) -> Result<Self, Mismatch<'_>> {
        if let Sexp::Bool(false) = sexp {
            return Ok(None);
        }
        T::decode(sexp).map(Some).map_err(|mismatch| match mismatch.closeness {
            Closeness::None => Mismatch::of::<Self>(sexp),
            _ => mismatch,
        })
    }

    fn describe(shapes: &mut Vec<String>) {
        T::describe(shapes);
        shapes.push("#f".to_owned());
    }
}

macro_rules! sent_as_target {
    ($($pointer:ty),*) => {$(
        impl<T: ToSexp + ?Sized> ToSexp for $pointer {
            fn to_sexp(&self) -> Sexp {
                T::to_sexp(self)
            }
        }

        impl<T: NeverFalse + ?Sized> NeverFalse for $pointer {}
    )*};
}

macro_rules! received_as_target {
    ($($pointer:ty),*) => {$(
        impl<T: FromSexp> FromSexp for $pointer {
            fn from_sexp(sexp: &Sexp) -> Result<Self, SexpError> {
                T::from_sexp(sexp).map(Self::new)
            }

            fn decode(sexp: &Sexp) -> Result<Self, Mismatch<'_>> {
                T::decode(sexp).map(Self::new)
            }

            fn describe(shapes: &mut Vec<String>) {
                T::describe(shapes);
            }
        }
    )*};
}

sent_as_target!(&T, Box<T>, Rc<T>, Arc<T>);
received_as_target!(Box<T>, Rc<T>, Arc<T>);
