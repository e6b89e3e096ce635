use crate::limits::{MAX_DEPTH, MAX_FILE_WORK, MAX_RUN_INSTRUCTIONS, MAX_STACK, OWN_VARIABLES};
use crate::move_id::MoveId;

/// Bytes that are not a whole move file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// The signature is wrong.
    #[error("it does not start with `KH11`, so it is not a move file; give a .khd or .sc6_movelist file")]
    NotAMoveFile,
    /// The end is missing.
    #[error(
        "the file is cut off at offset {size:#x}, before the end of its {part}; copy or extract it again"
    )]
    CutOff {
        /// The bytes that are left.
        size: usize,
        /// The first part that is not whole.
        part: &'static str,
    },
    /// A bucket has more slots than its ids can name.
    #[error(
        "bucket {bucket} (offset {offset:#x}) claims {count} slots, and ids allow 4096; restore the header"
    )]
    OversizedBucket {
        /// Which of the four.
        bucket: usize,
        /// Where its count is.
        offset: usize,
        /// Its count.
        count: u16,
    },
}

/// A move that cannot be played. The file's other moves may be fine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// No slot has this id.
    #[error("the file has no move {0}; `lux moves FILE` lists its moves")]
    Unknown(MoveId),
    /// The slot holds a script that moves call.
    #[error("{0} is a helper script and not a move; `lux moves FILE` lists the moves")]
    Helper(MoveId),
    /// The move's data or script is wrong.
    #[error("move {id}, offset {offset:#x}: {fault}")]
    Broken {
        /// The move.
        id: MoveId,
        /// Where in the file; this may be in a script that the move calls.
        offset: usize,
        /// What is wrong there.
        fault: Fault,
    },
    /// A [`Survey`](crate::Survey) is past its limit, and will read no more.
    #[error(
        "the moves before {0} passed the limit of {MAX_FILE_WORK} instructions for one file; ask for one move at a time"
    )]
    FileLimit(MoveId),
}

impl MoveError {
    /// Its message, without the move.
    pub(crate) fn cause(&self) -> String {
        match self {
            Self::Broken { offset, fault, .. } => format!("offset {offset:#x}: {fault}"),
            other => other.to_string(),
        }
    }
}

/// The cause of a [`MoveError::Broken`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// This byte starts no instruction.
    #[error("unknown opcode {0:#04x}; correct the byte, or the jump that leads to it")]
    UnknownOpcode(u8),
    /// An instruction needs more values than its script has pushed.
    #[error("a pop from an empty stack; push the value first, by setting its instruction's top bit")]
    EmptyStack,
    /// See [`MAX_STACK`].
    #[error("the stack passed the limit of {MAX_STACK} values; look for a loop that pushes and never pops")]
    FullStack,
    /// This variable is past a script's own; see [`OWN_VARIABLES`].
    #[error("variable {0:#x} does not exist; a script has {OWN_VARIABLES} of its own, from 0x100 on")]
    UnknownVariable(u16),
    /// A jump to this offset, which is past the end.
    #[error("a jump to {0:#x}, outside the file; count its target from the start of the script")]
    JumpOutside(usize),
    /// The script starts or runs past the end.
    #[error("the script runs outside the file; correct its offset in the slot, or end it with a return")]
    ScriptOutside,
    /// The slot names this attack row, which is past the end.
    #[error("attack row {0} is outside the file; correct the row in the move's slot")]
    AttackOutside(u16),
    /// See [`MAX_RUN_INSTRUCTIONS`].
    #[error(
        "one run passed the limit of {MAX_RUN_INSTRUCTIONS} instructions; look for a loop that never ends"
    )]
    Endless,
    /// See [`MAX_DEPTH`].
    #[error("scripts nest past the limit of {MAX_DEPTH} levels; look for a script that calls itself")]
    TooDeep,
}

/// A fault and its offset in the file, before it is known which move to blame.
#[derive(Debug, Clone, Copy)]
pub(super) struct Located {
    pub offset: usize,
    pub fault: Fault,
}

impl Fault {
    pub(super) fn at(self, offset: usize) -> Located {
        Located { offset, fault: self }
    }
}

impl Located {
    pub fn in_move(self, id: MoveId) -> MoveError {
        MoveError::Broken { id, offset: self.offset, fault: self.fault }
    }
}
