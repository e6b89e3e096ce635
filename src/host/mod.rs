//! The host: it decides how many steps each tick runs and of which kind, and keeps the snapshots.

mod history;
mod inputs;
mod observer;
mod pacing;
mod presentation;
mod reach;
mod save;
mod tick;
mod tool;
mod truth;

use std::sync::Arc;

use lux_audio_sim::Player;
use lux_core::{Frame, Governor, Tick};

use self::history::History;
pub use self::inputs::TimedInput;
use self::inputs::{InputCursor, InputLog};
pub use self::observer::Observer;
use self::pacing::Pacing;
use self::presentation::Presentation;
pub(crate) use self::reach::Reach;
pub use self::reach::{Culprit, LimitError};
pub use self::save::{LoadError, SAVE_VERSION};
pub use self::tool::{TimedTool, Tool};
use self::truth::StraightRun;
use crate::{Battle, Content, Dispatcher, Event, EventKind, Options, Scenario, Summary};

/// A battle, its host and its sound, run tick by tick.
///
/// ```
/// use lux_emu::{Emulator, Event, EventKind, Scenario};
///
/// let text = r#"
///     ticks = 20
///     moves.slash = { length = 10, events = [{ frame = 3, do = "sound", cue = 12 }] }
///     input = [{ frame = 5, side = "p1", do = "play", move = "slash" }]
/// "#;
/// let scenario = Scenario::parse(text, "slash.toml".as_ref())?;
///
/// let mut heard_on = Vec::new();
/// Emulator::new(&scenario)?.run(&mut |event: &Event| {
///     if let EventKind::Cue(cue) = event.kind {
///         heard_on.push(cue.frame.0);
///     }
/// });
/// assert_eq!(heard_on, [8]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Emulator {
    content: Arc<Content>,
    options: Options,
    end_tick: Tick,
    reach: Reach,

    battle: Battle,
    dispatcher: Dispatcher,

    tick: Tick,
    /// The first frame that has never begun. After a rewind it is ahead of the battle.
    frontier: Frame,
    pacing: Pacing,
    history: History,
    inputs: InputLog,
    input_cursor: InputCursor,
    /// By tick, and then in the order given.
    tools: Vec<TimedTool>,
    tools_taken: usize,

    presentation: Presentation,
    straight: StraightRun,
    /// Until something can make the battle leave the straight run, it is its own truth.
    is_disturbed: bool,
}

impl Emulator {
    /// An emulator before tick 0. It takes all the memory that its ticks will need.
    pub fn new(scenario: &Scenario) -> Result<Self, LimitError> {
        let (content, options) = (&scenario.content, scenario.options);
        let reach = Reach::of(scenario.ticks, options, &scenario.inputs, &scenario.tools)?;
        let battle = Battle::new(content, options.seed);
        let inputs = InputLog::new(&scenario.inputs);
        let effects_per_step = content.most_effects(inputs.most_in_a_frame());
        let mut tools = scenario.tools.clone();
        tools.sort_by_key(|timed| timed.tick);
        let presentation = Presentation::new(content, &options, reach, Frame(0));
        Ok(Self {
            content: Arc::clone(content),
            options,
            end_tick: Tick(scenario.ticks),
            reach,
            battle,
            dispatcher: Dispatcher::with_capacity(effects_per_step),
            tick: Tick(0),
            frontier: Frame(0),
            pacing: Pacing::new(options.pause_runs_clock),
            history: History::new(reach.total(), [&battle]),
            input_cursor: InputCursor::default(),
            tools,
            tools_taken: 0,
            presentation: presentation.ok_or(LimitError::TooDeep(Culprit::Window))?,
            straight: StraightRun::new(&battle, effects_per_step, options.shared_rand),
            is_disturbed: inputs.has_corrections(),
            inputs,
        })
    }

    /// Runs the rest of the scenario's ticks, and then [`Self::finish`].
    pub fn run(&mut self, observer: &mut impl Observer) -> Summary {
        while !self.is_finished() {
            self.tick(observer);
        }
        self.finish(observer)
    }

    /// Whether the scenario's ticks have all run. More can run all the same.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.tick >= self.end_tick
    }

    /// Sums up the run so far, and gives the observer the audit's remaining findings and the summary.
    pub fn finish(&self, observer: &mut impl Observer) -> Summary {
        let audit =
            self.presentation.audit.clone().finish(self.frontier, |finding| observer.finding(finding));
        let (frames, hash, voices) = (self.battle.frame(), self.battle.hash(), self.player().voices().len());
        let summary = Summary { ticks: self.tick.0, frames, hash, voices, audit };
        observer.event(&Event { tick: self.tick, step: None, kind: EventKind::Summary(summary) });
        summary
    }

    /// The next tick to run.
    #[inline]
    pub fn next_tick(&self) -> Tick {
        self.tick
    }

    /// The battle as it stands.
    #[inline]
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// What the battle runs on.
    #[inline]
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The gates, the pause and the master clock.
    pub fn governor(&self) -> &Governor {
        &self.pacing.governor
    }

    /// The voices in flight, the mute switches and the buses' levels.
    pub fn player(&self) -> &Player {
        self.presentation.path.player()
    }

    /// Whether the match is undecided and not paused.
    #[doc(alias = "IsBattlePlaying")]
    pub fn is_battle_playing(&self) -> bool {
        !self.battle.is_match_finished() && !self.governor().is_paused()
    }

    /// Whether inputs come from a player, and not from a replay.
    #[doc(alias = "IsLocalUserControl")]
    pub fn is_local_user_control(&self) -> bool {
        !self.content.rules.replay
    }
}
