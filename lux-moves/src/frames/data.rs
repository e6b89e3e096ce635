//! A command's frame data, measured by pressing it.

use serde::Serialize;

use super::rehearsal::Rehearsal;
use super::trainer::Trainer;
use crate::attack::Level;
use crate::error::MoveError;
use crate::live::happening::ContactResult;
use crate::live::world::ContactRule;
use crate::move_id::MoveId;
use crate::notation::{Notation, Start};
use crate::pad::Pad;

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
        self.measure(notation.start, &self.time(notation).pads)
    }

    pub(super) fn measure(&self, start: Start, pads: &[Pad]) -> Result<FrameData, MoveError> {
        let blocked = self.perform(start, pads, ContactRule::Block)?;
        let (Some(first), Some((struck, _))) = (blocked.moves.first(), blocked.contacts.first()) else {
            return Ok(FrameData::default());
        };
        let hit = self.perform(start, pads, ContactRule::Hit)?;
        let attacks = || blocked.contacts.iter().map(|(_, contact)| contact.attack);
        let mut damage: Vec<_> = attacks().map(|attack| attack.damage).collect();
        if let Some(last) = damage.last_mut() {
            *last = last.saturating_add(blocked.throw_damage);
        }
        Ok(FrameData {
            moves: Some(blocked.moves.iter().map(|it| it.id).collect()),
            startup: Some((struck + 1 - first.step) as u32),
            damage: Some(damage),
            level: Some(attacks().map(|attack| attack.level()).collect()),
            on_block: advantage(&blocked, ContactResult::Block),
            on_hit: advantage(&hit, ContactResult::Hit),
        })
    }

    /// The command from its start until the fighter is free.
    fn perform(&self, start: Start, pads: &[Pad], rule: ContactRule) -> Result<Rehearsal<'_>, MoveError> {
        /// How long the last press may wait for its move.
        const WAIT: usize = 30;
        let mut rehearsal = Rehearsal::new(*self, start, rule);
        let is_new =
            |step: &usize| pads[*step].bits() & !step.checked_sub(1).map_or(0, |it| pads[it].bits()) != 0;
        let last_press = (0..pads.len()).rfind(is_new).unwrap_or(0);
        rehearsal.follow_to(pads, last_press + 1);
        while rehearsal.moves.is_empty() && rehearsal.now < last_press + WAIT {
            rehearsal.follow(pads);
        }
        rehearsal.follow_until(pads, |_| false);
        rehearsal.fault.map_or(Ok(rehearsal), Err)
    }
}

/// The last contact's stun, less the steps from it until the attacker is free.
fn advantage(rehearsal: &Rehearsal<'_>, result: ContactResult) -> Option<i32> {
    let (step, contact) = rehearsal.contacts.last().filter(|(_, contact)| contact.result == result)?;
    let throws = contact.attack.is_grab() || rehearsal.throw_damage > 0;
    (!throws && rehearsal.is_free()).then(|| i32::from(contact.stun) - (rehearsal.now - step) as i32)
}
