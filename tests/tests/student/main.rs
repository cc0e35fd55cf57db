//! `cargo universe`, from `new` to a graded class.

mod with_cargo_universe {
    mod grade;
    mod grade_downloads;
    mod grade_walls;
    mod host;
    mod playground;
    mod project;
    mod recipe;
    mod tab;
    mod watch;
}
