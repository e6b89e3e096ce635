//! What a script's effects become on a timeline.

use lux_core::{CueId, Effect, SheetRef};

/// The real size of each voice group is unpublished.
const LINES_PER_GROUP: u16 = 3;
const ENDLESS_LIFE: i16 = 0x7FFF;
const LIFE_MASK: u16 = 0x3FFF;

/// The effect that these arguments ask for, if it is a sound, a voice or a trail.
pub fn translate(arguments: &[i16]) -> Option<Effect> {
    let (&code, arguments) = arguments.split_first()?;
    let argument = |index: usize| arguments.get(index).copied();
    // Scripts count parts and kinds from 0, and the trace system from 1.
    let from_one = |index: i16| u16::try_from(i32::from(index) + 1).ok();
    if code == 0x3EC {
        return Some(Effect::TraceOff { tag: argument(0).and_then(from_one).unwrap_or(0) });
    }
    let first = u16::try_from(argument(0)?).ok()?;
    let (cue, sheet) = (CueId(first.into()), SheetRef::default());
    Some(match code {
        0x7D0 | 0x7E6 => Effect::Sound { cue, sheet },
        0x7E7 => Effect::StopSound { cue, sheet },
        0x7D1 | 0x7E9 => Effect::Voice { cue: CueId(cue.0 << 8 | u32::from(argument(1).unwrap_or(0) as u8)) },
        0x7DF => Effect::VoiceGroup { group: first, count: LINES_PER_GROUP },
        0x3E8 => Effect::TraceOn {
            tag: first + 1,
            kind: argument(3).and_then(from_one),
            life: argument(1)
                .filter(|life| *life != ENDLESS_LIFE)
                .map(|life| life.cast_unsigned() & LIFE_MASK),
        },
        _ => return None,
    })
}
