use lux_core::{BattleRng, Character, CueId, Side};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::table::record;
use super::{Routing, Unrouted};
use crate::{CueRequest, Family};

lux_core::named_enum! {
    /// One of the three pools of lines before and after a round.
    pub enum RankedPool: "ranked pool" {
        /// `DAT_144145E60`.
        NotEligible => "not_eligible",
        /// `DAT_144145E70`.
        RoundReady => "round_ready",
        /// `DAT_144145E80`.
        RankedMatch => "ranked_match",
    }
}

impl RankedPool {
    /// The pool for a fighter's situation.
    pub const fn select(round_ready: bool, ranked_match: bool) -> Self {
        match (round_ready, ranked_match) {
            (false, _) => Self::NotEligible,
            (true, false) => Self::RoundReady,
            (true, true) => Self::RankedMatch,
        }
    }
}

record! {
    /// The cues of each [`RankedPool`]. The game's are single bytes.
    #[derive(Default)]
    #[serde(default)]
    pub struct RankedPools {
        /// When the fighter is not eligible for a ranked line.
        pub not_eligible: Vec<u8>,
        /// When the round is ready, outside Ranked Match.
        pub round_ready: Vec<u8>,
        /// When the round is ready, in Ranked Match.
        pub ranked_match: Vec<u8>,
    }
}

/// A pose's voice items were neither 0, 1 nor 3.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a pose has 0, 1 or 3 voice items, and this one has {0}")]
pub struct BadItemCount(pub usize);

/// The cues of one pose: 0, 1 or 3, as `LuxVoice_GetItemCountForAnimType` at `0x14038D550` allows.
#[doc(alias = "LuxVoice_GetItemCountForAnimType")]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "Vec<CueId>")]
pub struct VoiceItems(Vec<CueId>);

impl TryFrom<Vec<CueId>> for VoiceItems {
    type Error = BadItemCount;

    fn try_from(cues: Vec<CueId>) -> Result<Self, BadItemCount> {
        if matches!(cues.len(), 0 | 1 | 3) { Ok(Self(cues)) } else { Err(BadItemCount(cues.len())) }
    }
}

record! {
    /// A row of a fighter's `ENST` data: the lines of a win pose, a taunt or banter.
    pub struct EnshutsuRow {
        /// The pose.
        pub pose: u32,
        /// The animation type.
        #[serde(default)]
        pub anim_type: u32,
        /// The one fighter that the row is for. It wins over a row for everyone.
        #[serde(default)]
        pub character: Option<Character>,
        /// No line, one line, or three variants.
        pub cues: VoiceItems,
    }
    EnshutsuRow keyed by (pose: u32, anim_type: u32, character: Option<Character>)
}

impl Routing {
    /// A flavour line, as `ALuxBattleChara_SelectAndPlaySound_Ranked` at `0x1403C8950` picks it. The
    /// game hashes the digits of its log path, for which `audio_seed` stands, so the pick may differ
    /// between replays and must never reach the battle's state.
    #[doc(alias = "ALuxBattleChara_SelectAndPlaySound_Ranked")]
    pub fn ranked(&self, side: Side, pool: RankedPool, audio_seed: u32) -> Result<CueRequest, Unrouted> {
        let cues = match pool {
            RankedPool::NotEligible => &self.ranked.not_eligible,
            RankedPool::RoundReady => &self.ranked.round_ready,
            RankedPool::RankedMatch => &self.ranked.ranked_match,
        };
        let pick = xxh3_64(&audio_seed.to_le_bytes()).checked_rem(cues.len() as u64);
        let cue = cues[pick.ok_or(Unrouted::RankedPool(pool))? as usize];
        Ok(CueRequest { family: Family::Ranked, ..CueRequest::voice(side, CueId(cue.into())) })
    }

    /// The line of a pose, from the items that `LuxVoice_AddVoiceItemsForPose` at `0x14038D350` adds.
    /// Three variants take one draw from the battle's generator, and a single line takes none.
    #[doc(alias = "LuxVoice_AddVoiceItemsForPose")]
    pub fn enshutsu(
        &self,
        side: Side,
        character: Option<Character>,
        pose: u32,
        anim_type: u32,
        rng: &mut BattleRng,
    ) -> Result<CueRequest, Unrouted> {
        let row_for = |character| self.enshutsu.get((pose, anim_type, character));
        let row =
            row_for(character).or_else(|| row_for(None)).ok_or(Unrouted::Enshutsu { pose, anim_type })?;
        let cue = match row.cues.0.as_slice() {
            [] => return Err(Unrouted::NoVoiceItems { pose, anim_type }),
            [only] => *only,
            variants => variants[rng.draw() as usize % variants.len()],
        };
        Ok(CueRequest { family: Family::Enshutsu, ..CueRequest::voice(side, cue) })
    }
}
