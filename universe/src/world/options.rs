//! The clauses of `big_bang` that take a value.

use std::any::Any;
use std::path::Path;
use std::rc::Rc;

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_engine::event::Key;
use universe_engine::program::{DisplayMode, Handler, State};

use super::BigBang;

impl<W> BigBang<W> {
    /// Makes the clock tick once in `seconds`, rather than 28 times a second.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_tick(|n| n + 1).tick_rate(0.5);
    /// assert_eq!(simulate(program).wait(3).state(), 6);
    /// ```
    #[track_caller]
    pub fn tick_rate(mut self, seconds: impl Number) -> Self {
        self.program().settings.set_tick_rate(seconds);
        self
    }

    /// Makes the clock tick `ticks` times a second, rather than 28.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_tick(|n| n + 1).ticks_per_second(60);
    /// assert_eq!(simulate(program).wait(2).state(), 120);
    /// ```
    #[track_caller]
    pub fn ticks_per_second(mut self, ticks: impl Number) -> Self {
        self.program().settings.set_ticks_per_second(ticks);
        self
    }

    /// Stops the program when the clock has ticked more than `ticks` times.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_tick(|n| n + 1).tick_limit(10);
    /// assert_eq!(simulate(program).ticks(100).state(), 10);
    /// ```
    #[track_caller]
    pub fn tick_limit(mut self, ticks: impl Number) -> Self {
        self.program().settings.set_tick_limit(ticks);
        self
    }

    /// Sets the size of the scene, which is otherwise that of the first image.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0.0).size(640, 480).on_display_size(|_, w, h| w * h);
    /// assert_eq!(simulate(program).state(), 640.0 * 480.0);
    /// ```
    #[track_caller]
    pub fn size(mut self, width: impl Number, height: impl Number) -> Self {
        let width = Arguments("size").positive("width", width);
        let height = Arguments("size").positive("height", height);
        self.program().world_settings.size = Some((width.ceil() as usize, height.ceil() as usize));
        self
    }

    /// Gives the window its title, and the world the name that its server knows it by.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(String::new()).on_new(|_, world| world.name().to_owned());
    /// let world = big_bang(0).name("Left").register(LOCALHOST);
    /// assert_eq!(simulate((server, world)).tick().state().0, "Left");
    /// ```
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.program().world_settings.name = Some(name.into());
        self
    }

    /// Joins the server on `host`, which is a name or an address such as [`LOCALHOST`](crate::LOCALHOST).
    ///
    /// The world tries three times, while it runs. Then it says that it is off-line.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_new(|worlds, _| worlds + 1);
    /// let (worlds, ..) = simulate((server, big_bang(()).register(LOCALHOST))).tick().state();
    /// assert_eq!(worlds, 1);
    /// ```
    pub fn register(mut self, host: impl Into<String>) -> Self {
        self.program().world_settings.host = Some(host.into());
        self
    }

    /// Looks for the server on `port`, rather than on [`DEFAULT_PORT`](crate::DEFAULT_PORT).
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).port(5000).on_new(|worlds, _| worlds + 1);
    /// let world = big_bang(()).register(LOCALHOST).port(5000);
    /// assert_eq!(simulate((server, world)).tick().state().0, 1);
    /// ```
    pub fn port(mut self, port: u16) -> Self {
        self.program().settings.port = Some(port);
        self
    }

    /// Allows messages of up to `bytes`, in both directions, rather than 1 MiB.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(()).message_limit(8).on_tick(|()| make_package((), "far too long"));
    /// assert!(simulate(program).tick().sent().is_empty());
    /// ```
    #[track_caller]
    pub fn message_limit(mut self, bytes: impl Number) -> Self {
        self.program().settings.set_message_limit(bytes);
        self
    }

    /// Closes the window as soon as the program stops.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_tick(|n| n + 1).tick_limit(3).close_on_stop(true);
    /// assert!(simulate(program).wait(1).is_closed());
    /// ```
    #[doc(alias = "close-on-stop")]
    pub fn close_on_stop(mut self, close: bool) -> Self {
        self.program().world_settings.close_after = close.then_some(0.0);
        self
    }

    /// Closes the window `seconds` after the program stops.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_key(|n, _key| stop_with(n)).close_after(2);
    /// let mut run = simulate(program);
    /// assert!(!run.tap('q').wait(1).is_closed());
    /// assert!(run.wait(1).is_closed());
    /// ```
    #[track_caller]
    pub fn close_after(mut self, seconds: impl Number) -> Self {
        self.program().world_settings.close_after =
            Some(Arguments("close_after").non_negative("seconds", seconds));
        self
    }

    /// Chooses between an ordinary window and one that fills the display. The scene is scaled to
    /// fit either; [`on_display_size`](Self::on_display_size) lets it use all the room.
    ///
    /// ```no_run
    /// # use universe::prelude::*;
    /// big_bang(0).to_draw(|_| empty_scene(160, 90)).display_mode(DisplayMode::Fullscreen).run();
    /// ```
    #[doc(alias = "display-mode")]
    pub fn display_mode(mut self, mode: DisplayMode) -> Self {
        self.program().world_settings.display_mode = mode;
        self
    }

    /// Runs on the real clock and network, but with no window, as a bot might.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_tick(|n| n + 1).tick_limit(2).to_draw(|_| empty_scene(9, 9));
    /// assert_eq!(program.headless(true).run(), 2);
    /// ```
    pub fn headless(mut self, headless: bool) -> Self {
        self.program().world_settings.headless = headless;
        self
    }

    /// Lets this world hear the keys typed in any window of its
    /// [`launch_many_worlds`](crate::launch_many_worlds), so that players can share a keyboard.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let counter = || big_bang(0).on_key(|n, _key| n + 1).share_keys(true);
    /// assert_eq!(simulate((counter(), counter())).tap('x').state(), (1, 1));
    /// ```
    pub fn share_keys(mut self, share: bool) -> Self {
        self.program().world_settings.share_keys = share;
        self
    }

    /// With `false`, a key that is held goes to `on_key` once, and not again and again.
    ///
    /// A held P then pauses a game just once. [`HeldKeys`](crate::HeldKeys) works either way.
    ///
    /// ```no_run
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_key(|n, _key| n + 1).to_draw(|n| text(n, 90, RED));
    /// program.repeat_keys(false).run();
    /// ```
    pub fn repeat_keys(mut self, repeat: bool) -> Self {
        self.program().world_settings.ignores_repeats = !repeat;
        self
    }

    /// With `false`, neither F12 nor Ctrl+Shift+Comma opens the inspector, so the players of a
    /// finished game cannot rewind it. They are then keys like any others.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(None).on_key(|_, key| Some(key)).inspector(false);
    /// assert_eq!(simulate(program).tap(Key::F(12)).state(), Some(Key::F(12)));
    /// ```
    pub fn inspector(mut self, is_allowed: bool) -> Self {
        self.program().world_settings.no_inspector = !is_allowed;
        self
    }

    /// Names the keys that a phone shows as buttons, in a page from `cargo universe web`.
    ///
    /// Without this clause, a world that handles keys gets the arrows, Space and Enter. For
    /// buttons with words of their own, see [`touch_buttons`](Self::touch_buttons).
    ///
    /// ```no_run
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_key(|n, _key| n + 1).to_draw(|n| text(n.to_string(), 90, RED));
    /// program.touch_keys([Key::Up, Key::Char('p')]).run();
    /// ```
    pub fn touch_keys(mut self, keys: impl IntoIterator<Item = Key>) -> Self {
        self.program().world_settings.touch_keys = Some(keys.into_iter().collect());
        self
    }

    /// Shows on a phone the buttons that `buttons_of` gives for each world, in place of any
    /// [`touch_keys`](Self::touch_keys). Each is a key and its label.
    ///
    /// A label that begins with one of `← ↑ → ↓ ↖ ↗ ↙ ↘` lies where it points. The same arrow
    /// again begins a second player's pad.
    ///
    /// ```no_run
    /// # use universe::prelude::*;
    /// fn buttons(lives: &u32) -> Vec<(Key, &str)> {
    ///     if *lives == 0 {
    ///         vec![(Key::Enter, "Start")]
    ///     } else {
    ///         vec![(Key::Char('a'), "←"), (Key::Char('d'), "→"), (Key::Space, "Jump")]
    ///     }
    /// }
    ///
    /// big_bang(0).on_key(|_, _key| 3).to_draw(|n| text(n, 90, RED)).touch_buttons(buttons).run();
    /// ```
    pub fn touch_buttons<F>(mut self, buttons_of: F) -> Self
    where
        F: Fn(&W) -> Vec<(Key, &str)> + 'static, // write fn buttons(world: &World) -> Vec<(Key, &str)>
        W: 'static,
    {
        let name = self.program().settings.name_handler("touch_buttons", &buttons_of);
        let of_state = move |state: &dyn State| {
            let buttons = (state as &dyn Any).downcast_ref().map(&buttons_of).unwrap_or_default();
            buttons.into_iter().map(|(key, label)| (key, label.to_owned())).collect()
        };
        self.program().world_settings.touch_buttons =
            Some(Handler::new(name, Rc::new(of_state) as Rc<_>));
        self
    }

    /// Prints each event, and the world that came of it, on standard error.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_tick(|n| n + 1).state(true);
    /// assert_eq!(simulate(program).tick().log(), ["(tick) -> 1"]);
    /// ```
    pub fn state(mut self, log: bool) -> Self {
        self.program().settings.log_states = log;
        self
    }

    /// With `false`, no copies of the world are kept. Then there is no inspector, and a crash
    /// leaves no recording. A simulation keeps its history all the same.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_tick(|n| 1 / n).to_draw(|_| empty_scene(9, 9)).headless(true);
    /// let report = program.keep_history(false).try_run().unwrap_err().to_string();
    /// assert!(!report.contains("the world before it: 0"));
    /// ```
    pub fn keep_history(mut self, keep: bool) -> Self {
        self.program().settings.keep_history = keep;
        self
    }

    /// Writes the run's events to `file` as they happen, as `UNIVERSE_RECORD` does.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let file = folder.path().join("run.rec");
    /// simulate(big_bang(0).on_tick(|n| n + 1).record(&file)).ticks(3);
    /// assert!(std::fs::read_to_string(file).unwrap().contains("(tick 3)"));
    /// ```
    pub fn record(mut self, file: impl AsRef<Path>) -> Self {
        self.program().settings.record = Some(file.as_ref().to_owned());
        self
    }

    /// Takes all events from the recording in `file`, as `UNIVERSE_REPLAY` does.
    ///
    /// The first world exists before this clause can see the recording's seed. If that world is
    /// random or remembered, use the variable or [`simulate_recording`](crate::simulate_recording).
    ///
    /// ```
    /// # use universe::prelude::*;
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let file = folder.path().join("run.rec");
    /// std::fs::write(&file, "(tick 1000)").unwrap();
    /// let program = big_bang(0).on_tick(|n| n + 1).to_draw(|_| empty_scene(9, 9));
    /// assert_eq!(program.replay(file).headless(true).run(), 1000);
    /// ```
    pub fn replay(mut self, file: impl AsRef<Path>) -> Self {
        self.program().settings.replay = Some(file.as_ref().to_owned());
        self
    }

    /// Writes what the window shows to `file` as an animated GIF, as `UNIVERSE_GIF` does.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let file = folder.path().join("run.gif");
    /// let program = big_bang(20).on_tick(|r| r - 1).to_draw(|r| circle(r, Solid, RED));
    /// simulate(program.gif(&file)).ticks(10);
    /// assert!(std::fs::read(file).unwrap().starts_with(b"GIF89a"));
    /// ```
    #[doc(alias = "record?")]
    pub fn gif(mut self, file: impl AsRef<Path>) -> Self {
        self.program().world_settings.gif = Some(file.as_ref().to_owned());
        self
    }
}
