//! Move files (`.khd`, `.sc6_movelist`): a fighter's moves, each a script.
//!
//! Lux runs a move's script once, ahead of the battle, in a stated [`Situation`], and keeps the
//! sounds, voices and trails that come out as a plain timeline.
//!
//! ```
//! use lux_moves::{MoveFile, MoveId, Situation};
//!
//! // One move of 20 frames, whose script plays cue 0x49 if the frame is 5.
//! let mut bytes = vec![0; 0x78];
//! bytes[..4].copy_from_slice(b"KH11");
//! bytes[0x1E] = 1;
//! bytes[0x64] = 20;
//! bytes[0x68] = 0x78;
//! bytes[0x6C..].fill(0xFF);
//! bytes.extend([0x8B, 0, 5, 0xA5, 0x25, 1, 0x28, 0, 18]);
//! bytes.extend([0x8B, 0x07, 0xD0, 0x8B, 0, 0x49, 0x25, 2, 2, 0x02]);
//!
//! let imported = MoveFile::parse(bytes)?.import(MoveId(0), &Situation::default())?;
//! assert_eq!(imported.length, 20);
//! assert_eq!(imported.effects.len(), 1);
//! assert_eq!(imported.effects[0].frame, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod cut_off;
mod effects;
mod error;
mod file;
mod importer;
mod instruction;
pub mod limits;
mod question;

pub use error::{Fault, FormatError, MoveError};
pub use file::{ActiveFrames, MoveFile, MoveId, MoveInfo};
pub use importer::{Importer, Move, Situation, TimedEffect};
pub use question::Question;
