//! `lux audit`: the audit of a hook's journal, and the table of policies that `lux rollback` shares.

use std::path::PathBuf;

use anyhow::Result;
use lux_audio_sim::audit::{Fault, Finding};
use lux_audio_sim::ledger::{Key, Policy};
use lux_emu::journal;
use lux_emu::stress::PolicyReport;

use super::Outcome;
use crate::output::{self, BAD, DIM, GOOD, Output, PLAIN};

/// Audit the sound calls that a real hook logged, under every policy
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux audit match.jsonl\n  lux audit match.jsonl --policy reconcile\n\n\
                        Exit status 1: the policy named by --policy doubled, lost, orphaned or left a ghost of \
                        a sound. Without --policy: reconcile doubled or orphaned one.")]
pub struct Args {
    /// The hook's calls on its ledger, as JSON Lines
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

    /// The policy that the exit status is about, and the faults that fail it. Side by side, a known
    /// weakness is what the table is there to show, so only a broken promise of `reconcile` counts.
    pub fn on_trial(self, has_full_knowledge: bool) -> (Policy, &'static [Fault]) {
        match self.policy {
            Some(policy) => (policy, &Fault::AUDIBLE),
            None if has_full_knowledge => {
                (Policy::Reconcile, &[Fault::Doubled, Fault::Lost, Fault::Orphaned])
            }
            None => (Policy::Reconcile, &[Fault::Doubled, Fault::Orphaned]),
        }
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let report = journal::audit(&args.journal, &args.policies.list())?;
    print_table(&report.policies, out)?;
    out.line(DIM, format_args!("{} steps asked for {} starts.", report.steps, report.starts))?;
    for PolicyReport { policy, first, .. } in &report.policies {
        for Finding { fault, key, frame, .. } in
            Fault::AUDIBLE.into_iter().filter_map(|fault| first.of(fault))
        {
            let (Key { channel, owner, id, sub_id }, (round, frame)) = (key, report.place(frame));
            let cue = format_args!("channel {channel}, owner {owner}, id {id}, sub-id {sub_id}");
            out.line(
                PLAIN,
                format_args!("{policy}: first {fault} on frame {frame} of round {round}: {cue}"),
            )?;
        }
    }
    conclude(&report.policies, args.policies.on_trial(false), out)
}

pub fn print_table(reports: &[PolicyReport], out: &mut Output) -> Result<()> {
    if out.is_json() {
        reports.iter().try_for_each(|report| out.json(report))?;
    }
    let header = ["policy", "doubled", "lost", "ghost", "orphaned", "cancelled", "max_late", "peak_starts"];
    let rows = reports.iter().map(|PolicyReport { policy, counts, .. }| {
        let [doubled, lost, ghost, orphaned] = Fault::AUDIBLE.map(|fault| counts.of(fault).to_string());
        let (late, peak) = (counts.max_late.to_string(), counts.peak_starts.to_string());
        [policy.to_string(), doubled, lost, ghost, orphaned, counts.cancelled.to_string(), late, peak]
    });
    out.table(header, rows)?;
    for PolicyReport { policy, .. } in reports.iter().filter(|report| report.has_overflowed) {
        let cause =
            "it had more calls or voices than a ledger holds, or a call on a frame that was confirmed";
        output::report("warning", format_args!("{policy}: {cause}"));
    }
    Ok(out.line(PLAIN, "")?)
}

/// Says whether the policy on trial has any of the faults that fail it.
pub fn conclude(
    reports: &[PolicyReport],
    (policy, faults): (Policy, &[Fault]),
    out: &mut Output,
) -> Result<Outcome> {
    let counts =
        reports.iter().find(|report| report.policy == policy).map(|report| report.counts).unwrap_or_default();
    let has_failed = faults.iter().any(|&fault| counts.of(fault) > 0);
    let (style, verdict) = if has_failed { (BAD, "fails") } else { (GOOD, "passes") };
    let tally: Vec<_> = faults.iter().map(|&fault| format!("{} {fault}", counts.of(fault))).collect();
    out.line(style, format_args!("{policy} {verdict}: {}.", tally.join(", ")))?;
    Ok(Outcome::found_if(has_failed))
}
