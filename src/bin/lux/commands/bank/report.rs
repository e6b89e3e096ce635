//! The findings of a check, for people or as JSON Lines.

use std::io;

use lux_assets::mod_check::{Finding, Kind, Level, MoveId};

use super::Outcome;
use crate::output::{BAD, DIM, GOOD, HEADING, NOTICE, Output};

pub fn print_findings(findings: &[Finding], with_moves: bool, out: &mut Output) -> io::Result<Outcome> {
    for of_one_file in findings.chunk_by(|a, b| a.path == b.path) {
        let path = of_one_file[0].path.as_str();
        out.line(HEADING, if path == "." { "The whole mod" } else { path })?;
        for finding in of_one_file {
            if out.is_json() {
                out.json(&finding.row(with_moves))
            } else {
                print(&finding.kind, with_moves, out)
            }?;
        }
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
