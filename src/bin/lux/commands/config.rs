//! `lux config`: a battle setting as JSON.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lux_core::names::{self, UnknownName};
use lux_datatable::{Change, DataTable, DataTablePath, Node, RecipeLayout, SettingValue, Step, TimeLimit};
use lux_emu::setting_file::{MAX_LISTED_FINDINGS, SettingFile, parse_value};
use serde::Serialize;

use super::Outcome;
use crate::output::{self, BAD, GOOD, NOTICE, Output};

/// Read, change and compare battle settings, which are JSON files
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux config training > training.json\n  \
                        lux config get training.json BattleRule.Endless")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Print the value at a path, or null if there is none
    #[command(
        after_help = "Example:\n  lux config get versus.json \"PlayerLeft[0].PlayerParam.Gauge.LifeInit\""
    )]
    Get {
        /// The setting
        file: PathBuf,
        /// Keys joined by dots, in any letter case, with rows as [0]
        path: DataTablePath,
    },
    /// Print the setting with one value changed; the file stays as it is
    #[command(after_help = "Example:\n  lux config set versus.json CommonParam.BattleTime 15 > short.json")]
    Set {
        /// The setting
        file: PathBuf,
        /// Keys joined by dots, in any letter case, with rows as [0]; missing parents are created
        path: DataTablePath,
        /// A number, true, false, null, bare text, or JSON
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// List where two settings differ, ignoring key order and letter case; exit 1 if they do
    #[command(after_help = "Example:\n  lux config diff versus.json short.json")]
    Diff {
        /// The older setting
        a: PathBuf,
        /// The newer setting
        b: PathBuf,
    },
    /// Print the setting that boots the game into training
    #[command(after_help = "Example:\n  lux config training --time 99 --layout reported")]
    Training {
        /// The round's seconds, or -1 or `infinite`
        #[arg(long, value_name = "SECONDS", default_value = "infinite", value_parser = parse_time)]
        #[arg(allow_negative_numbers = true)]
        time: TimeLimit,
        /// Where the disputed keys go: `documented` or `reported`
        #[arg(long, default_value_t)]
        layout: RecipeLayout,
    },
}

fn parse_time(text: &str) -> Result<TimeLimit> {
    if names::same(text, "infinite") {
        return Ok(TimeLimit::Infinite);
    }
    let node = parse_value(text)?;
    match TimeLimit::from_node(&node) {
        Some(limit) if node.as_f64() == node.as_i32().map(f64::from) => Ok(limit),
        _ => bail!("write whole seconds from 0 to {}, or -1 for no limit", i32::MAX),
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    match args.action {
        Action::Get { file, path } => {
            let table = read_linted(&file)?;
            if table.get(&path).is_none() {
                output::report("note", format_args!("{}: {}", file.display(), why_missing(&table, &path)));
            }
            print(out, &table.resolve(&path))?;
        }
        Action::Set { file, path, value } => {
            let value = parse_value(&value).with_context(|| format!("the value for `{path}`"))?;
            let mut table = read(&file)?;
            table.set(&path, value).with_context(|| format!("{}: cannot set `{path}`", file.display()))?;
            lint(&file, &table);
            print(out, table.root())?;
        }
        Action::Diff { a, b } => return diff(out, &read_linted(&a)?, &read_linted(&b)?),
        Action::Training { time, layout } => print(out, DataTable::training(time, layout).root())?,
    }
    Ok(Outcome::Clean)
}

fn read(file: &Path) -> Result<DataTable> {
    let setting = SettingFile::read(file)?;
    let losses = setting.losses.iter().map(|(path, loss)| format!("`{path}`: {loss}"));
    warn(file, losses, setting.unlisted_losses);
    Ok(setting.table)
}

fn read_linted(file: &Path) -> Result<DataTable> {
    read(file).inspect(|table| lint(file, table))
}

fn lint(file: &Path, table: &DataTable) {
    let findings = lux_datatable::lint(table);
    warn(file, findings.iter().take(MAX_LISTED_FINDINGS), findings.len().saturating_sub(MAX_LISTED_FINDINGS));
}

fn warn(file: &Path, listed: impl Iterator<Item = impl Display>, unlisted: usize) {
    let report = |text: &dyn Display| output::report("warning", format_args!("{}: {text}", file.display()));
    listed.for_each(|warning| report(&warning));
    if unlisted > 0 {
        report(&format_args!("and {unlisted} more"));
    }
}

/// Says at which step a path leaves the tree, and what is there instead.
fn why_missing(table: &DataTable, path: &DataTablePath) -> String {
    let mut node = table.root();
    let mut steps = path.steps();
    while let Some(child) = steps.get(..1).and_then(|step| node.descend(step)) {
        (node, steps) = (child, &steps[1..]);
    }
    let parent = DataTablePath::from(&path.steps()[..path.steps().len() - steps.len()]);
    let cause = match (steps.first(), node.row_count()) {
        (_, Some(rows)) => format!("`{parent}` is an array of length {rows}, with rows from [0]"),
        (Some(Step::Key(key)), _) if node.entries().len() > 0 => {
            UnknownName::new("key", key.as_str(), node.entries().map(|(key, _)| key.as_str())).to_string()
        }
        _ => format!("it ends at a value of type {} that has no such child", node.kind()),
    };
    format!("nothing is at `{path}`: {cause}")
}

#[derive(Serialize)]
struct ChangeRecord<'a> {
    change: &'static str,
    path: &'a DataTablePath,
    old: &'a Option<Node>,
    new: &'a Option<Node>,
}

fn diff(out: &mut Output, a: &DataTable, b: &DataTable) -> Result<Outcome> {
    let mut found = false;
    a.try_for_each_change(b, |Change { path, old, new }| {
        found = true;
        let (change, style) = match (&old, &new) {
            (None, _) => ("added", GOOD),
            (_, None) => ("removed", BAD),
            _ => ("changed", NOTICE),
        };
        if out.is_json() {
            return out.json(&ChangeRecord { change, path: &path, old: &old, new: &new });
        }
        let values = old.iter().chain(&new).map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
        out.line(style, format_args!("{change:7}  {path}  {}", values.join(" -> ")))
    })?;
    if !found {
        out.line(GOOD, "The settings are the same.")?;
    }
    Ok(Outcome::found_if(found))
}

/// Prints JSON either way: on one line for `--json`, and otherwise indented.
fn print(out: &mut Output, node: &Node) -> io::Result<()> {
    if out.is_json() {
        return out.json(node);
    }
    serde_json::to_writer_pretty(InertDocument(out), node)?;
    out.document("\n")
}

/// Passes JSON on, with JSON's own escape for each character that a terminal could act on.
struct InertDocument<'a>(&'a mut Output);

impl io::Write for InertDocument<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // serde_json writes whole characters, and has escaped the controls below the space.
        let mut rest = str::from_utf8(bytes).map_err(io::Error::other)?;
        let is_active = |character: char| character > '~' && !output::inert(character).starts_with(character);
        while let Some((at, active)) = rest.char_indices().find(|&(_, character)| is_active(character)) {
            self.0.document(&format!("{}\\u{:04x}", &rest[..at], u32::from(active)))?;
            rest = &rest[at + active.len_utf8()..];
        }
        self.0.document(rest).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
