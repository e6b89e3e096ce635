//! CRI cue sheets (`.acb`), which modders call banks: their cues, and what a replacement changes.
//!
//! A bank's tables are read and its audio is not, so a large bank costs no more than a small one. The
//! reader was checked on banks from CRI's tools 1.14 to 1.42. No Soulcalibur VI bank was at hand.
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

mod audio;
mod bank;
mod diff;
mod error;
pub mod limits;
mod table;

pub use audio::{AudioComparison, compare_audio, stream_file};
pub(crate) use bank::has_extension;
pub use bank::{Bank, Cue, Version};
pub use diff::{Change, diff_cues};
pub use error::{BankError, Damage, OpenError};
