//! Judges sound under a bad connection, and shrinks a run that fails to a small one.
//!
//! A [`Study`] makes the [`Case`]s of each seed, and judges the policies on them:
//!
//! ```
//! use lux_audio_sim::ledger::Policy;
//! use lux_emu::Scenario;
//! use lux_emu::stress::Study;
//!
//! let text = r#"
//!     ticks = 60
//!     moves.slash = { length = 10, events = [{ frame = 1, do = "sound", cue = 12 }] }
//!     input = [{ frame = 10, side = "p1", do = "play", move = "slash" }]
//! "#;
//! let study = Study::new(&Scenario::parse(text, "slash.toml".as_ref())?, 7)?;
//!
//! let mut lost_by_muting = 0;
//! for seed in 0..20 {
//!     let trial = study.run(seed, Policy::Reconcile)?;
//!     assert!(trial.report.counts.is_clean() && !trial.has_drifted);
//!     lost_by_muting += study.run(seed, Policy::MuteHidden)?.report.counts.lost;
//! }
//! assert!(lost_by_muting > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A gate of your own takes the [`Requests`] of a case, or of any scenario. This one mutes rollbacks:
//!
//! ```
//! use lux_audio_sim::driver::Message;
//! use lux_audio_sim::journal::Delivery;
//! use lux_core::StepKind;
//! use lux_emu::Scenario;
//! use lux_emu::stress::{Requests, Study};
//!
//! let study = Study::new(&Scenario::open("examples/online.toml".as_ref())?, 7)?;
//! for peer in study.cases(0)? {
//!     let (mut trial, mut is_live) = (Requests::new(&peer.scenario)?.trial()?, false);
//!     while let Some(request) = trial.next_request() {
//!         match request {
//!             Message::BeginStep(_, kind) => is_live = kind == StepKind::Live,
//!             call if is_live => Delivery::of(call).into_iter().for_each(|call| trial.deliver(call)),
//!             _ => {}
//!         }
//!     }
//!     assert!(trial.verdict(|_finding| {}).counts.lost > 0);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod drift;
mod mispredict;
mod pace;
mod report;
mod repro;
mod requests;
mod shrink;
mod study;

pub use self::case::{Case, Verdict};
pub use self::drift::first_divergence;
pub use self::report::report_of;
pub use self::repro::{ReproError, write_repro};
pub use self::requests::{Requests, write_journal};
pub use self::shrink::{shrink, shrink_by};
pub use self::study::{Failure, Study, Trial};
