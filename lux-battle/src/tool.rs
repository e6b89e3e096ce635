use lux_audio_sim::Bus;
use lux_core::{Gate, Gates, Governor, PauseType, PolicySlot, Side};
use serde::{Deserialize, Deserializer};

/// What a mod does to the host.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(tag = "do"))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Tool {
    /// Installs exactly these gates and clears step credits.
    Freeze {
        /// By default all four.
        #[serde(default = "Gates::all", deserialize_with = "gate_list")]
        #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<Gate>>", !default))]
        gates: Gates,
    },
    /// Adds step credits. A tick with a credit ignores gates and pause.
    Step {
        /// By default 1.
        #[serde(default = "one")]
        count: u32,
    },
    /// Removes all gates and clears step credits.
    Resume,
    /// Sets or clears one type of the engine's pause.
    Pause {
        /// Whether to set it.
        on: bool,
        /// By default `user`.
        #[serde(default, rename = "type")]
        kind: PauseType,
    },
    /// Runs skipped steps before the next live one.
    FastForward {
        /// How many.
        frames: u32,
    },
    /// Reruns the latest frames before the next live one.
    Rollback {
        /// How many.
        frames: u32,
    },
    /// Goes back, and revisits the frames from there one by one.
    Rewind {
        /// How far.
        frames: u32,
    },
    /// Sets or clears a fighter's force-mute bit.
    Mute {
        /// The fighter.
        side: Side,
        /// Whether to mute.
        on: bool,
    },
    /// Writes all of a fighter's audio bits.
    AudioBits {
        /// The fighter.
        side: Side,
        /// The sum of 1 for should-play, 2 for force-active, 4 for force-mute and 8 for always-active.
        bits: u32,
    },
    /// Switches a fighter's audio component, which starts on.
    AudioComponent {
        /// The fighter.
        side: Side,
        /// Whether it is active.
        on: bool,
    },
    /// Sets off the ducking rows of a source bus, as a cue on that bus would.
    Duck {
        /// The source bus.
        bus: Bus,
    },
}

impl Tool {
    /// Does its part, if it has one, in deciding how many steps a tick runs. With this a caller can
    /// work out a run's pace without a battle.
    pub fn pace(self, governor: &mut Governor, slot: PolicySlot<'_>) {
        match self {
            Self::Freeze { gates } => governor.freeze(gates, slot),
            Self::Step { count } => slot.add_credits(count),
            Self::Resume => governor.resume(slot),
            Self::Pause { on, kind } => governor.set_pause(kind, on),
            Self::FastForward { frames } => governor.fast_forward(frames),
            _ => {}
        }
    }

    /// Whether it sets one of a fighter's sound switches, which a saved state does not hold.
    pub fn is_sound_switch(self) -> bool {
        matches!(self, Self::Mute { .. } | Self::AudioBits { .. } | Self::AudioComponent { .. })
    }
}

fn one() -> u32 {
    1
}

fn gate_list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Gates, D::Error> {
    Ok(Vec::<Gate>::deserialize(deserializer)?.into_iter().collect())
}
