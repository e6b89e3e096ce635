use std::path::PathBuf;

use anyhow::Result;
use lux_emu::log_diff::{self, Parting};
use serde_json::json;

use super::Outcome;
use crate::output::{BAD, GOOD, Output, PLAIN};

/// Find the first event at which two logs differ, ignoring what may vary between replays
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  lux run a.toml --json > a.jsonl\n  lux run b.toml --json > b.jsonl\n  lux diff a.jsonl b.jsonl"
)]
pub struct Args {
    /// A log of `lux run --json`
    a: PathBuf,
    /// The log to compare it with
    b: PathBuf,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let Some(Parting { entries, difference }) = log_diff::first_difference(&args.a, &args.b)? else {
        out.line(GOOD, "The logs match.")?;
        return Ok(Outcome::Clean);
    };
    let earliest = |field| entries.iter().flatten().filter_map(|entry| entry.event[field].as_u64()).min();
    let (tick, frame) = (earliest("tick"), earliest("frame"));
    if out.is_json() {
        let [a, b] = &entries;
        out.json(&json!({ "tick": tick, "frame": frame, "field": difference.field, "a": a, "b": b }))?;
    }

    let when = |name, time: Option<u64>| time.map(|time| format!(" on {name} {time}"));
    let when = when("frame", frame).or(when("tick", tick)).unwrap_or_default();
    out.line(BAD, format_args!("The logs part{when}: in the second, {difference}."))?;
    for (path, entry) in [&args.a, &args.b].into_iter().zip(&entries) {
        match entry {
            Some(entry) => {
                out.line(PLAIN, format_args!("{}:{}: {}", path.display(), entry.line, entry.event))?
            }
            None => out.line(PLAIN, format_args!("{}: has ended", path.display()))?,
        }
    }
    Ok(Outcome::Found)
}
