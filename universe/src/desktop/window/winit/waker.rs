//! A thread that wakes winit's loop, which cannot wait on a channel itself.

use std::time::Duration;
use std::{io, thread};

use crossbeam_channel::{Select, Sender, unbounded};
use winit::event_loop::EventLoopProxy;

use crate::desktop::wait::Wait;

/// winit's own timer is more exact, so the thread steps in only when that is this late.
pub const GRACE: Duration = Duration::from_millis(15);

/// The thread ends when this is dropped.
pub struct Waker {
    waits: Sender<Wait>,
}

impl Waker {
    pub fn start(proxy: EventLoopProxy<()>) -> io::Result<Waker> {
        let (waits, receiver) = unbounded::<Wait>();
        thread::Builder::new().name("universe waker".to_owned()).spawn(move || {
            while let Ok(mut wait) = receiver.recv() {
                let mut select = Select::new();
                select.recv(&receiver);
                wait.until = wait.until.map(|until| until + GRACE);
                wait.sleep(select);
                if receiver.is_empty() {
                    let _ = proxy.send_event(());
                }
            }
        })?;
        Ok(Waker { waits })
    }

    /// Wakes the loop once, when `wait` is over. It takes the place of the last one.
    pub fn wake_after(&self, wait: Wait) {
        let _ = self.waits.send(wait);
    }
}
