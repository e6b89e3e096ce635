//! A command's frame data, measured by pressing it.

use serde::Serialize;

use super::rehearsal::Rehearsal;
use super::timing::Timed;
use super::trainer::Trainer;
use crate::attack::Level;
use crate::error::MoveError;
use crate::live::happening::ContactResult;
use crate::live::world::ContactRule;
use crate::move_id::MoveId;
use crate::notation::Notation;

/// What a command does. All is `None` for one that gives no attack.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FrameData {
    /// The moves that it goes through.
    pub moves: Option<Vec<MoveId>>,
    /// The steps from its first move's first step to the first hit, with both.
    pub startup: Option<u32>,
    /// The damage of each hit, when all are blocked. A throw is one hit.
    pub damage: Option<Vec<u16>>,
    /// The level of each hit.
    pub level: Option<Vec<Level>>,
    /// By how many frames the attacker is free before a defender who blocked the last hit.
    pub on_block: Option<i32>,
    /// The same when the attacks hit.
    pub on_hit: Option<i32>,
}

impl Trainer<'_> {
    /// Presses a command twice: against a dummy who blocks, and against one who is hit.
    pub fn frame_data(&self, notation: &Notation) -> Result<FrameData, MoveError> {
        let timed = self.time(notation);
        self.measure(&timed, &timed.to_rest())
    }

    /// The moves that a command goes through against a dummy who blocks, with steps from the first's start.
    pub(crate) fn route(&self, notation: &Notation) -> Result<Vec<(u32, MoveId)>, MoveError> {
        let rest = self.time(notation).to_rest();
        rest.fault.map_or(Ok(()), Err)?;
        let started = rest.moves.iter().take(rest.route().len());
        Ok(started.map(|it| ((it.step - rest.moves[0].step) as u32, it.id)).collect())
    }

    pub(super) fn measure(&self, timed: &Timed<'_>, blocked: &Rehearsal<'_>) -> Result<FrameData, MoveError> {
        blocked.fault.map_or(Ok(()), Err)?;
        let (Some(first), Some((struck, _))) = (blocked.moves.first(), blocked.contacts.first()) else {
            return Ok(FrameData::default());
        };
        let hit = timed.finish_from(Rehearsal::new(*self, timed.start, ContactRule::Hit));
        hit.fault.map_or(Ok(()), Err)?;
        let attacks = || blocked.contacts.iter().map(|(_, contact)| contact.attack);
        let mut damage: Vec<_> = attacks().map(|attack| attack.damage).collect();
        if let (Some(last), Some(attack)) = (damage.last_mut(), attacks().next_back()) {
            *last = last.saturating_add(if attack.is_grab() || attack.damage == 0 {
                hit.throw_damage
            } else {
                blocked.throw_damage
            });
        }
        Ok(FrameData {
            moves: Some(blocked.route()),
            startup: Some((struck + 1 - first.step) as u32),
            damage: Some(damage),
            level: Some(attacks().map(|attack| attack.level()).collect()),
            on_block: advantage(blocked, ContactResult::Block),
            on_hit: advantage(&hit, ContactResult::Hit),
        })
    }
}

/// The last contact's stun, less the steps from it until the attacker is free.
fn advantage(rehearsal: &Rehearsal<'_>, result: ContactResult) -> Option<i32> {
    let (step, contact) = rehearsal.contacts.last().filter(|(_, contact)| contact.result == result)?;
    let throws = contact.attack.is_grab() || rehearsal.has_thrown;
    let freed = rehearsal.freed.filter(|_| !throws)?;
    Some(i32::from(contact.stun) - (freed - step) as i32)
}
