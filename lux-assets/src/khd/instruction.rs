//! The encoding of script instructions, and their arithmetic.

use super::Fault;

const PUSH_BIT: u8 = 0x80;

/// An operation on two values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Binary {
    /// Scripts compute in 32 bits, where their 16-bit values cannot overflow, and keep the low half.
    #[inline(always)]
    pub fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left.checked_div(right).unwrap_or(0),
            Self::Remainder => left.checked_rem(right).unwrap_or(0),
            Self::And => left & right,
            Self::Or => left | right,
            Self::ShiftLeft => left.wrapping_shl(right.cast_unsigned()),
            Self::ShiftRight => left.wrapping_shr(right.cast_unsigned()),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::LessOrEqual => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::GreaterOrEqual => (left >= right).into(),
        }
    }
}

/// What an instruction does. A jump's target counts from the start of its script.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Nothing,
    /// Returns a popped value or 0; with `unwinds`, from every calling script too.
    Return {
        pops: bool,
        unwinds: bool,
    },
    Jump(u16),
    JumpIf {
        zero: bool,
        target: u16,
    },
    Constant(i16),
    Load(u16),
    /// Loads a variable, and then adds to it.
    LoadAndAdd(u16, i16),
    Store(u16),
    /// Pops a value into a variable through an operation.
    Update(u16, Binary),
    Binary(Binary),
    Negate,
    Not,
    Call {
        function: u8,
        arguments: u8,
    },
    Push,
    Pop,
}

#[derive(Debug, Clone, Copy)]
pub struct Instruction {
    pub op: Op,
    /// Whether the accumulator is pushed afterwards.
    pub pushes: bool,
    /// In bytes.
    pub size: usize,
}

impl Instruction {
    #[inline(always)]
    pub fn decode(bytes: &[u8], offset: usize) -> Result<Self, Fault> {
        use Binary::*;
        const ARITHMETIC: [Binary; 5] = [Add, Subtract, Multiply, Divide, Remainder];
        const COMPARISONS: [Binary; 6] = [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual];

        let (&byte, rest) = bytes.get(offset..).and_then(<[u8]>::split_first).ok_or(Fault::ScriptOutside)?;
        let opcode = byte & !PUSH_BIT;
        let mut size = 1;
        let mut operand = || {
            size = 3;
            rest.first_chunk().copied().map(u16::from_be_bytes).ok_or(Fault::ScriptOutside)
        };
        let op = match opcode {
            0x00 | 0x2B..=0x3C => Op::Nothing,
            0x01 => operand().map(|_| Op::Nothing)?,
            0x02 | 0x05..=0x08 => Op::Return { pops: matches!(opcode, 0x05 | 0x07), unwinds: opcode >= 0x07 },
            0x03 | 0x04 | 0x2A => Op::Jump(operand()?),
            0x09 | 0x0B => Op::Constant(operand()?.cast_signed()),
            0x0A => Op::Load(operand()?),
            0x0C..=0x10 => Op::Binary(ARITHMETIC[usize::from(opcode - 0x0C)]),
            0x11 => Op::Negate,
            0x12 => Op::LoadAndAdd(operand()?, 1),
            0x13 => Op::LoadAndAdd(operand()?, -1),
            0x14 => Op::Binary(And),
            0x15 => Op::Binary(Or),
            0x16 => Op::Not,
            0x17 => Op::Binary(ShiftLeft),
            0x18 => Op::Binary(ShiftRight),
            0x19 => Op::Store(operand()?),
            0x1A..=0x1E => Op::Update(operand()?, ARITHMETIC[usize::from(opcode - 0x1A)]),
            0x1F..=0x24 => Op::Binary(COMPARISONS[usize::from(opcode - 0x1F)]),
            0x25 => {
                let [function, arguments] = operand()?.to_be_bytes();
                Op::Call { function, arguments }
            }
            0x26 => Op::Push,
            0x27 => Op::Pop,
            0x28 | 0x29 => Op::JumpIf { zero: opcode == 0x28, target: operand()? },
            _ => return Err(Fault::UnknownOpcode(byte)),
        };
        Ok(Self { op, pushes: byte & PUSH_BIT != 0, size })
    }
}
