//! A handler of events, whatever the types of its own arguments.

use std::fmt::Display;
use std::rc::Rc;

use universe_sexp::api::{FromSexp, Sexp, SexpError};
use universe_sexp::excerpt;

use super::{Checked, Failure, Handler, HandlerName, Remark, State};

/// Turns a state `S` and an event's data `A` into a result `R`.
pub type Reaction<S, A, R> = Handler<dyn Fn(S, A) -> R>;

/// Decodes a message from `A`, and only if it fits takes the state and turns both into an `R`.
pub type Reception<S, A, R> = Handler<dyn Fn(&mut Checked<S>, A, &Sexp) -> Result<R, SexpError>>;

pub fn reception<S: State, A, M: FromSexp, R>(
    name: HandlerName,
    handler: impl Fn(S, A, M) -> R + 'static,
) -> Reception<S, A, R> {
    let decode_and_handle = move |state: &mut Checked<S>, sender, message: &Sexp| {
        M::from_sexp(message).map(|message| handler(state.take(), sender, message))
    };
    Handler::new(name, Rc::new(decode_and_handle))
}

/// What `handler` makes of `message`. One that does not fit is skipped, with a warning.
pub fn receive<S, A, R>(
    handler: &Reception<S, A, R>,
    state: &mut Checked<S>,
    (from, sender, message): (A, &dyn Display, &Sexp),
    remarks: &mut Vec<Remark>,
) -> Result<Option<R>, Failure> {
    match handler.call(|handle| handle(state, from, message))? {
        Ok(result) => Ok(Some(result)),
        Err(error) => {
            let (name, message) = (handler.name, excerpt(message));
            let warning = format!("{name} skipped {message} from {sender}: {error}");
            remarks.push(Remark::Warning(warning));
            Ok(None)
        }
    }
}
