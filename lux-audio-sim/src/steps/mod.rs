//! The steps that a game runs, as one line through all its rounds, and the calls that each last made.

mod clock;
mod history;
mod position;
mod shelf;

pub(crate) use self::clock::Clock;
pub use self::clock::{Misuse, Step};
pub(crate) use self::history::{Entry, History};
pub use self::position::Position;
pub(crate) use self::position::Ring;
pub(crate) use self::shelf::Shelf;
