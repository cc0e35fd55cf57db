//! Rooms of four at a shared world's relay, beside the bare relay, and the time to join a long game.

#[path = "../../../../universe/examples/sumo/rules.rs"]
#[allow(dead_code, reason = "the rest is for drawing")]
mod sumo;

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use tests::{Connection, Process, example, wait_until, workspace};
use universe::prelude::*;
use universe::shared::*;

use crate::usage::Usage;
use crate::wire::Wire;

pub const ROOM_SIZE: usize = 4;
const ROOMS: usize = 100;
const RUNS: usize = 5;
const RUN: Duration = Duration::from_secs(3);
/// What each player sends in one second: four keys, a check, and half as many beats of the door.
const SECOND: [&str; 6] = [
    "(act 1 (key \"left\"))\n",
    "(act 2 (release \"left\"))\n",
    "(check 28 1234567)\n",
    "(act 3 (key \"up\"))\n",
    "(act 4 (release \"up\"))\n",
    "(universe-door here)\n",
];

struct Rooms {
    server: Process,
    players: Vec<TcpStream>,
}

impl Rooms {
    fn ours() -> Rooms {
        let free = TcpListener::bind("127.0.0.1:0").and_then(|socket| socket.local_addr());
        let port = free.expect("a port is free").port();
        let mut command = Command::new(example("sumo"));
        command.env("UNIVERSE_PAGE", workspace().join("tests/tests/network/page.html"));
        command.env("UNIVERSE_HOST_PUBLIC", "0").env("UNIVERSE_HOST_PORT", port.to_string());
        let server = Process::start(&mut command);
        wait_until(|| server.stderr(), || TcpStream::connect(("127.0.0.1", port)).ok());
        Rooms::fill(server, port)
    }

    fn bare() -> Rooms {
        let mut command = Command::new(env::current_exe().expect("this program has a path"));
        let server = Process::start(command.arg("--be-relay-for-rooms"));
        let port = server.port();
        Rooms::fill(server, port)
    }

    fn fill(server: Process, port: u16) -> Rooms {
        let join = |number: usize| {
            let (mut page, room) = (Connection::<true>::connect(port), number / ROOM_SIZE);
            page.say(format!("(REGISTER ((name P) (room \"{room}\") (ticket \"{number}\")))"));
            page.expect("(OKAY)");
            page.say(format!("(hello {} 8)", 1.0 / 28.0));
            let stream = page.stream().try_clone().expect("it is open");
            stream.set_nonblocking(true).map(|()| stream).expect("it is open")
        };
        Rooms { players: (0..ROOMS * ROOM_SIZE).map(join).collect(), server }
    }

    /// Gives the server's share of a core, and the bytes that came each second.
    fn play(&mut self) -> (f64, f64) {
        let mut buffer = vec![0; 1 << 16];
        let mut drain = |player: &mut TcpStream| player.read(&mut buffer).unwrap_or(0);
        self.players.iter_mut().for_each(|player| _ = drain(player));
        let (before, start, mut bytes) = (Usage::of(&self.server), Instant::now(), 0);
        let count = self.players.len();
        let per_second = count * SECOND.len();
        for sent in 0..per_second * RUN.as_secs() as usize {
            let due = Duration::from_secs_f64(sent as f64 / per_second as f64);
            thread::sleep(due.saturating_sub(start.elapsed()));
            let (player, step) =
                (&mut self.players[sent % count], (sent / count + sent) % SECOND.len());
            if step + 1 < SECOND.len() || sent % 4 < 2 {
                let mut frame = Vec::new();
                Wire::WebSocket.write_as_player(SECOND[step].as_bytes(), &mut frame);
                player.write_all(&frame).expect("the server keeps its players");
            }
            bytes += drain(player);
        }
        let seconds = start.elapsed().as_secs_f64();
        let used = Usage::of(&self.server).processor - before.processor;
        (used.as_secs_f64() / seconds, bytes as f64 / seconds)
    }
}

fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

pub fn compare_with_relay() {
    let mut servers = [Rooms::bare(), Rooms::ours()];
    let runs: Vec<_> = (0..RUNS).map(|_| servers.each_mut().map(Rooms::play)).collect();
    let [bare, ours] = [0, 1].map(|index| median(runs.iter().map(|run| run[index].0).collect()));
    println!(
        "{ROOMS} rooms of {ROOM_SIZE}: the bare relay takes {:.1}% of a core and ours {:.1}%, or {:.2} \
         times as much. They send {:.0} and {:.0} bytes a second.",
        bare * 100.0,
        ours * 100.0,
        ours / bare,
        runs[RUNS - 1][0].1,
        runs[RUNS - 1][1].1
    );
}

/// Four play Sumo for ten minutes, with four keys a second each, and then a fifth comes.
pub fn time_a_late_join() {
    let game = shared_world(sumo::first_world()).on_join(sumo::join).on_leave(sumo::leave);
    let game = game.on_key(sumo::press).on_release(sumo::release).on_tick(sumo::tick).players(5);
    let (mut run, mut chance) = (simulate(game), fastrand::Rng::with_seed(1));
    let arrows = [Key::Left, Key::Right, Key::Up, Key::Down];
    let keys: Vec<Key> = (0..10 * 60 * 8).map(|_| arrows[chance.usize(..4)]).collect();
    run.focus(4).disconnect();
    for (index, key) in keys.iter().enumerate() {
        run.focus(index % 4).press(*key).ticks(3 + index % 2).release(*key);
    }
    let seconds = |work: &mut dyn FnMut()| {
        let time = |_| {
            let start = Instant::now();
            work();
            start.elapsed().as_secs_f64()
        };
        median((0..9).map(time).collect())
    };
    let joining = seconds(&mut || _ = run.focus(4).connect().disconnect());
    let handlers = seconds(&mut || {
        let mut world = (0..4).map(Player::sample).fold(sumo::first_world(), sumo::join);
        for (index, key) in keys.iter().enumerate() {
            let player = Player::sample(index % 4);
            world = sumo::press(world, player, *key);
            world = (0..3 + index % 2).fold(world, |world, _| sumo::tick(world));
            world = sumo::release(world, player, *key);
        }
        std::hint::black_box(world);
    });
    println!(
        "Joining ten minutes of Sumo takes {:.1} ms, and its handlers alone {:.1} ms.",
        joining * 1e3,
        handlers * 1e3
    );
}
