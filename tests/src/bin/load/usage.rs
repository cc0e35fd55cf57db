//! What a process has used, and what its machine was denied, as Linux counts it.

use std::fs;
use std::time::Duration;

use tests::Process;

pub struct Usage {
    /// Of all its threads, in the kernel too.
    pub processor: Duration,
    /// Resident now.
    pub megabytes: f64,
    /// The ticks of all cores that a virtual machine's host gave to others.
    stolen_ticks: u64,
    all_ticks: u64,
}

impl Usage {
    pub fn of(process: &Process) -> Usage {
        Usage::read(process.id()).expect("the server runs, and /proc tells of it")
    }

    pub fn percent_stolen_since(&self, before: &Usage) -> f64 {
        let stolen = self.stolen_ticks - before.stolen_ticks;
        100.0 * stolen as f64 / (self.all_ticks - before.all_ticks) as f64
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
        // The first line counts eight uses of time, of which the last is `steal`.
        let machine = fs::read_to_string("/proc/stat").ok()?;
        let ticks: Vec<u64> =
            machine.split_whitespace().skip(1).take(8).flat_map(str::parse).collect();
        let (stolen_ticks, all_ticks) = (*ticks.last()?, ticks.iter().sum());
        Some(Usage {
            processor: Duration::from_nanos(nanoseconds),
            megabytes,
            stolen_ticks,
            all_ticks,
        })
    }
}
