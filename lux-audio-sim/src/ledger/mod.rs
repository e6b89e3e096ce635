//! The cue ledger: it stands between the battle's sound requests and the player, so that a rollback,
//! a fast-forward or a rewind doubles, loses and strands no sound.
//!
//! A hook brackets each step that the game runs, asks the ledger about each start and stop, and
//! drains it after the step.
//!
//! ```
//! use lux_audio_sim::ledger::{Action, Key, Ledger, Payload, Playback, Refusal, Settings, Verdict};
//! use lux_core::{Frame, StepKind};
//!
//! let mut ledger = Ledger::new(Settings::default())?;
//! let (swing, clash) = (Key { id: 12, ..Key::default() }, Key { id: 40, ..Key::default() });
//!
//! ledger.begin_step(Frame(10), StepKind::Live);
//! assert_eq!(ledger.start(swing, Payload::EMPTY, Playback::Unknown).verdict, Verdict::Forward);
//! ledger.end_step();
//!
//! // The opponent's input arrives: frame 10 had a clash as well.
//! ledger.begin_step(Frame(10), StepKind::Resimulated);
//! let again = ledger.start(swing, Payload::EMPTY, Playback::Unknown);
//! assert!(matches!(again.verdict, Verdict::Suppress(Refusal::Repeat(_))));
//! let new = ledger.start(clash, Payload::new(b"the game's request")?, Playback::Unknown);
//! assert_eq!(new.verdict, Verdict::Suppress(Refusal::Undecided));
//! ledger.end_step();
//!
//! let due: Vec<_> = ledger.drain().collect();
//! assert!(matches!(due[..], [Action::Start { request, .. }] if request.key == clash));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod bounded;
mod clock;
mod drain;
mod key;
mod loops;
mod settings;
mod starts;
mod steps;
mod stops;
mod timeline;
mod undone;
mod voices;

use lux_core::Frame;

pub use self::answer::{
    Action, Answer, Deferred, Ending, Leftover, Refusal, Request, Sound, StopVerdict, Verdict,
};
use self::clock::Clock;
pub use self::key::{Handle, Key, PAYLOAD_BYTES, Payload, PayloadTooLong, Playback};
use self::loops::Loops;
pub use self::settings::{
    CHANNELS, DEFAULT_WINDOW, MAX_CALLS, MAX_DRIFT, MAX_LOOPS, MAX_OPEN_VOICES, MAX_WINDOW,
    MIN_CALLS_PER_FRAME, Policy, Settings, SettingsError, StopBy,
};
use self::timeline::{Start, Timeline};
use self::undone::Undone;
use self::voices::{Claim, Voices};

/// Decides which of the battle's sound requests are heard. `P` is what comes back with a late start.
///
/// It takes all its memory when it is made, and no call panics, in any order. Calls outside a step,
/// such as a menu's, are forwarded under every policy.
#[derive(Debug, Clone)]
pub struct Ledger<P = Payload> {
    settings: Settings,
    clock: Clock,
    timeline: Timeline<P>,
    undone: Undone,
    voices: Voices,
    loops: Loops<P>,
    /// The place on the timeline before which no start waits for the drain, if any does.
    owed_from: Option<usize>,
    /// Whether some of those starts have yet to be compared with the undone ones.
    is_unpaired: bool,
    /// False only if the drain surely has nothing to give, which keeps an idle step cheap.
    has_work: bool,
    muted: [bool; 1 << u8::BITS],
    next_handle: Handle,
    overflows: u64,
}

impl<P: Copy> Ledger<P> {
    /// An empty ledger. Its first step may be on any frame.
    pub fn new(settings: Settings) -> Result<Self, SettingsError> {
        let capacity = settings.capacity()?;
        let remembers = !matches!(settings.policy, Policy::Stock | Policy::MuteHidden);
        let capacity = if remembers { capacity } else { 0 };
        Ok(Self {
            settings,
            clock: Clock::new(settings.frames_held()),
            timeline: Timeline::new(capacity),
            undone: Undone::new(capacity),
            voices: Voices::new(),
            loops: Loops::new(),
            owed_from: None,
            is_unpaired: false,
            has_work: false,
            muted: [false; _],
            next_handle: Handle::FIRST,
            overflows: 0,
        })
    }

    /// What it was made with.
    #[inline]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How often it has run out of room, or had a call on a frame too old for it. Such a call is
    /// forwarded if it is live.
    #[inline]
    pub fn overflows(&self) -> u64 {
        self.overflows
    }

    /// The voices that may be playing, the oldest first.
    pub fn open_voices(&self) -> impl Iterator<Item = Sound> {
        self.voices.iter().map(|voice| voice.sound)
    }

    /// Optional: tells the player's own handle for a voice, which later answers then carry.
    #[inline]
    pub fn bind(&mut self, handle: Handle, native: u32) {
        let Some(voice) = self.voices.get(handle) else { return };
        voice.sound.native = Some(native);
        let (frame, claim) = (voice.frame, voice.claim);
        if claim == Claim::Undone {
            self.undone.find(frame, handle).into_iter().for_each(|start| start.sound.native = Some(native));
        } else if let Some(start) = self.timeline.find(frame, handle) {
            start.native = Some(native);
        }
    }

    /// Optional: tells that a voice has ended by itself, was stolen, or failed to start.
    #[inline]
    pub fn finished(&mut self, handle: Handle) {
        if let Some(voice) = self.voices.close(handle)
            && voice.playback == Playback::Loop
        {
            self.note_over(voice.frame, handle);
        }
    }

    /// Optional: tells that an owner's new cues start no voice. They are still forwarded, but no older
    /// copy is stopped to make way for them.
    #[inline]
    pub fn set_muted(&mut self, owner: u8, muted: bool) {
        self.muted[usize::from(owner)] = muted;
    }

    fn note_over(&mut self, frame: Frame, handle: Handle) {
        if let Some(start) = self.timeline.find(frame, handle).or_else(|| self.loops.find(handle)) {
            start.is_over = true;
        } else if let Some(start) = self.undone.find(frame, handle) {
            start.is_over = true;
        }
    }

    /// Has the drain look at whether a loop like `start` is silent when it should play.
    fn doubt_loop(&mut self, start: &Start<P>) {
        if start.playback == Playback::Loop {
            self.loops.doubt(self.settings.scope(start.request.key));
            self.has_work = true;
        }
    }

    #[inline]
    fn count_overflow(&mut self, had_room: bool) {
        self.overflows += u64::from(!had_room);
    }
}
