use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use lux_assets::mod_check::{self, Finding, Kind, Level, Options};
use lux_core::Character;
use lux_moves::{Importer, Move, MoveId, Situation};
use serde_json::json;

use super::Outcome;
use crate::commands::moves::each_move;
use crate::output::{BAD, DIM, GOOD, HEADING, NOTICE, Output};

/// Check the paths and banks of a sound mod; exit 1 if the game would miss something
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux bank check my_mod --original game --moves nightmare.khd")]
pub struct Args {
    /// The mod's folder, before it is packed into a .pak
    mod_dir: PathBuf,
    /// A folder with the game's own banks, to find lost and renumbered cues
    #[arg(long, value_name = "DIR")]
    original: Option<PathBuf>,
    /// A move file, to guess which moves use a lost cue
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// The fighter who plays those moves, by name or id
    #[arg(long, requires = "moves")]
    character: Option<Character>,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Outcome> {
    let imported = args.moves.as_deref().map(|path| import_all(path, args.character)).transpose()?;
    let (moves, failures) = imported.unwrap_or_default();
    let findings =
        mod_check::check(&args.mod_dir, Options { original: args.original.as_deref(), moves: &moves })?;

    let with_moves = args.moves.is_some();
    for of_one_file in findings.chunk_by(|a, b| a.path == b.path) {
        let path = of_one_file[0].path.as_str();
        out.line(HEADING, if path == "." { "The whole mod" } else { path })?;
        for finding in of_one_file {
            if out.is_json() {
                print_json(finding, with_moves, out)
            } else {
                print(&finding.kind, with_moves, out)
            }?;
        }
    }
    if failures > 0 {
        out.line(DIM, format_args!("  not checked  {failures} of the moves: they could not be imported"))?;
    }
    let count = |level| findings.iter().filter(|finding| finding.kind.level() == level).count();
    let [errors, warnings, unchecked] = [Level::Error, Level::Warning, Level::NotChecked].map(count);
    let (style, verdict) = if errors > 0 { (BAD, "Failed") } else { (GOOD, "Passed") };
    out.line(
        style,
        format_args!("{verdict}. Errors: {errors}. Warnings: {warnings}. Not checked: {unchecked}."),
    )?;
    Ok(Outcome::found_if(errors > 0))
}

/// The moves that import, and how many do not.
fn import_all(path: &Path, character: Option<Character>) -> Result<(Vec<Move>, usize)> {
    let (file, situation) = (lux_assets::khd::open(path)?, Situation { character, ..Situation::default() });
    let (mut importer, mut moves) = (Importer::new(&file, &situation), Vec::new());
    let keep = |imported| {
        // The check reads no question, and a file may ask tens of thousands in each move.
        moves.push(Move { assumed: Default::default(), ..imported });
        Ok(())
    };
    let failures = each_move(path, &file, |id| importer.import(id), keep)?;
    Ok((moves, failures))
}

fn print(kind: &Kind, with_moves: bool, out: &mut Output) -> io::Result<()> {
    let (style, label) = match kind.level() {
        Level::Error => (BAD, "error"),
        Level::Warning => (NOTICE, "warning"),
        Level::NotChecked => (DIM, "not checked"),
        Level::Ok => (GOOD, "ok"),
    };
    out.line(style, format_args!("  {label:<11}  {kind}"))?;
    let guess = match kind.lost_cue().filter(|_| with_moves) {
        None => return Ok(()),
        Some((_, [])) => "no move of the file plays this id".into(),
        Some((_, moves)) => {
            format!(
                "moves that may use it: {}",
                moves.iter().map(MoveId::to_string).collect::<Vec<_>>().join(", ")
            )
        }
    };
    out.line(NOTICE, format_args!("  {:<11}  {guess}", "guess"))
}

fn print_json(Finding { path, kind }: &Finding, with_moves: bool, out: &mut Output) -> io::Result<()> {
    let mut line =
        json!({ "level": kind.level(), "finding": kind.name(), "path": path, "message": kind.to_string() });
    match kind {
        Kind::WrongPath(repairs) => {
            line["right_paths"] = repairs.iter().map(|it| it.bank.to_string()).collect()
        }
        Kind::Renumbered(_, new_id, _) => line["new_id"] = json!(new_id),
        _ => {}
    }
    if let Some((cue, moves)) = kind.lost_cue() {
        (line["id"], line["name"]) = (json!(cue.id), json!(cue.name));
        if with_moves {
            line["guessed_moves"] = json!(moves);
        }
    }
    out.json(&line)
}
