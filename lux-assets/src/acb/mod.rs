//! CRI cue sheets (`.acb`), which modders call banks: their cues, whether each reaches its audio, and
//! what a replacement changes.
//!
//! A bank's tables and the header of each wave are read, and its audio is not. The reader was checked on
//! banks from CRI's tools 1.14 to 1.42. No Soulcalibur VI bank was at hand.
//!
//! ```no_run
//! use lux_assets::acb::{self, Bank};
//!
//! let old = Bank::open("original/CS_060_1.acb".as_ref())?;
//! let new = Bank::open("mod/CS_060_1.acb".as_ref())?;
//! for lost in acb::diff_cues(&old, &new).iter().filter_map(|change| change.lost()) {
//!     println!("the game asks for cue {} in vain", lost.id);
//! }
//! # Ok::<(), acb::OpenError>(())
//! ```

mod archive;
mod bank;
mod bundle;
mod cue;
mod diff;
mod difference;
mod error;
pub mod limits;
mod links;
mod streams;
mod table;
mod wave;

pub use archive::ArchiveFault;
pub use bank::{Bank, Version};
pub use bundle::{AudioComparison, Awb, AwbState, Bundle};
pub use cue::{Cue, Fault};
pub use diff::{Change, diff_cues};
pub use difference::Difference;
pub use error::{BankError, Damage, OpenError};
pub use lux_core::CueId;
pub use wave::WaveFault;
