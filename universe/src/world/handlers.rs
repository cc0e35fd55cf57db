//! The clauses of `big_bang` that take a function.

use std::fmt::Debug;
use std::rc::Rc;

use universe_engine::event::{Key, MouseEvent};
use universe_engine::program::{Handler, Seal, reception};
use universe_image::api::Image;
use universe_sexp::api::FromSexp;

use super::step::{Clause, View};
use super::{AnyWorld, BigBang, HandlerResult, Package};

impl<W: Clone + Debug + 'static> BigBang<W> {
    /// Shows each world as the image that `draw` makes of it. Every program needs this clause.
    ///
    /// The first image sets the size of the scene, unless [`size`](Self::size) does.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(20).to_draw(|radius| circle(radius, Solid, RED));
    /// assert_eq!(simulate(program).picture(), circle(20, Solid, RED));
    /// ```
    #[doc(alias("to-draw", "on-draw"))]
    #[rustfmt::skip] // rustc's errors quote the next three lines, with their comments.
    pub fn to_draw<F>(mut self, draw: F) -> Self // give it a name, with no (): to_draw(draw)
    where // a world of type f64 starts as big_bang(240.0), not big_bang(240)
        F: Fn(&W) -> Image + 'static, // drawing only borrows: fn draw(world: &World) -> Image
    {
        self.program().to_draw = self.view("to_draw", draw);
        self
    }

    /// Calls `handler` at each tick of the clock, 28 times a second.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(simulate(big_bang(0).on_tick(|n| n + 1)).wait(2).state(), 56);
    /// ```
    #[doc(alias = "on-tick")]
    #[rustfmt::skip] // rustc's errors quote the next three lines, with their comments.
    pub fn on_tick<F, R>(mut self, handler: F) -> Self // give it a name, with no (): on_tick(tick)
    where // a world of type f64 starts as big_bang(240.0), not big_bang(240)
        F: Fn(W) -> R + 'static, // it takes the world, with no &: fn tick(world: World) -> World
        R: HandlerResult<W>,
    {
        self.program().on_tick = self.clause("on_tick", handler, |f, world, ()| f(world));
        self
    }

    /// Calls `handler` when a key goes down, again and again while it is held, and when the
    /// mouse wheel turns.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(String::new()).on_key(|typed, key| format!("{typed}{key}"));
    /// assert_eq!(simulate(program).tap('h').tap('i').state(), "hi");
    /// ```
    #[doc(alias = "on-key")]
    #[rustfmt::skip] // rustc's errors quote the next three lines, with their comments.
    pub fn on_key<F, R>(mut self, handler: F) -> Self // give it a name, with no (): on_key(press)
    where // a world of type f64 starts as big_bang(240.0), not big_bang(240)
        F: Fn(W, Key) -> R + 'static, // write it as fn press(world: World, key: Key) -> World
        R: HandlerResult<W>,
    {
        self.program().on_key = self.clause("on_key", handler, |f, world, key| f(world, key));
        self
    }

    /// Calls `handler` when a key comes up, with the same [`Key`] that went down.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let mut run = simulate(big_bang(0).on_release(|count, _key| count + 1));
    /// assert_eq!(run.press(Key::Up).state(), 0);
    /// assert_eq!(run.release(Key::Up).state(), 1);
    /// ```
    #[doc(alias = "on-release")]
    pub fn on_release<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, Key) -> R + 'static, // write it as fn release(world: World, key: Key) -> World
        R: HandlerResult<W>,
    {
        self.program().on_release =
            self.clause("on_release", handler, |f, world, key| f(world, key));
        self
    }

    /// Shows a game pad over the scene, and calls `handler` for its keys: the arrows, `w`, `a`,
    /// `s`, `d`, the space bar and both shift keys. All other keys go to `on_key`.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_pad(|y, key| match key {
    ///     Key::Up | Key::Char('w') => y - 10,
    ///     _ => y,
    /// });
    /// assert_eq!(simulate(program).tap('w').tap('q').state(), -10);
    /// ```
    #[doc(alias("on-pad", "pad-handler"))]
    pub fn on_pad<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, Key) -> R + 'static, // write it as fn steer(world: World, key: Key) -> World
        R: HandlerResult<W>,
    {
        self.program().world_settings.has_pad = true;
        self.program().on_pad = self.clause("on_pad", handler, |f, world, key| f(world, key));
        self
    }

    /// Calls `handler` with the mouse's place in the scene, and with what it did.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(make_posn(0, 0)).on_mouse(|_dot, x, y, _event| make_posn(x, y));
    /// assert_eq!(simulate(program).click(30, 40).state(), make_posn(30, 40));
    /// ```
    #[doc(alias = "on-mouse")]
    pub fn on_mouse<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, f64, f64, MouseEvent) -> R + 'static, // x and y are f64, and the event comes last
        R: HandlerResult<W>,
    {
        self.program().on_mouse =
            self.clause("on_mouse", handler, |f, world, (x, y, event)| f(world, x, y, event));
        self
    }

    /// Calls `handler` with the mouse's place in the scene when the right button goes down.
    ///
    /// `on_mouse` then hears only of the other buttons. Without this clause, all buttons are alike.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(None).on_right_click(|_flag, x, y| Some(make_posn(x, y)));
    /// assert_eq!(simulate(program).right_click(30, 40).state(), Some(make_posn(30, 40)));
    /// ```
    pub fn on_right_click<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, f64, f64) -> R + 'static, // write it as fn flag(world: World, x: f64, y: f64) -> World
        R: HandlerResult<W>,
    {
        self.program().on_right_click =
            self.clause("on_right_click", handler, |f, world, (x, y)| f(world, x, y));
        self
    }

    /// Calls `handler` once, before all other events, with the width and height that the scene
    /// can fill: the display's in [`DisplayMode::Fullscreen`](crate::DisplayMode), or else its own.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0.0).size(300, 200).on_display_size(|_, width, _height| width / 2.0);
    /// assert_eq!(simulate(program).state(), 150.0);
    /// ```
    pub fn on_display_size<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, f64, f64) -> R + 'static, // the width and the height are f64
        R: HandlerResult<W>,
    {
        self.program().on_display_size =
            self.clause("on_display_size", handler, |f, world, (x, y)| f(world, x, y));
        self
    }

    /// Calls `handler` with each message from the server.
    ///
    /// The handler's second parameter says what a message must be. Any other is skipped, with a
    /// warning; a [`Sexp`](crate::Sexp) takes them all.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_receive(|total, points: i32| total + points);
    /// assert_eq!(simulate(program).receive(5).receive("five").state(), 5);
    /// ```
    #[doc(alias = "on-receive")]
    pub fn on_receive<F, M, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, M) -> R + 'static, // write it as fn receive(world: World, message: M) -> World
        M: FromSexp,
        R: HandlerResult<W>,
    {
        let name = self.program().settings.name_handler("on_receive", &handler);
        let receive =
            move |world: AnyWorld, _, message| forget_type::<W>(handler(world.take(), message));
        self.program().on_receive = Some(reception(name, receive));
        self
    }

    /// Calls `handler` once if the server goes away, drops this world, or cannot be reached.
    ///
    /// Without this clause, a world that loses its server stops, and its window says why. One
    /// that cannot reach its server goes on off-line. Either can
    /// [`keep_trying_while`](Self::keep_trying_while) it wants to.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let mut run = simulate(big_bang("playing").on_disconnect(|_| "alone"));
    /// assert_eq!(run.disconnect().state(), "alone");
    /// assert!(!run.is_stopped());
    /// ```
    #[doc(alias = "on-disconnect")]
    pub fn on_disconnect<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W) -> R + 'static, // write it as fn disconnect(world: World) -> World
        R: HandlerResult<W>,
    {
        self.program().connection.on_disconnect =
            self.clause("on_disconnect", handler, |f, world, _why| f(world));
        self
    }

    /// Stops the program at the first world that `is_last` holds for. That world is drawn, and
    /// the window stays until it is closed, unless [`close_on_stop`](Self::close_on_stop).
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(3).on_tick(|n| n - 1).stop_when(|n| *n == 0);
    /// assert_eq!(simulate(program).ticks(100).state(), 0);
    /// ```
    #[doc(alias = "stop-when")]
    pub fn stop_when<F>(mut self, is_last: F) -> Self
    where
        F: Fn(&W) -> bool + 'static, // it only borrows: fn is_over(world: &World) -> bool
    {
        self.program().stop_when = self.view("stop_when", is_last);
        self
    }

    /// Shows the last world with `draw`, in place of `to_draw`, once the program has stopped.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0)
    ///     .to_draw(|_| square(50, Solid, GREEN))
    ///     .on_key(|n, _key| stop_with(n))
    ///     .last_picture(|_| square(50, Solid, RED));
    /// assert_eq!(simulate(program).tap('q').picture(), square(50, Solid, RED));
    /// ```
    pub fn last_picture<F>(mut self, draw: F) -> Self
    where
        F: Fn(&W) -> Image + 'static, // drawing only borrows: fn draw(world: &World) -> Image
    {
        self.program().last_picture = self.view("last_picture", draw);
        self
    }

    /// Ends the program with a report as soon as `is_valid` does not hold for a world. The
    /// report names the handler that returned it.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(2)
    ///     .on_tick(|lives| lives - 1)
    ///     .check_with(|lives| *lives >= 0)
    ///     .to_draw(|_| empty_scene(100, 100));
    /// let report = program.headless(true).try_run().unwrap_err().to_string();
    /// assert!(report.contains("check_with refused what the on_tick handler returned: -1"));
    /// ```
    #[doc(alias = "check-with")]
    pub fn check_with<F>(mut self, is_valid: F) -> Self
    where
        F: Fn(&W) -> bool + 'static, // it only borrows: fn is_valid(world: &World) -> bool
    {
        self.program().world.check_with = self.view("check_with", is_valid);
        self
    }

    /// Makes a clause of `handler`. `call` gives it the world and the event's data.
    pub(crate) fn clause<F: 'static, A, R: HandlerResult<W>>(
        &mut self,
        clause: &'static str,
        handler: F,
        call: impl Fn(&F, W, A) -> R + 'static,
    ) -> Clause<A> {
        let name = self.program().settings.name_handler(clause, &handler);
        let react =
            move |world: AnyWorld, data| forget_type::<W>(call(&handler, world.take(), data));
        Some(Handler::new(name, Rc::new(react)))
    }

    pub(super) fn view<T>(
        &mut self,
        clause: &'static str,
        look: impl Fn(&W) -> T + 'static,
    ) -> View<T> {
        let name = self.program().settings.name_handler(clause, &look);
        Some(Handler::new(name, Rc::new(move |world| look(world.get()))))
    }
}

fn forget_type<W: Clone + Debug + 'static>(result: impl HandlerResult<W>) -> Package<AnyWorld> {
    result.into_package(Seal).map(AnyWorld::new)
}
