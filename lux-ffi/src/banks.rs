//! The paths from which the game loads weapon and voice banks.

use std::ffi::c_char;
use std::io::Write;
use std::mem::MaybeUninit;

use lux_audio_sim::{BankId, BankPath, Language, VoiceBank};
use lux_core::Character;

use crate::memory::{self, Buffer};
use crate::same_values;
use crate::status::{LuxError, LuxStatus, Outcome, explain, guard, known, need, refused};

/// A buffer of this size holds any bank's path.
pub const LUX_BANK_PATH_BYTES: usize = 80;

/// The language of the voices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxLanguage {
    /// Japanese.
    Ja,
    /// English.
    En,
}

/// Which of a character's two voice banks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum LuxVoiceBank {
    /// The main bank, whose name Lux infers from the option bank's.
    Main,
    /// The option bank.
    Option,
}

same_values!(LuxLanguage, Language: Ja, En);
same_values!(LuxVoiceBank, VoiceBank: Main, Option);

fn character_of(id: u32) -> Outcome<Character> {
    u16::try_from(id).ok().and_then(Character::from_id).ok_or(LuxStatus::OutOfRange)
}

/// The id, which the game calls `SoulChargeType`, of a name such as `nightmare`. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_character_id(
    name: *const c_char,
    id: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<LuxError>>,
) -> LuxStatus {
    explain(error, || {
        // SAFETY: the header's rule for pointers.
        need(id)?.write(unsafe { memory::text(name) }?.parse::<Character>().map_err(refused)?.id().into());
        Ok(())
    })
}

/// The path of a weapon bank, for a character id up to 0xFFF, with its DLC folder if it has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_weapon_bank_path(
    character: u32,
    bank: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> LuxStatus {
    guard(|| {
        let path = BankPath::Weapon { character: character_of(character)?, bank: BankId(bank) };
        // SAFETY: the header's rule for pointers.
        unsafe { Buffer::new(buffer, capacity, length) }?.print(|buffer| write!(buffer, "{path}"))
    })
}

/// The path of a voice bank; `language` is a `LuxLanguage` and `bank` a `LuxVoiceBank`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lux_voice_bank_path(
    character: u32,
    language: u32,
    bank: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> LuxStatus {
    guard(|| {
        let (language, bank) =
            (*known(Language::ALL.get(language as usize))?, known(VoiceBank::from_index(bank))?);
        let path = BankPath::Voice { character: character_of(character)?, language, bank };
        // SAFETY: the header's rule for pointers.
        unsafe { Buffer::new(buffer, capacity, length) }?.print(|buffer| write!(buffer, "{path}"))
    })
}
