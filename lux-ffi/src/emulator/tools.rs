//! What a mod does to the emulator's host.

use lux_core::{PauseType, Side};
use lux_emu::Tool;
use lux_emu::limits::MAX_TICKS;

use super::LuxEmulator;
use crate::LuxStatus;
use crate::gates::gate_set;
use crate::status::{guard, known, need};

/// A tool action, and what its value is.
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
        let LuxEmulator { emulator, log } = need(emulator)?;
        let tool = match *known(TOOLS.get(tool as usize))? {
            LuxTool::Freeze => Tool::Freeze { gates: gate_set(value)? },
            LuxTool::Step => Tool::Step { count: value },
            LuxTool::Resume => Tool::Resume,
            tool @ (LuxTool::Pause | LuxTool::Unpause) => {
                Tool::Pause { on: tool == LuxTool::Pause, kind: known(PauseType::from_index(value))? }
            }
            LuxTool::FastForward if value > MAX_TICKS.saturating_sub(emulator.governor().steps_owed()) => {
                return Err(LuxStatus::OutOfRange);
            }
            LuxTool::FastForward => Tool::FastForward { frames: value },
            LuxTool::Rollback => Tool::Rollback { frames: value },
            LuxTool::Rewind => Tool::Rewind { frames: value },
            tool @ (LuxTool::Mute | LuxTool::Unmute) => {
                Tool::Mute { on: tool == LuxTool::Mute, side: known(Side::from_index(value))? }
            }
        };
        emulator.apply_tool(tool, log.reopen());
        Ok(())
    })
}
