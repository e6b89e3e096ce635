//! A move file made ready for a fight, with what its scripts say as a whole.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use lux_core::{Character, CueId};

use crate::disassembly::Instruction;
use crate::effects::{START_SUSTAINED, STOP_SUSTAINED, STOP_VISUAL};
use crate::file::MoveFile;
use crate::instruction::Op;
use crate::move_id::MoveId;
use crate::tuned::pool::Pool;

/// The moves that are a fighter's own. Those around them are alike in every file.
pub const OWN_MOVES: Range<MoveId> = MoveId(0x100)..MoveId(0x1000);
const IS_CHARACTER: u16 = 0x11;

/// A move file that a fighter can play.
#[derive(Debug, Clone)]
pub struct Moveset {
    file: MoveFile,
    sustained: Vec<CueId>,
    stopped_visuals: Vec<u16>,
    character: Option<Character>,
    tuned: Option<Pool>,
}

impl Moveset {
    /// Reads every script once.
    pub fn new(file: MoveFile) -> Self {
        let [mut started, mut stopped, mut visuals] = [const { BTreeSet::new() }; 3];
        let mut mentions = BTreeMap::<u16, usize>::new();
        each_constant_call(&file, |id, function, number, argument| match (function, number.cast_signed()) {
            (0x02 | 0x03, START_SUSTAINED) => _ = started.insert(argument),
            (0x02 | 0x03, STOP_SUSTAINED) => _ = stopped.insert(argument),
            (0x02 | 0x03, STOP_VISUAL) => _ = visuals.insert(argument),
            (0x00 | 0x01, _) if number == IS_CHARACTER && OWN_MOVES.contains(&id) => {
                *mentions.entry(argument).or_default() += 1;
            }
            _ => {}
        });
        let most_mentioned = mentions.into_iter().max_by_key(|(_, count)| *count);
        Self {
            file,
            sustained: started.intersection(&stopped).map(|cue| CueId((*cue).into())).collect(),
            stopped_visuals: visuals.into_iter().collect(),
            character: most_mentioned.and_then(|(id, _)| Character::from_id(id)),
            tuned: Some(Pool::new()),
        }
    }

    /// The same moves for the plain interpreter alone, which is slower and gives the same results.
    /// It is what the tuned one is tested and measured against.
    #[must_use]
    pub fn plain(self) -> Self {
        Self { tuned: None, ..self }
    }

    pub(crate) fn tuned(&self) -> Option<&Pool> {
        self.tuned.as_ref()
    }

    /// The file.
    pub fn file(&self) -> &MoveFile {
        &self.file
    }

    /// The sounds that play until they are stopped: some script starts each with effect 0x7E6, and
    /// some script stops it. In order.
    pub fn sustained_sounds(&self) -> &[CueId] {
        &self.sustained
    }

    /// The visual effects that some script stops, in order. Any other ends by itself.
    pub fn stopped_visuals(&self) -> &[u16] {
        &self.stopped_visuals
    }

    /// The fighter whom the file's own moves ask about most, which is whose file it seems to be.
    pub fn character(&self) -> Option<Character> {
        self.character
    }
}

/// Hands on the script, function and first two arguments of each call where those are constants.
fn each_constant_call(file: &MoveFile, mut take: impl FnMut(MoveId, u8, u16, u16)) {
    let mut starts: Vec<_> =
        file.script_ids().filter_map(|id| Some((file.slot(id)?.script()?, id))).collect();
    starts.sort_unstable();
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([usize::MAX]);
    let mut stack = Vec::new();
    for (&(start, id), end) in starts.iter().zip(ends) {
        let code = file.bytes().get(start..end.min(file.bytes().len())).unwrap_or_default();
        stack.clear();
        for it in std::iter::successors(Instruction::read(code, 0), |it| Instruction::read(code, it.end())) {
            let pops = match (it.op(), it.operand.map(u16::to_be_bytes)) {
                (Op::Call, Some([function, count])) => {
                    let first = stack.len().checked_sub(count.into());
                    if let Some([Some(number), Some(argument), ..]) = first.map(|first| &stack[first..]) {
                        take(id, function, *number, *argument);
                    }
                    count.into()
                }
                (Op::Binary(_), _) => 2,
                (Op::JumpIf { .. } | Op::Store | Op::Update(_) | Op::Negate | Op::Not | Op::Pop, _) => 1,
                _ => 0,
            };
            stack.truncate(stack.len().saturating_sub(pops));
            if it.pushes() {
                stack.push(it.operand.filter(|_| it.op() == Op::Constant));
            }
        }
    }
}
