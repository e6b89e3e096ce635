use std::sync::Arc;

use lux_core::{CueId, SheetType, Side};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Bus, Silence};

/// How long a cue lasts when nothing says otherwise.
pub const DEFAULT_CUE_FRAMES: u32 = 30;

/// One sound of a sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Cue {
    /// The number by which the game asks for it.
    pub id: CueId,
    /// How many ticks it plays, unless it loops. It always plays on the tick that starts it.
    #[serde(default = "default_frames")]
    pub frames: u32,
    /// Whether it plays until it is stopped.
    #[serde(default)]
    pub loops: bool,
    /// The bus that it plays on, if not its sheet's usual one.
    #[serde(default)]
    pub bus: Option<Bus>,
}

const fn default_frames() -> u32 {
    DEFAULT_CUE_FRAMES
}

impl Cue {
    /// A cue that ends by itself.
    pub const fn one_shot(id: CueId, frames: u32) -> Self {
        Self { id, frames, loops: false, bus: None }
    }

    /// A cue that plays until it is stopped.
    pub const fn looping(id: CueId) -> Self {
        Self { loops: true, ..Self::one_shot(id, DEFAULT_CUE_FRAMES) }
    }
}

/// A sheet was given two cues with one id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("cue {0} is listed twice; give each cue of a sheet its own id")]
pub struct DuplicateCue(pub CueId);

/// The cues of one `.acb` bank. The default sheet takes any cue as a one-shot of [`DEFAULT_CUE_FRAMES`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CueSheet {
    cues: Option<FxHashMap<CueId, Cue>>,
    bank: Option<Arc<str>>,
}

impl CueSheet {
    /// A sheet with exactly these cues.
    pub fn new(cues: impl IntoIterator<Item = Cue>) -> Result<Self, DuplicateCue> {
        let mut by_id = FxHashMap::default();
        for cue in cues {
            if by_id.insert(cue.id, cue).is_some() {
                return Err(DuplicateCue(cue.id));
            }
        }
        Ok(Self { cues: Some(by_id), bank: None })
    }

    /// Names the bank that the sheet comes from, for the log line.
    #[must_use]
    pub fn with_bank(self, bank: impl Into<Arc<str>>) -> Self {
        Self { bank: Some(bank.into()), ..self }
    }

    /// The bank's path or label, if it has one.
    #[inline]
    pub fn bank(&self) -> Option<&Arc<str>> {
        self.bank.as_ref()
    }

    /// The cue with this id.
    #[inline]
    pub fn cue(&self, id: CueId) -> Option<Cue> {
        match &self.cues {
            Some(cues) => cues.get(&id).copied(),
            None => Some(Cue::one_shot(id, DEFAULT_CUE_FRAMES)),
        }
    }

    fn lists(&self, id: CueId) -> bool {
        self.cues.as_ref().is_some_and(|cues| cues.contains_key(&id))
    }
}

/// The CRI manager's table of sheets (`manager+0x08`), one slot for each [`SheetType`].
///
/// Every slot starts with the default [`CueSheet`]. A clone shares the sheets and does not allocate.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SheetTable {
    slots: [Option<Arc<CueSheet>>; SheetType::ALL.len()],
}

impl Default for SheetTable {
    fn default() -> Self {
        Self { slots: std::array::from_fn(|_| Some(Arc::default())) }
    }
}

impl SheetTable {
    /// Puts a sheet in a slot, in place of what was there.
    pub fn load(&mut self, slot: SheetType, sheet: impl Into<Arc<CueSheet>>) {
        self.slots[slot as usize] = Some(sheet.into());
    }

    /// Empties a slot, so that every request for it fails.
    pub fn unload(&mut self, slot: SheetType) {
        self.slots[slot as usize] = None;
    }

    /// The sheet in a slot, as `LuxAudio_ResolveCueSheetEntryByKey` at `0x140547210` finds it. A clone
    /// of the reference keeps the sheet alive after it is unloaded.
    #[doc(alias = "LuxAudio_ResolveCueSheetEntryByKey")]
    #[inline]
    pub fn resolve(&self, slot: SheetType) -> Option<&Arc<CueSheet>> {
        self.slots[slot as usize].as_ref()
    }

    /// The path or label of the bank in a slot.
    #[inline]
    pub fn bank(&self, slot: SheetType) -> Option<&Arc<str>> {
        self.resolve(slot)?.bank()
    }

    /// The cue that a request would play, or why it would fail.
    #[inline]
    pub fn cue(&self, sheet: SheetType, cue: CueId) -> Result<Cue, Silence> {
        let loaded = self.resolve(sheet).ok_or(Silence::SheetNotLoaded { sheet })?;
        loaded.cue(cue).ok_or_else(|| self.why_missing(sheet, cue))
    }

    #[cold]
    fn why_missing(&self, sheet: SheetType, cue: CueId) -> Silence {
        let lists_it = |&other: &SheetType| self.resolve(other).is_some_and(|other| other.lists(cue));
        match other_sides(sheet).filter(lists_it) {
            Some(other) => Silence::OnlyOtherSideHasCue { sheet, cue, other },
            None => Silence::MissingCue { sheet, cue },
        }
    }
}

/// The opponent's counterpart of a sheet that belongs to a side.
fn other_sides(sheet: SheetType) -> Option<SheetType> {
    [SheetType::weapon, SheetType::voice, SheetType::option_voice].into_iter().find_map(|of_side| {
        Side::ALL.into_iter().find(|&side| of_side(side) == sheet).map(|side| of_side(side.opponent()))
    })
}

lux_core::named_enum! {
    /// The voice bank that a line resolves to.
    #[doc(alias = "ELuxVoiceBankType")]
    pub enum VoiceBankType: "voice bank type" {
        Common => "common",
        Character1P => "character_1p",
        Character2P => "character_2p",
        CharacterOption1P => "character_option_1p",
        CharacterOption2P => "character_option_2p",
    }
}

impl VoiceBankType {
    /// The slot that holds this bank.
    pub const fn sheet(self) -> SheetType {
        match self {
            Self::Common => SheetType::VoCmn,
            Self::Character1P => SheetType::PlayerOne,
            Self::Character2P => SheetType::PlayerTwo,
            Self::CharacterOption1P => SheetType::PlayerOneOption,
            Self::CharacterOption2P => SheetType::PlayerTwoOption,
        }
    }
}
