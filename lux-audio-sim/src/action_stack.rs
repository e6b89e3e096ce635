//! The secondary action stack, through which a scheduler's entries become cue requests.

use arrayvec::ArrayVec;
use lux_core::{BattleRng, CueId, Effect, Side};
use serde::{Deserialize, Serialize};

use crate::CueRequest;

/// The most voice groups that a fighter can push in one step.
pub const STACK_SLOTS: usize = 24;

/// After this many draws that repeat the last pick, the next variant is taken instead.
pub const MAX_PICK_DRAWS: usize = 16;

const FIRST_GROUP_CUE: u32 = 0x8000;
const CUES_PER_GROUP: u32 = 256;

/// The two kinds of scheduler entry, which the game tells apart by the sign of the field at `+0x28`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SecondaryAction {
    /// Below 0: goes straight through `LuxMoveVM_SecondaryActionStackOp`.
    #[doc(alias = "LuxMoveVM_SecondaryActionStackOp")]
    SoundCue(CueRequest),
    /// 0 and above: `LuxMoveVM_SecondaryActionStackPush` stores it until the stack drains.
    #[doc(alias = "LuxMoveVM_SecondaryActionStackPush")]
    AnimNotify {
        /// The group of voice variants: the game's `type`.
        group: u16,
        /// How many variants it has. The game passes this less 1.
        count: u16,
    },
}

impl SecondaryAction {
    /// The entry that an effect is when `side` plays it, unless it starts no sound.
    #[inline]
    pub fn of(effect: &Effect, side: Side) -> Option<Self> {
        match *effect {
            Effect::Sound { cue, sheet } => Some(Self::SoundCue(CueRequest::sound(side, sheet, cue))),
            Effect::Voice { cue } => Some(Self::SoundCue(CueRequest::voice(side, cue))),
            Effect::VoiceGroup { group, count } => Some(Self::AnimNotify { group, count }),
            _ => None,
        }
    }
}

/// A voice group that the stack does not take.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum StackError {
    /// All [`STACK_SLOTS`] are in use.
    #[error("trigger: the secondary action stack holds {STACK_SLOTS} voice groups a step, and is full")]
    Full,
    /// There is nothing to pick from.
    #[error("trigger: the voice group has a count of 0; give it 1 or more")]
    EmptyGroup,
}

/// The variant that a fighter picked last. It steers the next pick, so it belongs in every snapshot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LastPick(pub Option<u16>);

impl LastPick {
    fn pick_another(&mut self, count: u16, rng: &mut BattleRng) -> u16 {
        let mut draws = (0..MAX_PICK_DRAWS).map(|_| (rng.draw() % u32::from(count)) as u16);
        let drawn = draws.find(|&pick| count == 1 || Some(pick) != self.0);
        // Every draw was the last pick, which is therefore below the count.
        let pick = drawn.unwrap_or_else(|| self.0.map_or(0, |last| (last + 1) % count));
        self.0 = Some(pick);
        pick
    }
}

/// One fighter's stack (`chara+0x95788`). It drains within its step, so it is no part of a snapshot.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SecondaryActionStack {
    groups: ArrayVec<(u16, u16), STACK_SLOTS>,
}

impl SecondaryActionStack {
    /// Takes an entry that has fired. A sound cue comes straight back, and a voice group waits for
    /// [`Self::drain`].
    #[inline]
    pub fn submit(&mut self, action: SecondaryAction) -> Result<Option<CueRequest>, StackError> {
        match action {
            SecondaryAction::SoundCue(request) => Ok(Some(request)),
            SecondaryAction::AnimNotify { count: 0, .. } => Err(StackError::EmptyGroup),
            SecondaryAction::AnimNotify { group, count } => {
                self.groups.try_push((group, count)).map(|()| None).map_err(|_| StackError::Full)
            }
        }
    }

    /// Picks a variant of each waiting group, in the order pushed, and never the last pick again
    /// where there is a choice. Its cue is 0x8000 + group × 256 + pick.
    #[inline]
    pub fn drain(
        &mut self,
        side: Side,
        last: &mut LastPick,
        rng: &mut BattleRng,
        mut request: impl FnMut(CueRequest),
    ) {
        for &(group, count) in &self.groups {
            let pick = u32::from(last.pick_another(count, rng));
            request(CueRequest::voice(
                side,
                CueId(FIRST_GROUP_CUE + u32::from(group) * CUES_PER_GROUP + pick),
            ));
        }
        self.groups.clear();
    }
}
