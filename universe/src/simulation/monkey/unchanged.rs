//! The monkey at programs that `main` has already built.

use universe_engine::Run;
use universe_engine::recording::Header;
use universe_engine::session::Session;

use super::{Bug, Monkey};
use crate::programs::{ProgramList, StateReader};

/// Plays `runs` times, and gives the run that `main` should go on from: one that came to its end,
/// if any did, so that a menu leads to its game.
///
/// The runs differ only in the monkey's moves, since the first worlds came from `header`'s seed.
/// It has `print` show their warnings, and gives the number of those too.
pub(crate) fn play_unchanged(
    programs: ProgramList,
    header: Header,
    runs: u64,
    print: fn(&str),
) -> Result<(Session, usize), Bug> {
    let first_seed = header.seed.unwrap_or_default();
    let monkey =
        Monkey::new(Box::new(move |_| (programs.copy(), StateReader::none(), header.clone())));
    let played = play(&monkey, first_seed, runs);
    let warnings = monkey.print_warnings(print);
    Ok((played?, warnings))
}

fn play(monkey: &Monkey<()>, first_seed: u64, runs: u64) -> Result<Session, Bug> {
    let has_ended = |session: &Session| session.programs().any(Run::is_stopped);
    let mut chosen = monkey.search(first_seed)?;
    for run in 1..runs {
        let played = monkey.search(first_seed.wrapping_add(run))?;
        if !has_ended(&chosen) {
            chosen = played;
        }
    }
    Ok(chosen)
}
