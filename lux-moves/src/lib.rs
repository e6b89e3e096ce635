//! Move files (`.khd`, `.sc6_movelist`), and a live machine that fights with their scripts.
//!
//! A [`Moveset`] is a file made ready. A [`Fight`] is the state of two fighters: a small `Copy` value
//! that steps in a [`World`], which holds all that its caller owns. A [`Trainer`] times a [`Notation`]
//! and measures its frame data. A [`Survey`] reads every branch of a move, for timelines, diffs and checks.
//!
//! ```
//! use lux_core::{BattleRng, Effect, PerSide};
//! use lux_moves::{Corner, Fight, Happening, MoveFile, Moveset, Phase, World};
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
//! let moveset = Moveset::new(MoveFile::parse(bytes)?);
//! let corners = PerSide { p1: Corner::new(Some(&moveset), None), p2: Corner::new(None, None) };
//! let (mut fight, mut rng, mut heard) = (Fight::default(), BattleRng::new(1), Vec::new());
//! for step in 0..20 {
//!     let mut sink = |_side, happening| {
//!         if let Happening::Effect(Effect::Sound { cue, .. }) = happening {
//!             heard.push((step, cue.0));
//!         }
//!     };
//!     fight.step(&mut World { corners, phase: Phase::Fight, rng: &mut rng, sink: &mut sink })?;
//! }
//! assert_eq!(heard, [(5, 0x49)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod attack;
mod cut_off;
mod disassembly;
mod effects;
mod error;
mod file;
mod frames;
mod function;
mod instruction;
pub mod limits;
mod live;
mod machine;
mod move_id;
mod moveset;
mod notation;
mod pad;
mod presses;
mod question;
mod stored;
mod survey;
mod tools;
mod tuned;

pub use attack::{ActiveFrames, Attack, Level};
pub use disassembly::Instruction;
pub use error::{Fault, FormatError, MoveError};
pub use file::{Length, MoveFile, MoveInfo};
pub use frames::data::FrameData;
pub use frames::move_list::Command;
pub use frames::trainer::Trainer;
pub use live::contact::HITSTOP;
pub use live::fight::{Fight, FightError};
pub use live::fighter::{Fighter, Gauge};
pub use live::happening::{Call, Contact, ContactResult, Happening, Moment, Request, Sink};
pub use live::lane::LaneId;
pub use live::world::{ContactRule, Corner, Phase, World};
pub use move_id::MoveId;
pub use moveset::Moveset;
pub use notation::{BadNotation, Notation};
pub use pad::{BadPad, Pad};
pub use presses::Presses;
pub use question::Question;
pub use survey::action::Action;
pub use survey::outline::{Contradiction, Outline, Premises, Row, Survey};
pub use tools::check::{Finding, Problem};
pub use tools::cues::{Loop, Plays};
pub use tools::diff::Change;
pub use tools::script::Line;
pub use tools::subject::{BadSubject, Subject, SubjectError};
pub use tools::timeline::Passage;
