use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lux_assets::files::{self, FileProblem};
use lux_core::names::parse_id;
use lux_emu::limits::MAX_SAVE_BYTES;
use lux_emu::stress::{self, Requests};
use lux_emu::{Content, Emulator, Event, EventKind, EventLine, Expectation, Observer, Scenario, Tally};
use serde::Serialize;

use super::network::NetworkArgs;
use super::{Outcome, open_scenario};
use crate::destination::{Destination, Destinations, Kind, opening};
use crate::output::{self, BAD, GOOD, NOTICE, Output};
use crate::timeline;
use crate::timeline_page::{self, PageError, Recording};

const SAVED_STATE: Kind =
    Kind { name: "a saved state", recognises: |file| Ok(opening(file)?.starts_with("LUXSTATE")) };
/// A hook's own journal begins in another way, and may be the only record of a match.
const JOURNAL: Kind = Kind {
    name: "a journal that Lux wrote",
    recognises: |file| Ok(opening(file)?.starts_with(r#"{"call":"settings","tick":0,"#)),
};
pub(super) const PAGE: Kind = Kind {
    name: "a page that Lux wrote",
    recognises: |file| Ok(opening(file)?.contains("<title>Lux timeline</title>")),
};

/// Run a scenario, print its timeline and check its expectations
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  lux run examples/slash.toml --detail\n  lux run examples/showcase.toml --html showcase.html"
)]
pub struct Args {
    /// The scenario's TOML file
    scenario: PathBuf,
    /// Also print each open trace slot on each step, each ducked bus on each tick, and each late input's arrival;
    /// and count the questions that scripts ask
    #[arg(long)]
    detail: bool,
    /// Print only the summary
    #[arg(long)]
    quiet: bool,
    /// Stop before this tick, in place of the scenario's `ticks`
    #[arg(long, value_name = "N", value_parser = parse_id::<u32>)]
    ticks: Option<u32>,
    /// Write the state after the last tick to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Start from a saved state, at the tick where it was saved
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Also write the run as a web page, which opens offline
    #[arg(long, value_name = "FILE", conflicts_with = "load")]
    html: Option<PathBuf>,
    /// Also write what the battle asks of the sound, as the journal that `lux audit` and a gate read
    #[arg(long, value_name = "FILE", conflicts_with = "load")]
    journal: Option<PathBuf>,
    #[command(flatten)]
    network: NetworkArgs,
}

struct Printer<'a> {
    out: &'a mut Output,
    content: &'a Content,
    tally: Tally<'a>,
    quiet: bool,
    detail: bool,
    printed: io::Result<()>,
}

impl Observer for Printer<'_> {
    #[inline(always)]
    fn event(&mut self, event: &Event) {
        self.tally.count(event);
        if !self.quiet || matches!(event.kind, EventKind::Summary(_)) {
            self.print(event);
        }
    }
}

/// The summary's line of JSON.
#[derive(Serialize)]
struct SummaryLine<'a> {
    #[serde(flatten)]
    summary: EventLine<'a>,
    /// The line of each expectation that was not judged.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    not_judged: Vec<usize>,
}

impl Printer<'_> {
    fn is_heard(&self) -> bool {
        self.printed.is_ok() && !self.out.is_closed()
    }

    fn print(&mut self, event: &Event) {
        let is_detail = event.kind.is_detail() || matches!(event.kind, EventKind::Arrival { .. });
        if !self.is_heard() || (is_detail && !self.detail) {
            return;
        }
        self.printed = match event.kind {
            EventKind::Summary(_) if self.out.is_json() => {
                let not_judged = self.tally.unjudged().map(|unjudged| unjudged.expectation.line).collect();
                self.out.json(&SummaryLine { summary: event.line(self.content), not_judged })
            }
            _ => timeline::print_event(self.out, event, self.content),
        };
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let mut scenario = open_scenario(&args.scenario)?;
    args.network.apply(&mut scenario)?;
    let mut destinations = Destinations::sparing(scenario.files.iter().chain(&args.load));
    let save = destinations.claim_if_given("--save", args.save.as_deref(), SAVED_STATE)?;
    let html = destinations.claim_if_given("--html", args.html.as_deref(), PAGE)?;
    let journal = destinations.claim_if_given("--journal", args.journal.as_deref(), JOURNAL)?;
    scenario.options.count_questions |= args.detail;
    scenario.options.detail =
        (args.detail && !args.quiet) || scenario.expectations.iter().any(Expectation::needs_detail);

    // The expectations stay about the scenario's own ticks, so only the emulator is told of others.
    let ticks = args.ticks.unwrap_or(scenario.ticks);
    let mut emulator = Emulator::until(&scenario, ticks)?;
    if save.is_some() {
        emulator.keep_predictions();
    }
    if let Some(state) = &args.load {
        load(&mut emulator, state, &scenario)?;
    }
    if let Some(html) = &html {
        write_page(html, &scenario, [Recording::until(&scenario, ticks)], None)?;
    }

    if let Some(journal) = &journal {
        write_journal(journal, &Scenario { ticks, ..scenario.clone() })?;
    }

    let printed = if args.quiet { Ok(()) } else { timeline::print_heading(out) };
    let (content, tally) = (&*scenario.content, Tally::starting_at(&scenario, &emulator));
    let mut printer = Printer { out, content, tally, quiet: args.quiet, detail: args.detail, printed };
    // A closed pipe ends the run, unless a file or a verdict still has to come of it.
    let must_finish = save.is_some() || !scenario.expectations.is_empty();
    while !emulator.is_finished() && (must_finish || printer.is_heard()) {
        printer.tally.before_tick(&emulator);
        emulator.tick(&mut printer);
    }
    if let Some(&fault) = emulator.fault() {
        printer.out.flush()?;
        return Err(fault).context(args.scenario.display().to_string());
    }
    emulator.finish(&mut printer);
    if let Some(save) = &save {
        save.write(&emulator.save())?;
    }
    printer.printed?;
    report_expectations(&scenario, &printer.tally, args.quiet, printer.out)
}

fn load(emulator: &mut Emulator, state: &Path, scenario: &Scenario) -> Result<()> {
    emulator.load(&files::read_bytes(state, MAX_SAVE_BYTES)?).with_context(|| state.display().to_string())?;
    let seed = scenario.options.seed;
    if !emulator.battle().is_from_seed(seed) {
        let remedy = "the battle goes on with the saved generator; run from tick 0 to use this one";
        output::report(
            "warning",
            format_args!("{}: it was saved with another `seed` than {seed}, and {remedy}", state.display()),
        );
    }
    if emulator.is_finished() {
        let tick = emulator.next_tick();
        output::report(
            "note",
            format_args!(
                "the state was saved at tick {tick}, so no tick is left; raise `ticks` or pass --ticks"
            ),
        );
    }
    Ok(())
}

fn write_journal(journal: &Destination, scenario: &Scenario) -> Result<()> {
    let requests = Requests::new(scenario)?;
    journal.write_with(|file| {
        let written = stress::write_journal(file, &requests.settings(), requests);
        Ok(written.map_err(|error| FileProblem::Write(error).at(journal.path()))?)
    })
}

/// Writes a page of these variations of a scenario, stacked. Its title has no folder, as it may be shared.
pub(super) fn write_page(
    page: &Destination,
    scenario: &Scenario,
    runs: impl IntoIterator<Item = Result<Recording, PageError>>,
    unjudged: Option<&str>,
) -> Result<()> {
    let source = &scenario.files[0];
    let runs = runs.into_iter().collect::<Result<Vec<_>, _>>();
    let mut runs = runs.with_context(|| source.display().to_string())?;
    runs.first_mut().zip(unjudged).into_iter().for_each(|(run, what)| run.note_unjudged(what));
    let title = source.file_name().unwrap_or_default().to_string_lossy();
    page.write(timeline_page::render(&title, runs).as_bytes())
}

fn report_expectations(
    scenario: &Scenario,
    tally: &Tally<'_>,
    quiet: bool,
    out: &mut Output,
) -> Result<Outcome> {
    // The failures go to standard error, and should come after the timeline.
    out.flush()?;
    let report = |label, expectation: &Expectation, verdict: &dyn Display| {
        output::report(
            label,
            format_args!("{}:{}: {verdict}", scenario.files[0].display(), expectation.line),
        );
    };
    let open = tally.unjudged().map(|open| report("not judged", open.expectation, &open)).count();
    let failed = tally.unmet().map(|unmet| report("failed", unmet.expectation, &unmet)).count();
    if let (all @ 1.., false) = (scenario.expectations.len(), quiet) {
        let others = [(failed, "failed"), (open, "not judged")].into_iter().filter(|(count, _)| *count > 0);
        let others: String = others.map(|(count, verdict)| format!(", {count} {verdict}")).collect();
        let style = match (failed, open) {
            (0, 0) => GOOD,
            (0, _) => NOTICE,
            _ => BAD,
        };
        out.line(style, format_args!("expectations: {} of {all} hold{others}", all - failed - open))?;
    }
    Ok(Outcome::found_if(failed > 0))
}
