//! A game and a mixer of the tests' own, which share no code with the ledger or its listener.

use lux_core::BattleRng;

pub const SOUND: u8 = 0;
pub const VOICE: u8 = 1;
pub const EFFECT: u8 = 2;
pub const VALUE: u8 = 3;
pub const EVERY_ID: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cue {
    pub channel: u8,
    pub owner: u8,
    pub id: u32,
    pub sub_id: u32,
}

impl Cue {
    /// Sounds and effects from 100 on play until they are stopped.
    pub fn loops(self) -> bool {
        self.channel != VOICE && self.id >= 100
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Call {
    Start(Cue),
    Stop(Cue),
    StopAll(u8),
    Set(Cue, f32),
}

#[derive(Debug, Clone, Copy)]
pub struct Played {
    pub cue: Cue,
    pub began: usize,
    /// The tick on which a stop ended it.
    pub stopped: Option<usize>,
    is_tracked: bool,
}

/// One-shots never finish here, so each stop shows all that it would have hit.
#[derive(Debug, Default)]
pub struct Mixer {
    pub copies: Vec<Played>,
    pub values: [[Option<f32>; 2]; 2],
    pub calls: Vec<Call>,
    pub tick: usize,
}

impl Mixer {
    pub fn take(&mut self, call: Call) {
        self.calls.push(call);
        let same = |a: Cue, b: Cue| (a.channel, a.owner, a.id) == (b.channel, b.owner, b.id);
        match call {
            Call::Start(cue) => {
                let older = self.copies.iter_mut().filter(|copy| cue.channel == SOUND && same(copy.cue, cue));
                older.for_each(|copy| copy.is_tracked = false);
                self.copies.push(Played { cue, began: self.tick, stopped: None, is_tracked: true });
            }
            Call::Stop(cue) if cue.id == EVERY_ID || cue.channel == VOICE => {
                self.stop(|copy| (copy.cue.channel, copy.cue.owner) == (cue.channel, cue.owner));
            }
            Call::Stop(cue) => self.stop(|copy| same(copy.cue, cue) && copy.is_tracked),
            Call::StopAll(owner) => self.stop(|copy| copy.cue.owner == owner),
            Call::Set(cue, value) => self.values[usize::from(cue.owner)][cue.id as usize] = Some(value),
        }
    }

    fn stop(&mut self, is_reached: impl Fn(&Played) -> bool) {
        let reached = self.copies.iter_mut().filter(|copy| copy.stopped.is_none() && is_reached(copy));
        reached.for_each(|copy| copy.stopped = Some(self.tick));
    }

    /// The copies of loops that play, in order.
    pub fn loops(&self) -> Vec<Cue> {
        let playing = self.copies.iter().filter(|copy| copy.cue.loops() && copy.stopped.is_none());
        let mut cues: Vec<_> = playing.map(|copy| copy.cue).collect();
        cues.sort();
        cues
    }
}

/// What a player does on one frame. 0 is nothing.
pub type Press = u8;
pub const PRESSES: u32 = 40;

/// A copy of it is a snapshot. Whatever is pressed, it never starts a sound loop that is running.
#[derive(Debug, Clone, Copy, Default)]
pub struct Game {
    pub frame: u32,
    humming: [[bool; 2]; 2],
    /// The frames until each side's delayed swing.
    winding: [u8; 2],
}

impl Game {
    pub fn new(frame: u32) -> Self {
        Self { frame, ..Self::default() }
    }

    /// Runs a frame, and returns whether that ended the round.
    pub fn step(&mut self, presses: [Press; 2], calls: &mut Vec<Call>) -> bool {
        let mut is_knocked_out = false;
        for (owner, press) in (0..).zip(presses) {
            let (side, variant) = (usize::from(owner), u32::from(press % 2));
            let cue = |channel, id| Cue { channel, owner, id, sub_id: 0 };
            if self.winding[side] == 1 {
                calls.push(Call::Start(cue(SOUND, 1)));
            }
            self.winding[side] = self.winding[side].saturating_sub(1);
            let is_humming = &mut self.humming[side][variant as usize];
            match press {
                1..=4 => calls.push(Call::Start(cue(SOUND, variant))),
                5 | 6 => calls.push(Call::Start(Cue { sub_id: variant, ..cue(SOUND, 2) })),
                7 => calls.extend([Call::Start(cue(SOUND, 3)); 2]),
                8 | 9 => self.winding[side] = press - 4,
                10 => self.winding[side] += u8::from(self.winding[side] > 0),
                11..=16 if *is_humming => {
                    calls.push(Call::Stop(cue(SOUND, 100 + variant)));
                    *is_humming = press > 14;
                    calls.extend(is_humming.then_some(Call::Start(cue(SOUND, 100 + variant))));
                }
                11..=16 => {
                    calls.push(Call::Start(cue(SOUND, 100 + variant)));
                    *is_humming = true;
                }
                17 => calls.push(Call::Stop(cue(SOUND, 0))),
                18..=21 => calls.push(Call::Start(cue(VOICE, variant))),
                22 => calls.push(Call::Stop(cue(VOICE, EVERY_ID))),
                23..=26 => calls.push(Call::Start(cue(EFFECT, 100 + variant))),
                27 | 28 => calls.push(Call::Stop(cue(EFFECT, 100 + variant))),
                29 | 30 => calls.push(Call::Start(cue(EFFECT, variant))),
                31 => calls.push(Call::Stop(cue(EFFECT, EVERY_ID))),
                32 => {
                    calls.push(Call::Stop(cue(SOUND, EVERY_ID)));
                    self.humming[side] = [false; 2];
                }
                33 => {
                    calls.push(Call::StopAll(owner));
                    self.humming[side] = [false; 2];
                }
                34..=37 => calls.push(Call::Set(cue(VALUE, variant), f32::from(press))),
                // No frame number may come twice within one window.
                38 | 39 => is_knocked_out = self.frame > 12,
                _ => {}
            }
        }
        self.frame = if is_knocked_out { 0 } else { self.frame.wrapping_add(1) };
        is_knocked_out
    }
}

pub struct Dice(pub BattleRng);

impl Dice {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.draw() % bound
    }

    pub fn press(&mut self) -> Press {
        if self.below(3) == 0 { self.below(PRESSES) as Press } else { 0 }
    }
}
