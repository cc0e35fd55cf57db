//! Words and prints what the watchdog has found.

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, process};

use universe_base::plain_text::{escape, shorten};
use universe_engine::history::EventList;
use universe_engine::program::lock;

use super::activity::Activity;
use super::call::Look;
use crate::files::write_private;
use crate::shell;

/// A sentence that begins with the program and the handler.
pub(super) fn about(look: &Look, what: &str) -> String {
    match look.activity {
        Some(activity) => format!("{}: {} {what}", escape(&activity.name), look.handler),
        None => format!("{} {what}", look.handler),
    }
}

pub(super) fn report(look: &Look, cause: &str, cure: &str) -> String {
    let mut lines = vec![about(look, cause)];
    lines.extend(look.activity.and_then(event_line));
    lines.extend(look.status.details());
    lines.push(format!("to mend it: {cure}"));
    lines.join("\n  ")
}

fn event_line(Activity { event, events, .. }: &Activity) -> Option<String> {
    let recorded = events.as_ref().and_then(|events| lock(events).last_event_line());
    let line = recorded.or(event.map(|kind| format!("({kind} …)")))?;
    let label = if event.is_some() { "the event" } else { "the last event" };
    Some(format!("{label}: {}", escape(&shorten(&line, 400))))
}

/// Prints without the lock on standard error, which the stuck handler may hold. A test's harness
/// does not capture it either, so it is not lost when the process ends.
pub(super) fn print(report: &str) {
    #[cfg(windows)]
    if write_to_console(&format!("{report}\n")) {
        return;
    }
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stderr()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stderr()).try_clone_to_owned();
    let _ = copy.and_then(|copy| File::from(copy).write_all(format!("{report}\n").as_bytes()));
}

/// A console would read bytes in its own code page, so it gets UTF-16. Says whether there is one.
#[cfg(windows)]
#[allow(unsafe_code)]
fn write_to_console(text: &str) -> bool {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::Console::WriteConsoleW;

    let (console, units) = (io::stderr().as_raw_handle(), Vec::from_iter(text.encode_utf16()));
    let mut rest = &units[..];
    while !rest.is_empty() {
        let (start, count, mut written) = (rest.as_ptr().cast(), rest.len() as u32, 0);
        // SAFETY: it reads `count` units of `rest`, and fails for a handle that is no console's.
        let result =
            unsafe { WriteConsoleW(console, start, count, &mut written, std::ptr::null()) };
        if result == 0 || written == 0 {
            break;
        }
        rest = &rest[written as usize..];
    }
    rest.len() < units.len()
}

/// Saves a simulation's events. The running program is a test, so `cargo run` has to replay them.
pub(super) fn save_of_simulation(events: &EventList) -> String {
    static SAVED: AtomicU32 = AtomicU32::new(0);
    let number = SAVED.fetch_add(1, Ordering::Relaxed) + 1;
    let path = env::temp_dir().join(format!("universe-test-{}-{number}.rec", process::id()));
    let write = |text: String| write_private(&path, &text).map_err(|error| error.to_string());
    let written = events.to_recording(&[]).map_err(str::to_owned).and_then(write);
    match written {
        Ok(()) => {
            let cargo_run = ["cargo", "run"].map(String::from);
            let command =
                shell::command_with("UNIVERSE_REPLAY", &path.to_string_lossy(), &cargo_run);
            format!("\n  to replay it: {command}")
        }
        Err(problem) => format!("\n  there is no recording: {problem}"),
    }
}
