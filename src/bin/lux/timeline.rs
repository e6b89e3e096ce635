//! Prints a run's events as they happen.

use std::fmt;
use std::io;

use anstyle::Style;
use lux_audio_sim::sound_path::CueGate;
use lux_core::StepKind;
use lux_emu::{Content, Event, EventKind, Field, Notice, Summary};

use crate::output::{BAD, DIM, HEADING, NOTICE, Output, PLAIN};

pub fn print_heading(out: &mut Output) -> io::Result<()> {
    out.line(
        HEADING,
        format_args!("{:>6} {:>6}  {:11}  {:4}  {:10}  details", "tick", "frame", "step", "side", "event"),
    )
}

pub fn print_event(out: &mut Output, event: &Event, content: &Content) -> io::Result<()> {
    if out.is_json() {
        return out.json(&event.line(content));
    }
    if let EventKind::Summary(summary) = event.kind {
        return print_summary(out, summary);
    }
    let row = fmt::from_fn(|f| {
        let (frame, step) =
            event.step.map_or((Field::Name(""), ""), |(frame, kind)| (Field::Count(frame.0), kind.name()));
        write!(f, "{:>6} {frame:>6}  {step:11}  ", event.tick)?;
        let (mut written, mut is_first) = (Ok(()), true);
        event.line(content).own_fields(|name, field| {
            // An event that has a side gives it first.
            let side = if name == "side" && is_first { field } else { Field::Name("") };
            if std::mem::take(&mut is_first) {
                written = write!(f, "{side:4}  {:10} ", event.kind.name());
                if name == "side" {
                    return;
                }
            }
            if !matches!((name, field), ("late", Field::Count(0))) {
                written = written.and_then(|()| write!(f, " {name}={field}"));
            }
        });
        if is_first { write!(f, "{:4}  {}", "", event.kind.name()) } else { written }
    });
    out.line(style(event), row)
}

fn style(event: &Event) -> Style {
    match (event.kind, event.step) {
        (EventKind::ZeroDelta, _) => BAD,
        (EventKind::Cue(cue), _) if cue.gate == CueGate::Failed => BAD,
        (EventKind::Tool(_) | EventKind::Rollback { .. } | EventKind::Notice(Notice::Ignored(_)), _) => {
            NOTICE
        }
        (_, Some((_, kind))) if kind != StepKind::Live => DIM,
        _ => PLAIN,
    }
}

fn print_summary(
    out: &mut Output,
    Summary { ticks, frames, hash, voices, audit, .. }: Summary,
) -> io::Result<()> {
    out.line(
        HEADING,
        format_args!("summary: {ticks} ticks, {frames} frames, hash {hash}, voices still playing: {voices}"),
    )?;
    out.line(if audit.is_clean() { PLAIN } else { NOTICE }, format_args!("audit: {}", Field::Audit(&audit)))
}
