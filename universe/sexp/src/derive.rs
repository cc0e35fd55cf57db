//! `#[derive(Message)]`, whose code is in the crate `universe-derive`.

/// Lets a struct or an enum be sent and received, by writing `ToSexp` and `FromSexp` for it.
///
/// A struct or a variant becomes a list: its name in kebab case, then its fields in order.
/// Without fields it is just the name, as a symbol.
///
/// ```
/// use universe::prelude::*;
///
/// #[derive(Message, Debug, PartialEq)]
/// enum Turn {
///     Pass,
///     PlaceStone { row: u32, col: u32 },
///     #[message(string, name = "gg")]
///     Resign,
/// }
///
/// assert_eq!(Turn::PlaceStone { row: 3, col: 4 }.to_sexp().to_string(), "(place-stone 3 4)");
/// assert_eq!(Turn::Resign.to_sexp().to_string(), r#""gg""#);
/// assert_eq!(Turn::from_sexp(&"pass".parse()?)?, Turn::Pass);
/// # Ok::<(), SexpError>(())
/// ```
///
/// `#[message(…)]` on a struct or a variant gives another shape:
///
/// | Attribute | Rust | On the wire |
/// | --- | --- | --- |
/// | `name = "UL"` | `UpLeft` | `UL` |
/// | `string` | `P1` | `"p1"` |
/// | `list` | `Invalid` | `(invalid)` |
/// | `untagged` | `Time(0.5)`, `Score("Ann", 3)` | `0.5`, `("Ann" 3)` |
/// | `prefab` | `Point { x: 1, y: 2 }` | `#s(point 1 2)` |
/// | `prefab, mutable` | `Point { x: 1, y: 2 }` | `#s((point #(0 1)) 1 2)` |
///
/// On an enum, `string`, `list`, `untagged` and `prefab` apply to each variant that they suit and
/// that has no shape of its own. Variants are tried in order, and the first that fits is taken.
///
/// In a prefab struct a single field can be `#[message(mutable)]`, and the first can be
/// `#[message(parent)]`: the prefab struct that this one extends.
///
/// The type of each field must be a message too:
///
/// ```compile_fail,E0277
/// # use universe::prelude::*;
/// struct Stone;
///
/// #[derive(Message)]
/// struct Place(Stone);
/// ```
pub use universe_derive::Message;
