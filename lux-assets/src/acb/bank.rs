use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use lux_core::CueId;

use super::archive::Archive;
use super::cue::{Cue, Fault};
use super::error::{BankError, Damage, OpenError};
use super::limits::{MAX_TABLE_BYTES, MAX_WRAPPER_BYTES};
use super::links::{Links, NO_ROW};
use super::streams::{Port, Wanted, note_faults};
use super::table::{self, HEADER_BYTES, SIGNATURE, Table};
use super::wave::Wave;
use crate::stored::has_extension;

const ENDLESS: u32 = u32::MAX;

/// The version of a bank's format. 0x01370100 prints as `1.37.01`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u32);

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch, _] = self.0.to_be_bytes();
        write!(f, "{major:x}.{minor:02x}.{patch:02x}")
    }
}

/// What the tables of a cue sheet say. Its cues are followed to the waves inside it; a
/// [`Bundle`](super::Bundle) follows them into its `.awb` files too.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bank {
    /// The name that it was built with.
    pub name: String,
    /// The version of its format.
    pub version: Version,
    /// Its cues, in the order of its table.
    pub cues: Vec<Cue>,
    pub(super) ports: Vec<Port>,
    /// Where in its own file its wave archive is.
    pub(super) archive: Range<u64>,
}

impl Bank {
    /// Reads an `.acb` file, or the bank inside an Unreal `.uexp`.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let open = || {
            // Opening a pipe would block, and it could not seek.
            if !path.metadata()?.is_file() {
                return Err(BankError::NotAFile);
            }
            if has_extension(path, "pak") {
                return Err(BankError::Packed);
            }
            let file = File::open(path)?;
            if has_extension(path, "uexp") {
                Self::read_within(file, MAX_WRAPPER_BYTES)
            } else {
                Self::read(file)
            }
        };
        open().map_err(|problem| problem.at(path))
    }

    /// Reads the bank that starts at the first `@UTF` in the first `bytes` of `file`.
    pub(crate) fn read_within(mut file: impl Read + Seek, bytes: u64) -> Result<Self, BankError> {
        let [mark, ref letters @ ..] = SIGNATURE;
        let mut start = 0;
        for piece in BufReader::new(file.by_ref().take(bytes)).split(mark) {
            let piece = piece?;
            if start > 0 && piece.starts_with(letters) {
                file.seek(SeekFrom::Start(start - 1))?;
                return Self::read(file);
            }
            start += piece.len() as u64 + 1;
        }
        Err(BankError::NotABank)
    }

    /// Reads the bank that starts at the present position of `file`.
    pub fn read(mut file: impl Read + Seek) -> Result<Self, BankError> {
        let file = &mut file;
        let top = read_top_table(file)?;
        let mut bank = Self {
            name: top.optional_column("Name").map_or(Ok(String::new()), |name| top.text(name, 0))?,
            version: Version(top.optional_number(top.optional_column("Version"), 0)?.unwrap_or(0)),
            cues: Vec::new(),
            ports: Port::read_all(file, &top)?,
            archive: top.part("AwbFile")?,
        };
        let mut links = Links::read(file, &top)?;
        let waveforms = links.waveform_table().map_or(Ok(Vec::new()), read_waveforms)?;
        for (port, _) in waveforms.iter().filter_map(|waveform| waveform.streamed) {
            if let Some(port) = bank.ports.get_mut(port as usize) {
                port.is_used = true;
            }
        }
        let inside = match top.inner(file, "CueTable")? {
            Some(table) => bank.read_cues(&table, &mut links, &waveforms)?,
            None => Wanted::new(),
        };
        if let Some(names) = top.inner(file, "CueNameTable")? {
            name_cues(&names, &mut bank.cues)?;
        }
        let contents = Archive::read(file, bank.archive.clone())?;
        note_faults(file, &contents, &inside, &mut bank.cues)?;
        Ok(bank)
    }

    /// Whether some of its audio is in `.awb` files beside it.
    pub fn streams(&self) -> bool {
        self.ports.iter().any(|port| port.is_used)
    }

    /// Tells each port what the cues want of it, and gives what they want of the bank's own archive.
    fn read_cues(
        &mut self,
        table: &Table,
        links: &mut Links,
        waveforms: &[Waveform],
    ) -> Result<Wanted, BankError> {
        let (id, length) = (table.column("CueId")?, table.column("Length")?);
        let reference = table.optional_column("ReferenceType").zip(table.optional_column("ReferenceIndex"));
        let stated_count = table.optional_column("NumRelatedWaveforms");
        if table.row_count > 1 && !id.varies() {
            return Err(table.bad_value(id));
        }
        let mut inside = Wanted::new();
        for row in 0..table.row_count {
            let mut cue = Cue {
                id: CueId(table.number(id, row)?),
                name: None,
                length_ms: Some(table.number(length, row)?).filter(|length| *length != ENDLESS),
                waveforms: None,
                fault: None,
            };
            if let Some((kind, index)) = reference {
                let reach = links.follow(table.number(kind, row)?, table.number(index, row)?)?;
                let is_idle = reach.waveforms.is_empty() && !reach.leads_elsewhere && !reach.acts;
                cue.waveforms = (!reach.leads_elsewhere).then_some(reach.waveforms.len() as u32);
                cue.fault = reach.dead_link.or(is_idle.then_some(Fault::NoLink));
                for waveform in reach.waveforms.into_iter().map(|row| &waveforms[row]) {
                    inside.extend(waveform.inside.map(|wave| (row, wave)));
                    let Some((port, wave)) = waveform.streamed else { continue };
                    match self.ports.get_mut(port as usize) {
                        Some(port) => port.wanted.push((row, wave)),
                        None => cue.lose_waveform(Fault::DeadLink { table: "StreamAwbHash", row: port }),
                    }
                }
            } else if table.optional_number(stated_count, row)? == Some(0) {
                (cue.waveforms, cue.fault) = (Some(0), Some(Fault::NoLink));
            }
            self.cues.push(cue);
        }
        Ok(inside)
    }
}

/// Where a row of the waveform table has its audio. A prefetched one has both places.
struct Waveform {
    inside: Option<Wave>,
    /// With its port.
    streamed: Option<(u32, Wave)>,
}

fn read_waveforms(table: &Table) -> Result<Vec<Waveform>, BankError> {
    const INSIDE: u32 = 0;
    const STREAMED: u32 = 1;
    let streaming = table.column("Streaming")?;
    let [port, encoding] = ["StreamAwbPortNo", "EncodeType"].map(|name| table.optional_column(name));
    // Older banks have one id for both archives.
    let [inside_id, stream_id] = ["MemoryAwbId", "StreamAwbId"]
        .map(|name| table.optional_column(name).or(table.optional_column("Id")));
    let waveform = |row| {
        let number = |column| Ok::<_, BankError>(table.optional_number(column, row)?.unwrap_or(NO_ROW));
        let (streaming, encoding) = (table.number(streaming, row)?, number(encoding)?);
        let port = Some(number(port)?).filter(|port| *port != NO_ROW).unwrap_or(0);
        let inside = Wave { id: number(inside_id)?, encoding, is_only_the_start: streaming != INSIDE };
        let streamed = Wave { id: number(stream_id)?, encoding, is_only_the_start: false };
        Ok(Waveform {
            inside: (streaming != STREAMED).then_some(inside),
            streamed: (streaming != INSIDE).then_some((port, streamed)),
        })
    };
    (0..table.row_count).map(waveform).collect()
}

/// A top table that is larger than the file means a cut, and no damage to the table.
fn read_top_table(file: &mut (impl Read + Seek)) -> Result<Table, BankError> {
    let start = file.stream_position()?;
    let mut header = Vec::new();
    file.take(HEADER_BYTES as u64).read_to_end(&mut header)?;
    if !header.starts_with(&SIGNATURE) {
        return Err(BankError::NotABank);
    }
    let needed = start + header.first_chunk().map_or(HEADER_BYTES as u64, table::stated_size);
    let size = file.seek(SeekFrom::End(0))?;
    if size < needed {
        return Err(BankError::CutOff { size, needed });
    }
    let top = Table::read(file, "the top table", start..needed)?;
    top.optional_column("CueTable").ok_or(BankError::NoCueTable)?;
    if top.row_count == 1 { Ok(top) } else { Err(top.damaged(Damage::Header("row count"))) }
}

fn name_cues(table: &Table, cues: &mut [Cue]) -> Result<(), BankError> {
    let (name, index) = (table.column("CueName")?, table.column("CueIndex")?);
    let mut bytes = 0;
    for row in 0..table.row_count {
        let name = table.text(name, row)?;
        // Every row may point at the same long string.
        bytes += name.len() as u64;
        if bytes > MAX_TABLE_BYTES {
            return Err(table.damaged(Damage::TooLarge));
        }
        let cue = cues.get_mut(table.number(index, row)? as usize).ok_or_else(|| table.bad_value(index))?;
        cue.name = Some(name);
    }
    Ok(())
}
