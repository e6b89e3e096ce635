//! A hook as the guide has it, between the tests' own game and mixer.

use lux_core::BattleRng;
use lux_ffi::*;

use crate::game::{Call, Cue, Dice, EFFECT, Game, Mixer, Press, VALUE, VOICE};
use crate::{answer, made, ok};

pub const WINDOW: usize = 7;

pub struct Hook {
    ledger: Box<LuxLedger>,
    has_flags: bool,
    pub mixer: Mixer,
}

fn key(Cue { channel, owner, id, sub_id }: Cue) -> LuxKey {
    LuxKey { channel, owner, id, sub_id }
}

fn cue(LuxKey { channel, owner, id, sub_id }: LuxKey) -> Cue {
    Cue { channel, owner, id, sub_id }
}

impl Hook {
    pub fn new(has_flags: bool) -> Self {
        let mut settings = LuxLedgerSettings { window: WINDOW as u32, ..lux_ledger_default_settings() };
        settings.stop_by[usize::from(VOICE)] = LuxStopBy::Owner as u8;
        settings.stop_by[usize::from(EFFECT)] = LuxStopBy::All as u8;
        Self {
            ledger: made(|out| lux_ledger_new(Some(&settings), out, None)),
            has_flags,
            mixer: Mixer::default(),
        }
    }

    pub fn step(&mut self, frame: u32, kind: LuxStepKind, calls: &[Call]) {
        ok(lux_ledger_begin_step(Some(&mut self.ledger), frame, kind as u32));
        calls.iter().for_each(|&call| self.ask(call));
        ok(lux_ledger_end_step(Some(&mut self.ledger)));
    }

    pub fn reset(&mut self) {
        ok(lux_ledger_reset(Some(&mut self.ledger), true));
        self.drain();
    }

    pub fn ask(&mut self, call: Call) {
        let ledger = Some(&mut *self.ledger);
        let answer = answer(|out| match call {
            Call::Start(cue) => {
                let known = if cue.loops() { LuxPlayback::Loop } else { LuxPlayback::OneShot };
                let playback = if self.has_flags { known } else { LuxPlayback::Unknown };
                unsafe {
                    lux_ledger_start(ledger, Some(&key(cue)), playback as u32, std::ptr::null(), 0, out)
                }
            }
            Call::Stop(cue) => lux_ledger_stop(ledger, Some(&key(cue)), out),
            Call::StopAll(owner) => lux_ledger_stop_all(ledger, owner, out),
            Call::Set(cue, value) => lux_ledger_set(ledger, Some(&key(cue)), value, out),
        });
        let LuxAnswer { verdict, voice, .. } = answer.unwrap();
        if verdict == LuxVerdict::StopThenForward {
            self.mixer.take(Call::Stop(cue(voice.key)));
        }
        if verdict != LuxVerdict::Suppress {
            self.mixer.take(call);
        }
    }

    pub fn drain(&mut self) {
        for action in crate::drain(&mut self.ledger) {
            if matches!(action.kind, LuxActionKind::Start | LuxActionKind::End)
                && action.voice.handle != LUX_NO_HANDLE
            {
                self.mixer.take(Call::Stop(cue(action.voice.key)));
            }
            let value = f32::from_ne_bytes(*action.payload.first_chunk().unwrap());
            match action.kind {
                LuxActionKind::Start => self.mixer.take(Call::Start(cue(action.key))),
                LuxActionKind::Set => self.mixer.take(Call::Set(cue(action.key), value)),
                _ => {}
            }
        }
    }
}

/// A match against a lagging opponent.
pub struct Match {
    pub heard: Mixer,
    /// The last run of each frame, played on the tick of that frame.
    pub truth: Mixer,
    /// Every call of every run, with the tick and the place in the match of its step.
    pub asked: Vec<(usize, usize, Call)>,
    /// The starts that a later run of their frame did not make.
    pub withdrawn: Vec<Cue>,
    pub rounds_ended_in_rollbacks: usize,
}

/// Plays 40 frames of presses, each of which is guessed at random until it arrives, and then stands idle.
pub fn play(seed: u64, has_flags: bool, max_lag: usize) -> Match {
    const BUSY: usize = 40;
    const FRAMES: usize = BUSY + 2 * WINDOW;
    let mut dice = Dice(BattleRng::new(seed));
    let (calls_reset, drains_each_step) = (dice.below(2) == 0, dice.below(2) == 0);
    let first_frame = [0, 580, u32::MAX - 20][dice.below(3) as usize];
    let is_busy = |place: usize| Press::from(place < BUSY);
    let pressed: Vec<_> =
        (0..FRAMES).map(|place| [dice.press(), dice.press()].map(|press| press * is_busy(place))).collect();

    let (mut hook, mut truth) = (Hook::new(has_flags), Mixer::default());
    for (owner, id) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let initial = Call::Set(Cue { channel: VALUE, owner, id, sub_id: 0 }, 0.0);
        hook.ask(initial);
        truth.take(initial);
    }
    let (mut believed, mut before) = (pressed.clone(), vec![Game::new(first_frame); FRAMES + 1]);
    let (mut last_runs, mut arrived) = (vec![Vec::new(); FRAMES], 0);
    let (mut asked, mut withdrawn, mut rounds_ended_in_rollbacks) = (Vec::new(), Vec::new(), 0);
    for live in 0..FRAMES {
        hook.mixer.tick = live;
        let lag = if max_lag == 0 { 0 } else { 1 + dice.below(max_lag as u32) as usize };
        let first_guess = arrived;
        arrived = arrived.max((live + 1).saturating_sub(lag));
        for place in first_guess..=live {
            // A guess is mostly right, and now and then it changes before the truth comes.
            if place < arrived {
                believed[place] = pressed[place];
            } else if dice.below(if place == live { 3 } else { 12 }) == 0 && arrived > first_guess
                || place == live && dice.below(3) == 0
            {
                believed[place][1] = dice.press() * is_busy(place);
            }
        }
        for place in if arrived > first_guess { first_guess } else { live }..=live {
            let (mut game, mut calls) = (before[place], Vec::new());
            let (frame, has_ended) = (game.frame, game.step(believed[place], &mut calls));
            hook.step(
                frame,
                if place == live { LuxStepKind::Live } else { LuxStepKind::Resimulated },
                &calls,
            );
            if drains_each_step || place == live {
                hook.drain();
            }
            if has_ended && calls_reset {
                hook.reset();
            }
            rounds_ended_in_rollbacks += usize::from(has_ended && place < live);
            asked.extend(calls.iter().map(|&call| (live, place, call)));
            let mut kept = calls.clone();
            for call in std::mem::replace(&mut last_runs[place], calls) {
                match (kept.iter().position(|&new| new == call), call) {
                    (Some(index), _) => _ = kept.swap_remove(index),
                    (None, Call::Start(cue)) => withdrawn.push(cue),
                    (None, _) => {}
                }
            }
            before[place + 1] = game;
        }
    }
    for (place, calls) in last_runs.into_iter().enumerate() {
        truth.tick = place;
        calls.into_iter().for_each(|call| truth.take(call));
    }
    Match { heard: hook.mixer, truth, asked, withdrawn, rounds_ended_in_rollbacks }
}
