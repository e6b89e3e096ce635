//! What every Lux subsystem shares: sides, units of time, dilation, freeze gates, random
//! generators, the state hash, characters, the effects of a timeline and the game's symbols.
//!
//! ```
//! use lux_core::{Side, Timing};
//!
//! // In a replay the engine's freeze byte stalls P2 and leaves P1 running.
//! let mut timing = Timing::replay();
//! timing.vm_freeze = true;
//! assert_eq!(timing.dilation(Side::P1).get(), 1.0);
//! assert_eq!(timing.dilation(Side::P2).get(), 0.0);
//! ```

#![forbid(unsafe_code)]

mod character;
mod dilation;
mod effect;
mod gates;
mod governor;
mod hash;
pub mod names;
mod random;
mod sheet;
mod side;
mod standing;
pub mod symbols;
mod time;

pub use character::Character;
pub use dilation::{FighterTiming, Timing};
pub use effect::{Effect, SheetRef};
pub use gates::{Gate, Gates, PauseHandler, PauseType, PolicySlot};
pub use governor::{Governor, MasterClock, TickPlan};
pub use hash::{HashError, StateHash};
pub use random::{BattleRng, CRand};
pub use sheet::{CueId, SheetType};
pub use side::{PerSide, Side};
pub use standing::Standing;
pub use time::{DilatedTime, Dilation, Frame, MAX_MAGNITUDE, OutOfRange, StepKind, TICKS_PER_SECOND, Tick};
