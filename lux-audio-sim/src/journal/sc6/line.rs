//! One line of sc6-rollback's listener trace, as `src/rb.c` of its version 0.36.1 writes it.

use lux_core::names::parse_id;

use crate::call::{Key, StopBy, Value};
use crate::journal::line::Delivery;
use crate::journal::problem::Problem;
use crate::ledger::MAX_WINDOW;

const SOUNDS: u8 = 0;
pub(super) const VOICES: u8 = 1;
const EFFECTS: u8 = 2;
const VALUES: u8 = 3;
pub(super) const CHANNELS: [(u8, StopBy); 3] =
    [(SOUNDS, StopBy::Newest), (VOICES, StopBy::Owner), (EFFECTS, StopBy::All)];

/// The game takes any higher owner of a voice as this one.
pub(super) const LAST_OWNER: u8 = 5;
/// A stop of a voice of this kind does nothing.
const IDLE_VOICE_STOP: u32 = 2;
/// The mod's decisions that send a call late. The others hold one back.
const SENT_LATE: [&str; 7] = ["late", "repair", "ownstop", "stoplive", "sallforce", "expand", "sync"];

/// What a line says about one frame of one battle.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub battle: u64,
    pub frame: u32,
    /// How many steps later the frame was confirmed.
    pub confirmed_after: u32,
    pub what: What,
}

/// Each has the step on which it happened, counted from its frame.
#[derive(Debug, Clone, Copy)]
pub(super) enum What {
    /// `k=F`: a call of the frame's last run.
    True(u32, Delivery),
    /// `k=D`: a call that a run let through.
    Forwarded(u32, Delivery),
    /// `k=L`, or a stop that the mod made up: a call that no run let through.
    Sent(u32, Delivery),
    /// The frame has calls that the log lacks.
    Incomplete,
}

/// Reads a line of the log, unless it is about something else.
pub(super) fn read(line: &str) -> Result<Option<Entry>, Problem> {
    let tagged = |tag: &'static str| {
        let fields = line.split_once(tag)?.1;
        fields.trim_start().starts_with("b=").then_some((tag, Fields(fields)))
    };
    let Some((tag, fields)) = ["RBLSNTR", "RBLSNTROVER", "RBPRESINJ"].into_iter().find_map(tagged) else {
        return Ok(None);
    };
    let (battle, frame) = (fields.number("b")?, fields.number("f")?);
    let entry = |confirmed_after, what| Entry { battle, frame, confirmed_after, what };
    Ok(match tag {
        "RBLSNTROVER" => Some(entry(0, What::Incomplete)),
        "RBPRESINJ" => {
            let stop = Delivery::Stop(key(SOUNDS, fields.number("ow")?, fields.number("id")?));
            let sent = entry(0, What::Sent(fields.steps_after("s", frame)?, stop));
            (fields.number::<u8>("ok")? != 0).then_some(sent)
        }
        _ => {
            let confirmed_after = fields.steps_after("lt", 0)?;
            fields.what(frame, confirmed_after)?.map(|what| entry(confirmed_after, what))
        }
    })
}

#[derive(Clone, Copy)]
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn what(self, frame: u32, confirmed_after: u32) -> Result<Option<What>, Problem> {
        let slot = self.number("slot")?;
        if call(slot, [0; 3]).is_none() {
            return Ok(None);
        }
        let Some(words) = self.payload()? else { return Ok(Some(What::Incomplete)) };
        let Some(call) = call(slot, words) else { return Ok(None) };
        Ok(match self.text("k")? {
            "F" => Some(What::True(self.steps_after("pass_s", frame)?, call)),
            "D" => Some(What::Forwarded(self.steps_after("pass_s", frame)?, call)),
            "L" => SENT_LATE.contains(&self.text("why")?).then_some(What::Sent(confirmed_after.max(1), call)),
            _ => return Err(bad("k", "use F, D or L")),
        })
    }

    fn text(self, name: &'static str) -> Result<&'a str, Problem> {
        let value = |field: &'a str| field.strip_prefix(name)?.strip_prefix('=');
        self.0.split_whitespace().find_map(value).ok_or(Problem::CutShort)
    }

    fn number<T: TryFrom<i128>>(self, name: &'static str) -> Result<T, Problem> {
        let number = parse_id::<i128>(self.text(name)?.trim_start_matches('+')).ok();
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| bad(name, "use a whole number"))
    }

    fn steps_after(self, name: &'static str, frame: u32) -> Result<u32, Problem> {
        let steps = self.number::<u32>(name)?.saturating_sub(frame);
        if steps < MAX_WINDOW {
            Ok(steps)
        } else {
            Err(bad(name, "it is more than a minute after its frame"))
        }
    }

    /// Its first three words, which hold all that names a call, unless the mod could not read them.
    fn payload(self) -> Result<Option<[u32; 3]>, Problem> {
        let hex = self.text("pay")?;
        if hex == "-" {
            return Ok(None);
        }
        let word = |index: usize| {
            let digits = hex.get(8 * index..8 * index + 8).ok_or(Problem::CutShort)?;
            u32::from_str_radix(digits, 16).map(u32::swap_bytes).map_err(|_| bad("pay", "use hex digits"))
        };
        Ok(Some([word(0)?, word(1)?, word(2)?]))
    }
}

/// What a call of the dispatcher's slot at this offset does.
fn call(slot: u32, [first, second, third]: [u32; 3]) -> Option<Delivery> {
    let speaker = first.min(LAST_OWNER.into());
    Some(match slot {
        0x008 => Delivery::Start(key(EFFECTS, third, second)),
        0x010 => Delivery::Stop(key(EFFECTS, second, first)),
        0x028 => Delivery::Start(key(SOUNDS, first, second)),
        0x030 => Delivery::Stop(key(SOUNDS, first, second)),
        0x038 => Delivery::Start(Key { sub_id: third, ..key(VOICES, speaker, second) }),
        0x040 if second != IDLE_VOICE_STOP => Delivery::Stop(key(VOICES, speaker, 0)),
        0x120 => Delivery::Set(key(VALUES, first, second), Value(f32::from_bits(third))),
        _ => return None,
    })
}

fn key(channel: u8, owner: u32, id: u32) -> Key {
    Key { channel, owner: owner as u8, id, sub_id: 0 }
}

fn bad(key: &'static str, cause: &str) -> Problem {
    Problem::BadValue { key, cause: cause.into() }
}
