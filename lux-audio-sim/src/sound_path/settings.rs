use lux_core::SheetType;

use crate::call::StopBy;
use crate::ledger::{MIN_CALLS_PER_FRAME, Policy, Settings};

/// The ledger of a sound path has room for at least this many calls, however short its window.
pub const MIN_CALLS_HELD: u32 = 1 << 14;

/// The channel of visual effects. Those before it are the sheets, in their order.
pub const EFFECT_CHANNEL: u8 = SheetType::ALL.len() as u8;

/// What the ledger is told, and can do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Knowledge {
    /// Which cues loop and when voices end; and it can stop any voice by its handle.
    #[default]
    Full,
    /// What the hook guide ships: the game's own channels, a list of loops, and no notice of an end.
    Hook,
}

/// How a sound path is set up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PathSettings {
    /// The ledger's policy.
    pub policy: Policy,
    /// The deepest rollback, in frames. Older frames are confirmed as each step ends.
    pub window: u32,
    /// How far behind the newest frame a rewind can go.
    pub rewind: u32,
    /// What the ledger is told.
    pub knowledge: Knowledge,
}

impl PathSettings {
    /// The settings of its ledger.
    pub fn ledger(self) -> Settings {
        let Self { policy, window, rewind, knowledge } = self;
        let mut settings = Settings { policy, window, rewind, ..Settings::default() };
        settings.calls_per_frame = MIN_CALLS_HELD.div_ceil(settings.frames_held()).max(MIN_CALLS_PER_FRAME);
        for sheet in SheetType::ALL {
            settings.stop_by[sheet as usize] = match knowledge {
                Knowledge::Full => StopBy::Handle,
                Knowledge::Hook if has_lines(sheet) => StopBy::Owner,
                Knowledge::Hook => StopBy::Newest,
            };
        }
        settings.stop_by[usize::from(EFFECT_CHANNEL)] = StopBy::All;
        settings
    }
}

fn has_lines(sheet: SheetType) -> bool {
    use SheetType::*;
    matches!(sheet, VoCmn | PlayerOne | PlayerTwo | DramaticVoice | PlayerOneOption | PlayerTwoOption)
}
