//! `cargo universe playground`, and the requests that its page makes.

use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::Process;
use crate::student::cargo_universe;

/// A playground on a port of its own. Dropping it ends it.
pub struct Playground {
    /// Its process.
    pub process: Process,
    /// The editor's address, which ends with the key and a slash.
    pub url: String,
}

/// What the server says to an order.
pub struct Answer {
    /// That of HTTP.
    pub status: i32,
    /// The JSON, or the words of a refusal.
    pub content: Value,
    /// How many bytes came.
    pub size: usize,
}

impl Playground {
    /// Starts one with these options in `folder`, and waits for its first build.
    pub fn start(folder: &Path, options: &str) -> Playground {
        Playground::start_with(&mut cargo_universe(folder, &format!("playground {options}")))
    }

    /// The same for any `command` that starts one.
    pub fn start_with(command: &mut Command) -> Playground {
        let (mut process, start) = (Process::start(command), Instant::now());
        loop {
            if let Some((_, rest)) = process.stdout().split_once("Open http://localhost") {
                return Playground { url: format!("http://127.0.0.1{}", rest.trim()), process };
            }
            let may_come = process.is_running() && start.elapsed() < Duration::from_secs(1200);
            assert!(may_come, "{}", process.stderr());
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// The port and the key in its address.
    pub fn port_and_key(&self) -> (&str, &str) {
        let rest = self.url.rsplit(':').next().unwrap_or_default().trim_end_matches('/');
        rest.split_once('/').expect("it has a key")
    }

    /// Has `student` order a `job` for a program of one file.
    pub fn order(&self, student: &str, job: &str, code: &str) -> Answer {
        self.order_for(student, job, &json!({"name": "A", "files": {"src/main.rs": code}}))
    }

    /// The same for any `program`.
    pub fn order_for(&self, student: &str, job: &str, program: &Value) -> Answer {
        let order = json!({"student": student, "job": job, "origin": "", "program": program});
        let response =
            minreq::post(format!("{}work", self.url)).with_body(order.to_string()).send();
        let response = response.expect("it answers");
        let (status, size) = (response.status_code, response.as_bytes().len());
        if status != 200 {
            return Answer { status, size, content: response.as_str().unwrap_or_default().into() };
        }
        let bytes = unpacked(response.as_bytes());
        let length = u32::from_le_bytes(bytes[..4].try_into().expect("it has four")) as usize;
        Answer {
            status,
            size,
            content: serde_json::from_slice(&bytes[4..][..length]).expect("it is JSON"),
        }
    }

    /// What the page is given at its start.
    pub fn setup(&self) -> Value {
        let response = minreq::get(format!("{}setup.json", self.url)).send().expect("it answers");
        serde_json::from_slice(&unpacked(response.as_bytes())).expect("it is JSON")
    }
}

fn unpacked(gzip: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(gzip).read_to_end(&mut bytes).expect("it is gzip");
    bytes
}
