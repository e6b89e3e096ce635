use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use byteorder::{LE, WriteBytesExt};
use sha1::{Digest, Sha1};

use super::entry::{Checksum, MAGIC, VERSION, write_name, write_plain_record};
use super::index::GAME_MOUNT_POINT;

/// Writes a plain pak of version 4 that is mounted at [`GAME_MOUNT_POINT`]. Each file comes with its name in
/// the pak, such as `SoulcaliburVI/Content/Sound/a.acb`. The same files always give the same bytes.
///
/// Nothing is compressed: the audio already is, and the game seeks in what it streams.
pub fn write(mut out: impl Write, files: &[(impl AsRef<str>, impl AsRef<Path>)]) -> io::Result<()> {
    let (mut index, mut offset) = (Vec::new(), 0);
    write_name(&mut index, GAME_MOUNT_POINT)?;
    index.write_u32::<LE>(files.len().try_into().map_err(io::Error::other)?)?;
    for (name, path) in files {
        let path = path.as_ref();
        let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
        // The checksum comes before the bytes, so the file is read twice.
        let mut hasher = Sha1::new();
        let size = File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher)).map_err(named)?;
        let checksum: Checksum = hasher.finalize().into();
        let mut record = Vec::new();
        write_plain_record(&mut record, 0, size, &checksum)?;
        out.write_all(&record)?;
        if io::copy(&mut File::open(path).map_err(named)?.take(size), &mut out)? != size {
            return Err(named(io::Error::other("it changed while it was packed")));
        }
        write_name(&mut index, name.as_ref())?;
        write_plain_record(&mut index, offset, size, &checksum)?;
        offset += record.len() as u64 + size;
    }
    out.write_all(&index)?;
    let is_index_encrypted = 0;
    out.write_u8(is_index_encrypted)?;
    [MAGIC, VERSION].into_iter().try_for_each(|number| out.write_u32::<LE>(number))?;
    [offset, index.len() as u64].into_iter().try_for_each(|number| out.write_u64::<LE>(number))?;
    out.write_all(&Sha1::digest(&index))?;
    out.flush()
}
