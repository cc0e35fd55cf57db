//! Events on their way to the handlers' thread.

use std::mem;

use crossbeam_channel::{Sender, TrySendError};
use universe_engine::event::{NetEvent, ProgramId};

use super::Batch;

/// Small batches are still in the processor's cache when they are handled.
const MOST_EVENTS: usize = 64;
const MOST_BYTES: usize = 8 << 10;

pub(super) struct EventQueue {
    /// `None` once nobody listens.
    channel: Option<Sender<Batch>>,
    batch: Batch,
    /// The size of the batch's messages.
    bytes: usize,
}

impl EventQueue {
    pub fn new(channel: Sender<Batch>) -> EventQueue {
        EventQueue { channel: Some(channel), batch: Vec::new(), bytes: 0 }
    }

    /// Whether more should be read. Other events are always taken: each link has only a few.
    pub fn has_room(&self) -> bool {
        self.batch.len() < MOST_EVENTS && self.bytes < MOST_BYTES
    }

    pub fn push(&mut self, program: ProgramId, event: NetEvent) {
        self.batch.push((program, event));
    }

    pub fn push_message(&mut self, program: ProgramId, message: NetEvent, bytes: usize) {
        self.batch.push((program, message));
        self.bytes += bytes;
    }

    pub fn is_empty(&self) -> bool {
        self.batch.is_empty()
    }

    /// The batch, for handlers on this same thread.
    pub fn take_batch(&mut self) -> Option<Batch> {
        self.bytes = 0;
        (!self.is_empty()).then(|| mem::take(&mut self.batch))
    }

    /// Passes the batch on, unless the channel is full.
    pub fn send_batch(&mut self) {
        if self.batch.is_empty() {
            return;
        }
        let batch = mem::take(&mut self.batch);
        match self.channel.as_ref().map(|channel| channel.try_send(batch)) {
            Some(Err(TrySendError::Full(batch))) => self.batch = batch,
            _ => self.bytes = 0,
        }
    }

    /// Forgets all events from now on.
    pub fn end(&mut self) {
        self.channel = None;
    }
}
