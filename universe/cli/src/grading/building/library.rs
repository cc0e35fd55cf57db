//! The one build of the library, which is the teacher's code and is made outside the sandbox.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, path};

use anyhow::{Context, Result, anyhow};
use etcetera::BaseStrategy;
use toml::{Table, Value};

use crate::build::{self, Built, Profile};
use crate::library::Library;
use crate::rustc_call::RustcCall;
use crate::target::{Choice, Target, metadata};
use crate::{files, pins, template, wrapper};

/// The package of the game that `new` makes, which brings the library in.
const SAMPLE: &str = "sample";
/// In the target folder. The first has a sample for each build, and the second what submissions may
/// read of those builds, as links.
const SAMPLES: &str = "samples-for-grading";
const LENT: &str = "lent-to-submissions";

pub struct LibraryBuilds {
    library: Library,
    samples: PathBuf,
    /// Cargo's target folder. It stays, so that the next class starts at once.
    target: PathBuf,
    kits: Mutex<BTreeMap<Wish, Result<Kit, String>>>,
    /// Two gradings at once would take each other's files.
    _lock: File,
}

/// Some cargo features, and whether it is for a page.
type Wish = (BTreeSet<String>, bool);

/// All that it takes to compile a crate that uses the library.
#[derive(Clone)]
pub struct Kit {
    /// It names no crate yet.
    pub call: RustcCall,
    pub read: Vec<PathBuf>,
    /// If it is for a page, the sample and its build.
    pub page: Option<(Target, Built)>,
}

impl LibraryBuilds {
    pub fn open(library: Library) -> Result<LibraryBuilds> {
        let target = match env::var_os("CARGO_TARGET_DIR") {
            Some(folder) => path::absolute(folder)?,
            None => etcetera::choose_base_strategy()?.cache_dir().join("universe").join("grade"),
        };
        fs::create_dir_all(&target).with_context(|| format!("cannot make {}", target.display()))?;
        let lock = File::create(target.join("grade.lock"))?;
        if lock.try_lock().is_err() {
            eprintln!("Waiting for another `cargo universe grade` to end.");
            lock.lock()?;
        }
        files::remove_folder(&target.join(LENT))?;
        files::remove_folder(&target.join(SAMPLES))?;
        let (samples, place) = (target.join(SAMPLES), Value::from(&*target.to_string_lossy()));
        let config = format!("build.target-dir = {place}\n{}", template::CARGO_CONFIG);
        files::write(&samples.join(".cargo/config.toml"), config)?;
        Ok(LibraryBuilds { library, samples, target, kits: Mutex::default(), _lock: lock })
    }

    /// The first time, it builds the library with cargo's progress on the terminal.
    pub fn kit(&self, features: &BTreeSet<String>, is_for_page: bool) -> Result<Kit> {
        let mut kits = self.kits.lock().expect("no build panics");
        let name = kits.len().to_string();
        let build = |wish: &Wish| self.build(&name, wish).map_err(|error| format!("{error:#}"));
        let kit = kits.entry((features.clone(), is_for_page)).or_insert_with_key(build);
        kit.clone().map_err(|cause| match Vec::from_iter(features) {
            features if features.is_empty() => anyhow!(cause),
            features => anyhow!("the library cannot be built with {features:?}: {cause}"),
        })
    }

    fn build(&self, name: &str, (features, is_for_page): &Wish) -> Result<Kit> {
        eprintln!("Building the library, once for all, in {}", self.target.display());
        let sample = self.write_sample(&self.samples.join(name), features)?;
        let built = is_for_page.then(|| build::build(&sample, Profile::Web)).transpose()?;
        let call = match &built {
            Some(built) => built.call.clone().context("cargo did not tell how it calls rustc")?,
            None => build::ask_for_call(&sample, &["--bin".to_owned(), SAMPLE.to_owned()])?,
        };
        let (mut call, lent) = (without_crate(call), self.target.join(LENT).join(name));
        lend(&mut call, &lent, &crate_names(&sample.folder, *is_for_page)?)?;
        Ok(Kit { call, read: vec![lent], page: built.map(|built| (sample, built)) })
    }

    fn write_sample(&self, folder: &Path, features: &BTreeSet<String>) -> Result<Target> {
        for (path, mut text) in template::files(SAMPLE, &self.library) {
            if path == "Cargo.toml" {
                let mut manifest: Table = text.parse()?;
                let asked = manifest["dependencies"]["universe"]["features"].as_array_mut();
                asked.expect("it is a list").extend(features.iter().map(|it| it.as_str().into()));
                text = manifest.to_string();
            }
            files::write(&folder.join(path), text)?;
        }
        pins::write(folder, &self.library)?;
        Target::find(folder, &Choice::default())
    }
}

fn without_crate(mut call: RustcCall) -> RustcCall {
    let is_of_crate = |word: &str| {
        word.ends_with(".rs")
            || ["--edition", "--emit", "--json"].iter().any(|it| word.starts_with(it))
    };
    call.words.retain(|word| !is_of_crate(word) && word != wrapper::ONLY_ASKING);
    for option in ["--crate-name", "--crate-type", "--out-dir"] {
        call.remove(option, "");
    }
    for start in ["incremental=", "extra-filename=", "metadata=", "debuginfo=", "split-debuginfo="]
    {
        call.remove("-C", start);
    }
    call.set("--cap-lints", "", "allow");
    call.words.extend(["--emit=link", "--json=artifacts"].map(String::from));
    if cfg!(target_os = "linux") && call.value("-C", "strip=").is_none() {
        call.set("-C", "strip=", "debuginfo");
    }
    call.keep_only_package_variables();
    call
}

/// The names of the crates that the library is made of.
fn crate_names(sample: &Path, is_for_page: bool) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for platform in ["host-tuple"].into_iter().chain(is_for_page.then_some(build::WASM)) {
        let metadata = metadata(sample, &format!("--filter-platform={platform}"))?;
        let packages = metadata["packages"].as_array().into_iter().flatten();
        let targets = packages.flat_map(|package| package["targets"].as_array()).flatten();
        let libraries = targets.filter(|it| {
            it["kind"][0].as_str().is_some_and(|kind| kind.ends_with("lib") || kind == "proc-macro")
        });
        names.extend(libraries.flat_map(|it| it["name"].as_str()).map(|it| it.replace('-', "_")));
    }
    Ok(names)
}

/// Has `call` find the crates `names` in `lent`. The target folder itself may also have a build of
/// the teacher's solution.
fn lend(call: &mut RustcCall, lent: &Path, names: &BTreeSet<String>) -> Result<()> {
    for (index, word) in call.words.iter_mut().enumerate() {
        let Some(folder) = word.strip_prefix("dependency=").map(PathBuf::from) else { continue };
        let copy = lent.join(index.to_string());
        fs::create_dir_all(&copy)?;
        for file in fs::read_dir(&folder)?.flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let stem = name.split('-').next().unwrap_or_default();
            let is_ours = names.contains(stem)
                || stem.strip_prefix("lib").is_some_and(|it| names.contains(it));
            if is_ours && fs::hard_link(file.path(), copy.join(&name)).is_err() {
                fs::copy(file.path(), copy.join(&name))?;
            }
        }
        *word = format!("dependency={}", copy.display());
    }
    let library = call.value("--extern", "universe=").context("the sample has no library")?;
    let name = Path::new(library).file_name().unwrap_or_default();
    let mut copies = fs::read_dir(lent)?.flatten().map(|folder| folder.path().join(name));
    let library = copies.find(|file| file.exists()).context("the library was not built")?;
    call.set("--extern", "universe=", &library.to_string_lossy());
    Ok(())
}
