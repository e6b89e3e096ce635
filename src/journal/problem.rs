use std::path::PathBuf;

use lux_assets::files::FileError;
use lux_audio_sim::ledger::SettingsError;
use lux_core::Frame;

use super::{MAX_CUES, MAX_FRAMES};

/// A journal that cannot be audited.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    /// It cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// One of its lines is wrong.
    #[error("{}:{line}: {problem}", path.display())]
    Line {
        /// The journal.
        path: PathBuf,
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        problem: Problem,
    },
    /// It has no step, so an audit would pass whatever the hook did.
    #[error("{}: it has no step to audit; log `begin_step` and `end_step` around each step", .0.display())]
    NoSteps(PathBuf),
}

/// What is wrong with a line of a journal.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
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
    /// A step begins, or a round ends, inside a step.
    #[error("the step of frame {0} is still open; log `end_step` before this")]
    OpenStep(Frame),
    /// A step ends that never began.
    #[error("no step is open; log `begin_step` before this")]
    NoOpenStep,
    /// A step goes back further than the settings allow.
    #[error(
        "this goes back {back} frames, and the settings allow {allowed}; log `reset` if a new round begins \
         here, or give a larger `window` or `rewind` in a first line such as {{\"call\":\"settings\",\"window\":30}}"
    )]
    TooFarBack {
        /// How far it goes.
        back: u32,
        /// The window and the rewind together.
        allowed: u32,
    },
    /// More than [`MAX_FRAMES`].
    #[error(
        "the frames of all rounds add up to more than the limit of {MAX_FRAMES}; count from 0 in each round"
    )]
    TooManyFrames,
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
