//! The tables of `lux moves`.

use std::io::Result;

use lux_core::CueId;
use lux_moves::{ActiveFrames, Line, Loop, MoveId, MoveInfo, Outline, Passage, Row};
use serde::Serialize;

use crate::output::{HEADING, Output, PLAIN};

const COLUMNS: &str = "move    frame    step  effect";

fn table<T: Serialize, const N: usize>(
    header: [&str; N],
    mut rows: impl Iterator<Item = T>,
    cells: impl Fn(T) -> [String; N],
    out: &mut Output,
) -> Result<()> {
    if out.is_json() { rows.try_for_each(|row| out.json(&row)) } else { out.table(header, rows.map(cells)) }
}

fn span(ActiveFrames(first, last): ActiveFrames) -> String {
    format!("{first} to {last}")
}

pub fn list(infos: impl Iterator<Item = MoveInfo>, out: &mut Output) -> Result<()> {
    let cells = |it: MoveInfo| [it.id.to_string(), it.length.to_string(), it.active.map_or("-".into(), span)];
    table(["move", "length", "active"], infos, cells, out)
}

pub fn loops(loops: &[Loop], out: &mut Output) -> Result<()> {
    if loops.is_empty() {
        return out.line(PLAIN, "No sound of this file is sustained.");
    }
    let cells = |it: &Loop| {
        let scripts: Vec<_> = it.started_by.iter().map(MoveId::to_string).collect();
        [format!("{:#x} ({})", it.cue.0, it.cue), scripts.join(", ")]
    };
    table(["cue", "started by"], loops.iter(), cells, out)
}

pub fn script(lines: &[Line], out: &mut Output) -> Result<()> {
    let cells = |it: &Line| {
        let call = it.call.clone().unwrap_or_default();
        [it.id.to_string(), format!("{:#x}", it.file_offset), it.bytes.clone(), it.text.clone(), call]
    };
    table(["move", "in file", "bytes", "instruction", "call"], lines.iter(), cells, out)
}

pub fn plays(rows: &[Row], cue: CueId, out: &mut Output) -> Result<()> {
    if rows.is_empty() {
        return out.line(PLAIN, format_args!("No cue {:#x} ({cue}) is played.", cue.0));
    }
    out.line(HEADING, COLUMNS)?;
    rows.iter().try_for_each(|it| row(it, out))
}

pub fn timeline(passages: &[Passage], out: &mut Output) -> Result<()> {
    out.line(HEADING, COLUMNS)?;
    passages.iter().try_for_each(|it| outline(&it.outline, it.via().as_deref(), out))
}

pub fn outlines(mut all: impl Iterator<Item = Outline>, out: &mut Output) -> Result<()> {
    out.line(HEADING, COLUMNS)?;
    all.try_for_each(|it| outline(&it, None, out))
}

fn outline(it: &Outline, via: Option<&str>, out: &mut Output) -> Result<()> {
    let length = it.length.map_or("as long as its animation".into(), |frames| format!("{frames} frames"));
    let attack =
        it.attacks.first().map(|(_, it)| format!(", active {}, damage {}", span(it.active), it.damage));
    let via = via.map(|via| format!("; {via}"));
    let (attack, via) = (attack.unwrap_or_default(), via.unwrap_or_default());
    out.line(HEADING, format_args!("{:<6}  {length}{attack}{via}", it.id))?;
    it.rows.iter().try_for_each(|it| row(it, out))
}

fn row(it: &Row, out: &mut Output) -> Result<()> {
    if out.is_json() {
        return out.json(it);
    }
    let notes = [it.exit.then_some("on exit"), it.when.as_deref()];
    let notes: String = notes.into_iter().flatten().map(|note| format!("  ({note})")).collect();
    let (step, kind, details) = (it.step.unwrap_or(it.frame.into()), it.action.kind(), it.action.details());
    out.line(PLAIN, format_args!("{:<6}  {:<7}  {step:<4}  {kind:<11}  {details}{notes}", it.id, it.frames()))
}
