//! Standard output as tables or JSON Lines. Users' text stays text in both.

use std::fmt::{self, Display, Write as _};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;

pub const PLAIN: Style = Style::new();
pub const HEADING: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();
pub const DIM: Style = Style::new().dimmed();

const BUFFER_BYTES: usize = 64 << 10;

/// Whether a terminal could act on this character: a control, or a change of text direction.
fn is_active(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Collects text with active characters spelt out.
struct Inert<'a>(&'a mut String);

impl fmt::Write for Inert<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            self.0.push_str(text);
            return Ok(());
        }
        for character in text.chars() {
            if is_active(character) {
                self.0.extend(character.escape_default())
            } else {
                self.0.push(character)
            }
        }
        Ok(())
    }
}

/// `text` as one line that a terminal only shows.
pub fn inert(text: impl Display) -> String {
    let mut line = String::new();
    // Writing to a string cannot fail.
    let _ = write!(Inert(&mut line), "{text}");
    line
}

/// A path as one word of a suggested command, quoted if this system's shell needs that.
pub fn shell_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    // A leading dash would make it an option.
    let path = if path.starts_with('-') { format!("./{path}").into() } else { path };
    shell_escape::escape(path).into_owned()
}

/// Prints `label: message` on standard error, where it cannot disturb JSON Lines.
pub fn report(label: &str, message: impl Display) {
    // With standard error closed there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{HEADING}{label}:{HEADING:#} {}", inert(message));
}

/// Prints a message of several lines on standard error.
pub fn report_lines(message: impl Display) {
    for line in message.to_string().lines() {
        let _ = writeln!(io::stderr(), "{}", inert(line));
    }
}

/// JSON escapes the C0 controls by itself; this escapes the other active characters too.
struct InertJson;

impl serde_json::ser::Formatter for InertJson {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, writer: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().all(|byte| byte <= b'~') {
            return writer.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| match character {
            _ if is_active(character) => write!(writer, "\\u{:04x}", u32::from(character)),
            _ => write!(writer, "{character}"),
        })
    }
}

/// Standard output, which drops what comes after its reader has gone. The command then runs on to its
/// verdict, so that `lux check a.toml | head -1` exits as it would without the pipe.
struct Pipe {
    stream: AutoStream<StdoutLock<'static>>,
    is_closed: bool,
}

impl Pipe {
    fn unless_closed(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if !self.is_closed {
            match write(&mut self.stream) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
                written => written?,
            }
        }
        Ok(())
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|stream| stream.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(|stream| stream.flush())
    }
}

/// The command's standard output.
pub struct Output {
    json: bool,
    coloured: bool,
    stdout: BufWriter<Pipe>,
    line: String,
}

impl Output {
    pub fn new(json: bool) -> Self {
        let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        // Without colour no escape is written, so the stream need not strip any.
        let choice = if coloured { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        let pipe = Pipe { stream: AutoStream::new(io::stdout().lock(), choice), is_closed: false };
        let stdout = BufWriter::with_capacity(BUFFER_BYTES, pipe);
        Self { json, coloured, stdout, line: String::new() }
    }

    /// Whether the user asked for JSON Lines.
    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Whether the reader has gone, so that work which only prints may stop.
    pub fn is_closed(&self) -> bool {
        self.stdout.get_ref().is_closed
    }

    /// Prints one line of JSON.
    pub fn json(&mut self, record: &impl Serialize) -> io::Result<()> {
        record.serialize(&mut serde_json::Serializer::with_formatter(&mut self.stdout, InertJson))?;
        self.stdout.write_all(b"\n")
    }

    /// Prints one line for people. JSON Lines output leaves it out.
    pub fn line(&mut self, style: Style, text: impl Display) -> io::Result<()> {
        if self.json {
            return Ok(());
        }
        self.line.clear();
        write!(Inert(&mut self.line), "{text}").map_err(io::Error::other)?;
        let style = if self.coloured { style } else { PLAIN };
        writeln!(self.stdout, "{style}{}{style:#}", self.line.trim_end())
    }

    /// Prints rows for people, in columns as wide as their cells. JSON Lines output leaves it out.
    pub fn table<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> io::Result<()> {
        /// One huge cell must not pad every other row.
        const MAX_WIDTH: usize = 80;
        let rows: Vec<_> =
            std::iter::once(header.map(inert)).chain(rows.into_iter().map(|row| row.map(inert))).collect();
        let widths: [usize; N] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].chars().count().min(MAX_WIDTH)).max().unwrap_or(0)
        });
        for (index, row) in rows.iter().enumerate() {
            let cells = fmt::from_fn(|f| {
                row.iter().zip(widths).try_for_each(|(cell, width)| write!(f, "{cell:width$}  "))
            });
            self.line(if index == 0 { HEADING } else { PLAIN }, cells)?;
        }
        Ok(())
    }

    /// Prints a whole file that Lux made, such as a header or a schema, as it is.
    pub fn document(&mut self, text: &str) -> io::Result<()> {
        self.stdout.write_all(text.as_bytes())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}
