//! The rule for each fighter's speed of time.

use std::mem::MaybeUninit;

use lux_core::{Dilation, Side, Timing};

use crate::same_values;
use crate::status::{LuxStatus, Outcome, give, in_range, known, need};

/// One of the two fighters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxSide {
    /// The game's player 0.
    P1,
    /// The game's player 1.
    P2,
}

same_values!(LuxSide, Side: P1, P2);

/// Where a `LuxSide` may be absent, its absence.
pub const LUX_NO_SIDE: u32 = 0xFFFF_FFFF;

/// One fighter's inputs to the dilation rule.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct LuxFighterTiming {
    /// The fighter's own scale (`chara+0x3500`), which is 0 in hitstop.
    pub scale: f32,
    /// At 3, the opponent runs on its own scale whatever else holds.
    pub mode_cell: i32,
    /// At 2, as in a replay, the fighter can bypass the freeze byte.
    pub state: i32,
    /// Below 0, the fighter runs in blended slow motion. The game's field, `chara+0x3510`, is a float:
    /// give -1 if that is below 0 and otherwise 0, since a cast would turn -0.5 into 0.
    pub slow_motion_selector: i32,
}

/// Everything that decides how fast time runs. Each scale is from 0 to 1e6.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct LuxTiming {
    /// By `LuxSide`.
    pub fighters: [LuxFighterTiming; 2],
    /// The `LuxSide` that moves while the other stands still, or `LUX_NO_SIDE`.
    pub exclusive: u32,
    /// The engine's freeze byte.
    pub vm_freeze: u32,
    /// Multiplies a fighter's scale in blended slow motion.
    pub blend_weight: f32,
    /// Multiplies a fighter's capped scale in ordinary play.
    pub base_alpha: f32,
    /// The most that a fighter's scale counts for in ordinary play.
    pub cap: f32,
}

/// Ordinary play: every scale is 1, and the cap is as high as a scale can be.
#[unsafe(no_mangle)]
pub extern "C" fn lux_default_timing() -> LuxTiming {
    let fighters = [LuxFighterTiming { scale: 1.0, mode_cell: 0, state: 0, slow_motion_selector: 0 }; 2];
    let cap = lux_core::MAX_MAGNITUDE;
    LuxTiming { fighters, exclusive: LUX_NO_SIDE, vm_freeze: 0, blend_weight: 1.0, base_alpha: 1.0, cap }
}

/// The dilated frames that a step is worth to a `LuxSide`: `LuxMoveVM_GetTimeDilationScalar`.
#[unsafe(no_mangle)]
pub extern "C" fn lux_dilation(
    timing: Option<&LuxTiming>,
    side: u32,
    dilation: Option<&mut MaybeUninit<f32>>,
) -> LuxStatus {
    give(dilation, || match known(Side::from_index(side))? {
        // With the side a constant in each arm, the rule inlines and reads the caller's struct in place.
        Side::P1 => need(timing)?.dilation(Side::P1),
        Side::P2 => need(timing)?.dilation(Side::P2),
    })
}

impl LuxTiming {
    #[inline(always)]
    fn dilation(&self, side: Side) -> Outcome<f32> {
        let scale = |scale| in_range(Dilation::new(scale));
        let exclusive = (self.exclusive != LUX_NO_SIDE).then(|| known(Side::from_index(self.exclusive)));
        let mut timing = Timing {
            exclusive: exclusive.transpose()?,
            vm_freeze: self.vm_freeze != 0,
            blend_weight: scale(self.blend_weight)?,
            base_alpha: scale(self.base_alpha)?,
            cap: Some(scale(self.cap)?),
            ..Timing::default()
        };
        for side in Side::ALL {
            let (fighter, given) = (&mut timing.fighters[side], &self.fighters[side.index()]);
            (fighter.mode_cell, fighter.state) = (given.mode_cell, given.state);
            fighter.slow_motion_selector = given.slow_motion_selector;
        }
        // The rule never reads the opponent's scale.
        timing.fighters[side].scale = scale(self.fighters[side.index()].scale)?;
        Ok(timing.dilation(side).get())
    }
}
