//! What can be wrong with the parts of a content.

use lux_audio_sim::{DuplicateCue, RoutingError, Unrouted};
use lux_core::{HashError, SheetType, Side};
use lux_moves::FormatError;

/// Parts that make no content.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ContentError {
    /// The routing does not fit together.
    #[error(transparent)]
    Routing(#[from] RoutingError),
    /// Two moves have one name, but for its spelling.
    #[error("`{0}` and `{1}` are the same name; rename one move")]
    SameName(String, String),
    /// A fighter's bytes are no move file.
    #[error("{1}")]
    MoveFile(Side, FormatError),
    /// A sheet lists a cue twice.
    #[error("{1}")]
    Sheet(SheetType, DuplicateCue),
    /// A part holds a NaN or an infinity.
    #[error("the content holds a number that is NaN or infinite; use a finite one")]
    NotFinite(#[from] HashError),
}

/// Something that the content goes without.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ContentWarning {
    /// The setting names a persona that the routing lacks.
    #[error("{0}, so no dramatic voice plays")]
    NoPersona(Unrouted),
    /// The routing has no bank for a fighter's weapon.
    #[error(transparent)]
    NoWeaponBank(Unrouted),
}
