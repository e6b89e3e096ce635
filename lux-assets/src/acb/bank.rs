use std::fmt;
use std::fs::{self, File};
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use lux_core::CueId;

use super::limits::{MAX_TABLE_BYTES, MAX_WRAPPER_BYTES};
use super::table::{self, HEADER_BYTES, SIGNATURE, Table};
use super::{BankError, Damage, OpenError};

const ENDLESS: u32 = u32::MAX;

/// One sound that the game can ask a bank for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cue {
    /// What the game asks by. It is often not the cue's row.
    pub id: CueId,
    /// What its author called it, if the bank says.
    pub name: Option<String>,
    /// Its length in milliseconds; `None` if it plays until it is stopped.
    pub length_ms: Option<u32>,
    /// How many waveforms it can play; `None` in older banks, which do not record that.
    pub waveforms: Option<u32>,
}

impl fmt::Display for Cue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cue {}", self.id)?;
        self.name.as_ref().map_or(Ok(()), |name| write!(f, " `{name}`"))
    }
}

/// The version of a bank's format. 0x01370100 prints as `1.37.01`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u32);

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch, _] = self.0.to_be_bytes();
        write!(f, "{major:x}.{minor:02x}.{patch:02x}")
    }
}

/// What the tables of a cue sheet say.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bank {
    /// The name that it was built with.
    pub name: String,
    /// The version of its format.
    pub version: Version,
    /// Its cues, in the order of its table.
    pub cues: Vec<Cue>,
    /// Whether some of its audio is in an `.awb` file beside it.
    pub streams: bool,
    /// Where in its own file the rest of its audio is.
    pub audio: Range<u64>,
}

impl Bank {
    /// Reads an `.acb` file, or the bank inside an Unreal `.uexp`.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let open = || {
            // Opening a pipe would block, and it could not seek.
            if !fs::metadata(path)?.is_file() {
                return Err(BankError::NotAFile);
            }
            if has_extension(path, "pak") {
                return Err(BankError::Packed);
            }
            let file = File::open(path)?;
            if has_extension(path, "uexp") { Self::read_wrapped(file) } else { Self::read(file) }
        };
        open().map_err(|problem| problem.at(path))
    }

    /// Reads the bank that starts at the first `@UTF` in `file`.
    pub fn read_wrapped(mut file: impl Read + Seek) -> Result<Self, BankError> {
        let mut window = [0; SIGNATURE.len()];
        for (byte, end) in BufReader::new(file.by_ref().take(MAX_WRAPPER_BYTES)).bytes().zip(1..) {
            window = [window[1], window[2], window[3], byte?];
            if window == SIGNATURE {
                file.seek(SeekFrom::Start(end - SIGNATURE.len() as u64))?;
                return Self::read(file);
            }
        }
        Err(BankError::NotABank)
    }

    /// Reads the bank that starts at the present position of `file`.
    pub fn read(mut file: impl Read + Seek) -> Result<Self, BankError> {
        let top = read_top_table(&mut file)?;
        let mut inner = |name| {
            let place = match top.optional_column(name) {
                Some(column) => top.data(column, 0)?,
                None => 0..0,
            };
            if place.is_empty() { Ok(None) } else { Table::read(&mut file, name, place).map(Some) }
        };
        let cue_table = inner("CueTable")?;
        let mut cues = cue_table.map_or(Ok(Vec::new()), |table| read_cues(&table))?;
        if let Some(names) = inner("CueNameTable")? {
            name_cues(&names, &mut cues)?;
        }
        let waveforms = inner("WaveformTable")?;
        Ok(Self {
            name: top.optional_column("Name").map_or(Ok(String::new()), |name| top.text(name, 0))?,
            version: Version(top.optional_column("Version").map_or(Ok(0), |version| top.number(version, 0))?),
            cues,
            streams: waveforms.map_or(Ok(false), |table| any_streams(&table))?,
            audio: top.optional_column("AwbFile").map_or(Ok(0..0), |audio| top.data(audio, 0))?,
        })
    }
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

fn read_cues(table: &Table) -> Result<Vec<Cue>, BankError> {
    let (id, length) = (table.column("CueId")?, table.column("Length")?);
    let waveforms = table.optional_column("NumRelatedWaveforms");
    if table.row_count > 1 && !id.varies() {
        return Err(table.bad_value(id));
    }
    let cue = |row| {
        Ok(Cue {
            id: CueId(table.number(id, row)?),
            name: None,
            length_ms: Some(table.number(length, row)?).filter(|length| *length != ENDLESS),
            waveforms: waveforms.map(|column| table.number(column, row)).transpose()?,
        })
    };
    (0..table.row_count).map(cue).collect()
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

fn any_streams(table: &Table) -> Result<bool, BankError> {
    let streaming = table.column("Streaming")?;
    (0..table.row_count).try_fold(false, |any, row| Ok(any || table.number(streaming, row)? != 0))
}

/// Whether a path ends in this extension, in any letter case.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
