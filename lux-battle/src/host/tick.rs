//! One tick of the host.

use lux_audio_sim::{Bus, MuteBits};
use lux_core::{Frame, PerSide, Side, StepKind, TickPlan};

use super::Host;
use super::inputs::Inputs;
use super::observer::Observer;
use super::presentation::StepPlace;
use crate::battle::{Ignored, Interference};
use crate::event::{Event, EventKind};
use crate::tool::Tool;

/// What all the steps of one tick have in common.
#[derive(Clone, Copy)]
struct Burst {
    live_frame: Frame,
    zero_delta: bool,
}

impl Host {
    /// Runs one tick: its steps or what leaks in their place, and the voices' ageing. A rollback comes
    /// first if an input has changed on a frame that has run.
    #[inline]
    pub fn tick(&mut self, observer: &mut impl Observer) -> TickPlan {
        self.tick_with(|_| {}, observer)
    }

    /// [`Self::tick`], which calls `feed` before each new frame. A tick can run many frames, so this is
    /// how a caller gives inputs just in time.
    #[inline]
    pub fn tick_with(&mut self, feed: impl FnMut(&mut Inputs), observer: &mut impl Observer) -> TickPlan {
        let plan = self.pacing.begin_tick();
        if plan.steps > 0 {
            self.run_steps(plan, feed, observer);
        }
        if plan.leaks_actor_pass() {
            self.battle.actor_pass();
        }
        if plan.leaks_animation() && self.content.rules.replay {
            self.battle.animate(PerSide::from_fn(|side| self.battle.timing().dilation(side)));
        }
        self.pacing.end_tick(plan);
        self.wait(observer);
        plan
    }

    /// A tick on which the battle and the master clock stand still, as when a peer waits for inputs.
    /// Voices age all the same.
    #[inline]
    pub fn wait(&mut self, observer: &mut impl Observer) {
        let Inputs { frontier, unconfirmed, corrected, .. } = self.inputs;
        self.presentation.confirm_before(self.tick, unconfirmed.min(corrected.unwrap_or(frontier)), observer);
        if self.options.detail {
            self.report_buses(observer);
        }
        self.presentation.end_tick(self.tick, observer);
        self.tick += 1;
    }

    /// Reruns the frames whose inputs have changed, now and with no new frame, as at the end of a match.
    pub fn catch_up(&mut self, observer: &mut impl Observer) {
        if self.inputs.corrected.is_some() {
            self.roll_back(0, Burst { live_frame: self.battle.frame(), zero_delta: false }, observer);
        }
    }

    /// Takes a tool action as the first thing in the next tick. A rollback or a rewind goes no further
    /// back than the window, nor a rollback past a confirmed frame, and it says so if it is cut short.
    pub fn apply_tool(&mut self, tool: Tool, observer: &mut impl Observer) {
        self.report(EventKind::Tool(tool), observer);
        let player = self.presentation.player_mut();
        match tool {
            Tool::Freeze { .. }
            | Tool::Step { .. }
            | Tool::Resume
            | Tool::Pause { .. }
            | Tool::FastForward { .. } => {
                self.pacing.apply(tool);
            }
            Tool::Rollback { frames } => self.pacing.rollback_due = self.pacing.rollback_due.max(frames),
            Tool::Rewind { frames } => {
                let behind = self.inputs.frontier.since(self.battle.frame());
                self.go_back(frames, self.capacity.rewind.saturating_sub(behind), observer);
            }
            Tool::Mute { side, on } => player.mute[side].force(on),
            Tool::AudioBits { side, bits } => player.mute[side].bits = MuteBits::from_bits_truncate(bits),
            Tool::AudioComponent { side, on } => player.mute[side].component_active = on,
            Tool::Duck { bus } => {
                if !player.ducking.trigger(bus) {
                    self.report(Ignored::NoDuckingRow.into(), observer);
                }
            }
        }
    }

    #[inline]
    fn run_steps(&mut self, plan: TickPlan, mut feed: impl FnMut(&mut Inputs), observer: &mut impl Observer) {
        let burst =
            Burst { live_frame: self.battle.frame() + (plan.steps - 1), zero_delta: plan.zero_delta() };
        for steps_left in (0..plan.steps).rev() {
            let frame = self.battle.frame();
            let is_new = frame >= self.inputs.frontier;
            if is_new {
                self.inputs.forget_before(frame - self.capacity.frames());
                feed(&mut self.inputs);
                self.inputs.frontier = frame + 1;
            }
            let asked = if steps_left == 0 { std::mem::take(&mut self.pacing.rollback_due) } else { 0 };
            if asked > 0 || self.inputs.corrected.is_some() {
                self.roll_back(asked, burst, observer);
            }
            let kind = match (steps_left, is_new) {
                (0, true) => StepKind::Live,
                (0, false) => StepKind::Revisited,
                _ => StepKind::Skipped,
            };
            self.step(kind, burst, observer);
        }
    }

    /// Reruns the frames from the earliest corrected one, or as many as a tool `asked` for.
    fn roll_back(&mut self, asked: u32, burst: Burst, observer: &mut impl Observer) {
        let frame = self.battle.frame();
        let needed = self.inputs.corrected.take().map_or(0, |wrong| frame.since(wrong));
        let allowed = frame.since(self.inputs.unconfirmed).min(self.capacity.rollback).max(needed);
        let frames = self.go_back(asked.max(needed), allowed, observer);
        if frames > 0 {
            self.report(EventKind::Rollback { to: self.battle.frame(), frames }, observer);
        }
        for _ in 0..frames {
            self.step(StepKind::Resimulated, burst, observer);
        }
    }

    fn go_back(&mut self, asked: u32, allowed: u32, observer: &mut impl Observer) -> u32 {
        let reached = self.history.go_back(&mut self.battle, asked.min(allowed));
        if reached < asked {
            self.report(Ignored::TooFarBack { asked, reached }.into(), observer);
        }
        reached
    }

    fn step(&mut self, kind: StepKind, burst: Burst, observer: &mut impl Observer) {
        let frame = self.battle.frame();
        let place = StepPlace { tick: self.tick, frame, kind, live_frame: burst.live_frame };
        if burst.zero_delta {
            observer.event(&place.event(EventKind::ZeroDelta));
        }
        let shared_rand = self.options.shared_rand.then(|| self.presentation.player_mut().rand.draw());
        let inputs = self.inputs.of(frame);
        self.dispatcher.clear();
        let interference = Interference { zero_delta: burst.zero_delta, shared_rand };
        self.battle.step(&self.content, inputs, interference, &mut self.dispatcher);
        self.history.record(&self.battle);
        if self.battle.fight().is_some() {
            self.fault = self.fault.or_else(|| self.dispatcher.fault());
        }

        self.presentation.present(&self.content, place, self.dispatcher.effects(), observer);
        if self.options.detail {
            self.report_slots(place, observer);
        }
        observer.step(frame, kind, &self.battle, self.dispatcher.effects());
    }

    fn report_slots(&self, place: StepPlace, observer: &mut impl Observer) {
        for side in Side::ALL {
            for &slot in self.battle.fighter(side).traces().slots().iter() {
                observer.event(&place.event(EventKind::Slot { side, slot }));
            }
        }
    }

    fn report_buses(&self, observer: &mut impl Observer) {
        let ducking = &self.player().ducking;
        let levels = Bus::ALL.into_iter().map(|bus| (bus, ducking.level(bus)));
        for (bus, level) in levels.take_while(|_| ducking.is_active()).filter(|&(_, level)| level < 1.0) {
            self.report(EventKind::Bus { bus, level }, observer);
        }
    }

    /// Tells the observer of something that happens on the next tick, outside its steps.
    pub fn report(&self, kind: EventKind, observer: &mut impl Observer) {
        observer.event(&Event { tick: self.tick, step: None, kind });
    }
}
