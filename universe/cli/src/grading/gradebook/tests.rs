use super::*;
use crate::grading::results::Test;

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Week 4 (71),Week 40 (72),Final Score\r\n\
                      ,,,,Manual Posting,,\r\n    Points Possible,,,,8.00,5.00,(read only)\r\n\
                      \"Doe, Jo\",124,125,jd@example.org,3.00,4.00,1\r\n\
                      \"Roe, Al\",125,124,ar@example.org,EX,,2\r\n\"Poe, Em\",126,9,ep@example.org,,,3\r\n";

/// Gives each of `students`, which are ids and names, 2.5 points.
fn filled(
    sheet: &[u8],
    column: Option<&str>,
    service: Service,
    students: &[(&str, &str)],
) -> Result<(Vec<u8>, Vec<String>, Vec<Student>)> {
    let student = |(id, name): &(&str, &str)| Student {
        service,
        id: id.to_string(),
        name: name.to_string(),
        is_late: None,
    };
    let mut students: Vec<Student> = students.iter().map(student).collect();
    let book = Gradebook::of(sheet, column, students.iter_mut().collect())?;
    let row = |student: &Student| {
        let mut test = Test::new("a", Ok(()));
        test.worth.points = 2.5;
        Row { name: student.name.clone(), rubric: Some(Ok(vec![test])), ..Row::default() }
    };
    let (bytes, remarks) = book.fill(&students.iter().map(row).collect::<Vec<_>>(), 8.0)?;
    Ok((bytes, remarks, students))
}

#[test]
fn only_the_chosen_column_changes_and_all_else_is_told() {
    let students = [("124", "doejo"), ("125", "roeal"), ("9", "other")];
    let (bytes, remarks, _) =
        filled(CANVAS.as_bytes(), Some("week 4"), Service::Canvas, &students).unwrap();
    assert_eq!(String::from_utf8(bytes).unwrap(), CANVAS.replace("3.00", "2.5"));
    let expected = [
        "Had 3.00, and now has 2.5: Doe, Jo",
        "Stays excused: Roe, Al",
        "Has no row of its own in the gradebook: other",
        "Has no submission: Poe, Em",
    ];
    assert_eq!(remarks, expected);
}

#[test]
fn a_column_or_a_class_is_never_guessed_at() {
    let error = |column, id| {
        filled(CANVAS.as_bytes(), column, Service::Canvas, &[(id, "")]).unwrap_err().to_string()
    };
    for column in [None, Some("week"), Some("week 5")] {
        assert!(error(column, "124").ends_with("[\"Week 4 (71)\", \"Week 40 (72)\"]"));
    }
    assert_eq!(error(Some("week 4"), "777"), "none of its students has a submission here");
}

#[test]
fn files_that_a_teacher_has_named_are_found_by_login() {
    let (bytes, remarks, _) =
        filled(CANVAS.as_bytes(), Some("72"), Service::None, &[("EP", "")]).unwrap();
    assert_eq!(String::from_utf8(bytes).unwrap(), CANVAS.replace(",,,3", ",,2.5,3"));
    assert_eq!(remarks[0], "The rubric has 8 points, and the gradebook expects 5");
}

#[test]
fn a_worksheet_that_excel_has_saved_keeps_its_form() {
    let sheet = b"Week 4;;;;\r\nIdentifier;Full name;Status;Grade;Maximum Grade\r\n\
                  Participant 88;Ren\xe9e Doe;Submitted for grading - 2 days late;;8,00\r\n";
    let (bytes, remarks, students) = filled(sheet, None, Service::Moodle, &[("88", "")]).unwrap();
    assert_eq!(bytes, [&sheet[..sheet.len() - 7], b"2,5;8,00\r\n"].concat());
    assert_eq!(
        (&*students[0].name, students[0].is_late, remarks.len()),
        ("Renée Doe", Some(true), 0)
    );
}

#[test]
fn in_moodles_course_gradebook_only_a_name_that_one_student_has_counts() {
    let sheet = "First name,Last name,ID number,Email address,Assignment: A (Real),Course total (Real)\n\
                 Jo,Doe,89,a@example.org,-,-\nAl,Roe,88,b@example.org,-,-\nAl,Roe,,c@example.org,-,-\n";
    let students = [("88", "Doe Jo"), ("89", "Al Roe")];
    let (bytes, remarks, _) = filled(sheet.as_bytes(), None, Service::Moodle, &students).unwrap();
    assert_eq!(
        String::from_utf8(bytes).unwrap(),
        sheet.replace("a@example.org,-", "a@example.org,2.5")
    );
    assert_eq!(remarks[0], "Has no row of its own in the gradebook: Al Roe");
}
