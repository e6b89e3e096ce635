use super::Silence;

bitflags::bitflags! {
    /// The audio bits at `chara+0x394`. They never pause the battle.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct MuteBits: u32 {
        /// The ordinary gate.
        const SHOULD_PLAY = 1 << 0;
        /// Audible even without [`Self::SHOULD_PLAY`].
        const FORCE_ACTIVE = 1 << 1;
        /// Silent whatever else is set.
        const FORCE_MUTE = 1 << 2;
        /// Audible even without [`Self::SHOULD_PLAY`].
        const ALWAYS_ACTIVE = 1 << 3;
    }
}

/// The two switches that can silence one fighter's new cues. Neither touches a voice in flight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mute {
    /// What `LuxBattleChara_SyncAudioActiveState_FromBattleFlags` at `0x140438980` reads.
    #[doc(alias = "LuxBattleChara_SyncAudioActiveState_FromBattleFlags")]
    pub bits: MuteBits,
    /// The toggle at `UAtomComponent::vftable[0xA08]`.
    #[doc(alias = "UAtomComponent")]
    pub component_active: bool,
}

impl Default for Mute {
    fn default() -> Self {
        Self { bits: MuteBits::SHOULD_PLAY, component_active: true }
    }
}

impl Mute {
    /// Sets or clears force-mute, and leaves the other bits alone.
    pub fn force(&mut self, on: bool) {
        self.bits.set(MuteBits::FORCE_MUTE, on);
    }

    /// Passes if the fighter is audible.
    #[inline]
    pub fn check(self) -> Result<(), Silence> {
        if self.bits.contains(MuteBits::FORCE_MUTE) {
            Err(Silence::ForceMuted)
        } else if !self.bits.intersects(MuteBits::FORCE_MUTE.complement()) {
            Err(Silence::NotActive)
        } else if !self.component_active {
            Err(Silence::ComponentInactive)
        } else {
            Ok(())
        }
    }
}
