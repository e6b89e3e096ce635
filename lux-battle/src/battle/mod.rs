//! The battle as a plain value, and its pure step.

mod apply;
mod axes;
mod dispatcher;
mod drama;
mod fighter;
mod hash;
mod input;
mod live;
mod manager;
mod moments;
mod moves;
mod performer;
mod player;
mod referee;
mod rounds;

use lux_core::{BattleRng, DilatedTime, Dilation, Frame, PerSide, Side, StateHash, TICKS_PER_SECOND, Timing};
use lux_trace::{Rig, Segment};
use serde::{Deserialize, Serialize};

pub use self::axes::{AXIS_COUNT, AXIS_DECAY, Axes, Axis, NoSuchAxis};
pub use self::dispatcher::{Dispatch, Dispatcher, DispatcherSlot, Ignored, Notice, Questions};
pub(crate) use self::drama::Drama;
pub(crate) use self::fighter::RunningMove;
pub use self::fighter::{Fighter, MoveState, StagedCommand, Toggle};
pub use self::input::Input;
pub(crate) use self::live::Live;
pub(crate) use self::manager::Photography;
pub use self::manager::{MoveRefusal, Taken};
pub use self::moves::MoveEndReason;
pub(crate) use self::player::{Origin, Player};
pub use self::rounds::{Clocks, Winner};
use crate::content::Content;

/// What the host imposes on one step. The default is an undisturbed step.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Interference {
    /// The dilation gate holds, so both fighters' dilation is 0.
    pub zero_delta: bool,
    /// A draw from C `rand`, to use for the post-attack delay in place of the battle's own generator.
    pub shared_rand: Option<u16>,
}

/// All that a rollback must restore, and all that the hash covers. A snapshot is a copy.
///
/// ```
/// use lux_core::Side;
/// use lux_battle::{Battle, Content, Dispatcher, Input, Interference};
///
/// let (content, mut out) = (&Content::builder().build()?, Dispatcher::default());
/// let mut battle = Battle::new(content, 0);
///
/// let snapshot = battle;
/// let hit = Input::Damage { side: Side::P2, amount: 40.0 };
/// battle.step(content, [&hit], Interference::default(), &mut out);
/// assert_eq!(battle.fighter(Side::P2).life(), 200.0);
/// assert_ne!(battle.hash(), snapshot.hash());
/// # Ok::<(), lux_battle::ContentError>(())
/// ```
#[doc(alias = "ALuxBattleManager")]
#[derive(Debug, Copy, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub(crate) frame: Frame,
    pub(crate) timing: Timing,
    pub(crate) fighters: PerSide<Fighter>,
    pub(crate) clocks: Clocks,
    pub(crate) axes: Axes,
    pub(crate) photography: Photography,
    pub(crate) finish_blow: bool,
    pub(crate) winner: Option<Winner>,
    pub(crate) drama: Option<Drama>,
    pub(crate) rng: BattleRng,
    /// Only if a side has a move file.
    pub(crate) live: Option<Live>,
}

const _: () = assert!(size_of::<Battle>() <= 6 << 10, "a snapshot is a copy, made on every step");

#[expect(clippy::non_canonical_clone_impl, reason = "`clone_from` gives what a copy does, for less")]
impl Clone for Battle {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }

    /// The quickest snapshot. Two thirds of a battle are its scripts', which it skips if there are none.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        macro_rules! copy {
            ($($field:ident),*) => {
                let Self { $($field,)* live } = source;
                $(self.$field = *$field;)*
                if live.is_some() || self.live.is_some() {
                    self.live = *live;
                }
            };
        }
        copy!(frame, timing, fighters, clocks, axes, photography, finish_blow, winner, drama, rng);
    }
}

impl Battle {
    /// The battle before frame 0.
    pub fn new(content: &Content, seed: u64) -> Self {
        let rules = &content.rules;
        Self {
            frame: Frame(0),
            timing: if rules.replay { Timing::replay() } else { Timing::default() },
            fighters: PerSide::from_fn(|side| Fighter::new(rules.life[side].init)),
            clocks: Clocks::default(),
            axes: Axes::default(),
            photography: Photography::default(),
            finish_blow: false,
            winner: None,
            drama: content.persona.as_ref().map(|_| Drama::new(rules)),
            rng: BattleRng::new(seed),
            live: content.has_scripts().then(Live::default),
        }
    }

    /// Runs one frame, as `LuxBattle_PerFrameTick` at `0x1402DBC60` does, and adds its side effects to
    /// `out`. It reads nothing but its arguments, and does not allocate unless it meets a command that
    /// [`Content::prepare`] has not seen.
    #[doc(alias = "LuxBattle_PerFrameTick")]
    #[inline]
    pub fn step<'a>(
        &mut self,
        content: &Content,
        inputs: impl IntoIterator<Item = &'a Input>,
        interference: Interference,
        out: &mut Dispatcher,
    ) {
        let palettes = PerSide::from_fn(|side| self.fighters[side].palette.value());
        self.take_staged_commands(content, out);
        for input in inputs {
            self.apply(content, input, out);
        }
        self.advance(content, interference, palettes, out);
    }

    /// Everything after the inputs. Each stage is written out for both sides, so that each copy is
    /// compiled with its fighter's place known.
    fn advance(
        &mut self,
        content: &Content,
        interference: Interference,
        palettes: PerSide<f32>,
        out: &mut Dispatcher,
    ) {
        self.run_fighter(content, Side::P1, interference, out);
        self.run_fighter(content, Side::P2, interference, out);
        if self.live.is_some() {
            self.run_scripts(content, interference.shared_rand, out);
        }

        self.refresh_traces(content, Side::P1, out);
        self.refresh_traces(content, Side::P2, out);
        self.animate(PerSide::from_fn(|side| self.fighters[side].dilation));

        self.actor_pass();
        self.judge_round(content, out);
        self.speak(content, out);

        for side in Side::ALL {
            let value = self.fighters[side].palette.value();
            if value != palettes[side] {
                out.notice(Notice::Palette { side, value });
            }
        }
        self.timing.end_step();
        self.frame += 1;
    }

    #[inline(always)]
    fn run_fighter(
        &mut self,
        content: &Content,
        side: Side,
        interference: Interference,
        out: &mut Dispatcher,
    ) {
        let dilation = if interference.zero_delta { Dilation::STOPPED } else { self.timing.dilation(side) };
        let fighter = &mut self.fighters[side];
        if dilation != fighter.dilation {
            fighter.dilation = dilation;
            out.notice(Notice::Dilation { side, value: dilation.get() });
        }
        fighter.post_attack_delay = fighter.post_attack_delay.saturating_sub(1);
        fighter.palette.advance(dilation);
        self.run_move(content, side, interference.shared_rand, out);
    }

    #[inline(always)]
    fn refresh_traces(&mut self, content: &Content, side: Side, out: &mut Dispatcher) {
        let (rig, clock) = self.posed(content, side);
        let Fighter { traces, dilation, .. } = &mut self.fighters[side];
        traces.step(rig, clock, *dilation, |tag| out.notice(Notice::TrailEnd { side, tag: tag.into() }));
    }

    /// The rig of the running move at that move's frame, or else the fighter's own at its animation clock.
    #[inline(always)]
    fn posed<'a>(&self, content: &'a Content, side: Side) -> (&'a Rig, DilatedTime) {
        let (fighter, tied) = (&self.fighters[side], &content.fighters[side].move_rigs);
        if !tied.is_empty()
            && let Some((key, frame)) = fighter.running_move()
            && let Some(rig) = tied.get(&key)
        {
            return (rig, frame);
        }
        (content.rig(side), fighter.animation)
    }

    /// Advances the timers and the replay cursor, and fills the axis buffer, as
    /// `ALuxBattleManager::Update_Impl` at `0x140437590` does. A step calls it once; a host whose
    /// actor gate is missing calls it alone.
    #[inline]
    pub fn actor_pass(&mut self) {
        self.clocks.pass(self.winner.is_none());
        if !self.axes.is_at_rest() {
            self.read_axes();
        }
    }

    #[cold]
    fn read_axes(&mut self) {
        self.axes.read();
        for side in Side::ALL {
            // The buffer takes no value that a trace manager would refuse.
            let _ =
                self.fighters[side].traces.update(1.0 / TICKS_PER_SECOND as f32, self.axes.of_player(side));
        }
    }

    /// Advances both animation clocks. A step calls it once; a replay's host whose dilation gate is
    /// missing calls it alone, with [`Timing::dilation`].
    #[inline]
    pub fn animate(&mut self, dilation: PerSide<Dilation>) {
        for side in Side::ALL {
            self.fighters[side].animation += dilation[side];
        }
    }

    /// The next frame to run.
    #[inline]
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// One fighter's state.
    #[inline]
    pub fn fighter(&self, side: Side) -> &Fighter {
        &self.fighters[side]
    }

    /// What decides each fighter's dilation.
    pub fn timing(&self) -> &Timing {
        &self.timing
    }

    /// The two timers and the replay cursor.
    pub fn clocks(&self) -> Clocks {
        self.clocks
    }

    /// The axis buffer.
    pub fn axes(&self) -> &Axes {
        &self.axes
    }

    /// Where a player's capsule is now, by slot number (the tag less 1),
    /// whether or not the tag is open. The game's own query at `0x1403F4960` is stale and always fails.
    #[doc(alias = "GetTracePositionForPlayer")]
    pub fn trace_position(&self, content: &Content, player: u32, slot: u32) -> Option<Segment> {
        let (rig, clock) = self.posed(content, Side::from_index(player)?);
        rig.trace_position(slot, clock)
    }

    /// The hash of the state, equal on every target.
    pub fn hash(&self) -> StateHash {
        StateHash::of_any(&hash::covered(self))
    }

    /// Whether its generator is the one that `seed` gives, some draws on. A loaded battle may be from another.
    pub fn is_from_seed(&self, seed: u64) -> bool {
        // Far more than a scenario's inputs and a frame's moves and voices draw.
        let most_draws = (1 << 20) + 16 * u64::from(self.frame().0);
        BattleRng::new(seed).leads_to(self.rng, most_draws)
    }
}
