//! The C interface of Lux, built as a shared and a static library. `include/lux.h` declares it, and
//! begins with the rules that every call follows.
//!
//! A pointer that C may leave null arrives as an `Option` of a reference, so `unsafe` is needed only
//! for text, arrays and the policy slot.
//!
//! ```
//! use lux_audio_sim::TweenRecord;
//! use lux_ffi::{LuxStatus, lux_tween_advance, lux_tween_trigger};
//!
//! let (mut record, mut fraction) = (TweenRecord::default(), 0.0);
//! assert_eq!(lux_tween_trigger(Some(&mut record), Some(&mut fraction), 1.0, 4, 1), LuxStatus::Ok);
//! assert_eq!(lux_tween_advance(Some(&mut record), Some(&mut fraction), 1.0), LuxStatus::Ok);
//! assert_eq!(record.value, 0.25);
//! assert_eq!(lux_tween_advance(None, Some(&mut fraction), 1.0), LuxStatus::NullPointer);
//! ```

#![allow(unsafe_code)]
// The header states the one contract that every pointer has.
#![allow(clippy::missing_safety_doc)]

mod banks;
mod dilation;
#[cfg(feature = "emulator")]
mod emulator;
mod gates;
mod ledger;
mod memory;
mod scheduler;
mod status;
mod table;
mod text;
mod trace;
mod tween;

pub use banks::*;
pub use dilation::*;
#[cfg(feature = "emulator")]
pub use emulator::*;
pub use gates::*;
pub use ledger::*;
pub use scheduler::*;
pub use status::*;
pub use table::*;
pub use trace::*;
pub use tween::*;

/// The version of this header's ABI. It grows with each change that breaks a compiled caller.
pub const LUX_ABI_VERSION: u32 = 1;

/// The ABI version of the library that is loaded. Check that it equals `LUX_ABI_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn lux_abi_version() -> u32 {
    LUX_ABI_VERSION
}

/// Holds an enum of the header to the values of the Rust enum that it stands for.
macro_rules! same_values {
    ($header:ident, $rust:ident: $($variant:ident),+) => {
        const _: () = assert!(
            [$($rust::$variant),+].len() == $rust::ALL.len()
                $(&& $header::$variant as u32 == $rust::$variant as u32)+
        );
    };
}

use same_values;
