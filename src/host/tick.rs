//! One tick of the host.

use lux_audio_sim::Bus;
use lux_core::{Frame, PerSide, Side, StepKind, TickPlan};

use super::presentation::StepPlace;
use super::{Emulator, Observer, Tool};
use crate::{Event, EventKind, Ignored, Interference};

/// What all the steps of one tick have in common.
#[derive(Clone, Copy)]
struct Burst {
    live_frame: Frame,
    zero_delta: bool,
}

impl Emulator {
    /// Runs one tick: its tool actions, its steps or what leaks in their place, and the voices' ageing.
    #[inline]
    pub fn tick(&mut self, observer: &mut impl Observer) -> TickPlan {
        while let Some(timed) = self.tools.get(self.tools_taken).filter(|timed| timed.tick <= self.tick) {
            self.tools_taken += 1;
            self.apply_tool(timed.tool, observer);
        }

        let plan = self.pacing.begin_tick();
        if plan.steps > 0 {
            self.run_steps(plan, observer);
        }
        if plan.leaks_actor_pass() {
            self.battle.actor_pass();
        }
        if plan.leaks_animation() && self.content.rules.replay {
            self.battle.animate(PerSide::from_fn(|side| self.battle.timing().dilation(side)));
        }
        self.pacing.end_tick(plan);

        if self.options.detail {
            self.report_buses(observer);
        }
        self.presentation.end_tick(self.tick, self.frontier - self.reach.total(), observer);
        self.tick += 1;
        plan
    }

    /// Takes a tool action as the first thing in the next tick. A rollback or a rewind goes no further
    /// back than the scenario's own or its `window`, and says so if it is cut short.
    pub fn apply_tool(&mut self, tool: Tool, observer: &mut impl Observer) {
        self.report(EventKind::Tool(tool), observer);
        self.pacing.apply(tool);
        if let Err(why) = self.presentation.apply(tool) {
            self.report(why.into(), observer);
        }
        match tool {
            Tool::Freeze { .. } if !self.is_disturbed => {
                self.straight.restart(&self.battle, &self.inputs);
                self.is_disturbed = true;
            }
            Tool::Rewind { frames } => {
                let behind = self.frontier.since(self.battle.frame());
                self.go_back(frames, self.reach.rewind.saturating_sub(behind), observer);
            }
            _ => {}
        }
    }

    #[inline]
    fn run_steps(&mut self, plan: TickPlan, observer: &mut impl Observer) {
        let burst =
            Burst { live_frame: self.battle.frame() + (plan.steps - 1), zero_delta: plan.zero_delta() };
        for steps_left in (0..plan.steps).rev() {
            let frame = self.battle.frame();
            let is_new = frame >= self.frontier;
            let mut depth = if steps_left == 0 { std::mem::take(&mut self.pacing.rollback_due) } else { 0 };
            if is_new {
                self.frontier = frame + 1;
                depth = depth.max(self.inputs.learn(frame));
            }
            if depth > 0 {
                self.roll_back(depth, burst, observer);
            }
            let kind = match (steps_left, is_new) {
                (0, true) => StepKind::Live,
                (0, false) => StepKind::Revisited,
                _ => StepKind::Skipped,
            };
            self.step(kind, burst, observer);
            if is_new {
                let truth = match self.is_disturbed {
                    true => self.straight.effects_of(frame, &self.content, &self.inputs),
                    false => self.dispatcher.effects(),
                };
                self.presentation.record_truth(&self.content, frame, truth);
            }
        }
    }

    fn roll_back(&mut self, depth: u32, burst: Burst, observer: &mut impl Observer) {
        let frames = self.go_back(depth, self.reach.rollback, observer);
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
        let shared_rand = self.options.shared_rand.then(|| self.presentation.path.player_mut().rand.draw());
        let inputs = self.inputs.believed(&mut self.input_cursor, frame, self.frontier);
        self.dispatcher.clear();
        let interference = Interference { zero_delta: burst.zero_delta, shared_rand };
        self.battle.step(&self.content, inputs, interference, &mut self.dispatcher);
        self.history.record(&self.battle);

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

    fn report(&self, kind: EventKind, observer: &mut impl Observer) {
        observer.event(&Event { tick: self.tick, step: None, kind });
    }
}
