//! Notices a program that stays too slow for its clock, and finds what takes the time.

use crate::program::{HandlerName, Stopwatch, Times, time_handlers};

/// A program is too slow when it has been so for two spans in a row.
const SPAN: f64 = 2.0;
/// Nobody misses frames beyond 28 a second.
const SHORTEST_FRAME: f64 = 1.0 / 28.0;
/// It is too slow if it is busy for more than this share of a span, and yet makes less than this
/// share of its ticks or frames.
const SHARE: f64 = 0.7;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    Tick,
    OtherEvent,
    Frame,
}

#[derive(Default)]
struct Span {
    start: f64,
    busy: f64,
    painting: f64,
    ticks: u32,
    frames: u32,
    /// Handlers are timed one by one only after a slow span.
    times: Option<Times>,
}

pub(super) struct Pace {
    pub stopwatch: Stopwatch,
    span: Span,
    painting_since: Option<f64>,
    /// Whether it has warned, or is not to.
    is_silent: bool,
}

impl Pace {
    pub fn new(stopwatch: Stopwatch, may_warn: bool) -> Pace {
        let span = Span { start: stopwatch(), ..Span::default() };
        Pace { stopwatch, span, painting_since: None, is_silent: !may_warn }
    }

    /// Does `work`, and also gives the seconds that it took.
    pub fn measure<T>(&mut self, kind: Work, work: impl FnOnce() -> T) -> (T, f64) {
        let start = (self.stopwatch)();
        let result = match &mut self.span.times {
            Some(times) => time_handlers(self.stopwatch, times, work),
            None => work(),
        };
        let seconds = (self.stopwatch)() - start;
        self.span.busy += seconds;
        self.span.ticks += u32::from(kind == Work::Tick);
        self.span.frames += u32::from(kind == Work::Frame);
        (result, seconds)
    }

    /// The host turns a picture into pixels from when it gets the frame until it asks for another.
    pub fn begin_painting(&mut self) {
        self.painting_since = Some((self.stopwatch)());
    }

    pub fn end_painting(&mut self) {
        if let Some(start) = self.painting_since.take() {
            let seconds = (self.stopwatch)() - start;
            self.span.busy += seconds;
            self.span.painting += seconds;
        }
    }

    /// Ends the span if it is over, and gives the warning, once. Ticks are due each `period`.
    pub fn warning(&mut self, period: f64, has_window: bool) -> Option<String> {
        if self.is_silent {
            return None;
        }
        let now = (self.stopwatch)();
        let length = now - self.span.start;
        if length < SPAN {
            return None;
        }
        let span = std::mem::replace(&mut self.span, Span { start: now, ..Span::default() });
        let ticks = f64::from(span.ticks) / length;
        let frames = f64::from(span.frames) / length;
        let (noun, made, wanted) = if ticks < SHARE / period || !has_window {
            ("ticks", ticks, 1.0 / period)
        } else {
            ("frames", frames, 1.0 / period.max(SHORTEST_FRAME))
        };
        if span.busy < SHARE * length || made >= SHARE * wanted {
            return None;
        }
        let Some(times) = &span.times else {
            self.span.times = Some(Times::new());
            return None;
        };
        self.is_silent = true;
        let cause = match slowest(times) {
            Some((handler, total, calls)) if total > span.painting => {
                let each = total / f64::from(calls) * 1000.0;
                format!("{handler} takes {each:.1} ms each time. Do less in it")
            }
            _ => {
                let each = span.painting / f64::from(span.frames.max(1)) * 1000.0;
                format!("painting the picture takes {each:.1} ms. `freeze` what does not change")
            }
        };
        Some(format!(
            "it makes {made:.0} {noun} a second, not {wanted:.0}, because {cause}, \
             or try `cargo run --release`"
        ))
    }
}

/// The handler that took the most time, with its seconds in all and its number of calls.
fn slowest(times: &Times) -> Option<(HandlerName, f64, u32)> {
    let mut totals: Vec<(HandlerName, f64, u32)> = Vec::new();
    for &(handler, seconds) in times {
        match totals.iter_mut().find(|total| total.0 == handler) {
            Some((_, total, calls)) => (*total, *calls) = (*total + seconds, *calls + 1),
            None => totals.push((handler, seconds, 1)),
        }
    }
    totals.into_iter().max_by(|one, other| one.1.total_cmp(&other.1))
}
