//! What a bank says of its `.awb` files. Each has a port, the number by which waveforms name it.

use std::io::{self, Read, Seek, SeekFrom};

use super::archive::{Archive, ArchiveFault, Contents, read_start};
use super::cue::{Cue, Fault};
use super::error::{BankError, Damage};
use super::limits::MAX_TABLE_BYTES;
use super::table::{SIGNATURE, Table};
use super::wave::Wave;

const NAMES: &str = "StreamAwbHash";
const HEADERS: &str = "StreamAwbAfs2Header";

/// Waves that cues play from one archive, each with its cue's row.
pub type Wanted = Vec<(usize, Wave)>;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Port {
    /// Without an extension. Older banks have none. The hash beside it is not judged, as editors leave it stale.
    pub name: Option<String>,
    /// The bank's copy of the file's header, by which the game finds a wave. It may be empty.
    header: Vec<u8>,
    /// Whether any waveform names it.
    pub is_used: bool,
    pub wanted: Wanted,
}

impl Port {
    /// At least one. Older banks keep one hash and one header as they are, and newer ones a table of each.
    pub fn read_all(file: &mut (impl Read + Seek), top: &Table) -> Result<Vec<Self>, BankError> {
        let mut ports = vec![Self::default()];
        let mut bytes = 0;
        for (name, column) in [(NAMES, "Name"), (HEADERS, "Header")] {
            let place = top.part(name)?;
            if place.is_empty() {
                continue;
            }
            if read_start(file, &place)? != SIGNATURE {
                if name == HEADERS {
                    file.seek(SeekFrom::Start(place.start))?;
                    file.take((place.end - place.start).min(MAX_TABLE_BYTES))
                        .read_to_end(&mut ports[0].header)?;
                }
                continue;
            }
            let table = Table::read(file, name, place)?.with_pool(file)?;
            let column = table.column(column)?;
            ports.resize_with(ports.len().max(table.row_count), Self::default);
            for (row, port) in ports.iter_mut().enumerate().take(table.row_count) {
                // Every row may point at the same long value.
                bytes += match name {
                    NAMES => port.name.insert(table.text(column, row)?).len(),
                    _ => {
                        port.header = table.bytes(column, row)?.to_vec();
                        port.header.len()
                    }
                };
                if bytes as u64 > MAX_TABLE_BYTES {
                    return Err(table.damaged(Damage::TooLarge));
                }
            }
        }
        Ok(ports)
    }

    /// Judges `file` as this port's, and if it is, notes the faults of its waves in `cues`.
    pub fn judge(&self, file: &mut (impl Read + Seek), cues: &mut [Cue]) -> io::Result<Option<ArchiveFault>> {
        let size = file.seek(SeekFrom::End(0))?;
        let contents = Archive::read(file, 0..size)?;
        match &contents {
            Contents::Unusable(fault) => return Ok(Some(*fault)),
            Contents::Cpk if !self.header.is_empty() => return Ok(Some(ArchiveFault::NotTheBanks)),
            Contents::Cpk => {}
            // The bank's copy has padding at its end.
            Contents::Waves(archive) if archive.header.iter().zip(&self.header).any(|(a, b)| a != b) => {
                return Ok(Some(ArchiveFault::NotTheBanks));
            }
            Contents::Waves(archive) if size > archive.end.next_multiple_of(archive.alignment) => {
                return Ok(Some(ArchiveFault::Size { size, stated: archive.end }));
            }
            Contents::Waves(_) => {}
        }
        note_faults(file, &contents, &self.wanted, cues).map(|()| None)
    }
}

/// Looks at each wanted wave of an archive, and tells the cues that play a bad one.
pub fn note_faults(
    file: &mut (impl Read + Seek),
    contents: &Contents,
    wanted: &Wanted,
    cues: &mut [Cue],
) -> io::Result<()> {
    match contents {
        Contents::Waves(archive) => {
            let faults = archive.faults(file, wanted.iter().map(|(_, wave)| *wave))?;
            for (cue, wave) in wanted {
                if let Some(&fault) = faults.get(wave) {
                    cues[*cue].lose_waveform(Fault::Wave(wave.id, fault));
                }
            }
        }
        Contents::Cpk => wanted.iter().for_each(|(cue, _)| cues[*cue].waveforms = None),
        Contents::Unusable(fault) => {
            wanted.iter().for_each(|(cue, _)| cues[*cue].lose_waveform(Fault::Archive(*fault)));
        }
    }
    Ok(())
}
