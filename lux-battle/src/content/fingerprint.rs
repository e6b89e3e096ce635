//! The number that ties a saved state to its content.
//!
//! Saved states hold it, so it never changes for content that an earlier release could build. That is
//! why each field is named here, and why a new one must count only where it is in use. A setting and
//! a rig each have a fingerprint of their own, under the same rule.

use std::collections::BTreeMap;

use lux_audio_sim::{
    Cue, DramaticLine, FighterRouting, LineConversion, Routing, Table, Timeline, VoiceConversion,
};
use lux_core::{Character, Effect, HashError, SheetType, StateHash};
use lux_datatable::DataTable;
use lux_moves::Question;
use lux_trace::Rig;
use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use crate::move_key::MoveKey;

/// A chain of hashes: the shared parts, each fighter with its move file, and the sheets by slot.
#[derive(Debug, Default)]
pub(super) struct Fingerprint(pub(super) StateHash);

type Done = Result<(), HashError>;

impl Fingerprint {
    pub(super) fn of_shared(
        setting: &DataTable,
        is_replay: bool,
        tables: &Routing,
        moves: &BTreeMap<MoveKey, Timeline<Effect>>,
    ) -> Result<Self, HashError> {
        let moves = each(moves, |(key, timeline)| {
            let entries = each(timeline.entries(), |entry| (entry.time.0, Action(entry.payload)));
            (key, timeline.length().0, entries, each(timeline.on_exit(), |&effect| Action(effect)))
        });
        let mut fingerprint = Self::default();
        fingerprint.add((setting.hash().0, is_replay, routing(tables), moves))?;
        Ok(fingerprint)
    }

    pub(super) fn add_fighter(&mut self, character: Option<Character>, rig: &Rig) -> Done {
        self.add((character.map(|character| character.id()), rig))
    }

    pub(super) fn add_move_rig(&mut self, key: MoveKey, rig: &Rig) -> Done {
        self.add((key, rig))
    }

    pub(super) fn add_move_file(&mut self, bytes: &[u8], answers: &BTreeMap<Question, i16>) -> Done {
        let answers: BTreeMap<u16, i16> = answers.iter().map(|(asked, &answer)| (asked.0, answer)).collect();
        self.add((xxh3_64(bytes), answers))
    }

    pub(super) fn add_sheet(&mut self, slot: SheetType, cues: &[Cue]) -> Done {
        self.add((slot, each(cues, |cue| (cue.id, cue.frames, cue.loops, cue.bus))))
    }

    pub(super) fn add_unloaded_sheet(&mut self, slot: SheetType) -> Done {
        self.add(slot)
    }

    fn add(&mut self, part: impl Serialize) -> Done {
        StateHash::of(&(self.0.0, part)).map(|hash| self.0 = hash)
    }
}

fn each<T, U>(items: impl IntoIterator<Item = T>, fields: impl FnMut(T) -> U) -> Vec<U> {
    items.into_iter().map(fields).collect()
}

fn routing(all: &Routing) -> impl Serialize {
    let voices = |table: &Table<VoiceConversion>| {
        each(table.rows(), |row| (row.from, row.to, row.character, row.bank))
    };
    let lines = |table: &Table<LineConversion>| each(table.rows(), |row| (row.from, row.to));
    let lookups = (
        voices(&all.voice_conversion),
        each(all.personas.rows(), |persona| (persona.id, each(persona.lines.as_slice(), dramatic_line))),
        each(all.creation_voices.rows(), |row| (row.voice, row.from, row.to)),
        voices(&all.b5_npc_voices),
        [&all.dv08_voices, &all.dv17_voices, &all.dv56_voices].map(lines),
        each(&all.ducking, |row| (row.source, row.target, row.send, row.fade_in, row.hold, row.fade_out)),
        each(all.stage_materials.rows(), |row| (row.material, row.on, row.cue)),
        each(all.weapon_banks.rows(), |row| (row.character, row.bone_hash, row.bank)),
    );
    let others = (
        [&all.ranked.not_eligible, &all.ranked.round_ready, &all.ranked.ranked_match],
        each(all.enshutsu.rows(), |row| (row.pose, row.anim_type, row.character, &row.cues)),
        each(all.part_sounds.rows(), |row| (row.category, row.size, row.on, row.cue)),
        each(all.part_breaks.rows(), |row| (row.category, row.size, row.on, row.cue)),
        all.ambience.as_slice(),
        [&all.p1, &all.p2].map(fighter_routing),
    );
    (lookups, others, IfGiven(all.ground))
}

fn dramatic_line(line: &DramaticLine) -> impl Serialize + use<> {
    let when = (line.trigger, line.cue, line.player, line.threshold, line.follows);
    (when, line.priority, line.delay, line.frames, line.limit)
}

fn fighter_routing(fighter: &FighterRouting) -> impl Serialize + use<> {
    let weapon = (fighter.bone_hash, fighter.alternate_bone_hash, fighter.weapon);
    let parts = each(&fighter.parts, |part| (part.category, part.size));
    (fighter.language, weapon, fighter.creation_voice, fighter.npc, parts)
}

struct Action(Effect);

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Effect::Sound { cue, sheet } => ("sound", cue, sheet.name()).serialize(out),
            Effect::StopSound { cue, sheet } => ("stop_sound", cue, sheet.name()).serialize(out),
            Effect::Voice { cue } => ("voice", cue).serialize(out),
            Effect::VoiceGroup { group, count } => ("voice_group", group, count).serialize(out),
            Effect::Palette { target, frames } => ("palette", target, frames).serialize(out),
            Effect::TraceOn { tag, kind, life } => {
                ("trace_on", tag, IfGiven(kind), IfGiven(life)).serialize(out)
            }
            Effect::TraceOff { tag } => ("trace_off", tag).serialize(out),
        }
    }
}

/// A value that adds nothing to a hash while it is absent.
pub(crate) struct IfGiven<T>(pub(crate) Option<T>);

impl<T: Serialize> Serialize for IfGiven<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Some(value) => out.serialize_some(value),
            None => out.serialize_unit(),
        }
    }
}
