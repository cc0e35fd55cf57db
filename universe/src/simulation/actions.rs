//! What a test can do to a simulation: let time pass, press keys, and play the network's part.

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_engine::error::or_panic;
use universe_engine::event::{Event, Key, MouseEvent, ProgramId};
use universe_engine::program::{decode, encode};
use universe_engine::recording::{MOST_SECONDS, RecordedLine};
use universe_sexp::api::ToSexp;

use super::Simulation;

impl<S> Simulation<S> {
    #[track_caller]
    fn real_key(&self, function: &'static str, key: Key) -> Key {
        if key == Key::F(12) && self.focused().has_inspector() {
            let cure = format_args!("F(12), which opens the inspector; add `.inspector(false)`");
            Arguments(function).refuse("key", "one that a window gives the program", &cure);
        }
        on_keyboard(function, key)
    }

    #[track_caller]
    fn play(&mut self, line: RecordedLine) -> &mut Self {
        or_panic(self.simulator.play(line));
        self
    }

    /// Lets time pass until the clock has ticked once.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(simulate(big_bang(0).on_tick(|n| n + 1)).tick().state(), 1);
    /// ```
    #[track_caller]
    pub fn tick(&mut self) -> &mut Self {
        self.ticks(1)
    }

    /// Lets time pass until the clock has ticked `count` times. The other programs run meanwhile.
    ///
    /// A message takes a millisecond, so what the last tick sent is still on its way.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(simulate(big_bang(0).on_tick(|n| n + 1)).ticks(500).state(), 500);
    /// ```
    #[track_caller]
    pub fn ticks(&mut self, count: impl Number) -> &mut Self {
        self.play(RecordedLine::Ticks(Arguments("ticks").count("count", count, 0)))
    }

    /// Lets `seconds` pass, in which clocks tick and messages arrive.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(simulate(big_bang(0).on_tick(|n| n + 1)).wait(0.5).state(), 14);
    /// ```
    #[track_caller]
    pub fn wait(&mut self, seconds: impl Number) -> &mut Self {
        self.play(RecordedLine::Wait(duration("wait", seconds)))
    }

    /// Presses a [`Key`] or a `char`, and holds it.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(HeldKeys::new()).on_key(HeldKeys::press);
    /// assert!(simulate(program).press(Key::Left).state().contains(Key::Left));
    /// ```
    #[track_caller]
    pub fn press(&mut self, key: impl Into<Key>) -> &mut Self {
        self.play(RecordedLine::Event(Event::Key(self.real_key("press", key.into()))))
    }

    /// Lets go of a key.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(None).on_release(|_, key| Some(key));
    /// assert_eq!(simulate(program).press('a').release('a').state(), Some(Key::Char('a')));
    /// ```
    #[track_caller]
    pub fn release(&mut self, key: impl Into<Key>) -> &mut Self {
        self.play(RecordedLine::Event(Event::Release(self.real_key("release", key.into()))))
    }

    /// Presses a key and lets go of it.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_key(|n, _| n + 1).on_release(|n, _| n * 10);
    /// assert_eq!(simulate(program).tap('a').state(), 10);
    /// ```
    #[track_caller]
    pub fn tap(&mut self, key: impl Into<Key>) -> &mut Self {
        let key = self.real_key("tap", key.into());
        if key.is_wheel() { self.press(key) } else { self.press(key).release(key) }
    }

    /// Gives one mouse event at `x`, `y`.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0.0).on_mouse(|_, x, _y, _event| x);
    /// assert_eq!(simulate(program).mouse(7, 0, MouseEvent::Move).state(), 7.0);
    /// ```
    #[track_caller]
    pub fn mouse(&mut self, x: impl Number, y: impl Number, event: MouseEvent) -> &mut Self {
        let (x, y) = (Arguments("mouse").finite("x", x), Arguments("mouse").finite("y", y));
        self.play(RecordedLine::Event(Event::Mouse(event, x, y)))
    }

    /// Presses the mouse button at `x`, `y`, and lets go of it.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_mouse(|events, _x, _y, _event| events + 1);
    /// assert_eq!(simulate(program).click(5, 5).state(), 2);
    /// ```
    #[track_caller]
    pub fn click(&mut self, x: impl Number, y: impl Number) -> &mut Self {
        let (x, y) = (Arguments("click").finite("x", x), Arguments("click").finite("y", y));
        self.mouse(x, y, MouseEvent::ButtonDown).mouse(x, y, MouseEvent::ButtonUp)
    }

    /// Clicks the right button at `x`, `y`. Without `on_right_click`, that is an ordinary click.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let plain = || big_bang("nothing").on_mouse(|_, _x, _y, _event| "dig");
    /// assert_eq!(simulate(plain()).right_click(5, 5).state(), "dig");
    /// let with_flags = plain().on_right_click(|_, _x, _y| "flag");
    /// assert_eq!(simulate(with_flags).right_click(5, 5).state(), "flag");
    /// ```
    #[track_caller]
    pub fn right_click(&mut self, x: impl Number, y: impl Number) -> &mut Self {
        let arguments = Arguments("right_click");
        let (x, y) = (arguments.finite("x", x), arguments.finite("y", y));
        match self.focused().handles(&Event::RightClick(x, y)) {
            true => self.play(RecordedLine::Event(Event::RightClick(x, y))),
            false => self.click(x, y),
        }
    }

    /// Hands the world `message` at once, as if from its server.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_receive(|_, score: i32| score);
    /// assert_eq!(simulate(program).receive(9).state(), 9);
    /// ```
    #[track_caller]
    pub fn receive(&mut self, message: impl ToSexp) -> &mut Self {
        let most_bytes = self.focused().settings().message_limit();
        let bytes = encode(&message.to_sexp(), most_bytes);
        let bytes =
            or_panic(bytes.map_err(|problem| format!("receive: no such message: {problem}")));
        match or_panic(decode(&bytes, most_bytes)) {
            Some(message) => self.play(RecordedLine::Event(Event::Receive(message))),
            None => self,
        }
    }

    /// Makes the world send `message` to its server, whatever its handlers would do.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_msg(|_, _, score: i32| score);
    /// let cheat = big_bang(()).register(LOCALHOST);
    /// assert_eq!(simulate((server, cheat)).send(999).tick().state().0, 999);
    /// ```
    #[track_caller]
    pub fn send(&mut self, message: impl ToSexp) -> &mut Self {
        self.play(RecordedLine::Send(message.to_sexp()))
    }

    /// Cuts the world's connection. It notices at once, and its server a little later.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert!(simulate(big_bang(0).register(LOCALHOST)).disconnect().is_stopped());
    /// ```
    #[track_caller]
    pub fn disconnect(&mut self) -> &mut Self {
        self.play(RecordedLine::Event(Event::Disconnect(String::new())))
    }

    /// Tells the world that its server can't be reached. Call it first, and a server of the same
    /// simulation never hears of this world.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_new(|worlds, _| worlds + 1);
    /// let world = big_bang("waiting").register(LOCALHOST).on_disconnect(|_| "alone");
    /// assert_eq!(simulate((server, world)).offline().wait(1).state(), (0, "alone"));
    /// ```
    #[track_caller]
    pub fn offline(&mut self) -> &mut Self {
        self.play(RecordedLine::Event(Event::Offline("the server cannot be reached".to_owned())))
    }

    /// Tells the world that its server has let it in. If the simulation has a server, the world
    /// hears that from there, and this only hastens the next try of one that keeps trying.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang("alone").register(LOCALHOST).on_connect(|_| "on-line");
    /// assert_eq!(simulate(program).offline().connect().state(), "on-line");
    /// ```
    #[track_caller]
    pub fn connect(&mut self) -> &mut Self {
        self.play(RecordedLine::Event(Event::Connect))
    }

    /// Turns to the program at `place`, counted from 0, servers too.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let counter = || big_bang(0).on_key(|n, _key| n + 1);
    /// assert_eq!(simulate([counter(), counter()]).focus(1).tap('x').state(), [0, 1]);
    /// ```
    #[track_caller]
    pub fn focus(&mut self, place: usize) -> &mut Self {
        self.play(RecordedLine::Focus(ProgramId(place)))
    }

    /// From now on each message takes up to `seconds` longer, by chance. None overtakes another
    /// on its connection.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_msg(|digits, _, digit: i32| digits * 10 + digit);
    /// let mut run = simulate((server, big_bang(()).register(LOCALHOST)));
    /// assert_eq!(run.delay(2).send(1).send(2).send(3).wait(3).state().0, 123);
    /// ```
    #[track_caller]
    pub fn delay(&mut self, seconds: impl Number) -> &mut Self {
        self.play(RecordedLine::Delay(duration("delay", seconds)))
    }
}

#[track_caller]
pub(super) fn duration(function: &'static str, seconds: impl Number) -> f64 {
    let seconds = seconds.to_f64();
    let fits = (0.0..=MOST_SECONDS).contains(&seconds);
    Arguments(function).check("seconds", "between 0 and a billion", seconds, fits)
}

#[track_caller]
pub(super) fn on_keyboard(function: &'static str, key: Key) -> Key {
    let cure = match key {
        Key::Char('\n') => "; write `Key::Enter`".to_owned(),
        Key::Char(c) if Key::from(c) != key => format!("; write `Key::{:?}`", Key::from(c)),
        Key::Char(c) if c.is_control() => String::new(),
        Key::F(0 | 25..) => String::new(),
        _ => return key,
    };
    Arguments(function).refuse(
        "key",
        "one that a keyboard can give",
        &format_args!("{key:?}{cure}"),
    )
}
