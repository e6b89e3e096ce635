//! `lux symbols`: the game's addresses and offsets.

use anyhow::{Error, Result, anyhow};
use lux_core::symbols::{self, Kind, Page, Status, Symbol};
use lux_core::{Gate, names};
use serde::Serialize;

use super::Outcome;
use crate::output::Output;

/// Look up the game's documented addresses and offsets, or export them as a C header
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux symbols FireSoundCue\n  lux symbols 0x1403110B0\n  \
                        lux symbols chara+0x394\n  lux symbols --header > sc6_symbols.h")]
pub struct Args {
    /// Part of a name; a VA or an RVA; or an offset such as chara+0x394 [default: everything]
    query: Vec<String>,
    /// Only symbols that are documented, stale, conflict, disputed, unconfirmed or reported
    #[arg(long)]
    status: Option<Status>,
    /// Print a header for C and C++ instead of a table
    #[arg(long)]
    header: bool,
}

#[derive(Serialize)]
struct Record {
    name: String,
    kind: Kind,
    va: Option<String>,
    rva: Option<String>,
    offset: Option<String>,
    size: Option<String>,
    owner: Option<&'static str>,
    alias: Option<&'static str>,
    status: Status,
    gate: Option<Gate>,
    page: Page,
    note: &'static str,
}

impl From<&Symbol> for Record {
    fn from(symbol: &Symbol) -> Self {
        let &Symbol { owner, alias, kind, value, status, gate, page, note, .. } = symbol;
        let value_of = |kinds: &[Kind]| kinds.contains(&kind).then(|| format!("{value:#X}"));
        Self {
            name: symbol.full_name(),
            kind,
            va: symbol.va().map(|va| format!("{va:#X}")),
            rva: value_of(&[Kind::Code, Kind::Data]),
            offset: value_of(&[Kind::Field, Kind::Vtable]),
            size: value_of(&[Kind::Size]),
            owner,
            alias,
            status,
            gate,
            page,
            note,
        }
    }
}

impl Record {
    fn row(self) -> [String; 6] {
        let value = self.rva.or(self.offset.map(|offset| format!("+{offset}"))).or(self.size);
        let note = match self.gate {
            Some(gate) => format!("{} Site of the {gate} gate.", self.note),
            None => self.note.into(),
        };
        let (va, value) = (self.va.unwrap_or_default(), value.unwrap_or_default());
        [va, value, self.kind.to_string(), self.status.to_string(), self.name, note]
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let query = args.query.join(" ");
    let mut found = if query.trim().is_empty() { symbols::all().collect() } else { symbols::search(&query) };
    if found.is_empty() {
        return Err(no_match(&query));
    }
    found.retain(|symbol| args.status.is_none_or(|status| symbol.status == status));
    let records = found.iter().copied().map(Record::from);
    match (args.header, out.is_json()) {
        (true, true) => out.json(&serde_json::json!({ "header": symbols::c_header(found) }))?,
        (true, false) => out.document(&symbols::c_header(found))?,
        (false, true) => records.into_iter().try_for_each(|record| out.json(&record))?,
        (false, false) => {
            out.table(["VA", "RVA/offset", "Kind", "Status", "Name", "Note"], records.map(Record::row))?;
        }
    }
    Ok(Outcome::Clean)
}

fn no_match(query: &str) -> Error {
    if let Some((symbol, past)) = symbols::nearest_below(query) {
        let name = symbol.full_name();
        return anyhow!("no symbol is at `{query}`; it is {past:#X} past `{name}`, the nearest below it");
    }
    // People remember the end of a name, and not its class.
    let endings = symbols::all().flat_map(|symbol| symbol.name.split(['_', ':']).chain([symbol.name]));
    let endings: std::collections::BTreeSet<_> = endings.collect();
    let suggestion = match names::nearest(query, endings).as_slice() {
        [] => String::new(),
        nearest => format!("did you mean `{}`? ", nearest.join("` or `")),
    };
    anyhow!("no symbol matches `{query}`; {suggestion}`lux symbols` lists them all")
}
