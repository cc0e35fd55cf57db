//! Tells the library whether it is optimised, so that it can say why it is slow.

fn main() {
    let level = std::env::var("OPT_LEVEL").unwrap_or_default();
    println!("cargo::rustc-env=UNIVERSE_OPT_LEVEL={level}");
    println!("cargo::rerun-if-changed=build.rs");
}
