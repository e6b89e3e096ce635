//! What a ledger keeps for any gate: the time, and the voices that it has let through.

use super::answer::{Request, Sound};
use super::handle::Handle;
use super::settings::{MAX_OPEN_VOICES, Policy, Settings};
use crate::call::{Key, Length, Playback, StopBy};
use crate::mixer::{Mixer, Playing};
use crate::steps::{Clock, Misuse, Step};

/// How many of the latest voices keep the player's handle after they have ended.
const NAMES_KEPT: usize = 1024;

/// Both handles of a voice.
#[derive(Debug, Clone, Copy)]
pub(super) struct Names {
    pub handle: Handle,
    native: Option<u32>,
}

impl Playing<Names> {
    pub(super) fn sound(&self) -> Sound {
        Sound { key: self.key, handle: self.tag.handle, native: self.tag.native }
    }
}

/// What a [`Gate`](super::Gate) can consult. The ledger keeps it up to date with the gate's answers.
#[derive(Debug, Clone)]
pub struct Desk {
    pub(super) settings: Settings,
    pub(super) clock: Clock,
    /// What the player has been sent, and has not been said to have finished.
    pub(super) voices: Mixer<Names>,
    pub(super) muted: [bool; 1 << u8::BITS],
    pub(super) next_handle: Handle,
    pub(super) overflows: u64,
    /// The bits of a handle and of the player's own, by the low bits of the first.
    names: Box<[[u32; 2]]>,
}

impl Desk {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            settings,
            clock: Clock::new(settings.window, settings.rewind),
            voices: Mixer::following(settings.stop_by, MAX_OPEN_VOICES),
            muted: [false; _],
            next_handle: Handle::FIRST,
            overflows: 0,
            names: vec![[0; 2]; NAMES_KEPT].into(),
        }
    }

    /// The step being run, or none between steps.
    #[inline]
    pub fn step(&self) -> Option<Step> {
        self.clock.in_step.then_some(self.clock.step)
    }

    /// Whether this cue would start no voice now.
    pub fn is_muted(&self, key: Key) -> bool {
        self.muted[usize::from(key.owner)] && self.voices.stop_by(key).is_audible()
    }

    /// The voices that may be playing, the oldest first.
    pub fn open_voices(&self) -> impl Iterator<Item = Sound> {
        self.voices.playing().iter().map(Playing::sound)
    }

    /// A handle for a voice that the gate starts on its own account.
    pub fn new_handle(&mut self) -> Handle {
        self.next_handle.issue()
    }

    /// Passes unless a step is being run that is too old to be held.
    #[inline]
    pub(super) fn check_held(&self) -> Result<(), Misuse> {
        if self.step().is_some_and(|step| !step.is_held) { Err(Misuse::TooFarBack) } else { Ok(()) }
    }

    pub(super) fn voice(&self, handle: Handle) -> Option<&Playing<Names>> {
        self.voices.playing().iter().rev().find(|voice| voice.tag.handle == handle)
    }

    /// A voice that was let through, whether or not it still plays.
    pub(super) fn sound(&self, key: Key, handle: Handle) -> Sound {
        let [named, native] = self.names[handle.bits() as usize % NAMES_KEPT];
        let native = (named == handle.bits()).then_some(native);
        Sound { key, handle, native: native.or_else(|| self.voice(handle)?.tag.native) }
    }

    pub(super) fn bind(&mut self, handle: Handle, native: u32) {
        self.names[handle.bits() as usize % NAMES_KEPT] = [handle.bits(), native];
        if let Some(names) = self.voices.tags_mut().rev().find(|names| names.handle == handle) {
            names.native = Some(native);
        }
    }

    /// Notes a start that goes to the player.
    pub(super) fn open<P>(&mut self, request: &Request<P>) {
        if !self.is_muted(request.key) {
            // Without notices of their ends, copies would gather for ever. A stop that reaches an older one
            // reaches this one too. `reconcile` may have to cancel one, and lets go of them itself.
            if self.settings.policy != Policy::Reconcile && self.voices.stop_by(request.key) != StopBy::Handle
            {
                self.voices.end(|older| older.key == request.key, |_| {});
            }
            let names = Names { handle: request.handle, native: None };
            let forgotten = self.voices.start(request.key, length(request.playback), false, names);
            let may_loop =
                |voice: Playing<Names>| voice.is_newest && voice.length.playback() != Playback::OneShot;
            self.overflows += u64::from(forgotten.is_some_and(may_loop));
        }
    }

    /// Notes that a voice is ended in the way that its channel stops.
    pub(super) fn close(&mut self, sound: Sound) {
        if self.voices.stop_by(sound.key) == StopBy::Handle {
            self.voices.end_one(|names| names.handle == sound.handle);
        } else {
            self.voices.stop(self.voices.target(sound.key), |_| {});
        }
    }
}

/// A ledger is not told how long a one-shot plays.
pub(super) fn length(playback: Playback) -> Length {
    match playback {
        Playback::Unknown => Length::Unknown,
        Playback::OneShot => Length::Ticks(u32::MAX),
        Playback::Loop => Length::Endless,
    }
}
