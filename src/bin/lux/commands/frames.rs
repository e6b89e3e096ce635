//! `lux frames`: the frame data of commands, measured on the live machine.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Result, bail};
use lux_core::Character;
use lux_moves::{FrameData, Moveset, Notation, Trainer};
use serde::Serialize;

use super::Outcome;
use crate::output::{self, Output};

const COLUMNS: [&str; 7] = ["notation", "startup", "damage", "level", "on_block", "on_hit", "moves"];

/// Print the frame data of commands, or of a fighter's whole move list
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux frames nightmare.khd 3B AA \"WR (B)\"\n  \
                        lux frames nightmare.khd --csv > nightmare.csv")]
pub struct Args {
    /// A .khd or .sc6_movelist file
    file: PathBuf,
    /// Commands such as 3B, A+B or "FC 2A"; without any, every command that Lux can find
    #[arg(value_name = "NOTATION")]
    notations: Vec<String>,
    /// Print CSV for a spreadsheet
    #[arg(long)]
    csv: bool,
    /// The fighter who plays the moves, by name or id [default: the one whom the file's moves name most]
    #[arg(long)]
    character: Option<Character>,
}

#[derive(Serialize)]
struct Row {
    notation: String,
    #[serde(flatten)]
    data: FrameData,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    if args.csv && out.is_json() {
        bail!("--csv and --json are two forms of the same rows; keep one");
    }
    if let [only] = &args.notations[..] {
        only.parse::<Notation>()?;
    }
    let moveset = Moveset::new(lux_assets::khd::open(&args.file)?);
    let trainer = Trainer::new(&moveset, args.character.or(moveset.character()));

    let (mut rows, mut unread, mut broken) = (Vec::new(), 0, 0);
    let mut add = |notation: String, data| {
        let data = Result::unwrap_or_else(data, |error| {
            output::report("error", format_args!("{}: {notation}: {error}", args.file.display()));
            broken += 1;
            FrameData::default()
        });
        rows.push(Row { notation, data });
    };
    for text in &args.notations {
        let notation = text.parse().inspect_err(|error| output::report("error", error));
        unread += usize::from(notation.is_err());
        add(text.clone(), notation.map_or(Ok(FrameData::default()), |it| trainer.frame_data(&it)));
    }
    if args.notations.is_empty() {
        trainer.move_list().into_iter().for_each(|command| add(command.notation.to_string(), command.data));
    }

    if out.is_json() {
        rows.iter().try_for_each(|row| out.json(row))?;
    } else if args.csv {
        out.document(&csv(&rows)?)?;
    } else {
        let dash = |cell: String| if cell.is_empty() { "-".into() } else { cell };
        out.table(COLUMNS, rows.iter().map(|row| cells(row).map(dash)))?;
    }
    if broken > 0 {
        bail!(
            "{}: {broken} of {} commands reach a broken move; the others are whole",
            args.file.display(),
            rows.len()
        );
    } else if rows.is_empty() {
        output::report("note", "no command gives an attack; in the game's files, move 0 reads the pad");
    }
    Ok(Outcome::found_if(unread > 0))
}

fn cells(Row { notation, data }: &Row) -> [String; 7] {
    fn list<T: Display>(items: &Option<Vec<T>>) -> String {
        items.iter().flatten().map(T::to_string).collect::<Vec<_>>().join(", ")
    }
    let signed = |frames| if frames == 0 { "0".into() } else { format!("{frames:+}") };
    [
        notation.clone(),
        data.startup.map(|frames| frames.to_string()).unwrap_or_default(),
        list(&data.damage),
        list(&data.level),
        data.on_block.map(signed).unwrap_or_default(),
        data.on_hit.map(signed).unwrap_or_default(),
        list(&data.moves),
    ]
}

fn csv(rows: &[Row]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS)?;
    for mut cells in rows.iter().map(cells) {
        cells[0] = output::inert(&cells[0]);
        // No command starts so, but a spreadsheet would run such text as a formula.
        if cells[0].starts_with(['=', '+', '-', '@']) {
            cells[0].insert(0, '\'');
        }
        writer.write_record(cells)?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
