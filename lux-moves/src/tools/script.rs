//! A script as assembly, with each call in words.

use serde::Serialize;

use super::subject::{Subject, SubjectError};
use crate::disassembly::{self, Instruction};
use crate::error::MoveError;
use crate::function::Function;
use crate::move_id::MoveId;
use crate::survey::names;
use crate::survey::outline::Survey;

/// One instruction of a script.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The move or helper.
    #[serde(rename = "move")]
    pub id: MoveId,
    /// Where it is in the file, for a hex editor.
    pub file_offset: usize,
    /// Its bytes, in hex.
    pub bytes: String,
    /// Its offset in the script, which jumps count by, and what it does.
    pub text: String,
    /// A call in words.
    pub call: Option<String>,
}

impl Survey<'_> {
    /// The reachable instructions of a move or a helper, or of each move of a command.
    pub fn script(&self, subject: &Subject) -> Result<Vec<Line>, SubjectError> {
        let (file, mut lines) = (self.moveset().file(), Vec::new());
        for (_, id) in subject.route(self.moveset(), self.character())? {
            let start = file.slot(id).ok_or(MoveError::Unknown(id))?.script().unwrap_or(0);
            let (instructions, first) = (file.disassemble(id), lines.len());
            lines.extend(instructions.iter().map(|it| Line {
                id,
                file_offset: start + it.offset,
                bytes: hex(*it),
                text: it.to_string(),
                call: None,
            }));
            disassembly::calls_in(instructions.iter().copied(), |index, function, words| {
                lines[first + index].call = Some(describe(function, words));
            });
        }
        Ok(lines)
    }
}

fn hex(Instruction { opcode, operand, .. }: Instruction) -> String {
    let operand = operand.map(u16::to_be_bytes).map(|[high, low]| format!(" {high:02x} {low:02x}"));
    format!("{opcode:02x}{}", operand.unwrap_or_default())
}

/// A call with its arguments, of which those that are worked out are `?`.
pub(super) fn describe(function: Function, words: &[Option<u16>]) -> String {
    let first = words.first().copied().flatten();
    let (verb, name) = match function {
        Function::Ask => ("question", first.and_then(names::question)),
        Function::Perform => ("effect", first.and_then(names::effect)),
        Function::Request(_) => ("go to move", None),
        Function::SetFlag(true) => ("set flag", None),
        Function::SetFlag(false) => ("clear flag", None),
        Function::Run => ("run script", None),
        Function::EndAction => ("end lane 1", None),
        Function::SetCell => ("set cell", None),
        Function::RunHoldingBack => ("run script", Some("its transition is held back")),
        Function::Release => ("release the held transition", None),
        Function::Schedule => ("schedule for frame", None),
        Function::DropHeld => ("drop the held transition", None),
        Function::Draw => ("draw up to", None),
        Function::TestFrame => ("test frame", None),
        Function::SelectVariant => ("pick attack", None),
        Function::Other => ("function with", None),
    };
    let counts = matches!(function, Function::TestFrame | Function::Draw);
    let word = |word: &Option<u16>| match *word {
        Some(word) if word < 10 || counts && word < 0x6000 => format!(" {word}"),
        Some(word) => format!(" {word:#x}"),
        None => " ?".into(),
    };
    let name = name.map(|name| format!(" [{name}]")).unwrap_or_default();
    format!("{verb}{}{name}", words.iter().map(word).collect::<String>())
}
