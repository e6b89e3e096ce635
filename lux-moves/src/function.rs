//! The numbers of the functions that scripts call.

use crate::live::lane::LaneId;
use crate::machine::RUN_SCRIPT;

pub const ASK: [u8; 2] = [0x00, 0x01];
pub const PERFORM: [u8; 2] = [0x02, 0x03];
pub const SET_FLAG: u8 = 0x09;
pub const CLEAR_FLAG: u8 = 0x0A;
pub const SET_CELL: u8 = 0x14;
pub const TEST_FRAME: u8 = 0x25;
/// The functions that may run a script: an exit run, an entry run, or one that they name.
pub const RUN_SCRIPTS: [u8; 3] = [0x10, 0x15, 0x16];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Ask,
    Perform,
    Request(LaneId),
    SetFlag(bool),
    Run,
    EndAction,
    SetCell,
    RunHoldingBack,
    Release,
    Schedule,
    DropHeld,
    Draw,
    TestFrame,
    SelectVariant,
    /// One that Lux does not model.
    Other,
}

impl Function {
    #[inline(always)]
    pub fn of(number: u8) -> Self {
        match number {
            0x00 | 0x01 => Self::Ask,
            0x02 | 0x03 => Self::Perform,
            0x06 => Self::Request(LaneId::Stance),
            0x07 => Self::Request(LaneId::Action),
            0x08 => Self::Request(LaneId::Extra),
            SET_FLAG | CLEAR_FLAG => Self::SetFlag(number == SET_FLAG),
            RUN_SCRIPT => Self::Run,
            0x10 => Self::EndAction,
            SET_CELL => Self::SetCell,
            0x15 => Self::RunHoldingBack,
            0x16 => Self::Release,
            0x19 => Self::Schedule,
            0x1A => Self::DropHeld,
            0x23 => Self::Draw,
            TEST_FRAME => Self::TestFrame,
            0x26 => Self::SelectVariant,
            _ => Self::Other,
        }
    }
}
