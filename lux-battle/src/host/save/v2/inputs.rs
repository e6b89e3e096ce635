//! The host's inputs in version 2. A `u32` stands for an enum without fields, by its variant's place.

use lux_core::{Frame, Side};
use serde::{Deserialize, Serialize};

use crate::battle as live;
use crate::host::inputs::{self, SavedInputs, Source};
use crate::host::save::state::through_serde;

#[derive(Serialize, Deserialize)]
pub(super) struct Inputs {
    held: Vec<Held>,
    unconfirmed: u32,
    corrected: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Held {
    frame: u32,
    source: u32,
    input: Input,
}

#[derive(Serialize, Deserialize)]
enum Input {
    Play { side: u32, key: String },
    Stop { side: u32 },
    Dilation { side: u32, scale: f32 },
    Hitstop { side: u32, frames: u32 },
    VmFreeze { on: bool },
    ExclusiveTime { side: Option<u32> },
    FighterTiming { side: u32, state: Option<i32>, mode_cell: Option<i32>, slow_motion: Option<bool> },
    TimeFactors { blend_weight: Option<f32>, base_alpha: Option<f32>, cap: Option<f32> },
    TraceGate { side: u32, open: bool },
    TraceVisible { side: u32, on: bool },
    Damage { side: u32, amount: f32 },
    Toggle { side: u32, name: u32, on: bool },
    Axis { axis: u8, value: f32 },
    AxisInhibit { axis: Option<u8>, on: bool },
    RankedVoice { side: u32, pool: u32 },
    DramaticTrigger { trigger: u32, side: Option<u32>, value: i32 },
    Enshutsu { side: u32, pose: u32, anim_type: u32 },
    CreationVoice { side: u32, cue: u32 },
    PartSound { side: u32, on: u32 },
    PartBreak { side: u32, on: u32 },
    Foley { side: u32, material: u32, on: u32 },
    Ambience { on: bool },
    Pad { side: u32, keys: u8 },
    Command { side: u32, notation: String },
    Contact { side: u32, result: u32 },
}

impl Inputs {
    pub(super) fn freeze(inputs: &inputs::Inputs) -> Option<Self> {
        let held = inputs.held.iter().map(|inputs::Held { frame, source, input }| {
            Some(Held { frame: frame.0, source: source.0, input: through_serde(input)? })
        });
        Some(Self {
            held: held.collect::<Option<_>>()?,
            unconfirmed: inputs.unconfirmed.0,
            corrected: inputs.corrected.map(|frame| frame.0),
        })
    }

    pub(super) fn migrate(self) -> Option<SavedInputs> {
        let held = self.held.into_iter().map(|Held { frame, source, input }| {
            let input = match input {
                // A host holds any amount, and it is the step that ignores a wrong one.
                Input::Damage { side, amount } => {
                    live::Input::Damage { side: Side::from_index(side)?, amount }
                }
                _ => through_serde(&input)?,
            };
            Some(inputs::Held { frame: Frame(frame), source: Source(source), input })
        });
        Some(SavedInputs {
            held: held.collect::<Option<_>>()?,
            unconfirmed: Frame(self.unconfirmed),
            corrected: self.corrected.map(Frame),
        })
    }
}
