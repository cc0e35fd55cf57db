//! One player's world. It asks the server for moves, and changes its board only when told to.
//! Until a rival comes, it can play the bot by itself.

use universe::prelude::*;

use crate::bot::choose_line;
use crate::game::{Game, Line, Player, is_legal, new_game, outcome, place_line};
use crate::layout::{is_on_button, line_at};
use crate::protocol::{ToClient, ToServer};

/// All that one player's window knows.
#[derive(Clone, Debug, PartialEq)]
pub struct Client {
    pub phase: Phase,
    pub me: Player,
    /// A copy of the server's game.
    pub game: Game,
    /// The latest line, and who drew it.
    pub latest: Option<(Player, Line)>,
    /// The ticks since the latest line, which drive the animation.
    pub age: u32,
    /// Where the mouse is, while it is over the window.
    pub mouse: Option<Posn>,
    /// The ticks until a click can draw a line. One just after a game begins was meant for the last.
    pub pause: u32,
}

/// How things stand with the server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// No opponent has come yet.
    Waiting,
    /// It plays the bot while it waits.
    Practising,
    Playing,
    /// The opponent left.
    Deserted,
    /// The server went away during a game.
    CutOff,
    /// The server could not be reached, or went away before a game began.
    Offline,
}

/// How many ticks the finished board is shown before the result covers it.
const RESULT_DELAY: u32 = 24;
/// Longer than a double click.
pub const PAUSE: u32 = 14;
/// How many ticks the bot seems to think.
const BOT_DELAY: u32 = 14;

/// A client that waits for its first game.
pub fn new_client() -> Client {
    Client {
        phase: Phase::Waiting,
        me: Player::Green,
        game: new_game(Player::Green),
        latest: None,
        age: 0,
        mouse: None,
        pause: 0,
    }
}

/// Moves the animation on, and lets the bot take its turn.
pub fn tick(client: Client) -> Client {
    let client = Client { age: client.age + 1, pause: client.pause.saturating_sub(1), ..client };
    let is_bots_turn = client.phase == Phase::Practising && client.game.turn != client.me;
    if is_bots_turn && client.age >= BOT_DELAY && outcome(&client.game).is_none() {
        let line = choose_line(&client.game);
        draw_line(client, line)
    } else {
        client
    }
}

/// Follows the mouse, and turns a click into a request.
pub fn handle_mouse(client: Client, x: f64, y: f64, event: MouseEvent) -> Package<Client> {
    let client = Client { mouse: Some(make_posn(x, y)), ..client };
    match event {
        MouseEvent::ButtonDown => click(client),
        MouseEvent::Leave => Client { mouse: None, ..client }.into(),
        _ => client.into(),
    }
}

/// Asks for another game when Enter is pressed.
pub fn handle_key(client: Client, key: Key) -> Package<Client> {
    if key == Key::Enter && (shows_result(&client) || client.phase == Phase::Waiting) {
        ask_for_game(client)
    } else {
        client.into()
    }
}

/// Does to the copy of the game what the server did to its own.
pub fn receive(client: Client, news: ToClient) -> Client {
    match news {
        ToClient::StartGame { you, opener } => {
            let pause = if has_board(&client) { PAUSE } else { 0 };
            Client {
                phase: Phase::Playing,
                me: you,
                game: new_game(opener),
                latest: None,
                pause,
                ..client
            }
        }
        ToClient::Place(player, line) => {
            let game = place_line(client.game, player, line);
            Client { game, latest: Some((player, line)), age: 0, ..client }
        }
        ToClient::Rematch(player) => {
            Client { game: Game { wants_rematch: Some(player), ..client.game }, ..client }
        }
        ToClient::RivalLeft => Client { phase: Phase::Deserted, ..client },
    }
}

/// Waits for a rival, now that the server has let it in.
pub fn connect(client: Client) -> Client {
    if is_offline(&client) { Client { phase: Phase::Waiting, ..client } } else { client }
}

/// Whether it is still looking for a server.
pub fn is_offline(client: &Client) -> bool {
    client.phase == Phase::Offline
}

/// Notes that the connection is gone.
pub fn disconnect(client: Client) -> Client {
    let phase = match client.phase {
        Phase::Waiting | Phase::Practising | Phase::Offline => Phase::Offline,
        Phase::Playing | Phase::CutOff => Phase::CutOff,
        Phase::Deserted => Phase::Deserted,
    };
    Client { phase, ..client }
}

/// Asks for the line or the game that the mouse is on.
fn click(client: Client) -> Package<Client> {
    let offers_game = shows_result(&client) || client.phase == Phase::Waiting;
    match lit_line(&client) {
        Some(line) if client.phase == Phase::Practising => draw_line(client, line).into(),
        Some(line) => make_package(client, ToServer::Place(line)),
        None if offers_game && client.mouse.is_some_and(is_on_button) => ask_for_game(client),
        None => client.into(),
    }
}

/// Asks the rival for another game. With no rival, it begins one against the bot.
fn ask_for_game(client: Client) -> Package<Client> {
    if client.phase == Phase::Playing {
        make_package(client, ToServer::Rematch)
    } else {
        Client { phase: Phase::Practising, mouse: client.mouse, pause: PAUSE, ..new_client() }
            .into()
    }
}

/// Makes a move of the game against the bot, for whoever has the turn.
fn draw_line(client: Client, line: Line) -> Client {
    let news = ToClient::Place(client.game.turn, line);
    receive(client, news)
}

/// Whether it has a game, against a rival or the bot.
pub fn has_board(client: &Client) -> bool {
    client.phase == Phase::Playing || client.phase == Phase::Practising
}

/// The line under the mouse, if this player may draw it now.
pub fn lit_line(client: &Client) -> Option<Line> {
    let line = line_at(client.mouse?)?;
    let may_draw =
        has_board(client) && client.pause == 0 && is_legal(&client.game, client.me, line);
    may_draw.then_some(line)
}

/// Whether the result is on the screen, with its offer of another game.
pub fn shows_result(client: &Client) -> bool {
    has_board(client) && outcome(&client.game).is_some() && client.age >= RESULT_DELAY
}
