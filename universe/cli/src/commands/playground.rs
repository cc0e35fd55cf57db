//! `cargo universe playground`

use std::path::{self, PathBuf};

use anyhow::Result;
use clap::{ArgMatches, Command, arg, value_parser};
use etcetera::BaseStrategy;

use crate::library::Library;
use crate::playground::{self, Settings};

pub fn command() -> Command {
    let port = arg!(--port <N> "The port to listen on").default_value("8800");
    let data = arg!(--data <DIR> "Where to keep the key and the shared programs");
    Command::new("playground")
        .about("Serve a page in which students write and run programs, with only a browser")
        .arg(port.value_parser(value_parser!(u16)))
        .arg(arg!(--public "Let other machines in"))
        .arg(arg!(--url <URL> "The address that students use, if it has a name or a proxy"))
        .arg(data.value_parser(value_parser!(PathBuf)))
        .args(Library::options())
}

pub fn run(options: &ArgMatches) -> Result<()> {
    let data = match options.get_one::<PathBuf>("data") {
        Some(folder) => path::absolute(folder)?,
        None => etcetera::choose_base_strategy()?.data_dir().join("universe/playground"),
    };
    let settings = Settings {
        port: *options.get_one("port").expect("it has a default"),
        is_public: options.get_flag("public"),
        url: options.get_one::<String>("url").cloned(),
        data,
    };
    playground::serve(&settings, &Library::from_options(options)?)
}
