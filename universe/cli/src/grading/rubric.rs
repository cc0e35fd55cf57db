//! The teacher's tests, with what the comments above each say: `Points: 2`, and `Hidden`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::{items, text};
use crate::files;

pub struct Rubric {
    source: String,
    pub tests: Vec<(String, Worth)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth {
    pub points: f64,
    /// Whether the student is not shown its result.
    pub is_hidden: bool,
}

impl Default for Worth {
    fn default() -> Worth {
        Worth { points: 1.0, is_hidden: false }
    }
}

impl Rubric {
    pub fn read(file: &Path) -> Result<Rubric> {
        let rubric = Rubric::of(text::source(&files::read(file)?));
        rubric.with_context(|| format!("{} is no rubric", file.display()))
    }

    fn of(source: String) -> Result<Rubric> {
        syn::parse_file(&source).map_err(|it| anyhow!("line {}: {it}", it.span().start().line))?;
        let (mut tests, mut end_of_last) = (Vec::new(), 0);
        for item in items::of(&source) {
            if item.is_test && !item.is_ignored {
                let lines = source[end_of_last..item.bytes.end].lines().map(str::trim);
                let above = lines.take_while(|it| it.starts_with("//") || !it.contains("fn "));
                let worth = Worth::of(above.filter(|line| line.starts_with("//")));
                tests.push((item.name.clone(), worth.context(format!("above `{}`", item.name))?));
            }
            end_of_last = item.bytes.end;
        }
        ensure!(source.contains("#[test]"), "it has no #[test]");
        Ok(Rubric { source, tests })
    }

    /// A test that a macro makes has the usual worth.
    pub fn worth_of(&self, test: &str) -> Worth {
        self.tests.iter().find(|(name, _)| name == test).map(|it| it.1).unwrap_or_default()
    }

    /// The source with only the hidden tests, or only the others. So nothing that a student is
    /// shown can quote a hidden one.
    pub fn part(&self, is_hidden: bool) -> String {
        let mut source = self.source.clone();
        items::leave_out(&mut source, |it| {
            it.is_test && self.worth_of(&it.name).is_hidden != is_hidden
        });
        source
    }
}

impl Worth {
    fn of<'a>(comments: impl Iterator<Item = &'a str>) -> Result<Worth> {
        let mut worth = Worth::default();
        for comment in comments {
            let words = comment.trim_matches(['/', ' ', '.']).to_lowercase();
            worth.is_hidden |= words == "hidden";
            if let Some(number) = words.strip_prefix("points:").map(str::trim) {
                let points = number.parse().ok().filter(|it| (0.0..1e6).contains(it));
                worth.points = points.with_context(|| {
                    format!("the points must be a number such as 2 or 0.5, and not {number:?}")
                })?;
            }
        }
        Ok(worth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_give_points_and_hide_a_test() {
        let source = "/// Points: 2.5\n#[test] fn a() {\n// Hidden\n}\n\
                      mod m {\n// hidden\n#[test]\nfn b() { secret() } }\n#[test] #[ignore] fn c() {}";
        let rubric = Rubric::of(source.to_owned()).unwrap();
        assert_eq!(rubric.worth_of("a"), Worth { points: 2.5, is_hidden: false });
        assert_eq!(rubric.worth_of("m::b"), Worth { points: 1.0, is_hidden: true });
        assert_eq!(rubric.tests.len(), 2);
        assert!(!rubric.part(false).contains("secret") && !rubric.part(true).contains("fn a"));
    }
}
