//! Prints what programs have to say: escaped, and no faster than a person could want.

use universe_base::plain_text::{escape, shorten};

use crate::program::Remark;

const MOST_CHARS: usize = 4000;

pub struct Log {
    print: fn(&str),
    notes: Allowance,
    warnings: Allowance,
}

/// How many lines of one kind may still be printed.
struct Allowance {
    kind: &'static str,
    most: f64,
    per_second: f64,
    left: f64,
    time: f64,
    left_out: u64,
}

impl Allowance {
    fn new(kind: &'static str, most: f64, per_second: f64) -> Allowance {
        Allowance { kind, most, per_second, left: most, time: 0.0, left_out: 0 }
    }

    fn spend(&mut self, now: f64, print: fn(&str)) -> bool {
        self.left = (self.left + (now - self.time).max(0.0) * self.per_second).min(self.most);
        self.time = self.time.max(now);
        if self.left < 1.0 {
            self.left_out += 1;
            return false;
        }
        self.left -= 1.0;
        self.report_dropped(print);
        true
    }

    fn report_dropped(&mut self, print: fn(&str)) {
        if self.left_out > 0 {
            print(&format!("({} more {} came too fast to show)", self.left_out, self.kind));
            self.left_out = 0;
        }
    }
}

impl Log {
    pub fn new(print: fn(&str)) -> Log {
        // A full server can arrive and pair up all at once, and still be logged.
        let notes = Allowance::new("lines", 20_000.0, 20.0);
        Log { print, notes, warnings: Allowance::new("warnings", 20.0, 1.0) }
    }

    pub fn say(&mut self, who: &str, remark: &Remark, now: f64) {
        let (label, text) = match remark {
            Remark::Note(text) if self.notes.spend(now, self.print) => ("", text),
            Remark::Warning(text) if self.warnings.spend(now, self.print) => ("warning: ", text),
            Remark::Trace(text) => ("", text),
            _ => return,
        };
        (self.print)(&escape(&format!("{who}: {label}{}", shorten(text, MOST_CHARS))));
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        self.notes.report_dropped(self.print);
        self.warnings.report_dropped(self.print);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    thread_local!(static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

    fn log() -> Log {
        Log::new(|line| LINES.with_borrow_mut(|lines| lines.push(line.to_owned())))
    }

    #[test]
    fn a_flood_of_warnings_is_cut_short_and_counted() {
        let mut log = log();
        (0..1000).for_each(|_| log.say("Server", &Remark::Warning("odd".into()), 0.0));
        log.say("Server", &Remark::Note("arrived".into()), 0.0);
        log.say("Server", &Remark::Warning("later".into()), 1.0);
        let rest = [
            "Server: arrived",
            "(980 more warnings came too fast to show)",
            "Server: warning: later",
        ];
        assert_eq!(LINES.take()[20..], rest);
    }

    #[test]
    fn a_peer_cannot_forge_a_line() {
        log().say("a\nb", &Remark::Note("hi\nServer: \u{1b}[2J".into()), 0.0);
        assert_eq!(LINES.take(), ["a\\nb: hi\\nServer: \\u{1b}[2J"]);
    }
}
