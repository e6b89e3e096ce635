//! What a ledger is told.

use lux_audio_sim::ledger::{self, Key, Playback, Policy, Settings, StopBy};
use lux_core::StepKind;

use crate::same_values;
use crate::status::{Outcome, known};

/// The most bytes of a payload: the size of the game's sound request.
pub const LUX_PAYLOAD_BYTES: usize = 0x48;
/// The id -1. A stop of it ends all that the owner has on that channel.
pub const LUX_EVERY_ID: u32 = 0xFFFF_FFFF;
/// How many channels there are.
pub const LUX_CHANNELS: usize = 256;

const _: () = assert!(LUX_PAYLOAD_BYTES == ledger::PAYLOAD_BYTES && LUX_CHANNELS == ledger::CHANNELS);

/// What a ledger does with the cues of steps that are not live.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxPolicy {
    /// Plays every request, as the game does.
    Stock,
    /// Plays and stops on live steps only.
    MuteHidden,
    /// Refuses a cue that it has seen before.
    Dedupe,
    /// Plays a cue once its frame has left the window.
    Confirmed,
    /// Plays live steps at once, and mends the difference after a rollback.
    Reconcile,
}

/// What a stop on a channel can be aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxStopBy {
    /// As `NEWEST`, and any one copy can also be ended by its handle.
    Handle,
    /// The newest copy of a cue, as with the game's sounds.
    Newest,
    /// All of an owner's lines, as with the game's voices.
    Owner,
    /// Every copy of a cue, as with the game's visual effects.
    All,
}

/// Why a step runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxStepKind {
    /// The frame that this tick shows, run for the first time.
    Live,
    /// Passed over by a fast-forward or a catch-up burst.
    Skipped,
    /// Run again by a rollback.
    Resimulated,
    /// Shown again after a rewind.
    Revisited,
}

same_values!(LuxPolicy, Policy: Stock, MuteHidden, Dedupe, Confirmed, Reconcile);
same_values!(LuxStopBy, StopBy: Handle, Newest, Owner, All);
same_values!(LuxStepKind, StepKind: Live, Skipped, Resimulated, Revisited);

/// Whether a cue ends by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxPlayback {
    /// It may be playing until it is stopped, and is never restarted on that guess.
    Unknown,
    /// It ends by itself.
    OneShot,
    /// It plays until it is stopped.
    Loop,
}

#[inline]
pub(super) fn playback(value: u32) -> Outcome<Playback> {
    known([Playback::Unknown, Playback::OneShot, Playback::Loop].get(value as usize).copied())
}

/// A ledger's policy and its size.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxLedgerSettings {
    /// A `LuxPolicy`.
    pub policy: u32,
    /// The deepest rollback, in frames: 3600 at most.
    pub window: u32,
    /// How far behind the newest frame a rewind can go: 3600 at most, and 0 if there are none.
    pub rewind: u32,
    /// Room for calls, for each frame held: 64 at least.
    pub calls_per_frame: u32,
    /// The `LuxStopBy` of each channel.
    pub stop_by: [u8; LUX_CHANNELS],
}

impl From<Settings> for LuxLedgerSettings {
    fn from(Settings { policy, window, rewind, calls_per_frame, stop_by }: Settings) -> Self {
        Self { policy: policy as u32, window, rewind, calls_per_frame, stop_by: stop_by.map(|way| way as u8) }
    }
}

impl LuxLedgerSettings {
    pub(super) fn read(&self) -> Outcome<Settings> {
        let &Self { window, rewind, calls_per_frame, .. } = self;
        let mut stop_by = [StopBy::default(); LUX_CHANNELS];
        for (way, &given) in stop_by.iter_mut().zip(&self.stop_by) {
            *way = known(StopBy::from_index(given.into()))?;
        }
        Ok(Settings {
            policy: known(Policy::from_index(self.policy))?,
            window,
            rewind,
            calls_per_frame,
            stop_by,
        })
    }
}

/// Which sound a cue is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct LuxKey {
    /// The way by which it is played and stopped, such as 0 for sounds and 1 for voices.
    pub channel: u8,
    /// Whose sound it is: 0 to 5 in the game.
    pub owner: u8,
    /// The cue, or a value's index.
    pub id: u32,
    /// Whatever else tells two starts apart, or 0. Stops and values know none.
    pub sub_id: u32,
}

impl From<&LuxKey> for Key {
    #[inline]
    fn from(&LuxKey { channel, owner, id, sub_id }: &LuxKey) -> Self {
        Self { channel, owner, id, sub_id }
    }
}

impl From<Key> for LuxKey {
    #[inline]
    fn from(Key { channel, owner, id, sub_id }: Key) -> Self {
        Self { channel, owner, id, sub_id }
    }
}
