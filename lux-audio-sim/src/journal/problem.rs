use lux_core::Frame;

use crate::ledger::SettingsError;

/// The most different cues in one journal.
pub const MAX_CUES: usize = 1 << 14;

/// What is wrong with a line of a journal.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// It is not a JSON object.
    #[error("{0}; write one JSON object on each line, such as {{\"call\":\"end_step\"}}")]
    NotJson(String),
    /// It ends too soon.
    #[error("the line is cut short; if the game ended while writing it, delete it")]
    CutShort,
    /// It has a key that no call has, or one key twice.
    #[error("{0}")]
    BadKey(String),
    /// It lacks this key.
    #[error("`{0}` is missing; add it")]
    MissingKey(&'static str),
    /// It has a key of another call.
    #[error("`{call}` takes no `{key}`; remove it")]
    ForeignKey {
        /// The key.
        key: &'static str,
        /// The line's call.
        call: &'static str,
    },
    /// A value does not fit its key.
    #[error("`{key}`: {cause}")]
    BadValue {
        /// The key.
        key: &'static str,
        /// What to write instead.
        cause: String,
    },
    /// No ledger can have these settings.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// The settings change after the first call.
    #[error(
        "this changes the settings of a ledger that is in use; move it to the top, or split the file here"
    )]
    LateSettings,
    /// A step begins inside another.
    #[error("the step of frame {0} is still open; log `end_step` before this")]
    OpenStep(Frame),
    /// A step ends that never began.
    #[error("no step is open; log `begin_step` before this")]
    NoOpenStep,
    /// A step goes back further than the settings allow.
    #[error(
        "this goes back {back} frames, and the settings allow {allowed}; give a larger \
         `window` or `rewind` in a first line such as {{\"call\":\"settings\",\"window\":30}}"
    )]
    TooFarBack {
        /// How far it goes.
        back: u32,
        /// The window and the rewind together.
        allowed: u32,
    },
    /// Its tick is before an earlier line's.
    #[error("tick {tick} comes after tick {reached}; write the lines in the order that they happen")]
    TickGoesBack {
        /// The line's tick.
        tick: u64,
        /// The latest so far.
        reached: u64,
    },
    /// A gate printed a line that is no delivery.
    #[error("a gate may print only `deliver` lines; write anything else to standard error")]
    NotADelivery,
    /// More than [`MAX_CUES`].
    #[error("there are more than {MAX_CUES} different cues; keep values that vary out of `id` and `sub_id`")]
    TooManyCues,
}

impl Problem {
    pub(super) fn from_json(error: serde_json::Error) -> Self {
        let message = error.to_string();
        // The parser sees one line at a time, so its own line number would mislead.
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        if error.is_eof() {
            Self::CutShort
        } else if error.is_data() && !cause.starts_with("invalid type") {
            Self::BadKey(cause.to_owned())
        } else {
            Self::NotJson(format!("column {}: {cause:.80}", error.column()))
        }
    }
}
