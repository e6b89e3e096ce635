//! Runs a scenario in several ways that must not change the battle, each against a straight run.

use lux_core::{Frame, Gates, Side, StepKind};
use lux_moves::FightError;

use super::Divergence;
use super::reference::Reference;
use crate::{Battle, Dispatch, Emulator, LimitError, LoadError, Observer, Scenario, Tool};

/// The deepest rollback of [`Variation::RolledBack`], and the longest skip of [`Variation::Skipped`].
const DEPTH: u32 = 7;

lux_core::named_enum! {
    /// A way to run a scenario that must give the straight run's state and side effects on every frame.
    pub enum Variation: "variation" {
        /// The same run again.
        Rerun => "rerun",
        /// Frozen behind all four gates, with one step credit every other tick.
        Stepped => "stepped",
        /// Fast-forwarded in bursts of up to 7 frames.
        Skipped => "skipped",
        /// Rolled back by 1 to 7 frames before every frame.
        RolledBack => "rolled_back",
        /// Saved and loaded before every frame.
        Reloaded => "reloaded",
        /// With both fighters muted.
        Muted => "muted",
        /// With other values of `audio_seed`.
        Reseeded => "reseeded",
    }
}

/// Why a variation did not match.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CheckError {
    /// It left the straight run.
    #[error(transparent)]
    Diverged(#[from] Divergence),
    /// A state that had just been saved did not load.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A move file's script failed.
    #[error(transparent)]
    Script(#[from] FightError),
    /// The scenario is past a limit, so nothing ran.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

/// The run that each [`Variation`] is held against. It has a frame for each of the scenario's ticks, and
/// for every further one that its fast-forwards reach. What bots play is among its inputs.
pub fn straight_run(scenario: &Scenario) -> Result<Scenario, LimitError> {
    let mut reached = Reached(Frame(scenario.ticks));
    if scenario.tools.iter().any(|timed| matches!(timed.tool, Tool::FastForward { .. })) {
        Emulator::new(scenario)?.run(&mut reached);
    }
    let straight = Scenario { ticks: reached.0.0, ..scenario.straight() };
    Ok(if straight.has_bots() { straight.with_bots_played(reached.0).0 } else { straight })
}

/// The first frame that no step has run.
struct Reached(Frame);

impl Observer for Reached {
    fn step(&mut self, frame: Frame, _: StepKind, _: &Battle, _: &[Dispatch]) {
        self.0 = self.0.max(frame + 1);
    }
}

impl Variation {
    /// Runs the frames of [`straight_run`], with the scenario's true inputs and without its tools.
    pub fn check(self, scenario: &Scenario) -> Result<(), CheckError> {
        let straight = straight_run(scenario)?;
        // One other seed can draw the same post-attack delay by chance.
        let seed_offsets: &[u32] =
            if self == Self::Reseeded { &[1, 0x9E37_79B9, 0x3C6E_F372, 0xDAA6_6D2B] } else { &[0] };
        seed_offsets.iter().try_for_each(|&offset| self.check_against(&straight, offset))
    }

    fn check_against(self, straight: &Scenario, seed_offset: u32) -> Result<(), CheckError> {
        let mut varied = straight.clone();
        varied.options.audio_seed = varied.options.audio_seed.wrapping_add(seed_offset);
        varied.options.window = if self == Self::RolledBack { DEPTH } else { 0 };
        let mut emulator = Emulator::new(&varied)?;
        let reference = Reference::new(emulator.battle(), DEPTH);
        let mut comparison = Comparison { straight: Emulator::new(straight)?, reference, outcome: Ok(()) };

        while let frames_left @ 1.. = straight.ticks.saturating_sub(emulator.battle().frame().0) {
            self.disturb(&mut emulator, frames_left)?;
            emulator.tick(&mut comparison);
            comparison.outcome.clone()?;
            emulator.fault().map_or(Ok(()), |fault| Err(*fault))?;
        }
        Ok(())
    }

    fn disturb(self, emulator: &mut Emulator, frames_left: u32) -> Result<(), LoadError> {
        let tick = emulator.next_tick().0;
        let mut apply = |tool| emulator.apply_tool(tool, &mut ());
        match self {
            Self::Stepped if tick == 0 => apply(Tool::Freeze { gates: Gates::all() }),
            Self::Stepped if tick % 2 == 1 => apply(Tool::Step { count: 1 }),
            Self::Skipped => apply(Tool::FastForward { frames: (DEPTH - tick % DEPTH).min(frames_left - 1) }),
            Self::RolledBack => apply(Tool::Rollback { frames: DEPTH - tick % DEPTH }),
            Self::Muted if tick == 0 => {
                Side::ALL.into_iter().for_each(|side| apply(Tool::Mute { side, on: true }))
            }
            Self::Reloaded => return emulator.load(&emulator.save()),
            _ => {}
        }
        Ok(())
    }
}

/// Keeps a straight run level with the steps that it is told of, and compares each.
struct Comparison {
    straight: Emulator,
    reference: Reference<Battle, Dispatch>,
    outcome: Result<(), Divergence>,
}

impl Observer for Comparison {
    fn step(&mut self, frame: Frame, _: StepKind, battle: &Battle, effects: &[Dispatch]) {
        while self.reference.next_frame() <= frame {
            self.reference.advance(|battle, effects| _ = self.straight.tick(&mut Copier { battle, effects }));
        }
        if self.outcome.is_ok() {
            self.outcome = self.reference.compare(frame, battle, effects);
        }
    }
}

struct Copier<'a> {
    battle: &'a mut Battle,
    effects: &'a mut Vec<Dispatch>,
}

impl Observer for Copier<'_> {
    fn step(&mut self, _: Frame, _: StepKind, battle: &Battle, effects: &[Dispatch]) {
        self.battle.clone_from(battle);
        self.effects.extend_from_slice(effects);
    }
}
