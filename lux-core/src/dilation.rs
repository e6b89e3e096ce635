use serde::{Deserialize, Serialize};

use crate::side::{PerSide, Side};
use crate::time::Dilation;

/// An opponent with this in its mode cell leaves a fighter on its own scale.
const OWN_SCALE_MODE: i32 = 3;
/// The state of both fighters while a replay plays.
const REPLAY_STATE: i32 = 2;

/// One fighter's inputs to the dilation rule.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FighterTiming {
    /// The fighter's own scale (`chara+0x3500`), as it is outside hitstop.
    pub scale: Dilation,
    /// At 3, the opponent runs on its own scale whatever else holds.
    pub mode_cell: i32,
    /// At 2, as in a replay, the fighter can bypass the freeze byte.
    pub state: i32,
    /// Below 0, the fighter runs in blended slow motion. The game's field, `chara+0x3510`, is a float:
    /// give -1 if that is below 0 and otherwise 0, since a cast would turn -0.5 into 0.
    pub slow_motion_selector: i32,
    hitstop_left: u32,
    hitstop_given: Option<u32>,
}

impl Default for FighterTiming {
    fn default() -> Self {
        Self {
            scale: Dilation::NORMAL,
            mode_cell: 0,
            state: 0,
            slow_motion_selector: 0,
            hitstop_left: 0,
            hitstop_given: None,
        }
    }
}

impl FighterTiming {
    /// Stops the fighter for `frames` steps from the next one, in place of any hitstop that is left.
    pub fn give_hitstop(&mut self, frames: u32) {
        self.hitstop_given = Some(frames);
    }

    /// Steps of hitstop to come, the present one included.
    pub fn hitstop_left(&self) -> u32 {
        self.hitstop_left
    }

    /// Counts hitstop down and commits a new one. Call it last in each step.
    pub fn end_step(&mut self) {
        self.hitstop_left = self.hitstop_given.take().unwrap_or(self.hitstop_left.saturating_sub(1));
    }
}

/// Everything that decides how fast each fighter's time runs.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// Each fighter's part.
    pub fighters: PerSide<FighterTiming>,
    /// The side that moves while the other stands still.
    pub exclusive: Option<Side>,
    /// The engine's own freeze lever, `g_LuxBattle_VMFreezeRecord.bVMFreezeByte` at `0x1448462D0`.
    #[doc(alias = "bVMFreezeByte")]
    pub vm_freeze: bool,
    /// Multiplies a fighter's scale in blended slow motion.
    pub blend_weight: Dilation,
    /// Multiplies a fighter's capped scale in ordinary play.
    pub base_alpha: Dilation,
    /// The most that a fighter's scale counts for in ordinary play.
    pub cap: Option<Dilation>,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            fighters: PerSide::default(),
            exclusive: None,
            vm_freeze: false,
            blend_weight: Dilation::NORMAL,
            base_alpha: Dilation::NORMAL,
            cap: None,
        }
    }
}

impl Timing {
    /// The timing of a replay, where both fighters are in state 2.
    pub fn replay() -> Self {
        let fighter = FighterTiming { state: REPLAY_STATE, ..FighterTiming::default() };
        Self { fighters: PerSide::from_fn(|_| fighter), ..Self::default() }
    }

    /// The seven-row rule of `LuxMoveVM_GetTimeDilationScalar` at `0x14030A8C0`. The first row that
    /// matches decides, so the five above the freeze byte ignore it.
    #[doc(alias = "LuxMoveVM_GetTimeDilationScalar")]
    pub fn dilation(&self, side: Side) -> Dilation {
        let (fighter, opponent) = (&self.fighters[side], &self.fighters[side.opponent()]);
        let scale = if fighter.hitstop_left > 0 { Dilation::STOPPED } else { fighter.scale };
        if opponent.mode_cell == OWN_SCALE_MODE {
            scale
        } else if let Some(exclusive) = self.exclusive {
            if exclusive == side { scale } else { Dilation::STOPPED }
        } else if fighter.state == REPLAY_STATE && (side == Side::P1 || opponent.state != REPLAY_STATE) {
            scale
        } else if fighter.slow_motion_selector < 0 {
            self.blend_weight.times(scale)
        } else if self.vm_freeze {
            Dilation::STOPPED
        } else {
            self.base_alpha.times(self.cap.map_or(scale, |cap| scale.min(cap)))
        }
    }

    /// Ends the step for both fighters; see [`FighterTiming::end_step`].
    pub fn end_step(&mut self) {
        self.fighters.p1.end_step();
        self.fighters.p2.end_step();
    }
}
