//! Finds each move of an old file in a new one, where inserted moves may have shifted the ids.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::error::MoveError;
use crate::file::MoveFile;
use crate::instruction::Op;
use crate::move_id::MoveId;
use crate::survey::outline::{Outline, Survey};

/// Every move of a file, or why it cannot be read.
pub type Outlines = BTreeMap<MoveId, Result<Outline, MoveError>>;

/// Fails only if the file is past its limit.
pub fn read(survey: &mut Survey<'_>) -> Result<Outlines, MoveError> {
    let outlines = survey.moveset().file().move_ids().zip(survey.outlines());
    outlines
        .map(|(id, it)| if let Err(limit @ MoveError::FileLimit(_)) = it { Err(limit) } else { Ok((id, it)) })
        .collect()
}

/// Hashes of what survives a shift: a script's opcodes, its small constants, and the move's length.
fn likeness(file: &MoveFile, id: MoveId) -> [u64; 3] {
    let script = file.disassemble(id);
    let opcodes: Vec<_> = script.iter().map(|it| it.opcode).collect();
    let constants = script.iter().filter(|it| it.op() == Op::Constant).filter_map(|it| it.operand);
    let constants: Vec<_> = constants.filter(|it| *it < 0x100).collect();
    let length = file.info(id).ok().map(|info| (info.length, info.active.map(|it| (it.0, it.1))));
    [FxBuildHasher.hash_one(opcodes), FxBuildHasher.hash_one(constants), FxBuildHasher.hash_one(length)]
}

/// The new id of each old move and helper that has one. They keep their bucket and their order.
pub fn align(old: &MoveFile, new: &MoveFile) -> BTreeMap<MoveId, MoveId> {
    let mut pairs = BTreeMap::new();
    for bucket in 0..4 {
        let ids = |file: &MoveFile| file.script_ids().filter(|id| id.0 >> 12 == bucket).collect::<Vec<_>>();
        let (olds, news) = (ids(old), ids(new));
        if olds == news {
            pairs.extend(olds.into_iter().zip(news));
            continue;
        }
        let likenesses = |file, ids: &[MoveId]| ids.iter().map(|id| likeness(file, *id)).collect::<Vec<_>>();
        let (a, b, width) = (likenesses(old, &olds), likenesses(new, &news), news.len() + 1);
        let score = |i: usize, j: usize| {
            let alike = a[i].iter().zip(b[j]).filter(|(one, other)| **one == *other).count() as u16;
            1 + 4 * alike + u16::from(olds[i] == news[j])
        };
        // The best total score of the moves from each pair of places on.
        let mut best = vec![0_u16; (olds.len() + 1) * width];
        for (i, j) in (0..olds.len()).rev().flat_map(|i| (0..news.len()).rev().map(move |j| (i, j))) {
            let at = i * width + j;
            best[at] = (best[at + width + 1] + score(i, j)).max(best[at + width]).max(best[at + 1]);
        }
        let (mut i, mut j) = (0, 0);
        while i < olds.len() && j < news.len() {
            let at = i * width + j;
            if best[at] == best[at + width + 1] + score(i, j) {
                pairs.insert(olds[i], news[j]);
                (i, j) = (i + 1, j + 1);
            } else if best[at] == best[at + width] {
                i += 1;
            } else {
                j += 1;
            }
        }
    }
    pairs
}
