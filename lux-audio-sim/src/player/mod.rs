//! The CRI manager: sheets, voices in flight, muting and ducking. Nothing here is rolled back or hashed.

mod ducking;
mod mute;
mod sheets;
mod silence;
mod voice;

use arrayvec::ArrayVec;
use lux_core::{CRand, CueId, Frame, PerSide, SheetType, Side};

pub use self::ducking::{Bus, Ducking, DuckingError, DuckingRow};
pub use self::mute::{Mute, MuteBits};
pub use self::sheets::{Cue, CueSheet, DEFAULT_CUE_FRAMES, DuplicateCue, SheetTable, VoiceBankType};
pub use self::silence::{Layer, Silence};
pub(crate) use self::voice::Origin;
pub use self::voice::{Started, Voice, VoiceHandle};
use crate::call::{CHANNELS, Channels, Key, Length, StopBy};
use crate::ledger::Handle;
use crate::mixer::{MAX_VOICES, Mixer, Playing};
use crate::request::{CueRequest, Family, Source};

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
    pub(crate) mix_scalar: f32,
    pub(crate) mixer: Mixer<Origin>,
    /// How many copies it has started.
    pub(crate) started: u64,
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
            mixer: Mixer::new([StopBy::Handle; CHANNELS]),
            started: 0,
        }
    }

    /// Starts a voice, as `LuxAudio_PlayCueIdByByte` at `0x140550900` does. Mute is checked before the
    /// sheet. A refusal changes nothing, and is the game's [`VoiceHandle::FAILED`].
    #[doc(alias = "LuxAudio_PlayCueIdByByte", alias = "LuxAudio_RegisterActiveVoiceInstance")]
    pub fn play(&mut self, request: CueRequest) -> Result<Started, Silence> {
        self.start(request.into(), self.source(request, false), None).map(|(started, _)| started)
    }

    /// What the sheets say of a request. One that `is_sustained` loops whatever they say.
    pub(crate) fn source(&self, request: CueRequest, is_sustained: bool) -> Source {
        let cue = self.sheets.cue(request.sheet, request.cue);
        let length = match cue {
            Ok(cue) if cue.loops || is_sustained => Length::Endless,
            Ok(cue) => Length::Ticks(cue.frames),
            Err(_) => Length::Ticks(0),
        };
        Source { family: Some(request.family), is_missing: cue.is_err(), ..Source::new(length) }
    }

    /// Starts a copy of anything, and gives the one that made room. Only a cue of the sheets has a bus,
    /// obeys [`Self::mute`] and draws a handle.
    pub(crate) fn start(
        &mut self,
        key: Key,
        source: Source,
        asked: Option<(Handle, Frame)>,
    ) -> Result<(Started, Option<Playing<Origin>>), Silence> {
        let (mut handle, mut bus, mut gain) = (VoiceHandle(self.started as u32), Bus::Master, 1.0);
        if let Some(request) = source.request(key) {
            request.side.map_or(Ok(()), |side| self.mute[side].check())?;
            let CueRequest { sheet, cue, .. } = request;
            bus = self.sheets.cue(sheet, cue)?.bus.unwrap_or(Bus::usual_for(sheet));
            if source.is_missing {
                return Err(Silence::MissingCue { sheet, cue });
            }
            // Drawn before the theft, so that the new voice never has the stolen one's handle.
            handle = self.draw_handle();
            gain = self.ducking.gain(bus);
            self.ducking.trigger(bus);
        }
        let origin = Origin { serial: self.started, handle, source, asked };
        self.started += 1;
        let stolen = self.mixer.start(key, source.length, false, origin);
        let loops = source.length == Length::Endless;
        Ok((Started { handle, loops, bus, gain, stolen: stolen.and_then(|stolen| stolen.voice()) }, stolen))
    }

    /// Empties the player, and has its channels stop in these ways.
    pub(crate) fn with_channels(self, channels: Channels) -> Self {
        Self { mixer: Mixer::new(channels), ..self }
    }

    /// Stops a cue as the game does: the newest copy alone, and nothing once that has ended. Stops
    /// ignore mute.
    pub fn stop_newest(&mut self, side: Option<Side>, sheet: SheetType, cue: CueId) -> Option<Voice> {
        let (key, mut stopped) = (CueRequest { side, family: Family::Move, sheet, cue }.into(), None);
        self.mixer.stop(self.mixer.target(key), |copy| stopped = copy.voice());
        stopped
    }

    /// Stops the voice with this handle, if it still plays.
    pub fn stop(&mut self, handle: VoiceHandle) -> Option<Voice> {
        self.mixer.end_one(|origin| has_handle(origin, handle))?.voice()
    }

    /// The voices in flight, the oldest first.
    pub fn voices(&self) -> ArrayVec<Voice, MAX_VOICES> {
        self.mixer.playing().iter().filter_map(Playing::voice).take(MAX_VOICES).collect()
    }

    /// The scalar that the random tick last drew, from 0 to 1.
    pub fn mix_scalar(&self) -> f32 {
        self.mix_scalar
    }

    /// Lets one tick pass, and reports the voices that finish on it, the oldest first. Call it on
    /// every tick: the audio thread runs through any freeze or pause.
    #[inline]
    pub fn end_tick(&mut self, mut finished: impl FnMut(Voice)) {
        self.advance(self.mixer.now() + 1, |copy| copy.voice().into_iter().for_each(&mut finished));
    }

    /// Lets time pass until `tick`. The random tick and ducking take that as one tick.
    #[inline(always)]
    pub(crate) fn advance(&mut self, tick: u64, finished: impl FnMut(Playing<Origin>)) {
        self.mixer.advance(tick, finished);
        if self.random_tick {
            self.mix_scalar = f32::from(self.rand.draw()) / RAND_MAX;
        }
        self.ducking.end_tick();
    }

    /// The loop of `LuxAudio_RegisterActiveVoiceInstance` at `0x14054F8B0`. It ends because `rand`
    /// has full period.
    fn draw_handle(&mut self) -> VoiceHandle {
        loop {
            let handle = VoiceHandle(self.rand.draw().into());
            if handle.0 != 0 && !self.mixer.playing().iter().any(|copy| has_handle(&copy.tag, handle)) {
                return handle;
            }
        }
    }
}

fn has_handle(origin: &Origin, handle: VoiceHandle) -> bool {
    origin.handle == handle && origin.source.family.is_some()
}
