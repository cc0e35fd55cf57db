//! What Canvas, Moodle and Blackboard put into the names in a download.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Service {
    Canvas,
    Moodle,
    Blackboard,
    #[default]
    None,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Student {
    pub service: Service,
    pub name: String,
    pub id: String,
    /// `None` where nothing tells.
    pub is_late: Option<bool>,
}

/// One entry of a download.
#[derive(Debug, PartialEq)]
pub struct Named {
    pub student: Student,
    /// The start of the name, which all of the student's entries share.
    pub owner: String,
    /// The longer start by which the service knows whom a file is for.
    pub address: String,
    /// The name that the student gave. It is empty for a folder or a receipt of the service's.
    pub file: String,
    /// Blackboard's time of the attempt, as `2026-10-01-23-59-00`.
    pub attempt: Option<String>,
}

pub fn read(name: &str) -> Named {
    moodle(name)
        .or_else(|| blackboard(name))
        .or_else(|| canvas(name))
        .unwrap_or_else(|| plain(name))
}

pub fn plain(name: &str) -> Named {
    let endings = [".txt", ".rs", ".zip"];
    let stem = endings.iter().fold(name, |name, end| name.strip_suffix(end).unwrap_or(name));
    let student = Student { name: stem.to_owned(), id: stem.to_owned(), ..Student::default() };
    let (owner, address) = (name.to_owned(), stem.to_owned());
    Named { student, owner, address, file: name.to_owned(), attempt: None }
}

/// `Full Name_ID_assignsubmission_file`, and then nothing, `_`, or `_name`.
fn moodle(name: &str) -> Option<Named> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (full_name, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let (name, id) = (full_name.to_owned(), id.to_owned());
    Some(Named {
        student: Student { service: Service::Moodle, name, id, is_late: None },
        owner: owner.to_owned(),
        address: format!("{owner}_assignsubmission_file"),
        file: rest.split_once('_').map_or("", |(_plugin, file)| file).to_owned(),
        attempt: None,
    })
}

/// `Title_user_attempt_DATE`, and then `_name`, or `.txt` for the receipt.
fn blackboard(name: &str) -> Option<Named> {
    const DATE: &str = "0000-00-00-00-00-00";
    let is_date = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "0") == DATE;
    let (owner, date, rest) = name.match_indices("_attempt_").find_map(|(place, word)| {
        let (date, rest) = name[place + word.len()..].split_at_checked(DATE.len())?;
        is_date(date).then_some((&name[..place], date, rest))
    })?;
    let id = owner.rsplit_once('_')?.1.to_owned();
    Some(Named {
        student: Student { service: Service::Blackboard, name: id.clone(), id, is_late: None },
        owner: owner.to_owned(),
        address: format!("{owner}_attempt_{date}"),
        file: rest.strip_prefix('_').unwrap_or_default().to_owned(),
        attempt: Some(date.to_owned()),
    })
}

/// `lastfirst[_LATE]_USERID_FILEID_name`. Graded blind, it is `[LATE_]anon_CODE_FILEID_name`.
fn canvas(name: &str) -> Option<Named> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_id = |index: &usize| is_number(parts[*index]) || parts[index - 1] == "anon";
    let user = (1..parts.len()).find(is_id)?;
    let (address, file) = match parts[user + 1..] {
        [file_id, _, ..] if is_number(file_id) => parts.split_at(user + 2),
        ["text.html" | "link.html"] => parts.split_at(user + 1),
        _ => return None,
    };
    let words: Vec<&str> = parts[..user].iter().copied().filter(|it| *it != "LATE").collect();
    let (name, id, is_late) = (words.join("_"), parts[user].to_owned(), Some(words.len() < user));
    Some(Named {
        owner: format!("{name}_{id}"),
        student: Student { service: Service::Canvas, name, id, is_late },
        address: address.join("_"),
        file: file.join("_"),
        attempt: None,
    })
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_service_tells_the_student_and_the_file() {
        for (entry, expected) in [
            ("doejo_124_457_my_game.rs", "Canvas|doejo|124|Some(false)|my_game.rs"),
            ("doejo_LATE_124_457_1_2.rs", "Canvas|doejo|124|Some(true)|1_2.rs"),
            ("doejo_124_text.html", "Canvas|doejo|124|Some(false)|text.html"),
            ("LATE_anon_x7Kq2_457_main.rs", "Canvas|anon|x7Kq2|Some(true)|main.rs"),
            ("Jo Doe_88_assignsubmission_file", "Moodle|Jo Doe|88|None|"),
            ("Jo Doe_88_assignsubmission_file_", "Moodle|Jo Doe|88|None|"),
            ("Jo Doe_88_assignsubmission_file_a_b.rs", "Moodle|Jo Doe|88|None|a_b.rs"),
            ("Lab_4_jd_attempt_2026-10-01-09-00-00_a.rs", "Blackboard|jd|jd|None|a.rs"),
            ("Lab_4_jd_attempt_2026-10-01-09-00-00.txt", "Blackboard|jd|jd|None|"),
            ("jo_week_4.rs", "None|jo_week_4|jo_week_4|None|jo_week_4.rs"),
        ] {
            let Named { student: Student { service, name, id, is_late }, file, .. } = read(entry);
            assert_eq!(format!("{service:?}|{name}|{id}|{is_late:?}|{file}"), expected);
        }
    }
}
