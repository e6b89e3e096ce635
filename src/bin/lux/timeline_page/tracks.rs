//! The battle as it stands after each tick. Events would not do, since a rollback undoes things
//! without one. `page/data.js` and `page/model.js` read these columns.

use std::collections::BTreeMap;

use lux_assets::files::MIB;
use lux_core::{Character, DilatedTime, Frame, PerSide, Side, StepKind, TickPlan};
use lux_trace::{Slot, Tag, TraceManager};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::series::Series;
use lux_emu::{Battle, Content, Emulator, MoveKey, Scenario};

/// Past this size, a page keeps blade positions for every second tick, then every fourth, and so on.
pub const MAX_BLADE_BYTES: usize = 5 * MIB as usize / 2;

const MILLIMETRES_PER_CM: f32 = 10.0;

/// What the steps so far say that the battle after them does not.
#[derive(Debug, Default)]
pub(super) struct Steps {
    /// How many of each [`StepKind`] this tick has run.
    counts: [u32; StepKind::ALL.len()],
    /// By frame, who is in hitstop on it. A battle only knows that of its next frame.
    hitstop: Vec<PerSide<bool>>,
}

impl Steps {
    /// Notes a step that has left this battle.
    pub fn add(&mut self, kind: StepKind, battle: &Battle) {
        self.counts[kind as usize] += 1;
        self.hitstop.resize(battle.frame().0 as usize, PerSide::default());
        self.hitstop.push(PerSide::from_fn(|side| battle.timing().fighters[side].hitstop_left() > 0));
    }
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BattleTracks {
    ticks: u32,
    /// Seeds are text, since a script's numbers have only 53 bits.
    seed: String,
    pub trial_seed: Option<String>,
    /// The tick less the frame that it shows; frozen; paused; skipped, resimulated and revisited steps.
    host: Series<i64, 6>,
    fighters: [FighterTracks; 2],
    blade_stride: u32,
    /// By tick, the first frame that has never run.
    #[serde(skip)]
    frontiers: Vec<Frame>,
}

impl BattleTracks {
    pub fn new(scenario: &Scenario) -> Self {
        let fighters = Side::ALL.map(|side| FighterTracks::new(side, scenario.content.character(side)));
        Self {
            ticks: 0,
            seed: scenario.options.seed.to_string(),
            trial_seed: None,
            host: Series::default(),
            fighters,
            blade_stride: 1,
            frontiers: Vec::new(),
        }
    }

    /// Records the tick that has just run.
    pub fn sample(&mut self, emulator: &Emulator, plan: TickPlan, steps: &mut Steps) {
        let (tick, next_frame) = (self.ticks, emulator.battle().frame());
        let lag = i64::from(tick) + 1 - i64::from(next_frame.0);
        let counts = std::mem::take(&mut steps.counts);
        let [skipped, rerun, revisited] = [StepKind::Skipped, StepKind::Resimulated, StepKind::Revisited]
            .map(|kind| counts[kind as usize].into());
        self.host.set(
            tick,
            [lag, (!plan.holding.is_empty()).into(), plan.paused.into(), skipped, rerun, revisited],
        );
        let hitstop = steps.hitstop.get((next_frame - 1).0 as usize).copied().unwrap_or_default();
        self.fighters.iter_mut().for_each(|fighter| fighter.sample(tick, emulator, hitstop[fighter.side]));
        self.frontiers.push(self.frontiers.last().map_or(next_frame, |&frontier| frontier.max(next_frame)));
        self.ticks += 1;
    }

    pub fn last_tick(&self) -> u32 {
        self.ticks.saturating_sub(1)
    }

    /// The tick that first ran a frame, or the last tick if none did.
    pub fn tick_of(&self, frame: Frame) -> u32 {
        self.last_tick().min(self.frontiers.partition_point(|&frontier| frontier <= frame) as u32)
    }

    /// Brings the blades within [`MAX_BLADE_BYTES`].
    pub fn thin_blades(&mut self) {
        let tags = self.fighters.iter_mut().flat_map(|fighter| fighter.tags.values_mut());
        let mut blades: Vec<_> = tags.map(|tag| &mut tag.blade).collect();
        while blades.iter().map(|blade| blade.packed().len()).sum::<usize>() > MAX_BLADE_BYTES {
            self.blade_stride *= 2;
            blades.iter_mut().for_each(|blade| blade.thin(self.blade_stride));
        }
    }
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct FighterTracks {
    side: Side,
    character: Option<String>,
    move_names: Vec<String>,
    /// The name's place plus 1, and which play of a move it is. Both are 0 without a move.
    moves: Series<u32, 2>,
    /// The dilation's bits, and whether hitstop is the cause.
    time: Series<u32, 2>,
    /// The value's bits.
    palette: Series<u32, 1>,
    tags: BTreeMap<Tag, TagTracks>,
    #[serde(skip)]
    name_numbers: FxHashMap<MoveKey, u32>,
    #[serde(skip)]
    last_move: Option<(MoveKey, DilatedTime)>,
}

impl FighterTracks {
    fn new(side: Side, character: Option<Character>) -> Self {
        let (move_names, moves, time, palette, tags, name_numbers) = Default::default();
        let character = character.map(|character| character.to_string());
        Self { side, character, move_names, moves, time, palette, tags, name_numbers, last_move: None }
    }

    fn sample(&mut self, tick: u32, emulator: &Emulator, in_hitstop: bool) {
        let fighter = emulator.battle().fighter(self.side);
        self.sample_move(tick, fighter.running_move(), emulator.content());
        self.time.set(tick, [fighter.dilation().get().to_bits(), in_hitstop.into()]);
        self.palette.set(tick, [(fighter.palette().value() + 0.0).to_bits()]);

        let traces = fighter.traces();
        for tag in traces.slots().iter().map(Slot::tag).chain(traces.trails().iter().map(|trail| trail.tag()))
        {
            self.tags
                .entry(tag)
                .or_insert_with(|| TagTracks { part: tag.part_name(), ..TagTracks::default() });
        }
        self.tags.iter_mut().for_each(|(&tag, tracks)| tracks.sample(tick, tag, traces));
    }

    fn sample_move(&mut self, tick: u32, running: Option<(MoveKey, DilatedTime)>, content: &Content) {
        let before = std::mem::replace(&mut self.last_move, running);
        let Some((key, clock)) = running else { return self.moves.set(tick, [0, 0]) };
        if before.is_none_or(|(old_key, old_clock)| old_key != key || clock < old_clock) {
            let number = *self.name_numbers.entry(key).or_insert_with(|| {
                self.move_names.push(move_label(key, content));
                self.move_names.len() as u32
            });
            // It need only differ from the play just before it.
            let play = self.moves.last().map_or(0, |[_, play]| play) + 1;
            self.moves.push(tick, [number, play]);
        }
    }
}

/// A move's name, or else its id both as the log has it and as the game's tools do.
fn move_label(key: MoveKey, content: &Content) -> String {
    let id = || key.id().map_or_else(|| key.to_string(), |id| format!("{} ({key})", id.0));
    content.move_name(key).map_or_else(id, String::from)
}

#[derive(Debug, Default, Serialize)]
struct TagTracks {
    part: Option<&'static str>,
    /// A [`SlotState`] and a [`TrailState`].
    states: Series<u8, 2>,
    /// The hilt and the tip, in millimetres.
    blade: Series<i32, 6>,
}

enum SlotState {
    Absent,
    Unplaced,
    Dead,
    Open,
    Grace,
}

enum TrailState {
    Absent,
    Open,
    Fading,
}

impl TagTracks {
    fn sample(&mut self, tick: u32, tag: Tag, traces: &TraceManager) {
        let slot = traces.slots().get(tag);
        let slot_state = match slot {
            None => SlotState::Absent,
            Some(slot) if slot.gate_open() => SlotState::Open,
            Some(slot) if slot.is_live() => SlotState::Grace,
            Some(slot) if slot.segment().is_some() => SlotState::Dead,
            Some(_) => SlotState::Unplaced,
        };
        let trail_state = match traces.trails().iter().find(|trail| trail.tag() == tag) {
            None => TrailState::Absent,
            Some(trail) if trail.is_open() => TrailState::Open,
            Some(_) => TrailState::Fading,
        };
        self.states.set(tick, [slot_state as u8, trail_state as u8]);
        if let Some(blade) = slot.and_then(Slot::segment) {
            let (hilt, tip) = (blade.hilt(), blade.tip());
            let centimetres = [hilt.x, hilt.y, hilt.z, tip.x, tip.y, tip.z];
            self.blade
                .set(tick, centimetres.map(|length| (length * MILLIMETRES_PER_CM).round_ties_even() as i32));
        }
    }
}
