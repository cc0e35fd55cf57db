//! The id that keeps the saved data of a project's pages apart from that of others on one site.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::Result;

use crate::files::write;

/// It has the id, and on the next line where the project last was.
const FILE: &str = ".universe/page-id";

/// A project that has moved keeps its id. One whose original is still there is a copy, and gets
/// its own.
pub fn of_project(project: &Path) -> Result<String> {
    let here = dunce::canonicalize(project)?;
    let is_copy = |id: &str, place: &Path| {
        dunce::canonicalize(place).is_ok_and(|place| place != here)
            && read(place).is_some_and(|(original, _)| original == id)
    };
    let id = match read(&here) {
        Some((id, place)) if Path::new(&place) == here => return Ok(id),
        Some((id, place)) if !is_copy(&id, Path::new(&place)) => id,
        _ => format!("{:016x}", RandomState::new().hash_one(&here)),
    };
    write(&here.join(FILE).with_file_name(".gitignore"), "*\n")?;
    write(&here.join(FILE), format!("{id}\n{}\n", here.display()))?;
    Ok(id)
}

fn read(project: &Path) -> Option<(String, String)> {
    let text = fs::read_to_string(project.join(FILE)).ok()?;
    let mut lines = text.lines().map(str::to_owned);
    Some((lines.next()?, lines.next().unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::copy;

    #[test]
    fn an_id_moves_with_its_project_and_a_copy_gets_another() {
        let folder = tempfile::tempdir().unwrap();
        let [first, moved, copied] = ["a", "b", "c"].map(|name| folder.path().join(name));
        fs::create_dir(&first).unwrap();
        let id = of_project(&first).unwrap();
        fs::rename(&first, &moved).unwrap();
        assert_eq!(of_project(&moved).unwrap(), id);
        copy(&moved.join(FILE), &copied.join(FILE)).unwrap();
        assert_ne!(of_project(&copied).unwrap(), id);
        assert_eq!(of_project(&moved).unwrap(), id);
    }
}
