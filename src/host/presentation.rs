//! What is neither rolled back nor hashed: the sound path, and the audit that listens to it.

use lux_audio_sim::audit::Audit;
use lux_audio_sim::sound_path::{PathSettings, SoundEvent, SoundPath};
use lux_audio_sim::{Ducking, MuteBits, Player};
use lux_core::{Frame, StepKind, Tick};

use super::reach::Reach;
use super::{Observer, Tool};
use crate::{Content, Dispatch, Event, EventKind, Ignored, Notice, Options};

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
    pub(super) path: SoundPath,
    pub(super) audit: Audit,
    /// The first frame that this presentation is there for. After a load it is not 0.
    first_frame: Frame,
    audio_seed: u32,
    overflows_seen: u64,
}

impl Presentation {
    pub(super) fn new(
        content: &Content,
        options: &Options,
        reach: Reach,
        first_frame: Frame,
    ) -> Option<Self> {
        let mut player = Player::new(content.sheets.clone(), options.audio_seed);
        player.ducking = Ducking::new(&content.routing.ducking).ok()?;
        player.random_tick = options.random_tick;
        let Options { policy, knowledge, audio_seed, .. } = *options;
        let settings = PathSettings { policy, window: reach.rollback, rewind: reach.rewind, knowledge };
        let path = SoundPath::new(player, settings).ok()?;
        let audit = Audit::for_window(reach.total());
        Some(Self { path, audit, first_frame, audio_seed, overflows_seen: 0 })
    }

    /// Takes a tool that acts on the sound, and leaves any other alone.
    pub(super) fn apply(&mut self, tool: Tool) -> Result<(), Ignored> {
        let player = self.path.player_mut();
        match tool {
            Tool::Mute { side, on } => player.mute[side].force(on),
            Tool::AudioBits { side, bits } => player.mute[side].bits = MuteBits::from_bits_truncate(bits),
            Tool::AudioComponent { side, on } => player.mute[side].component_active = on,
            Tool::Duck { bus } => {
                return player.ducking.trigger(bus).then_some(()).ok_or(Ignored::NoDuckingRow);
            }
            _ => {}
        }
        Ok(())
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

    /// Tells the audit what a frame of the straight run asks for.
    #[inline]
    pub(super) fn record_truth(&mut self, content: &Content, frame: Frame, effects: &[Dispatch]) {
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
