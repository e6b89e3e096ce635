//! CRI's `@UTF` tables. Everything before a table's data pool is read; the pool stays in the file
//! unless it is asked for, since the top table's holds the audio.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8};

use super::error::{BankError, Damage};
use super::limits::{MAX_ROWS, MAX_TABLE_BYTES};

pub const SIGNATURE: [u8; 4] = *b"@UTF";
pub const HEADER_BYTES: usize = 0x20;
/// The header's size and offsets count from here.
const ORIGIN: u64 = 8;

const HAS_CONSTANT: u8 = 0x20;
const IN_EACH_ROW: u8 = 0x40;
const TYPE_MASK: u8 = 0x0F;
/// The bytes of each type: eight integers, two floats, text and data.
const TYPE_BYTES: [usize; 12] = [1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 4, 8];
const LAST_INTEGER: u8 = 7;
const TEXT: u8 = 0xA;
const DATA: u8 = 0xB;

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |value, byte| value << 8 | u64::from(*byte))
}

/// The size of the table that starts with these bytes.
pub fn stated_size(header: &[u8; HEADER_BYTES]) -> u64 {
    ORIGIN + big_endian(&header[4..8])
}

#[derive(Debug, Clone, Copy)]
enum Storage {
    Zero,
    /// At this offset in the table.
    Constant(usize),
    /// At this offset in each row.
    Row(usize),
}

#[derive(Debug, Clone, Copy)]
struct Layout {
    name_offset: usize,
    type_code: u8,
    storage: Storage,
}

/// A column that was found by its name.
#[derive(Debug, Clone, Copy)]
pub struct Column {
    name: &'static str,
    layout: Layout,
}

impl Column {
    pub fn varies(self) -> bool {
        matches!(self.layout.storage, Storage::Row(_))
    }
}

/// A table whose every column and row is known to lie inside `head`.
#[derive(Debug)]
pub struct Table {
    name: &'static str,
    start: u64,
    /// The header, the columns, the rows and the string pool.
    head: Vec<u8>,
    /// Empty until [`Self::with_pool`].
    pool: Vec<u8>,
    encoding: &'static Encoding,
    columns: Vec<Layout>,
    rows_at: usize,
    row_width: usize,
    pub row_count: usize,
    strings_at: usize,
    /// In the file.
    data: Range<u64>,
}

impl Table {
    /// Reads the table at the start of `place`, which is a part of the file.
    pub fn read(
        file: &mut (impl Read + Seek),
        name: &'static str,
        place: Range<u64>,
    ) -> Result<Self, BankError> {
        let start = place.start;
        let damaged = |damage| BankError::Damaged { table: name, offset: start, damage };
        let require = |holds: bool, field| if holds { Ok(()) } else { Err(damaged(Damage::Header(field))) };

        require(place.end - start >= HEADER_BYTES as u64, "size")?;
        let mut header = [0; HEADER_BYTES];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut header)?;
        let field = |at: usize, size: usize| big_endian(&header[at..at + size]);
        let [rows_at, strings_at, data_at] =
            [field(0x0A, 2), field(0x0C, 4), field(0x10, 4)].map(|at| ORIGIN + at);
        let (size, row_count) = (stated_size(&header), field(0x1C, 4) as u32);
        require(header.starts_with(&SIGNATURE), "signature")?;
        require(size <= place.end - start, "size")?;
        require([HEADER_BYTES as u64, rows_at, strings_at, data_at, size].is_sorted(), "offset or size")?;
        require(strings_at + field(0x14, 4) < data_at, "name")?;
        require(header[9] <= 1, "text encoding")?;
        if row_count > MAX_ROWS {
            return Err(damaged(Damage::TooManyRows(row_count)));
        }
        if data_at > MAX_TABLE_BYTES {
            return Err(damaged(Damage::TooLarge));
        }

        let mut head = header.to_vec();
        head.resize(data_at as usize, 0);
        file.read_exact(&mut head[HEADER_BYTES..])?;
        let mut table = Self {
            name,
            start,
            head,
            pool: Vec::new(),
            encoding: if header[9] == 0 { SHIFT_JIS } else { UTF_8 },
            columns: Vec::new(),
            rows_at: rows_at as usize,
            row_width: field(0x1A, 2) as usize,
            row_count: row_count as usize,
            strings_at: strings_at as usize,
            data: start + data_at..start + size,
        };
        let used_width = table.read_columns(field(0x18, 2)).map_err(damaged)?;
        require(table.rows_fit(used_width), "row count or row width")?;
        let last_end = table.strings_from(0).iter().rposition(|byte| *byte == 0);
        require(table.columns.iter().all(|column| Some(column.name_offset) <= last_end), "column name")?;
        Ok(table)
    }

    /// Reads the data pool too, for [`Self::bytes`].
    pub fn with_pool(mut self, file: &mut (impl Read + Seek)) -> Result<Self, BankError> {
        if self.data.end - self.start > MAX_TABLE_BYTES {
            return Err(self.damaged(Damage::TooLarge));
        }
        self.pool.resize((self.data.end - self.data.start) as usize, 0);
        file.seek(SeekFrom::Start(self.data.start))?;
        file.read_exact(&mut self.pool)?;
        Ok(self)
    }

    /// Where in the file this table, which has one row, keeps a part. It is empty for a part that it lacks.
    pub fn part(&self, name: &'static str) -> Result<Range<u64>, BankError> {
        self.optional_column(name).map_or(Ok(0..0), |column| self.data(column, 0))
    }

    /// The table that is such a part, if there is one.
    pub fn inner(
        &self,
        file: &mut (impl Read + Seek),
        name: &'static str,
    ) -> Result<Option<Self>, BankError> {
        let place = self.part(name)?;
        (!place.is_empty()).then(|| Self::read(file, name, place)).transpose()
    }

    /// Gives the bytes that the columns take in each row.
    fn read_columns(&mut self, count: u64) -> Result<usize, Damage> {
        const MISCOUNTED: Damage = Damage::Header("column count");
        let (mut at, mut width) = (HEADER_BYTES, 0);
        for _ in 0..count {
            let &[flags, ref name @ ..] =
                self.head.get(at..).and_then(<[u8]>::first_chunk::<5>).ok_or(MISCOUNTED)?;
            let type_code = flags & TYPE_MASK;
            let size = TYPE_BYTES.get(usize::from(type_code)).ok_or(Damage::UnknownType(type_code))?;
            at += 5;
            let mut storage = Storage::Zero;
            // A column with both flags is a constant, and takes no room in the rows.
            if flags & HAS_CONSTANT != 0 {
                (storage, at) = (Storage::Constant(at), at + size);
            } else if flags & IN_EACH_ROW != 0 {
                (storage, width) = (Storage::Row(width), width + size);
            }
            self.columns.push(Layout { name_offset: big_endian(name) as usize, type_code, storage });
        }
        if self.is_padding(at..self.rows_at) { Ok(width) } else { Err(MISCOUNTED) }
    }

    /// Whether the rows fill their place without overlapping. Tools 1.37 to 1.40 state too small a
    /// width for the top table, so the last row ends where its columns do.
    fn rows_fit(&self, used_width: usize) -> bool {
        let Some(last) = self.row_count.checked_sub(1) else {
            return self.is_padding(self.rows_at..self.strings_at);
        };
        let end = (last * self.row_width).saturating_add(self.rows_at + used_width.max(self.row_width));
        (last == 0 || self.row_width >= used_width) && self.is_padding(end..self.strings_at)
    }

    /// Anything but zeros between two parts means that a count is too small.
    fn is_padding(&self, gap: Range<usize>) -> bool {
        self.head.get(gap).is_some_and(|gap| gap.iter().all(|byte| *byte == 0))
    }

    pub fn damaged(&self, damage: Damage) -> BankError {
        BankError::Damaged { table: self.name, offset: self.start, damage }
    }

    pub fn bad_value(&self, column: Column) -> BankError {
        self.damaged(Damage::BadValue(column.name))
    }

    pub fn optional_column(&self, name: &'static str) -> Option<Column> {
        let is_named = |layout: &&Layout| {
            let rest = self.strings_from(layout.name_offset).strip_prefix(name.as_bytes());
            rest.is_some_and(|rest| rest.starts_with(&[0]))
        };
        self.columns.iter().find(is_named).map(|&layout| Column { name, layout })
    }

    pub fn column(&self, name: &'static str) -> Result<Column, BankError> {
        self.optional_column(name).ok_or_else(|| self.damaged(Damage::MissingColumn(name)))
    }

    fn strings_from(&self, offset: usize) -> &[u8] {
        self.head[self.strings_at..].get(offset..).unwrap_or_default()
    }

    /// The bits of a cell, which is absent if its column stores nothing.
    fn cell(&self, column: Column, row: usize, types: Range<u8>) -> Result<Option<u64>, BankError> {
        let Layout { type_code, storage, .. } = column.layout;
        let at = match storage {
            Storage::Zero => return Ok(None),
            Storage::Constant(at) => at,
            Storage::Row(at) => self.rows_at + row * self.row_width + at,
        };
        let bytes = self.head.get(at..at + TYPE_BYTES[usize::from(type_code)]);
        let bytes = bytes.filter(|_| types.contains(&type_code)).ok_or_else(|| self.bad_value(column))?;
        Ok(Some(big_endian(bytes)))
    }

    pub fn number(&self, column: Column, row: usize) -> Result<u32, BankError> {
        let bits = self.cell(column, row, 0..LAST_INTEGER + 1)?.unwrap_or(0);
        u32::try_from(bits).map_err(|_| self.bad_value(column))
    }

    /// The number in a column that some versions of the format lack.
    pub fn optional_number(&self, column: Option<Column>, row: usize) -> Result<Option<u32>, BankError> {
        column.map(|column| self.number(column, row)).transpose()
    }

    /// A data cell of a table that was read with its pool.
    pub fn bytes(&self, column: Column, row: usize) -> Result<&[u8], BankError> {
        let Range { start, end } = self.data(column, row)?;
        let in_pool = (start - self.data.start) as usize..(end - self.data.start) as usize;
        Ok(self.pool.get(in_pool).unwrap_or_default())
    }

    pub fn text(&self, column: Column, row: usize) -> Result<String, BankError> {
        let Some(offset) = self.cell(column, row, TEXT..TEXT + 1)? else { return Ok(String::new()) };
        let text = std::ffi::CStr::from_bytes_until_nul(self.strings_from(offset as usize));
        let text = text.map_err(|_| self.bad_value(column))?;
        Ok(self.encoding.decode_without_bom_handling(text.to_bytes()).0.into_owned())
    }

    /// Where in the file a data cell's bytes are.
    pub fn data(&self, column: Column, row: usize) -> Result<Range<u64>, BankError> {
        let bits = self.cell(column, row, DATA..DATA + 1)?.unwrap_or(0);
        let (start, size) = (self.data.start + (bits >> 32), u64::from(bits as u32));
        if size == 0 || start + size <= self.data.end {
            Ok(start..start + size)
        } else {
            Err(self.bad_value(column))
        }
    }
}
