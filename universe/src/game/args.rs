//! The program's arguments.

/// The words after the program's name on its command line.
///
/// In a browser, where [`std::env::args`] is empty, they are the words after `--` in
/// `cargo universe web -- WORDS`.
///
/// ```
/// use universe::game::args;
///
/// // cargo run -- hard
/// let lives = if args().contains(&"hard".to_owned()) { 1 } else { 3 };
/// assert_eq!(lives, 3);
/// ```
#[doc(alias = "current-command-line-arguments")]
pub fn args() -> Vec<String> {
    #[cfg(target_family = "wasm")]
    let words = crate::worker::files::args_os();
    #[cfg(not(target_family = "wasm"))]
    let words = std::env::args_os().skip(1);
    words.map(|word| word.to_string_lossy().into_owned()).collect()
}
