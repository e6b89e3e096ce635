//! Seeded runs with everything in them: all kinds of channel, rollbacks, skips, freezes, mutes and rounds.

use lux_audio_sim::driver::{Key, Length, Message, Source, Target, Value};
use lux_audio_sim::ledger::{Deferred, EVERY_ID, Policy, Settings, StopBy};
use lux_core::{BattleRng, Frame, StepKind};

const FRAMES: usize = 60;
const VALUES: u8 = 4;

/// What a run may have besides rollbacks.
#[derive(Debug, Clone, Copy)]
pub struct Recipe {
    pub rewinds: bool,
    pub resets: bool,
}

pub struct Run {
    pub settings: Settings,
    pub messages: Vec<Message>,
}

struct Dice(BattleRng);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.draw() as usize % bound
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    /// Id 0 lasts one frame, id 3 loops, and the others lie between.
    fn call(&mut self, settings: &Settings, channels: &[u8]) -> Message {
        let (channel, id) = (channels[self.below(channels.len())], self.below(4) as u32);
        let key = Key { channel, owner: self.below(2) as u8, id, sub_id: u32::from(self.one_in(8)) };
        let target = |key: Key| settings.stop_by[usize::from(key.channel)].target(key);
        match self.below(30) {
            _ if channel == VALUES => Message::Set(key, Value(self.below(3) as f32)),
            0 => Message::Stop(Target::Owner(key.owner)),
            1 => Message::Stop(target(Key { id: EVERY_ID, ..key })),
            2..=8 => Message::Stop(target(key)),
            _ => Message::Start(
                key,
                Source::new(
                    [1, 6, 40].get(id as usize).map_or(Length::Endless, |&ticks| Length::Ticks(ticks)),
                ),
            ),
        }
    }
}

/// A call, and the frames between whose first runs the game believes in it.
struct Belief {
    place: usize,
    message: Message,
    known: std::ops::Range<usize>,
}

pub fn random_run(seed: u64, policy: Policy, recipe: Recipe) -> Run {
    let mut dice = Dice(BattleRng::new(seed));
    let window = 1 + dice.below(8);
    let rewind = if recipe.rewinds && dice.one_in(3) { 30 } else { 0 };
    let mut settings =
        Settings { policy, window: window as u32, rewind: rewind as u32, ..Settings::default() };
    settings.stop_by[..4].copy_from_slice(&[StopBy::Newest, StopBy::Owner, StopBy::All, StopBy::Handle]);
    // Few channels make for many copies of few cues.
    let channels: Vec<_> = (0..1 + dice.below(3)).map(|_| dice.below(5) as u8).collect();

    let mut beliefs = Vec::new();
    for _ in 0..5 + dice.below(70) {
        let (place, message) = (dice.below(FRAMES), dice.call(&settings, &channels));
        let corrected = |dice: &mut Dice, place| place + 1 + dice.below(window);
        let kind = dice.below(5);
        let from = if kind < 2 { corrected(&mut dice, place) } else { 0 };
        let until = if kind == 2 { corrected(&mut dice, place) } else { usize::MAX };
        beliefs.push(Belief { place, message, known: from..until });
        if kind == 0 {
            let place = (place + dice.below(9)).saturating_sub(4);
            beliefs.push(Belief { place, message, known: 0..corrected(&mut dice, place) });
        }
    }
    let round_frames = if recipe.resets { 40 + dice.below(40) } else { usize::MAX };
    let (has_tools, mut messages) = (dice.one_in(2), Vec::new());
    let step = |messages: &mut Vec<Message>, place: usize, kind, newest: usize| {
        messages.push(Message::BeginStep(Frame((place % round_frames) as u32), kind));
        messages.extend(
            beliefs
                .iter()
                .filter(|call| call.place == place && call.known.contains(&newest))
                .map(|call| call.message),
        );
        messages.push(Message::EndStep);
        messages.extend((place + 1 == round_frames).then_some(Message::Reset(Deferred::Flush)));
    };

    let (mut next, mut unseen, mut tick) = (0_usize, 0_usize, 0);
    while next < FRAMES {
        let tool = if has_tools && tick < 100 { dice.below(80) } else { usize::MAX };
        match tool {
            0 => messages.push(Message::Mute(0, dice.one_in(2))),
            1 | 2 if rewind > 0 => {
                next = next.saturating_sub(1 + dice.below(rewind)).max(unseen.saturating_sub(rewind))
            }
            3 => {
                tick += dice.below(20) as u64;
                messages.push(Message::Tick(tick));
            }
            _ => {}
        }
        let shown = next + if tool == 4 { dice.below(15) } else { 0 };
        for place in next..=shown {
            let is_new = place >= unseen;
            unseen = unseen.max(place + 1);
            let has_changed = |call: &&Belief| is_new && [call.known.start, call.known.end].contains(&place);
            let asked =
                place.saturating_sub(if (5..12).contains(&tool) { dice.below(window + 1) } else { 0 });
            let from = beliefs.iter().filter(has_changed).map(|call| call.place).fold(asked, usize::min);
            (from..place).for_each(|rerun| step(&mut messages, rerun, StepKind::Resimulated, unseen - 1));
            let shown_kind = if is_new { StepKind::Live } else { StepKind::Revisited };
            step(
                &mut messages,
                place,
                if place == shown { shown_kind } else { StepKind::Skipped },
                unseen - 1,
            );
        }
        (next, tick) = (shown + 1, tick + 1);
        messages.push(Message::Tick(tick));
    }
    Run { settings, messages }
}
