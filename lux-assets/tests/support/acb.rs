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
    /// A constant that also has the flag of a column in each row.
    Both(Cell),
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
            Column::Both(cell) => 0x70 | cell.type_code(),
            Column::PerRow(cells) => 0x50 | cells.first().map_or(0, Cell::type_code),
        });
        schema.extend(pools.encode(&Cell::text(name)));
        match column {
            Column::Zero(_) => {}
            Column::Constant(cell) | Column::Both(cell) => schema.extend(pools.encode(cell)),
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

/// A table that stores every column in each row.
pub fn rows<const N: usize>(names: [&str; N], rows: impl IntoIterator<Item = [Cell; N]>) -> Vec<u8> {
    let rows: Vec<_> = rows.into_iter().collect();
    let column =
        |index: usize| (names[index], Column::PerRow(rows.iter().map(|row| row[index].clone()).collect()));
    table(rows.len(), &std::array::from_fn::<_, N, _>(column))
}

/// Numbers as the lists in a bank hold them.
pub fn list(numbers: &[u16]) -> Cell {
    Cell::Data(numbers.iter().flat_map(|number| number.to_be_bytes()).collect())
}

/// A track's commands: a volume, a "note on" for a reference of this type and row, and the end.
pub fn note_on(reference_type: u16, row: u16) -> Cell {
    let reference = [reference_type.to_be_bytes(), row.to_be_bytes()].concat();
    Cell::Data([&[0, 0x57, 2, 0, 100, 0x07, 0xD0, 4], &reference[..], &[0, 0, 0]].concat())
}

/// An HCA wave whose frames are the bytes of `audio`, after one of silence.
pub fn hca(audio: &[u8]) -> Vec<u8> {
    let frames = (audio.len() as u32 + 1).to_be_bytes();
    [&b"HCA\0\x03\0\0\x20fmt\0\x01\0\xAC\x44"[..], &frames, b"\0\0\0\0comp\0\x01\0\0\0", audio].concat()
}

fn afs2_header_bytes(waves: usize) -> usize {
    16 + 2 * waves + 4 * (waves + 1)
}

/// An `AFS2` archive of waves, each with its id.
pub fn afs2(waves: &[(u16, Vec<u8>)]) -> Vec<u8> {
    let mut header =
        [&b"AFS2\x01\x04\x02\0"[..], &(waves.len() as u32).to_le_bytes(), &[32, 0, 0, 0]].concat();
    header.extend(waves.iter().flat_map(|(id, _)| id.to_le_bytes()));
    let mut bytes = vec![0; afs2_header_bytes(waves.len())];
    header.extend((bytes.len() as u32).to_le_bytes());
    for (_, wave) in waves {
        bytes.resize(bytes.len().next_multiple_of(32), 0);
        bytes.extend(wave);
        header.extend((bytes.len() as u32).to_le_bytes());
    }
    bytes[..header.len()].copy_from_slice(&header);
    bytes
}

#[derive(Debug, Clone)]
struct Cue {
    id: u32,
    name: String,
    length_ms: u32,
    is_silent: bool,
}

/// A bank under construction. The cue in row N leads through row N of each table to wave N.
#[derive(Debug, Clone, Default)]
pub struct BankBuilder {
    cues: Vec<Cue>,
    audio: Vec<u8>,
    ports: Vec<String>,
    old_format: bool,
    replaced: Vec<(&'static str, Vec<u8>)>,
}

impl BankBuilder {
    pub fn new() -> Self {
        Self::default()
    }

    /// A cue with one waveform. Its length may be [`ENDLESS`].
    pub fn cue(mut self, id: u32, name: &str, length_ms: u32) -> Self {
        self.cues.push(Cue { id, name: name.into(), length_ms, is_silent: false });
        self
    }

    /// A cue whose synth lists nothing.
    pub fn silent_cue(mut self, id: u32, name: &str) -> Self {
        self.cues.push(Cue { id, name: name.into(), length_ms: 0, is_silent: true });
        self
    }

    /// The sound data of each wave.
    pub fn audio(self, audio: &[u8]) -> Self {
        Self { audio: audio.to_vec(), ..self }
    }

    /// Moves the waves to an `.awb`.
    pub fn streaming(self) -> Self {
        self.ports(&["bank"])
    }

    /// Deals the waves out to `.awb` files of these names.
    pub fn ports(self, names: &[&str]) -> Self {
        Self { ports: names.iter().map(|name| name.to_string()).collect(), ..self }
    }

    /// Has the tables and columns of format 1.14.
    pub fn old_format(self) -> Self {
        Self { old_format: true, ..self }
    }

    /// Replaces or adds a part of the top table.
    pub fn with(mut self, part: &'static str, bytes: Vec<u8>) -> Self {
        self.replaced.push((part, bytes));
        self
    }

    fn each_row(&self) -> impl Iterator<Item = u16> {
        (0..self.cues.len()).map(|row| row as u16)
    }

    fn port_of(&self, row: u16) -> u16 {
        row % self.ports.len().max(1) as u16
    }

    fn waves(&self, port: u16) -> Vec<(u16, Vec<u8>)> {
        self.each_row().filter(|row| self.port_of(*row) == port).map(|row| (row, hca(&self.audio))).collect()
    }

    /// The `.awb` of a port.
    pub fn awb(&self, port: u16) -> Vec<u8> {
        afs2(&self.waves(port))
    }

    fn kept_header(&self, port: u16) -> Vec<u8> {
        [&self.awb(port)[..afs2_header_bytes(self.waves(port).len())], &[0, 0]].concat()
    }

    /// The parts that differ between the versions of the format.
    fn versioned_parts(&self) -> Vec<(&'static str, Vec<u8>)> {
        let (streams, hash) = (!self.ports.is_empty(), vec![7; 16]);
        let [hca, streaming] = [2, streams.into()].map(Cell::u16);
        let events = rows(["Command"], self.each_row().map(|row| [note_on(2, row)]));
        if self.old_format {
            let waveforms = self.each_row().map(|row| [Cell::u16(row), hca.clone(), streaming.clone()]);
            return vec![
                ("CommandTable", events),
                ("WaveformTable", rows(["Id", "EncodeType", "Streaming"], waveforms)),
                ("StreamAwbHash", hash),
                ("StreamAwbAfs2Header", if streams { self.kept_header(0) } else { Vec::new() }),
            ];
        }
        let waveform = |row| {
            let places = if streams { [0xFFFF, self.port_of(row), row] } else { [row, 0xFFFF, 0xFFFF] };
            let [inside, port, streamed] = places.map(Cell::u16);
            [inside, hca.clone(), streaming.clone(), port, streamed]
        };
        let columns = ["MemoryAwbId", "EncodeType", "Streaming", "StreamAwbPortNo", "StreamAwbId"];
        let names = self.ports.iter().map(|name| [Cell::text(name), Cell::Data(hash.clone())]);
        let headers = (0..self.ports.len() as u16).map(|port| [Cell::Data(self.kept_header(port))]);
        vec![
            ("TrackEventTable", events),
            ("WaveformTable", rows(columns, self.each_row().map(waveform))),
            ("StreamAwbHash", if streams { rows(["Name", "Hash"], names) } else { vec![0; 16] }),
            ("StreamAwbAfs2Header", if streams { rows(["Header"], headers) } else { Vec::new() }),
        ]
    }

    pub fn build(&self) -> Vec<u8> {
        let each = || self.cues.iter().zip(self.each_row());
        let cues = each()
            .map(|(cue, row)| [Cell::u32(cue.id), Cell::u32(cue.length_ms), Cell::u16(3), Cell::u16(row)]);
        let mut names: Vec<_> = each().map(|(cue, row)| (&cue.name, row)).collect();
        names.sort();
        let names = names.into_iter().map(|(name, row)| [Cell::text(name), Cell::u16(row)]);
        let synths = each().map(|(cue, row)| [if cue.is_silent { list(&[]) } else { list(&[1, row]) }]);
        let mut parts = vec![
            ("CueTable", rows(["CueId", "Length", "ReferenceType", "ReferenceIndex"], cues)),
            ("CueNameTable", rows(["CueName", "CueIndex"], names)),
            (
                "SequenceTable",
                rows(["NumTracks", "TrackIndex"], self.each_row().map(|row| [Cell::u16(1), list(&[row])])),
            ),
            ("TrackTable", rows(["EventIndex"], self.each_row().map(|row| [Cell::u16(row)]))),
            ("SynthTable", rows(["ReferenceItems"], synths)),
        ];
        parts.extend(self.versioned_parts());
        parts.push(("AwbFile", if self.ports.is_empty() { self.awb(0) } else { Vec::new() }));
        for (name, bytes) in &self.replaced {
            parts.retain(|(other, _)| other != name);
            parts.push((name, bytes.clone()));
        }
        let version = if self.old_format { 0x0114_0000 } else { 0x0129_0000 };
        let top = [("Name", Cell::text("bank")), ("Version", Cell::u32(version))].into_iter();
        let top = top.chain(parts.into_iter().map(|(name, bytes)| (name, Cell::Data(bytes))));
        table(1, &top.map(|(name, cell)| (name, Column::PerRow(vec![cell]))).collect::<Vec<_>>())
    }
}
