//! Plays Mildly Annoyed Ducks in a window.

fn main() {
    if let Err(error) = duck::program().try_run() {
        eprintln!("duck: {error}");
        std::process::exit(1);
    }
}
