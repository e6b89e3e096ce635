//! Runs one move's script ahead of the battle, and keeps what comes out as a plain timeline.
//! The live machine uses none of this.

mod horizon;
mod import;
mod machine;
mod memo;
mod situation;
mod stack;
mod state;
mod time;
mod world;

pub use import::{Importer, Move, TimedEffect};
pub use situation::Situation;

use crate::error::MoveError;
use crate::file::MoveFile;
use crate::move_id::MoveId;

impl MoveFile {
    /// Runs one move's script. For several moves an [`Importer`] is faster, and bounds their total.
    pub fn import(&self, id: MoveId, situation: &Situation) -> Result<Move, MoveError> {
        Importer::new(self, situation).import(id)
    }
}
