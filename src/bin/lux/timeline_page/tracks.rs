//! The battle as it stands after each tick. Events would not do, since a rollback undoes things
//! without one. `page/data.js` and `page/model.js` read these columns.

use lux_assets::files::MIB;
use lux_core::{Frame, PerSide, Side, StepKind, TickPlan};
use serde::Serialize;

use super::fighter::{FighterTracks, Moment};
use super::series::Series;
use super::truth::Truth;
use lux_emu::{Content, Emulator, Scenario};

/// Past this size, a page keeps blade positions for every second tick, then every fourth, and so on.
pub const MAX_BLADE_BYTES: usize = 5 * MIB as usize / 2;

/// What a tick did that neither its plan nor the battle after it says.
#[derive(Debug, Default)]
pub(super) struct Activity {
    /// How many of each [`StepKind`] it ran.
    pub steps: [u32; StepKind::ALL.len()],
    pub has_waited: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BattleTracks {
    ticks: u32,
    /// Seeds are text, since a script's numbers have only 53 bits.
    seed: String,
    /// Whether `lux rollback` made the run.
    pub is_trial: bool,
    pub trial_seed: Option<String>,
    /// Whose machine it is, and the connection.
    network: Option<(Side, String)>,
    /// The tick less the frame that it shows; frozen; paused; waiting; skipped, resimulated and revisited
    /// steps; frames that rest on a prediction.
    host: Series<i64, 8>,
    fighters: [FighterTracks; 2],
    blade_stride: u32,
    /// By tick, the first frame that has never run.
    #[serde(skip)]
    frontiers: Vec<Frame>,
    /// By tick, which of the truth's showings it ended on, and the fighters as they were then.
    #[serde(skip)]
    shown: Vec<(Option<usize>, PerSide<Moment>)>,
}

impl BattleTracks {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            ticks: 0,
            seed: scenario.options.seed.to_string(),
            is_trial: false,
            trial_seed: None,
            network: scenario.network.map(|network| (network.peer, network.to_string())),
            host: Series::default(),
            fighters: Side::ALL.map(|side| FighterTracks::new(side, &scenario.content)),
            blade_stride: 1,
            frontiers: Vec::new(),
            shown: Vec::new(),
        }
    }

    /// Records the tick that has just run.
    pub fn sample(&mut self, emulator: &Emulator, plan: TickPlan, activity: Activity, truth: &Truth) {
        let (tick, battle) = (self.ticks, emulator.battle());
        let lag = i64::from(tick) + 1 - i64::from(battle.frame().0);
        let [frozen, paused, waiting] =
            [!plan.holding.is_empty(), plan.paused && !activity.has_waited, activity.has_waited]
                .map(i64::from);
        let [skipped, rerun, revisited] = [StepKind::Skipped, StepKind::Resimulated, StepKind::Revisited]
            .map(|kind| activity.steps[kind as usize].into());
        let predicted = emulator.peer().map_or(0, |peer| peer.predicted_frames().into());
        self.host.set(tick, [lag, frozen, paused, waiting, skipped, rerun, revisited, predicted]);

        self.fighters.iter_mut().for_each(|fighter| fighter.sample(tick, battle));
        let place = truth.before(battle.frame());
        let at_start = || PerSide::from_fn(|side| Moment::of(side, battle));
        self.shown.push((place, place.map_or_else(at_start, |place| truth.showings()[place].fighters)));
        self.frontiers.push(self.frontiers.last().map_or(battle.frame(), |&last| last.max(battle.frame())));
        self.ticks += 1;
    }

    pub fn last_tick(&self) -> u32 {
        self.ticks.saturating_sub(1)
    }

    /// The tick that first ran a frame, or the last tick if none did.
    pub fn tick_of(&self, frame: Frame) -> u32 {
        self.last_tick().min(self.frontiers.partition_point(|&frontier| frontier <= frame) as u32)
    }

    /// Adds what is known only when no rollback can come.
    pub fn finish(&mut self, truth: &Truth, content: &Content) {
        for (side, fighter) in Side::ALL.into_iter().zip(&mut self.fighters) {
            for (tick, &(place, shown)) in (0..).zip(&self.shown) {
                let last_run = place.map_or(shown, |place| truth.showings()[place].fighters);
                fighter.compare(tick, last_run[side], shown[side]);
            }
            truth
                .showings()
                .iter()
                .for_each(|showing| fighter.add_contact(showing.tick, showing.fighters[side]));
            fighter.name_moves(content);
        }
        self.thin_blades();
    }

    /// Brings the blades within [`MAX_BLADE_BYTES`].
    fn thin_blades(&mut self) {
        let mut blades: Vec<_> = self.fighters.iter_mut().flat_map(|fighter| fighter.tags.blades()).collect();
        while blades.iter().map(|blade| blade.packed().len()).sum::<usize>() > MAX_BLADE_BYTES {
            self.blade_stride *= 2;
            blades.iter_mut().for_each(|blade| blade.thin(self.blade_stride));
        }
    }
}
