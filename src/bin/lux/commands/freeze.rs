use anyhow::{Result, bail, ensure};
use lux_core::names::{UnknownName, parse_id};
use lux_core::{Gate, Gates};
use lux_emu::Mode;
use lux_emu::freeze::{self, Method, Movement};
use serde::Serialize;

use super::Outcome;
use crate::output::{self, BAD, GOOD, Output, PLAIN};

lux_core::named_enum! {
    enum By: "way to freeze" {
        Gates => "gates",
        Pause => "pause",
        VmByte => "vm-byte",
    }
}

/// Say what a freeze leaves running, and which gate would stop it
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux freeze --by vm-byte --mode replay\n  lux freeze --gates world,actor")]
pub struct Args {
    /// How to freeze: gates, pause or vm-byte
    #[arg(long, default_value = "gates")]
    by: By,
    /// The gates to install, from world, replay_clock, actor and dilation [default: all]
    #[arg(long, value_name = "LIST", value_parser = gate_list, num_args = 1..)]
    gates: Option<Vec<Gates>>,
    /// The kind of battle: versus, training or replay
    #[arg(long, default_value = "replay")]
    mode: Mode,
    /// How long to freeze
    #[arg(long, value_name = "N", default_value = "60", value_parser = parse_id::<u32>)]
    ticks: u32,
    /// Take the disputed reading that the master clock runs on through a pause
    #[arg(long)]
    pause_runs_clock: bool,
}

/// PowerShell passes `a,b` as two words, so a list may also come in pieces.
fn gate_list(text: &str) -> Result<Gates, UnknownName> {
    text.split([',', ' ']).filter(|name| !name.is_empty()).map(str::parse::<Gate>).collect()
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    movement: Movement,
    address: String,
}

fn addresses(sites: impl Iterator<Item = u64>) -> String {
    sites.map(|site| format!("{site:#X}")).collect::<Vec<_>>().join(", ")
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    ensure!(args.ticks > 0, "a freeze of 0 ticks shows nothing; raise --ticks");
    if args.pause_runs_clock && args.by != By::Pause {
        output::report("note", "--pause-runs-clock has no effect without --by pause");
    }
    let method = match (args.by, args.gates) {
        (By::Gates, gates) => Method::Gates(gates.map_or(Gates::all(), |lists| lists.into_iter().collect())),
        (By::Pause, None) => Method::Pause { runs_clock: args.pause_runs_clock },
        (By::VmByte, None) => Method::VmByte,
        (by, Some(_)) => bail!("--gates does not go with --by {by}; leave one of them out"),
    };
    let report = freeze::probe(method, args.mode, args.ticks)?;
    let rows = report
        .movements
        .map(|movement| Row { movement, address: addresses(movement.sites().iter().copied()) });
    let leaks = rows.iter().filter(|row| row.movement.moved > 0).count();
    if out.is_json() {
        rows.iter().try_for_each(|row| out.json(row))?;
    }

    let cells = rows.map(|Row { movement: Movement { clock, side, moved, stopped_by }, address }| {
        let clock = side.map_or(clock.to_string(), |side| format!("{clock} {side}"));
        let state = if moved > 0 { "RUNNING" } else { "still" };
        [clock, state.into(), moved.to_string(), stopped_by.to_string(), address]
    });
    out.table(["clock", "state", "moved", "stopped by gate", "at"], cells)?;
    if !report.handlers.is_empty() {
        let handlers: Vec<_> = report.handlers.iter().map(|handler| handler.name()).collect();
        out.line(PLAIN, format_args!("The engine still ticks these handlers: {}.", handlers.join(", ")))?;
    }
    let own_ticks = addresses(freeze::unmeasured_sites());
    out.line(
        PLAIN,
        format_args!("Not measured: the fighters' own ticks, which the actor gate stops at {own_ticks}."),
    )?;
    out.line(PLAIN, "Voices in flight play on through any freeze.")?;
    match leaks {
        0 => out.line(GOOD, format_args!("Nothing moved in {} ticks of {} mode.", args.ticks, args.mode))?,
        _ => out.line(
            BAD,
            format_args!("{leaks} of 7 clocks moved in {} ticks of {} mode.", args.ticks, args.mode),
        )?,
    }
    Ok(Outcome::found_if(leaks > 0))
}
