//! Checks a sound mod, as a folder or as a `.pak`: whether the game would load each bank, and which
//! cues would go silent. What cannot be judged is reported as not checked, and never as a failure.
//!
//! ```no_run
//! use lux_assets::mod_check::{self, Level, Options};
//!
//! let mut options = Options::default();
//! options.original = Some("unpacked_game".as_ref());
//! let findings = mod_check::check("my_mod".as_ref(), options)?;
//! for finding in findings.iter().filter(|finding| finding.kind.level() == Level::Error) {
//!     println!("{}: {}", finding.path, finding.kind);
//! }
//! # Ok::<(), mod_check::CheckError>(())
//! ```

mod check;
mod cues;
mod error;
mod finding;
mod listing;
mod originals;
mod packing;
mod place;
mod route;
mod row;
mod unchecked;

pub use check::{Options, check};
pub use cues::Play;
pub use error::{CheckError, MAX_ENTRIES};
pub use finding::{Finding, Kind, Level, Suspects};
pub use lux_audio_sim::BankPath;
pub use lux_core::Character;
pub use lux_moves::MoveId;
pub use packing::{Packing, check_for_packing};
pub use route::{Mistake, Repair};
pub use unchecked::Unchecked;
