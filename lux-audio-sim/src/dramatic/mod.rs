//! Dramatic voice: a story persona's lines, chosen by the battle's events and so part of its state.

mod persona;

use std::cmp::Reverse;

use lux_core::{SheetType, Side};
use serde::{Deserialize, Serialize};

pub use self::persona::{
    DramaticLine, DramaticTrigger, MAX_PERSONA_LINES, Persona, PersonaError, PersonaId, PersonaLines,
};
use crate::{CueRequest, Family};

/// Something in the battle that a line may be waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DramaticEvent {
    /// What happened.
    pub trigger: DramaticTrigger,
    /// To whom. An event of the whole battle has no side, and reaches the lines of both.
    pub side: Option<Side>,
    /// What a line's threshold is compared with: seconds, life, a count, a mood or a motion.
    pub value: i32,
    /// A gauge's value before it changed. Only the thresholds that it has just passed count.
    pub before: i32,
}

impl DramaticEvent {
    /// An event with no history: a gauge counts as having passed every threshold at or above `value`.
    #[inline]
    pub const fn new(trigger: DramaticTrigger, side: Option<Side>, value: i32) -> Self {
        Self { trigger, side, value, before: i32::MAX }
    }

    /// The round timer has gone from `before` to `seconds`.
    #[inline]
    pub const fn time(before: i32, seconds: i32) -> Self {
        Self { before, ..Self::new(DramaticTrigger::BattleTime, None, seconds) }
    }

    /// A fighter's life has gone from `before` to `life`.
    #[inline]
    pub const fn life(side: Side, before: i32, life: i32) -> Self {
        Self { before, ..Self::new(DramaticTrigger::PlayerLife, Some(side), life) }
    }

    fn sets_off(self, line: &DramaticLine) -> bool {
        let meets = |threshold| match self.trigger.watches_gauge() {
            true => (self.value..self.before).contains(&threshold),
            false => self.value == threshold,
        };
        line.trigger == self.trigger
            && line.follows.is_none()
            && line.player.zip(self.side).is_none_or(|(player, side)| player == side)
            && line.threshold.is_none_or(meets)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Speaking {
    line: u8,
    frames_left: u16,
}

/// Which of a persona's lines wait, speak and are used up. The default has heard nothing yet.
///
/// ```
/// use lux_audio_sim::{DramaticEvent, DramaticLine, DramaticTrigger, DramaticVoice, Persona, PersonaId};
/// use lux_core::CueId;
///
/// let greeting = DramaticLine { delay: 2, ..DramaticLine::new(DramaticTrigger::BattleStart, CueId(7)) };
/// let persona = Persona { id: PersonaId(1), lines: vec![greeting].try_into()? };
///
/// let mut voice = DramaticVoice::default();
/// voice.notify(&persona, DramaticEvent::new(DramaticTrigger::BattleStart, None, 0));
/// assert_eq!((0..5).find(|_| voice.step(&persona).is_some()), Some(2));
/// # Ok::<(), lux_audio_sim::PersonaError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DramaticVoice {
    /// One bit for each line that has been set off and has not begun.
    waiting: u32,
    speaking: Option<Speaking>,
    delays: [u16; MAX_PERSONA_LINES],
    /// Counted only for lines with a limit, since no other count changes anything.
    plays: [u8; MAX_PERSONA_LINES],
}

impl DramaticVoice {
    /// Sets off the lines that an event calls for, but for those that wait already or have reached
    /// their limit. Returns whether it set off any.
    pub fn notify(&mut self, persona: &Persona, event: DramaticEvent) -> bool {
        self.set_off(persona, |line| event.sets_off(line))
    }

    /// Runs one frame, after its events, and returns the line that begins on it. A line is never cut
    /// short: the others wait until it has ended.
    #[inline]
    pub fn step(&mut self, persona: &Persona) -> Option<CueRequest> {
        if self.waiting == 0 && self.speaking.is_none() { None } else { self.step_channel(persona) }
    }

    fn step_channel(&mut self, persona: &Persona) -> Option<CueRequest> {
        let lines = &persona.lines.0;
        match self.speaking.take() {
            Some(Speaking { line, frames_left: frames @ 2.. }) => {
                self.speaking = Some(Speaking { line, frames_left: frames - 1 });
            }
            Some(Speaking { line, .. }) => {
                let ended = lines.get(usize::from(line))?.cue;
                self.set_off(persona, |reply| reply.follows == Some(ended));
            }
            None => {}
        }
        let next = if self.speaking.is_none() { self.first_in_line(lines) } else { None };
        self.delays = self.delays.map(|delay| delay.saturating_sub(1));

        let (index, line) = next?;
        self.waiting &= !(1 << index);
        self.plays[index] = self.plays[index].saturating_add((line.limit > 0).into());
        self.speaking = Some(Speaking { line: index as u8, frames_left: line.frames });
        Some(CueRequest {
            side: line.player,
            family: Family::Dramatic,
            sheet: SheetType::DramaticVoice,
            cue: line.cue,
        })
    }

    fn first_in_line<'p>(&self, lines: &'p [DramaticLine]) -> Option<(usize, &'p DramaticLine)> {
        let ready =
            lines.iter().enumerate().filter(|&(index, _)| self.waits(index) && self.delays[index] == 0);
        ready.min_by_key(|(_, line)| Reverse(line.priority))
    }

    fn set_off(&mut self, persona: &Persona, called_for: impl Fn(&DramaticLine) -> bool) -> bool {
        let before = self.waiting;
        for (index, line) in persona.lines.0.iter().enumerate() {
            if called_for(line) && !self.waits(index) && (line.limit == 0 || self.plays[index] < line.limit) {
                self.waiting |= 1 << index;
                self.delays[index] = line.delay;
            }
        }
        self.waiting != before
    }

    fn waits(&self, index: usize) -> bool {
        self.waiting & (1 << index) != 0
    }
}
