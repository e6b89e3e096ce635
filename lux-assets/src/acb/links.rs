//! The way from a cue to its waveforms.
//!
//! A cue names a waveform, a synth, a sequence or a block sequence. A synth lists more of those. The
//! others list tracks, and a track's event has commands, of which "note on" names a synth or a sequence.

use std::io::{Read, Seek};

use byteorder::{BE, ByteOrder};
use rustc_hash::FxHashSet;

use super::cue::Fault;
use super::error::{BankError, Damage};
use super::limits::MAX_LINKS;
use super::table::{Column, Table};

/// In place of a row.
pub const NO_ROW: u32 = 0xFFFF;
/// The track commands that start a sound: plain, with a number, and with a duration.
const NOTE_ON: [u16; 3] = [2000, 2003, 2004];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Waveform,
    Synth,
    Sequence,
    BlockSequence,
    Block,
    Track,
    Event,
}

impl Part {
    /// In the order of the enum.
    const TABLES: [&str; 7] = [
        "WaveformTable",
        "SynthTable",
        "SequenceTable",
        "BlockSequenceTable",
        "BlockTable",
        "TrackTable",
        "TrackEventTable",
    ];
}

/// Where one cue leads.
#[derive(Default)]
pub struct Reach {
    /// Rows of the waveform table, each once.
    pub waveforms: Vec<usize>,
    pub dead_link: Option<Fault>,
    /// It has a link of a type that Lux cannot follow, such as one into another bank.
    pub leads_elsewhere: bool,
    /// It has action tracks, which stop or change other cues.
    pub acts: bool,
    to_visit: Vec<(Part, u32)>,
}

impl Reach {
    fn refer(&mut self, reference_type: u32, row: u32) {
        match reference_type {
            0 => {}
            1 => self.to_visit.push((Part::Waveform, row)),
            2 => self.to_visit.push((Part::Synth, row)),
            3 => self.to_visit.push((Part::Sequence, row)),
            8 => self.to_visit.push((Part::BlockSequence, row)),
            _ => self.leads_elsewhere = true,
        }
    }

    fn refer_by(&mut self, item: &[u8; 4]) {
        self.refer(BE::read_u16(item).into(), BE::read_u16(&item[2..]).into());
    }
}

/// The tables between cues and waveforms.
pub struct Links {
    /// By [`Part`].
    tables: Vec<Option<Table>>,
    followed: usize,
}

impl Links {
    pub fn read(file: &mut (impl Read + Seek), top: &Table) -> Result<Self, BankError> {
        let mut tables = Vec::new();
        for name in Part::TABLES {
            // Up to format 1.27, the events of tracks share a table with all other commands.
            let is_shared = name == Part::TABLES[Part::Event as usize] && top.part(name)?.is_empty();
            let table = top.inner(file, if is_shared { "CommandTable" } else { name })?;
            tables.push(table.map(|table| table.with_pool(file)).transpose()?);
        }
        Ok(Self { tables, followed: 0 })
    }

    pub fn waveform_table(&self) -> Option<&Table> {
        self.tables[Part::Waveform as usize].as_ref()
    }

    /// Follows a cue's reference. Links may be shared, and may run in a circle.
    pub fn follow(&mut self, reference_type: u32, row: u32) -> Result<Reach, BankError> {
        let (mut reach, mut seen) = (Reach::default(), FxHashSet::default());
        reach.refer(reference_type, row);
        while let Some((part, row)) = reach.to_visit.pop() {
            if row == NO_ROW || !seen.insert((part, row)) {
                continue;
            }
            match &self.tables[part as usize] {
                Some(table) if (row as usize) < table.row_count => {
                    self.followed += 1 + visit(part, table, row as usize, &mut reach)?;
                    if self.followed > MAX_LINKS {
                        return Err(table.damaged(Damage::TooManyLinks));
                    }
                }
                _ => reach.dead_link = Some(Fault::DeadLink { table: Part::TABLES[part as usize], row }),
            }
        }
        Ok(reach)
    }
}

/// Notes where one row leads, and gives the number of links or commands in it.
fn visit(part: Part, table: &Table, row: usize, reach: &mut Reach) -> Result<usize, BankError> {
    if matches!(part, Part::Synth | Part::Sequence | Part::BlockSequence | Part::Block) {
        reach.acts |= table.optional_number(table.optional_column("NumActionTracks"), row)? > Some(0);
    }
    let mut list = |part, count, rows| {
        let rows = listed(table, row, table.column(count)?, table.column(rows)?)?;
        reach.to_visit.extend(rows.iter().map(|row| (part, BE::read_u16(row).into())));
        Ok::<_, BankError>(rows.len())
    };
    match part {
        Part::Sequence | Part::Block => list(Part::Track, "NumTracks", "TrackIndex"),
        Part::BlockSequence => {
            Ok(list(Part::Track, "NumTracks", "TrackIndex")? + list(Part::Block, "NumBlocks", "BlockIndex")?)
        }
        Part::Waveform => {
            reach.waveforms.push(row);
            Ok(0)
        }
        Part::Synth => {
            let (items, _) = table.bytes(table.column("ReferenceItems")?, row)?.as_chunks::<4>();
            items.iter().take_while(|item| item[..2] != [0, 0]).for_each(|item| reach.refer_by(item));
            Ok(items.len())
        }
        Part::Track => {
            reach.to_visit.push((Part::Event, table.number(table.column("EventIndex")?, row)?));
            Ok(0)
        }
        Part::Event => {
            let column = table.column("Command")?;
            let (mut rest, mut commands) = (table.bytes(column, row)?, 0);
            while let Some(([code @ .., size], after)) = rest.split_first_chunk::<3>() {
                let value;
                (value, rest) =
                    after.split_at_checked((*size).into()).ok_or_else(|| table.bad_value(column))?;
                if let Some(item) = value.first_chunk().filter(|_| NOTE_ON.contains(&BE::read_u16(code))) {
                    reach.refer_by(item);
                }
                commands += 1;
            }
            Ok(commands)
        }
    }
}

/// A list of rows, which may have padding after as many as `count` says.
fn listed(table: &Table, row: usize, count: Column, rows: Column) -> Result<&[[u8; 2]], BankError> {
    let (all, _) = table.bytes(rows, row)?.as_chunks();
    all.get(..table.number(count, row)? as usize).ok_or_else(|| table.bad_value(count))
}
