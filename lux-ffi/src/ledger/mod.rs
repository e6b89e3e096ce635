//! The cue ledger.

mod answers;
mod types;

use std::collections::VecDeque;
use std::ffi::c_void;
use std::mem::MaybeUninit;

use lux_audio_sim::ledger::{
    Deferred, Handle, Ledger, Leftover, MAX_OPEN_VOICES, MAX_VALUES, Misuse, Payload, Settings, Value,
};
use lux_core::{Frame, StepKind};

pub use self::answers::*;
pub use self::types::*;
use crate::status::{Outcome, construct, give, guard, in_range, known, need, refused};
use crate::{LuxError, LuxStatus, memory};

/// Decides which of the battle's sound requests are heard.
#[derive(Debug)]
pub struct LuxLedger {
    ledger: Ledger,
    /// What a reset gave, until it is polled. It has room for all that one reset can give.
    leftovers: VecDeque<Leftover>,
}

/// Runs a call on a ledger that has no other pointer.
#[inline(always)]
fn tell(ledger: Option<&mut LuxLedger>, call: impl FnOnce(&mut Ledger) -> Outcome) -> LuxStatus {
    guard(|| call(&mut need(ledger)?.ledger))
}

/// Runs a call on a ledger that gives an answer, which is written even if the call cannot be honoured.
#[inline(always)]
fn ask<A: Reply>(
    ledger: Option<&mut LuxLedger>,
    answer: Option<&mut MaybeUninit<LuxAnswer>>,
    call: impl FnOnce(&mut Ledger) -> Outcome<A>,
) -> LuxStatus {
    guard(|| {
        let (answer, ledger) = (need(answer)?, need(ledger)?);
        let reply = call(&mut ledger.ledger)?;
        answer.write(reply.into());
        reply.misuse().map_or(Ok(()), |misuse| Err(status_of(misuse)))
    })
}

fn status_of(misuse: Misuse) -> LuxStatus {
    match misuse {
        Misuse::TooFarBack => LuxStatus::TooFarBack,
        Misuse::Full => LuxStatus::LedgerFull,
        _ => LuxStatus::Unbracketed,
    }
}

#[inline]
fn logical(handle: u32) -> Outcome<Handle> {
    Handle::from_bits(handle).ok_or(LuxStatus::OutOfRange)
}

/// `LUX_POLICY_RECONCILE`, a window of 16 frames, and channels that stop by their newest copy.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_default_settings() -> LuxLedgerSettings {
    Settings::default().into()
}

/// Makes a ledger. Allocates all the memory that it will use.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_new(
    settings: Option<&LuxLedgerSettings>,
    ledger: Option<&mut MaybeUninit<*mut LuxLedger>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    construct(ledger, error, || {
        let settings = need(settings)?.read()?;
        let ledger = Ledger::new(settings).map_err(refused)?;
        let calls = settings.frames_held() as usize * settings.calls_per_frame as usize;
        Ok(LuxLedger {
            ledger,
            leftovers: VecDeque::with_capacity(2 * calls + MAX_VALUES + 3 * MAX_OPEN_VOICES),
        })
    })
}

/// Frees a ledger. Null is ignored, as by every `_free`.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_free(ledger: Option<Box<LuxLedger>>) {
    drop(ledger);
}

/// Opens a step; `kind` is a `LuxStepKind`. Calls outside a step, such as a menu's, are forwarded.
///
/// After `LUX_STATUS_TOO_FAR_BACK` or `LUX_STATUS_UNBRACKETED` the step is open all the same. A start, a stop
/// or a value that the ledger cannot honour has its status too, and its answer is `LUX_VERDICT_SUPPRESS`.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_begin_step(ledger: Option<&mut LuxLedger>, frame: u32, kind: u32) -> LuxStatus {
    tell(ledger, |ledger| {
        ledger.begin_step(Frame(frame), known(StepKind::from_index(kind))?).map_err(status_of)
    })
}

/// Closes the step. Poll the ledger afterwards.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_end_step(ledger: Option<&mut LuxLedger>) -> LuxStatus {
    tell(ledger, |ledger| ledger.end_step().map_err(status_of))
}

/// Answers at once whether to play a cue; `playback` is a `LuxPlayback`. The payload, of up to
/// `LUX_PAYLOAD_BYTES`, is copied and comes back with a late start. It may be null if it is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_ledger_start(
    ledger: Option<&mut LuxLedger>,
    key: Option<&LuxKey>,
    playback: u32,
    payload: *const c_void,
    payload_size: usize,
    answer: Option<&mut MaybeUninit<LuxAnswer>>,
) -> LuxStatus {
    ask(ledger, answer, |ledger| {
        // Checked first, so that no slice is made of a size that the caller got wrong.
        if payload_size > LUX_PAYLOAD_BYTES {
            return Err(LuxStatus::OutOfRange);
        }
        // SAFETY: the header's rule for pointers.
        let payload = in_range(Payload::new(unsafe { memory::array(payload.cast(), payload_size) }?))?;
        Ok(ledger.start(need(key)?.into(), payload, types::playback(playback)?))
    })
}

/// Answers at once whether to send a stop. It knows no `sub_id`. With `LUX_EVERY_ID`, or on a channel that
/// stops by owner, it is a stop of all that the owner has on that channel.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_stop(
    ledger: Option<&mut LuxLedger>,
    key: Option<&LuxKey>,
    answer: Option<&mut MaybeUninit<LuxAnswer>>,
) -> LuxStatus {
    ask(ledger, answer, |ledger| Ok(ledger.stop(need(key)?.into())))
}

/// Answers at once whether to send a stop of all that an owner plays, on every channel.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_stop_all(
    ledger: Option<&mut LuxLedger>,
    owner: u8,
    answer: Option<&mut MaybeUninit<LuxAnswer>>,
) -> LuxStatus {
    ask(ledger, answer, |ledger| Ok(ledger.stop_all(owner)))
}

/// Answers at once whether to set a value, such as a volume or a glow. The key's `id` is its index.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_set(
    ledger: Option<&mut LuxLedger>,
    key: Option<&LuxKey>,
    value: f32,
    answer: Option<&mut MaybeUninit<LuxAnswer>>,
) -> LuxStatus {
    ask(ledger, answer, |ledger| {
        let value = value.is_finite().then_some(Value(value)).ok_or(LuxStatus::OutOfRange)?;
        Ok(ledger.set(need(key)?.into(), value))
    })
}

/// Takes the next thing that is due, or gives `LUX_STATUS_NOT_FOUND`. After each step and each reset,
/// call it until it does.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_poll(
    ledger: Option<&mut LuxLedger>,
    action: Option<&mut MaybeUninit<LuxAction>>,
) -> LuxStatus {
    give(action, || {
        let LuxLedger { ledger, leftovers } = need(ledger)?;
        match leftovers.pop_front() {
            Some(leftover) => Ok(leftover.into()),
            None => ledger.poll().map(|due| Leftover::Due(due).into()).ok_or(LuxStatus::NotFound),
        }
    })
}

/// Optional: tells that the frames up to this one will not be rolled back.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_confirm(ledger: Option<&mut LuxLedger>, frame: u32) -> LuxStatus {
    guard(|| need(ledger).map(|handle| handle.ledger.confirm(Frame(frame))))
}

/// Optional: tells the game's own handle for a voice, which later answers then carry.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_bind(ledger: Option<&mut LuxLedger>, handle: u32, native: u32) -> LuxStatus {
    tell(ledger, |ledger| logical(handle).map(|handle| ledger.bind(handle, native)))
}

/// Optional: tells that a voice has ended by itself, was stolen, or failed to start.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_finished(ledger: Option<&mut LuxLedger>, handle: u32) -> LuxStatus {
    tell(ledger, |ledger| logical(handle).map(|handle| ledger.finished(handle)))
}

/// Optional: tells that an owner's new cues start no voice, so that no older copy makes way for them.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_set_muted(ledger: Option<&mut LuxLedger>, owner: u8, muted: bool) -> LuxStatus {
    guard(|| need(ledger).map(|handle| handle.ledger.set_muted(owner, muted)))
}

/// Optional: tells that the next step begins a round. Cues that are still deferred are played if `flush` is
/// set, and otherwise forgotten. Poll afterwards: the open voices come last. A rollback may call it again,
/// which gives nothing to poll.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_reset(ledger: Option<&mut LuxLedger>, flush: bool) -> LuxStatus {
    guard(|| {
        let LuxLedger { ledger, leftovers } = need(ledger)?;
        // This reset lists those voices again.
        leftovers.retain(|leftover| !matches!(leftover, Leftover::Open(_)));
        ledger.reset(if flush { Deferred::Flush } else { Deferred::Drop }, |leftover| {
            leftovers.push_back(leftover)
        });
        Ok(())
    })
}

/// How often the ledger has run out of room. Such a call is forwarded if it is live.
#[unsafe(no_mangle)]
pub extern "C" fn lux_ledger_overflows(
    ledger: Option<&LuxLedger>,
    count: Option<&mut MaybeUninit<u64>>,
) -> LuxStatus {
    give(count, || Ok(need(ledger)?.ledger.overflows()))
}
