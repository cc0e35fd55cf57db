//! What the cache must know of a project: which builds fit it, and which packages are not its own.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use crate::build::Profile;
use crate::target::rustc;

pub struct Project {
    pub folder: PathBuf,
    /// Projects with one key build the library alike.
    pub key: u64,
    /// What `rustc -V` prints.
    rustc: String,
    /// The library and all that it depends on.
    shared: BTreeSet<String>,
}

impl Project {
    /// There is none if the project has no library, or one of its own making.
    pub fn read(folder: &Path) -> Option<Project> {
        let version = rustc(folder).arg("-V").output().ok()?.stdout;
        Project::read_with(folder, String::from_utf8(version).ok()?.trim())
    }

    /// The project in `folder`, if it builds the library as this one does.
    pub fn read_alike(&self, folder: &Path) -> Option<Project> {
        Project::read_with(folder, &self.rustc).filter(|other| other.key == self.key)
    }

    fn read_with(folder: &Path, rustc: &str) -> Option<Project> {
        let table = |path| fs::read_to_string(folder.join(path)).ok()?.parse::<Table>().ok();
        let (manifest, lock) = (table("Cargo.toml")?, table("Cargo.lock")?);
        let dependency = manifest.get("dependencies")?.get("universe")?;
        let path = text(dependency, "path").and_then(|path| folder.join(path).canonicalize().ok());
        let is_inside = path.as_ref().zip(folder.canonicalize().ok());
        let is_inside = is_inside.is_some_and(|(path, folder)| path.starts_with(folder));
        if is_inside || manifest.contains_key("patch") || dependency.get("workspace").is_some() {
            return None;
        }
        let packages = lock.get("package")?.as_array()?;
        let library = packages.iter().find(|it| text(it, "name") == Some("universe"))?;
        let settings = [Some(dependency), manifest.get("profile"), library.get("source")];
        let settings = settings.map(|setting| setting.map(Value::to_string));
        let config = table(".cargo/config.toml").map(|config| config.to_string());
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        Some(Project {
            folder: folder.to_owned(),
            key: hasher.hash_one((rustc, path, settings, config)),
            rustc: rustc.to_owned(),
            shared: shared_packages(packages),
        })
    }

    pub fn target(&self) -> PathBuf {
        self.folder.join("target")
    }

    pub fn shares(&self, package: &str) -> bool {
        self.shared.contains(package)
    }

    /// It was not, if Rust has been updated since.
    pub fn was_built_by_its_rustc(&self) -> bool {
        let noted = fs::read_to_string(self.target().join(".rustc_info.json"));
        noted.is_ok_and(|noted| noted.contains(&self.rustc))
    }

    /// Takes cargo's own locks on the build. There are none to be had while cargo is building.
    pub fn keep_cargo_out(&self, profile: Profile) -> Option<Vec<File>> {
        let mut locks = Vec::new();
        for folder in profile.folders() {
            let lock = File::open(self.target().join(folder).join(".cargo-lock")).ok()?;
            lock.try_lock().ok()?;
            locks.push(lock);
        }
        Some(locks)
    }
}

/// The names of the library's packages among those of a lock file. One that a student has also
/// given to a package, such as `image`, is left out.
fn shared_packages(packages: &[Value]) -> BTreeSet<String> {
    let (mut reached, mut wanted) = (BTreeSet::new(), vec!["universe"]);
    while let Some(dependency) = wanted.pop() {
        // It is `NAME`, `NAME VERSION` or `NAME VERSION (SOURCE)`.
        let words: Vec<&str> =
            dependency.split(' ').map(|it| it.trim_matches(['(', ')'])).collect();
        let is_meant = |package: &Value| {
            let fields = ["name", "version", "source"].map(|key| text(package, key));
            words
                .iter()
                .zip(fields)
                .all(|(word, field)| field.is_some_and(|it| it.split('#').next() == Some(word)))
        };
        if let Some(index) = packages.iter().position(is_meant)
            && reached.insert(index)
        {
            let list = packages[index].get("dependencies").and_then(Value::as_array);
            wanted.extend(list.into_iter().flatten().filter_map(Value::as_str));
        }
    }
    let name = |index: usize| text(&packages[index], "name").unwrap_or_default().to_owned();
    let is_own =
        |index: &usize| !reached.contains(index) && packages[*index].get("source").is_none();
    let own: BTreeSet<String> = (0..packages.len()).filter(is_own).map(name).collect();
    reached.iter().map(|index| name(*index)).filter(|name| !own.contains(name)).collect()
}

fn text<'a>(table: &'a Value, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_students_packages_are_not_shared_whatever_their_names() {
        let lock = toml::toml! {
            package = [
                { name = "image", version = "0.1.0", dependencies = ["levels", "rand", "universe"] },
                { name = "image", version = "0.25.0", source = "registry", dependencies = ["png"] },
                { name = "levels", version = "0.1.0" },
                { name = "png", version = "0.18.0", source = "registry" },
                { name = "rand", version = "0.9.0", source = "registry" },
                { name = "universe", version = "0.1.0", dependencies = ["image 0.25.0"] },
            ]
        };
        let shared = shared_packages(lock["package"].as_array().unwrap());
        assert_eq!(Vec::from_iter(shared), ["png", "universe"]);
    }
}
