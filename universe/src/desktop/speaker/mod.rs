//! The speaker: a thread that mixes, so that a slow handler cannot make the sound stutter.

#[cfg_attr(any(windows, target_os = "macos"), path = "cpal.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "pulse.rs")]
mod device;

use std::convert::Infallible;
use std::error::Error;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use universe_base::plain_text::escape;
use universe_sound::{Mixer, RATE, SoundCommand};

use super::print_line;
use crate::environment::Environment;

/// How long to wait before looking for a device again.
const RETRY: Duration = Duration::from_secs(2);

/// A device plays until it fails.
type Failure = Result<Infallible, Box<dyn Error>>;

/// Passes `command` to the speaker, and never waits. The first call opens the device. It stays
/// open, so the last sound of one run rings on into the next.
pub(super) fn send(command: SoundCommand) {
    static SENDER: LazyLock<Sender<SoundCommand>> = LazyLock::new(|| {
        let (sender, commands) = crossbeam_channel::unbounded();
        if Environment::read().is_ok_and(|environment| environment.mute) {
            return sender;
        }
        let source = Source { commands, mixer: Arc::new(Mutex::new(Mixer::new(RATE))) };
        let thread = thread::Builder::new().name("speaker".to_owned());
        if let Err(error) = thread.spawn(move || keep_playing(&source)) {
            warn(&error);
        }
        sender
    });
    // It fails only if there is no thread.
    SENDER.send(command).ok();
}

/// Where a device gets its frames.
#[derive(Clone)]
struct Source {
    commands: Receiver<SoundCommand>,
    mixer: Arc<Mutex<Mixer>>,
}

impl Source {
    /// The mixer, once it has handled all commands so far.
    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        let mut mixer = self.mixer.lock().unwrap_or_else(PoisonError::into_inner);
        self.commands.try_iter().for_each(|command| mixer.handle(command));
        mixer
    }
}

fn keep_playing(source: &Source) {
    let Err(error) = device::play(source);
    warn(&*error);
    loop {
        thread::sleep(RETRY);
        source.mixer().drop_sounds();
        let Err(_) = device::play(source);
    }
}

fn warn(error: &dyn Error) {
    let cause = escape(&error.to_string());
    print_line(&format!("warning: there is no sound ({cause}); the program goes on without it"));
}
