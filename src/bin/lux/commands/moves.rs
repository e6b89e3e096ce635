//! `lux moves`: the moves of a move file, and their timelines.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lux_core::names::{BadId, parse_id};
use lux_core::{Character, CueId, Effect};
use lux_moves::{ActiveFrames, Importer, Move, MoveError, MoveFile, MoveId, Question, Situation};
use serde::Serialize;

use super::Outcome;
use crate::output::{self, DIM, HEADING, Output, PLAIN};

/// List the moves of a move file, or print their sounds, voices and trails
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux moves nightmare.khd\n  \
                        lux moves nightmare.khd 0x149 --character nightmare\n  \
                        lux moves nightmare.khd --cue 0x49")]
pub struct Args {
    /// A .khd or .sc6_movelist file
    file: PathBuf,
    /// Print this move's timeline
    #[arg(value_name = "MOVE", conflicts_with = "all")]
    id: Option<MoveId>,
    /// Print every move's timeline
    #[arg(long)]
    all: bool,
    /// Print the moves and frames that play this cue, as a sound or as a voice
    #[arg(long, value_name = "ID", value_parser = |text: &str| parse_id(text).map(CueId))]
    cue: Option<CueId>,
    /// The fighter who plays the moves, by name or id
    #[arg(long)]
    character: Option<Character>,
    /// Replace the answer to a script's question, as in 0x35=1; may be repeated
    #[arg(long = "answer", value_name = "Q=V", value_parser = parse_answer)]
    answers: Vec<(Question, i16)>,
}

fn parse_answer(text: &str) -> Result<(Question, i16), String> {
    let (question, answer) = text.split_once('=').ok_or("write the question and its answer, as in 0x35=1")?;
    let question =
        question.parse().map_err(|error: BadId| format!("{error}; a question is from 0 to 0xFFFF"))?;
    Ok((question, parse_id(answer).map_err(|error| format!("{error}; an answer is from -32768 to 32767"))?))
}

/// One effect of a move, as a line of output.
#[derive(Serialize)]
struct Row {
    #[serde(rename = "move")]
    id: MoveId,
    frame: u16,
    #[serde(flatten)]
    effect: Effect,
    exit: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let mut answers = BTreeMap::new();
    for &(question, answer) in &args.answers {
        if answers.insert(question, answer).is_some_and(|earlier| earlier != answer) {
            bail!("question {question} has two different answers; keep one `--answer` for it");
        }
    }
    let situation = Situation { character: args.character, answers };
    let file = lux_assets::khd::open(&args.file)?;
    let failures = if args.id.is_none() && args.cue.is_none() && !args.all {
        list(&args.file, &file, out)?
    } else {
        timelines(&args, &file, &situation, out)?
    };
    if failures > 0 {
        let (path, count) = (args.file.display(), file.ids().count());
        bail!(
            "{path}: {failures} of {count} moves are left out, for the reasons above; the others are whole"
        );
    }
    Ok(Outcome::Clean)
}

/// Hands on what `read` gives for each move, reports each that fails, and counts those.
pub fn each_move<T>(
    path: &Path,
    file: &MoveFile,
    mut read: impl FnMut(MoveId) -> Result<T, MoveError>,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<usize> {
    let (mut ids, mut failures) = (file.ids(), 0);
    while let Some(id) = ids.next() {
        match read(id) {
            Ok(value) => take(value)?,
            Err(error) => {
                output::report("error", format_args!("{}: {error}", path.display()));
                failures += 1;
                if let MoveError::FileLimit(_) = error {
                    return Ok(failures + ids.count());
                }
            }
        }
    }
    Ok(failures)
}

fn list(path: &Path, file: &MoveFile, out: &mut Output) -> Result<usize> {
    let mut rows = Vec::new();
    let failures = each_move(
        path,
        file,
        |id| file.info(id),
        |info| {
            if out.is_json() {
                out.json(&info)?;
            } else {
                rows.push([
                    info.id.to_string(),
                    info.length.to_string(),
                    info.active.map_or("-".into(), span),
                ]);
            }
            Ok(())
        },
    )?;
    out.table(["move", "length", "active"], rows)?;
    Ok(failures)
}

fn span(ActiveFrames(first, last): ActiveFrames) -> String {
    format!("{first} to {last}")
}

fn timelines(args: &Args, file: &MoveFile, situation: &Situation, out: &mut Output) -> Result<usize> {
    let mut importer = Importer::new(file, situation);
    let one =
        args.id.map(|id| importer.import(id)).transpose().with_context(|| args.file.display().to_string())?;
    out.line(HEADING, "move    frame  effect")?;
    let (mut assumed, mut printed) = (BTreeSet::<Question>::new(), 0);
    let mut print = |imported: Move| {
        if args.cue.is_none() {
            let active = imported.active.map(|it| format!(", active {}", span(it))).unwrap_or_default();
            out.line(HEADING, format_args!("{:<6}  {} frames{active}", imported.id, imported.length))?;
        }
        for row in rows(&imported).filter(|row| args.cue.is_none_or(|cue| plays(row.effect, cue))) {
            print_row(&row, out)?;
            printed += 1;
        }
        assumed.extend(&imported.assumed);
        Ok(())
    };
    let failures = match one {
        Some(imported) => print(imported).map(|()| 0)?,
        None => each_move(&args.file, file, |id| importer.import(id), print)?,
    };

    if printed == 0 {
        let what = args.cue.map_or("sound, voice or trail".into(), |cue| format!("cue {:#x} ({cue})", cue.0));
        out.line(PLAIN, format_args!("No {what} is played in this situation."))?;
    }
    if !assumed.is_empty() {
        let questions = assumed.iter().map(Question::to_string).collect::<Vec<_>>().join(", ");
        let note = format!("Lux assumed the answers to questions {questions}; replace one with --answer Q=V");
        if !out.is_json() {
            out.line(DIM, note)?;
        } else if args.id.is_some() {
            output::report("note", note);
        }
    }
    Ok(failures)
}

fn rows(imported: &Move) -> impl Iterator<Item = Row> {
    let row = |frame, effect, exit| Row { id: imported.id, frame, effect, exit };
    let timed = imported.effects.iter().map(move |timed| row(timed.frame, timed.effect, false));
    timed.chain(imported.on_exit.iter().map(move |effect| row(imported.length, *effect, true)))
}

fn plays(effect: Effect, wanted: CueId) -> bool {
    matches!(effect, Effect::Sound { cue, .. } | Effect::Voice { cue } if cue == wanted)
}

fn print_row(row: &Row, out: &mut Output) -> std::io::Result<()> {
    if out.is_json() {
        return out.json(row);
    }
    let when = if row.exit { "  (on exit)" } else { "" };
    out.line(PLAIN, format_args!("{:<6}  {:<5}  {}{when}", row.id, row.frame, describe(row.effect)))
}

fn describe(effect: Effect) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let mut with_cue = |name, cue: CueId| write!(f, "{name:<11}  cue {:#x} ({cue})", cue.0);
        match effect {
            Effect::Sound { cue, .. } => with_cue("sound", cue),
            Effect::StopSound { cue, .. } => with_cue("stop_sound", cue),
            Effect::Voice { cue } => with_cue("voice", cue),
            Effect::VoiceGroup { group, count } => write!(f, "voice_group  group {group}, count {count}"),
            Effect::Palette { target, frames } => write!(f, "palette      target {target}, frames {frames}"),
            Effect::TraceOn { tag, kind, life } => {
                write!(f, "trace_on     tag {tag}")?;
                kind.map_or(Ok(()), |kind| write!(f, ", kind {kind}"))?;
                life.map_or(Ok(()), |life| write!(f, ", life {life}"))
            }
            Effect::TraceOff { tag } => write!(f, "trace_off    tag {tag}"),
        }
    })
}
