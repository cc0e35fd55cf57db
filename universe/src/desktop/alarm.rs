//! Wakes a thread that sleeps on sockets, where it cannot also wait for channels such as Ctrl-C's.

use std::sync::Arc;
use std::{io, thread};

use crossbeam_channel::{Receiver, Select, Sender, bounded};
use mio::Waker;

use super::wait::Wait;

/// It rings once. Dropping it ends its thread.
pub(super) struct Alarm {
    rung: Receiver<()>,
    _keeps_thread: Sender<()>,
}

impl Alarm {
    /// Calls `waker` when `wait` is over.
    pub fn set(wait: Wait, waker: Arc<Waker>) -> io::Result<Alarm> {
        let (keeps_thread, dropped) = bounded::<()>(1);
        let (ring, rung) = bounded(1);
        thread::Builder::new().name("universe alarm".to_owned()).spawn(move || {
            let mut others = Select::new();
            others.recv(&dropped);
            wait.sleep(others);
            let _ = ring.send(());
            let _ = waker.wake();
        })?;
        Ok(Alarm { rung, _keeps_thread: keeps_thread })
    }

    pub fn has_rung(&self) -> bool {
        !self.rung.is_empty()
    }
}
