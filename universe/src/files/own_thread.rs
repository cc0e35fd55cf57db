//! Writes a GIF on a thread of its own, so that a live game never waits for it.

use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};
use std::thread::{self, JoinHandle};

use universe_engine::error::Error;
use universe_engine::history::FrameSink;
use universe_engine::program::Size;
use universe_image::api::Image;

/// When this many pictures wait, further ones are left out, so memory and the end have a bound.
const MOST_WAITING: usize = 32;

struct Frame {
    picture: Image,
    size: Size,
    time: f64,
}

type Worker = JoinHandle<Result<Box<dyn FrameSink>, Error>>;

struct OnOwnThread {
    sender: SyncSender<Frame>,
    /// Until it has failed.
    worker: Option<Worker>,
    /// The latest picture, if there was no room for it. It may be the one that stays.
    unsent: Option<Frame>,
    left_out: u64,
}

/// A sink that hands its pictures to `sink`, and leaves some out if that falls behind.
pub(crate) fn on_own_thread(mut sink: Box<dyn FrameSink>) -> Box<dyn FrameSink> {
    let (sender, receiver) = sync_channel(MOST_WAITING);
    let worker = thread::spawn(move || {
        for Frame { picture, size, time } in receiver {
            sink.add(&picture, size, time)?;
        }
        Ok(sink)
    });
    Box::new(OnOwnThread { sender, worker: Some(worker), unsent: None, left_out: 0 })
}

fn join(worker: Worker) -> Result<Box<dyn FrameSink>, Error> {
    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

impl FrameSink for OnOwnThread {
    fn add(&mut self, picture: &Image, size: Size, time: f64) -> Result<(), Error> {
        if let Some(earlier) = self.unsent.take() {
            self.left_out += u64::from(self.sender.try_send(earlier).is_err());
        }
        match self.sender.try_send(Frame { picture: picture.clone(), size, time }) {
            Ok(()) => {}
            Err(TrySendError::Full(frame)) => self.unsent = Some(frame),
            Err(TrySendError::Disconnected(_)) => drop(self.worker.take().map(join).transpose()?),
        }
        Ok(())
    }

    fn finish(self: Box<Self>, time: f64) -> Result<String, Error> {
        let OnOwnThread { sender, worker, unsent, left_out } = *self;
        if let Some(frame) = unsent {
            // If the thread has ended, joining it tells why.
            let _ = sender.send(frame);
        }
        drop(sender);
        let Some(worker) = worker else { return Ok("the GIF is incomplete".to_owned()) };
        let note = join(worker)?.finish(time)?;
        Ok(match left_out {
            0 => note,
            _ => format!("{note}; {left_out} more were left out to keep up, which a replay has"),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Receiver, channel};

    use universe_image::api::empty_image;

    use super::*;

    /// Takes no picture until its sender is dropped.
    struct Stalled(Receiver<()>, Vec<f64>);

    impl FrameSink for Stalled {
        fn add(&mut self, _: &Image, _: Size, time: f64) -> Result<(), Error> {
            let _ = self.0.recv();
            self.1.push(time);
            if time < 0.0 { Err(Error::usage("the disk is full")) } else { Ok(()) }
        }

        fn finish(self: Box<Self>, _: f64) -> Result<String, Error> {
            Ok(format!("from {:?} to {:?}", self.1.first(), self.1.last()))
        }
    }

    #[test]
    fn a_game_never_waits_and_its_last_picture_is_written() {
        let (sender, receiver) = channel();
        let mut sink = on_own_thread(Box::new(Stalled(receiver, Vec::new())));
        for time in 0..1000 {
            sink.add(&empty_image(), (1, 1), time.into()).unwrap();
        }
        drop(sender);
        let note = sink.finish(1000.0).unwrap();
        assert!(note.starts_with("from Some(0.0) to Some(999.0); 96"), "{note}");
    }

    #[test]
    fn a_failure_on_the_thread_is_reported() {
        let mut sink = on_own_thread(Box::new(Stalled(channel().1, Vec::new())));
        sink.add(&empty_image(), (1, 1), -1.0).unwrap();
        assert!(sink.finish(0.0).unwrap_err().to_string().contains("the disk is full"));
    }
}
