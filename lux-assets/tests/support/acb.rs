//! Builds cue sheets in code. It needs no crate, so any test can include it with `#[path]`.

#![allow(dead_code, reason = "each test file uses its own part of this")]

/// The length that marks an endless cue.
pub const ENDLESS: u32 = u32::MAX;

/// One value of a `@UTF` table.
#[derive(Debug, Clone)]
pub enum Cell {
    /// A number of this type, from 0 to 9.
    Number(u8, u64),
    Text(Vec<u8>),
    Data(Vec<u8>),
}

impl Cell {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn u16(value: u16) -> Self {
        Self::Number(2, value.into())
    }

    pub fn u32(value: u32) -> Self {
        Self::Number(4, value.into())
    }

    fn type_code(&self) -> u8 {
        match self {
            Self::Number(code, _) => *code,
            Self::Text(_) => 0xA,
            Self::Data(_) => 0xB,
        }
    }
}

/// How a column stores its values.
#[derive(Debug, Clone)]
pub enum Column {
    /// Nothing but this type.
    Zero(u8),
    Constant(Cell),
    PerRow(Vec<Cell>),
}

#[derive(Default)]
struct Pools {
    strings: Vec<u8>,
    data: Vec<u8>,
}

impl Pools {
    fn encode(&mut self, cell: &Cell) -> Vec<u8> {
        let word = |value: usize| (value as u32).to_be_bytes();
        match cell {
            Cell::Number(code, value) => {
                value.to_be_bytes()[8 - [1, 1, 2, 2, 4, 4, 8, 8, 4, 8][usize::from(*code)]..].to_vec()
            }
            Cell::Text(text) => {
                let offset = word(self.strings.len());
                self.strings.extend(text.iter().chain(&[0]));
                offset.to_vec()
            }
            Cell::Data(data) => {
                let offset = word(self.data.len());
                self.data.extend(data);
                [offset, word(data.len())].concat()
            }
        }
    }
}

/// A `@UTF` table that says its text is UTF-8. Byte 9 holds the encoding.
pub fn table(rows: usize, columns: &[(&str, Column)]) -> Vec<u8> {
    let mut pools = Pools::default();
    let name = pools.encode(&Cell::text("Table"));
    let (mut schema, mut cells) = (Vec::new(), vec![Vec::new(); rows]);
    for (name, column) in columns {
        schema.push(match column {
            Column::Zero(code) => 0x10 | code,
            Column::Constant(cell) => 0x30 | cell.type_code(),
            Column::PerRow(cells) => 0x50 | cells.first().map_or(0, Cell::type_code),
        });
        schema.extend(pools.encode(&Cell::text(name)));
        match column {
            Column::Zero(_) => {}
            Column::Constant(cell) => schema.extend(pools.encode(cell)),
            Column::PerRow(values) => {
                cells.iter_mut().zip(values).for_each(|(row, value)| row.extend(pools.encode(value)));
            }
        }
    }
    let width = cells.first().map_or(0, Vec::len);
    let rows_at = 0x18 + schema.len();
    let strings_at = rows_at + rows * width;
    let data_at = strings_at + pools.strings.len();
    let parts: [&[u8]; 14] = [
        b"@UTF",
        &((data_at + pools.data.len()) as u32).to_be_bytes(),
        &[0, 1],
        &(rows_at as u16).to_be_bytes(),
        &(strings_at as u32).to_be_bytes(),
        &(data_at as u32).to_be_bytes(),
        &name,
        &(columns.len() as u16).to_be_bytes(),
        &(width as u16).to_be_bytes(),
        &(rows as u32).to_be_bytes(),
        &schema,
        &cells.concat(),
        &pools.strings,
        &pools.data,
    ];
    parts.concat()
}

#[derive(Debug, Clone)]
struct Cue {
    id: u32,
    name: String,
    length_ms: u32,
    waveforms: u16,
}

/// A bank under construction. Its audio is the last thing in the file.
#[derive(Debug, Clone, Default)]
pub struct BankBuilder {
    cues: Vec<Cue>,
    audio: Vec<u8>,
    streams: bool,
    old_format: bool,
}

impl BankBuilder {
    pub fn new() -> Self {
        Self::default()
    }

    /// A cue with one waveform. Its length may be [`ENDLESS`].
    pub fn cue(mut self, id: u32, name: &str, length_ms: u32) -> Self {
        self.cues.push(Cue { id, name: name.into(), length_ms, waveforms: 1 });
        self
    }

    /// A cue without a waveform.
    pub fn silent_cue(mut self, id: u32, name: &str) -> Self {
        self.cues.push(Cue { id, name: name.into(), length_ms: 0, waveforms: 0 });
        self
    }

    /// The sound data inside the bank.
    pub fn audio(self, audio: &[u8]) -> Self {
        Self { audio: audio.to_vec(), ..self }
    }

    /// Says that the bank needs its `.awb`.
    pub fn streaming(self) -> Self {
        Self { streams: true, ..self }
    }

    /// Leaves out the waveform counts, as older tools do.
    pub fn old_format(self) -> Self {
        Self { old_format: true, ..self }
    }

    pub fn build(&self) -> Vec<u8> {
        let each = |cell: fn(&Cue) -> Cell| Column::PerRow(self.cues.iter().map(cell).collect());
        let cues = [
            ("CueId", each(|cue| Cell::u32(cue.id))),
            ("Length", each(|cue| Cell::u32(cue.length_ms))),
            ("NumRelatedWaveforms", each(|cue| Cell::u16(cue.waveforms))),
        ];
        let mut names: Vec<_> = self.cues.iter().map(|cue| &cue.name).zip(0..=u16::MAX).collect();
        names.sort();
        let name_columns = [
            ("CueName", Column::PerRow(names.iter().map(|(name, _)| Cell::text(name)).collect())),
            ("CueIndex", Column::PerRow(names.iter().map(|(_, row)| Cell::u16(*row)).collect())),
        ];
        let streaming = Column::Constant(Cell::Number(0, self.streams.into()));
        let top = [
            ("Name", Cell::text("bank")),
            ("Version", Cell::u32(0x0129_0000)),
            ("CueTable", Cell::Data(table(self.cues.len(), &cues[..if self.old_format { 2 } else { 3 }]))),
            ("CueNameTable", Cell::Data(table(names.len(), &name_columns))),
            ("WaveformTable", Cell::Data(table(1, &[("Streaming", streaming)]))),
            ("AwbFile", Cell::Data(self.audio.clone())),
        ];
        table(1, &top.map(|(name, cell)| (name, Column::PerRow(vec![cell]))))
    }
}
