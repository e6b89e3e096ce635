//! The truth: the last run of each frame, in the place where that frame was shown.

use std::ops::Range;

use lux_audio_sim::driver::{Length, Message};
use lux_core::{Frame, PerSide, StepKind};
use lux_emu::{Battle, Dispatch};

use super::fighter::Moment;
use super::playback::Playback;

/// A frame that was run anew: live, skipped, or again after a rewind.
#[derive(Debug)]
pub(super) struct Showing {
    pub tick: u32,
    frame: Frame,
    kind: StepKind,
    pub fighters: PerSide<Moment>,
    /// Its part of [`Truth::calls`].
    calls: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Truth {
    showings: Vec<Showing>,
    /// By frame, the place of its latest showing.
    latest: Vec<usize>,
    /// The requests of every step, also of those that were run again.
    calls: Vec<Message>,
    /// How many of those belong to steps that have ended.
    calls_taken: usize,
    /// What happened between steps, each after this many showings.
    between: Vec<(usize, Message)>,
}

impl Truth {
    /// Takes what the gate is told.
    pub fn note(&mut self, message: Message) {
        match message {
            Message::Start(..) | Message::Stop(_) | Message::Set(..) => self.calls.push(message),
            Message::Tick(_) | Message::Mute(..) => self.between.push((self.showings.len(), message)),
            _ => {}
        }
    }

    /// Takes a step that has just left this battle.
    pub fn step(&mut self, tick: u32, frame: Frame, kind: StepKind, battle: &Battle, effects: &[Dispatch]) {
        let before = self.before(frame).map(|place| self.showings[place].fighters).unwrap_or_default();
        let fighters = PerSide::from_fn(|side| before[side].next(side, frame, battle, effects));
        let calls = std::mem::replace(&mut self.calls_taken, self.calls.len())..self.calls.len();
        if kind == StepKind::Resimulated {
            let showing = &mut self.showings[self.latest[frame.0 as usize]];
            (showing.fighters, showing.calls) = (fighters, calls);
        } else {
            self.latest.truncate(frame.0 as usize);
            self.latest.push(self.showings.len());
            self.showings.push(Showing { tick, frame, kind, fighters, calls });
        }
    }

    pub fn showings(&self) -> &[Showing] {
        &self.showings
    }

    /// The place of the showing that leads to this frame.
    pub fn before(&self, frame: Frame) -> Option<usize> {
        frame.0.checked_sub(1).map(|last| self.latest[last as usize])
    }

    /// Plays it to a gate that lets everything through.
    pub fn play(&self, playback: &mut Playback) {
        let mut between = self.between.iter().peekable();
        let mut next_frame = Frame(0);
        for (place, &Showing { frame, kind, ref calls, .. }) in self.showings.iter().enumerate() {
            while let Some(&(_, message)) = between.next_if(|(after, _)| *after <= place) {
                playback.tell(message);
            }
            playback.tell(Message::BeginStep(frame, kind));
            if frame < std::mem::replace(&mut next_frame, frame + 1) {
                playback.go_back(frame);
            }
            for &call in &self.calls[calls.clone()] {
                let is_one_shot =
                    matches!(call, Message::Start(_, source) if source.length != Length::Endless);
                if !(is_one_shot && kind == StepKind::Skipped) {
                    playback.tell(call);
                }
            }
            playback.tell(Message::EndStep);
        }
        between.for_each(|&(_, message)| playback.tell(message));
    }
}
