//! Has the host write what the programs remember, whenever it changes.

use universe_engine::error::Error;
use universe_engine::event::ProgramId;
use universe_sexp::api::Sexp;

use super::{Engine, Output};

impl Engine {
    /// The latest value that a program has given for `name`.
    pub fn saved(&self, id: ProgramId, name: &str) -> Option<&Sexp> {
        self.saved.get(&id)?.get(name)
    }

    /// Asks a program whose state has changed what it remembers. A replay writes nothing, and if
    /// it goes live, only what changes from then on is written.
    pub(super) fn update_saved(&mut self, id: ProgramId) -> Result<(), Error> {
        let known = self.saved.get(&id);
        let changed = self.runs[id.0].ask(|machine| {
            let mut changed = Vec::new();
            for (slot, value) in machine.to_remember()? {
                if known.and_then(|known| known.get(&slot.name)) != Some(&value) {
                    changed.push((slot.clone(), value));
                }
            }
            Ok(changed)
        })?;
        for (slot, value) in changed {
            self.saved.entry(id).or_default().insert(slot.name.clone(), value.clone());
            if self.replay.is_none() && !self.is_catching_up() {
                self.outputs.push_back(Output::Save(slot, value));
            }
        }
        Ok(())
    }
}
