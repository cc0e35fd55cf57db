//! What an expression comes to, and the Rust type that each argument wants.

use universe::Mode;
use universe::prelude::*;

use crate::functions::apply;

#[derive(Debug)]
pub enum Value {
    Number(f64),
    Word(String),
    Color(Color),
    Pen(Pen),
    Point(PulledPoint),
    Image(Image),
    List(Vec<Value>),
}

pub fn evaluate(expression: &Sexp) -> Value {
    match expression {
        Sexp::String(word) => Value::Word(word.clone()),
        Sexp::List(items) if let [Sexp::Symbol(name), rest @ ..] = items.as_slice() => {
            let mut given = Given(rest.iter().map(evaluate).collect::<Vec<_>>().into_iter());
            let result = apply(name, &mut given);
            assert!(given.left() == 0, "too many arguments in {expression}");
            result
        }
        _ if expression.as_symbol() == Some("empty-image") => Value::Image(empty_image()),
        _ => Value::Number(f64::from_sexp(expression).unwrap_or_else(|cause| panic!("{cause}"))),
    }
}

impl Value {
    pub fn take<T: Argument>(self) -> T {
        T::of(&self).unwrap_or_else(|| panic!("{self:?} is no {}", std::any::type_name::<T>()))
    }
}

/// The arguments of a call that are yet to be used.
pub struct Given(std::vec::IntoIter<Value>);

impl Given {
    pub fn take<T: Argument>(&mut self) -> T {
        self.0.next().expect("another argument").take()
    }

    pub fn number(&mut self) -> f64 {
        self.take()
    }

    pub fn color(&mut self) -> Color {
        self.take()
    }

    /// Racket wants two at least.
    pub fn images(&mut self) -> Vec<Image> {
        assert!(self.left() >= 2, "expected two images or more, but got {}", self.left());
        self.rest().into_iter().map(Value::take).collect()
    }

    pub fn rest(&mut self) -> Vec<Value> {
        self.0.by_ref().collect()
    }

    pub fn left(&self) -> usize {
        self.0.len()
    }

    pub fn has_pen(&self) -> bool {
        self.0.as_slice().iter().any(|value| matches!(value, Value::Pen(_)))
    }
}

pub trait Argument: Sized {
    fn of(value: &Value) -> Option<Self>;
}

macro_rules! arguments {
    ($($type:ty { $($pattern:pat => $result:expr),* $(,)? })*) => {$(
        impl Argument for $type {
            fn of(value: &Value) -> Option<Self> {
                match value {
                    $($pattern => Some($result),)*
                    _ => None,
                }
            }
        }
    )*};
}

arguments! {
    f64 { Value::Number(number) => *number }
    String { Value::Word(word) => word.clone() }
    Image { Value::Image(image) => image.clone() }
    Pen { Value::Pen(pen) => *pen }
    PulledPoint { Value::Point(point) => *point }
    Posn { Value::Point(point) => make_posn(point.x, point.y) }
    Color {
        Value::Color(color) => *color,
        Value::Word(name) => Color::named(name)?,
    }
    Mode {
        Value::Word(word) => named(word, &[("solid", Solid), ("outline", Outline)])?,
        Value::Number(alpha) => Mode::Alpha(u8::from_sexp(&alpha.to_sexp()).ok()?),
    }
    XPlace {
        Value::Word(word) => named(word, &[
            ("left", XPlace::Left),
            ("middle", XPlace::Center),
            ("center", XPlace::Center),
            ("right", XPlace::Right),
            ("pinhole", XPlace::Pinhole),
        ])?
    }
    YPlace {
        Value::Word(word) => named(word, &[
            ("top", YPlace::Top),
            ("middle", YPlace::Center),
            ("center", YPlace::Center),
            ("bottom", YPlace::Bottom),
            ("baseline", YPlace::Baseline),
            ("pinhole", YPlace::Pinhole),
        ])?
    }
    PenStyle {
        Value::Word(word) => named(word, &[
            ("solid", PenStyle::Solid),
            ("dot", PenStyle::Dot),
            ("long-dash", PenStyle::LongDash),
            ("short-dash", PenStyle::ShortDash),
            ("dot-dash", PenStyle::DotDash),
        ])?
    }
    PenCap {
        Value::Word(word) => named(word, &[
            ("round", PenCap::Round),
            ("projecting", PenCap::Projecting),
            ("butt", PenCap::Butt),
        ])?
    }
    PenJoin {
        Value::Word(word) => named(word, &[
            ("round", PenJoin::Round),
            ("bevel", PenJoin::Bevel),
            ("miter", PenJoin::Miter),
        ])?
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn of(value: &Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.iter().map(T::of).collect()
    }
}

fn named<T: Copy>(word: &str, names: &[(&str, T)]) -> Option<T> {
    names.iter().find(|(name, _)| *name == word).map(|&(_, value)| value)
}
