//! Spares a helper script its run when it must give what it gave before.
//!
//! A move calls the same helpers with the same arguments on every frame, and a change seldom concerns
//! more than one of them. A call that changed nothing and had no effect stands until its own horizon,
//! or until something that it read changes.

use rustc_hash::FxHashMap;

use super::error::Located;
use super::horizon::{Horizon, Value};
use super::machine::{Machine, Returned};
use super::state::Places;

/// A real move makes a few dozen different calls. Past this many, new ones simply run.
const MAX_REMEMBERED: usize = 1024;

/// By a call's arguments, of which the first is the script's id.
pub type Memos = FxHashMap<Box<[Value]>, Memo>;

#[derive(Debug, Clone, Copy)]
pub struct Memo {
    returned: Returned,
    /// The first frame on which the call may go otherwise.
    until: i32,
    read: Places,
    /// The state's count of changes when the call ran.
    changes: u64,
    /// With these two, a call that is spared meets the limits of a run just as one that runs.
    instructions: u32,
    depth: usize,
}

impl Machine<'_> {
    /// The outcome of `run`, which makes the call with these arguments at this depth.
    #[inline(never)]
    pub fn recall_or_run(
        &mut self,
        call: &[Value],
        depth: usize,
        run: impl FnOnce(&mut Self) -> Result<Returned, Located>,
    ) -> Result<Returned, Located> {
        let (frame, world) = (self.world.frame(), &mut self.world);
        let stands = |memo: &&mut Memo| {
            frame < memo.until
                && depth <= memo.depth
                && memo.instructions <= self.fuel
                && world.state.is_unchanged_since(memo.changes, memo.read)
        };
        if let Some(memo) = self.memos.get_mut(call).filter(stands) {
            memo.changes = world.state.changes();
            self.fuel -= memo.instructions;
            self.spared += memo.instructions;
            world.horizon.limit(memo.until - frame);
            world.state.read |= memo.read;
            return Ok(memo.returned);
        }

        let callers_horizon = std::mem::replace(&mut world.horizon, Horizon::OPEN);
        let callers_reads = std::mem::take(&mut world.state.read);
        let (fuel, effects) = (self.fuel, world.effects.len());
        let returned = run(self)?;

        let world = &mut self.world;
        // A change closes the horizon.
        let is_pure = world.horizon.frames() > 1 && world.effects.len() == effects;
        if is_pure && call.iter().chain([&returned.value]).all(|value| value.is_steady()) {
            let memo = Memo {
                returned,
                until: frame.saturating_add(world.horizon.frames()),
                read: world.state.read,
                changes: world.state.changes(),
                instructions: fuel - self.fuel,
                depth,
            };
            if let Some(stale) = self.memos.get_mut(call) {
                *stale = memo;
            } else if self.memos.len() < MAX_REMEMBERED {
                self.memos.insert(call.into(), memo);
            }
        }
        world.horizon.limit(callers_horizon.frames());
        world.state.read |= callers_reads;
        Ok(returned)
    }
}
