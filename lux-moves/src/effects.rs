//! What a script's effects become on a timeline.

use lux_core::{CueId, Effect, SheetRef};

pub const START_SUSTAINED: i16 = 0x7E6;
pub const STOP_SUSTAINED: i16 = 0x7E7;
pub const START_VISUAL: i16 = 0x2718;
pub const STOP_VISUAL: i16 = 0x271D;

/// The real size of each voice group is unpublished.
const LINES_PER_GROUP: u16 = 3;
const ENDLESS_LIFE: i16 = 0x7FFF;
const LIFE_MASK: u16 = 0x3FFF;

/// The sound, voice or trail that an effect asks for. Argument 0 says which effect it is.
pub fn translate(mut argument: impl FnMut(usize) -> Option<i16>) -> Option<Effect> {
    let unsigned = |value: Option<i16>| u16::try_from(value?).ok();
    let cue = |value| unsigned(value).map(|id| CueId(id.into()));
    // Scripts count parts and kinds from 0, and the trace system from 1.
    let from_one = |index: Option<i16>| u16::try_from(i32::from(index?) + 1).ok();
    // A script names no sheet.
    let sheet = SheetRef::default();
    Some(match argument(0)? {
        0x7D0 | START_SUSTAINED => Effect::Sound { cue: cue(argument(1))?, sheet },
        STOP_SUSTAINED => Effect::StopSound { cue: cue(argument(1))?, sheet },
        0x7D1 | 0x7E9 => {
            let (category, index) = (unsigned(argument(1))?, argument(2).unwrap_or(0) as u8);
            Effect::Voice { cue: CueId(u32::from(category) << 8 | u32::from(index)) }
        }
        0x7DF => Effect::VoiceGroup { group: unsigned(argument(1))?, count: LINES_PER_GROUP },
        0x3E8 => Effect::TraceOn {
            tag: unsigned(argument(1))? + 1,
            life: argument(2)
                .filter(|life| *life != ENDLESS_LIFE)
                .map(|life| life.cast_unsigned() & LIFE_MASK),
            kind: from_one(argument(4)),
        },
        0x3EC => Effect::TraceOff { tag: from_one(argument(1)).unwrap_or(0) },
        _ => return None,
    })
}
