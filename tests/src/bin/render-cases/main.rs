//! The renderer that `racket/image-check.rkt` asks for: `render-cases CASES DIR`.
//!
//! `CASES` has one `2htdp/image` expression a line. For line N this writes `DIR/N.png` and prints
//! `N WIDTH HEIGHT BASELINE`, or prints `N error MESSAGE`.

mod functions;
mod value;

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs, panic};

use universe::prelude::*;

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [cases, folder] = arguments.as_slice() else {
        eprintln!("usage: render-cases CASES DIR");
        return ExitCode::FAILURE;
    };
    let lines = match fs::create_dir_all(folder).and_then(|()| fs::read_to_string(cases)) {
        Ok(lines) => lines,
        Err(cause) => {
            eprintln!("can't render {cases} into {folder}: {cause}");
            return ExitCode::FAILURE;
        }
    };
    // The library refuses a wrong argument by panicking, and here that is an answer like any other.
    panic::set_hook(Box::new(|_| {}));
    for (n, line) in (1..).zip(lines.lines().filter(|line| !line.trim().is_empty())) {
        let file = Path::new(folder).join(format!("{n}.png"));
        match panic::catch_unwind(|| render(line, &file)) {
            Ok([width, height, baseline]) => println!("{n} {width} {height} {baseline}"),
            Err(panic) => {
                let message = panic.downcast_ref::<String>().map_or("a panic", String::as_str);
                println!("{n} error {}", message.escape_debug());
            }
        }
    }
    ExitCode::SUCCESS
}

/// Saves the expression's picture, and gives its width, height and baseline.
fn render(line: &str, file: &Path) -> [f64; 3] {
    let expression: Sexp = line.parse().unwrap_or_else(|cause| panic!("{cause}"));
    let image: Image = value::evaluate(&expression).take();
    if image_width(&image) > 0.0 && image_height(&image) > 0.0 {
        save_image(&image, file);
    }
    // Adding zero turns -0 into 0.
    [image_width(&image), image_height(&image), image_baseline(&image) + 0.0]
}
