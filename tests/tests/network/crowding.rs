//! One address that takes every connection it can. Only Linux has a second loopback address.

use std::net::SocketAddr;
use std::process::Command;

use socket2::{Domain, Socket, Type};

use super::Peer;
use super::class::{Class, SERVER, plays_on, plays_on_in_a_crowd};

/// Registers worlds from 127.0.0.2 until one is turned away.
fn fill(class: &Class) -> Vec<Peer> {
    let mut crowd = Vec::new();
    loop {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, 2], 0)).into()).unwrap();
        socket.connect(&SocketAddr::from(([127, 0, 0, 1], class.port)).into()).unwrap();
        let mut world = Peer::new(socket.into());
        world.send("(REGISTER ((name \"Greedy\")))\n");
        if world.hear().is_none() {
            return crowd;
        }
        crowd.push(world);
    }
}

/// Lets a pair from 127.0.0.1 join a full server, and gives all who are there.
fn join_despite(mut crowd: Vec<Peer>, class: &Class) -> Vec<Peer> {
    let pair = Peer::pair(class.port, ["Ed", "Flo"]);
    class.logs(" left: ", "the server is full, and 127.0.0.2 has the most connections");
    crowd[0].expect("\"p1\"");
    crowd[1].say(7);
    crowd[0].expect(7);
    crowd.extend(pair);
    crowd
}

#[test]
fn with_no_file_descriptors_left_the_address_with_the_most_gives_way() {
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -n 40 && exec \"$0\"", SERVER]);
    plays_on(&mut limited, |class| join_despite(fill(class), class));
}

#[test]
#[ignore = "needs 10,100 file descriptors"]
fn at_ten_thousand_connections_the_address_with_the_most_gives_way() {
    plays_on_in_a_crowd(|class| {
        let crowd = fill(class);
        assert_eq!(crowd.len(), 9998);
        join_despite(crowd, class)
    });
}
