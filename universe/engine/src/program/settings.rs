//! The clauses that are values rather than handlers.

use std::net::IpAddr;
use std::path::PathBuf;
use std::rc::Rc;

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_sexp::MOST_BYTES;

use super::{Handler, HandlerName, State};
use crate::error::Error;
use crate::event::Key;

/// The port of a server, and of the worlds that look for it, unless they name another.
///
/// ```
/// assert_eq!(universe::DEFAULT_PORT, 4567);
/// ```
pub const DEFAULT_PORT: u16 = 4567;

/// A width and a height, in whole pixels.
pub type Size = (usize, usize);

/// The keys that a phone shows as buttons, each with its label.
pub type TouchButtons = Vec<(Key, String)>;

type ButtonsOf = dyn Fn(&dyn State) -> TouchButtons;

/// How a world's window is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DisplayMode {
    /// An ordinary window, which starts at the size of the scene.
    #[default]
    Normal,
    /// The whole display, with no title bar.
    Fullscreen,
}

/// What both worlds and servers have.
#[derive(Clone, Default)]
pub struct Settings {
    pub tick_period: Option<f64>,
    pub tick_limit: Option<u64>,
    pub port: Option<u16>,
    pub message_limit: Option<usize>,
    pub log_states: bool,
    pub keep_history: bool,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    /// Each handler that was given, in order.
    pub handlers: Vec<HandlerName>,
    /// The argument of a `tick_rate` that was probably meant as ticks a second.
    pub doubtful_tick_rate: Option<f64>,
}

#[derive(Clone, Default)]
pub struct WorldSettings {
    pub name: Option<String>,
    pub host: Option<String>,
    pub room: Option<String>,
    /// Whether it is one player of a shared world, whose ticks come from its relay.
    pub is_shared: bool,
    pub size: Option<Size>,
    pub close_after: Option<f64>,
    pub display_mode: DisplayMode,
    pub headless: bool,
    pub share_keys: bool,
    pub no_inspector: bool,
    pub has_pad: bool,
    pub ignores_repeats: bool,
    pub mute_key: Option<Key>,
    pub gif: Option<PathBuf>,
    pub touch_keys: Option<Vec<Key>>,
    pub touch_buttons: Option<Handler<ButtonsOf>>,
}

#[derive(Clone, Default)]
pub struct ServerSettings {
    pub name: Option<String>,
    pub public: bool,
    pub address: Option<IpAddr>,
    pub report_port: Option<Rc<dyn Fn(u16)>>,
    pub page: Option<PathBuf>,
    pub log_traffic: bool,
    pub restart_when_empty: bool,
    /// Whether it has a `remember` clause. Its saved data is of one game, so it has no rooms.
    pub saves: bool,
}

impl Settings {
    /// Seconds from one tick to the next.
    pub fn tick_period(&self) -> f64 {
        self.tick_period.unwrap_or(1.0 / 28.0)
    }

    pub fn port(&self) -> u16 {
        self.port.unwrap_or(DEFAULT_PORT)
    }

    /// Whether this world looks for a server with the settings `server`, if both run together.
    pub fn joins(&self, server: &Settings) -> bool {
        self.port() == server.port() || (self.port.is_none() && server.port == Some(0))
    }

    pub fn message_limit(&self) -> usize {
        self.message_limit.unwrap_or(MOST_BYTES)
    }

    /// Notes that `handler` is given to `clause`.
    pub fn name_handler<F>(&mut self, clause: &'static str, handler: &F) -> HandlerName {
        let name = HandlerName::of(clause, handler);
        self.handlers.push(name);
        name
    }

    /// A clause has one handler, so a second would silently take the place of the first.
    pub(crate) fn refuse_repeated_clause(&self) -> Result<(), Error> {
        let plain = |handler: &HandlerName| handler.clause().trim_end_matches("_with_reason");
        for (index, first) in self.handlers.iter().enumerate() {
            let clause = plain(first);
            if self.handlers[index + 1..].iter().any(|later| plain(later) == clause) {
                return Err(Error::usage(format!(
                    "{clause} is given twice, and {first} would never run. \
                     Give {clause} one function that does the work of both"
                )));
            }
        }
        Ok(())
    }

    #[track_caller]
    pub fn set_ticks_per_second(&mut self, ticks: impl Number) {
        let ticks = ticks.to_f64();
        let (rule, fits) = ("above 0, and a million at most", ticks > 0.0 && ticks <= 1e6);
        let ticks = Arguments("ticks_per_second").check("ticks", rule, ticks, fits);
        (self.tick_period, self.doubtful_tick_rate) = (Some(1.0 / ticks), None);
    }

    #[track_caller]
    pub fn set_tick_rate(&mut self, seconds: impl Number) {
        let seconds = seconds.to_f64();
        let (rule, fits) = ("0.000001 or more", seconds >= 1e-6);
        if seconds == 0.0 {
            let cure = "0. In whole numbers 1 / 60 is 0: write `.ticks_per_second(60)`";
            Arguments("tick_rate").refuse("seconds", rule, &format_args!("{cure}"));
        }
        self.doubtful_tick_rate = (seconds >= 10.0).then_some(seconds);
        self.tick_period = Some(Arguments("tick_rate").check("seconds", rule, seconds, fits));
    }

    #[track_caller]
    pub fn set_tick_limit(&mut self, ticks: impl Number) {
        self.tick_limit = Some(Arguments("tick_limit").count("ticks", ticks, 0));
    }

    #[track_caller]
    pub fn set_message_limit(&mut self, bytes: impl Number) {
        self.message_limit = Some(Arguments("message_limit").count("bytes", bytes, 1) as usize);
    }
}

impl ServerSettings {
    /// Whether it listens on localhost alone.
    pub fn is_private(&self) -> bool {
        !self.public && self.address.is_none()
    }
}

impl WorldSettings {
    /// The host of its server, if it registers.
    pub fn host(&self) -> Option<&str> {
        self.host.as_deref().map(str::trim)
    }

    pub fn registers_on_this_machine(&self) -> bool {
        let Some(host) = self.host() else { return false };
        host.eq_ignore_ascii_case("localhost")
            || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    }
}
