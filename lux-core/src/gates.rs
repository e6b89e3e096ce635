use std::sync::atomic::{AtomicI32, Ordering};

use serde::{Deserialize, Serialize};

crate::named_enum! {
    /// A hook that returns at once while the policy slot is 0. A whole freeze needs all four.
    pub enum Gate: "gate" {
        /// Stops battle steps.
        #[doc(alias = "WorldTickGate")]
        World => "world",
        /// Pins the replay master clock, which otherwise builds a backlog.
        #[doc(alias = "ReplayClockGate")]
        ReplayClock => "replay_clock",
        /// Stops the round timer, the replay cursor and the axis buffer.
        #[doc(alias = "ActorTickGate")]
        Actor => "actor",
        /// Forces dilation to 0, which stops animation in a replay.
        #[doc(alias = "TimeDilationGate")]
        Dilation => "dilation",
    }
}

impl Gate {
    /// Where a mod installs this gate, as virtual addresses. [`symbols`](crate::symbols) says what each is.
    pub const fn sites(self) -> &'static [u64] {
        match self {
            Self::World => &[0x1_402D_BC60],
            Self::ReplayClock => &[0x1_403E_1FC0 + 0x2A, 0x1_403E_2000 + 0x33],
            Self::Actor => &[
                0x1_403F_8410,
                0x1_403F_BDF0,
                0x1_403F_BF30,
                0x1_4043_7590,
                0x1_403D_0590,
                0x1_4048_65B0,
                0x1_4048_6C60,
            ],
            Self::Dilation => &[0x1_4030_A8C0],
        }
    }
}

bitflags::bitflags! {
    /// A set of [`Gate`]s.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Gates: u8 {
        /// [`Gate::World`].
        const WORLD = 1 << Gate::World as u8;
        /// [`Gate::ReplayClock`].
        const REPLAY_CLOCK = 1 << Gate::ReplayClock as u8;
        /// [`Gate::Actor`].
        const ACTOR = 1 << Gate::Actor as u8;
        /// [`Gate::Dilation`].
        const DILATION = 1 << Gate::Dilation as u8;
    }
}

impl Gates {
    /// The gates in the set.
    pub fn gates(self) -> impl Iterator<Item = Gate> + Clone {
        Gate::ALL.into_iter().filter(move |&gate| self.contains(gate.into()))
    }
}

impl From<Gate> for Gates {
    fn from(gate: Gate) -> Self {
        Self::from_bits_retain(1 << gate as u8)
    }
}

impl FromIterator<Gate> for Gates {
    fn from_iter<I: IntoIterator<Item = Gate>>(gates: I) -> Self {
        gates.into_iter().map(Self::from).collect()
    }
}

crate::named_enum! {
    /// A reason for the engine's pause, which holds while any is set.
    #[derive(Default)]
    pub enum PauseType: "pause type" {
        #[default]
        User => "user",
        Sync => "sync",
        Tutorial => "tutorial",
        FightRequest => "fight_request",
    }
}

crate::named_enum! {
    /// A handler that the engine keeps ticking while paused. It does not tick these under the gates
    /// or the freeze byte.
    #[doc(alias = "OnBattleTickWhenPaused")]
    pub enum PauseHandler: "pause handler" {
        CommonInput => "common_input",
        PauseController => "pause_controller",
        FrameInput => "frame_input",
        FrameInputLog => "frame_input_log",
        TutorialManager => "tutorial_manager",
        Sound => "sound",
    }
}

/// A view of the number that the four gates share: 0 is frozen, and a positive number is step credits.
///
/// The caller owns the atomic, so trampolines can read it raw and another thread can add credits.
/// A negative number lets the game run without using credits.
#[derive(Debug, Clone, Copy)]
pub struct PolicySlot<'a>(pub &'a AtomicI32);

impl PolicySlot<'_> {
    /// The present value.
    pub fn get(self) -> i32 {
        self.0.load(Ordering::Acquire)
    }

    /// Drops all credits, so that installed gates hold.
    pub fn clear(self) {
        self.0.store(0, Ordering::Release);
    }

    /// Lets `count` more ticks step.
    pub fn add_credits(self, count: u32) {
        self.0.update(Ordering::AcqRel, Ordering::Acquire, |slot| slot.max(0).saturating_add_unsigned(count));
    }

    /// Uses one credit, unless another thread has cleared them since.
    pub(crate) fn take_credit(self) {
        self.0.update(Ordering::AcqRel, Ordering::Acquire, |slot| slot - i32::from(slot > 0));
    }
}
