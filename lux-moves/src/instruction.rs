//! The encoding of script instructions, and their arithmetic.

/// In an instruction's first byte: push the accumulator afterwards.
pub const PUSH_BIT: u8 = 0x80;

/// An operation on two values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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
    pub fn is_comparison(self) -> bool {
        use Binary::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    /// The result as a script holds it.
    #[inline(always)]
    pub fn of(self, left: i16, right: i16) -> i16 {
        self.apply(left.into(), right.into()) as i16
    }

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

/// What an instruction does. A variable, a constant, a function or a jump's target is in the operand
/// that follows it, and a target counts from the start of the script.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Op {
    Nothing,
    SkipOperand,
    /// Returns a popped value or 0; with `unwinds`, from every calling script too.
    Return {
        pops: bool,
        unwinds: bool,
    },
    Jump,
    JumpIf {
        zero: bool,
    },
    Constant,
    Load,
    /// Loads a variable, and then adds to it.
    LoadAndAdd(i8),
    Store,
    /// Pops a value into a variable through an operation.
    Update(Binary),
    Binary(Binary),
    Negate,
    Not,
    Call,
    Push,
    Pop,
    Unknown,
}

impl Op {
    #[inline(always)]
    pub fn of(byte: u8) -> &'static Self {
        static TABLE: [Op; 256] = {
            let (mut table, mut byte) = ([Op::Unknown; 256], 0);
            while byte < table.len() {
                table[byte] = Op::decode(byte & !(PUSH_BIT as usize));
                byte += 1;
            }
            table
        };
        &TABLE[usize::from(byte)]
    }

    const fn decode(opcode: usize) -> Self {
        use Binary::*;
        const ARITHMETIC: [Binary; 5] = [Add, Subtract, Multiply, Divide, Remainder];
        const COMPARISONS: [Binary; 6] = [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual];
        match opcode {
            0x00 | 0x2B..=0x3C => Self::Nothing,
            0x01 => Self::SkipOperand,
            0x02 | 0x05..=0x08 => {
                Self::Return { pops: matches!(opcode, 0x05 | 0x07), unwinds: opcode >= 0x07 }
            }
            0x03 | 0x04 | 0x2A => Self::Jump,
            0x09 | 0x0B => Self::Constant,
            0x0A => Self::Load,
            0x0C..=0x10 => Self::Binary(ARITHMETIC[opcode - 0x0C]),
            0x11 => Self::Negate,
            0x12 => Self::LoadAndAdd(1),
            0x13 => Self::LoadAndAdd(-1),
            0x14 => Self::Binary(And),
            0x15 => Self::Binary(Or),
            0x16 => Self::Not,
            0x17 => Self::Binary(ShiftLeft),
            0x18 => Self::Binary(ShiftRight),
            0x19 => Self::Store,
            0x1A..=0x1E => Self::Update(ARITHMETIC[opcode - 0x1A]),
            0x1F..=0x24 => Self::Binary(COMPARISONS[opcode - 0x1F]),
            0x25 => Self::Call,
            0x26 => Self::Push,
            0x27 => Self::Pop,
            0x28 | 0x29 => Self::JumpIf { zero: opcode == 0x28 },
            _ => Self::Unknown,
        }
    }

    pub fn has_operand(self) -> bool {
        use Op::*;
        matches!(
            self,
            SkipOperand | Jump | JumpIf { .. } | Constant | Load | LoadAndAdd(_) | Store | Update(_) | Call
        )
    }
}

/// Takes an operand off the front of `code`, unless the file ends first.
#[inline(always)]
pub fn take_operand(code: &mut &[u8]) -> Option<u16> {
    let (operand, rest) = code.split_first_chunk()?;
    *code = rest;
    Some(u16::from_be_bytes(*operand))
}
