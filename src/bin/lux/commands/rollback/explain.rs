//! Shrinks a failing run, says where it goes wrong, and saves it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use lux_assets::files;
use lux_audio_sim::CueName;
use lux_audio_sim::listener::{Finding, GateName};
use lux_emu::Scenario;
use lux_emu::limits::MAX_SCENARIO_BYTES;
use lux_emu::stress::{self, Case, Failure};

use super::totals::{Failed, Jury};
use crate::destination::{Destination, Kind, opening};
use crate::output;

/// Its first line is a comment that says which run was shrunk.
pub const REPRO: Kind = Kind {
    name: "a shrunk run that Lux wrote",
    recognises: |file| {
        Ok(opening(file)?
            .lines()
            .next()
            .is_some_and(|line| line.starts_with("# ") && line.contains(", shrunk: ")))
    },
};

/// What starting a program costs, in ticks: some milliseconds.
const TICKS_PER_START: u64 = 50_000;

pub fn explain(
    destination: Option<&Destination>,
    text: &str,
    scenario: &Scenario,
    jury: &Jury,
    case: &Case,
    Failed { seed, gate, failure, .. }: Failed,
) -> Result<()> {
    let (policy, program) = match gate {
        GateName::Policy(policy) => (policy, None),
        _ => (jury.policies[0], jury.program.as_ref()),
    };
    let (small, place) = match (failure, program) {
        (Failure::Sound(fault), Some(program)) => {
            let report =
                |run: &Scenario| program.answer_run(run, false).map(|trial| trial.verdict(|_| {})).ok();
            let fails = |run: &Scenario| report(run).map(|report| report.counts.failing(fault) > 0);
            let small = stress::shrink_by(case.under(policy), TICKS_PER_START, fails);
            let place = report(&small).and_then(|report| report.first.of(fault)).map(describe);
            (small, place)
        }
        _ => {
            let small = stress::shrink(case.under(policy), failure);
            let place = match failure {
                Failure::Drift => stress::first_divergence(&small)?.map(|divergence| divergence.to_string()),
                Failure::Sound(fault) => stress::report_of(&small)?.0.first.of(fault).map(describe),
            };
            (small, place)
        }
    };
    let machine = small.network.map(|network| format!(" on {}'s machine", network.peer)).unwrap_or_default();
    let summary = format!("{gate}, seed {seed}{machine}, shrunk: {}", place.unwrap_or_default());
    output::report("failed", &summary);

    // `lux run` plays a policy, so it can expect nothing of a program.
    let repro = stress::write_repro(text, scenario, &small, program.is_none().then_some(failure))
        .map(|repro| format!("# {summary}\n\n{repro}"));
    let saved = match destination {
        Some(file) => file.write(repro?.as_bytes()).map(|()| Ok(file.path().to_owned()))?,
        None => repro.map_err(io::Error::other).and_then(|repro| save_anew(&scenario.files[0], gate, &repro)),
    };
    match saved {
        Ok(path) => {
            let file = output::shell_word(&path);
            let command = program.map_or(format!("lux run {file}"), |program| {
                format!(
                    "lux rollback {file} --exact --gate {}",
                    output::shell_word(Path::new(&program.to_string()))
                )
            });
            output::report("note", format_args!("reproduce it with: {command}"));
        }
        Err(error) => {
            output::report("warning", format_args!("cannot save the shrunk run: {error}; try --repro FILE"))
        }
    }
    Ok(())
}

fn describe(Finding { fault, key, frame, .. }: Finding) -> String {
    let CueName { side, sheet, cue } = CueName::of(key);
    let owner = side.map_or("the stage", |side| side.name());
    let cue = sheet.map_or_else(|| format!("effect {cue}"), |sheet| format!("cue {cue} of `{sheet}`"));
    format!("on frame {frame}, {owner}'s {cue} counts as `{fault}`, {}", fault.meaning())
}

/// Saves under the first name in the current folder that is free, or that already has this text.
fn save_anew(scenario: &Path, gate: GateName, text: &str) -> io::Result<PathBuf> {
    let stem = scenario.file_stem().unwrap_or_default().display();
    let has_text = |path: &Path| {
        path.is_file() && files::read_text(path, MAX_SCENARIO_BYTES).is_ok_and(|old| old == text)
    };
    let mut number = 1;
    loop {
        let path = PathBuf::from(format!("{stem}.{gate}.{number}.toml"));
        match File::create_new(&path) {
            Ok(mut file) => {
                return file
                    .write_all(text.as_bytes())
                    .inspect_err(|_| _ = fs::remove_file(&path))
                    .map(|()| path);
            }
            Err(_) if has_text(&path) => return Ok(path),
            Err(_) if path.symlink_metadata().is_ok() => number += 1,
            Err(error) => return Err(error),
        }
    }
}
