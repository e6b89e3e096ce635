use lux_core::{CueId, Side};
use serde::{Deserialize, Serialize};

use crate::DEFAULT_CUE_FRAMES;

/// The most lines in a persona.
pub const MAX_PERSONA_LINES: usize = 32;

lux_core::named_enum! {
    /// The moment at which a dramatic line is spoken.
    #[doc(alias = "ELuxBattleDramaticVoiceTriggerType")]
    pub enum DramaticTrigger: "dramatic trigger" {
        /// The line that this one follows has ended.
        Reply => "reply",
        BattleStart => "battle_start",
        /// The round timer has fallen to the threshold, in seconds.
        BattleTime => "battle_time",
        /// The player's life has fallen to the threshold.
        PlayerLife => "player_life",
        PlayerWin => "player_win",
        ReversalEdge => "reversal_edge",
        ReversalEdgeStart => "reversal_edge_start",
        ReversalEdgeMove => "reversal_edge_move",
        ReversalEdgeWin => "reversal_edge_win",
        CriticalEdge => "critical_edge",
        SoulCharge => "soul_charge",
        ChangeMood => "change_mood",
        ChangeMotion => "change_motion",
        CriticalEdgeHit => "critical_edge_hit",
        MissionBattleStartCount => "mission_battle_start_count",
        MissionPlayerWin => "mission_player_win",
        MissionCriticalEdge => "mission_critical_edge",
    }
}

impl DramaticTrigger {
    /// Whether the trigger watches a falling gauge.
    pub(super) const fn watches_gauge(self) -> bool {
        matches!(self, Self::BattleTime | Self::PlayerLife)
    }
}

/// A `DramaticVoiceID`. The game's -1, for no persona, is `None`.
#[doc(alias = "DramaticVoiceID")]
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct PersonaId(pub u32);

impl PersonaId {
    /// A battle's persona, as `ResolveDramaticVoiceID_FromBattleSetting` at `0x1405F2910` finds it from
    /// `PlayerLeft.UseAssistor` and each side's `DramaticVoiceID`. A negative id counts as not given.
    #[doc(alias = "ResolveDramaticVoiceID_FromBattleSetting")]
    pub fn resolve(left_uses_assistor: bool, left: Option<i32>, right: Option<i32>) -> Option<Self> {
        let given = [left, right].into_iter().flatten().find_map(|id| u32::try_from(id).ok());
        given.filter(|_| !left_uses_assistor).map(Self)
    }
}

/// One line of a persona.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DramaticLine {
    /// When it is spoken.
    pub trigger: DramaticTrigger,
    /// Its cue in the sheet `dramatic_voice`.
    pub cue: CueId,
    /// Whose event sets it off, and whose mute it obeys. Without one, either side's event does.
    #[serde(default)]
    pub player: Option<Side>,
    /// For `battle_time` and `player_life`, the level to fall to. For the other triggers, the value
    /// that the event must have, such as a count of wins or a mood; without one, any value does.
    #[serde(default)]
    pub threshold: Option<i32>,
    /// For `reply`, the cue of the line that it answers.
    #[serde(default)]
    pub follows: Option<CueId>,
    /// Of the lines that wait for the channel, the highest goes first, and then the first listed.
    #[serde(default)]
    pub priority: i32,
    /// Frames from the trigger until it asks for the channel.
    #[serde(default)]
    pub delay: u16,
    /// Frames for which it holds the channel.
    #[serde(default = "default_frames")]
    pub frames: u16,
    /// How often it can play in a battle: once by default, and without limit at 0.
    #[serde(default = "default_limit")]
    pub limit: u8,
}

const fn default_frames() -> u16 {
    DEFAULT_CUE_FRAMES as u16
}

const fn default_limit() -> u8 {
    1
}

impl DramaticLine {
    /// A line with every other field at its default.
    pub const fn new(trigger: DramaticTrigger, cue: CueId) -> Self {
        let (frames, limit) = (default_frames(), default_limit());
        Self {
            trigger,
            cue,
            player: None,
            threshold: None,
            follows: None,
            priority: 0,
            delay: 0,
            frames,
            limit,
        }
    }
}

/// A story voice: the lines that a battle's events set off.
#[doc(alias = "ULuxDramaticVoiceDataAsset")]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Persona {
    /// The id by which a battle setting chooses it.
    pub id: PersonaId,
    /// Its lines.
    pub lines: PersonaLines,
}

/// At most [`MAX_PERSONA_LINES`] lines, each of which can be set off.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "Vec<DramaticLine>")]
pub struct PersonaLines(pub(super) Vec<DramaticLine>);

impl PersonaLines {
    /// The lines, in the order given.
    pub fn as_slice(&self) -> &[DramaticLine] {
        &self.0
    }
}

/// Lines that Lux refuses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum PersonaError {
    /// More than [`MAX_PERSONA_LINES`].
    #[error("a persona has {MAX_PERSONA_LINES} lines at most, and this one has {0}; remove some")]
    TooManyLines(usize),
    /// A gauge's line does not say how far the gauge must fall.
    #[error("the {} line with cue {} needs a `threshold`", .0.trigger, .0.cue)]
    NoThreshold(DramaticLine),
    /// A reply answers no line of the persona.
    #[error("the reply with cue {0} answers no line; set `follows` to the cue of another line")]
    NothingToFollow(CueId),
    /// A line has a field that its trigger does not read.
    #[error("the {} line with cue {} has no use for `{}`; remove it", .0.trigger, .0.cue, .1)]
    UnusedField(DramaticLine, &'static str),
}

impl TryFrom<Vec<DramaticLine>> for PersonaLines {
    type Error = PersonaError;

    fn try_from(lines: Vec<DramaticLine>) -> Result<Self, PersonaError> {
        if lines.len() > MAX_PERSONA_LINES {
            return Err(PersonaError::TooManyLines(lines.len()));
        }
        for (index, &line) in lines.iter().enumerate() {
            let is_reply = line.trigger == DramaticTrigger::Reply;
            let answers =
                |(other, asked): (usize, &DramaticLine)| other != index && line.follows == Some(asked.cue);
            if line.trigger.watches_gauge() && line.threshold.is_none() {
                return Err(PersonaError::NoThreshold(line));
            } else if is_reply && !lines.iter().enumerate().any(answers) {
                return Err(PersonaError::NothingToFollow(line.cue));
            } else if is_reply && line.threshold.is_some() {
                return Err(PersonaError::UnusedField(line, "threshold"));
            } else if !is_reply && line.follows.is_some() {
                return Err(PersonaError::UnusedField(line, "follows"));
            }
        }
        Ok(Self(lines))
    }
}
