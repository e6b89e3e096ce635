//! What is neither rolled back nor hashed: the sound path, and the audit that listens to it.

use lux_audio_sim::audit::{Audit, Counts};
use lux_audio_sim::sound_path::{PathSettings, SoundEvent, SoundPath};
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
    audit: Audit,
    /// The first frame that this presentation is there for. After a load it is not 0.
    first_frame: Frame,
    /// The first frame whose true requests the audit lacks.
    untold: Frame,
    /// The first frame that the path has not been told is confirmed.
    unconfirmed: Frame,
    audio_seed: u32,
    overflows_seen: u64,
}

impl Presentation {
    pub(super) fn new(
        content: &Content,
        options: &Options,
        reach: Capacity,
        first_frame: Frame,
    ) -> Option<Self> {
        let mut player = Player::new(content.sheets.clone(), options.audio_seed);
        player.ducking = Ducking::new(&content.routing.ducking).ok()?;
        player.random_tick = options.random_tick;
        let Options { policy, knowledge, audio_seed, .. } = *options;
        let settings = PathSettings { policy, window: reach.rollback, rewind: reach.rewind, knowledge };
        let path = SoundPath::new(player, settings).ok()?;
        let audit = Audit::for_window(reach.frames());
        Some(Self {
            path,
            audit,
            first_frame,
            untold: first_frame,
            unconfirmed: Frame(0),
            audio_seed,
            overflows_seen: 0,
        })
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
        if place.kind == StepKind::Skipped {
            self.audit.skipped(place.frame);
        }
        self.path.begin_step(place.frame, place.kind, place.live_frame);
        for effect in effects {
            match effect {
                Dispatch::Notice(notice) => observer.event(&place.event(EventKind::Notice(*notice))),
                sound => self.send(content, place, *sound, observer),
            }
        }
        self.path.end_step(&mut sink(place.tick, &mut self.audit, self.first_frame, observer));
        self.record_truth(content, place.frame, effects);
        // The ledger cannot hold a frame from before a load either, which is no sign that it is full.
        let overflows = std::mem::replace(&mut self.overflows_seen, self.path.overflows());
        if overflows != self.overflows_seen && place.frame >= self.first_frame {
            observer.event(&place.event(Ignored::LedgerFull.into()));
        }
    }

    /// Most steps have no sound, so this stays out of their way.
    #[inline(never)]
    fn send(&mut self, content: &Content, place: StepPlace, sound: Dispatch, observer: &mut impl Observer) {
        let (audit, first_frame) = (&mut self.audit, self.first_frame);
        match resolve(content, sound, self.audio_seed) {
            Dispatch::Play(request) => {
                self.path.start(request, &mut sink(place.tick, audit, first_frame, observer))
            }
            Dispatch::Stop(request) => {
                self.path.stop(request, &mut sink(place.tick, audit, first_frame, observer))
            }
            Dispatch::Notice(notice) => observer.event(&place.event(EventKind::Notice(notice))),
            Dispatch::Ranked(..) => {}
        }
    }

    /// Takes back what the frames from this one on asked for, since they will run again.
    pub(super) fn undo_from(&mut self, frame: Frame) {
        self.untold = self.untold.min(frame).max(self.first_frame);
        self.audit.forget_truth_from(self.untold);
    }

    /// Plays what waited for the frames before this one to be confirmed.
    #[inline]
    pub(super) fn confirm_before(&mut self, tick: Tick, frame: Frame, observer: &mut impl Observer) {
        if frame > self.unconfirmed {
            self.unconfirmed = frame;
            self.path.confirm(frame - 1, &mut sink(tick, &mut self.audit, self.first_frame, observer));
        }
    }

    /// The counts of a run whose next new frame is `frontier`.
    pub(super) fn finish(&self, frontier: Frame, observer: &mut impl Observer) -> Counts {
        self.audit.clone().finish(frontier, |finding| observer.finding(finding))
    }

    /// The last run of each frame is the truth.
    #[inline]
    fn record_truth(&mut self, content: &Content, frame: Frame, effects: &[Dispatch]) {
        if frame < self.untold {
            return;
        }
        self.untold = frame + 1;
        for &sound in effects.iter().filter(|effect| !matches!(effect, Dispatch::Notice(_))) {
            match resolve(content, sound, self.audio_seed) {
                Dispatch::Play(request) if self.path.has_cue(request) => {
                    self.audit.true_start(frame, request.into())
                }
                Dispatch::Stop(request) => self.audit.true_stop(frame, request.into()),
                _ => {}
            }
        }
    }

    /// Ages the voices. No frame before `settled` can be run again.
    #[inline]
    pub(super) fn end_tick(&mut self, tick: Tick, settled: Frame, observer: &mut impl Observer) {
        self.path.end_tick(&mut sink(tick, &mut self.audit, self.first_frame, observer));
        self.audit.settle_before(settled, |finding| observer.finding(finding));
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
fn sink(
    tick: Tick,
    audit: &mut Audit,
    first_frame: Frame,
    observer: &mut impl Observer,
) -> impl FnMut(SoundEvent) {
    move |sound| {
        let (kind, is_audited) = match sound {
            SoundEvent::Cue(cue) => (EventKind::Cue(cue), cue.frame >= first_frame),
            SoundEvent::VoiceEnd(end) => (EventKind::VoiceEnd(end), true),
        };
        if let Some(heard) = sound.heard().filter(|_| is_audited) {
            audit.hear(tick, heard);
        }
        observer.event(&Event { tick, step: sound.step(), kind });
    }
}
