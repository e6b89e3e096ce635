//! The sound of a saved state: what plays, and the last run of the latest frames.
//!
//! It holds nothing of any one policy. A ledger is brought up to date by running those frames past it
//! with the player left out. These types are a stored format, and never change.

use lux_core::{CRand, Frame, Side, StepKind};
use serde::{Deserialize, Serialize};

use super::settings::EFFECT_CHANNEL;
use super::{SoundPath, effect_source};
use crate::call::{Call, Key, Length};
use crate::driver::Message;
use crate::ledger::{Handle, MAX_DRIFT};
use crate::mixer::{MAX_VOICES, Playing};
use crate::player::{MuteBits, Origin, VoiceHandle};
use crate::request::{Family, Source};

/// What [`SoundPath::save`] gives.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedSound {
    rand: u32,
    mix_scalar: f32,
    /// Each side's audio bits, and whether its component is active.
    mute: [(u32, bool); 2],
    ducking: Vec<Option<(f32, u32)>>,
    /// The oldest first.
    copies: Vec<SavedCopy>,
    /// The true loops from before the first of the steps.
    old_loops: Vec<Cue>,
    first_frame: u32,
    steps: Vec<Step>,
    /// How many of the steps are confirmed, and how many a rewind has gone back over.
    confirmed: u32,
    undone: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Cue {
    channel: u8,
    owner: u8,
    id: u32,
    /// By its place in [`Family::ALL`]. A visual effect has none.
    family: Option<u32>,
    loops: bool,
    is_muted: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct SavedCopy {
    cue: Cue,
    frame: u32,
    handle: u32,
    ticks_left: u32,
    is_newest: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Step {
    is_skipped: bool,
    /// Each cue, and whether it is a start or a stop of it.
    calls: Vec<(Cue, bool)>,
}

/// Sound that no run could have saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the saved sound is corrupt; save it again")]
pub struct BadSound;

impl Cue {
    fn new(Key { channel, owner, id, .. }: Key, source: Source, is_muted: bool) -> Self {
        let (family, loops) = (source.family.map(|family| family as u32), source.length == Length::Endless);
        Self { channel, owner, id, family, loops, is_muted }
    }

    fn key(self) -> Key {
        Key { channel: self.channel, owner: self.owner, id: self.id, sub_id: 0 }
    }
}

impl SoundPath {
    /// The sound between two ticks.
    pub fn save(&self) -> SavedSound {
        let (player, listener) = (self.player(), &self.driver.hearing.listener);
        let copy = |copy: &Playing<Origin>| SavedCopy {
            cue: Cue::new(copy.key, copy.tag.source, false),
            frame: copy.tag.asked.map_or(0, |(_, frame)| frame.0),
            handle: copy.tag.handle.0,
            ticks_left: u32::try_from(copy.ends_at - player.mixer.now()).unwrap_or(u32::MAX),
            is_newest: copy.is_newest,
        };
        let (clock, first) = (listener.clock(), listener.first_kept());
        let is_skipped = |step| Step { is_skipped: listener.was_skipped(first + step), calls: Vec::new() };
        let mut steps: Vec<_> = (0..clock.frontier.since(first)).map(is_skipped).collect();
        let mut old_loops: Vec<_> =
            listener.old_loops().map(|(key, source, is_muted)| Cue::new(key, source, is_muted)).collect();
        for (position, call, source, is_muted) in listener.kept_calls() {
            let call = match call {
                Call::Start(key) => Some((Cue::new(key, source, is_muted), true)),
                Call::Stop(target) => target.key().ok().map(|key| (Cue::new(key, source, false), false)),
                Call::Set(..) => None,
            };
            match steps.get_mut(position.since(first) as usize).filter(|_| position >= first) {
                Some(step) => step.calls.extend(call),
                None => old_loops.extend(call.map(|(cue, _)| cue).filter(|cue| cue.loops)),
            }
        }
        SavedSound {
            rand: player.rand.state(),
            mix_scalar: player.mix_scalar,
            mute: Side::ALL.map(|side| (player.mute[side].bits.bits(), player.mute[side].component_active)),
            ducking: player.ducking.progress().collect(),
            copies: player.mixer.playing().iter().map(copy).collect(),
            old_loops,
            first_frame: clock.frame_at(first).0,
            steps,
            confirmed: self.driver.ledger.unconfirmed().since(first),
            undone: clock.frontier.since(clock.head),
        }
    }

    /// Has a new path begin on `tick`, silent or with saved sound. The listener counts from here.
    pub fn resume(&mut self, tick: u64, saved: Option<&SavedSound>) -> Result<(), BadSound> {
        let rand = self.player().rand;
        self.driver.tell(Message::Tick(tick), &mut |_| {});
        self.player_mut().rand = saved.map_or(rand, |saved| CRand::new(saved.rand));
        let Some(saved) = saved else { return Ok(()) };
        saved.check()?;
        let player = self.player_mut();
        player.mix_scalar = saved.mix_scalar;
        player.ducking.resume(saved.ducking.iter().copied());
        for (side, (bits, is_active)) in Side::ALL.into_iter().zip(saved.mute) {
            (player.mute[side].bits, player.mute[side].component_active) =
                (MuteBits::from_bits_truncate(bits), is_active);
        }
        self.driver.hearing.listener.is_restoring = true;
        Restorer { path: self, saved, names: vec![None; saved.copies.len()] }.run();
        self.driver.hearing.listener.is_restoring = false;
        Ok(())
    }
}

impl SavedSound {
    fn check(&self) -> Result<(), BadSound> {
        let calls = self.steps.iter().flat_map(|step| &step.calls).map(|(cue, _)| cue);
        let mut cues = calls.chain(&self.old_loops).chain(self.copies.iter().map(|copy| &copy.cue));
        let is_sound = cues.all(|cue| {
            cue.channel <= EFFECT_CHANNEL
                && cue.family.is_none_or(|family| Family::from_index(family).is_some())
        }) && self.copies.len() <= 2 * MAX_VOICES
            && self.first_frame as usize + self.steps.len() <= u32::MAX as usize / 2
            && (0.0..=1.0).contains(&self.mix_scalar)
            && self.ducking.iter().flatten().all(|(level, _)| level.is_finite());
        is_sound.then_some(()).ok_or(BadSound)
    }

    /// For each start in order, the copy that is playing for it. The nearest frames pair first.
    fn copies_of_starts(&self, reach: u32) -> Vec<Option<usize>> {
        let old = self.old_loops.iter().map(|&cue| (cue, None));
        let frames = (self.first_frame..).zip(&self.steps);
        let recent = frames.flat_map(|(frame, step)| {
            step.calls.iter().filter(|call| call.1).map(move |call| (call.0, Some(frame)))
        });
        let starts: Vec<_> = old.chain(recent).collect();
        let distance = |copy: &SavedCopy, frame: Option<u32>| {
            frame
                .map_or((copy.frame + 1).saturating_sub(self.first_frame), |frame| frame.abs_diff(copy.frame))
        };
        let mut pairs = Vec::new();
        for (index, copy) in self.copies.iter().enumerate() {
            let same = (0..).zip(&starts).filter(|(_, (cue, _))| cue.key() == copy.cue.key());
            pairs.extend(
                same.map(|(start, &(_, frame))| (distance(copy, frame), start, index))
                    .filter(|pair| pair.0 <= reach),
            );
        }
        pairs.sort_unstable();
        let (mut of_start, mut is_taken) = (vec![None; starts.len()], vec![false; self.copies.len()]);
        for (_, start, copy) in pairs {
            if of_start[start as usize].is_none() && !std::mem::replace(&mut is_taken[copy], true) {
                of_start[start as usize] = Some(copy);
            }
        }
        of_start
    }
}

struct Restorer<'a> {
    path: &'a mut SoundPath,
    saved: &'a SavedSound,
    /// The ledger's handle for each saved copy.
    names: Vec<Option<Handle>>,
}

impl Restorer<'_> {
    fn run(mut self) {
        let saved = self.saved;
        let of_starts = saved.copies_of_starts(self.path.settings().window + MAX_DRIFT);
        let frame_after = saved.first_frame + saved.steps.len() as u32;
        let spare = |index: &usize| !of_starts.contains(&Some(*index));
        // A copy of a recent frame that has no cue is a wrong guess, which still waits to be cancelled.
        let recent = frame_after.saturating_sub(self.path.settings().window).max(saved.first_frame);
        let (guesses, old): (Vec<_>, Vec<_>) = (0..saved.copies.len()).filter(spare).partition(|&index| {
            saved.copies[index].frame >= recent.saturating_sub(MAX_DRIFT).max(saved.first_frame)
        });

        let mut copies = of_starts.iter().copied();
        for index in old.into_iter().filter(|&index| !saved.copies[index].cue.loops) {
            self.start(saved.copies[index].cue, Some(index));
        }
        saved.old_loops.iter().for_each(|&cue| self.start(cue, copies.next().flatten()));
        let guess_frame =
            |index: usize| saved.copies[index].frame.max(recent).min(frame_after.saturating_sub(1));
        for (frame, step) in (saved.first_frame..).zip(&saved.steps) {
            let kind = if step.is_skipped { StepKind::Skipped } else { StepKind::Live };
            self.step(frame, kind, |this| {
                this.calls(step, &mut copies);
                for &index in guesses.iter().filter(|&&index| guess_frame(index) == frame) {
                    this.start(saved.copies[index].cue, Some(index));
                }
            });
        }
        let rerun_from = guesses.iter().map(|&index| guess_frame(index)).min().unwrap_or(frame_after);
        let head = frame_after.saturating_sub(saved.undone);
        let shown_again = (saved.undone > 0).then(|| (head.saturating_sub(1), StepKind::Revisited));
        for (frame, kind) in
            (rerun_from..frame_after).map(|frame| (frame, StepKind::Resimulated)).chain(shown_again)
        {
            let step = frame.checked_sub(saved.first_frame).and_then(|step| saved.steps.get(step as usize));
            self.step(frame, kind, |this| {
                step.into_iter().for_each(|step| this.calls(step, &mut std::iter::empty()))
            });
        }
        if let Some(last) = saved.confirmed.checked_sub(1) {
            self.path.driver.ledger.confirm(Frame(saved.first_frame) + last);
            self.path.driver.ledger.drain().for_each(drop);
        }
        self.put_copies_back();
    }

    fn step(&mut self, frame: u32, kind: StepKind, calls: impl FnOnce(&mut Self)) {
        self.path.driver.tell(Message::BeginStep(Frame(frame), kind), &mut |_| {});
        calls(self);
        let driver = &mut self.path.driver;
        driver.hearing.tell(Message::EndStep);
        let _ = driver.ledger.end_step();
        // The rerun's cancels are still to come, so the guesses must outlast it.
        if kind != StepKind::Resimulated {
            driver.ledger.drain().for_each(drop);
        }
    }

    fn calls(&mut self, step: &Step, copies: &mut impl Iterator<Item = Option<usize>>) {
        for &(cue, is_start) in &step.calls {
            if is_start {
                self.start(cue, copies.next().flatten());
            } else {
                let driver = &mut self.path.driver;
                let target = driver.hearing.target(cue.key());
                driver.hearing.tell(Message::Stop(target));
                let _ = driver.ledger.stop_target(target);
            }
        }
    }

    fn start(&mut self, cue: Cue, copy: Option<usize>) {
        let source = self.source(cue);
        let driver = &mut self.path.driver;
        let is_muted = cue.is_muted && copy.is_none();
        if is_muted {
            driver.tell(Message::Mute(cue.owner, true), &mut |_| {});
        }
        // To the listener, a one-shot is as long as what is left of it.
        let left = Length::Ticks(copy.map_or(0, |copy| self.saved.copies[copy].ticks_left));
        driver.hearing.tell(Message::Start(
            cue.key(),
            Source { length: if cue.loops { source.length } else { left }, ..source },
        ));
        let answer = driver.ledger.start(cue.key(), source, source.playback);
        copy.into_iter().for_each(|copy| self.names[copy] = Some(answer.handle));
        if is_muted {
            driver.tell(Message::Mute(cue.owner, false), &mut |_| {});
        }
    }

    fn source(&self, cue: Cue) -> Source {
        let named = Source { family: cue.family.and_then(Family::from_index), ..effect_source(cue.loops) };
        named
            .request(cue.key())
            .map_or(effect_source(cue.loops), |request| self.path.player().source(request, cue.loops))
    }

    fn put_copies_back(self) {
        for (copy, name) in self.saved.copies.iter().zip(&self.names) {
            let source = self.source(copy.cue);
            let (ledger, hearing) = (&mut self.path.driver.ledger, &mut self.path.driver.hearing);
            name.iter().for_each(|&name| ledger.adopt(name, copy.handle, copy.is_newest));
            let (serial, asked) = (hearing.player.started, name.map(|name| (name, Frame(copy.frame))));
            let tag = Origin { serial, handle: VoiceHandle(copy.handle), source, asked };
            let ends_at =
                if copy.cue.loops { u64::MAX } else { hearing.tick() + u64::from(copy.ticks_left.max(1)) };
            let playing = Playing {
                key: copy.cue.key(),
                length: source.length,
                is_newest: copy.is_newest,
                is_silent: false,
                ends_at,
                tag,
            };
            hearing.player.started += 1;
            hearing.player.mixer.insert(playing);
            hearing.listener.hear_start(&playing);
        }
        let ledger = &mut self.path.driver.ledger;
        let over: Vec<_> =
            ledger.open_voices().filter(|sound| !self.names.contains(&Some(sound.handle))).collect();
        over.into_iter().for_each(|sound| ledger.finished(sound.handle));
    }
}
