//! Proof that stepping, skipping and rolling back change nothing.
//!
//! [`Variation`] checks a scenario, as `lux check` does. [`Checker`] makes the same comparison for
//! your own state and snapshot code:
//!
//! ```
//! use lux_core::Frame;
//! use lux_emu::determinism::{Checker, Simulation};
//!
//! #[derive(Clone, Default, PartialEq, serde::Serialize)]
//! struct Intro {
//!     timer: u32,
//!     has_shouted: bool,
//! }
//!
//! struct Forgetful;
//!
//! impl Simulation for Forgetful {
//!     type State = Intro;
//!     type Snapshot = u32; // The fault: it leaves `has_shouted` out.
//!     type Event = &'static str;
//!
//!     fn step(&mut self, intro: &mut Intro, _: Frame, events: &mut Vec<&'static str>) {
//!         intro.timer += 1;
//!         if intro.timer > 10 && !intro.has_shouted {
//!             intro.has_shouted = true;
//!             events.push("fight!");
//!         }
//!     }
//!
//!     fn save(&self, intro: &Intro) -> u32 {
//!         intro.timer
//!     }
//!
//!     fn load(&self, intro: &mut Intro, timer: &u32) {
//!         intro.timer = *timer;
//!     }
//! }
//!
//! let fault = Checker::new(Forgetful, Intro::default(), 7).run(60).unwrap_err();
//! assert_eq!(fault.difference.field, "state.has_shouted");
//! ```

mod checker;
mod difference;
mod reference;
mod variations;

pub use self::checker::{Checker, Simulation};
pub use self::difference::Difference;
pub use self::reference::Divergence;
pub use self::variations::{CheckError, Variation, straight_run};
