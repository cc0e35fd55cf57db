//! What is taken from a student's `Cargo.toml`. Cargo never sees the file itself, which could name
//! any folder or server.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use toml::{Table, Value};

/// The library has the first in every build, and needs no window here.
const NEEDLESS_FEATURES: [&str; 2] = ["emoji", "winit"];
const KEPT_KEYS: [&str; 4] = ["version", "features", "default-features", "package"];

#[derive(Clone, Default)]
pub struct Manifest {
    table: Table,
    /// The cargo features that it asks of the library.
    pub features: BTreeSet<String>,
    /// The sections that name other crates, all of them from the registry.
    pub crates: Table,
}

impl Manifest {
    pub fn read(text: &str) -> Result<Manifest> {
        let table: Table = text.parse().context("cannot read Cargo.toml")?;
        let mut manifest = Manifest { table: table.clone(), ..Manifest::default() };
        ensure!(manifest.text("package", "name").is_some(), "Cargo.toml has no [package] name");
        manifest.crates = manifest.sections_of(&table)?;
        let mut targets = Table::new();
        for (name, target) in table.get("target").and_then(Value::as_table).into_iter().flatten() {
            let sections = target.as_table().map(|it| manifest.sections_of(it)).transpose()?;
            targets
                .extend(sections.filter(|it| !it.is_empty()).map(|it| (name.clone(), it.into())));
        }
        if !targets.is_empty() {
            manifest.crates.insert("target".to_owned(), targets.into());
        }
        Ok(manifest)
    }

    pub fn name(&self) -> &str {
        self.text("package", "name").unwrap_or("submission")
    }

    /// Loose files are in today's, and a package that names none is in the first.
    pub fn edition(&self) -> &str {
        let usual = if self.table.is_empty() { "2024" } else { "2015" };
        self.text("package", "edition").unwrap_or(usual)
    }

    pub fn text(&self, section: &str, key: &str) -> Option<&str> {
        self.table.get(section)?.get(key)?.as_str()
    }

    /// The paths of its `[[bin]]` or `[[test]]` sections.
    pub fn paths(&self, section: &str) -> impl Iterator<Item = &str> {
        list(self.table.get(section)).filter_map(|it| it.get("path")?.as_str())
    }

    /// Those of its own features that are on.
    pub fn default_features(&self) -> impl Iterator<Item = &str> {
        list(self.table.get("features").and_then(|it| it.get("default"))).flat_map(Value::as_str)
    }

    /// What only tests need joins the rest.
    fn sections_of(&mut self, table: &Table) -> Result<Table> {
        let mut sections = Table::new();
        for (from, to) in [
            (&["dev-dependencies", "dependencies"][..], "dependencies"),
            (&["build-dependencies"], "build-dependencies"),
        ] {
            let mut crates = Table::new();
            for (name, it) in from.iter().filter_map(|it| table.get(*it)?.as_table()).flatten() {
                if it.get("package").and_then(Value::as_str).unwrap_or(name) == "universe" {
                    let asked = list(it.get("features")).flat_map(Value::as_str);
                    let asked = asked.filter(|it| !NEEDLESS_FEATURES.contains(it));
                    self.features.extend(asked.map(str::to_owned));
                } else {
                    crates.insert(name.clone(), from_registry(name, it)?);
                }
            }
            sections.extend((!crates.is_empty()).then(|| (to.to_owned(), crates.into())));
        }
        Ok(sections)
    }
}

fn from_registry(name: &str, dependency: &Value) -> Result<Value> {
    let Value::Table(mut table) = dependency.clone() else { return Ok(dependency.clone()) };
    for key in ["git", "path", "registry", "registry-index", "workspace"] {
        ensure!(
            !table.contains_key(key),
            "Cargo.toml takes `{name}` from a {key}, and only crates from crates.io can be used"
        );
    }
    table.retain(|key, _| KEPT_KEYS.contains(&key));
    Ok(table.into())
}

fn list(value: Option<&Value>) -> impl Iterator<Item = &Value> {
    value.and_then(Value::as_array).into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_crates_of_the_registry_are_kept() {
        let read = |rest| Manifest::read(&format!("package.name = 'a'\n{rest}"));
        let manifest = read(
            "dependencies.universe = { path = 'C:', features = ['svg', 'emoji'] }\n\
             dev-dependencies.b = { version = '1', artifact = 'bin' }\n\
             patch.crates-io.b.path = '/decoy'",
        );
        let Manifest { features, crates, .. } = manifest.unwrap();
        assert_eq!(crates, "dependencies.b.version = '1'".parse().unwrap());
        assert_eq!(Vec::from_iter(features), ["svg"]);
        for rest in
            ["build-dependencies.b.git = 'x'", "target.'cfg(unix)'.dependencies.b.path = 'x'"]
        {
            assert!(read(rest).err().unwrap().to_string().contains("only crates from crates.io"));
        }
    }
}
