//! Images, worlds and universes in the style of *How to Design Programs*.

// Lets `#[derive(Message)]` name `::universe` inside this crate too.
extern crate self as universe;

mod argument;
mod chance;
mod environment;
mod error;
mod event;
mod image;
mod inspector;
mod number;
mod plain_text;
mod posn;
mod program;
mod recording;
mod runtime;
mod server;
mod sexp;
mod sim;
mod world;

pub use chance::RandomNumber;
pub use error::Error;
pub use event::EventNameError;
pub use prelude::*;
pub use server::ServerResult;
pub use sim::{Bug, Programs};
pub use world::HandlerResult;

/// Everything that a program needs: `use universe::prelude::*;`.
pub mod prelude {
    pub use crate::chance::{random, random_between, random_choice, random_seed, shuffle};
    pub use crate::event::{HeldKeys, Key, MouseEvent};
    pub use crate::image::api::*;
    pub use crate::number::Number;
    pub use crate::posn::{Posn, make_posn};
    pub use crate::program::{DEFAULT_PORT, DisplayMode};
    pub use crate::runtime::{
        animate, launch_many_worlds, run_movie, run_simulation, show_image, try_launch_many_worlds,
    };
    pub use crate::server::{
        Bundle, IWorld, Lobby, Mail, Pairing, Seat, Universe, iworld1, iworld2, iworld3,
        make_bundle, make_mail, pairing, universe,
    };
    pub use crate::sexp::api::*;
    pub use crate::sim::{Monkey, Simulation, monkey, simulate, simulate_recording};
    pub use crate::world::{BigBang, LOCALHOST, Package, big_bang, make_package, stop_with};
}

/// For this workspace's macros, tests and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::image::internal::*;
    pub use crate::inspector::inspector_of;
    pub use crate::sexp::internal::*;
    pub use crate::sim::drop_history;
}
