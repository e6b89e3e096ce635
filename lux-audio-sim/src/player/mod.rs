//! The CRI manager: sheets, voices in flight, muting and ducking. Nothing here is rolled back or hashed.

mod ducking;
mod mute;
mod sheets;
mod silence;
mod voice;

use arrayvec::ArrayVec;
use lux_core::{CRand, CueId, PerSide, SheetType, Side};

pub use self::ducking::{Bus, Ducking, DuckingError, DuckingRow};
pub use self::mute::{Mute, MuteBits};
pub use self::sheets::{Cue, CueSheet, DEFAULT_CUE_FRAMES, DuplicateCue, SheetTable, VoiceBankType};
pub use self::silence::{Layer, Silence};
use self::voice::NEVER;
pub use self::voice::{Started, Voice, VoiceHandle};
use crate::CueRequest;

/// The most voices in flight. One more steals the oldest.
pub const MAX_VOICES: usize = 64;

/// The largest draw of C `rand`.
const RAND_MAX: f32 = 32767.0;

/// The CRI manager and its player, which `LuxAudio_GetCriAtomManagerSingleton` at `0x140547D60` returns.
///
/// ```
/// use lux_audio_sim::{CueRequest, Player, SheetTable};
/// use lux_core::{CueId, Side};
///
/// let mut player = Player::new(SheetTable::default(), 0);
/// let started = player.play(CueRequest::voice(Side::P1, CueId(12)))?;
///
/// let mut finished = Vec::new();
/// for _ in 0..30 {
///     player.end_tick(|voice| finished.push(voice.handle));
/// }
/// assert_eq!(finished, [started.handle]);
/// # Ok::<(), lux_audio_sim::Silence>(())
/// ```
#[doc(alias = "LuxAudio_GetCriAtomManagerSingleton")]
#[derive(Debug, Clone, PartialEq)]
pub struct Player {
    /// The loaded sheets. Changing them leaves voices in flight alone.
    pub sheets: SheetTable,
    /// Each fighter's mute switches. The stage's cues obey neither.
    pub mute: PerSide<Mute>,
    /// The buses' levels.
    pub ducking: Ducking,
    /// The C `rand` stream. Whatever else draws from it shifts the handles.
    pub rand: CRand,
    /// Whether `Audio_RandomTick` at `0x140399B70` draws a mix scalar on each tick. It starts off.
    #[doc(alias = "Audio_RandomTick")]
    pub random_tick: bool,
    mix_scalar: f32,
    /// The oldest first.
    voices: ArrayVec<Voice, MAX_VOICES>,
    now: u64,
    /// No voice finishes before this tick, so the ticks up to it need not look at any.
    next_finish: u64,
}

impl Player {
    /// A silent player, with `rand` seeded by `audio_seed`, both fighters audible and no ducking rows.
    pub fn new(sheets: SheetTable, audio_seed: u32) -> Self {
        Self {
            sheets,
            mute: PerSide::default(),
            ducking: Ducking::default(),
            rand: CRand::new(audio_seed),
            random_tick: false,
            mix_scalar: 0.0,
            voices: ArrayVec::new(),
            now: 0,
            next_finish: NEVER,
        }
    }

    /// Starts a voice, as `LuxAudio_PlayCueIdByByte` at `0x140550900` does. Mute is checked before the
    /// sheet. A refusal changes nothing, and is the game's [`VoiceHandle::FAILED`].
    #[doc(alias = "LuxAudio_PlayCueIdByByte", alias = "LuxAudio_RegisterActiveVoiceInstance")]
    pub fn play(&mut self, request: CueRequest) -> Result<Started, Silence> {
        request.side.map_or(Ok(()), |side| self.mute[side].check())?;
        let cue = self.sheets.cue(request.sheet, request.cue)?;

        // Drawn before the theft, so that the new voice never has the stolen one's handle.
        let handle = self.draw_handle();
        if let Some(older) = self.newest(request.side, request.sheet, request.cue) {
            self.voices[older].is_newest = false;
        }
        let stolen = self.voices.is_full().then(|| self.voices.remove(0));
        let last_tick = if cue.loops { NEVER } else { self.now + u64::from(cue.frames.saturating_sub(1)) };
        self.voices.push(Voice { handle, request, is_newest: true, last_tick });
        self.next_finish = self.next_finish.min(last_tick);

        let bus = cue.bus.unwrap_or(Bus::usual_for(request.sheet));
        let gain = self.ducking.gain(bus);
        self.ducking.trigger(bus);
        Ok(Started { handle, loops: cue.loops, bus, gain, stolen })
    }

    /// Stops a cue as the game does: the newest copy alone, and nothing once that has ended. Stops
    /// ignore mute.
    pub fn stop_newest(&mut self, side: Option<Side>, sheet: SheetType, cue: CueId) -> Option<Voice> {
        self.newest(side, sheet, cue).map(|index| self.voices.remove(index))
    }

    /// Stops the voice with this handle, if it still plays.
    pub fn stop(&mut self, handle: VoiceHandle) -> Option<Voice> {
        self.find(handle).map(|index| self.voices.remove(index))
    }

    /// The voices in flight, the oldest first.
    #[inline]
    pub fn voices(&self) -> &[Voice] {
        &self.voices
    }

    /// The scalar that the random tick last drew, from 0 to 1.
    pub fn mix_scalar(&self) -> f32 {
        self.mix_scalar
    }

    /// Lets one tick pass, and reports the voices that finish on it, the oldest first. Call it on
    /// every tick: the audio thread runs through any freeze or pause.
    #[inline]
    pub fn end_tick(&mut self, finished: impl FnMut(Voice)) {
        if self.now >= self.next_finish {
            self.retire(finished);
        }
        if self.random_tick {
            self.mix_scalar = f32::from(self.rand.draw()) / RAND_MAX;
        }
        self.ducking.end_tick();
        self.now += 1;
    }

    fn retire(&mut self, mut finished: impl FnMut(Voice)) {
        let (now, mut next_finish) = (self.now, NEVER);
        self.voices.retain(|voice| {
            let plays_on = voice.last_tick > now;
            if plays_on {
                next_finish = next_finish.min(voice.last_tick);
            } else {
                finished(*voice);
            }
            plays_on
        });
        self.next_finish = next_finish;
    }

    /// The loop of `LuxAudio_RegisterActiveVoiceInstance` at `0x14054F8B0`. It ends because `rand`
    /// has full period.
    fn draw_handle(&mut self) -> VoiceHandle {
        loop {
            let handle = VoiceHandle(self.rand.draw().into());
            if handle.0 != 0 && self.find(handle).is_none() {
                return handle;
            }
        }
    }

    fn find(&self, handle: VoiceHandle) -> Option<usize> {
        self.voices.iter().position(|voice| voice.handle == handle)
    }

    fn newest(&self, side: Option<Side>, sheet: SheetType, cue: CueId) -> Option<usize> {
        self.voices.iter().rposition(|Voice { request, is_newest, .. }| {
            request.cue == cue && request.sheet == sheet && request.side == side && *is_newest
        })
    }
}
