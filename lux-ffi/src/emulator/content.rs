//! Content from values and bytes, and an emulator that runs on it with no scenario.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use lux_audio_sim::ledger::Policy;
use lux_audio_sim::sound_path::Knowledge;
use lux_audio_sim::{Cue, Timeline, TimelineEntry};
use lux_core::{CueId, DilatedTime, SheetType, Side};
use lux_emu::{ContentBuilder, MoveEffect, Options, Scenario, Sheet};

use super::command::LuxCommand;
use super::{LuxEmulator, LuxEmulatorSettings};
use crate::memory;
use crate::status::{LuxError, LuxStatus, construct, explain, guard, known, need, refused};
use crate::table::LuxTable;

/// The `frame` of an entry that fires when its move ends, is stopped or is replaced.
pub const LUX_ON_EXIT: f32 = -1.0;

/// The parts of a battle that never change. They are checked against each other when an emulator is
/// made from them.
#[derive(Debug, Default)]
pub struct LuxContent(ContentBuilder);

/// Something that a move does, and when.
#[derive(Debug, Clone, Copy)]
#[repr(C)]
pub struct LuxMoveEntry {
    /// The time on the move's clock, or `LUX_ON_EXIT`.
    pub frame: f32,
    /// What it does, such as `sound` with a `cue`.
    pub effect: LuxCommand,
}

/// One sound of a sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxSheetCue {
    /// The cue.
    pub id: u32,
    /// How many ticks it plays, or 0 if it loops.
    pub frames: u32,
}

/// How a battle with no scenario is run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct LuxHostSettings {
    /// Seeds the battle's generator.
    pub seed: u64,
    /// Seeds all that may vary between replays.
    pub audio_seed: u32,
    /// A `LuxPolicy`.
    pub policy: u32,
    /// Not 0 if the ledger knows only what a hook does.
    pub hook: u32,
    /// How many frames it can roll back or rewind: 3600 at most.
    pub window: u32,
    /// What it reports.
    pub events: LuxEmulatorSettings,
}

/// Makes content with two fighters and no moves. Allocates.
#[unsafe(no_mangle)]
pub extern "C" fn lux_content_new(
    content: Option<&mut MaybeUninit<*mut LuxContent>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    construct(content, error, || Ok(LuxContent::default()))
}

/// Frees content. Emulators that were made from it live on.
#[unsafe(no_mangle)]
pub extern "C" fn lux_content_free(content: Option<Box<LuxContent>>) {
    drop(content);
}

/// Adds a move that either fighter can play by name. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_content_add_move(
    content: Option<&mut LuxContent>,
    name: *const c_char,
    length: f32,
    entries: *const LuxMoveEntry,
    count: usize,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    explain(error, || {
        // SAFETY: the header's rule for pointers.
        let (name, entries) = unsafe { (memory::text(name)?, memory::array(entries, count)?) };
        let (mut timed, mut on_exit) = (Vec::new(), Vec::new());
        for entry in entries {
            // SAFETY: the same.
            let MoveEffect(payload) = unsafe { entry.effect.read() }?;
            match entry.frame {
                LUX_ON_EXIT => on_exit.push(payload),
                frame => timed.push(TimelineEntry { time: DilatedTime(frame), payload }),
            }
        }
        need(content)?.0.add_move(name, Timeline::new(DilatedTime(length), timed, on_exit).map_err(refused)?);
        Ok(())
    })
}

/// Says who fights on a `LuxSide`, by name or by an id as text. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_content_set_character(
    content: Option<&mut LuxContent>,
    side: u32,
    name: *const c_char,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    explain(error, || {
        // SAFETY: the header's rule for pointers.
        let character = unsafe { memory::text(name) }?.parse().map_err(refused)?;
        need(content)?.0.character(known(Side::from_index(side))?, character);
        Ok(())
    })
}

/// Gives a `LuxSide` the bytes of a `.khd` file, whose scripts run on every step and read that side's
/// `pad` and `command` inputs. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_content_set_move_file(
    content: Option<&mut LuxContent>,
    side: u32,
    bytes: *const c_void,
    size: usize,
) -> LuxStatus {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let bytes = unsafe { memory::array(bytes.cast::<u8>(), size) }?;
        need(content)?.0.move_file(known(Side::from_index(side))?, bytes.to_vec());
        Ok(())
    })
}

/// Gives a sheet, by the game's `ELuxCueSheetType`, exactly these cues. A sheet that is not given takes
/// any cue as a 30-frame one-shot. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_content_set_sheet(
    content: Option<&mut LuxContent>,
    sheet: u32,
    cues: *const LuxSheetCue,
    count: usize,
) -> LuxStatus {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let cues = unsafe { memory::array(cues, count) }?.iter().map(|&LuxSheetCue { id, frames }| {
            if frames == 0 { Cue::looping(CueId(id)) } else { Cue::one_shot(CueId(id), frames) }
        });
        need(content)?.0.sheet(known(SheetType::from_index(sheet))?, Sheet::Cues(cues.collect()));
        Ok(())
    })
}

/// Gives the battle a copy of this config tree.
#[unsafe(no_mangle)]
pub extern "C" fn lux_content_set_setting(
    content: Option<&mut LuxContent>,
    setting: Option<&LuxTable>,
) -> LuxStatus {
    guard(|| {
        need(content)?.0.setting(need(setting)?.0.clone());
        Ok(())
    })
}

/// Seeds of 0, the game's own policy, a window of 16, and `lux_emulator_default_settings`.
#[unsafe(no_mangle)]
pub extern "C" fn lux_host_default_settings() -> LuxHostSettings {
    let Options { seed, audio_seed, policy, window, .. } = Options::default();
    LuxHostSettings {
        seed,
        audio_seed,
        policy: policy as u32,
        hook: 0,
        window,
        events: super::lux_emulator_default_settings(),
    }
}

/// Makes an emulator that has no inputs or tools but those that you give it. Allocates all the memory
/// that its ticks will use.
#[unsafe(no_mangle)]
pub extern "C" fn lux_emulator_from_content(
    content: Option<&LuxContent>,
    settings: Option<&LuxHostSettings>,
    emulator: Option<&mut MaybeUninit<*mut LuxEmulator>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    construct(emulator, error, || {
        let (settings, mut options) = (need(settings)?, Options::default());
        (options.seed, options.audio_seed, options.window) =
            (settings.seed, settings.audio_seed, settings.window);
        options.policy = known(Policy::from_index(settings.policy))?;
        options.knowledge = if settings.hook == 0 { Knowledge::Full } else { Knowledge::Hook };
        let content = need(content)?.0.clone().build().map_err(refused)?;
        LuxEmulator::new(Ok(Scenario::new(content, options)), &settings.events)
    })
}
