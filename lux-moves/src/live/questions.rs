//! The answers to scripts' questions.

use half::f16;
use lux_core::Character;

use super::fighter::{Fighter, Gauge, word};
use super::flags;
use super::happening::Request;
use super::history::meets;
use super::lane::{Lane, LaneId};
use super::motions;
use super::readings::{Reading, range};
use super::turn::{Reason, Turn};
use super::world::Phase;
use crate::pad::Pad;
use crate::question::Question;

pub const FRAME_TEST: u16 = 0x08;
/// Whether a part of the body does; a fall waits for that. No other default changes with time.
pub const TOUCHES_GROUND: u16 = 0x57;
/// In millimetres, which is within the reach of any attack.
const DISTANCE: i16 = 1000;
/// In centimetres.
const HEIGHT: i16 = 170;
const FALL_FRAMES: f32 = 30.0;
const LOW_LIFE_PERCENT: i64 = 30;

impl Turn<'_> {
    pub fn ask(&mut self, question: u16, arguments: &[i16]) -> i16 {
        let known = self.answer(question, arguments);
        let answer = known.unwrap_or_else(|| self.default_answer(question, arguments));
        if !self.is_watched {
            return answer;
        }
        let given = self.corner.answers.iter().find(|(it, _)| it.0 == question).map(|(_, answer)| *answer);
        let request = Request::Question(Question(question));
        self.show(request, arguments, given.unwrap_or(answer), given.or(known).is_none())
    }

    pub fn default_answer(&self, question: u16, arguments: &[i16]) -> i16 {
        default(question, arguments, self.lane()).into()
    }

    /// It follows from the question and its arguments alone.
    pub fn models(&mut self, question: u16, arguments: &[i16]) -> bool {
        self.answer(question, arguments).is_some()
    }

    /// `None` if Lux does not model it.
    #[inline(always)]
    pub fn answer(&mut self, question: u16, arguments: &[i16]) -> Option<i16> {
        let (me, opponent, lane) = (&*self.me, &*self.opponent, self.me.lane(self.run.lane));
        let (a, b) = (word(arguments, 0), word(arguments, 1));
        let is = |character: Option<Character>| character.is_some_and(|it| it.id() == a.cast_unsigned());
        let all = |pad: Pad| arguments.iter().all(|clause| meets(pad, *clause));
        let has_bit = |bits: u16| bits & a.cast_unsigned() != 0;
        let mine = |value: u16| Some(if me.flags.has(flags::ATTACKING) { value.cast_signed() } else { 0 });
        let yes = match question {
            // The run, its lane and its time.
            FRAME_TEST => return Some(self.test_frame(arguments).into()),
            0x10 => self.run.reason == Reason::Entry,
            0x54 => self.run.reason == Reason::Exit,
            0x0F => LaneId::numbered(a) == Some(self.run.lane),
            0x41 => lane.queued.exists() || lane.held.exists(),
            0x8F => {
                let queued = &me.lane(LaneId::numbered(a).unwrap_or(self.run.lane)).queued;
                queued.exists() && (arguments.len() < 2 || queued.target == b.cast_unsigned())
            }
            0x139A => return Some(lane.whole_frame()),
            0x139B => return Some(lane.resolve(a, me.beside(self.run.lane)) as i16),
            0x13A5 => lane.is_repeating(),
            0x13B3 => return Some(me.lanes.get(a as usize)?.id.cast_signed()),
            0x13AC => return Some(opponent.lanes.get(a as usize)?.id.cast_signed()),
            0x13C9 => {
                let ticks = |frame: f32| (frame * 128.0) as i32;
                let point = ticks(f16::from_bits(a.cast_unsigned()).to_f32_const());
                self.on_change(ticks(lane.previous) < point && point <= ticks(lane.frame))
            }

            // Gauges.
            0x13CF => return self.compare_gauge(arguments),
            0x13D6 => me.gauge(Gauge::Soul) >= Gauge::FULL / 2 || a == 1 && me.gauge(Gauge::SoulCharge) > 1,
            0x1A => is_within(me.stun.ceil() as i16, arguments),

            // The pad.
            0x05 => me.history.holds(a),
            0x06 => self.on_change(me.history.pressed_within(a, arguments.get(1).copied().unwrap_or(1))),
            0x20 => me.history.has_held(a, b),
            0x01 => meets(me.history.pad, 0x4000 | a & 0xF),
            0x03 => meets(me.history.pad, 0x3000 | a & 0xF),
            0x24 | 0x13AE => all(me.history.pad),
            0x25 | 0x13AF => self.on_change(all(me.history.new)),
            0x2B | 0x2C | 0x84 => motions::is_made(&me.history, a)?,
            0x90 => all(opponent.history.pad),
            0x91 => all(opponent.history.new),
            0x92 => opponent.history.holds(a),
            0x93 => opponent.history.pressed_within(a, arguments.get(1).copied().unwrap_or(1)),

            // Attacks. The opponent's row outlasts its move, for the reaction to read.
            0x1399 => {
                return mine(if a == 1 { me.attack.active.1 } else { me.attack.active.0 }.cast_unsigned());
            }
            0x13A6 => return mine(me.attack.damage),
            0x13B0 => return mine(me.attack.guard_damage.cast_unsigned()),
            0x13B1 => return Some(opponent.attack.guard_damage),
            0x138B => return mine(me.attack.strength & 0xF),
            0x138C => return Some((opponent.attack.strength & 0xF).cast_signed()),
            0xBBD => return Some(opponent.attack.damage.cast_signed()),
            0x138E => me.attack().is_some_and(|it| it.strength >> 4 == a.cast_unsigned()),
            0x138F => opponent.attack.strength >> 4 == a.cast_unsigned(),
            0x13B4 => return Some(me.attack().map_or(-1, |_| me.variant)),
            0x31 => me.attack().is_some_and(|it| has_bit(it.swing)),
            0x32 => me.attack().is_some_and(|it| has_bit(it.properties)),
            0x30 => opponent.attack().is_some_and(|it| has_bit(it.swing)),
            0x33 => opponent.attack().is_some_and(|it| has_bit(it.properties)),
            0x35 => me.countered != 0,

            // Who the fighters are, and which way they face.
            0x11 | 0x6B | 0x13C5 => is(self.corner.character),
            0x3C | 0x8A | 0x13C6 => is(self.opposite.character),
            0x13 | 0x42 => faces(me, a, b),
            0x5D => faces(opponent, a, b),
            0x2A => a == if opponent.is_back_turned() { 2 } else { 0 },

            // The round.
            0x15 => a == self.phase as i16,
            0x16 => self.phase == Phase::RoundOver,
            0x19 => self.phase == Phase::RoundOver && self.corner.life.min(self.opposite.life) == 0,
            0x40 => self.phase != Phase::RoundOver || self.corner.life > 0,
            0x13B9 => self.corner.life_percent() <= LOW_LIFE_PERCENT,
            0x13BE => self.opposite.life_percent() <= LOW_LIFE_PERCENT,
            0x6F | 0x72 => self.opposite.life < self.corner.life,
            0x70 | 0x71 => self.corner.life < self.opposite.life,
            0x7F => self.draw_up_to(99) < a,

            // Flags, cells and more.
            _ => self.read(Reading::of(question, arguments, self.run.lane)?),
        };
        Some(yes.into())
    }

    #[inline(always)]
    fn read(&mut self, Reading { test, is_of_opponent, is_change }: Reading) -> bool {
        let fighter = if is_of_opponent { &*self.opponent } else { &*self.me };
        let holds = test.holds(fighter.words());
        if is_change { self.on_change(holds) } else { holds }
    }

    /// A test holds for as long as its frame lasts, since scripts time holds by that. What follows it
    /// is a repeat on all steps but the first.
    #[inline(always)]
    fn test_frame(&mut self, times: &[i16]) -> bool {
        if self.run.lane == LaneId::Action {
            self.me.lane_mut(LaneId::Action).learn_length(times);
        }
        let holds = self.lane().covers(times, self.me.beside(self.run.lane));
        if holds && times.len() == 1 {
            self.run.repeats = self.run.reason == Reason::Frame && self.lane().is_repeating();
        }
        holds
    }

    /// What follows a change is new, even on a frame that the script has seen.
    fn on_change(&mut self, changed: bool) -> bool {
        self.run.repeats &= !changed;
        changed
    }

    /// Which gauge, whether in per cent, which comparison, and with what.
    fn compare_gauge(&self, arguments: &[i16]) -> Option<i16> {
        let &[gauge, in_percent, comparison, with] = arguments else { return None };
        let (value, full) = match gauge {
            0 | 1 => (i64::from(self.corner.life), i64::from(self.corner.full_life.max(1))),
            2 => (self.me.gauge(Gauge::Soul).into(), Gauge::FULL.into()),
            4 => (self.me.gauge(Gauge::Guard).into(), Gauge::FULL.into()),
            _ => return None,
        };
        let order = if in_percent == 0 { value } else { 100 * value / full }.cmp(&with.into());
        let results =
            [order.is_lt(), order.is_le(), order.is_eq(), order.is_ne(), order.is_gt(), order.is_ge()];
        results.get(comparison as usize).map(|holds| (*holds).into())
    }
}

/// For what Lux does not model: two of the game's own fighters of middling height, close together on
/// open ground. Any other answer is no.
fn default(question: u16, arguments: &[i16], lane: &Lane) -> bool {
    match question {
        0x14 => is_within(DISTANCE, arguments),
        TOUCHES_GROUND => lane.frame - lane.entry_frame >= FALL_FRAMES,
        0x13D2 => true,
        0x13D3 => is_within(HEIGHT, arguments.get(2..).unwrap_or_default()),
        _ => false,
    }
}

fn is_within(value: i16, bounds: &[i16]) -> bool {
    range(bounds).contains(&value)
}

/// Whether the angle to the opponent is on the arc from `from` to `to`, in degrees.
fn faces(fighter: &Fighter, from: i16, to: i16) -> bool {
    let angle = if fighter.is_back_turned() { 180 } else { 0 };
    let past_start = |degrees: i16| (i32::from(degrees) - i32::from(from)).rem_euclid(360);
    past_start(angle) <= past_start(to)
}
