//! The way from a cue request to a voice: the ledger, then mute and ducking, then the player.
//!
//! ```
//! use lux_audio_sim::ledger::Policy;
//! use lux_audio_sim::sound_path::{CueGate, PathSettings, SoundEvent, SoundPath};
//! use lux_audio_sim::{CueRequest, Family, Player, SheetTable};
//! use lux_core::{CueId, Frame, SheetType, Side, StepKind};
//!
//! let settings = PathSettings { policy: Policy::Reconcile, window: 7, ..PathSettings::default() };
//! let mut path = SoundPath::new(Player::new(SheetTable::default(), 0), settings)?;
//! let swing = CueRequest { side: Some(Side::P1), family: Family::Move, sheet: SheetType::Cmn, cue: CueId(12) };
//!
//! let mut gates = Vec::new();
//! let mut sink = |event| if let SoundEvent::Cue(cue) = event { gates.push(cue.gate) };
//! for (kind, live_frame) in [(StepKind::Live, Frame(0)), (StepKind::Resimulated, Frame(1))] {
//!     path.begin_step(Frame(0), kind, live_frame);
//!     path.start(swing, &mut sink);
//!     path.end_step(&mut sink);
//!     path.end_tick(&mut sink);
//! }
//! assert_eq!(gates, [CueGate::Submitted, CueGate::Deduped]);
//! # Ok::<(), lux_audio_sim::ledger::SettingsError>(())
//! ```

mod event;
mod obey;

use arrayvec::ArrayVec;
use lux_core::{Frame, Side, StepKind};

pub use self::event::{CueGate, CueLine, CueName, Reason, SoundEvent, VoiceEnd};
use crate::audit::EndReason;
use crate::ledger::{
    CHANNELS, Handle, Ledger, MIN_CALLS_PER_FRAME, Playback, Policy, Request, Settings, SettingsError,
    StopBy, StopVerdict,
};
use crate::{CueRequest, MAX_VOICES, Player, VoiceHandle};

/// The ledger of a sound path has room for at least this many calls, however short its window.
pub const MIN_CALLS_HELD: u32 = 1 << 14;

/// What the ledger is told.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Knowledge {
    /// Which cues loop and when voices finish; and it can stop any voice by its handle.
    #[default]
    Full,
    /// Only what a hook knows: neither of those, and one way to stop.
    Hook(StopBy),
}

impl Knowledge {
    /// What a hook on the game's sounds knows.
    pub const HOOK: Self = Self::Hook(StopBy::Newest);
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

/// All of the sound's presentation state. No call allocates; each reports its lines to a `sink`.
#[derive(Debug, Clone)]
pub struct SoundPath {
    ledger: Ledger<CueRequest>,
    player: Player,
    knowledge: Knowledge,
    /// The two names of each voice in flight.
    names: ArrayVec<(VoiceHandle, Handle), MAX_VOICES>,
    step: (Frame, StepKind),
    live_frame: Frame,
    /// Whether the ledger may be out of date on who is muted.
    is_mute_stale: bool,
}

impl SoundPath {
    /// A path to a player that has no voice in flight. Its first step may be on any frame.
    pub fn new(player: Player, settings: PathSettings) -> Result<Self, SettingsError> {
        let PathSettings { policy, window, rewind, knowledge } = settings;
        let stop_by = if let Knowledge::Hook(stop_by) = knowledge { stop_by } else { StopBy::Handle };
        let mut settings =
            Settings { policy, window, rewind, stop_by: [stop_by; CHANNELS], ..Settings::default() };
        settings.calls_per_frame = MIN_CALLS_HELD.div_ceil(settings.frames_held()).max(MIN_CALLS_PER_FRAME);
        Ok(Self {
            ledger: Ledger::new(settings)?,
            player,
            knowledge,
            names: ArrayVec::new(),
            step: (Frame(0), StepKind::Live),
            live_frame: Frame(0),
            is_mute_stale: true,
        })
    }

    /// The player, with its voices in flight.
    #[inline]
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The player, to mute a fighter, change a sheet or draw from `rand`. Start and stop voices
    /// through the path, which reports only its own.
    #[inline]
    pub fn player_mut(&mut self) -> &mut Player {
        self.is_mute_stale = true;
        &mut self.player
    }

    /// How often the ledger has run out of room.
    #[inline]
    pub fn overflows(&self) -> u64 {
        self.ledger.overflows()
    }

    /// Whether the sheets have this cue. A request that fails is no true cue for an audit.
    #[inline]
    pub fn has_cue(&self, request: CueRequest) -> bool {
        self.player.sheets.cue(request.sheet, request.cue).is_ok()
    }

    /// Opens a step. `live_frame` is the frame that this tick will show, from which `late` counts.
    #[inline]
    pub fn begin_step(&mut self, frame: Frame, kind: StepKind, live_frame: Frame) {
        (self.step, self.live_frame) = ((frame, kind), live_frame);
        self.ledger.begin_step(frame, kind);
    }

    /// Asks for a cue. If the ledger cannot tell yet whether it is new, its line comes when the
    /// rollback has caught up.
    pub fn start(&mut self, request: CueRequest, sink: &mut impl FnMut(SoundEvent)) {
        self.tell_mute();
        // Only one policy asks, so the others are spared the search.
        let is_told = self.knowledge == Knowledge::Full && self.ledger.settings().policy == Policy::Reconcile;
        let cue = is_told.then(|| self.player.sheets.cue(request.sheet, request.cue).ok()).flatten();
        let playback = cue.map_or(Playback::Unknown, |cue| Playback::known(cue.loops));
        let (key, (frame, step)) = (request.into(), self.step);
        let answer = self.ledger.start(key, request, playback);
        self.obey_verdict(
            answer.verdict,
            Request { key, frame, step, handle: answer.handle, payload: request },
            sink,
        );
    }

    /// Asks to stop a cue. The request's family does not matter.
    pub fn stop(&mut self, request: CueRequest, sink: &mut impl FnMut(SoundEvent)) {
        match self.ledger.stop(request.into()) {
            StopVerdict::Forward => self.send_stop(request.into(), EndReason::Stopped, sink),
            StopVerdict::Only(sound) => self.stop_voice(sound.handle, EndReason::Stopped, sink),
            StopVerdict::Suppress => {}
        }
    }

    /// Closes the step, and plays and cancels what is now due.
    #[inline]
    pub fn end_step(&mut self, sink: &mut impl FnMut(SoundEvent)) {
        self.ledger.end_step();
        if self.ledger.may_have_due() {
            self.drain(sink);
        }
    }

    /// Optional: confirms the frames up to this one sooner than the window does.
    pub fn confirm(&mut self, frame: Frame, sink: &mut impl FnMut(SoundEvent)) {
        self.ledger.confirm(frame);
        self.drain(sink);
    }

    /// Lets the voices age by one tick. Call it last on every tick, whether or not the battle stepped.
    #[inline]
    pub fn end_tick(&mut self, sink: &mut impl FnMut(SoundEvent)) {
        let Self { player, ledger, names, knowledge, .. } = self;
        player.end_tick(|voice| {
            if let Some(logical) = obey::report_end(names, voice.handle, EndReason::Finished, None, sink)
                && *knowledge == Knowledge::Full
            {
                ledger.finished(logical);
            }
        });
    }

    #[inline(never)]
    fn drain(&mut self, sink: &mut impl FnMut(SoundEvent)) {
        self.tell_mute();
        while let Some(action) = self.ledger.poll() {
            self.obey_action(action, sink);
        }
    }

    #[inline]
    fn tell_mute(&mut self) {
        if std::mem::take(&mut self.is_mute_stale) {
            for side in Side::ALL {
                self.ledger.set_muted(side as u8, self.player.mute[side].check().is_err());
            }
        }
    }
}
