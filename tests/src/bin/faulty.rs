//! Programs with the bugs that beginners write: `faulty NAME`. With `simulate` after the name, it
//! is simulated for ten ticks instead.

use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::hint::black_box;
use std::rc::Rc;
use std::thread::sleep;
use std::time::Duration;

use universe::prelude::*;

#[derive(Clone, Debug)]
enum List {
    Empty,
    Cons(Posn, Box<List>),
}

fn list_of(length: u32) -> List {
    let mut list = List::Empty;
    for n in 0..length {
        list = List::Cons(make_posn(n, n), Box::new(list));
    }
    list
}

fn move_all(list: List) -> List {
    match list {
        List::Empty => List::Empty,
        List::Cons(first, rest) => List::Cons(first + make_posn(1, 0), Box::new(move_all(*rest))),
    }
}

#[derive(Clone, Debug, Default)]
struct Tree(Vec<Rc<RefCell<Tree>>>);

fn tree_with_a_cycle() -> Tree {
    let node = Rc::new(RefCell::new(Tree::default()));
    node.borrow_mut().0.push(node.clone());
    Tree(vec![node])
}

/// It takes no memory, but would print 4^30 leaves.
fn shared_tree() -> Tree {
    let mut tree = Tree::default();
    for _ in 0..30 {
        let shared = Rc::new(RefCell::new(tree));
        tree = Tree(vec![shared; 4]);
    }
    tree
}

#[derive(Clone)]
struct Unprintable;

impl Debug for Unprintable {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        panic!("no words")
    }
}

#[derive(Debug)]
struct Uncopyable;

impl Clone for Uncopyable {
    fn clone(&self) -> Uncopyable {
        panic!("no copies")
    }
}

fn loop_at_three(n: u32) -> u32 {
    while black_box(n) == 3 {}
    n + 1
}

/// Its base case is missed by an odd number.
fn halve(n: i64) -> i64 {
    if n == 0 { 0 } else { 1 + black_box(halve(n - 2)) }
}

/// It has no base case, and each call takes memory too.
fn rings(radius: f64) -> Image {
    let ring = circle(radius.abs() % 50.0, Outline, RED);
    if radius.is_nan() { ring } else { overlay([ring, rings(radius - 1.0)]) }
}

fn sum_to(n: u64) -> u64 {
    if n == 0 { 0 } else { n + black_box(sum_to(n - 1)) }
}

fn think(n: u32) -> u32 {
    sleep(Duration::from_millis(100));
    n + 1
}

fn think_long(n: u32) -> u32 {
    sleep(Duration::from_secs(5));
    n + 1
}

fn sleep_for_ever() -> ! {
    loop {
        sleep(Duration::from_secs(1));
    }
}

fn hang_at_a_key(_: u32, _: Key) -> u32 {
    sleep_for_ever()
}

fn hang_at_thirteen(game: u32, _: Seat, number: u32) -> u32 {
    if number == 13 { sleep_for_ever() } else { game }
}

/// Takes 1,100 MiB in small pieces, and keeps them.
fn hoard(_: u32) -> u32 {
    let _pieces = black_box(vec![vec![1_u8; 4096]; 1100 << 8]);
    sleep_for_ever()
}

/// Decodes one large picture after another. A byte after its end makes each a new file.
fn slides() -> BigBang<u32> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slide.png");
    save_image(&square(1500, Solid, RED), &path);
    let file = std::fs::read(path).unwrap();
    plain(0).on_tick(move |n: u32| {
        for copy in 0..10_000_u32 {
            let _ = bitmap(&[&file[..], &copy.to_le_bytes()].concat());
        }
        n
    })
}

/// Ticks a hundred times a second, and never looks at the world.
fn plain<W: Clone + Debug + 'static>(world: W) -> BigBang<W> {
    big_bang(world).ticks_per_second(100).to_draw(|_| empty_scene(50, 50))
}

/// Panics at its fourth tick.
fn crashing<W: Clone + Debug + 'static>(world: W) -> BigBang<(u32, W)> {
    plain((3_u32, world)).on_tick(|(n, world)| (n.checked_sub(1).expect("too low"), world))
}

fn start<W: Clone + Debug + 'static>(program: BigBang<W>) {
    match std::env::args().nth(2).as_deref() {
        Some("simulate") => _ = simulate(program).ticks(10),
        // A project from `cargo universe new` gives `main` the stack to drop a long list there too.
        _ if cfg!(windows) => std::mem::forget(program.run()),
        _ => _ = program.run(),
    }
}

fn main() {
    match std::env::args().nth(1).unwrap_or_default().as_str() {
        "loop" => start(plain(0).name("Spinner").on_tick(loop_at_three)),
        "loop-in-a-server" => _ = universe(0).port(0).on_tick(loop_at_three).run(),
        "loop-for-the-monkey" => monkey(|| plain(0).on_tick(loop_at_three)).run(),
        "no-base-case" => start(plain(8).on_tick(halve)),
        "no-base-case-in-drawing" => start(big_bang(9.0).to_draw(|radius| rings(*radius))),
        "deep" => println!("{}", plain(0).on_tick(|_| stop_with(sum_to(1_000_000))).run()),
        "long-list" => start(plain(list_of(100_000)).on_tick(move_all).tick_limit(3)),
        "crash-with-a-list" => start(crashing(list_of(100_000))),
        "crash-with-a-cycle" => start(crashing(tree_with_a_cycle())),
        "crash-with-a-shared-tree" => start(crashing(shared_tree())),
        "crash-with-no-debug" => start(crashing(Unprintable)),
        "no-clone" => start(plain(Uncopyable)),
        "logged-cycle" => {
            start(plain(tree_with_a_cycle()).on_tick(|it| it).state(true).tick_limit(1))
        }
        "one-bad-picture" => {
            start(
                big_bang(0_i32).on_tick(|n| n + 1).to_draw(|n| circle((n - 3).abs() - 1, 9, RED)),
            );
        }
        "slow" => start(big_bang(0).on_tick(think).to_draw(|_| empty_scene(50, 50))),
        "slow-once" => start(plain(0).on_tick(think_long).tick_limit(1)),
        "slides" => start(slides()),
        "hoard" => start(plain(0).on_tick(hoard)),
        "hang-at-a-key" => start(plain(0).name("Stuck").on_key(hang_at_a_key)),
        "hang-in-a-room" => {
            _ = pairing(|| 0).on_msg(hang_at_thirteen).into_universe().port(0).run()
        }
        "large" => {
            let tick = |mut world: Vec<u8>| {
                world[0] = world[0].wrapping_add(1);
                world
            };
            simulate(big_bang(vec![1_u8; 40 << 20]).on_tick(tick)).ticks(1_000_000);
        }
        name => panic!("there is no faulty program called {name:?}"),
    }
}
