//! The one place that words a wrong argument, so that all such errors read alike.

use std::fmt::{Debug, Display};

use crate::number::Number;
use crate::posn::Posn;

/// Checks the arguments of the function that it names.
#[derive(Clone, Copy)]
pub struct Arguments(pub &'static str);

impl Arguments {
    /// Panics at the student's line. `rule` completes "must be …".
    #[cold]
    #[track_caller]
    pub fn refuse(self, argument: &str, rule: &str, value: &dyn Debug) -> ! {
        panic!("{}: `{argument}` must be {rule}, but it is {value:?}", self.0)
    }

    /// What came of using the argument, if that went well.
    #[track_caller]
    pub fn succeed<T>(
        self,
        argument: &str,
        rule: &str,
        value: &dyn Debug,
        result: Result<T, impl Display>,
    ) -> T {
        match result {
            Ok(value) => value,
            Err(cause) => self.refuse(argument, rule, &format_args!("{value:?} ({cause})")),
        }
    }

    /// The value, if it is finite and `fits`.
    #[track_caller]
    pub fn check(self, argument: &str, rule: &str, value: f64, fits: bool) -> f64 {
        if !(fits && value.is_finite()) {
            self.refuse(argument, rule, &format_args!("{value}"));
        }
        value
    }

    #[track_caller]
    pub fn finite(self, argument: &str, value: impl Number) -> f64 {
        self.check(argument, "a finite number", value.to_f64(), true)
    }

    #[track_caller]
    pub fn non_negative(self, argument: &str, value: impl Number) -> f64 {
        let value = value.to_f64();
        self.check(argument, "a finite number, 0 or more", value, value >= 0.0)
    }

    #[track_caller]
    pub fn positive(self, argument: &str, value: impl Number) -> f64 {
        let value = value.to_f64();
        self.check(argument, "a finite number above 0", value, value > 0.0)
    }

    #[track_caller]
    pub fn count(self, argument: &str, value: impl Number, least: u8) -> u64 {
        let value = value.to_f64();
        if !(value >= f64::from(least) && value.fract() == 0.0) {
            let rule = format!("a whole number, {least} or more");
            self.refuse(argument, &rule, &format_args!("{value}"));
        }
        value as u64
    }

    #[track_caller]
    pub fn whole(self, argument: &str, value: f64, least: usize, most: usize) -> usize {
        if value.fract() != 0.0 || value < least as f64 || value > most as f64 {
            self.refuse(
                argument,
                &format!("a whole number from {least} to {most}"),
                &format_args!("{value}"),
            );
        }
        value as usize
    }

    #[track_caller]
    pub fn point(self, names: [&str; 2], x: impl Number, y: impl Number) -> Posn {
        Posn { x: self.finite(names[0], x), y: self.finite(names[1], y) }
    }

    #[track_caller]
    pub fn size(self, width: impl Number, height: impl Number) -> Posn {
        Posn { x: self.non_negative("width", width), y: self.non_negative("height", height) }
    }
}
