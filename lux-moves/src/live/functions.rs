//! The functions that scripts call.

use super::fighter::{Scheduled, set_word, word};
use super::happening::{Call, Request};
use super::lane::{LaneId, Transition};
use super::questions::FRAME_TEST;
use super::turn::{Requests, Turn};
use crate::function::Function;
use crate::machine::{Budget, Host, SHARED_VARIABLES, Stop};
use crate::tuned;

/// In place of a threshold: the transition is held back, even past the end of this move.
const LASTING: i16 = -2;
/// As function 0x16's argument: the asking lane ends, unless the transition is its own.
const END_SOURCE: i16 = 2;

impl Host for Turn<'_> {
    fn shared(&mut self) -> &mut [i16; SHARED_VARIABLES] {
        &mut self.me.variables
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn call(&mut self, function: u8, arguments: &[i16]) -> Result<i16, Stop> {
        let first = word(arguments, 0);
        match Function::of(function) {
            Function::Ask => {
                return Ok(self.ask(first.cast_unsigned(), arguments.get(1..).unwrap_or_default()));
            }
            Function::TestFrame => return Ok(self.ask(FRAME_TEST, arguments)),
            Function::Perform => self.perform(arguments),
            Function::Request(lane) => self.request(lane, arguments),
            Function::SetFlag(on) => self.me.flags.set(first, on),
            Function::EndAction => {
                self.end(LaneId::Action);
                if self.run.lane == LaneId::Action {
                    return Err(Stop::Break);
                }
            }
            Function::SetCell => self.set_cell(first, word(arguments, 1)),
            Function::RunHoldingBack => return self.run_holding_back(arguments),
            Function::Release => return Ok(self.release(first == END_SOURCE).into()),
            Function::Schedule => self.schedule(arguments),
            Function::DropHeld => self.me.lane_mut(self.run.lane).held = Transition::NONE,
            Function::Draw => return Ok(self.draw(arguments)),
            Function::SelectVariant if self.run.lane == LaneId::Action => self.select_variant(first)?,
            _ => {}
        }
        Ok(0)
    }
}

impl Turn<'_> {
    /// Shows a request to a sink that watches, and gives the answer that stands.
    pub fn show(&mut self, request: Request, arguments: &[i16], answer: i16, by_default: bool) -> i16 {
        if !self.is_watched || !self.sink.watches() {
            return answer;
        }
        self.sink.watch(self.side, Call { lane: self.run.lane, request, arguments, answer, by_default })
    }

    pub fn set_cell(&mut self, cell: i16, value: i16) {
        set_word(&mut self.me.cells, cell, value);
    }

    /// The move, its entry frame, the threshold, and the arguments of its entry run.
    fn request(&mut self, to: LaneId, arguments: &[i16]) {
        let frame = |index| self.me.lane(to).resolve(word(arguments, index), self.me.beside(to));
        let mut transition = Transition::to(word(arguments, 0).cast_unsigned(), to, frame(1));
        transition.from = self.run.lane as u8;
        let threshold = match self.run.requests {
            Requests::Queued => frame(2),
            Requests::QueuedFor(threshold) => threshold,
            Requests::Held { lasting } => {
                transition.lasting = lasting.into();
                self.me.lane_mut(self.run.lane).held = transition;
                return;
            }
        };
        if threshold as i16 > self.lane().whole_frame() {
            transition.threshold = threshold as i16;
        }
        transition.arguments.iter_mut().zip(arguments.iter().skip(3)).for_each(|(to, from)| *to = *from);
        self.me.lane_mut(to).queued = transition;
    }

    fn run_holding_back(&mut self, arguments: &[i16]) -> Result<i16, Stop> {
        let threshold =
            arguments.get(1).map(|time| self.lane().resolve(*time, self.me.beside(self.run.lane)));
        self.run.requests = match threshold {
            Some(threshold) if threshold >= 0.0 => Requests::QueuedFor(threshold),
            _ => Requests::Held { lasting: word(arguments, 1) == LASTING },
        };
        let result = tuned::run::run_named(self.moveset.file(), arguments, self);
        self.run.requests = Requests::Queued;
        result
    }

    /// Commits the transition that this lane holds back, if there is one.
    fn release(&mut self, ends_source: bool) -> bool {
        let source = self.run.lane;
        let held = std::mem::replace(&mut self.me.lane_mut(source).held, Transition::NONE);
        if held.exists() {
            self.commit(held);
            if ends_source && held.destination() != source {
                self.end(source);
            }
        }
        held.exists()
    }

    /// The frame, and then the effect. A second request for the same is dropped, as is a 17th.
    fn schedule(&mut self, arguments: &[i16]) {
        let [frame, effect @ ..] = arguments else { return };
        let mut entry = Scheduled { frame: *frame, lane: self.run.lane as u8 + 1, count: 0, words: [0; _] };
        entry.count = entry.words.iter_mut().zip(effect).map(|(to, from)| *to = *from).count() as u8;
        if !self.me.scheduled.contains(&entry)
            && let Some(free) = self.me.scheduled.iter().position(|entry| entry.lane == 0)
        {
            self.me.scheduled[free] = entry;
            self.me.fired &= !(1 << free);
        }
    }

    pub fn fire_scheduled(&mut self, lane: LaneId) {
        (self.run.lane, self.run.repeats) = (lane, false);
        for index in 0..self.me.scheduled.len() {
            let entry = &self.me.scheduled[index];
            if entry.lane == lane as u8 + 1
                && self.me.fired & 1 << index == 0
                && self.lane().frame >= self.lane().resolve(entry.frame, self.me.beside(lane))
            {
                let entry = *entry;
                self.me.fired |= 1 << index;
                self.perform(entry.words.get(..entry.count.into()).unwrap_or_default());
            }
        }
    }

    /// From 0 to `most`, by the game's own arithmetic.
    pub fn draw_up_to(&mut self, most: i16) -> i16 {
        const JUST_BELOW_ONE: f32 = f32::from_bits(0x3F7F_FF58);
        let fraction = (self.rng.draw() & 0x7F_FFFF) as f32 / 8_388_608.0;
        ((f32::from(most) + 1.0) * fraction * JUST_BELOW_ONE) as i16
    }

    fn draw(&mut self, arguments: &[i16]) -> i16 {
        let drawn = if let [most] = *arguments { self.draw_up_to(most) } else { self.rng.draw() as i16 };
        self.show(Request::Draw, arguments, drawn, false)
    }
}
