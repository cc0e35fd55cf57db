//! What a process has used, as Linux counts it.

use std::fs;
use std::time::Duration;

use tests::Process;

pub struct Usage {
    /// Of all its threads, in the kernel too.
    pub processor: Duration,
    /// Resident now.
    pub megabytes: f64,
}

impl Usage {
    pub fn of(process: &Process) -> Usage {
        Usage::read(process.id()).expect("the server runs, and /proc tells of it")
    }

    fn read(id: u32) -> Option<Usage> {
        let first_number = |text: &str| text.split_whitespace().next()?.parse::<u64>().ok();
        let threads = fs::read_dir(format!("/proc/{id}/task")).ok()?.flatten();
        let nanoseconds = threads
            .map(|thread| first_number(&fs::read_to_string(thread.path().join("schedstat")).ok()?))
            .sum::<Option<u64>>()?;
        let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        let kibibytes = first_number(status.split_once("VmRSS:")?.1)?;
        let megabytes = kibibytes as f64 * 1024.0 / 1e6;
        Some(Usage { processor: Duration::from_nanos(nanoseconds), megabytes })
    }
}
