//! The clauses of `big_bang` that save data.

use std::fmt::Debug;
use std::rc::Rc;

use universe_engine::program::{Failure, Handler, HandlerName};
use universe_engine::saved::{SavedValues, Slot, from_saved, to_saved};
use universe_image::api::Image;
use universe_sexp::api::{FromSexp, Sexp, ToSexp};

use super::{AnyWorld, BigBang};

impl<W: Clone + Debug + 'static> BigBang<W> {
    /// Saves under `name` what `pick` takes from the world, soon after each change.
    /// [`remembered`](crate::game::remembered) reads it when the program next runs.
    ///
    /// The value may be anything that can be a message. Give this clause once for each name.
    ///
    /// ```
    /// use universe::{game::*, prelude::*};
    ///
    /// let program = big_bang(remembered("presses", 0))
    ///     .on_key(|presses, _key| presses + 1)
    ///     .remember("presses", |presses| *presses);
    /// assert_eq!(simulate(program).tap('a').tap('b').saved("presses"), Some(2));
    /// ```
    #[track_caller]
    pub fn remember<F, T>(mut self, name: impl AsRef<str>, pick: F) -> Self
    where
        F: Fn(&W) -> T + 'static, // it only borrows: fn best(world: &World) -> u32
        T: ToSexp + FromSexp,     // write #[derive(Message)] above your own type
    {
        let handler = HandlerName::of("remember", &pick);
        self.program().memory.add(name.as_ref(), handler, move |world| pick(world.get()));
        self
    }

    /// Saves under `name` the highest `score` of any world in any run, and has `show` add it to
    /// each scene. The world needs no field for it.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// fn show_best(best: &u32, scene: Image) -> Image {
    ///     place_image(text(format!("Best {best}"), 14, RED), 50, 10, scene)
    /// }
    ///
    /// let program = big_bang(0)
    ///     .on_tick(|score| score + 1)
    ///     .on_key(|_, _key| 0)
    ///     .to_draw(|_| empty_scene(100, 100))
    ///     .remember_best("best", |score| *score, show_best);
    /// let mut run = simulate(program);
    /// assert_eq!(run.ticks(9).tap('r').ticks(2).saved("best"), Some(9));
    /// assert_eq!(run.picture(), show_best(&9, empty_scene(100, 100)));
    /// ```
    #[track_caller]
    pub fn remember_best<F, D, T>(mut self, name: impl AsRef<str>, score: F, show: D) -> Self
    where
        F: Fn(&W) -> T + 'static, // it only borrows: fn score(world: &World) -> u32
        D: Fn(&T, Image) -> Image + 'static, // write it as fn show(best: &u32, scene: Image) -> Image
        T: PartialOrd + ToSexp + FromSexp,
    {
        let slot = Slot::of_best::<T>("remember_best", name.as_ref());
        let score_name = self.program().settings.name_handler("remember_best", &score);
        let show_name = HandlerName::of("remember_best", &show);
        let beat = move |world: &AnyWorld, best: Option<&Sexp>| {
            let score = score(world.get());
            let is_best = match best.and_then(|best| from_saved::<T>(best).ok()) {
                Some(best) => score > best,
                None => score.partial_cmp(&score).is_some(), // Nothing would ever beat NaN.
            };
            is_best.then(|| to_saved(score))
        };
        let show = move |best: &Sexp, scene| match from_saved(best) {
            Ok(best) => show(&best, scene),
            Err(_) => scene,
        };
        self.program().best = Some(Best {
            slot,
            value: None,
            beat: Handler::new(score_name, Rc::new(beat)),
            show: Handler::new(show_name, Rc::new(show)),
        });
        self
    }
}

/// Gives a world's score, if that beats the best so far.
type Beat = dyn Fn(&AnyWorld, Option<&Sexp>) -> Option<Sexp>;
type Show = dyn Fn(&Sexp, Image) -> Image;

/// A `remember_best` clause, with the best so far.
#[derive(Clone)]
pub(super) struct Best {
    pub slot: Slot,
    pub value: Option<Sexp>,
    beat: Handler<Beat>,
    show: Handler<Show>,
}

impl Best {
    pub fn recall(&mut self, saved: &SavedValues) {
        self.value = saved.get(&self.slot.name).cloned();
    }

    pub fn update(&mut self, world: &AnyWorld) -> Result<(), Failure> {
        if let Some(better) = self.beat.call(|beat| beat(world, self.value.as_ref()))? {
            self.value = Some(better);
        }
        Ok(())
    }

    pub fn add_to(&self, scene: Image) -> Result<Image, Failure> {
        match &self.value {
            Some(best) => self.show.call(|show| show(best, scene)),
            None => Ok(scene),
        }
    }
}
