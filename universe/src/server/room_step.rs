//! What each event does to a server with rooms: it calls one room's handler, and applies the result.

use std::fmt::Debug;

use universe_base::status::with_detail;
use universe_engine::program::{Checked, Failure, Remark, receive};
use universe_sexp::api::Sexp;

use super::lobby::RoomId;
use super::{Bundle, Clause, IWorld, Lobby, Mail, Pairing};

/// What came of one room's handler.
type RoomResult<G, S> = Result<Bundle<G, S>, Failure>;

impl<G: Debug + 'static, S> Pairing<G, S> {
    pub(super) fn arrive(&self, mut lobby: Lobby<G>, world: IWorld) -> Bundle<Lobby<G>> {
        let Some(room) = lobby.admit(world) else { return lobby.into() };
        let line = match &lobby.room(room).worlds[..] {
            [first, others @ ..] if !others.is_empty() => format!("{first} plays {}", list(others)),
            _ => format!("{world} plays alone"),
        };
        let mut bundle = Bundle::from(lobby).log(line);
        let result = in_room(&mut bundle.state, room, || {
            let game = self.new_game.call(|new_game| new_game())?;
            call(&self.on_start, game, ())
        });
        self.apply(&mut bundle, room, result);
        bundle
    }

    pub(super) fn receive(
        &self,
        lobby: Lobby<G>,
        world: IWorld,
        message: &Sexp,
    ) -> Bundle<Lobby<G>> {
        let mut bundle = Bundle::from(lobby);
        let Some(chair) = bundle.state.chair_of(&world) else {
            return match &self.reply_while_waiting {
                Some(reply) => bundle.send(world, reply),
                None => bundle,
            };
        };
        let mut game = Checked::new(bundle.state.take_game(chair.room));
        let seat = (self.seats.name)(chair.seat);
        let received = in_room(&mut bundle.state, chair.room, || {
            receive(&self.on_msg, &mut game, (seat, &world, message), &mut bundle.log)
        });
        let result = match received {
            Ok(Some(result)) => Ok(result),
            // The message did not fit the handler, so the game is as it was.
            Ok(None) => Ok(game.take().into()),
            Err(failure) => Err(failure),
        };
        self.apply(&mut bundle, chair.room, result);
        bundle
    }

    pub(super) fn leave(&self, lobby: Lobby<G>, world: IWorld) -> Bundle<Lobby<G>> {
        let mut bundle = Bundle::from(lobby);
        if let Some(chair) = bundle.state.remove(&world) {
            let game = bundle.state.take_game(chair.room);
            let seat = (self.seats.name)(chair.seat);
            let result =
                in_room(&mut bundle.state, chair.room, || call(&self.on_disconnect, game, seat));
            self.apply(&mut bundle, chair.room, result);
        }
        bundle
    }

    pub(super) fn tick(&self, lobby: Lobby<G>) -> Bundle<Lobby<G>> {
        let mut bundle = Bundle::from(lobby);
        for room in bundle.state.room_ids() {
            let game = bundle.state.take_game(room);
            let result = in_room(&mut bundle.state, room, || call(&self.on_tick, game, ()));
            self.apply(&mut bundle, room, result);
        }
        bundle
    }

    /// Adds what one room's handler did to the server's `bundle`, and closes the room if it is over.
    fn apply(&self, bundle: &mut Bundle<Lobby<G>>, room: RoomId, result: RoomResult<G, S>) {
        let plays_on = match result {
            Ok(result) => self.apply_success(bundle, room, result),
            Err(failure) => {
                let worlds = list(&bundle.state.room(room).worlds);
                bundle.log.push(Remark::Note(format!("the game of {worlds} ends: {failure}")));
                bundle.survived = Some(failure);
                false
            }
        };
        if !plays_on {
            let worlds = bundle.state.close(room);
            bundle.drops.extend(worlds);
        }
    }

    /// Says whether the room plays on.
    fn apply_success(
        &self,
        bundle: &mut Bundle<Lobby<G>>,
        id: RoomId,
        result: Bundle<G, S>,
    ) -> bool {
        bundle.log.extend(result.log);
        let room = bundle.state.room(id);
        room.game = Some(result.state);
        let mut world_at = |seat: S| {
            let (number, last) = ((self.seats.number)(seat), room.worlds.len() - 1);
            if number > last {
                let warning =
                    format!("a handler named seat {number}, but the seats are 0 to {last}");
                bundle.log.push(Remark::Warning(warning));
            }
            room.worlds.get(number).copied()
        };
        bundle.passes_on_to.extend(result.passes_on_to.into_iter().filter_map(&mut world_at));
        for Mail { to, message } in result.mails {
            if let Some(to) = world_at(to) {
                bundle.mails.push(Mail { to, message });
            }
        }
        let dropped: Vec<IWorld> = result.drops.into_iter().filter_map(world_at).collect();
        for world in &dropped {
            bundle.state.remove(world);
        }
        let plays_on = !result.stops && bundle.state.room(id).present >= self.fewest_worlds;
        if plays_on {
            bundle.drops.extend(dropped);
        }
        plays_on
    }
}

/// Does `work`, so that a report of a handler that gets stuck in it names the room.
fn in_room<G, T>(lobby: &mut Lobby<G>, room: RoomId, work: impl FnOnce() -> T) -> T {
    let worlds = &lobby.room(room).worlds;
    with_detail(&|| format!("the room: {}", list(worlds)), work)
}

fn call<G, A, S>(clause: &Clause<G, A, S>, game: G, data: A) -> RoomResult<G, S> {
    match clause {
        Some(handler) => handler.call(|handle| handle(game, data)),
        None => Ok(game.into()),
    }
}

/// Like "A, B and C".
fn list(worlds: &[IWorld]) -> String {
    let names: Vec<String> = worlds.iter().map(IWorld::to_string).collect();
    match &names[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
