use lux_audio_sim::{CueScheduler, LastPick, PaletteTween};
use lux_core::{DilatedTime, Dilation};
use lux_moves::MoveId;
use lux_trace::TraceManager;
use serde::{Deserialize, Serialize};

use crate::move_key::MoveKey;

lux_core::named_enum! {
    /// A switch of `ULuxBattleFunctionLibrary`. All start off.
    pub enum Toggle: "toggle" {
        /// Damage does nothing.
        #[doc(alias = "SetImmortality")]
        Immortality => "immortality",
        /// The soul gauge is full on every step.
        #[doc(alias = "SetSoulGaugeInfinity")]
        SoulGaugeInfinity => "soul_gauge_infinity",
        /// Its scripts see a pad on which nothing is held. The game's effect is unpublished.
        #[doc(alias = "SetUserInputCheck")]
        UserInputCheck => "user_input_check",
    }
}

/// The move-state byte, with the game's values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum MoveState {
    /// No move runs.
    Idle = 0,
    /// A move runs.
    Playing = 5,
    /// A stop was given, and no step has begun since.
    Stopping = 6,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct RunningMove {
    pub(crate) key: MoveKey,
    pub(crate) scheduler: CueScheduler,
}

/// A command that waits for the next step, as in the manager's `PendingMoveCommand`.
#[doc(alias = "PendingMoveCommand")]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StagedCommand {
    /// The game's type 1.
    Play(MoveKey),
    /// The game's type 2.
    Stop,
}

/// One fighter's state.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub(crate) running: Option<RunningMove>,
    /// The move on its scripts' lane 1, and the frame that ran last. This only repeats the live state.
    pub(crate) scripted: Option<(MoveId, DilatedTime)>,
    pub(crate) staged: Option<StagedCommand>,
    pub(crate) stopping: bool,
    pub(crate) post_attack_delay: u8,
    pub(crate) dilation: Dilation,
    pub(crate) animation: DilatedTime,
    pub(crate) palette: PaletteTween,
    pub(crate) last_pick: LastPick,
    pub(crate) traces: TraceManager,
    pub(crate) life: f32,
    pub(crate) wins: u32,
    pub(crate) toggles: [bool; Toggle::ALL.len()],
}

impl Fighter {
    pub(super) fn new(life: f32) -> Self {
        Self {
            running: None,
            scripted: None,
            staged: None,
            stopping: false,
            post_attack_delay: 0,
            dilation: Dilation::NORMAL,
            animation: DilatedTime::ZERO,
            palette: PaletteTween::default(),
            last_pick: LastPick::default(),
            traces: TraceManager::default(),
            life,
            wins: 0,
            toggles: [false; Toggle::ALL.len()],
        }
    }

    pub(super) fn lose_life(&mut self, amount: f32) {
        self.life = if amount < self.life { self.life - amount } else { 0.0 };
    }

    /// The running move, and the time on its clock. Of a move file's moves, that is lane 1's.
    pub fn running_move(&self) -> Option<(MoveKey, DilatedTime)> {
        let authored = self.running.map(|running| (running.key, running.scheduler.clock()));
        authored.or(self.scripted.map(|(id, frame)| (id.into(), frame)))
    }

    /// The command that the next step will take first.
    pub fn staged(&self) -> Option<StagedCommand> {
        self.staged
    }

    /// The move-state byte.
    pub fn move_state(&self) -> MoveState {
        match self.running_move() {
            _ if self.stopping => MoveState::Stopping,
            Some(_) => MoveState::Playing,
            None => MoveState::Idle,
        }
    }

    /// Steps left of the delay that a move draws when it ends by itself.
    #[doc(alias = "nPostATKRemainingDelayFrames")]
    pub fn post_attack_delay(&self) -> u8 {
        self.post_attack_delay
    }

    /// The dilation of the last step.
    pub fn dilation(&self) -> Dilation {
        self.dilation
    }

    /// The animation clock, from which the next step takes its pose.
    pub fn animation(&self) -> DilatedTime {
        self.animation
    }

    /// The palette tween.
    pub fn palette(&self) -> &PaletteTween {
        &self.palette
    }

    /// Trace slots and trails.
    pub fn traces(&self) -> &TraceManager {
        &self.traces
    }

    /// Life left in this round.
    pub fn life(&self) -> f32 {
        self.life
    }

    /// Rounds won.
    pub fn wins(&self) -> u32 {
        self.wins
    }

    /// Whether a toggle is on.
    pub fn is_on(&self, toggle: Toggle) -> bool {
        self.toggles[toggle as usize]
    }
}
