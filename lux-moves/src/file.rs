//! The file's layout: buckets of slots, each with a script and its rows of the attack table.

use std::fmt;

use serde::Serialize;

use crate::attack::{ATTACK_BYTES, ActiveFrames, Attack};
use crate::cut_off;
use crate::error::{Fault, FormatError, Located, MoveError};
use crate::move_id::MoveId;

const SIGNATURE: &[u8] = b"KH11";
const HEADER_BYTES: usize = 0x30;
const ATTACK_TABLE_AT: usize = 0x10;
const BUCKETS_AT: usize = 0x1C;
const IDS_PER_BUCKET: u16 = 0x1000;

const SLOT_BYTES: usize = 0x48;
const LENGTH_AT: usize = 0x34;
const SCRIPT_AT: usize = 0x38;
const VARIANTS_AT: usize = 0x3C;
const VARIANTS: usize = 6;

/// A variant from here on names a row of the throw table, or nothing.
const NO_ATTACK: u16 = 0x1000;
const THROW_TABLE_AT: usize = 0x14;
const THROW_BYTES: usize = 6;

const ANIMATIONS_LENGTH: u16 = 0xFFFE;
const FIRST_HELPER: MoveId = MoveId(0x3000);

/// What the file says of a move without running its script.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct MoveInfo {
    /// The move.
    #[serde(rename = "move")]
    pub id: MoveId,
    /// Its length in frames, from 1 to 32,767.
    pub length: u16,
    /// The active frames of its first variant, if that is an attack.
    pub active: Option<ActiveFrames>,
}

/// How long a move lasts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Length {
    /// This many frames, from 1 to 32,767.
    Frames(u16),
    /// As long as its animation, which the file does not hold.
    OfAnimation,
}

#[derive(Debug, Clone, Copy)]
struct Bucket {
    first_slot: u16,
    count: u16,
}

/// A move or a helper script.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot<'a> {
    offset: usize,
    bytes: &'a [u8],
}

impl Slot<'_> {
    /// The length of a move; a helper script has none.
    fn length(self) -> Option<u16> {
        Some(u16_at(self.bytes, LENGTH_AT)).filter(|length| (1..0x8000).contains(length))
    }

    /// The offset of the script. Offset 0 is the header, so it stands for no script.
    pub fn script(self) -> Option<usize> {
        Some(u32_at(self.bytes, SCRIPT_AT) as usize).filter(|offset| *offset != 0)
    }

    fn attack_row(self, variant: usize) -> Option<u16> {
        (variant < VARIANTS)
            .then(|| u16_at(self.bytes, VARIANTS_AT + 2 * variant))
            .filter(|row| *row < NO_ATTACK)
    }
}

fn u16_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from(u16_at(bytes, at)) | u32::from(u16_at(bytes, at + 2)) << 16
}

/// A move file whose layout has been checked.
#[derive(Clone)]
pub struct MoveFile {
    bytes: Vec<u8>,
    buckets: [Bucket; 4],
}

impl MoveFile {
    /// Takes a file's bytes, and checks that none are missing.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, FormatError> {
        let size = bytes.len();
        let whole =
            |is_whole: bool, part| if is_whole { Ok(()) } else { Err(FormatError::CutOff { size, part }) };
        if !bytes.starts_with(SIGNATURE) {
            return Err(FormatError::NotAMoveFile);
        }
        whole(size >= HEADER_BYTES, "header")?;

        let bucket_at = |bucket: usize| BUCKETS_AT + 4 * bucket;
        let buckets = std::array::from_fn(|bucket| Bucket {
            first_slot: u16_at(&bytes, bucket_at(bucket)),
            count: u16_at(&bytes, bucket_at(bucket) + 2),
        });
        for (bucket, &Bucket { first_slot, count }) in buckets.iter().enumerate() {
            if count > IDS_PER_BUCKET {
                return Err(FormatError::OversizedBucket { bucket, offset: bucket_at(bucket) + 2, count });
            }
            let end = HEADER_BYTES + SLOT_BYTES * (usize::from(first_slot) + usize::from(count));
            whole(count == 0 || end <= size, "slots")?;
        }

        let file = Self { bytes, buckets };
        let slots = || file.slots().map(|(_, slot)| slot);
        let ends_in_a_row = slots()
            .flat_map(|slot| (0..VARIANTS).filter_map(move |variant| slot.attack_row(variant)))
            .any(|row| size.checked_sub(file.attack_at(row)).is_some_and(|left| left < ATTACK_BYTES));
        whole(file.attack_at(0) <= size && !ends_in_a_row, "attack table")?;
        let scripts: Vec<_> = slots().filter_map(Slot::script).collect();
        whole(!cut_off::scripts_are_cut(&file.bytes, &scripts), "scripts")?;
        Ok(file)
    }

    /// The id of every move, in order. Helper scripts are left out.
    pub fn ids(&self) -> impl Iterator<Item = MoveId> {
        self.slots().filter(|(_, slot)| slot.length().is_some()).map(|(id, _)| id)
    }

    /// A move's length and active frames.
    pub fn info(&self, id: MoveId) -> Result<MoveInfo, MoveError> {
        let slot = self.slot(id).ok_or(MoveError::Unknown(id))?;
        let length = slot.length().ok_or(MoveError::Helper(id))?;
        Ok(MoveInfo { id, length, active: self.attack(id, 0)?.map(|attack| attack.active) })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn slot(&self, id: MoveId) -> Option<Slot<'_>> {
        let bucket = self.buckets.get(usize::from(id.0 / IDS_PER_BUCKET))?;
        let index = Some(id.0 % IDS_PER_BUCKET).filter(|index| *index < bucket.count)?;
        let offset = HEADER_BYTES + SLOT_BYTES * (usize::from(bucket.first_slot) + usize::from(index));
        Some(Slot { offset, bytes: self.bytes.get(offset..offset + SLOT_BYTES)? })
    }

    pub(super) fn attack_of(&self, slot: Slot<'_>, variant: usize) -> Result<Option<Attack>, Located> {
        let Some(row) = slot.attack_row(variant) else { return Ok(None) };
        let attack = self.bytes.get(self.attack_at(row)..).and_then(<[u8]>::first_chunk);
        let attack = attack.ok_or(Fault::AttackOutside(row).at(slot.offset + VARIANTS_AT + 2 * variant))?;
        Ok(Some(Attack::read(attack)))
    }

    /// The attack row of one of a move's six variants, if it has one.
    pub fn attack(&self, id: MoveId, variant: usize) -> Result<Option<Attack>, MoveError> {
        let slot = self.slot(id).ok_or(MoveError::Unknown(id))?;
        self.attack_of(slot, variant).map_err(|fault| fault.in_move(id))
    }

    /// The whole damage of a move that throws its opponent.
    pub fn throw_damage(&self, id: MoveId) -> Option<u16> {
        let row = u16_at(self.slot(id)?.bytes, VARIANTS_AT)
            .checked_sub(NO_ATTACK)
            .filter(|row| *row < NO_ATTACK)?;
        let at =
            (u32_at(&self.bytes, THROW_TABLE_AT) as usize).checked_add(THROW_BYTES * usize::from(row))?;
        Some(u16::from_le_bytes(*self.bytes.get(at..)?.first_chunk()?))
    }

    /// The length of any move that a fighter can be in: throws, runs and reactions too.
    pub fn length(&self, id: MoveId) -> Result<Length, MoveError> {
        let slot = self.slot(id).ok_or(MoveError::Unknown(id))?;
        let of_animation = id < FIRST_HELPER && u16_at(slot.bytes, LENGTH_AT) == ANIMATIONS_LENGTH;
        slot.length()
            .map(Length::Frames)
            .or(of_animation.then_some(Length::OfAnimation))
            .ok_or(MoveError::Helper(id))
    }

    /// The id of every move that a fighter can be in, in order: throws, runs and reactions too.
    pub fn move_ids(&self) -> impl Iterator<Item = MoveId> {
        self.script_ids().filter(|id| self.length(*id).is_ok())
    }

    /// Each of a move's variants that has an attack row, and that row.
    pub fn attacks(&self, id: MoveId) -> Result<Vec<(i16, Attack)>, MoveError> {
        let row = |variant| Ok(self.attack(id, variant)?.map(|attack| (variant as i16, attack)));
        (0..VARIANTS).filter_map(|variant| row(variant).transpose()).collect()
    }

    /// The id of every move and helper script, in order.
    pub fn script_ids(&self) -> impl Iterator<Item = MoveId> {
        self.slots().map(|(id, _)| id)
    }

    fn attack_at(&self, row: u16) -> usize {
        (u32_at(&self.bytes, ATTACK_TABLE_AT) as usize).saturating_add(ATTACK_BYTES * usize::from(row))
    }

    fn slots(&self) -> impl Iterator<Item = (MoveId, Slot<'_>)> {
        (0..)
            .step_by(IDS_PER_BUCKET.into())
            .zip(self.buckets)
            .flat_map(|(first, bucket): (u16, _)| first..first + bucket.count)
            .filter_map(|id| Some((MoveId(id), self.slot(MoveId(id))?)))
    }
}

impl fmt::Debug for MoveFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MoveFile").field("size", &self.bytes.len()).field("buckets", &self.buckets).finish()
    }
}
