//! Soulcalibur VI's cue scheduling and audio routing, and a cue ledger for rollback.
//!
//! | Kind of state | Types |
//! |---|---|
//! | Content, which never changes in a battle | [`Timeline`], [`Routing`], [`CueSheet`] |
//! | Battle state, which is `Copy` and goes in snapshots | [`CueScheduler`], [`PaletteTween`], [`LastPick`], [`DramaticVoice`] |
//! | Presentation, which is never rolled back | [`Player`], the [`ledger`], the [`listener`] |
//!
//! The [`driver`] joins those three, for a [scenario](sound_path) and a `journal` alike.
//!
//! ```
//! use lux_audio_sim::{CueRequest, CueScheduler, Player, SheetTable, Timeline, TimelineEntry};
//! use lux_core::{CueId, DilatedTime, Dilation, Side};
//!
//! let shout = TimelineEntry::at(4, CueRequest::voice(Side::P1, CueId(3)));
//! let slash = Timeline::new(DilatedTime(20.0), vec![shout], vec![])?;
//! let mut scheduler = CueScheduler::default();
//! let mut player = Player::new(SheetTable::default(), 0);
//!
//! while !scheduler.is_finished(&slash) {
//!     for entry in scheduler.step(&slash, Dilation::NORMAL) {
//!         player.play(entry.payload)?;
//!     }
//!     player.end_tick(|_finished| {});
//! }
//! assert_eq!(player.voices().len(), 1, "a voice outlasts its move");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod action_stack;
mod banks;
mod call;
mod dramatic;
pub mod driver;
#[cfg(feature = "journal")]
pub mod journal;
pub mod ledger;
pub mod listener;
mod mixer;
mod player;
mod request;
mod reserved;
mod routing;
mod scheduler;
pub mod sound_path;
mod steps;
mod tween;

pub use action_stack::{
    LastPick, MAX_PICK_DRAWS, STACK_SLOTS, SecondaryAction, SecondaryActionStack, StackError,
};
pub use banks::{BankId, BankPath, Language, VOICE_FOLDER, VoiceBank, WEAPON_FOLDER};
pub use dramatic::{
    DramaticEvent, DramaticLine, DramaticTrigger, DramaticVoice, MAX_PERSONA_LINES, Persona, PersonaError,
    PersonaId, PersonaLines,
};
pub use mixer::MAX_VOICES;
pub use player::{
    Bus, Cue, CueSheet, DEFAULT_CUE_FRAMES, Ducking, DuckingError, DuckingRow, DuplicateCue, Layer, Mute,
    MuteBits, Player, SheetTable, Silence, Started, Voice, VoiceBankType, VoiceHandle,
};
pub use request::{CueName, CueRequest, Family};
pub use routing::{
    BadItemCount, CreationVoice, EnshutsuRow, FighterRouting, GroundMaterial, LineConversion,
    MAX_ROUTING_ROWS, MAX_TRIGGER_CUES, MaterialSound, Part, PartBreakSound, PartSound, PartsBreak,
    PartsCategory, PartsEvent, PartsSize, RankedPool, RankedPools, Requests, Routing, RoutingError, Row,
    Table, TableError, Unrouted, VoiceConversion, VoiceItems, WeaponBankRow, WeaponSlot,
};
pub use scheduler::{CueScheduler, MAX_TIMELINE_ENTRIES, Timeline, TimelineEntry, TimelineError};
pub use tween::{DISPATCHER_PALETTE, MAX_SUMMED_FRAMES, PaletteTween, TweenRecord};
