//! How Rust values look on the wire, held against literal text.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::Debug;

use universe::prelude::*;
use universe::{Complex, Symbol};

fn read<T: FromSexp>(text: &str) -> Result<T, SexpError> {
    T::from_sexp(&text.parse().unwrap())
}

#[track_caller]
fn travels_as<T: ToSexp + FromSexp + PartialEq + Debug>(value: T, text: &str) {
    assert_eq!(value.to_sexp().to_string(), text);
    assert_eq!(read(text), Ok(value));
}

#[track_caller]
fn refusal<T: FromSexp + Debug>(text: &str) -> String {
    read::<T>(text).unwrap_err().to_string()
}

#[derive(Message, Debug, PartialEq)]
#[message(name = "qbposn")]
struct QbPosn {
    row: u8,
    col: u8,
}

#[derive(Message, Debug, PartialEq)]
enum Direction {
    #[message(name = "UL")]
    UpLeft,
    #[message(name = "DR")]
    DownRight,
}

#[derive(Message, Debug, PartialEq)]
enum Cell {
    Countdown(u32),
    Cycling(u32, u32),
}

#[derive(Message, Debug, PartialEq)]
enum Enemy {
    Wanderer(QbPosn),
    Fixer(QbPosn),
}

#[derive(Message, Debug, PartialEq)]
struct World(QbPosn, Direction, QbPosn, Direction, u32, Vec<Vec<Cell>>, Vec<Enemy>);

#[derive(Message, Debug, PartialEq)]
struct Update(World);

#[derive(Message, Debug, PartialEq)]
enum Step {
    Move(Direction),
    Jump(Direction),
}

#[derive(Message, Debug, PartialEq)]
#[message(string)]
enum Notice {
    P1,
    P2,
    #[message(list)]
    Invalid,
}

#[derive(Message, Debug, PartialEq)]
#[message(untagged)]
enum QBert {
    Notice(Notice),
    Update(Update),
    Step(Step),
}

#[test]
fn qbert_messages_have_the_assignments_shapes() {
    travels_as(QBert::Notice(Notice::P1), r#""p1""#);
    travels_as(QBert::Notice(Notice::P2), r#""p2""#);
    travels_as(QBert::Notice(Notice::Invalid), "(invalid)");
    travels_as(QBert::Step(Step::Move(Direction::UpLeft)), "(move UL)");
    travels_as(QBert::Step(Step::Jump(Direction::DownRight)), "(jump DR)");
    let at = |row, col| QbPosn { row, col };
    let board = vec![vec![Cell::Countdown(2)], vec![Cell::Cycling(1, 3), Cell::Countdown(0)]];
    let enemies = vec![Enemy::Wanderer(at(1, 0)), Enemy::Fixer(at(0, 0))];
    let world =
        World(at(0, 0), Direction::UpLeft, at(1, 1), Direction::DownRight, 7, board, enemies);
    travels_as(
        QBert::Update(Update(world)),
        "(update (world (qbposn 0 0) UL (qbposn 1 1) DR 7 \
         (((countdown 2)) ((cycling 1 3) (countdown 0))) \
         ((wanderer (qbposn 1 0)) (fixer (qbposn 0 0)))))",
    );
}

#[test]
fn a_message_that_fits_nothing_is_told_every_shape() {
    assert_eq!(
        refusal::<QBert>("p1"),
        "expected \"p1\", \"p2\", (invalid), (update World), (move Direction) or \
         (jump Direction), but found p1"
    );
}

#[test]
fn a_well_tagged_message_is_told_its_bad_field() {
    assert_eq!(
        refusal::<QBert>("(jump up)"),
        "expected UL or DR for the field of (jump Direction), but found up"
    );
    assert_eq!(
        refusal::<QBert>(
            "(update (world (qbposn 0 0) UL (qbposn 0 0) UL 0 () ((fixer (qbposn 0 -1)))))"
        ),
        "expected an integer from 0 to 255 for `col` in (qbposn row col), but found -1"
    );
    assert_eq!(refusal::<QBert>("(move UL 2)"), "expected (move Direction), but found (move UL 2)");
    assert_eq!(
        refusal::<Cell>("(cycling 1 x)"),
        "expected an integer from 0 to 4294967295 for field 2 of (cycling u32 u32), but found x"
    );
}

#[test]
fn an_error_shows_a_peers_text_escaped_and_cut_short() {
    let hostile = Sexp::symbol(&"\x1b[2J\n\u{202e}".repeat(10_000));
    let error = bool::from_sexp(&hostile).unwrap_err().to_string();
    assert!(error.starts_with(r"expected #t or #f, but found |\u001B[2J\u000A\u202E"), "{error}");
    assert!(error.ends_with('…') && error.len() < 250, "{error}");
}

#[test]
fn guess_my_number_trades_numbers_for_strings() {
    #[derive(Message, Debug, PartialEq)]
    #[message(untagged)]
    struct Guess(u32);
    #[derive(Message, Debug, PartialEq)]
    #[message(string)]
    enum Hint {
        Up,
        Down,
    }
    travels_as(Guess(50), "50");
    travels_as(Hint::Up, r#""up""#);
    travels_as(Hint::Down, r#""down""#);
}

#[derive(Message, Debug, PartialEq)]
#[message(prefab, mutable)]
struct Body {
    size: u32,
    loc: Complex,
}

#[derive(Message, Debug, PartialEq)]
#[message(prefab)]
struct Player {
    id: String,
    body: Body,
    waypoints: Vec<Complex>,
}

#[derive(Message, Debug, PartialEq)]
enum Henry {
    #[message(untagged)]
    Time(f64),
    #[message(untagged)]
    Id(String),
    State(Vec<Player>, Vec<Body>),
    Score(Vec<(String, u32)>),
    Goto(f64, f64),
}

#[test]
fn hungry_henry_has_prefabs_complex_numbers_and_untagged_alternatives() {
    let body = |size, x, y| Body { size, loc: Complex(make_posn(x, y)) };
    let waypoints = vec![Complex(make_posn(10, 0)), Complex(make_posn(0, 5))];
    let player = Player { id: "ann".into(), body: body(45, 1.5, 2.0), waypoints };
    travels_as(
        Henry::State(vec![player], vec![body(15, 3.0, -4.0)]),
        r#"(state (#s(player "ann" #s((body #(0 1)) 45 1.5+2.0i) (10 0+5i))) (#s((body #(0 1)) 15 3-4i)))"#,
    );
    travels_as(Henry::Time(0.25), "0.25");
    travels_as(Henry::Id("ann".into()), r#""ann""#);
    travels_as(Henry::Score(vec![("ann".into(), 3)]), r#"(score (("ann" 3)))"#);
    travels_as(Henry::Goto(100.0, 20.0), "(goto 100 20)");
    assert_eq!(read("3/4"), Ok(Henry::Time(0.75)));
}

#[test]
fn a_prefab_struct_can_extend_another() {
    #[derive(Message, Debug, PartialEq)]
    #[message(prefab)]
    struct Point(i32, i32);
    #[derive(Message, Debug, PartialEq)]
    #[message(prefab)]
    struct Ball(#[message(parent)] Point, u32);
    #[derive(Message, Debug, PartialEq)]
    #[message(prefab)]
    struct Bomb {
        #[message(parent)]
        ball: Ball,
        armed: bool,
        #[message(mutable)]
        fuse: u32,
    }
    travels_as(Ball(Point(1, 2), 3), "#s((ball point 2) 1 2 3)");
    let bomb = Bomb { ball: Ball(Point(1, 2), 3), armed: true, fuse: 9 };
    travels_as(bomb, "#s((bomb #(1) ball 1 point 2) 1 2 3 #t 9)");
    assert_eq!(
        refusal::<Ball>("#s((ball spot 2) 1 2 3)"),
        "expected #s(point i32 i32), but found #s(spot 1 2)"
    );
    assert_eq!(
        refusal::<Body>("#s(body 1 2)"),
        "expected #s((body #(0 1)) size loc), but found #s(body 1 2)"
    );
}

#[test]
fn a_name_goes_in_kebab_case() {
    #[derive(Message, Debug, PartialEq)]
    enum Names {
        GameOver,
        Player2Ready { r#type: u8 },
        HTTPError(),
    }
    travels_as(Names::GameOver, "game-over");
    travels_as(Names::Player2Ready { r#type: 1 }, "(player2-ready 1)");
    travels_as(Names::HTTPError(), "http-error");
}

#[test]
fn variants_may_share_a_tag_if_their_lengths_differ() {
    #[derive(Message, Debug, PartialEq)]
    enum Talk {
        Say(String),
        #[message(name = "say")]
        Whisper(String, u8),
        #[message(untagged)]
        Pair(String, u8),
    }
    travels_as(Talk::Say("hi".into()), r#"(say "hi")"#);
    travels_as(Talk::Whisper("hi".into(), 2), r#"(say "hi" 2)"#);
    travels_as(Talk::Pair("hi".into(), 2), r#"("hi" 2)"#);
    assert!(
        refusal::<Talk>(r#"(say "hi" x)"#).ends_with("field 2 of (say String u8), but found x")
    );
}

#[test]
fn generic_recursive_and_borrowing_types_derive() {
    #[derive(Message, Debug, PartialEq)]
    struct Node<T, const N: usize>(Option<T>, [u8; N], Option<Box<Node<T, N>>>);
    #[derive(Message, Debug, PartialEq)]
    #[message(untagged)]
    enum Tree<T: Clone> {
        Leaf(T),
        Branch(Vec<Tree<T>>),
    }
    #[derive(Message)]
    struct Chat<'a>(&'a str);
    #[derive(Message, Debug)]
    enum Silence {}

    let last = Node(None, [2], None);
    travels_as(Node(Some('a'), [1], Some(Box::new(last))), r"(node #\a (1) (node #f (2) #f))");
    travels_as(Tree::Branch(vec![Tree::Leaf(true), Tree::Branch(vec![])]), "(#t ())");
    travels_as(Some(Tree::Leaf(1)), "1");
    assert_eq!(Chat("hi").to_sexp().to_string(), r#"(chat "hi")"#);
    assert_eq!(refusal::<Silence>("x"), "expected no message, but found x");
}

#[test]
fn the_derive_ignores_a_games_own_ok_and_none() {
    #[derive(Message, Debug, PartialEq)]
    enum Answer {
        Ok,
        None,
        Some(u8),
        #[message(untagged)]
        Err(bool),
    }
    use Answer::*;
    travels_as(vec![Ok, None, Some(1), Err(false)], "(ok none (some 1) #f)");
}

#[test]
fn collections_are_lists() {
    travels_as((), "()");
    travels_as((1, 'x', [true, false]), r"(1 #\x (#t #f))");
    travels_as(VecDeque::from([Some(2), None]), "(2 #f)");
    travels_as(BTreeSet::from([2, 1]), "(1 2)");
    travels_as(BTreeMap::from([(Symbol::from("a"), make_posn(1, 2.5))]), "((a (posn 1 2.5)))");
    assert_eq!(read("((1 2) (1 3))"), Ok(BTreeMap::from([(1, 2)])));
    assert_eq!(refusal::<[u8; 2]>("(1)"), "expected a list of 2 items, but found (1)");
    assert_eq!(refusal::<Option<String>>("#t"), "expected a string or #f, but found #t");
}

#[test]
fn a_whole_float_is_sent_exact() {
    travels_as([3.0, -0.0, 2.5, 1e300], "(3 -0.0 2.5 1e+300)");
    travels_as([0.1_f32, f32::INFINITY], "(0.1 +inf.0)");
    assert_eq!(f32::from_sexp(&7.038531e-26_f32.to_sexp()), Ok(7.038531e-26));
    assert_eq!(Sexp::Float(3.0).to_sexp().to_string(), "3.0");
}

#[test]
fn a_number_fits_any_type_that_holds_it() {
    travels_as((u128::MAX, i128::MIN), &format!("({} {})", u128::MAX, i128::MIN));
    assert_eq!(read("(2.0 4/2 #e1e2)"), Ok([2_u8, 2, 100]));
    assert_eq!(read("(3 1/3 100000000000000000000000)"), Ok([3.0, 1.0 / 3.0, 1e23]));
    assert_eq!(read(&format!("2{0}1/8{0}3", "0".repeat(400))), Ok(0.25));
    for misfit in ["256", "-1", "2.5", "1/2", "+inf.0", "+nan.0", "1e300", "1+2i"] {
        assert!(read::<u8>(misfit).is_err(), "{misfit}");
    }
    assert_eq!(refusal::<f64>("1+2i"), "expected a real number, but found 1+2i");
}

#[test]
fn a_lexpr_value_is_received_only_if_it_is_safe_and_whole() {
    travels_as(lexpr::sexp!((say "hi" 2.0 #t (1))), r#"(say "hi" 2.0 #t (1))"#);
    assert!(lexpr::Value::from_sexp(&vec![0; 1000].to_sexp()).is_ok());
    assert!(lexpr::Value::from_sexp(&vec![0; 1001].to_sexp()).is_err());
    assert!(lexpr::Value::from_sexp(&vec![vec![0; 600]; 600].to_sexp()).is_err());
    assert!(refusal::<lexpr::Value>("(1/2)").contains("no fraction"));
}

#[test]
#[should_panic(
    expected = "must be free of vectors, keywords, #nil and dotted pairs, but it is (1 . 2)"
)]
fn a_lexpr_value_that_racket_would_not_send_is_refused() {
    lexpr::Value::cons(1, 2).to_sexp();
}

#[test]
fn untagged_integers_and_floats_arrive_as_themselves() {
    #[derive(Message, Debug, PartialEq)]
    #[message(untagged)]
    enum Reading {
        Lives(u32),
        Time(f64),
        Place(f64, f64),
        Cell(u8, u8),
    }
    #[derive(Message, Debug, PartialEq)]
    #[message(untagged)]
    enum NoRival {
        Time(f64),
        Name(String),
    }

    travels_as(Reading::Lives(3), "3");
    travels_as(Reading::Time(3.0), "3.0");
    travels_as(Reading::Place(1.0, 2.0), "(1.0 2.0)");
    travels_as(Reading::Cell(1, 2), "(1 2)");
    assert_eq!(read("-3"), Ok(Reading::Time(-3.0)));
    assert_eq!(read("(1 2.5)"), Ok(Reading::Place(1.0, 2.5)));
    travels_as(NoRival::Time(3.0), "3");
}

#[test]
fn a_number_too_large_for_an_f32_is_refused() {
    assert!(refusal::<f32>("1e300").starts_with("expected a real number in the range of `f32`"));
    travels_as(f32::NEG_INFINITY, "-inf.0");
    assert_eq!(f32::from_sexp(&f32::MAX.to_sexp()), Ok(f32::MAX));
}

#[test]
fn a_message_has_no_names_of_fields() {
    assert!(refusal::<QbPosn>("(qbposn row: 1 col: 2)").starts_with("expected (qbposn row col)"));
}
