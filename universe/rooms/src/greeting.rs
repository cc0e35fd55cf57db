//! A world's first message: `(REGISTER ((name "Ann")))`, as in Racket, perhaps with more facts.

use universe_base::plain_text::steers;
use universe_sexp::api::{Sexp, ToSexp};
use universe_sexp::excerpt;

/// A server's answer.
pub const OKAY: &str = "(OKAY)";
/// A stranger is not worth the memory of a whole message.
pub const MOST_GREETING_BYTES: usize = 4096;
/// The longest name that a world may have.
pub const MOST_NAME_BYTES: usize = 100;
/// The longest name that a player may give in a page.
pub const MOST_PLAYER_BYTES: usize = 48;
const MOST_CODE_LETTERS: usize = 40;
const MOST_TICKET_BYTES: usize = 64;

/// What a greeting asks for, beyond what Racket's does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Knock {
    /// The code of a room, or nothing for a game with anyone.
    pub code: String,
    /// A page's secret, by which it is known again after a reload. Other worlds have none.
    pub ticket: Option<String>,
    pub wish: Wish,
    /// Which program it plays. A relay that serves several fills this in.
    pub program: String,
}

/// What is to be true of the room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wish {
    /// It opens if need be, so that a link outlasts a restart of the server.
    #[default]
    Either,
    New,
    /// Somebody is in it, or else the code was mistyped.
    Known,
}

pub fn greeting(name: &str, code: Option<&str>) -> String {
    let room = code.map(|code| format!(" (room {})", code.to_sexp())).unwrap_or_default();
    format!("(REGISTER ((name {}){room}))\n", name.to_sexp())
}

pub fn name_in(greeting: &Sexp) -> Result<String, String> {
    match fact(greeting, "name") {
        Some(name) if name.len() <= MOST_NAME_BYTES => Ok(name.to_owned()),
        Some(_) => Err(format!("its name is past the limit of {MOST_NAME_BYTES} bytes")),
        None => Err(format!("expected (REGISTER ((name NAME))), but got {}", excerpt(greeting))),
    }
}

/// A code as it is compared: its letters and digits, in capitals.
pub fn plain_code(typed: &str) -> String {
    let capitals = typed.chars().flat_map(char::to_uppercase);
    capitals.filter(|it| it.is_alphanumeric()).take(MOST_CODE_LETTERS).collect()
}

/// A name that is fit to show to other players.
pub fn plain_name(typed: &str) -> String {
    let name: String = typed.chars().filter(|it| !steers(*it)).collect();
    match name.trim() {
        "" => "Player".to_owned(),
        name => name[..name.floor_char_boundary(MOST_PLAYER_BYTES)].to_owned(),
    }
}

impl Knock {
    /// `None` for a greeting that is just Racket's, and for any other message.
    pub fn read(greeting: &Sexp) -> Option<Knock> {
        let (code, ticket) = (fact(greeting, "room"), fact(greeting, "ticket"));
        code.or(ticket)?;
        Some(Knock {
            code: plain_code(code.unwrap_or_default()),
            ticket: ticket.map(|it| it[..it.floor_char_boundary(MOST_TICKET_BYTES)].to_owned()),
            wish: match fact(greeting, "wish") {
                Some("new") => Wish::New,
                Some("known") => Wish::Known,
                _ => Wish::Either,
            },
            program: String::new(),
        })
    }
}

fn fact<'a>(greeting: &'a Sexp, wanted: &str) -> Option<&'a str> {
    let [head, Sexp::List(facts)] = greeting.as_list()? else { return None };
    head.as_symbol().filter(|head| *head == "REGISTER")?;
    facts.iter().find_map(|fact| match fact.as_list()? {
        [key, value] if key.as_symbol() == Some(wanted) => value.as_str().or(value.as_symbol()),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Result<String, String> {
        name_in(&text.parse().unwrap())
    }

    #[test]
    fn a_name_is_a_string_or_a_symbol() {
        assert_eq!(name(&greeting("Zoë \")", None)).unwrap(), "Zoë \")");
        assert_eq!(name("(REGISTER ((team red) (name ann)))").unwrap(), "ann");
    }

    #[test]
    fn anything_else_is_refused_with_its_cause() {
        assert!(name("(hello)").unwrap_err().ends_with("but got (hello)"));
        let long = greeting(&"x".repeat(101), None);
        assert!(name(&long).unwrap_err().contains("limit of 100 bytes"));
    }

    #[test]
    fn a_code_is_read_as_people_type_it() {
        let knock = |code| Knock::read(&greeting("Ann", code).parse().unwrap());
        assert_eq!(knock(Some(" kx-tb ")).unwrap().code, "KXTB");
        assert_eq!(knock(None), None);
    }

    #[test]
    fn a_players_name_is_short_and_steers_nothing() {
        assert_eq!(plain_name(" A\u{202e}n\nn "), "Ann");
        assert_eq!(plain_name("\t"), "Player");
        assert_eq!(plain_name(&"€".repeat(20)), "€".repeat(16));
    }
}
