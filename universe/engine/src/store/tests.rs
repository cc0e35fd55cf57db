use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

use universe_sexp::api::{FromSexp, ToSexp};

use super::*;

thread_local! {
    static TEXTS: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Has room for texts of 30 bytes unless one is named "filler", and cannot move the one named "stuck".
struct SmallDisk;

impl Storage for SmallDisk {
    fn read(&mut self, name: &str) -> io::Result<Option<String>> {
        Ok(text_of(name))
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        if text.len() > 30 || text_of("filler").is_some() {
            return Err(io::Error::other("the disk is full"));
        }
        put(name, text);
        Ok(())
    }

    fn set_aside(&mut self, name: &str) -> io::Result<String> {
        if name == "stuck" {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        put("aside", &TEXTS.with_borrow_mut(|texts| texts.remove(name)).unwrap());
        Ok(self.place("aside"))
    }

    fn place(&self, name: &str) -> String {
        format!("<{name}>")
    }
}

fn put(name: &str, text: &str) {
    TEXTS.with_borrow_mut(|texts| texts.insert(name.to_owned(), text.to_owned()));
}

fn text_of(name: &str) -> Option<String> {
    TEXTS.with_borrow(|texts| texts.get(name).cloned())
}

fn store() -> Store<SmallDisk> {
    Store::new(SmallDisk, |line| WARNINGS.with_borrow_mut(|lines| lines.push(line.to_owned())))
}

fn slot<T: FromSexp>(name: &str) -> Slot {
    Slot::new::<T>("remembered", name)
}

#[test]
fn version_1_opens() {
    put("table", include_str!("version-1.txt"));
    let table = store().read(&slot::<Vec<(String, u32, f64)>>("table"));
    let expected = vec![("Zoë \"Z\"\n".to_owned(), 1200, 31.5), ("Bo".to_owned(), 7, 2.0)];
    assert_eq!(table, Some(expected.to_sexp()));
}

#[test]
fn version_2_opens() {
    put("save", include_str!("version-2.txt"));
    let save = store().read(&slot::<Sexp>("save")).unwrap();
    assert!(save.to_string().starts_with("(save level: 3 coins: 250 hero: (hero"));
}

#[test]
fn a_value_is_text_with_a_version() {
    store().write([(slot::<u32>("best"), 42.to_sexp())]);
    assert_eq!(text_of("best").unwrap(), "(saved-data 2)\n42\n");
}

#[test]
fn a_text_may_be_edited_by_hand() {
    put("best", "\u{feff}\r\n; mine\r\n(Saved-Data 1)\r\n\r\n  42");
    assert_eq!(store().read(&slot::<u32>("best")), Some(42.to_sexp()));
    assert!(WARNINGS.take().is_empty());
}

#[test]
fn what_cannot_be_used_is_set_aside_even_if_nobody_read_it() {
    for (text, cause) in [
        ("", "expected (saved-data 2) and then one value"),
        ("42", "expected (saved-data 2) and then one value"),
        ("(saved-data 1) 4 2", "expected (saved-data 2) and then one value"),
        ("(saved-data 1) (4", "expected"),
        ("(saved-data 1) \"many\"", "it does not fit the type: expected"),
        ("(saved-data 3) 42 43", "format version 3, from a newer release"),
    ] {
        put("best", text);
        store().write([(slot::<u32>("best"), 7.to_sexp())]);
        assert_eq!(text_of("aside").unwrap(), text);
        assert_eq!(text_of("best").unwrap(), "(saved-data 2)\n7\n");
        let [warning] = WARNINGS.take().try_into().unwrap();
        assert!(warning.starts_with("warning: cannot use <best> ("), "{warning}");
        assert!(warning.contains(cause) && warning.ends_with("set aside as <aside>"), "{warning}");
    }
}

#[test]
fn what_cannot_be_set_aside_is_left_alone() {
    put("stuck", "rubbish");
    store().write([(slot::<u32>("stuck"), 7.to_sexp())]);
    assert_eq!(text_of("stuck").unwrap(), "rubbish");
    assert!(WARNINGS.take()[0].ends_with("it is left alone, and \"stuck\" will not be saved"));
}

#[test]
fn a_full_disk_is_one_warning_and_keeps_the_old_value() {
    let (mut store, slot) = (store(), slot::<String>("name"));
    for length in [1, 40, 41, 42] {
        store.write([(slot.clone(), "x".repeat(length).to_sexp())]);
    }
    assert_eq!(store.read(&slot), Some("x".to_sexp()));
    assert_eq!(WARNINGS.take(), ["warning: \"name\" is not saved in <name>: the disk is full"]);
}

#[test]
fn a_value_past_the_limit_is_refused() {
    store().write([(slot::<String>("name"), "x".repeat(2 << 20).to_sexp())]);
    assert!(WARNINGS.take()[0].contains("past the limit of 1048576"));
}

#[test]
fn a_failed_write_is_made_up_for() {
    let mut store = store();
    put("filler", "");
    store.write([(slot::<u32>("level"), 7.to_sexp())]);
    assert_eq!(text_of("level"), None);
    TEXTS.take();
    store.write([]);
    assert_eq!(text_of("level").unwrap(), "(saved-data 2)\n7\n");
}

#[test]
fn a_best_is_not_replaced_by_a_worse_one_of_another_copy_or_world() {
    let best = Slot::of_best::<u32>("remember_best", "best");
    let score = |points: u32| (best.clone(), points.to_sexp());
    let (mut first, mut second) = (store(), store());
    assert_eq!((first.read(&best), second.read(&best)), (None, None));
    first.write([score(100), score(8)]);
    second.write([score(7)]);
    assert_eq!(store().read(&best), Some(100.to_sexp()));
    second.write([score(101)]);
    assert_eq!(store().read(&best), Some(101.to_sexp()));
}

#[test]
fn a_value_that_was_never_read_outlasts_the_launch_and_is_then_set_aside() {
    put("best", "(saved-data 1) 100");
    let (mut store, slot) = (store(), slot::<u32>("best"));
    store.write([(Slot { is_first_value: true, ..slot.clone() }, 0.to_sexp())]);
    assert_eq!(text_of("best").unwrap(), "(saved-data 1) 100");
    for score in [7, 8] {
        store.write([(slot.clone(), score.to_sexp())]);
    }
    assert_eq!(text_of("aside").unwrap(), "(saved-data 1) 100");
    assert_eq!(store.read(&slot), Some(8.to_sexp()));
    assert!(WARNINGS.take()[0].contains("has no `remembered(\"best\", …)`"));
}
