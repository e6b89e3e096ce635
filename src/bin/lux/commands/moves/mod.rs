//! `lux moves`: a move file's moves, their timelines and scripts, and what an edit did to them.

mod show;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lux_core::names::{BadId, parse_id};
use lux_core::{Character, CueId};
use lux_moves::{MoveError, Moveset, Premises, Question, Subject, Survey};
use serde::Serialize;

use super::Outcome;
use crate::output::{self, GOOD, Output, PLAIN};

/// List a move file's moves, print their timelines, or compare and check an edit
#[derive(Debug, clap::Args)]
#[command(
    subcommand_negates_reqs = true,
    disable_help_subcommand = true,
    after_help = "Example:\n  lux moves nightmare.khd 3B\n  lux moves nightmare.khd --cue 0x49\n  \
                  lux moves diff nightmare.khd edited.khd\n  \
                  lux moves check edited.khd --original nightmare.khd"
)]
pub struct Args {
    #[command(subcommand)]
    tool: Option<Tool>,
    /// A .khd or .sc6_movelist file
    #[arg(required = true)]
    file: Option<PathBuf>,
    /// Print the timeline of this move, by its id or by a command such as 3B
    #[arg(value_name = "MOVE", conflicts_with = "all")]
    subject: Option<Subject>,
    /// Print every move's timeline
    #[arg(long)]
    all: bool,
    /// Print every place that can play this cue, as a sound or as a voice
    #[arg(long, value_name = "ID", value_parser = |text: &str| parse_id(text).map(CueId))]
    cue: Option<CueId>,
    /// List the sounds that play until they are stopped
    #[arg(long, conflicts_with_all = ["subject", "all", "cue", "script"])]
    loops: bool,
    /// Print those as a C table, for a hook
    #[arg(long, requires = "loops")]
    c: bool,
    /// Disassemble the move's script, or a helper's
    #[arg(long, requires = "subject", conflicts_with_all = ["cue", "all"])]
    script: bool,
    #[command(flatten)]
    given: Given,
}

#[derive(Debug, clap::Subcommand)]
enum Tool {
    /// Print what behaves differently in two move files; exit 1 if anything does
    #[command(after_help = "Example:\n  lux moves diff nightmare.khd edited.khd")]
    Diff {
        /// The file before the edit
        old: PathBuf,
        /// The file after it
        new: PathBuf,
        #[command(flatten)]
        given: Given,
    },
    /// Look for broken links, faults, endless moves and what is left playing; exit 1 on any
    #[command(after_help = "Example:\n  lux moves check edited.khd --original nightmare.khd")]
    Check {
        /// A .khd or .sc6_movelist file
        file: PathBuf,
        /// The file before the edit, to report only what the edit brought
        #[arg(long, value_name = "OLD")]
        original: Option<PathBuf>,
        #[command(flatten)]
        given: Given,
    },
}

#[derive(Debug, clap::Args)]
struct Given {
    /// The fighter who plays the moves, by name or id
    #[arg(long)]
    character: Option<Character>,
    /// Settle a script's question, as in 0x35=1, and leave out its other branch; may be repeated
    #[arg(long = "answer", value_name = "Q=V", value_parser = parse_answer)]
    answers: Vec<(Question, i16)>,
}

impl Given {
    fn premises(&self) -> Result<Premises> {
        Ok(Premises::new(self.character, self.answers.clone())?)
    }
}

fn parse_answer(text: &str) -> Result<(Question, i16), String> {
    let (question, answer) = text.split_once('=').ok_or("write the question and its answer, as in 0x35=1")?;
    let question =
        question.parse().map_err(|error: BadId| format!("{error}; a question is from 0 to 0xFFFF"))?;
    Ok((question, parse_id(answer).map_err(|error| format!("{error}; an answer is from -32768 to 32767"))?))
}

pub fn open(path: &Path) -> Result<Moveset> {
    Ok(Moveset::new(lux_assets::khd::open(path)?))
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    match (&args.tool, &args.file) {
        (Some(Tool::Diff { old, new, given }), _) => {
            let changes = open(new)?.changes_from(&open(old)?, &given.premises()?)?;
            verdict(&changes, "No move behaves differently, as far as Lux models it.", out)
        }
        (Some(Tool::Check { file, original, given }), _) => {
            let original = original.as_deref().map(open).transpose()?;
            let findings = open(file)?.check(original.as_ref(), &given.premises()?)?;
            let subject = if original.is_some() { "The edit brought" } else { "Lux found" };
            verdict(
                &findings,
                &format!("{subject} no broken link, fault, endless move or missing stop."),
                out,
            )
        }
        (None, file) => print(&args, file.as_deref().context("give a move file")?, out),
    }
}

fn verdict(rows: &[impl Serialize + Display], if_none: &str, out: &mut Output) -> Result<Outcome> {
    rows.iter().try_for_each(|row| if out.is_json() { out.json(row) } else { out.line(PLAIN, row) })?;
    if rows.is_empty() {
        out.line(GOOD, if_none)?;
    }
    Ok(Outcome::found_if(!rows.is_empty()))
}

fn print(args: &Args, path: &Path, out: &mut Output) -> Result<Outcome> {
    if args.c && out.is_json() {
        bail!("--c and --json are two forms of the same list; keep one");
    }
    let (premises, moveset) = (args.given.premises()?, open(path)?);
    let (mut survey, mut failures) = (Survey::new(&moveset, &premises), Vec::new());
    let in_file = || path.display().to_string();
    match (&args.subject, args.cue) {
        _ if args.c => out.document(&moveset.loops_as_c())?,
        _ if args.loops => show::loops(&moveset.loops(), out)?,
        (Some(subject), _) if args.script => {
            show::script(&survey.script(subject).with_context(in_file)?, out)?
        }
        (Some(subject), None) => show::timeline(&survey.timeline(subject).with_context(in_file)?, out)?,
        (Some(subject), Some(cue)) => {
            show::plays(&survey.plays_in(subject, cue).with_context(in_file)?, cue, out)?
        }
        (None, Some(cue)) => {
            let plays = moveset.plays(&premises, Some(cue));
            show::plays(&plays.rows, cue, out)?;
            failures = plays.failures;
        }
        (None, None) if args.all => {
            show::outlines(
                survey.outlines().filter_map(|it| it.map_err(|error| failures.push(error)).ok()),
                out,
            )?;
        }
        (None, None) => {
            let infos = moveset.file().ids().map(|id| moveset.file().info(id));
            show::list(infos.filter_map(|it| it.map_err(|error| failures.push(error)).ok()), out)?;
        }
    }
    let failed = report_failures(path, &moveset, &failures);
    if failed > 0 {
        let count = moveset.file().move_ids().count();
        bail!(
            "{}: {failed} of {count} moves are left out, for the reasons above; the others are whole",
            in_file()
        );
    }
    Ok(Outcome::Clean)
}

/// Reports each move that could not be read, and counts all that are left out.
pub fn report_failures(path: &Path, moveset: &Moveset, failures: &[MoveError]) -> usize {
    failures.iter().for_each(|error| output::report("error", format_args!("{}: {error}", path.display())));
    moveset.left_out(failures)
}
