//! Images, worlds and universes in the style of *How to Design Programs*.
//!
//! A program is a state and some pure functions. The library owns the window, the clock and the
//! network. Names are Racket's, with `_` for `-` and `/`, and the search finds either spelling.
//!
//! # A picture
//!
//! An [`Image`] is a value, and each function's page shows the picture that its example makes.
//!
//! ```no_run
//! use universe::prelude::*;
//!
//! show_image(above([triangle(60, Solid, RED), square(50, Solid, TAN)]));
//! ```
//!
//! | To | Begin with |
//! | --- | --- |
//! | Make a shape | [`circle`], [`ellipse`], [`square`], [`rectangle`], [`triangle`], [`star`], [`polygon`] |
//! | Write | [`text`] |
//! | Load a file | [`bitmap_file`] |
//! | Colour it | A name from [`colors`], or [`make_color`] |
//! | Combine images | [`beside`], [`above`], [`overlay`], [`overlay_offset`], [`beside_align`] |
//! | Make a scene | [`empty_scene`], [`empty_scene_color`], [`place_image`], [`scene_line`] |
//! | Change an image | [`rotate`], [`scale`], [`flip_horizontal`], [`crop`], [`frame`] |
//! | Measure it | [`image_width`], [`image_height`] |
//!
//! # A game
//!
//! [`big_bang`] takes the first *world*, which is all that can change. Each clause of [`BigBang`]
//! takes a function that returns the next world, or draws one. In the window, F12 rewinds.
//!
//! ```no_run
//! use universe::prelude::*;
//!
//! fn fall(height: f64) -> f64 {
//!     height + 3.0
//! }
//!
//! fn restart(height: f64, key: Key) -> f64 {
//!     if key == Key::Space { 0.0 } else { height }
//! }
//!
//! fn draw(height: &f64) -> Image {
//!     place_image(circle(20, Solid, RED), 200, height, empty_scene(400, 400))
//! }
//!
//! big_bang(0.0).on_tick(fall).on_key(restart).to_draw(draw).run();
//! ```
//!
//! | To | Begin with |
//! | --- | --- |
//! | Handle events | [`on_tick`](BigBang::on_tick), [`on_key`](BigBang::on_key), [`on_mouse`](BigBang::on_mouse), [`HeldKeys`] |
//! | Place things | [`Posn`], [`make_posn`], and [`game`] for sprites and collisions |
//! | Roll dice | [`random`], [`random_between`], [`random_choice`] |
//! | Make a noise | [`to_sound`](BigBang::to_sound), and [`sound`] |
//! | Keep a best score | [`remember`](BigBang::remember) |
//!
//! # A test
//!
//! Call a handler like any function. [`simulate`] runs a whole program with no window, and
//! [`monkey`] plays it at random in search of a bug. [`testing`] compares floats.
//!
//! # Many players
//!
//! A [`shared`] world is one world for several players, and needs no server.
//!
//! Otherwise a world can [`register`](BigBang::register) with a server, and send it a [`Message`] with
//! [`make_package`]. [`universe()`] makes a server, [`pairing`] makes one for games of two, and
//! [`launch_many_worlds`] runs them all on one machine.

// Some parts serve the desktop alone.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// Lets `#[derive(Message)]` name `::universe` inside this crate too.
extern crate self as universe;

#[cfg(target_family = "wasm")]
mod browser;
mod chance;
pub mod colors;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod driver;
mod environment;
mod files;
pub mod game;
mod launch;
pub mod prelude;
mod prepared;
mod programs;
mod protocol;
mod server;
#[cfg(test)]
mod session_tests;
pub mod shared;
#[cfg(not(target_family = "wasm"))]
mod shell;
mod simulation;
pub mod sound;
mod system;
pub mod testing;
#[cfg(not(target_family = "wasm"))]
mod watchdog;
#[cfg(target_family = "wasm")]
mod worker;
mod world;

pub use chance::RandomNumber;
pub use prelude::*;
pub use programs::Programs;
pub use server::{Pairing, ServerResult};
pub use simulation::Bug;
pub use universe_engine::error::Error;
pub use universe_engine::event::EventNameError;
#[doc(alias = "mode?")]
pub use universe_image::Mode;
#[doc(alias = "make-rectangular")]
pub use universe_sexp::api::Complex;
pub use universe_sexp::api::{NeverFalse, Numeral, Prefab, Symbol};
pub use world::HandlerResult;

/// For this workspace's macros, tests and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use universe_base::console::{Stream, print};
    pub use universe_engine::inspector::TIMELINE_Y;
    pub use universe_image::internal::*;
    pub use universe_sexp::internal::*;

    #[cfg(not(target_family = "wasm"))]
    pub use crate::desktop::greet_pieces;
    pub use crate::prepared::*;
    pub use crate::simulation::{drop_history, inspector_of, stop_drawing};
}
