//! Warns, once each, of mistakes that compile and would otherwise say nothing.

use std::collections::VecDeque;

use universe_image::api::{Image, image_height, image_width};

use crate::program::{Settings, Size};

#[derive(Default)]
pub(super) struct Mistakes {
    /// Those that have not been said yet.
    pub warnings: VecDeque<String>,
    has_warned_of_size: bool,
    has_warned_of_mail: bool,
}

impl Mistakes {
    pub fn of_clauses(settings: &Settings) -> Mistakes {
        let mut warnings = VecDeque::new();
        if let Some(rate) = settings.doubtful_tick_rate {
            warnings.push_back(format!(
                "tick_rate({rate}) is one tick in {rate} seconds. Write `.ticks_per_second({rate})`, \
                 or `.ticks_per_second(1.0 / {rate:?})` if it is to be that slow"
            ));
        }
        Mistakes { warnings, ..Mistakes::default() }
    }

    /// Looks at the picture that fixes the window's size.
    pub fn check_first_picture(&mut self, scene: &Image) {
        if image_width(scene) < 1.0 || image_height(scene) < 1.0 {
            self.warn_of_size(
                "the first picture is empty, and it fixes the window's size. \
                 Add `.size(width, height)`, or draw on an `empty_scene`"
                    .to_owned(),
            );
        }
    }

    pub fn check_later_picture(&mut self, scene: &Image, window: Size) {
        let (width, height) = (image_width(scene) as usize, image_height(scene) as usize);
        if !self.has_warned_of_size && (width > window.0 + 1 || height > window.1 + 1) {
            let (most_width, most_height) = (width.max(window.0), height.max(window.1));
            self.warn_of_size(format!(
                "a picture of {width} by {height} is cut off, because the first one fixed the \
                 window at {} by {}. Add `.size({most_width}, {most_height})`",
                window.0, window.1
            ));
        }
    }

    /// A world that does not register has sent a message.
    pub fn notice_stray_mail(&mut self) {
        if !std::mem::replace(&mut self.has_warned_of_mail, true) {
            let warning = "it sends a message, but has no server. Add `.register(LOCALHOST)`";
            self.warnings.push_back(warning.to_owned());
        }
    }

    fn warn_of_size(&mut self, warning: String) {
        if !std::mem::replace(&mut self.has_warned_of_size, true) {
            self.warnings.push_back(warning);
        }
    }
}
