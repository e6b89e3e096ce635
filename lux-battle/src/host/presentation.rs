//! What is neither rolled back nor hashed: the sound path, with its listener.

use lux_audio_sim::ledger::{EVERY_ID, Settings};
use lux_audio_sim::listener::Counts;
use lux_audio_sim::sound_path::{PathSettings, SavedSound, SoundEvent, SoundPath};
use lux_audio_sim::{Ducking, Player};
use lux_core::{Frame, StepKind, Tick};

use super::observer::Observer;
use super::options::{Capacity, Options};
use crate::battle::{Dispatch, Ignored, Notice};
use crate::content::Content;
use crate::event::{Event, EventKind};

/// Where in the run a step is.
#[derive(Debug, Clone, Copy)]
pub(super) struct StepPlace {
    pub(super) tick: Tick,
    pub(super) frame: Frame,
    pub(super) kind: StepKind,
    /// The frame that the tick will show.
    pub(super) live_frame: Frame,
}

impl StepPlace {
    #[inline]
    pub(super) fn event(self, kind: EventKind) -> Event {
        Event { tick: self.tick, step: Some((self.frame, self.kind)), kind }
    }
}

#[derive(Debug)]
pub(super) struct Presentation {
    path: SoundPath,
    /// The first frame that the path knows. After the load of a silent state it is not 0.
    first_frame: Frame,
    /// The first frame that the path has not been told is confirmed.
    unconfirmed: Frame,
    audio_seed: u32,
    overflows_seen: u64,
}

impl Presentation {
    pub(super) fn new(content: &Content, options: &Options, reach: Capacity) -> Option<Self> {
        let mut player = Player::new(content.sheets.clone(), options.audio_seed);
        player.ducking = Ducking::new(&content.routing.ducking).ok()?;
        player.random_tick = options.random_tick;
        let Options { policy, knowledge, audio_seed, .. } = *options;
        let settings = PathSettings { policy, window: reach.rollback, rewind: reach.rewind, knowledge };
        let path = SoundPath::new(player, settings).ok()?;
        Some(Self { path, first_frame: Frame(0), unconfirmed: Frame(0), audio_seed, overflows_seen: 0 })
    }

    /// Has a new presentation go on from a saved state, whose first new frame is `frontier`.
    pub(super) fn resume(mut self, tick: Tick, frontier: Frame, sound: Option<&SavedSound>) -> Option<Self> {
        self.path.resume(tick.0.into(), sound).ok()?;
        let first_frame = if sound.is_some() { Frame(0) } else { frontier };
        Some(Self { first_frame, overflows_seen: self.path.overflows(), ..self })
    }

    pub(super) fn save(&self) -> SavedSound {
        self.path.save()
    }

    pub(super) fn settings(&self) -> &Settings {
        self.path.settings()
    }

    pub(super) fn player(&self) -> &Player {
        self.path.player()
    }

    pub(super) fn player_mut(&mut self) -> &mut Player {
        self.path.player_mut()
    }

    /// Sends a step's cues down the path, and reports the rest of its effects as they are.
    #[inline]
    pub(super) fn present(
        &mut self,
        content: &Content,
        place: StepPlace,
        effects: &[Dispatch],
        observer: &mut impl Observer,
    ) {
        self.path.begin_step(place.frame, place.kind, place.live_frame, &mut sink(place.tick, observer));
        for effect in effects {
            match effect {
                Dispatch::Notice(notice) => observer.event(&place.event(EventKind::Notice(*notice))),
                sound => self.send(content, place, *sound, observer),
            }
        }
        self.path.end_step(&mut sink(place.tick, observer));
        // The ledger cannot hold a frame from before a load either, which is no sign that it is full.
        let overflows = std::mem::replace(&mut self.overflows_seen, self.path.overflows());
        if overflows != self.overflows_seen && place.frame >= self.first_frame {
            observer.event(&place.event(Ignored::LedgerFull.into()));
        }
    }

    /// Most steps have no sound, so this stays out of their way.
    #[inline(never)]
    fn send(&mut self, content: &Content, place: StepPlace, sound: Dispatch, observer: &mut impl Observer) {
        match resolve(content, sound, self.audio_seed) {
            Dispatch::Play(request) => self.path.start(request, &mut sink(place.tick, observer)),
            Dispatch::Sustain(request) => self.path.start_sustained(request, &mut sink(place.tick, observer)),
            Dispatch::StartEffect { side, id, is_sustained } => {
                self.path.start_effect(side, id.into(), is_sustained, &mut sink(place.tick, observer));
            }
            Dispatch::StopEffect { side, id } => {
                self.path.stop_effect(side, id.map_or(EVERY_ID, u32::from), &mut sink(place.tick, observer));
            }
            Dispatch::Stop(request) => self.path.stop(request, &mut sink(place.tick, observer)),
            Dispatch::Notice(notice) => observer.event(&place.event(EventKind::Notice(notice))),
            Dispatch::Ranked(..) => {}
        }
    }

    /// Plays what waited for the frames before this one to be confirmed.
    #[inline]
    pub(super) fn confirm_before(&mut self, tick: Tick, frame: Frame, observer: &mut impl Observer) {
        if frame > self.unconfirmed {
            self.unconfirmed = frame;
            self.path.confirm(frame - 1, &mut sink(tick, observer));
        }
    }

    /// The counts of the run so far.
    pub(super) fn finish(&self, observer: &mut impl Observer) -> Counts {
        self.path.judge(|finding| observer.finding(finding))
    }

    /// Ages the voices.
    #[inline]
    pub(super) fn end_tick(&mut self, tick: Tick, observer: &mut impl Observer) {
        self.path.end_tick(&mut sink(tick, observer));
    }
}

/// Picks a ranked line, and passes anything else.
#[inline]
fn resolve(content: &Content, effect: Dispatch, audio_seed: u32) -> Dispatch {
    let Dispatch::Ranked(side, pool) = effect else { return effect };
    let line = content.routing.ranked(side, pool, audio_seed);
    line.map_or_else(|why| Dispatch::Notice(Notice::Ignored(why.into())), Dispatch::Play)
}

#[inline]
fn sink(tick: Tick, observer: &mut impl Observer) -> impl FnMut(SoundEvent) {
    #[inline(always)]
    move |sound| {
        let (step, kind) = match sound {
            SoundEvent::Cue(cue) => (Some((cue.frame, cue.step)), EventKind::Cue(cue)),
            SoundEvent::VoiceEnd(end) => (end.step, EventKind::VoiceEnd(end)),
            SoundEvent::Effect(effect) => (Some(effect.step), EventKind::Effect(effect)),
            SoundEvent::Message(message) => return observer.message(message),
            SoundEvent::Finding(finding) => return observer.finding(finding),
        };
        observer.event(&Event { tick, step, kind });
    }
}
