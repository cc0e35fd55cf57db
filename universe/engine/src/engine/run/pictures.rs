//! What a run shows: in its window, in a screenshot and in its GIF.

use universe_image::MOST_PIXELS;
use universe_image::api::*;

use super::Run;
use crate::engine::pace::Work;
use crate::error::Error;

/// The longest side of a scene. Window systems allow little more.
const MOST_SIDE: usize = 16_384;

impl Run {
    /// What its window shows, unless it has no `to_draw`.
    pub(super) fn picture(&mut self) -> Result<Option<Image>, Error> {
        let _turn = self.begin_turn(None);
        let (scene, _) = self.pace.measure(Work::Frame, || self.program.scene());
        let Some(scene) = scene.map_err(|failure| self.fail(failure, None))? else {
            return Ok(None);
        };
        if self.world_settings().is_some_and(|settings| settings.size.is_none()) {
            self.mistakes.check_later_picture(&scene, self.size);
        }
        self.buttons = self.program.touch_buttons().map_err(|failure| self.fail(failure, None))?;
        Ok(Some(self.program.machine.decorate(scene, self.size)))
    }

    /// Its picture, if that may have changed. The host paints it before it asks again.
    pub(in crate::engine) fn new_picture(&mut self) -> Result<Option<Image>, Error> {
        self.pace.end_painting();
        if !std::mem::take(&mut self.has_changed) {
            return Ok(None);
        }
        let picture = self.picture()?;
        self.pace.begin_painting();
        Ok(picture)
    }

    /// Its picture, for one who cannot do without.
    pub(in crate::engine) fn needed_picture(&mut self) -> Result<Image, Error> {
        let problem = "there is no picture, because the program has no to_draw clause";
        self.picture()?.ok_or_else(|| Error::usage(problem))
    }

    /// Completes the GIF, if there is one, and says what it holds.
    pub(in crate::engine) fn finish_frames(&mut self, now: f64) -> Result<Option<String>, Error> {
        let last_frame = if self.crash.is_none() { self.send_frame() } else { Ok(()) };
        let note = self.frames.take().map(|frames| frames.finish(now)).transpose();
        last_frame.and(note)
    }

    pub(super) fn note_change(&mut self, now: f64) {
        self.has_changed = true;
        self.unsent_frame_time = Some(now);
    }

    pub(super) fn send_frame(&mut self) -> Result<(), Error> {
        let time = self.unsent_frame_time.take().filter(|_| self.frames.is_some());
        let Some(time) = time else { return Ok(()) };
        let picture = self.needed_picture()?;
        self.frames.as_mut().map_or(Ok(()), |frames| frames.add(&picture, self.size, time))
    }

    pub(super) fn measure(&mut self) -> Result<(), Error> {
        let scene = self.program.scene().map_err(|failure| self.fail(failure, None))?;
        let whole = |length: f64| (length as usize).max(1);
        let drawn = scene.as_ref().map(|it| (whole(image_width(it)), whole(image_height(it))));
        let asked = self.world_settings().and_then(|settings| settings.size);
        if let (Some(scene), None) = (&scene, asked) {
            self.mistakes.check_first_picture(scene);
        }
        let (width, height) = asked.or(drawn).unwrap_or((1, 1));
        if width.max(height) > MOST_SIDE || (width * height) as f64 > MOST_PIXELS as f64 {
            return Err(Error::usage(format!(
                "big_bang: a scene of {width} by {height} is past the limit of {MOST_PIXELS} \
                 pixels, or {MOST_SIDE} a side; show a part of it with `.size(width, height)`"
            )));
        }
        self.size = (width, height);
        Ok(())
    }
}
