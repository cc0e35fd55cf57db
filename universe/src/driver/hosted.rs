//! A hosted launch is spread over machines: its server runs on one, and each visitor has one world.

use std::process;

use universe_engine::error::Error;
use universe_engine::event::ProgramId;
use universe_engine::program::Machine;

use crate::environment::Environment;
use crate::programs::ProgramList;
use crate::protocol::Fact;

/// The one program that runs here, if the launch is hosted.
pub(super) fn own_part(
    programs: &ProgramList,
    environment: &Environment,
) -> Result<Option<ProgramId>, Error> {
    let places = |is_wanted: fn(&dyn Machine) -> bool| -> Vec<ProgramId> {
        let wanted = programs.iter().enumerate().filter(|(_, program)| is_wanted(*program));
        wanted.map(|(place, _)| ProgramId(place)).collect()
    };
    let servers = places(|program| program.server_settings().is_some());
    let players = places(|program| {
        program.world_settings().is_some_and(|it| it.host.is_some() && !it.headless)
    });
    if let Some(place) = environment.visitor {
        let is_split = !servers.is_empty() && !players.is_empty();
        return Ok(is_split.then(|| players[place % players.len()]));
    }
    if environment.hosting.is_none() {
        if programs.iter().filter_map(Machine::world_settings).any(|world| world.is_shared) {
            Fact::IsShared.tell();
        }
        return Ok(None);
    }
    let problem = match (&servers[..], &players[..]) {
        ([server], [_, ..]) => return Ok(Some(*server)),
        ([], []) => {
            Fact::HasNoServer.tell();
            process::exit(0);
        }
        ([], _) => "this program's world joins a server, but it starts none",
        ([_], []) => "this program has a server, but no world with a window that joins it",
        _ => "this program has several servers",
    };
    Err(Error::usage(format!(
        "it cannot be hosted, as {problem}. Give `main` one `launch_many_worlds((server, world))`"
    )))
}
