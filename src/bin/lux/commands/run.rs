use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use lux_assets::files;
use lux_core::names::parse_id;
use lux_emu::limits::MAX_SAVE_BYTES;
use lux_emu::{Content, Emulator, Event, EventKind, Expectation, Observer, Scenario, Tally};

use super::{Outcome, open_scenario};
use crate::destination::{Destination, Destinations, Kind, opening};
use crate::output::{self, GOOD, Output};
use crate::timeline;
use crate::timeline_page::{self, Recording};

const SAVED_STATE: Kind =
    Kind { name: "a saved state", recognises: |file| Ok(opening(file)?.starts_with("LUXSTATE")) };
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
    /// Also print each open trace slot on each step, and each ducked bus on each tick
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

impl Printer<'_> {
    fn is_heard(&self) -> bool {
        self.printed.is_ok() && !self.out.is_closed()
    }

    fn print(&mut self, event: &Event) {
        if self.is_heard() && (self.detail || !event.kind.is_detail()) {
            self.printed = timeline::print_event(self.out, event, self.content);
        }
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let mut scenario = open_scenario(&args.scenario)?;
    let mut destinations = Destinations::sparing(scenario.files.iter().chain(&args.load));
    let save = destinations.claim_if_given("--save", args.save.as_deref(), SAVED_STATE)?;
    let html = destinations.claim_if_given("--html", args.html.as_deref(), PAGE)?;
    let ticks = args.ticks.unwrap_or(scenario.ticks);
    if (args.load.is_some() || ticks != scenario.ticks) && !scenario.expectations.is_empty() {
        output::report(
            "note",
            "expectations describe the whole run, so with --load or --ticks they are not checked",
        );
        scenario.expectations.clear();
    }
    scenario.ticks = ticks;
    scenario.options.detail =
        (args.detail && !args.quiet) || scenario.expectations.iter().any(Expectation::needs_detail);

    let mut emulator = Emulator::new(&scenario)?;
    if let Some(load) = &args.load {
        emulator
            .load(&files::read_bytes(load, MAX_SAVE_BYTES)?)
            .with_context(|| load.display().to_string())?;
        if emulator.is_finished() {
            let tick = emulator.next_tick();
            output::report(
                "note",
                format_args!(
                    "the state was saved at tick {tick}, so no tick is left; raise `ticks` or pass --ticks"
                ),
            );
        }
    }

    if let Some(html) = &html {
        write_page(html, &scenario, [scenario.clone()])?;
    }

    let printed = if args.quiet { Ok(()) } else { timeline::print_heading(out) };
    let (content, tally) = (&*scenario.content, Tally::new(&scenario));
    let mut printer = Printer { out, content, tally, quiet: args.quiet, detail: args.detail, printed };
    // A closed pipe ends the run, unless a file or a verdict still has to come of it.
    let must_finish = save.is_some() || !scenario.expectations.is_empty();
    while !emulator.is_finished() && (must_finish || printer.is_heard()) {
        emulator.tick(&mut printer);
    }
    emulator.finish(&mut printer);
    if let Some(save) = &save {
        save.write(&emulator.save())?;
    }
    printer.printed?;
    report_expectations(&scenario, &printer.tally, args.quiet, printer.out)
}

/// Writes a page of these variations of a scenario, stacked. Its title has no folder, as it may be shared.
pub(super) fn write_page(
    page: &Destination,
    scenario: &Scenario,
    runs: impl IntoIterator<Item = Scenario>,
) -> Result<()> {
    let source = &scenario.files[0];
    let runs = runs.into_iter().map(|run| Recording::of(&run)).collect::<Result<Vec<_>, _>>();
    let runs = runs.with_context(|| source.display().to_string())?;
    let title = source.file_name().unwrap_or_default().to_string_lossy();
    page.write(timeline_page::render(&title, &runs).as_bytes())
}

fn report_expectations(
    scenario: &Scenario,
    tally: &Tally<'_>,
    quiet: bool,
    out: &mut Output,
) -> Result<Outcome> {
    // The failures go to standard error, and should come after the timeline.
    out.flush()?;
    let report = |unmet: lux_emu::Unmet<'_>| {
        output::report(
            "failed",
            format_args!("{}:{}: {unmet}", scenario.files[0].display(), unmet.expectation.line),
        );
    };
    let failed = tally.unmet().map(report).count();
    if let (0, all @ 1.., false) = (failed, scenario.expectations.len(), quiet) {
        out.line(GOOD, format_args!("expectations: {all} of {all} hold"))?;
    }
    Ok(Outcome::found_if(failed > 0))
}
