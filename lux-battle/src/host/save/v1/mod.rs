//! Version 1, as release 0.1.0 wrote it. These types never change; only their ways to and from the live ones do.
//!
//! A pair is P1's value and then P2's. A `u32` stands for an enum without fields, by its variant's place.

mod freeze;

use lux_audio_sim::{CueScheduler, LastPick, PaletteTween, TweenRecord};
use lux_core::{BattleRng, DilatedTime, Dilation, FighterTiming, Frame, PerSide, Side, Tick};
use serde::{Deserialize, Serialize};

use super::state::{self, through_serde};
use crate::battle as live;
use crate::host::pacing::Pacing;
use crate::move_key::MoveKey;

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    tick: u32,
    frontier: u32,
    governor: Governor,
    credits: i32,
    rollback_due: u32,
    battle: Battle,
    snapshots: Vec<Battle>,
}

#[derive(Serialize, Deserialize)]
struct Governor {
    backlog: u32,
    pause_runs_clock: bool,
    gates: u8,
    pause_mask: u8,
    skips: u32,
}

#[derive(Serialize, Deserialize)]
struct Battle {
    frame: u32,
    timing: Timing,
    fighters: [Fighter; 2],
    round_timer: u32,
    system_timer: u32,
    replay_cursor: u32,
    axes: Axes,
    photography_allowed: bool,
    photography_saved: Option<bool>,
    finish_blow: bool,
    winner: Option<u32>,
    drama: Option<Drama>,
    rng: [u32; 3],
}

#[derive(Serialize, Deserialize)]
struct Timing {
    fighters: [OwnTiming; 2],
    exclusive: Option<u32>,
    vm_freeze: bool,
    blend_weight: f32,
    base_alpha: f32,
    cap: Option<f32>,
}

#[derive(Serialize, Deserialize)]
struct OwnTiming {
    scale: f32,
    mode_cell: i32,
    state: i32,
    slow_motion_selector: i32,
    hitstop_left: u32,
    hitstop_given: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Fighter {
    running: Option<RunningMove>,
    staged: Option<Staged>,
    stopping: bool,
    post_attack_delay: u8,
    dilation: f32,
    animation: f32,
    palette: Palette,
    last_pick: Option<u16>,
    traces: Traces,
    life: f32,
    wins: u32,
    toggles: [bool; 3],
}

#[derive(Serialize, Deserialize)]
struct RunningMove {
    key: u64,
    clock: f32,
    fired: u32,
    started: bool,
}

#[derive(Serialize, Deserialize)]
enum Staged {
    Play(u64),
    Stop,
}

#[derive(Serialize, Deserialize)]
struct Palette {
    palette_id: u32,
    frames_left: i32,
    value: f32,
    target: f32,
    delta: f32,
    fraction: f32,
}

#[derive(Serialize, Deserialize)]
struct Traces {
    slots: Vec<Slot>,
    free_indices: Vec<u8>,
    only_chain: Option<Vec<u8>>,
    trails: Vec<Trail>,
    gate_open: bool,
    visible: bool,
    last_input: [f32; 2],
}

#[derive(Serialize, Deserialize)]
struct Slot {
    tag: u16,
    index: u8,
    gate: u32,
    countdown: u8,
    /// The hilt, the tip, and the velocity of each.
    vectors: [[f32; 3]; 4],
}

#[derive(Serialize, Deserialize)]
struct Trail {
    tag: u16,
    kind: u32,
    phase: TrailPhase,
    age: f32,
    fresh: bool,
}

#[derive(Serialize, Deserialize)]
enum TrailPhase {
    Open,
    Timed(u16),
    Fading,
    Stopped,
}

#[derive(Serialize, Deserialize)]
struct Axes {
    held: [f32; 6],
    inhibited: [bool; 6],
    all_inhibited: bool,
    values: [f32; 6],
    accumulators: [f32; 2],
    at_rest: bool,
}

#[derive(Serialize, Deserialize)]
struct Drama {
    voice: DramaticVoice,
    seconds: i32,
    life: [i32; 2],
}

#[derive(Serialize, Deserialize)]
struct DramaticVoice {
    waiting: u32,
    /// The line, and the frames left of it.
    speaking: Option<(u8, u16)>,
    delays: [u16; 32],
    plays: [u8; 32],
}

impl State {
    /// The live state, unless a value is out of its range.
    pub(super) fn migrate(self) -> Option<state::Loaded> {
        let Self { tick, frontier, governor, credits, rollback_due, battle, snapshots } = self;
        Some(state::Loaded {
            sound: None,
            inputs: None,
            tick: Tick(tick),
            frontier: Frame(frontier),
            pacing: Pacing { governor: through_serde(&governor)?, slot: credits.into(), rollback_due },
            battle: battle.migrate()?,
            snapshots: snapshots.into_iter().map(Battle::migrate).collect::<Option<_>>()?,
        })
    }
}

impl Battle {
    fn migrate(self) -> Option<live::Battle> {
        let Self { round_timer, system_timer, replay_cursor, .. } = self;
        let Axes { held, inhibited, all_inhibited, values, accumulators, at_rest } = self.axes;
        Some(live::Battle {
            frame: Frame(self.frame),
            timing: self.timing.migrate()?,
            fighters: both(self.fighters, Fighter::migrate)?,
            clocks: live::Clocks { round_timer, system_timer, replay_cursor },
            axes: live::Axes { held, inhibited, all_inhibited, values, accumulators, at_rest },
            photography: live::Photography {
                allowed: self.photography_allowed,
                saved: self.photography_saved,
            },
            finish_blow: self.finish_blow,
            winner: if_any(self.winner, live::Winner::from_index)?,
            drama: if_any(self.drama, |Drama { voice, seconds, life }| {
                Some(live::Drama { voice: through_serde(&voice)?, seconds, life: both(life, Some)? })
            })?,
            rng: BattleRng::from_state(self.rng),
            live: None,
        })
    }
}

impl Timing {
    fn migrate(self) -> Option<lux_core::Timing> {
        let mut timing = lux_core::Timing::replay();
        timing.fighters = both(self.fighters, OwnTiming::migrate)?;
        timing.exclusive = if_any(self.exclusive, Side::from_index)?;
        timing.vm_freeze = self.vm_freeze;
        (timing.blend_weight, timing.base_alpha) = (dilation(self.blend_weight)?, dilation(self.base_alpha)?);
        timing.cap = if_any(self.cap, dilation)?;
        Some(timing)
    }
}

impl OwnTiming {
    fn migrate(self) -> Option<FighterTiming> {
        let mut timing = FighterTiming::default();
        timing.give_hitstop(self.hitstop_left);
        timing.end_step();
        self.hitstop_given.into_iter().for_each(|frames| timing.give_hitstop(frames));
        timing.scale = dilation(self.scale)?;
        (timing.mode_cell, timing.state) = (self.mode_cell, self.state);
        timing.slow_motion_selector = self.slow_motion_selector;
        Some(timing)
    }
}

impl Fighter {
    fn migrate(self) -> Option<live::Fighter> {
        let Palette { palette_id, frames_left, value, target, delta, fraction } = self.palette;
        Some(live::Fighter {
            running: self.running.map(|RunningMove { key, clock, fired, started }| live::RunningMove {
                key: MoveKey(key),
                scheduler: CueScheduler::resume(DilatedTime(clock), fired, started),
            }),
            scripted: None,
            staged: self.staged.map(|staged| match staged {
                Staged::Play(key) => live::StagedCommand::Play(MoveKey(key)),
                Staged::Stop => live::StagedCommand::Stop,
            }),
            stopping: self.stopping,
            post_attack_delay: self.post_attack_delay,
            dilation: dilation(self.dilation)?,
            animation: DilatedTime(self.animation),
            palette: PaletteTween {
                record: TweenRecord { palette_id, frames_left, value, target, delta },
                fraction,
            },
            last_pick: LastPick(self.last_pick),
            traces: through_serde(&self.traces)?,
            life: self.life,
            wins: self.wins,
            toggles: self.toggles,
        })
    }
}

fn dilation(scale: f32) -> Option<Dilation> {
    Dilation::new(scale).ok()
}

fn both<T, U>([p1, p2]: [T; 2], migrate: impl Fn(T) -> Option<U>) -> Option<PerSide<U>> {
    Some(PerSide { p1: migrate(p1)?, p2: migrate(p2)? })
}

pub(super) fn if_any<T, U>(value: Option<T>, migrate: impl FnOnce(T) -> Option<U>) -> Option<Option<U>> {
    value.map_or(Some(None), |value| migrate(value).map(Some))
}
