//! A made-up class, from each kind of download to the gradebook.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::json;
use tests::browser::{Browser, Screen};
use tests::student::{TEMPLATE, cargo_universe, changed, output_of, write};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::grade::{cells, contents, with_up_key};

/// Eight points. One test calls `is_caught`.
const RUBRIC: &str = "
fn at(basket: f64) -> World { World { basket, stars: vec![], score: 0 } }
#[test] fn left() { assert_eq!(steer(at(100.0), Key::Left).basket, 80.0) }
#[test] fn right() { assert_eq!(steer(at(100.0), Key::Right).basket, 120.0) }
#[test] fn left_edge() { assert_eq!(steer(at(0.0), Key::Left).basket, 0.0) }
#[test] fn starts_at_0() { assert_eq!(first_world().score, 0) }
#[test] fn falls() { assert_eq!(tick(first_world()).stars[0].y, 3.0) }
#[test] fn draws() { assert_eq!(image_width(&draw(&at(0.0))), 400.0) }
#[test] fn catches() { assert!(is_caught(make_posn(5, 290), 0.0)) }
#[test] fn right_edge() { assert_eq!(steer(at(400.0), Key::Right).basket, 400.0) }
";
pub const WEIGHTED_RUBRIC: &str = "
/// Points: 2.5
#[test]
fn left() { assert!(steer(first_world(), Key::Left).basket < first_world().basket) }

/// Hidden
/// Points: 4
#[test]
fn secret_edge() { assert_eq!(steer(World { basket: 0.0, ..first_world() }, Key::Left).basket, 0.0) }
";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn read(file: impl AsRef<Path>) -> String {
    fs::read_to_string(file).unwrap()
}

fn falling_off() -> String {
    changed(TEMPLATE, ".clamp(0.0, WIDTH)", "")
}

fn zipped_project() -> Vec<u8> {
    let manifest = "[package]\nname = 'stars'\nedition = '2024'\n[dependencies]\nuniverse = '1'";
    zip(&[
        ("stars/Cargo.toml", manifest.as_bytes()),
        ("stars/src/main.rs", TEMPLATE.as_bytes()),
        ("stars/target/debug/build/main.rs", b"?"),
        ("__MACOSX/stars/._Cargo.toml", b"?"),
    ])
}

fn download_from_canvas() -> Vec<u8> {
    let (before, geometry) = TEMPLATE.split_once("/// Whether `star`").unwrap();
    let (geometry, tests) = geometry.split_once("#[test]").unwrap();
    let main = format!("{before}mod geometry;\nuse geometry::*;\n#[test]{tests}");
    let geometry = format!("use super::*;\n//{}", changed(geometry, "fn ", "pub fn "));
    let broken = "#[test] fn old() { jump(1) }\n#[test] fn typo() { let = ; }\n\
                  #[test] fn wrong_type() { tick(1); }";
    let still = changed(TEMPLATE, "program().run()", "big_bang(first_world()).to_draw(draw).run()");
    zip(&[
        (
            "accent_101_1_main.rs",
            &[b"// caf\xe9\n", TEMPLATE.replace("//!", "//").as_bytes()].concat(),
        ),
        ("broken_102_2_main.rs", format!("{TEMPLATE}{broken}").as_bytes()),
        ("copies_103_3_main.rs", falling_off().as_bytes()),
        ("copies_103_4_main (1).rs", TEMPLATE.as_bytes()),
        ("escapes_104_5_game.zip", &zip(&[("../main.rs", TEMPLATE.as_bytes())])),
        ("exits_105_6_main.rs", with_up_key("std::process::exit(0)").as_bytes()),
        ("modules_106_7_main-1.rs", main.as_bytes()),
        ("modules_106_8_geometry-1.rs", geometry.as_bytes()),
        ("notepad_LATE_107_9_main.rs.txt", &utf16(&TEMPLATE.replace('\n', "\r\n"))),
        ("renamed_108_10_main.rs", TEMPLATE.replace("is_caught", "is_in").as_bytes()),
        ("still_109_11_main.rs", still.as_bytes()),
        ("zipped_110_12_stars.zip", &zipped_project()),
    ])
}

#[test]
#[ignore = "builds a class"]
fn a_download_from_canvas_gets_the_right_points() {
    let folder = tempfile::tempdir().unwrap();
    let (path, report) = (|name| folder.path().join(name), folder.path().join("grades"));
    write(path("submissions.zip"), download_from_canvas());
    write(path("rubric.rs"), RUBRIC);
    let expected = [
        ("accent_101", "8|no", ""),
        ("broken_102", "8|no", "own tests, old: does not compile: cannot find function `jump`"),
        ("copies_103", "8|no", "main (1).rs was graded and not main.rs, as its name marks it"),
        ("escapes_104", "0|no", "the path \"../main.rs\" leads out of it"),
        ("exits_105", "8|no", "monkey: a handler calls `process::exit(0)`"),
        ("modules_106", "8|no", ""),
        ("notepad_107", "8|yes", ""),
        ("renamed_108", "7|no", "catches: does not compile: cannot find function `is_caught`"),
        ("still_109", "8|no", "monkey: nothing can happen in it"),
        ("zipped_110", "8|no", ""),
    ];
    let sheet = |has_points: bool| {
        let mut sheet = "Student,ID,Section,Week 3 (70),Week 4 (71),Current Score\n\
                         ,,,,Manual Posting,\n    Points Possible,,,5.00,8.00,(read only)\n\
                         \"Absent, An\",100,A,1.00,,20\n"
            .to_owned();
        for (submission, cells, _) in &expected[..9] {
            let (name, id) = submission.split_once('_').unwrap();
            let points = if has_points { &cells[..1] } else { "" };
            sheet += &format!("\"{name}, Zoë\",{id},A,5.00,{points},100\n");
        }
        sheet
    };
    write(path("export.csv"), sheet(false));
    let words = "grade submissions.zip --rubric rubric.rs --gradebook export.csv --column";
    let printed = output_of(cargo_universe(folder.path(), words).arg("Week 4"));
    for (submission, points_and_lateness, what_happened) in expected {
        let said = cells(&report, submission, &["what happened"]);
        assert_eq!(cells(&report, submission, &["points", "late"]), points_and_lateness, "{said}");
        assert!(
            said.contains(what_happened) && said.is_empty() == what_happened.is_empty(),
            "{submission}: {said}"
        );
    }
    let titles = ["name", "id", "own tests passed", "own tests", "points possible"];
    assert_eq!(cells(&report, "broken_102", &titles), "broken, Zoë|102|2|5|8");
    assert_eq!(
        [read(path("export.csv")), read(report.join("gradebook.csv"))],
        [sheet(false), sheet(true)]
    );
    assert!(printed.contains("Has no submission: Absent, An"), "{printed}");
    assert!(printed.contains("Has no row of its own in the gradebook: zipped_110"), "{printed}");
    let feedback = ZipArchive::new(File::open(report.join("feedback.zip")).unwrap()).unwrap();
    assert_eq!(feedback.len(), expected.len());
    assert!(feedback.index_for_name("notepad_LATE_107_9_feedback.html").is_some());
}

#[test]
#[ignore = "builds a class, and needs Chromium"]
fn a_download_from_moodle_ends_in_feedback_that_has_only_what_its_student_may_see() {
    let folder = tempfile::tempdir().unwrap();
    let (path, report) = (|name| folder.path().join(name), folder.path().join("grades"));
    let faulty = changed(&with_up_key("panic!(\"<b>no</b> flying\")"), ".clamp(0.0, WIDTH)", "");
    let download = zip(&[
        ("Zoë First_88_assignsubmission_file/main.rs", faulty.as_bytes()),
        ("Bo Second_89_assignsubmission_file_/stars.zip", &zipped_project()),
        ("Bo Second_89_assignsubmission_onlinetext_/onlinetext.html", b"Here it is."),
    ]);
    write(path("week4.zip"), download);
    write(path("rubric.rs"), WEIGHTED_RUBRIC);
    let sheet = |[first, second]: [&str; 2]| {
        format!(
            "\u{feff}Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\n\
             Participant 88,Zoë First,Submitted for grading - 2 hours late,{first},6.50,-\n\
             Participant 89,Bo Second,Submitted for grading,{second},6.50,-\n"
        )
    };
    write(path("worksheet.csv"), sheet(["", ""]));
    let words = "grade week4.zip --rubric rubric.rs --gradebook worksheet.csv";
    output_of(&mut cargo_universe(folder.path(), words));
    assert_eq!(read(report.join("gradebook.csv")), sheet(["2.5", "6.5"]));
    assert_eq!(cells(&report, "Zoë First_88", &["name", "id", "late"]), "Zoë First|88|yes");
    for (file, bytes) in contents(&report) {
        assert!(!String::from_utf8_lossy(&bytes).contains("universe-command-"), "{file:?}");
    }

    let browser = Browser::start(Screen { size: (1100, 1300), ..Screen::LAPTOP });
    browser.open_file(&report.join("index.html"));
    assert!(browser.wait_for_text("secret_edge").contains("2.5 of 6.5"));
    // It needs no other file.
    let name = "Zoë First_88_assignsubmission_file_feedback.html";
    fs::rename(report.join("feedback").join(name), path("handed-back.html")).unwrap();
    fs::remove_dir_all(&report).unwrap();
    let html = read(path("handed-back.html"));
    assert!(!html.contains("secret_edge") && !html.contains("Second"));
    browser.open_file(&path("handed-back.html"));
    let text = browser.wait_for_text("2.5 of 2.5");
    assert!(text.contains("<b>no</b> flying") && text.contains("fn is_caught"), "{text}");
    browser.wait_for("document.images[0].naturalWidth === 400");
    let recording = "return atob(document.querySelector('[download]').href.split(',')[1])";
    assert_eq!(browser.eval(recording), json!("(recording 3)\n(seed 1)\n(key \"up\")\n"));
    browser.photograph("feedback");
}

#[test]
#[ignore = "builds a class"]
fn a_download_from_blackboard_is_graded_by_last_attempts_and_spares_an_earlier_report() {
    let folder = tempfile::tempdir().unwrap();
    let (path, report) = (|name| folder.path().join(name), folder.path().join("grades-2"));
    let download = zip(&[
        ("Week 4_z_first_attempt_2026-10-01-09-00-00_main.rs", falling_off().as_bytes()),
        ("Week 4_z_first_attempt_2026-10-02-09-00-00_main.rs", TEMPLATE.as_bytes()),
        ("Week 4_z_first_attempt_2026-10-02-09-00-00.txt", b"Name: Zo First (z_first)\r\n"),
        ("Week 4_bsecond_attempt_2026-10-01-23-59-30_main.rs", falling_off().as_bytes()),
    ]);
    write(path("week4.zip"), download);
    write(path("rubric.rs"), RUBRIC);
    let sheet = |[first, second]: [&str; 2]| {
        let rows = format!(
            "Last Name,First Name,Username,Total [Total Pts: up to 8 Score] |1,Week 4 [Total Pts: 8 Score] |2\n\
             First,Zoë,z_first,,{first}\nSecond,Bo,bsecond,,{second}"
        );
        let quoted = rows.lines().map(|row| format!("\"{}\"\r\n", row.replace(',', "\"\t\"")));
        utf16(&quoted.collect::<String>())
    };
    write(path("centre.xls"), sheet(["Needs Grading"; 2]));
    write(path("grades/.universe-report"), "");
    write(path("grades/grades.csv"), "marks that were typed in");
    let earlier = contents(&path("grades"));
    let words = "grade week4.zip --rubric rubric.rs --gradebook centre.xls --due 2026-10-01";
    output_of(&mut cargo_universe(folder.path(), words));
    assert!(contents(&path("grades")) == earlier);
    assert!(fs::read(report.join("gradebook.xls")).unwrap() == sheet(["8", "6"]));
    let titles = ["name", "id", "late", "points"];
    assert_eq!(cells(&report, "Week 4_z_first", &titles), "Zoë First|z_first|yes|8");
    assert_eq!(cells(&report, "Week 4_bsecond", &titles), "Bo Second|bsecond|no|6");
}

#[test]
#[ignore = "builds a class"]
fn a_students_tests_are_tried_on_right_and_wrong_programs() {
    let folder = tempfile::tempdir().unwrap();
    let (path, report) = (|name| folder.path().join(name), folder.path().join("grades"));
    write(path("solution.rs"), TEMPLATE.replace("//! Catch", "//! Teacher's own. Catch"));
    write(path("bugs/falls-off.rs"), falling_off());
    write(path("bugs/never-scores.rs"), changed(TEMPLATE, "score += 1", "score += 0"));
    let (game, _) = TEMPLATE.split_once("#[test]").unwrap();
    write(path("class/empty.rs"), format!("{game}#[test] fn fine() {{ assert!(true) }}"));
    let more = "fn own_helper() -> f64 { 1.0 }
        #[cfg(test)] mod tests {
            use super::*;
            fn at_edge() -> World { World { basket: 0.0, ..first_world() } }
            #[test] fn leaves() { assert_eq!(steer(at_edge(), Key::Left).basket, -20.0) }
            #[test] fn helps() { assert_eq!(own_helper(), 1.0) }
            #[test] fn quotes() { assert!(!include_str!(\"main.rs\").contains(concat!(\"Teacher's\", \" own\")), \"{}\", include_str!(\"main.rs\")) }
        }";
    write(path("class/mistaken.rs"), falling_off() + more);
    output_of(&mut cargo_universe(folder.path(), "grade class --solution solution.rs --bugs bugs"));
    let titles = ["own tests passed", "wrong tests", "bugs caught", "bugs", "what happened"];
    assert_eq!(
        cells(&report, "empty.rs", &titles),
        "1|0|0|2|own tests: they reach none of the code | own tests: none catches falls-off, never-scores"
    );
    let row = cells(&report, "mistaken.rs", &titles);
    assert!(row.starts_with("5|2|1|2|own tests: tests::leaves is wrong"), "{row}");
    let share = |name| cells(&report, name, &["percent of code tested"]).parse::<u8>().unwrap();
    assert!(share("empty.rs") == 0 && (50..100).contains(&share("mistaken.rs")));
    let feedback = read(report.join("feedback/mistaken_feedback.html"));
    assert!(feedback.contains("a_star_in_the_basket_scores catches never-scores"));
    assert!(feedback.contains("tests::helps does not compile with the teacher's program"));
    assert!(!feedback.contains("Teacher's own"));
}
