//! A player's key or mouse, on its way through the relay.

use universe_engine::event::Event;
use universe_sexp::api::{FromSexp, Sexp, ToSexp};

pub(super) fn action_of(event: &Event) -> Sexp {
    let kind = Sexp::symbol(event.kind());
    match event {
        Event::Key(key) | Event::Release(key) => (kind, key.to_string()).to_sexp(),
        Event::Mouse(what, x, y) => (kind, what.to_string(), *x, *y).to_sexp(),
        _ => unreachable!("only keys and the mouse are a player's own"),
    }
}

/// `None` for what no window gives.
pub(super) fn event_of(action: &Sexp) -> Option<Event> {
    let finite = |number| f64::from_sexp(number).ok().filter(|it| it.is_finite());
    let (kind, rest) = action.as_list()?.split_first()?;
    Some(match (kind.as_symbol()?, rest) {
        ("key", [key]) => Event::Key(key.as_str()?.parse().ok()?),
        ("release", [key]) => Event::Release(key.as_str()?.parse().ok()?),
        ("mouse", [what, x, y]) => {
            Event::Mouse(what.as_str()?.parse().ok()?, finite(x)?, finite(y)?)
        }
        _ => return None,
    })
}
