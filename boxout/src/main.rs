//! Plays BoxOut in a window.

fn main() {
    if let Err(error) = boxout::program().try_run() {
        eprintln!("boxout: {error}");
        std::process::exit(1);
    }
}
