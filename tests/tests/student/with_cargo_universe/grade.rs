use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::json;
use tests::browser::{Browser, Screen};
use universe::prelude::*;

use tests::student::{TEMPLATE, cargo_universe, changed, output_of, target_folder, write};

const RUBRIC: &str = "//! Week 3.
#[test]
fn left_goes_left() {
    assert!(steer(first_world(), Key::Left).basket < first_world().basket);
}

#[test]
fn the_basket_stays_inside() {
    monkey(program).runs(3).keys([Key::Left]).invariant(\"inside\", |world| world.basket >= 0.0).run();
}
";
const SCRIPT: &str = "\u{feff}(seconds 1)\r\n(key \"Left\")\r\n(key \"up\")\r\n(seconds 1)\r\n";
const ODD_NAME: &str = "=1+1,\"<img src=x onerror=alert(1)>Zoë.rs";

/// The template, whose up arrow does `code`.
pub fn with_up_key(code: &str) -> String {
    changed(
        TEMPLATE,
        "        _ => world",
        &format!("        Key::Up => {{ {code} }}\n        _ => world"),
    )
}

fn write_class(class: &Path) {
    let faults = [
        ("crashes.rs", "panic!(\"<b>no</b> flying\")"),
        // A little at each key, since one long call would race the watch for endless loops.
        ("eats-memory.rs", "vec![1_u8; 100 << 20].leak(); return world"),
        ("floods.rs", "loop { println!(\"{}\", \"la\".repeat(5000)); }"),
        ("loops.rs", "loop {}"),
        (
            "overflows.rs",
            "fn down(n: f64) -> f64 { let _big = [n; 9000]; 1.0 + down(n) } down(0.0)",
        ),
        ("typo.rs", "\"high\""),
    ];
    for (name, code) in faults {
        write(class.join(name), with_up_key(code));
    }
    write(class.join(ODD_NAME), TEMPLATE.replace('\n', "\r\n"));
    write(class.join("falls-off.rs"), changed(TEMPLATE, ".clamp(0.0, WIDTH)", ""));
    write(class.join("renamed.rs"), TEMPLATE.replace("steer", "press"));
    write(class.join("late.zip"), "PK");
    write(class.join(".DS_Store"), "");
    let bad_tests = "#[test] fn exits() { std::process::exit(0) }\n#[test] fn hangs() { loop {} }";
    write(class.join("loose/game.rs"), format!("{TEMPLATE}{bad_tests}"));

    // A library with a program and a test, in an archive's folder, with another machine's path.
    let nested = class.join("nested/handed in/stars");
    let manifest = "[package]\nname = 'catch'\nedition = '2021'\n\n\
                    [dependencies]\nuniverse = { path = 'C:\\Users\\me\\universe' }\n";
    write(nested.join("Cargo.toml"), manifest);
    let library = changed(TEMPLATE, "fn main", "pub fn play");
    write(nested.join("src/lib.rs"), changed(&library, "MIDNIGHT_BLUE", "DARK_GREEN"));
    write(nested.join("src/main.rs"), "fn main() { catch::play() }");
    write(
        nested.join("tests/more.rs"),
        "#[test] fn writes() { std::fs::write(\"x\", \"\").unwrap() }",
    );
}

pub fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(contents(&path));
        } else {
            found.insert(path.clone(), fs::read(path).unwrap());
        }
    }
    found
}

/// The rows of `grades.csv`, by their first cells.
fn grades(report: &Path) -> BTreeMap<String, Vec<String>> {
    let mut csv = csv::Reader::from_path(report.join("grades.csv")).unwrap();
    let rows = csv.deserialize::<Vec<String>>().map(Result::unwrap);
    rows.map(|mut cells| (cells.remove(0), cells)).collect()
}

/// The cells of one submission's row under `titles`, with a `|` between them.
#[track_caller]
pub fn cells(report: &Path, submission: &str, titles: &[&str]) -> String {
    let mut csv = csv::Reader::from_path(report.join("grades.csv")).unwrap();
    let mut rows = csv.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
    let row = rows.find(|row| row["submission"] == submission).expect(submission);
    titles.iter().map(|title| &*row[*title]).collect::<Vec<_>>().join("|")
}

fn last_build_of_library() -> SystemTime {
    let files = fs::read_dir(target_folder().join("debug/deps")).unwrap().flatten();
    let builds =
        files.filter(|file| file.file_name().to_string_lossy().starts_with("libuniverse-"));
    builds.map(|file| file.metadata().unwrap().modified().unwrap()).max().unwrap()
}

fn first_frame(gif: &Path) -> Vec<Color> {
    image_to_color_list(&bitmap_file(gif))
}

#[test]
#[ignore = "builds a class, and needs Chromium"]
fn each_fault_of_a_class_costs_only_its_own_row() {
    let folder = tempfile::tempdir().unwrap();
    let (class, report) = (folder.path().join("class"), folder.path().join("grades"));
    write_class(&class);
    write(class.join("rubric.rs"), RUBRIC);
    let until_memory_is_full = "(key \"up\")\r\n".repeat(9) + "(seconds 1)\r\n";
    write(folder.path().join("script.rec"), format!("{SCRIPT}{until_memory_is_full}"));
    let before = contents(&class);
    // A stack that overflows has filled its 512 MiB.
    let words =
        "grade class --rubric class/rubric.rs --script script.rec --seconds 8 --megabytes 700";
    // With a processor to itself, a program fills the memory before its time is up.
    let printed = output_of(cargo_universe(folder.path(), words).arg("--jobs=1"));
    println!("{printed}");
    assert!(printed.contains("[12/12] typo.rs") && printed.contains("2 of 12 submissions had no"));
    assert!(contents(&class) == before);
    // The report is begun once the library is built.
    let begun = fs::metadata(report.join(".universe-report")).unwrap().modified().unwrap();
    assert!(last_build_of_library() < begun);

    let grades = grades(&report);
    let odd_name = format!("'{ODD_NAME}");
    for (name, cells, what_happened) in [
        (&*odd_name, "yes 2 2 2 2 passed passed 1 1", ""),
        ("crashes.rs", "yes 2 2 2 2 failed failed 1 1", "src/main.rs:62:22: <b>no</b> flying"),
        ("eats-memory.rs", "yes 2 2 2 2 failed failed 1 1", "monkey: took over 700 MB of memory"),
        ("falls-off.rs", "yes 2 2 1 2 passed passed 1 0", "\"inside\" does not hold"),
        ("floods.rs", "yes 2 2 2 2 failed failed 1 1", "monkey: printed over 20 MB"),
        ("late.zip", "no 0  0    0 0", "cannot unpack late.zip: it is no whole zip archive"),
        ("loops.rs", "yes 2 2 2 2 failed failed 1 1", "`steer` has been running for 2 s"),
        ("loose", "yes 2 4 2 2 passed passed 1 1", "hangs: still running after 8 s"),
        ("nested", "yes 3 3 2 2 passed passed 1 1", ""),
        ("overflows.rs", "yes 2 2 2 2 failed failed 1 1", "`steer` has overflowed the stack"),
        ("renamed.rs", "yes 2 2 1 2 passed passed 0 1", "cannot find function `steer`"),
        ("typo.rs", "no 0  0    0 0", "build: does not compile: error[E0308]"),
    ] {
        let mut row = grades[name][..10].to_vec();
        let said = row.remove(7);
        assert_eq!(row.join(" "), cells, "{name}: {said}");
        assert!(said.contains(what_happened), "{name}: {said}");
    }

    // Each film is of its own game, and the recordings are short.
    let file = |path| report.join("submissions").join(path);
    assert_eq!(first_frame(&file("001/film.gif"))[400 * 150], MIDNIGHT_BLUE);
    assert_eq!(first_frame(&file("009/film.gif"))[400 * 150], DARK_GREEN);
    let recording = |path| fs::read_to_string(file(path)).unwrap();
    assert_eq!(recording("002/monkey.rec"), "(recording 3)\n(seed 1)\n(key \"up\")\n");
    assert_eq!(recording("004/rubric-2.rec").matches("(key \"left\")").count(), 11);

    let browser = Browser::start(Screen { size: (1366, 1500), ..Screen::LAPTOP });
    browser.open_file(&report.join("index.html"));
    let text = browser.wait_for_text("12 submissions, 2 with no problems");
    assert!(text.contains(ODD_NAME) && text.contains("<b>no</b> flying"), "{text}");
    browser.wait_for("document.images[0].naturalWidth === 400");
    assert_eq!(browser.eval("return document.querySelectorAll('img:not([alt])').length"), json!(0));
    browser.photograph("grades");
    let links = browser.eval(
        "return [...document.links].map((it) => decodeURIComponent(it.getAttribute('href')))",
    );
    let links = links.as_array().unwrap();
    assert!(links.len() > 3 && links.iter().all(|it| report.join(it.as_str().unwrap()).exists()));
}

#[test]
#[ignore = "builds a class for the browser, and needs Chromium"]
fn the_showcase_leads_to_each_game_and_holds_no_results() {
    let folder = tempfile::tempdir().unwrap();
    let menu = "loop { run_movie(0.1, [square(90, Solid, RED), square(90, Solid, RED)]); program().run(); }";
    write(folder.path().join("class/menu.rs"), changed(TEMPLATE, "program().run();", menu));
    write(folder.path().join("class/stars.rs"), changed(TEMPLATE, "MIDNIGHT_BLUE", "DARK_GREEN"));
    write(folder.path().join("class/unfinished.rs"), "#[test] fn adds() { assert_eq!(1 + 1, 2) }");
    // A page has no clock of this kind.
    let timed =
        changed(TEMPLATE, "program().run();", "std::time::Instant::now(); program().run();");
    write(folder.path().join("class/timed.rs"), timed);
    output_of(&mut cargo_universe(folder.path(), "grade class --web --out report"));
    let timed =
        cells(&folder.path().join("report"), "timed.rs", &["monkey", "page", "what happened"]);
    assert!(timed.starts_with("passed|failed|page: it fails as it opens: panicked"), "{timed}");
    let grades = grades(&folder.path().join("report"));
    assert_eq!(grades["menu.rs"][..8].join(" "), "yes 2 2 0  passed passed ");
    assert_eq!(grades["unfinished.rs"][..3], ["no", "1", "1"]);

    let published = folder.path().join("published");
    fs::rename(folder.path().join("report/showcase"), &published).unwrap();
    let browser = Browser::start(Screen::LAPTOP);
    browser.open_file(&published.join("index.html"));
    let text = browser.wait_for_text("stars");
    assert!(
        !text.contains("unfinished") && !text.contains("timed") && !text.contains("monkey"),
        "{text}"
    );
    browser.wait_for("document.images[1].naturalWidth === 400");
    browser.photograph("showcase");
    browser.open(browser.eval("return document.links[1].href").as_str().unwrap());
    browser.wait_for_picture();
    browser.wait_to_see("its sky", 0, |picture| image_to_color_list(picture).contains(&DARK_GREEN));
}

#[test]
#[ignore = "builds the library for a student's project"]
fn a_bad_script_is_the_teachers_error_and_no_students() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("class/stars.rs"), TEMPLATE);
    write(folder.path().join("script.rec"), "(seconds 1)\n(key \"lefft\")\n");
    let mut grade = cargo_universe(folder.path(), "grade class --script script.rec");
    let output = grade.output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && error.contains("script.rec\", line 2: expected"),
        "{error}"
    );
    assert!(!folder.path().join("grades").exists());
}

#[test]
#[ignore = "builds the library for a student's project"]
fn own_tests_past_the_limit_cost_no_points() {
    let folder = tempfile::tempdir().unwrap();
    // Tests that a macro makes stay in the rubric's build, and these come before its own.
    let cases: String = (0..510).map(|number| format!("case!(a{number});\n")).collect();
    let maker = "macro_rules! case { ($name:ident) => { #[test] fn $name() {} } }";
    write(folder.path().join("class/many.rs"), format!("{TEMPLATE}{maker}\n{cases}"));
    write(folder.path().join("rubric.rs"), RUBRIC);
    output_of(&mut cargo_universe(folder.path(), "grade class --rubric rubric.rs"));
    assert_eq!(cells(&folder.path().join("grades"), "many.rs", &["own tests", "points"]), "500|2");
}
