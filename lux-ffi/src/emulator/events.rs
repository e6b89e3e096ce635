//! The events of the latest tick.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use lux_audio_sim::sound_path::{CueGate, CueLine};
use lux_emu::{Event, EventKind, Observer};

use super::LuxEmulator;
use crate::dilation::LUX_NO_SIDE;
use crate::ledger::LUX_NO_HANDLE;
use crate::memory::Buffer;
use crate::same_values;
use crate::status::{LuxStatus, Outcome, give, guard, need};
use crate::text::fixed_text;

/// The frame and the step kind of an event that no step made.
pub const LUX_NO_STEP: u32 = 0xFFFF_FFFF;

/// What became of a cue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxCueGate {
    /// It started a voice.
    Submitted,
    /// It started a voice on a bus that is lowered.
    Ducked,
    /// The sheet or the cue is missing.
    Failed,
    /// Its fighter is muted.
    Muted,
    /// The ledger keeps its step silent.
    Suppressed,
    /// The ledger has let it through before.
    Deduped,
    /// The ledger holds it back.
    Deferred,
}

same_values!(LuxCueGate, CueGate: Submitted, Ducked, Failed, Muted, Suppressed, Deduped, Deferred);

/// A cue that was asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct LuxCue {
    /// A `LuxSide`, or `LUX_NO_SIDE` for the stage.
    pub side: u32,
    /// The game's `ELuxCueSheetType`.
    pub sheet: u32,
    /// The cue.
    pub id: u32,
    /// A `LuxCueGate`.
    pub gate: u32,
    /// The voice that it started or kept, or `LUX_NO_HANDLE`.
    pub handle: u32,
}

impl From<CueLine> for LuxCue {
    fn from(CueLine { request, gate, handle, .. }: CueLine) -> Self {
        Self {
            side: request.side.map_or(LUX_NO_SIDE, |side| side as u32),
            sheet: request.sheet as u32,
            id: request.cue.0,
            gate: gate as u32,
            handle: handle.map_or(LUX_NO_HANDLE, |handle| handle.0),
        }
    }
}

/// One line of the timeline. `lux_emulator_event_field` and `lux_emulator_event_json` give all its fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxEvent {
    /// The line's `event`, such as `cue` or `move_end`.
    pub name: [c_char; 24],
    /// The tick on which it happened.
    pub tick: u32,
    /// The frame of the step that made it, or `LUX_NO_STEP`.
    pub frame: u32,
    /// That step's `LuxStepKind`, or `LUX_NO_STEP`.
    pub step: u32,
    /// For a `cue`, the cue. Otherwise all zeros.
    pub cue: LuxCue,
}

/// The events of one tick and of the tool actions before it, in a list that never grows.
#[derive(Debug)]
pub(super) struct EventLog {
    pub events: Vec<Event>,
    pub dropped: u32,
    pub is_complete: bool,
}

impl EventLog {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { events: Vec::with_capacity(capacity), dropped: 0, is_complete: false }
    }

    pub fn get(&self, index: u32) -> Outcome<&Event> {
        self.events.get(index as usize).ok_or(LuxStatus::NotFound)
    }

    /// Forgets the last tick's events, if this is the first that is heard of the next.
    pub fn reopen(&mut self) -> &mut Self {
        if std::mem::take(&mut self.is_complete) {
            self.events.clear();
            self.dropped = 0;
        }
        self
    }
}

impl Observer for EventLog {
    #[inline]
    fn event(&mut self, event: &Event) {
        if self.events.len() < self.events.capacity() {
            self.events.push(*event);
        } else {
            self.dropped = self.dropped.saturating_add(1);
        }
    }
}

/// An event of the latest tick, counted from 0, or `LUX_STATUS_NOT_FOUND` past the last. They last until
/// the next tick or tool action.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_event(
    emulator: Option<&LuxEmulator>,
    index: u32,
    event: Option<&mut MaybeUninit<LuxEvent>>,
) -> LuxStatus {
    give(event, || {
        let Event { tick, step, kind, .. } = need(emulator)?.log.get(index)?;
        let (frame, step) = step.map_or((LUX_NO_STEP, LUX_NO_STEP), |(frame, kind)| (frame.0, kind as u32));
        let cue = if let EventKind::Cue(line) = *kind { line.into() } else { LuxCue::default() };
        Ok(LuxEvent { name: fixed_text(kind.name()), tick: tick.0, frame, step, cue })
    })
}

/// The same event as the line that `lux run --json` prints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_emulator_event_json(
    emulator: Option<&LuxEmulator>,
    index: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> LuxStatus {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, buffer) = (need(emulator)?, unsafe { Buffer::new(buffer, capacity, length) }?);
        let line = handle.log.get(index)?.line(handle.emulator.content());
        buffer.print(|buffer| Ok(serde_json::to_writer(buffer, &line)?))
    })
}
