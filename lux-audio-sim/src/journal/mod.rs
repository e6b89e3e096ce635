//! Journals: a run's sound calls as JSON Lines, and trials of a gate that runs elsewhere.
//!
//! The last run of each frame is the truth, so one journal can be audited under every policy.
//!
//! ```
//! use lux_audio_sim::journal::Auditor;
//! use lux_audio_sim::ledger::Policy;
//!
//! let mut auditor = Auditor::new(&[Policy::Stock, Policy::Reconcile]);
//! for kind in ["live", "resimulated"] {
//!     auditor.feed(&format!(r#"{{"call":"begin_step","frame":10,"kind":"{kind}"}}"#))?;
//!     auditor.feed(r#"{"call":"start","owner":1,"id":12}"#)?;
//!     auditor.feed(r#"{"call":"end_step"}"#)?;
//! }
//! let doubled: Vec<_> = auditor.finish().policies.iter().map(|policy| policy.counts.doubled).collect();
//! assert_eq!(doubled, [1, 0]);
//! # Ok::<(), lux_audio_sim::journal::Problem>(())
//! ```

mod auditor;
mod line;
mod outsider;
mod problem;
mod sc6;
mod trial;
mod writer;

pub use self::auditor::{Auditor, MAX_NAMED_STARTS, Report};
pub use self::line::Delivery;
pub use self::problem::{MAX_CUES, Problem};
pub use self::sc6::Sc6Log;
pub use self::trial::Trial;
pub use self::writer::Writer;
