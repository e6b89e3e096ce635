use lux_audio_sim::{CueRequest, RankedPool, StackError, Unrouted};
use lux_core::{OutOfRange, Side};
use lux_moves::{ContactResult, FightError};
use lux_trace::TraceError;
use serde::{Serialize, Serializer};

use super::{MoveEndReason, MoveRefusal, Winner};
use crate::move_key::MoveKey;

/// Something that had no effect, where the game would have said nothing.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message explains it")]
#[non_exhaustive]
pub enum Ignored {
    #[error(transparent)]
    Move(#[from] MoveRefusal),
    #[error(transparent)]
    Trace(#[from] TraceError),
    #[error(transparent)]
    Stack(#[from] StackError),
    #[error(transparent)]
    Unrouted(#[from] Unrouted),
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error(transparent)]
    Script(#[from] FightError),
    #[error("{0} has no move file, so nothing reads its pad")]
    NoMoveFile(Side),
    #[error("trigger: {0}'s move ended before {1} of its entries were due")]
    EntriesPastEnd(Side, u32),
    #[error("{0}'s staged command was replaced before a step took it")]
    StagedCommand(Side),
    #[error("{0} is immortal and takes no damage")]
    Immortal(Side),
    #[error("the match is over, so {0} takes no damage")]
    MatchOver(Side),
    #[error("trigger: the battle has no persona, or none of its lines is waiting for this")]
    NoDramaticLine,
    #[error("routing: no ducking row has this bus as its source")]
    NoDuckingRow,
    #[error("only {reached} of {asked} frames can be gone back from here")]
    TooFarBack { asked: u32, reached: u32 },
    #[error("the dispatcher is full and dropped {0} effects")]
    DispatcherFull(u32),
    #[error("gate: the cue ledger is full, so it lets live calls through unchecked")]
    LedgerFull,
}

impl Serialize for Ignored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A change in the battle that makes no sound.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant explains its fields")]
#[non_exhaustive]
pub enum Notice {
    /// A fighter began a move.
    MoveStart { side: Side, key: MoveKey },
    /// `NotifyCharaMoveEnded` at `0x1403F9200`.
    #[doc(alias = "NotifyCharaMoveEnded")]
    MoveEnd { side: Side, key: MoveKey, reason: MoveEndReason },
    /// The palette tween's value changed in this step.
    Palette { side: Side, value: f32 },
    /// A `trace_on` entry fired.
    TraceOn { side: Side, tag: u16 },
    /// A `trace_off` entry fired.
    TraceOff { side: Side, tag: u16 },
    /// A trail has faded away.
    TrailEnd { side: Side, tag: u16 },
    /// A fighter's dilation differs from the last step's.
    Dilation { side: Side, value: f32 },
    /// A fighter will stand still for the next `frames` steps.
    Hitstop { side: Side, frames: u32 },
    /// An attack of `side` reached its opponent, or missed. `damage` is 0 unless it hit.
    Contact { side: Side, result: ContactResult, damage: u16 },
    /// Damage left a fighter with this much life.
    Life { side: Side, value: f32 },
    /// A round ended.
    RoundEnd { winner: Winner },
    /// That round decided the match.
    MatchEnd { winner: Winner },
    /// Something had no effect.
    Ignored(Ignored),
}

/// One side effect of a step.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Dispatch {
    /// Play a cue.
    Play(CueRequest),
    /// Play a cue until it is stopped, whatever its sheet says.
    Sustain(CueRequest),
    /// Stop a cue.
    Stop(CueRequest),
    /// Play a flavour line. Which one may differ between replays, so the battle never learns it.
    Ranked(Side, RankedPool),
    /// Start a visual effect, which ends by itself unless it `is_sustained`.
    #[expect(missing_docs, reason = "the variant explains its fields")]
    StartEffect { side: Side, id: u16, is_sustained: bool },
    /// Stop every copy of a visual effect or, without an id, all of the side's.
    #[expect(missing_docs, reason = "the variant explains its fields")]
    StopEffect { side: Side, id: Option<u16> },
    /// Anything else.
    Notice(Notice),
}

/// A slot of the vtable of `g_pLuxVfxDispatcher`, by its offset.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum DispatcherSlot {
    /// Starts a visual effect.
    StartEffect = 0x08,
    /// Stops a visual effect.
    StopEffect = 0x10,
    /// Retires a sound effect.
    CleanupA = 0x30,
    /// Submits a cue.
    Submit = 0x38,
    /// Retires a voice line.
    CleanupB = 0x40,
    /// Applies the palette tween's value.
    Palette = 0x70,
}

impl Dispatch {
    /// The slot through which the game sends this, if that is known.
    pub fn slot(&self) -> Option<DispatcherSlot> {
        match self {
            Self::Play(_) | Self::Sustain(_) | Self::Ranked(..) => Some(DispatcherSlot::Submit),
            Self::StartEffect { .. } => Some(DispatcherSlot::StartEffect),
            Self::StopEffect { .. } => Some(DispatcherSlot::StopEffect),
            Self::Stop(request) if request.sheet >= lux_core::SheetType::VoCmn => {
                Some(DispatcherSlot::CleanupB)
            }
            Self::Stop(_) => Some(DispatcherSlot::CleanupA),
            Self::Notice(Notice::Palette { .. }) => Some(DispatcherSlot::Palette),
            Self::Notice(_) => None,
        }
    }
}

/// What scripts have asked about the battle, which shows how much of a result rests on defaults.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Questions {
    /// All of them. Both counts stop at `u32::MAX`.
    pub asked: u32,
    /// Those that Lux does not model, and that no given answer covers.
    pub defaulted: u32,
}

/// The one sink for a step's side effects. The caller owns it, reads it after the step and clears it.
#[doc(alias = "g_pLuxVfxDispatcher")]
#[derive(Debug)]
pub struct Dispatcher {
    effects: Vec<Dispatch>,
    capacity: usize,
    /// Kept apart too, since a script that never ends may well fill the dispatcher first.
    fault: Option<FightError>,
    /// While this is set, steps add to it, which makes scripts several times slower. A clear leaves it.
    pub questions: Option<Questions>,
}

impl Dispatcher {
    /// Room for the steps of any real move.
    pub const DEFAULT_CAPACITY: usize = 1024;

    /// A dispatcher that holds this many effects and never allocates again. Past that, one last
    /// [`Ignored::DispatcherFull`] counts the rest.
    pub fn with_capacity(capacity: usize) -> Self {
        let capacity = capacity.min(crate::limits::MAX_STEP_EFFECTS);
        Self { effects: Vec::with_capacity(capacity + 1), capacity, fault: None, questions: None }
    }

    /// The effects since the last [`Self::clear`], in the order in which they happened.
    #[inline]
    pub fn effects(&self) -> &[Dispatch] {
        &self.effects
    }

    /// Empties it for the next step.
    #[inline]
    pub fn clear(&mut self) {
        self.effects.clear();
        self.fault = None;
    }

    /// The first script that has failed since the last [`Self::clear`].
    #[inline]
    pub fn fault(&self) -> Option<FightError> {
        self.fault
    }

    #[cold]
    pub(super) fn fail(&mut self, fault: FightError) {
        self.fault.get_or_insert(fault);
        self.ignore(fault);
    }

    pub(super) fn push(&mut self, effect: Dispatch) {
        if self.effects.len() < self.capacity {
            self.effects.push(effect);
        } else if let Some(Dispatch::Notice(Notice::Ignored(Ignored::DispatcherFull(dropped)))) =
            self.effects.last_mut()
        {
            *dropped = dropped.saturating_add(1);
        } else {
            self.effects.push(Dispatch::Notice(Notice::Ignored(Ignored::DispatcherFull(1))));
        }
    }

    /// Notes that the move whose end is the effect at this place gave way to another.
    pub(super) fn mark_replaced(&mut self, place: usize) {
        if let Some(Dispatch::Notice(Notice::MoveEnd { reason, .. })) = self.effects.get_mut(place) {
            *reason = MoveEndReason::Replaced;
        }
    }

    #[inline]
    pub(super) fn notice(&mut self, notice: Notice) {
        self.push(Dispatch::Notice(notice));
    }

    #[cold]
    pub(super) fn ignore(&mut self, why: impl Into<Ignored>) {
        self.notice(Notice::Ignored(why.into()));
    }

    /// The value of something that worked. Anything else is reported as ignored.
    #[inline]
    pub(super) fn unless_ignored<T>(&mut self, result: Result<T, impl Into<Ignored>>) -> Option<T> {
        result.map_err(|why| self.ignore(why)).ok()
    }
}

impl Default for Dispatcher {
    fn default() -> Self {
        Self::with_capacity(Self::DEFAULT_CAPACITY)
    }
}
