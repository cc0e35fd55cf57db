//! The pairing server of the network tests. It relays numbers and strings, and obeys orders.

use universe::prelude::*;

#[derive(Message)]
enum Request {
    Panic,
    /// Sends both worlds the numbers below this, and drops them.
    CountAndDrop(u32),
    #[message(untagged)]
    Number(u64),
    #[message(untagged)]
    Text(String),
}

fn main() {
    let has = |option: &str| std::env::args().any(|argument| argument == option);
    let server = pairing(|| ())
        .on_start(|()| Bundle::from(()).send(Seat::First, "p1").send(Seat::Second, "p2"))
        .on_msg(obey)
        .on_disconnect(|(), seat| Bundle::from(()).send(seat.other(), "alone"))
        .into_universe()
        .port(0)
        .public(has("--public"));
    if has("--saves") { server.remember("answer", |_| 42) } else { server }.run();
    println!("the server has stopped");
}

fn obey(_game: (), from: Seat, request: Request) -> Bundle<(), Seat> {
    let both = [from, from.other()];
    match request {
        Request::Panic => panic!("as ordered"),
        Request::CountAndDrop(count) => {
            make_bundle((), (0..count).flat_map(|n| both.map(|to| make_mail(to, n))), both)
        }
        relayed => Bundle::from(()).send(from.other(), relayed),
    }
}
