//! A move file made ready for a fight, with what its scripts say as a whole.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use lux_core::{Character, CueId};

use crate::disassembly;
use crate::effects::{START_SUSTAINED, STOP_SUSTAINED, STOP_VISUAL};
use crate::file::MoveFile;
use crate::function::Function;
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
        disassembly::each_call(&file, |id, function, words| {
            let [Some(number), Some(argument), ..] = *words else { return };
            match (function, number.cast_signed()) {
                (Function::Perform, START_SUSTAINED) => _ = started.insert(argument),
                (Function::Perform, STOP_SUSTAINED) => _ = stopped.insert(argument),
                (Function::Perform, STOP_VISUAL) => _ = visuals.insert(argument),
                (Function::Ask, _) if number == IS_CHARACTER && OWN_MOVES.contains(&id) => {
                    *mentions.entry(argument).or_default() += 1;
                }
                _ => {}
            }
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
