use super::*;

fn prepared(sources: &[(&str, &str)], additions: &Additions) -> Result<Option<Prepared>> {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in sources {
        files::write(&folder.path().join(path), text).unwrap();
    }
    prepare(folder.path(), Path::new(sources[0].0), additions)
}

fn counted(sources: &[(&str, &str)]) -> Prepared {
    let additions = Additions { for_tests: true, counts: true, ..Additions::default() };
    prepared(sources, &additions).unwrap().unwrap()
}

/// The pieces' texts. Those with one counter are joined.
fn groups(prepared: &Prepared) -> Vec<String> {
    let text = |it: &Piece| it.code.chars().take(it.to).skip(it.from).collect::<String>();
    let groups = prepared.outline.pieces.chunk_by(|one, other| one.key == other.key);
    groups.map(|group| group.iter().map(text).collect::<Vec<_>>().join(" ")).collect()
}

const SOURCE: &str = "\u{feff}//! Zoë's game.
use universe::prelude::*;

const SIDES: [u8; { 1 + 1 }] = if true { [1, 2] } else { [3, 4] };
const fn twice(n: u8) -> u8 { 2 * n }
fn main() { if true { play(1); } }
fn play(n: u8) -> u8 {
    let é = 1;
    if n == 0 { return é; }
    match n {
        1 => 2,
        2 => { 3 }
        3 => [4; { 1 }].map(|n| n + 1)[0],
        _ => unreachable!(),
    }
}
#[cfg(windows)] fn elsewhere() { play(2); }
#[test] fn plays() { assert_eq!(play(1), 2); }
";

#[test]
fn each_branch_has_a_counter_but_main_tests_and_constants_have_none() {
    for source in [SOURCE.to_owned(), SOURCE.replace('\n', "\r\n")] {
        let prepared = counted(&[("src/main.rs", &source)]);
        let expected = [
            "let é = 1; if n == 0 { return é; }",
            "return é;",
            "match n {",
            "1 => 2,",
            "3",
            "3 => [4; { 1 }].map(|n| n + 1)[0],",
            "n + 1",
        ];
        assert_eq!(groups(&prepared), expected);
        let copy = &prepared.files[0].1;
        syn::parse_file(copy).unwrap();
        assert_eq!(copy.lines().count(), source.lines().count());
        assert_eq!(copy.lines().nth(3), source.lines().nth(3));
    }
}

#[test]
fn modules_are_found_as_rustc_finds_them_and_those_of_tests_are_not_counted() {
    let prepared = counted(&[
        ("src/lib.rs", "mod a; mod b { mod c; } #[cfg(test)] mod tests; #[cfg(no)] mod gone;"),
        ("src/a.rs", "mod d; #[path = \"../e.rs\"] mod r#else; fn a() { 1; }"),
        ("src/a/d/mod.rs", "fn d() { 2; }"),
        ("src/b/c.rs", "impl A { fn c() { 3; } }"),
        ("e.rs", "trait B { fn e() { 4; } }"),
        ("src/tests.rs", "fn helper() { 5; }"),
    ]);
    assert_eq!(prepared.files.len(), 6);
    assert_eq!(groups(&prepared), ["4;", "1;", "2;", "3;"]);
}

#[test]
fn a_program_that_prints_nothing_needs_no_copy_and_one_that_reaches_outside_gets_none() {
    let printing = Additions::default();
    assert!(prepared(&[("main.rs", "fn main() {}")], &printing).unwrap().is_none());
    assert!(prepared(&[("main.rs", "fn main() { dbg!(1); }")], &printing).unwrap().is_some());
    let decoy = tempfile::NamedTempFile::new().unwrap();
    let source = format!("#[path = {:?}] mod secret;", decoy.path());
    assert!(prepared(&[("main.rs", &source)], &printing).is_err());
}
