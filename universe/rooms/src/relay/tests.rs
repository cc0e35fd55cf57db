use super::*;
use crate::greeting::Wish;

/// A relay, and all that it has sent.
struct Bench(Relay, Post);

impl Bench {
    fn new() -> Bench {
        Bench(Relay::new(Generator::new(1)), Post::default())
    }

    /// A page comes, and asks for a game of two with a tick each second.
    fn join(&mut self, guest: GuestId, ticket: &str, code: &str) -> String {
        self.knock(guest, ticket, code, Wish::Either);
        self.say(guest, "(hello 1 2)");
        self.heard(guest)
    }

    fn knock(&mut self, guest: GuestId, ticket: &str, code: &str, wish: Wish) {
        let knock =
            Knock { code: code.into(), ticket: Some(ticket.into()), wish, ..Knock::default() };
        self.0.arrive(guest, ticket, knock, &mut self.1);
    }

    fn say(&mut self, guest: GuestId, text: &str) {
        self.0.hear(guest, &text.parse().unwrap(), &mut self.1);
    }

    /// Only the `awake` say anything meanwhile.
    fn wait(&mut self, seconds: u32, awake: &[GuestId]) {
        for _ in 0..seconds {
            awake.iter().for_each(|guest| self.say(*guest, "nothing"));
            self.0.advance(1.0, &mut self.1);
        }
    }

    /// What `guest` has got since this was last asked, on one line.
    fn heard(&mut self, guest: GuestId) -> String {
        let mail = self.1.mail.extract_if(.., |mail| mail.0 == guest).flat_map(|mail| mail.1);
        String::from_utf8(mail.collect()).unwrap().replace('\n', " ")
    }
}

#[test]
fn a_latecomer_gets_the_log_and_a_full_game_for_anyone_is_followed_by_another() {
    let mut bench = Bench::new();
    bench.join(1, "a", "");
    bench.wait(3, &[1]);
    bench.say(1, "(act 0 jump)");
    assert!(
        bench.join(2, "b", "").contains(r#"(past (join 0 "a") 3 (act 0 0 jump) 0 ) (join 1 "b")"#)
    );
    assert!(bench.join(3, "c", "").contains(r#"(past 0 ) (join 0 "c")"#));
}

#[test]
fn a_room_is_only_for_its_code_and_refuses_with_the_cause() {
    let mut bench = Bench::new();
    bench.join(1, "a", "ROOM");
    assert!(!bench.join(2, "b", "").contains(r#""a""#));
    assert!(bench.join(3, "c", "ROOM").contains(r#"(join 0 "a")"#));
    assert!(bench.join(4, "d", "ROOM").contains("RoomIsFull"));
    bench.knock(5, "e", "ROOM", Wish::New);
    bench.knock(6, "f", "RUOM", Wish::Known);
    assert!(bench.heard(5).contains("CodeIsTaken") && bench.heard(6).contains("NoSuchRoom"));
    assert_eq!(bench.1.drops, [4, 5, 6]);
}

#[test]
fn a_silent_page_stalls_nobody_and_its_seat_is_kept_for_a_while() {
    let mut bench = Bench::new();
    bench.join(1, "a", "");
    bench.join(2, "b", "");
    bench.heard(1);
    bench.wait(25, &[1]);
    let heard = bench.heard(1);
    assert_eq!((heard.matches("1 ").count(), &bench.1.drops[..]), (25, &[2][..]));
    assert!(heard.contains("(away 1)") && heard.contains("Lost"));

    let back = bench.join(3, "b", "");
    assert!(back.contains(r#""isBack":true"#) && back.contains(r#"(welcome 1 "b""#));
    assert!(!bench.heard(1).contains("join"));
    bench.0.leave(3, &mut bench.1);
    bench.wait(32, &[1]);
    assert!(bench.heard(1).contains("(leave 1)"));
    bench.wait(45, &[]);
    assert!(bench.0.is_empty());
}

#[test]
fn a_second_page_with_a_ticket_takes_the_seat() {
    let mut bench = Bench::new();
    bench.join(1, "a", "");
    assert!(bench.join(2, "a", "").contains("(welcome 0"));
    bench.say(1, "(act 0 jump)");
    assert!(bench.heard(1).contains("moved") && !bench.heard(2).contains("jump"));
}

#[test]
fn a_flood_costs_its_sender_the_seat_and_a_long_log_only_the_latecomers() {
    let mut bench = Bench::new();
    bench.join(1, "a", "FAST");
    (0..=2000).for_each(|_| bench.say(1, "(act 0 jump)"));
    assert!(bench.heard(1).contains("TooFast") && bench.0.is_empty());

    bench.join(2, "b", "LONG");
    let act = format!("(act 0 {})", "x".repeat(180));
    for _ in 0..200 {
        (0..190).for_each(|_| bench.say(2, &act));
        bench.wait(1, &[]);
        assert!(bench.heard(2).contains("(act 0 0 x"));
    }
    assert!(bench.join(3, "c", "LONG").contains("TooLate"));
    assert_eq!(bench.0.rooms[&2].log.bytes(), 0);
}

#[test]
fn there_are_no_more_rooms_than_the_limit_and_no_faster_clock() {
    let mut bench = Bench::new();
    for guest in 0..=MOST_ROOMS as u64 {
        bench.knock(guest, &guest.to_string(), &guest.to_string(), Wish::Either);
    }
    assert!(bench.heard(MOST_ROOMS as u64).contains("TooManyRooms"));
    bench.say(0, "(hello 0 2)");
    bench.heard(0);
    bench.wait(1, &[]);
    assert_eq!(bench.heard(0), "1 ".repeat(120));
}

#[test]
fn nobody_joins_a_game_that_is_over() {
    let mut bench = Bench::new();
    bench.join(1, "a", "ROOM");
    bench.say(1, "over");
    assert!(bench.join(2, "b", "ROOM").contains("(past 0 )"));
}
