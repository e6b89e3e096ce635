//! Checks a sound mod's folder before it is packed: whether the game would load each bank, and which
//! cues would go silent. What cannot be judged is reported as not checked, and never as a failure.
//!
//! ```no_run
//! use lux_assets::mod_check::{self, Level, Options};
//!
//! let options = Options { original: Some("unpacked_game".as_ref()), moves: &[] };
//! let findings = mod_check::check("my_mod".as_ref(), options)?;
//! for finding in findings.iter().filter(|finding| finding.kind.level() == Level::Error) {
//!     println!("{}: {}", finding.path, finding.kind);
//! }
//! # Ok::<(), mod_check::CheckError>(())
//! ```

mod check;
mod finding;
mod folder;
mod originals;
mod route;

pub use check::{Options, check};
pub use finding::{Finding, Kind, Level, Suspects, Unchecked};
pub use folder::{CheckError, MAX_ENTRIES};
pub use route::{Mistake, Repair};
