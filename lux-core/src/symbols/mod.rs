//! Every address, offset and size on three pages of the SC6 Modding Docs, as data, with the freeze gates'
//! sites from a fourth and the dispatcher's addresses from the sc6-rollback mod.
//!
//! They describe one Steam build of the game, and Lux has checked none of them against it.
//!
//! ```
//! use lux_core::symbols;
//!
//! let hook = symbols::search("FireSoundCue")[0];
//! assert_eq!(hook.va(), Some(0x1_4031_10B0));
//! assert_eq!(symbols::search("0x3110B0"), [hook]);
//! ```

mod audio;
mod battle_code;
mod battle_layout;
mod dispatcher;
mod header;
mod replay;
mod rows;
mod search;
mod trace;

pub use header::c_header;
pub use search::{nearest_below, search};

use crate::gates::Gate;

/// Where the executable asks to be loaded. A virtual address (VA) is this plus a relative one (RVA).
pub const IMAGE_BASE: u64 = 0x1_4000_0000;

crate::named_enum! {
    /// What a symbol's value means.
    pub enum Kind: "kind of symbol" {
        /// The RVA of a function, or of an instruction in one.
        Code => "code",
        /// The RVA of a global, a constant or a table.
        Data => "data",
        /// A byte offset in the owner.
        Field => "field",
        /// A byte offset in the owner's virtual table.
        Vtable => "vtable",
        /// The owner's size in bytes.
        Size => "size",
    }
}

crate::named_enum! {
    /// How far a symbol can be trusted. The note of a doubtful one says why.
    #[non_exhaustive]
    pub enum Status: "status" {
        /// The pages give it, and nothing speaks against it.
        Documented => "documented",
        /// The pages say that it no longer works on this build.
        Stale => "stale",
        /// The pages disagree with each other about it.
        Conflict => "conflict",
        /// Later modding work reads it differently.
        Disputed => "disputed",
        /// The pages themselves are unsure of it.
        Unconfirmed => "unconfirmed",
        /// The pages lack it, and a mod that uses it gives it.
        Reported => "reported",
    }
}

crate::named_enum! {
    /// A page of the SC6 Modding Docs, or another source.
    #[non_exhaustive]
    pub enum Page: "page" {
        AudioSystem => "audio-system",
        BattleManager => "battle-manager",
        TraceSystem => "trace-system",
        ReplaySystem => "replay-system",
        /// `docs/DESIGN.md` of the sc6-rollback mod.
        RollbackDesign => "sc6-rollback",
    }
}

/// One address, offset or size.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// The class or struct that an offset or a size belongs to. An address has none.
    pub owner: Option<&'static str>,
    /// The pages' name for it, or a descriptive one where they give none.
    pub name: &'static str,
    /// Another name that the pages use.
    pub alias: Option<&'static str>,
    /// What `value` means.
    pub kind: Kind,
    /// The RVA, the offset or the size.
    pub value: u32,
    /// How far it can be trusted.
    pub status: Status,
    /// The freeze gate that is installed here.
    pub gate: Option<Gate>,
    /// The page that says most about it.
    pub page: Page,
    /// What it is, and what is in doubt.
    pub note: &'static str,
}

impl Symbol {
    /// The address relative to the loaded executable, which is what a hook needs.
    pub const fn rva(&self) -> Option<u32> {
        if matches!(self.kind, Kind::Code | Kind::Data) { Some(self.value) } else { None }
    }

    /// The address as a disassembler shows it.
    pub fn va(&self) -> Option<u64> {
        self.rva().map(|rva| IMAGE_BASE + u64::from(rva))
    }

    /// The name with its owner, such as `ALuxBattleManager::ConfigTable`. No two symbols share one.
    pub fn full_name(&self) -> String {
        self.owner.map_or_else(|| self.name.into(), |owner| format!("{owner}::{}", self.name))
    }
}

/// The whole table, page by page.
pub fn all() -> impl Iterator<Item = &'static Symbol> + Clone {
    [
        audio::SYMBOLS,
        battle_code::SYMBOLS,
        battle_layout::SYMBOLS,
        trace::SYMBOLS,
        replay::SYMBOLS,
        dispatcher::SYMBOLS,
    ]
    .into_iter()
    .flatten()
}
