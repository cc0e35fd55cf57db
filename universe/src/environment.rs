//! The `UNIVERSE_` environment variables.

use std::num::NonZeroU64;
use std::path::PathBuf;

use universe_engine::error::Error;

use crate::system;

/// What the environment asks of every program. An empty variable counts as unset.
pub(crate) struct Environment {
    pub seed: Option<u64>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub page: Option<PathBuf>,
    pub headless: bool,
    /// The seconds after which a handler that has not returned ends the process.
    pub time_limit: Option<f64>,
    /// How many runs the monkey plays, in place of a person.
    pub monkey: Option<NonZeroU64>,
    pub mute: bool,
    /// The folder for saved data.
    pub data: Option<PathBuf>,
    /// The folder that `cargo universe watch` shares with the program.
    pub watch: Option<PathBuf>,
    /// Under `cargo universe host`, only the launch's server runs.
    pub hosting: Option<Hosting>,
    /// In a page that a server has welcomed, only the world at this place does.
    pub visitor: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Hosting {
    pub is_public: bool,
    /// It takes the place of the server's own.
    pub port: Option<u16>,
}

impl Environment {
    pub fn read() -> Result<Environment, Error> {
        let switch = |value: &str| match value.to_ascii_lowercase().as_str() {
            "1" | "true" | "yes" => Some(true),
            "0" | "false" | "no" => Some(false),
            _ => None,
        };
        let seed = parse("UNIVERSE_SEED", "a whole number, 0 or more", |text| text.parse().ok())?;
        let rule = "a number of runs, 1 or more";
        let monkey = parse("UNIVERSE_MONKEY", rule, |text| text.parse().ok())?;
        let is_public = parse("UNIVERSE_HOST_PUBLIC", "1 or 0", switch)?;
        let port = parse("UNIVERSE_HOST_PORT", "a port", |text| text.parse().ok())?;
        Ok(Environment {
            // The monkey goes the same way each time.
            seed: seed.or(monkey.and(Some(1))),
            monkey,
            time_limit: time_limit()?,
            record: path("UNIVERSE_RECORD"),
            replay: path("UNIVERSE_REPLAY"),
            gif: path("UNIVERSE_GIF"),
            page: path("UNIVERSE_PAGE"),
            headless: parse("UNIVERSE_HEADLESS", "1 or 0", switch)?.unwrap_or(false),
            mute: parse("UNIVERSE_MUTE", "1 or 0", switch)?.unwrap_or(false),
            data: path("UNIVERSE_DATA"),
            watch: path("UNIVERSE_WATCH"),
            hosting: is_public.map(|is_public| Hosting { is_public, port }),
            visitor: parse("UNIVERSE_VISITOR", "a place", |text| text.parse().ok())?,
        })
    }

    pub fn is_hosted() -> bool {
        Environment::read().is_ok_and(|environment| environment.hosting.is_some())
    }
}

pub(crate) fn time_limit() -> Result<Option<f64>, Error> {
    let seconds = |text: &str| text.parse().ok().filter(|seconds| *seconds > 0.0);
    parse("UNIVERSE_TIME_LIMIT", "a number of seconds above 0", seconds)
}

fn path(variable: &str) -> Option<PathBuf> {
    system::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn parse<T>(
    variable: &str,
    rule: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Error> {
    let value = system::var_os(variable).unwrap_or_default().to_string_lossy().into_owned();
    match value.trim() {
        "" => Ok(None),
        text => read(text)
            .map(Some)
            .ok_or_else(|| Error::usage(format!("{variable} must be {rule}, but it is {value:?}"))),
    }
}
