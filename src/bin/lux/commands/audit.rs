//! `lux audit`: the audit of a hook's journal, and the table of policies that `lux rollback` shares.

use std::path::PathBuf;

use anyhow::Result;
use lux_audio_sim::ledger::{Key, Policy};
use lux_audio_sim::listener::{Counts, Fault, Finding, GateName, GateReport};
use lux_emu::journal;

use super::Outcome;
use crate::output::{self, BAD, DIM, GOOD, Output, PLAIN};

/// Audit the sound calls that a real hook logged, under every policy
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux audit match.jsonl\n  lux audit match.jsonl --policy reconcile\n\n\
                        Exit status 1: the gate on trial has a fault. That is the mod's own if the journal has \
                        `deliver` lines, else the policy named by --policy, else reconcile.")]
pub struct Args {
    /// The hook's calls as JSON Lines, or sc6-rollback's log with `rb_lsn_trace=all`
    journal: PathBuf,
    #[command(flatten)]
    policies: Policies,
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Policies {
    /// Only this one of stock, mute-hidden, dedupe, confirmed and reconcile
    #[arg(long)]
    policy: Option<Policy>,
}

impl Policies {
    pub fn list(self) -> Vec<Policy> {
        self.policy.map_or(Policy::ALL.to_vec(), |policy| vec![policy])
    }

    /// The policy that the exit status is about. Side by side, the weaknesses of the others are what the
    /// table is there to show.
    pub fn on_trial(self) -> Policy {
        self.policy.unwrap_or(Policy::Reconcile)
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let report = journal::audit(&args.journal, &args.policies.list())?;
    let rows: Vec<_> = report.policies.iter().copied().chain(report.as_heard).collect();
    print_table(&rows, out)?;
    out.line(DIM, format_args!("{} steps asked for {} starts.", report.steps, report.starts))?;
    if let frames @ 1.. = report.incomplete_frames {
        output::report(
            "warning",
            format_args!("the log has {frames} frames only in part, so those are not judged"),
        );
    }
    for GateReport { policy, first, .. } in &rows {
        for Finding { fault, key, frame, round, .. } in
            Fault::AUDIBLE.into_iter().filter_map(|fault| first.of(fault))
        {
            let (Key { channel, owner, id, sub_id }, round) = (key, u64::from(round) + 1);
            let cue = format_args!("channel {channel}, owner {owner}, id {id}, sub-id {sub_id}");
            out.line(
                PLAIN,
                format_args!("{policy}: first {fault} on frame {frame} of round {round}: {cue}"),
            )?;
        }
    }
    conclude(&rows, report.as_heard.map_or(GateName::Policy(args.policies.on_trial()), |own| own.policy), out)
}

pub fn print_table(reports: &[GateReport], out: &mut Output) -> Result<()> {
    if out.is_json() {
        reports.iter().try_for_each(|report| out.json(report))?;
    }
    let [a, b, c, d, e, f, g] = Fault::AUDIBLE.map(Fault::name);
    let header = ["policy", a, b, c, d, e, f, g, "cancelled", "max_late", "peak_starts", "wrong_frames"];
    let rows = reports.iter().map(|GateReport { policy, counts, .. }| {
        let Counts { cancelled, max_late, peak_starts, wrong_frames, .. } = *counts;
        let [a, b, c, d, e, f, g] = Fault::AUDIBLE.map(|fault| counts.of(fault).to_string());
        let [h, i, j, k] =
            [cancelled, max_late.into(), peak_starts.into(), wrong_frames].map(|count| count.to_string());
        [policy.to_string(), a, b, c, d, e, f, g, h, i, j, k]
    });
    out.table(header, rows)?;
    for GateReport { policy, .. } in reports.iter().filter(|report| report.has_overflowed) {
        let cause =
            "it had more calls or voices than a ledger holds, or a call on a frame that was confirmed";
        output::report("warning", format_args!("{policy}: {cause}"));
    }
    Ok(out.line(PLAIN, "")?)
}

/// Says whether the gate on trial has a fault that fails it.
pub fn conclude(reports: &[GateReport], gate: GateName, out: &mut Output) -> Result<Outcome> {
    let counts =
        reports.iter().find(|report| report.policy == gate).map(|report| report.counts).unwrap_or_default();
    if reports.iter().all(|report| report.counts == Counts::default()) {
        output::report(
            "warning",
            "no sound was played, so there was nothing to audit; add an input or a line that does",
        );
        out.line(PLAIN, format_args!("{gate} was not tried on any sound."))?;
        return Ok(Outcome::found_if(false));
    }
    let (style, verdict) = if counts.is_clean() { (GOOD, "passes") } else { (BAD, "fails") };
    let count = |fault: Fault| format!("{} {}", counts.failing(fault), fault.failing_name());
    out.line(style, format_args!("{gate} {verdict}: {}.", Fault::AUDIBLE.map(count).join(", ")))?;
    Ok(Outcome::found_if(!counts.is_clean()))
}
