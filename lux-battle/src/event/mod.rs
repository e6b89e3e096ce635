//! The lines of a run's timeline.

mod kind;
mod line;
mod table;
pub mod vocabulary;

pub use self::kind::{Event, EventKind, Summary};
pub use self::line::EventLine;
