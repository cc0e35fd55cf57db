//! Compares two values by their `Debug` texts, in which numbers may differ a little.

use std::fmt::Debug;

use universe_base::plain_text::shorten;
use universe_base::posn::make_posn;
use universe_engine::inspector::quoted_length;

/// The first place in which the two are too far apart, in words.
pub(super) fn difference(
    actual: &dyn Debug,
    expected: &dyn Debug,
    tolerance: f64,
) -> Option<String> {
    // With the `+`, images and sounds are not cut short.
    let texts = [format!("{actual:+?}"), format!("{expected:+?}")];
    let [ones, others] = texts.each_ref().map(|text| words(text));
    let both = || {
        let [actual, expected] = [actual, expected].map(|it| shorten(&format!("{it:?}"), 2000));
        format!("\n    actual: {actual}\n  expected: {expected}")
    };
    let (mut path, mut at) = (Path::default(), 0);
    while at < ones.len().max(others.len()) {
        let rests = [&ones, &others].map(|words| words.get(at..).unwrap_or_default());
        let (one, other, distance, length) = match rests.map(Measure::at_start) {
            [Some(Measure::Number(one)), Some(Measure::Number(other))] => {
                (one.to_string(), other.to_string(), apart(one, other), 1)
            }
            [Some(Measure::Posn(x, y)), Some(Measure::Posn(other_x, other_y))] => {
                let [one, other] = [make_posn(x, y), make_posn(other_x, other_y)];
                let distance = apart(x, other_x).hypot(apart(y, other_y));
                (format!("{one:?}"), format!("{other:?}"), distance, WORDS_OF_POSN)
            }
            _ if rests[0].first() == rests[1].first() => {
                path.follow(&ones[..=at]);
                at += 1;
                continue;
            }
            _ => {
                return Some(format!(
                    "{}they differ in more than a number{}",
                    path.label(),
                    both()
                ));
            }
        };
        let is_within = distance <= tolerance;
        if !is_within {
            let (label, both) = (path.label(), if at == 0 { String::new() } else { both() });
            return Some(format!(
                "{label}{one} is not within {tolerance} of {other}: they are {distance} apart{both}"
            ));
        }
        at += length;
    }
    None
}

/// Infinity less infinity is not a number.
fn apart(one: f64, other: f64) -> f64 {
    if one == other { 0.0 } else { (one - other).abs() }
}

/// Splits a text into names, numbers, quoted texts and single marks.
fn words(mut text: &str) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || "_.+-".contains(c);
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let plain = || text.find(|c| !is_in_word(c)).unwrap_or(text.len()).max(first.len_utf8());
        let (word, rest) = text.split_at(quoted_length(text).unwrap_or_else(plain));
        words.extend((first != ' ').then_some(word));
        text = rest;
    }
    words
}

enum Measure {
    Number(f64),
    Posn(f64, f64),
}

const WORDS_OF_POSN: usize = 10;

impl Measure {
    fn at_start(words: &[&str]) -> Option<Measure> {
        // A name such as `Infinity` would parse too.
        let number = |word: &str| {
            let is_name = word.starts_with(char::is_alphabetic) && word != "inf" && word != "NaN";
            word.parse().ok().filter(|_| !is_name)
        };
        match words {
            ["Posn", "{", "x", ":", x, ",", "y", ":", y, "}", ..] => {
                Some(Measure::Posn(number(x)?, number(y)?))
            }
            _ => number(words.first()?).map(Measure::Number),
        }
    }
}

/// The way to a part of a value, such as `stars[2].speed`.
#[derive(Default)]
struct Path<'a>(Vec<Step<'a>>);

struct Step<'a> {
    bracket: &'a str,
    index: usize,
    name: Option<&'a str>,
}

impl<'a> Path<'a> {
    /// Takes in the last of the words so far.
    fn follow(&mut self, words: &[&'a str]) {
        match (words, self.0.last_mut()) {
            ([.., bracket @ ("(" | "[" | "{")], _) => {
                self.0.push(Step { bracket, index: 0, name: None });
            }
            ([.., ")" | "]" | "}"], _) => drop(self.0.pop()),
            ([.., ","], Some(step)) => (step.index, step.name) = (step.index + 1, None),
            ([.., name, ":"], Some(step)) => step.name = Some(name),
            _ => {}
        }
    }

    /// What a sentence about that part begins with.
    fn label(&self) -> String {
        let mut path = String::new();
        for step in &self.0 {
            path += &match step.name {
                Some(name) if name.starts_with(char::is_alphabetic) => format!(".{name}"),
                Some(key) => format!("[{}]", key.trim_start_matches('+')),
                None if step.bracket == "(" => format!(".{}", step.index),
                None => format!("[{}]", step.index),
            };
        }
        if path.is_empty() { path } else { format!("in `{}`, ", path.trim_start_matches('.')) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[derive(Clone, Debug)]
    struct World {
        name: &'static str,
        stars: Vec<(Posn, f64)>,
        sky: Image,
    }

    fn first_line(actual: &dyn Debug, expected: &dyn Debug) -> Option<String> {
        Some(difference(actual, expected, 0.1)?.lines().next()?.to_owned())
    }

    #[test]
    fn only_the_numbers_of_a_world_may_differ_and_the_first_that_is_too_far_is_named() {
        let long_sky = |color| beside((0..20).map(|n| square(1, Solid, [RED, color][n / 19])));
        let stars = vec![(make_posn(1, 2), 1e-7), (make_posn(3, 4), -0.05)];
        let world = World { name: "level 1", stars, sky: long_sky(RED) };
        let with = |change: &dyn Fn(&mut World)| {
            let mut changed = world.clone();
            change(&mut changed);
            first_line(&changed, &world)
        };
        assert_eq!(with(&|it| it.stars[1] = (make_posn(3.05, 4.05), 0.04)), None);
        assert_eq!(with(&|it| it.sky = rectangle(20, 1, Solid, RED)), None);
        assert_eq!(
            with(&|it| it.stars[1].1 = 1.95).unwrap(),
            "in `stars[1].1`, 1.95 is not within 0.1 of -0.05: they are 2 apart"
        );
        let far = with(&|it| it.stars[0].0 = make_posn(1.09, 2.09)).unwrap();
        assert!(far.starts_with("in `stars[0].0`, Posn { x: 1.09, y: 2.09 } is not"), "{far}");
        for (place, said) in [
            ("name", with(&|it| it.name = "level 1.0")),
            ("stars[0]", with(&|it| it.stars.truncate(1))),
            ("sky", with(&|it| it.sky = long_sky(BLUE))),
        ] {
            assert_eq!(said.unwrap(), format!("in `{place}`, they differ in more than a number"));
        }
    }

    #[test]
    fn infinity_is_near_itself_and_nan_is_near_nothing() {
        assert_eq!(first_line(&f64::INFINITY, &f64::INFINITY), None);
        assert!(first_line(&f64::NAN, &f64::NAN).is_some());
        assert!(first_line(&Some(1), &None::<u8>).is_some());
    }
}
