//! The clauses of `universe` that take a value.

use std::path::Path;
use std::rc::Rc;

use universe_base::argument::Arguments;
use universe_base::number::Number;

use super::Universe;

impl<U> Universe<U> {
    /// Listens on `port`, rather than on [`DEFAULT_PORT`](crate::DEFAULT_PORT).
    ///
    /// With 0 the system picks a free port. The log and [`report_port`](Self::report_port) say
    /// which, and the worlds of the same [`launch_many_worlds`](crate::launch_many_worlds) find it
    /// by themselves.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(universe("done").port(0).on_tick(Bundle::stop).run(), "done");
    /// ```
    pub fn port(mut self, port: u16) -> Self {
        self.settings.port = Some(port);
        self
    }

    /// Calls `report` with the server's port, once it listens there. A simulation has no port.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let (sender, ports) = std::sync::mpsc::channel();
    /// let server = universe(()).port(0).report_port(move |port| sender.send(port).unwrap());
    /// server.tick_limit(1).run();
    /// assert_ne!(ports.recv().unwrap(), 0);
    /// ```
    pub fn report_port(mut self, report: impl Fn(u16) + 'static) -> Self {
        self.server_settings.report_port = Some(Rc::new(report));
        self
    }

    /// Calls the server `name` in its log and in reports, rather than "Server".
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).name("Chess").port(0).on_tick(|n| 1 / n);
    /// assert!(server.try_run().unwrap_err().to_string().contains("Chess"));
    /// ```
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.server_settings.name = Some(name.into());
        self
    }

    /// Lets worlds on other machines join. Otherwise the server listens on loopback only.
    ///
    /// The protocol has no passwords and no encryption: whoever reaches the port can join.
    /// A simulation warns of a world that comes from afar to a server that is not public.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(()).public(true);
    /// assert!(simulate((server, big_bang(()).register("classroom"))).warnings().is_empty());
    /// ```
    pub fn public(mut self, public: bool) -> Self {
        self.server_settings.public = public;
        self
    }

    /// Listens on this one IP address of the machine, whatever [`public`](Self::public) says.
    ///
    /// ```should_panic
    /// # use universe::prelude::*;
    /// let server = universe(()).address("127.0.0.1");
    /// let mistake = universe(()).address("127.0.0.1:4567"); // the port has its own clause
    /// ```
    #[track_caller]
    pub fn address(mut self, ip: &str) -> Self {
        let Ok(address) = ip.trim().parse() else {
            Arguments("address").refuse("ip", "an IP address, like \"10.0.0.7\" or \"::1\"", &ip)
        };
        self.server_settings.address = Some(address);
        self
    }

    /// Hands out the page in `file` to browsers that open the server's port, and lets them play, as
    /// `UNIVERSE_PAGE` does. `cargo universe web` makes the file, and the log gives the address.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let error = universe(()).port(0).page("lost.html").tick_limit(1).try_run().unwrap_err();
    /// assert!(error.to_string().starts_with("cannot read the page \"lost.html\""));
    /// ```
    pub fn page(mut self, file: impl AsRef<Path>) -> Self {
        self.server_settings.page = Some(file.as_ref().to_owned());
        self
    }

    /// Makes the clock tick once in `seconds`, rather than 28 times a second.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(simulate(universe(0).on_tick(|n| n + 1).tick_rate(60)).wait(3600).state(), 60);
    /// ```
    #[track_caller]
    pub fn tick_rate(mut self, seconds: impl Number) -> Self {
        self.settings.set_tick_rate(seconds);
        self
    }

    /// Makes the clock tick `ticks` times a second, rather than 28.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_tick(|n| n + 1).ticks_per_second(60);
    /// assert_eq!(simulate(server).wait(2).state(), 120);
    /// ```
    #[track_caller]
    pub fn ticks_per_second(mut self, ticks: impl Number) -> Self {
        self.settings.set_ticks_per_second(ticks);
        self
    }

    /// Stops the server when its clock has ticked more than `ticks` times.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(universe(0).port(0).on_tick(|n| n + 1).tick_limit(2).run(), 2);
    /// ```
    #[track_caller]
    pub fn tick_limit(mut self, ticks: impl Number) -> Self {
        self.settings.set_tick_limit(ticks);
        self
    }

    /// Allows messages of up to `bytes`, rather than 1 MiB. A world that sends more is dropped.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let mut run = simulate((universe(()).message_limit(100), big_bang(()).register(LOCALHOST)));
    /// assert!(run.send("x".repeat(200)).tick().is_stopped());
    /// ```
    #[track_caller]
    pub fn message_limit(mut self, bytes: impl Number) -> Self {
        self.settings.set_message_limit(bytes);
        self
    }

    /// Goes back to the first state whenever the last world has gone, as Racket's server does.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_new(|visits, _| visits + 1).restart_when_empty(true);
    /// let mut run = simulate((server, big_bang(()).register(LOCALHOST)));
    /// assert_eq!(run.disconnect().tick().state().0, 0);
    /// ```
    pub fn restart_when_empty(mut self, restart: bool) -> Self {
        self.server_settings.restart_when_empty = restart;
        self
    }

    /// Prints each event, and the state that came of it, on standard error.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_tick(|n| n + 1).state(true);
    /// assert_eq!(simulate(server).tick().log(), ["(tick) -> 1"]);
    /// ```
    pub fn state(mut self, log: bool) -> Self {
        self.settings.log_states = log;
        self
    }

    /// Prints each message that comes in or goes out, on standard error.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_msg(|_, _, n: i32| n).log_traffic(true);
    /// let mut run = simulate((server, big_bang(()).register(LOCALHOST)));
    /// assert_eq!(run.send(7).tick().log()[1], "from \"World\" (#1): 7");
    /// ```
    pub fn log_traffic(mut self, log: bool) -> Self {
        self.server_settings.log_traffic = log;
        self
    }

    /// Keeps the latest events, so that a crash report can show the state before the crash and
    /// give a recording. Worlds always do; a server does only if asked, or while it is recorded.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(1).port(0).on_tick(|n| 1 / n - 1).keep_history(true);
    /// assert!(server.try_run().unwrap_err().to_string().contains("state before it: 0"));
    /// ```
    pub fn keep_history(mut self, keep: bool) -> Self {
        self.settings.keep_history = keep;
        self
    }

    /// Writes the server's events to `file` as they happen, as `UNIVERSE_RECORD` does.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let file = folder.path().join("server.rec");
    /// simulate((universe(()).record(&file), big_bang(()).register(LOCALHOST))).tick();
    /// assert!(std::fs::read_to_string(file).unwrap().contains("(new 1 \"World\")"));
    /// ```
    pub fn record(mut self, file: impl AsRef<Path>) -> Self {
        self.settings.record = Some(file.as_ref().to_owned());
        self
    }

    /// Takes all events from the recording in `file`, as `UNIVERSE_REPLAY` does.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let file = folder.path().join("server.rec");
    /// std::fs::write(&file, "(new 1 \"Left\")\n(msg 1 42)").unwrap();
    /// assert_eq!(universe(0).on_msg(|_, _, n: i32| n).replay(file).run(), 42);
    /// ```
    pub fn replay(mut self, file: impl AsRef<Path>) -> Self {
        self.settings.replay = Some(file.as_ref().to_owned());
        self
    }
}
