//! Does what the editor asks for a program, in its turn.

use std::thread;

use anyhow::{Context, Result, bail, ensure};
use flate2::Compression;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::{Deserialize, Serialize};

use super::Playground;
use super::compiler::Compiled;
use super::diagnostics::Diagnostic;
use super::program::Program;
use super::store::Store;
use crate::http::gzip;
use crate::prepare::Outline;
use crate::{page, trying};

#[derive(Deserialize)]
pub struct Order {
    /// What the student's browser calls itself, for fair turns.
    pub student: String,
    pub program: Program,
    #[serde(flatten)]
    pub job: Job,
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
pub enum Job {
    Check,
    Run,
    /// `earlier` has the statements that were tried before it.
    Try {
        code: String,
        earlier: String,
    },
    Format {
        file: String,
    },
    /// Links begin with `origin`, unless the playground has a public one.
    Share {
        origin: String,
    },
    /// The game as one HTML file.
    Page,
}

/// On the way it is the length of its JSON in four bytes, that JSON, and its `bytes`.
#[derive(Default, Serialize)]
pub struct Answer {
    diagnostics: Vec<Diagnostic>,
    is_built: bool,
    /// There is none if the tests do not compile.
    outline: Option<Outline>,
    /// The formatted code, the statement to keep for later tries, or the link.
    text: String,
    /// Of the link, in SVG.
    qr_code: String,
    /// The module's difference from the base, or the page.
    #[serde(skip)]
    bytes: Vec<u8>,
}

impl Answer {
    pub fn into_bytes(self) -> Vec<u8> {
        let json = serde_json::to_vec(&self).expect("it is plain data");
        [&(json.len() as u32).to_le_bytes(), &json[..], &self.bytes].concat()
    }
}

pub fn work(playground: &Playground, Order { program, job, .. }: &Order) -> Result<Answer> {
    let Playground { compiler, store, access, .. } = playground;
    let of_module = |Compiled { diagnostics, module, outline }| Answer {
        is_built: module.is_some(),
        bytes: module.map(|it: Vec<u8>| compiler.base.difference_to(&it)).unwrap_or_default(),
        diagnostics,
        outline,
        ..Answer::default()
    };
    Ok(match job {
        Job::Check => Answer { diagnostics: compiler.check(program)?, ..Answer::default() },
        Job::Run => of_module(compiler.with_tests(program)?),
        Job::Try { code, earlier } => {
            let (expression, text) = read_try(code, earlier)?;
            Answer { text, ..of_module(compiler.expression(program, earlier, &expression)?) }
        }
        Job::Format { file } => {
            Answer { text: compiler.format(program, file)?, ..Answer::default() }
        }
        Job::Page => {
            Answer { bytes: page_of(playground, program)?.into_bytes(), ..Answer::default() }
        }
        Job::Share { origin } => {
            let id = Store::id_of(program);
            if !store.has(&id) {
                store.add(
                    program,
                    &gzip(page_of(playground, program)?.as_bytes(), Compression::fast()),
                )?;
            }
            let text = format!("{}/p/{id}", access.public_origin.as_ref().unwrap_or(origin));
            let qr_code = QrCode::new(&text)?.render::<svg::Color>().build();
            Answer { text, qr_code, ..Answer::default() }
        }
    })
}

/// Gives `code` as an expression, and what later tries keep of it. This parses outside the sandbox,
/// so the stack has room for the deepest nesting that fits the limit.
fn read_try(code: &str, earlier: &str) -> Result<(String, String)> {
    const MOST_BYTES: usize = 2000;
    const STACK_BYTES: usize = 256 << 20;
    ensure!(
        code.len() <= MOST_BYTES,
        "an expression may have {MOST_BYTES} letters; make it a function"
    );
    ensure!(earlier.len() <= 50 * MOST_BYTES, "too many `let`s are remembered; reload the page");
    let code = code.to_owned();
    let read = move || (trying::as_expression(&code), trying::to_keep(&code).unwrap_or_default());
    let reader = thread::Builder::new().stack_size(STACK_BYTES).spawn(read)?;
    reader.join().ok().context("the expression cannot be read")
}

fn page_of(Playground { compiler, .. }: &Playground, program: &Program) -> Result<String> {
    let Some(module) = compiler.game(program)?.module else {
        bail!("the program does not compile. Run it, and mend its errors first");
    };
    let (id, assets) = (Store::id_of(program), program.decoded_assets()?);
    page::of_module(&compiler.built, &program.name, &id, &module, &assets)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deepest_expression_is_read_and_a_longer_one_is_refused() {
        let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        assert_eq!(read_try(&nested(999), "").unwrap().0, nested(999));
        assert!(read_try(&format!("{}1", "!".repeat(1999)), "").is_ok());
        assert!(read_try(&nested(1000), "").is_err());
        assert_eq!(read_try("let a = 1", "").unwrap().1, "let a = 1;\n");
    }
}
