//! What a mod does to the emulator's host.

use std::mem::MaybeUninit;

use lux_core::{PauseType, Side};
use lux_emu::Tool;
use lux_emu::limits::MAX_TICKS;

use super::LuxEmulator;
use super::command::LuxCommand;
use crate::gates::gate_set;
use crate::status::{LuxError, LuxStatus, Outcome, explain, guard, known, need};

/// A tool action that needs one value at most, and what that is. `lux_emulator_apply_tool` takes any tool.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxTool {
    /// Installs exactly the gates of these `LUX_GATE_` bits, and clears step credits.
    Freeze,
    /// Adds this many step credits.
    Step,
    /// Removes all gates. It has no value.
    Resume,
    /// Sets this `LuxPauseType`.
    Pause,
    /// Clears this `LuxPauseType`.
    Unpause,
    /// Skips this many frames before the next live one: 16,000,000 at most.
    FastForward,
    /// Reruns this many frames before the next live one.
    Rollback,
    /// Goes back this many frames, and revisits them one by one.
    Rewind,
    /// Mutes this `LuxSide`.
    Mute,
    /// Unmutes this `LuxSide`.
    Unmute,
}

const TOOLS: [LuxTool; LuxTool::Unmute as usize + 1] = {
    use LuxTool::*;
    [Freeze, Step, Resume, Pause, Unpause, FastForward, Rollback, Rewind, Mute, Unmute]
};

/// Takes a `LuxTool` action as the first thing in the next tick. A rollback or a rewind goes back as far
/// as the scenario's `window` allows, and an `ignored` event says if it was cut short.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_tool(emulator: Option<&mut LuxEmulator>, tool: u32, value: u32) -> LuxStatus {
    guard(|| {
        let handle = need(emulator)?;
        let tool = match *known(TOOLS.get(tool as usize))? {
            LuxTool::Freeze => Tool::Freeze { gates: gate_set(value)? },
            LuxTool::Step => Tool::Step { count: value },
            LuxTool::Resume => Tool::Resume,
            tool @ (LuxTool::Pause | LuxTool::Unpause) => {
                Tool::Pause { on: tool == LuxTool::Pause, kind: known(PauseType::from_index(value))? }
            }
            LuxTool::FastForward => Tool::FastForward { frames: value },
            LuxTool::Rollback => Tool::Rollback { frames: value },
            LuxTool::Rewind => Tool::Rewind { frames: value },
            tool @ (LuxTool::Mute | LuxTool::Unmute) => {
                Tool::Mute { on: tool == LuxTool::Mute, side: known(Side::from_index(value))? }
            }
        };
        handle.apply(tool)
    })
}

/// The same for any tool, such as `duck` with a `bus`. Allocates if it fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_emulator_apply_tool(
    emulator: Option<&mut LuxEmulator>,
    tool: Option<&LuxCommand>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    // SAFETY: the header's rule for pointers.
    explain(error, || Ok(need(emulator)?.apply(unsafe { need(tool)?.read() }?)?))
}

impl LuxEmulator {
    fn apply(&mut self, tool: Tool) -> Outcome {
        let room = MAX_TICKS.saturating_sub(self.emulator.governor().steps_owed());
        if matches!(tool, Tool::FastForward { frames } if frames > room) {
            return Err(LuxStatus::OutOfRange);
        }
        self.emulator.apply_tool(tool, self.log.reopen());
        Ok(())
    }
}
