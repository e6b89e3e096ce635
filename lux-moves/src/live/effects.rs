//! What scripts' effects do.

use half::f16;
use lux_core::{CueId, Effect};

use super::fighter::{Fighter, Gauge, NO_CUE, set_word, word};
use super::happening::{Happening, Moment, Request};
use super::lane::{LaneId, Transition};
use super::turn::Turn;
use super::world::ContactRule;
use crate::effects::{self, START_SUSTAINED, START_VISUAL, STOP_VISUAL};
use crate::move_id::MoveId;

/// The fastest that a script can make time run.
const MAX_SPEED: f32 = 100.0;

impl Turn<'_> {
    /// The effect's number, and then its arguments.
    pub fn perform(&mut self, words: &[i16]) {
        let [effect, arguments @ ..] = words else { return };
        let is_known = self.take_effect(words);
        self.show(Request::Effect(effect.cast_unsigned()), arguments, 0, !is_known);
    }

    /// Says whether Lux models the effect, which follows from its words alone.
    #[inline]
    pub fn take_effect(&mut self, words: &[i16]) -> bool {
        words
            .split_first()
            .is_some_and(|(effect, arguments)| self.set(*effect, arguments) || self.emit(words))
    }

    /// The effects that come to the same however often they run.
    #[inline(always)]
    pub fn set(&mut self, effect: i16, arguments: &[i16]) -> bool {
        let (a, b) = (word(arguments, 0), word(arguments, 1));
        match effect {
            0x18 => {
                let lane = LaneId::numbered(word(arguments, 2)).unwrap_or(self.run.lane);
                self.me.lane_mut(lane).set_speed(speed(a, 100.0), b);
            }
            0x33 => self.me.lane_mut(self.run.lane).queued = Transition::NONE,
            0x13A1 | 0x13E2 => self.write_gauge(a, b),
            0x13CD => set_pace(self.me, a, b),
            0x13CE => set_pace(self.opponent, a, b),
            _ => return false,
        }
        true
    }

    /// The effects that must run once, however long their frame lasts.
    fn emit(&mut self, words: &[i16]) -> bool {
        let (effect, a, b) = (word(words, 0), word(words, 1), word(words, 2));
        let audible = effects::translate(|index| words.get(index).copied());
        match (effect, audible) {
            (0x0D | 0x1A | 0x25 | 0x2B | 0x13A2 | 0x13E0 | 0x13E3 | START_VISUAL | STOP_VISUAL, _)
            | (_, Some(_))
                if self.run.repeats => {}
            // A turn by less than a half is undone by tracking, which Lux leaves out.
            (0x0D, _) => {
                self.me.back_turned = (self.me.is_back_turned() != (a.rem_euclid(360) == 180)).into()
            }
            (0x1A | 0x25 | 0x2B, _) if self.corner.contact == ContactRule::Whiff => {}
            (0x1A | 0x2B, _) => {
                self.opponent.imposed = a.cast_unsigned();
                self.report(Happening::Grapple(MoveId(a.cast_unsigned())));
            }
            (0x25, _) => self.deal_throw_damage(words.get(1).copied()),
            (0x13A2 | 0x13E0 | 0x13E3, _) => self.write_gauge(a, word(&self.me.gauges, a).saturating_add(b)),
            (START_VISUAL | STOP_VISUAL, _) => {
                self.report(Happening::Visual { id: a.cast_unsigned(), on: effect == START_VISUAL });
            }
            (START_SUSTAINED, Some(Effect::Sound { cue, .. }))
                if self.moveset.sustained_sounds().binary_search(&cue).is_ok() =>
            {
                self.sustain(a.cast_unsigned());
            }
            (_, Some(Effect::TraceOn { life: None, .. })) if self.has_handed_back() => {}
            (_, Some(effect)) => {
                if let Effect::StopSound { .. } = effect {
                    self.release_sustained(a.cast_unsigned());
                }
                self.report(Happening::Effect(effect));
            }
            _ => return false,
        }
        true
    }

    /// Whether an action's last frame runs after lane 0 has begun its next move. That move's entry run is
    /// what closes an action's trails, so one that opened now would stay open.
    fn has_handed_back(&self) -> bool {
        let (lane, stance) = (self.lane(), self.me.lane(LaneId::Stance));
        let has_just_begun =
            stance.current().is_some() && stance.frame - stance.entry_frame <= 2.0 * lane.speed;
        self.run.lane == LaneId::Action && lane.frame >= lane.length && has_just_begun
    }

    /// A stop reaches only the newest copy, so an older one is stopped first. So is the oldest of too many.
    fn sustain(&mut self, cue: u16) {
        let open = &mut self.me.sustained;
        let place = [cue, NO_CUE].iter().find_map(|wanted| open.iter().position(|it| it == wanted));
        let displaced = std::mem::replace(&mut open[place.unwrap_or(0)], cue);
        self.stop_sound(displaced);
        self.report(Happening::Sustained(CueId(cue.into())));
    }

    fn release_sustained(&mut self, cue: u16) {
        self.me.sustained.iter_mut().filter(|open| **open == cue).for_each(|open| *open = NO_CUE);
    }

    /// A share of the throw's damage in per cent, or all that is left.
    fn deal_throw_damage(&mut self, percent: Option<i16>) {
        let left = self.me.throw_damage.saturating_sub(self.me.throw_dealt);
        let share = |percent: i16| i32::from(self.me.throw_damage) * i32::from(percent) / 100;
        let damage = percent.map_or(left, |percent| share(percent).clamp(0, left.into()) as u16);
        self.me.throw_dealt += damage;
        if damage > 0 {
            self.report(Happening::ThrowDamage(damage));
        }
    }

    fn write_gauge(&mut self, gauge: i16, value: i16) {
        let was_charged = self.me.gauge(Gauge::SoulCharge) > 0;
        set_word(&mut self.me.gauges, gauge, value);
        match (was_charged, self.me.gauge(Gauge::SoulCharge) > 0) {
            (false, true) => self.report(Happening::Moment(Moment::SoulCharge)),
            (true, false) => self.report(Happening::Moment(Moment::SoulChargeEnd)),
            _ => {}
        }
    }
}

fn speed(half_float: i16, normal: f32) -> f32 {
    let speed = f16::from_bits(half_float.cast_unsigned()).to_f32_const() / normal;
    if speed.is_nan() { 1.0 } else { speed.clamp(0.0, MAX_SPEED) }
}

fn set_pace(fighter: &mut Fighter, pace: i16, steps: i16) {
    (fighter.pace, fighter.pace_steps) = (speed(pace, 1.0), steps.max(0).cast_unsigned());
}
