//! The host: it decides how many steps each tick runs and of which kind, and keeps the snapshots.

mod history;
mod inputs;
mod observer;
mod options;
mod pacing;
mod presentation;
mod save;
mod tick;

use std::sync::Arc;

use lux_audio_sim::Player;
use lux_audio_sim::ledger::Settings;
use lux_core::{Governor, Tick};
use lux_moves::FightError;

use self::history::History;
pub use self::inputs::{InputError, Inputs, Source};
pub use self::observer::Observer;
pub use self::options::{Capacity, Options, SetupError};
use self::pacing::Pacing;
use self::presentation::Presentation;
pub use self::save::{LoadError, SAVE_VERSION};
use crate::battle::{Battle, Dispatcher};
use crate::content::Content;
use crate::event::{Event, EventKind, Summary};
use crate::limits::{MAX_DEPTH, MAX_HELD_INPUTS};

/// A battle, its snapshots and its sound, which the caller drives tick by tick.
///
/// Between ticks the caller adds, corrects and confirms [`inputs`](Self::inputs), and applies tools. A
/// host takes all its memory when it is made, however long the match.
///
/// ```
/// use lux_battle::{Content, Frame, Host, Input, Options, Side};
///
/// let mut host = Host::new(Content::builder().build()?, Options::default())?;
/// for _ in 0..10 {
///     host.tick(&mut ());
/// }
/// // Word of a hit on frame 7 comes three frames late.
/// host.inputs().add(Frame(7), Side::P1, Input::Damage { side: Side::P2, amount: 40.0 })?;
/// host.inputs().confirm(Frame(7));
/// host.tick(&mut ());
/// assert_eq!(host.battle().fighter(Side::P2).life(), 200.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Host {
    content: Arc<Content>,
    options: Options,
    capacity: Capacity,

    battle: Battle,
    dispatcher: Dispatcher,
    fault: Option<FightError>,

    tick: Tick,
    pacing: Pacing,
    history: History,
    inputs: Inputs,

    presentation: Presentation,
}

impl Host {
    /// A host before tick 0, which can go back by the options' `window`.
    pub fn new(content: impl Into<Arc<Content>>, options: Options) -> Result<Self, SetupError> {
        Self::with_capacity(content, options, Capacity::new(options.window, options.window))
    }

    /// A host for a caller that knows what its run needs.
    pub fn with_capacity(
        content: impl Into<Arc<Content>>,
        options: Options,
        capacity: Capacity,
    ) -> Result<Self, SetupError> {
        if capacity.rollback.max(capacity.rewind) > MAX_DEPTH {
            return Err(SetupError::TooDeep);
        }
        if capacity.inputs > MAX_HELD_INPUTS {
            return Err(SetupError::TooManyInputs);
        }
        let content = content.into();
        let battle = Battle::new(&content, options.seed);
        let effects = content.most_effects(capacity.inputs_per_frame).max(Dispatcher::DEFAULT_CAPACITY);
        let mut dispatcher = Dispatcher::with_capacity(effects);
        dispatcher.questions = (options.count_questions && content.has_scripts()).then(Default::default);
        Ok(Self {
            options,
            capacity,
            battle,
            dispatcher,
            fault: None,
            tick: Tick(0),
            pacing: Pacing::new(options.pause_runs_clock),
            history: History::new(capacity.frames(), [&battle]),
            inputs: Inputs::new(Arc::clone(&content), capacity.inputs, capacity.rollback),
            presentation: Presentation::new(&content, &options, capacity).ok_or(SetupError::TooDeep)?,
            content,
        })
    }

    /// The inputs, to add to, correct and confirm.
    #[inline]
    pub fn inputs(&mut self) -> &mut Inputs {
        &mut self.inputs
    }

    /// Sums up the run so far, and gives the observer the listener's remaining findings and the summary.
    pub fn finish(&self, observer: &mut impl Observer) -> Summary {
        let audit = self.presentation.finish(observer);
        let (frames, hash, voices) = (self.battle.frame(), self.battle.hash(), self.player().voices().len());
        let questions = self.dispatcher.questions;
        let summary = Summary { ticks: self.tick.0, frames, hash, voices, audit, questions };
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

    /// The first script that failed. Its move ended there with an `ignored` event, and the battle went on.
    #[inline]
    pub fn fault(&self) -> Option<&FightError> {
        self.fault.as_ref()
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
        self.presentation.player()
    }

    /// The channels and the window of its ledger.
    pub fn sound_settings(&self) -> &Settings {
        self.presentation.settings()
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
