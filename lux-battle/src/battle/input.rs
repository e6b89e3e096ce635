use lux_audio_sim::{DramaticTrigger, GroundMaterial, PartsBreak, PartsEvent, RankedPool};
use lux_core::{CueId, Dilation, OutOfRange, Side};
use lux_moves::{ContactRule, Pad};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Axis, Toggle};
use crate::command_text::CommandText;
use crate::content::Content;
use crate::move_key::MoveKey;

/// What a replay records: something that happens to the battle on a frame.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(tag = "do"))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant explains its fields")]
#[non_exhaustive]
pub enum Input {
    /// Starts a move, by name or by its id in the side's movelist, in place of the running one.
    Play {
        side: Side,
        #[serde(rename = "move", with = "move_text")]
        #[cfg_attr(feature = "schema", schemars(with = "String", extend("type" = ["string", "integer"])))]
        key: MoveKey,
    },
    /// Stops the running move.
    Stop { side: Side },
    /// Sets a fighter's own time scale.
    Dilation { side: Side, scale: Dilation },
    /// Stops a fighter for the next `frames` steps.
    Hitstop { side: Side, frames: u32 },
    /// Sets or clears the engine's freeze byte.
    VmFreeze { on: bool },
    /// Gives one side exclusive time or, without a side, ends it.
    ExclusiveTime { side: Option<Side> },
    /// Sets those of a fighter's dilation inputs that are given.
    FighterTiming { side: Side, state: Option<i32>, mode_cell: Option<i32>, slow_motion: Option<bool> },
    /// Sets those of the battle's dilation factors that are given.
    TimeFactors { blend_weight: Option<Dilation>, base_alpha: Option<Dilation>, cap: Option<Dilation> },
    /// Opens or closes the host's gate over a fighter's trace slots.
    TraceGate { side: Side, open: bool },
    /// Shows or hides a fighter's trails.
    TraceVisible { side: Side, on: bool },
    /// Takes life from `side`.
    Damage {
        side: Side,
        #[serde(deserialize_with = "not_negative")]
        amount: f32,
    },
    /// Sets one of the function library's toggles for a fighter.
    Toggle { side: Side, name: Toggle, on: bool },
    /// Holds an axis at a value until it is given another.
    Axis { axis: Axis, value: f32 },
    /// Forces one axis to 0 or, without an axis, all of them.
    AxisInhibit { axis: Option<Axis>, on: bool },
    /// Asks for a flavour line from a pool. `audio_seed` decides which.
    RankedVoice { side: Side, pool: RankedPool },
    /// Tells the story persona of an event. A line's threshold is compared with `value`.
    DramaticTrigger {
        trigger: DramaticTrigger,
        side: Option<Side>,
        #[serde(default)]
        value: i32,
    },
    /// Asks for the cinematic line of a pose.
    Enshutsu {
        side: Side,
        pose: u32,
        #[serde(default)]
        anim_type: u32,
    },
    /// Asks for a line in a created fighter's voice.
    CreationVoice { side: Side, cue: CueId },
    /// Sounds the costume parts that answer to a motion.
    PartSound { side: Side, on: PartsEvent },
    /// Breaks a layer of the costume.
    PartBreak { side: Side, on: PartsBreak },
    /// Sounds a step or a landing on a material.
    Foley { side: Side, material: GroundMaterial, on: PartsEvent },
    /// Starts or stops the stage's background sounds.
    Ambience { on: bool },
    /// Holds one state of the pad, such as "3B", "B+G" or "5", until the next.
    Pad {
        side: Side,
        #[cfg_attr(feature = "schema", schemars(with = "String", extend("type" = ["string", "integer"])))]
        keys: Pad,
    },
    /// Presses a whole command, such as "AAB", timed for a fighter who stands idle, and then lets go.
    Command {
        side: Side,
        #[cfg_attr(feature = "schema", schemars(with = "String", extend("type" = ["string", "integer"])))]
        notation: CommandText,
    },
    /// Says how this side's attacks end from now on.
    Contact { side: Side, result: ContactRule },
}

impl Content {
    /// Does ahead of time what a step would have to do for this input: it times a command. A host calls
    /// this for each input that it is given.
    #[inline]
    pub fn prepare(&self, input: &Input) {
        if let Input::Command { side, notation } = *input {
            self.presses(side, notation);
        }
    }
}

impl Input {
    /// The side that it is about, if any. Online, it reaches the other side's machine late.
    pub const fn side(&self) -> Option<Side> {
        match *self {
            Self::Play { side, .. }
            | Self::Stop { side }
            | Self::Dilation { side, .. }
            | Self::Hitstop { side, .. }
            | Self::FighterTiming { side, .. }
            | Self::TraceGate { side, .. }
            | Self::TraceVisible { side, .. }
            | Self::Damage { side, .. }
            | Self::Toggle { side, .. }
            | Self::RankedVoice { side, .. }
            | Self::Enshutsu { side, .. }
            | Self::CreationVoice { side, .. }
            | Self::PartSound { side, .. }
            | Self::PartBreak { side, .. }
            | Self::Foley { side, .. }
            | Self::Pad { side, .. }
            | Self::Command { side, .. }
            | Self::Contact { side, .. } => Some(side),
            Self::ExclusiveTime { side } | Self::DramaticTrigger { side, .. } => side,
            Self::VmFreeze { .. }
            | Self::TimeFactors { .. }
            | Self::Axis { .. }
            | Self::AxisInhibit { .. }
            | Self::Ambience { .. } => None,
        }
    }
}

/// A move as text: its name, its id, or its key as it prints.
mod move_text {
    use serde::{Deserializer, Serializer};

    use crate::move_key::MoveKey;

    pub fn serialize<S: Serializer>(key: &MoveKey, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(key)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<MoveKey, D::Error> {
        lux_core::names::from_text(deserializer, "a move's name or id, as text")
    }
}

fn not_negative<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    OutOfRange::check_from(0.0, f32::deserialize(deserializer)?).map_err(de::Error::custom)
}
