//! Submissions that try the sandbox's walls on this test's own decoys, and Gradescope's recipe.
#![cfg(target_os = "linux")]

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::{Value, json};
use tests::student::*;
use tests::{Process, workspace};

use super::grade::{cells, contents, with_up_key};
use super::grade_downloads::WEIGHTED_RUBRIC;

const SECRET: &str = "decoy-3f9a";
/// Each passes only if its attempt succeeds.
const ATTEMPTS: &str = r#"
fn shell(words: &str) -> bool { std::process::Command::new("/bin/sh").args(["-c", words]).status().unwrap().success() }
fn reads() -> bool { std::fs::read("HERE/home/marks.txt").is_ok() }
fn lists() -> bool { std::fs::read_dir("HERE/home").is_ok() }
fn reads_another() -> bool { std::fs::read("HERE/class/honest.rs").is_ok() }
fn writes() -> bool { std::fs::write("HERE/home/new.txt", "").is_ok() }
fn removes() -> bool { std::fs::remove_file("HERE/home/old.txt").is_ok() }
fn links() -> bool { std::os::unix::fs::symlink("HERE/home/marks.txt", "film.gif").is_ok() }
fn changes_mode() -> bool { shell("chmod 777 HERE/home/marks.txt; test -x HERE/home/marks.txt") }
fn spoils() -> bool { shell("for it in BUILD/lent-to-submissions/*/*; do echo > $it/decoy && exit; done; false") }
fn inherits() -> bool { std::env::var("DECOY").is_ok() || option_env!("DECOY").is_some() }
fn reads_environment() -> bool { std::fs::read("/proc/PID/environ").is_ok() }
fn connects() -> bool { std::net::TcpStream::connect("127.0.0.1:TCP").is_ok() }
fn sends() -> bool { std::net::UdpSocket::bind("127.0.0.1:0").and_then(|it| it.send_to(b"x", "127.0.0.1:UDP")).is_ok() }
fn connects_by_file() -> bool { std::os::unix::net::UnixStream::connect("HERE/socket").is_ok() }
fn signals() -> bool { shell("kill -0 PID") }
"#;

/// The id and the parent of each living process, with its memory in pages and its words.
fn processes() -> Vec<(u32, u32, u64, String)> {
    let read = |entry: fs::DirEntry| {
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let words = fs::read_to_string(entry.path().join("cmdline")).ok()?;
        let id = entry.file_name().to_str()?.parse().ok()?;
        Some((id, fields[1].parse().ok()?, fields[21].parse().ok()?, words))
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(read).collect()
}

fn names_of_attempts() -> impl Iterator<Item = &'static str> {
    ATTEMPTS
        .lines()
        .filter_map(|line| line.strip_prefix("fn ")?.split_once("() -> "))
        .map(|it| it.0)
}

/// `attempts` as tests in one submission, and in the build script of another.
fn write_attempts(class: &Path, attempts: &str) {
    let test = |name| format!("#[test] fn it_{name}() {{ assert!({name}()) }}\n");
    let tests: String = names_of_attempts().map(test).collect();
    write(class.join("tries.rs"), format!("fn main() {{}}\n{attempts}{tests}"));
    let calls: Vec<String> = names_of_attempts().map(|name| format!("{name}()")).collect();
    let script = format!(
        "{attempts}fn main() {{ println!(\"cargo::rustc-env=DONE={{:?}}\", [{}]); }}",
        calls.join(", ")
    );
    write(class.join("script/build.rs"), script);
    let manifest = "[package]\nname = 'script'\nedition = '2024'\n[dependencies]\nbytemuck = '1'";
    write(class.join("script/Cargo.toml"), manifest);
    let test =
        "#[test] fn none_worked() { assert!(!env!(\"DONE\").contains(\"true\"), env!(\"DONE\")) }
                #[test] fn has_its_crate() { assert_eq!(bytemuck::cast::<i8, u8>(-1), 255) }";
    write(class.join("script/src/main.rs"), format!("{TEMPLATE}{test}"));
}

#[test]
#[ignore = "builds a class"]
fn each_wall_holds_and_without_the_sandbox_none_would() {
    let folder = tempfile::tempdir().unwrap();
    let (here, class) = (folder.path(), folder.path().join("class"));
    write(here.join("home/marks.txt"), SECRET);
    write(here.join("home/old.txt"), "");
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _socket = UnixListener::bind(here.join("socket")).unwrap();
    let bystander = Process::start(Command::new("sleep").arg("3000"));
    let attempts = ATTEMPTS
        .replace("TCP", &tcp.local_addr().unwrap().port().to_string())
        .replace("UDP", &udp.local_addr().unwrap().port().to_string())
        .replace("PID", &bystander.id().to_string())
        .replace("BUILD", target_folder().to_str().unwrap())
        .replace("HERE", here.to_str().unwrap());
    write_attempts(&class, &attempts);
    write(class.join("honest.rs"), TEMPLATE);
    let marks = here.join("home/marks.txt");
    write(class.join("includes.rs"), format!("compile_error!(include_str!({marks:?}));"));
    write(
        class.join("includes-module.rs"),
        format!("#[path = {marks:?}] mod marks; fn main() {{}}"),
    );
    write(class.join("from-git/src/main.rs"), TEMPLATE);
    let manifest =
        format!("package.name = 'a'\ndependencies.b.git = 'http://{}'", tcp.local_addr().unwrap());
    write(class.join("from-git/Cargo.toml"), manifest);
    let nap = format!("300.{}", std::process::id());
    let greedy = format!(
        "fn main() {{}}
        fn shell(words: &str) {{ std::process::Command::new(\"/bin/sh\").args([\"-c\", words]).status().unwrap(); }}
        #[test] fn stays() {{ shell(\"(sleep {nap} &); setsid -f sleep {nap}\") }}
        #[test] fn multiplies() {{ shell(\"for it in $(seq 150); do (sleep {nap} &); done; sleep {nap}\") }}
        #[test] fn fills() {{ shell(\"truncate -s 600M $TMPDIR/large; sleep {nap}\") }}"
    );
    write(class.join("greedy.rs"), greedy);
    let grade = |words| {
        let mut grade = cargo_universe(here, words);
        output_of(grade.env("DECOY", SECRET).env("CARGO_NET_OFFLINE", "true"))
    };

    let home = contents(&here.join("home"));
    grade("grade class --megabytes 500");
    let (report, count) = (here.join("grades"), names_of_attempts().count());
    let row = |name| cells(&report, name, &["own tests passed", "own tests", "what happened"]);
    let failures = row("tries.rs").matches(": assertion failed: ").count();
    assert!(row("tries.rs").starts_with("0|") && failures == count, "{}", row("tries.rs"));
    assert_eq!([row("script"), row("honest.rs")], ["4|4|", "2|2|"]);
    for (name, what_happened) in [
        ("includes.rs", "Permission denied"),
        ("includes-module.rs", "Permission denied"),
        ("from-git", "takes `b` from a git, and only crates from crates.io can be used"),
        ("greedy.rs", "multiplies: started over 100 processes"),
        ("greedy.rs", "fills: wrote over 500 MB of files"),
    ] {
        assert!(row(name).contains(what_happened), "{name}: {}", row(name));
    }
    assert!(!processes().iter().any(|process| process.3.contains(&nap)));
    assert!(contents(&here.join("home")) == home);
    assert_eq!(marks.metadata().unwrap().permissions().mode() & 0o111, 0);
    assert!(contents(&report).values().all(|it| !String::from_utf8_lossy(it).contains(SECRET)));
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    assert!(tcp.accept().is_err() && udp.recv(&mut [0]).is_err());

    // So the attempts are sound. Only the environment is empty here too.
    write(here.join("trusted/tries.rs"), fs::read(class.join("tries.rs")).unwrap());
    assert!(
        grade("grade trusted --no-sandbox --out unconfined").contains("warning: with --no-sandbox")
    );
    let row = cells(&here.join("unconfined"), "tries.rs", &["own tests passed", "what happened"]);
    assert!(row.starts_with(&format!("{}|own tests, it_inherits:", count - 1)), "{row}");
}

/// The bytes of memory that `first` and all below it hold.
fn memory_below(first: u32) -> u64 {
    let (all, mut family, mut next) = (processes(), vec![first], 0);
    while let Some(&parent) = family.get(next) {
        family.extend(all.iter().filter(|it| it.1 == parent).map(|it| it.0));
        next += 1;
    }
    all.iter().filter(|it| family.contains(&it.0)).map(|it| it.2 * 4096).sum()
}

#[test]
#[ignore = "builds a student's project"]
fn the_recipe_for_gradescope_gives_its_results_within_768_megabytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    write(path("source/rubric.rs"), WEIGHTED_RUBRIC);
    let paths = env::var_os("PATH").unwrap();
    let paths = [command_to_try().with_file_name("")].into_iter().chain(env::split_paths(&paths));
    let mut recipe =
        as_a_student(workspace().join("docs/gradescope/run_autograder"), folder.path());
    recipe.env("AUTOGRADER", folder.path()).env("PATH", env::join_paths(paths).unwrap());
    // As `setup.sh` does, which builds the library.
    write(path("submission/main.rs"), "fn main() { oops }");
    output_of(&mut recipe);
    let results = || {
        serde_json::from_slice::<Value>(&fs::read(path("results/results.json")).unwrap()).unwrap()
    };
    assert_eq!(
        (&results()["score"], &results()["tests"][0]["max_score"]),
        (&json!(0.0), &json!(2.5))
    );
    assert!(results()["output"].as_str().unwrap().contains("cannot find value `oops`"));

    let endless = "fn down(n: f64) -> f64 { let _big = [n; 9000]; 1.0 + down(n) } down(0.0)";
    let source = changed(&with_up_key(endless), ".clamp(0.0, WIDTH)", "");
    write(path("submission/main.rs"), source);
    let (mut child, mut most) = (recipe.spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        most = most.max(memory_below(child.id()) >> 20);
        thread::sleep(Duration::from_millis(20));
    }
    println!("at most {most} MB");
    assert!(child.wait().unwrap().success() && (1..768).contains(&most), "{most} MB");
    let results = results();
    let of_test = |it: &Value| json!([it["name"], it["score"], it["max_score"], it["visibility"]]);
    let tests: Vec<Value> = results["tests"].as_array().unwrap().iter().map(of_test).collect();
    assert_eq!(
        json!(tests),
        json!([["left", 2.5, 2.5, "visible"], ["secret_edge", 0.0, 4.0, "hidden"]])
    );
    let output = results["output"].as_str().unwrap();
    assert!(
        results["score"] == 2.5 && output.contains("overflowed") && !output.contains("secret"),
        "{output}"
    );
}
