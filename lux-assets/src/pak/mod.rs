//! Unreal `.pak` archives of versions 1 to 4, plain or with zlib. Unreal 4.17, the game's engine, writes 4.
//!
//! Opening a pak reads its index. A file in it can then be read from any position, at the cost of the
//! compressed blocks that are touched. Nothing is ever unpacked to disk.
//!
//! ```no_run
//! use lux_assets::{acb::Bank, pak::Pak};
//!
//! let pak = Pak::open("sounds_P.pak".as_ref())?;
//! for entry in pak.entries().iter().filter(|entry| entry.name().ends_with(".acb")) {
//!     println!("{}: {} cues", entry.name(), Bank::read(pak.read(entry)?)?.cues.len());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The format is read here because the crates that know it hand out only whole files, in memory.

mod entry;
mod error;
mod index;
pub mod limits;
mod reader;
mod write;

pub use entry::Entry;
pub use error::{PakError, PakProblem};
pub use index::{GAME_MOUNT_POINT, Pak};
pub use reader::EntryReader;
pub use write::write;
