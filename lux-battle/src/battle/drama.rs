//! The dramatic triggers that the battle can detect by itself.

use lux_audio_sim::{DramaticEvent, DramaticTrigger, DramaticVoice};
use lux_core::{Frame, PerSide, Side};
use lux_datatable::BattleRules;
use serde::{Deserialize, Serialize};

use super::{Battle, Clocks, Dispatch, Dispatcher};
use crate::content::Content;

/// The persona's state, and the gauges as it last saw them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Drama {
    pub(crate) voice: DramaticVoice,
    pub(crate) seconds: i32,
    pub(crate) life: PerSide<i32>,
}

impl Drama {
    pub(super) fn new(rules: &BattleRules) -> Self {
        let life = PerSide::from_fn(|side| whole_life(rules.life[side].init));
        Self { voice: DramaticVoice::default(), seconds: whole_seconds(Clocks::default(), rules), life }
    }
}

fn whole_life(life: f32) -> i32 {
    life.ceil() as i32
}

fn whole_seconds(clocks: Clocks, rules: &BattleRules) -> i32 {
    clocks.seconds_left(rules).map_or(i32::MAX, u32::cast_signed)
}

impl Battle {
    /// Says whether the event set off a line.
    pub(super) fn tell_persona(&mut self, content: &Content, event: DramaticEvent) -> bool {
        let both = self.drama.as_mut().zip(content.persona.as_ref());
        both.is_some_and(|(drama, persona)| drama.voice.notify(persona, event))
    }

    /// Tells the persona of each gauge that has fallen since it last looked.
    pub(super) fn watch_gauges(&mut self, content: &Content) {
        let Some((drama, persona)) = self.drama.as_mut().zip(content.persona.as_ref()) else { return };
        let seconds = whole_seconds(self.clocks, &content.rules);
        if seconds < drama.seconds {
            drama.voice.notify(persona, DramaticEvent::time(drama.seconds, seconds));
        }
        drama.seconds = seconds;
        for side in Side::ALL {
            let life = whole_life(self.fighters[side].life);
            if life < drama.life[side] {
                drama.voice.notify(persona, DramaticEvent::life(side, drama.life[side], life));
            }
            drama.life[side] = life;
        }
    }

    #[inline]
    pub(super) fn speak(&mut self, content: &Content, out: &mut Dispatcher) {
        if self.drama.is_some() {
            self.run_persona(content, out);
        }
    }

    fn run_persona(&mut self, content: &Content, out: &mut Dispatcher) {
        if self.frame == Frame(0) {
            self.tell_persona(content, DramaticEvent::new(DramaticTrigger::BattleStart, None, 0));
        }
        self.watch_gauges(content);
        if let Some((drama, persona)) = self.drama.as_mut().zip(content.persona.as_ref())
            && let Some(line) = drama.voice.step(persona)
        {
            out.push(Dispatch::Play(content.routing.dramatic(persona.id, line)));
        }
    }
}
