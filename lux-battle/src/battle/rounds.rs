//! The timers, life, and the end of a round and of the match.

use std::cmp::Ordering;

use lux_audio_sim::{DramaticEvent, DramaticTrigger};
use lux_core::{Side, TICKS_PER_SECOND};
use lux_datatable::BattleRules;
use serde::{Deserialize, Serialize};

use super::{Battle, Dispatcher, Ignored, MoveEndReason, Notice, Toggle};
use crate::content::Content;

lux_core::named_enum! {
    /// Who won a round or the match.
    pub enum Winner: "winner" {
        P1 => "p1",
        P2 => "p2",
        /// Both did.
        Draw => "draw",
    }
}

impl Winner {
    /// The side with the greater score.
    fn by<T: PartialOrd>(score: impl Fn(Side) -> T) -> Self {
        match score(Side::P1).partial_cmp(&score(Side::P2)) {
            Some(Ordering::Greater) => Self::P1,
            Some(Ordering::Less) => Self::P2,
            _ => Self::Draw,
        }
    }

    fn includes(self, side: Side) -> bool {
        self == Self::Draw || self as u8 == side as u8
    }
}

/// What the actor pass counts. Each is a number of passes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks {
    /// `BattleTime`: since the round began. It stops after the match.
    #[doc(alias = "BattleTime")]
    pub round_timer: u32,
    /// `BattleSystemTime`: since the battle began.
    #[doc(alias = "BattleSystemTime")]
    pub system_timer: u32,
    /// The place in the replay's input log.
    pub replay_cursor: u32,
}

impl Clocks {
    /// The round timer as the game shows it, or `None` if time is infinite.
    pub fn seconds_left(self, rules: &BattleRules) -> Option<u32> {
        Some(rules.time.frames()?.saturating_sub(self.round_timer).div_ceil(TICKS_PER_SECOND))
    }

    #[inline]
    pub(super) fn pass(&mut self, round_runs: bool) {
        self.round_timer = self.round_timer.wrapping_add(round_runs.into());
        self.system_timer = self.system_timer.wrapping_add(1);
        self.replay_cursor = self.replay_cursor.wrapping_add(1);
    }
}

impl Battle {
    /// Who won the match, once it is over.
    pub fn winner(&self) -> Option<Winner> {
        self.winner
    }

    pub(super) fn damage(&mut self, side: Side, amount: f32, out: &mut Dispatcher) -> Result<(), Ignored> {
        let fighter = &mut self.fighters[side];
        if self.winner.is_some() {
            return Err(Ignored::MatchOver(side));
        }
        if fighter.is_on(Toggle::Immortality) {
            return Err(Ignored::Immortal(side));
        }
        fighter.lose_life(amount);
        out.notice(Notice::Life { side, value: fighter.life });
        Ok(())
    }

    #[inline]
    pub(super) fn judge_round(&mut self, content: &Content, out: &mut Dispatcher) {
        let rules = &content.rules;
        let knockout = self.fighters.p1.life <= 0.0 || self.fighters.p2.life <= 0.0;
        let time_up = rules.time.frames().is_some_and(|limit| self.clocks.round_timer >= limit);
        self.finish_blow = false;
        if (knockout || time_up) && !rules.endless() && self.winner.is_none() {
            self.finish_blow = knockout;
            self.end_round(content, out);
        }
    }

    #[cold]
    fn end_round(&mut self, content: &Content, out: &mut Dispatcher) {
        // The persona must see the last blow and the last second before they are reset.
        self.watch_gauges(content);
        let winner = Winner::by(|side| self.fighters[side].life);
        out.notice(Notice::RoundEnd { winner });
        self.clocks.round_timer = 0;
        self.reset_scripts(content, out);
        for side in Side::ALL {
            self.end_move(content, side, MoveEndReason::RoundEnd, out);
            let fighter = &mut self.fighters[side];
            fighter.traces.end_round();
            fighter.life = content.rules.life[side].init;
            if winner.includes(side) {
                fighter.wins = fighter.wins.saturating_add(1);
                let wins = fighter.wins.cast_signed();
                self.tell_persona(content, DramaticEvent::new(DramaticTrigger::PlayerWin, Some(side), wins));
            }
        }
        if self.fighters.p1.wins.max(self.fighters.p2.wins) >= content.rules.rounds {
            let winner = Winner::by(|side| self.fighters[side].wins);
            self.winner = Some(winner);
            out.notice(Notice::MatchEnd { winner });
        }
    }
}
