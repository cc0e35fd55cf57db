//! A server's side of the handshake.

use std::net::SocketAddr;
use std::time::Duration;

use universe_engine::event::NetEvent;
pub(super) use universe_engine::handshake::OKAY;
use universe_engine::handshake::{MOST_NAME_BYTES, SECONDS_TO_REGISTER};
use universe_sexp::api::Sexp;
use universe_sexp::excerpt;

pub(super) const TIME_TO_REGISTER: Duration = Duration::from_secs(SECONDS_TO_REGISTER as u64);
/// A stranger is not worth the memory of a whole message.
pub(super) const MOST_GREETING_BYTES: usize = 4096;

pub(super) fn turned_away(stranger: SocketAddr, why: &str) -> NetEvent {
    NetEvent::Warning(format!("turned {stranger} away: {why}"))
}

/// The name in a world's first message.
pub(super) fn name_in(greeting: &Sexp) -> Result<String, String> {
    let name = match greeting.as_list() {
        Some([head, Sexp::List(facts)]) if head.as_symbol() == Some("REGISTER") => {
            facts.iter().find_map(|fact| match fact.as_list()? {
                [key, name] if key.as_symbol() == Some("name") => {
                    name.as_str().or(name.as_symbol())
                }
                _ => None,
            })
        }
        _ => None,
    };
    match name {
        Some(name) if name.len() <= MOST_NAME_BYTES => Ok(name.to_owned()),
        Some(_) => Err(format!("its name is past the limit of {MOST_NAME_BYTES} bytes")),
        None => Err(format!("expected (REGISTER ((name NAME))), but got {}", excerpt(greeting))),
    }
}

#[cfg(test)]
mod tests {
    use universe_engine::handshake::greeting;

    use super::*;

    fn name(text: &str) -> Result<String, String> {
        name_in(&text.parse().unwrap())
    }

    #[test]
    fn a_name_is_a_string_or_a_symbol() {
        assert_eq!(name(&greeting("Zoë \")")).unwrap(), "Zoë \")");
        assert_eq!(name("(REGISTER ((team red) (name ann)))").unwrap(), "ann");
    }

    #[test]
    fn anything_else_is_refused_with_its_cause() {
        assert!(name("(hello)").unwrap_err().ends_with("but got (hello)"));
        assert!(name(&greeting(&"x".repeat(101))).unwrap_err().contains("limit of 100 bytes"));
    }
}
