//! Where the game looks for a weapon's or a voice's `.acb` bank, relative to its content folder.

use std::fmt;
use std::str::FromStr;

use lux_core::names::{self, UnknownName};
use lux_core::{Character, Side, Standing};
use serde::{Deserialize, Serialize};

use crate::VoiceBankType;

/// The folder of the weapon banks, below a fighter's DLC folder if it has one.
pub const WEAPON_FOLDER: &str = "Sound/_resource/SE/Weapon";
/// The folder that holds one folder of voices for each language.
pub const VOICE_FOLDER: &str = "Sound/_resource/Voice";

/// Character ids, each with the number of its folder under `DLC/`.
const DLC_FOLDERS: [(u16, u8); 7] =
    [(0x09, 13), (0x17, 6), (0x22, 11), (0x28, 7), (0x30, 4), (0x60, 1), (0x61, 9)];
const INFERNO: u16 = 0x13;
const NIGHTMARE: Character = Character::from_id(0x11).expect("0x11 has three hex digits at most");

/// Which of a character's weapon banks: the `M` of `CS_NNN_M.acb`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct BankId(pub u32);

impl fmt::Display for BankId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The language of the voices. It parses from the enum's name (`ja`, `en`), the folder's (`jp`, `us`),
/// the file's letter (`j`, `e`) or the English word.
#[doc(alias = "ELuxVoiceLanguage")]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
pub enum Language {
    /// Japanese.
    #[default]
    Ja,
    /// English.
    En,
}

impl Language {
    /// Both languages, in the game's order.
    pub const ALL: [Self; 2] = [Self::Ja, Self::En];

    const fn names(self) -> [&'static str; 4] {
        match self {
            Self::Ja => ["ja", "JP", "J", "japanese"],
            Self::En => ["en", "US", "E", "english"],
        }
    }

    /// `ja` or `en`.
    pub const fn name(self) -> &'static str {
        self.names()[0]
    }

    /// Its folder under [`VOICE_FOLDER`]: `JP` or `US`.
    pub const fn folder(self) -> &'static str {
        self.names()[1]
    }

    /// The first letter of its banks' names: `J` or `E`.
    pub const fn letter(self) -> &'static str {
        self.names()[2]
    }
}

impl FromStr for Language {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let named = |language: &Self| language.names().iter().any(|name| names::same(name, text));
        let choices = Self::ALL.into_iter().flat_map(Self::names);
        Self::ALL.into_iter().find(named).ok_or_else(|| UnknownName::new("language", text, choices))
    }
}

impl TryFrom<String> for Language {
    type Error = UnknownName;

    fn try_from(text: String) -> Result<Self, UnknownName> {
        text.parse()
    }
}

impl From<Language> for String {
    fn from(language: Language) -> String {
        language.name().into()
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

lux_core::named_enum! {
    /// Which of a character's two voice banks.
    #[derive(Default)]
    pub enum VoiceBank: "voice bank" {
        #[default]
        Main => "main",
        Option => "option",
    }
}

impl VoiceBank {
    /// The game's name for this bank of a side.
    pub const fn of(self, side: Side) -> VoiceBankType {
        match (self, side) {
            (Self::Main, Side::P1) => VoiceBankType::Character1P,
            (Self::Main, Side::P2) => VoiceBankType::Character2P,
            (Self::Option, Side::P1) => VoiceBankType::CharacterOption1P,
            (Self::Option, Side::P2) => VoiceBankType::CharacterOption2P,
        }
    }
}

/// A bank that the game loads. It displays as its path, with forward slashes.
///
/// ```
/// use lux_audio_sim::{BankId, BankPath};
///
/// let bank = BankPath::Weapon { character: "2b".parse()?, bank: BankId(1) };
/// assert_eq!(bank.to_string(), "DLC/01/Sound/_resource/SE/Weapon/CS_060_1.acb");
/// # Ok::<(), lux_core::names::UnknownName>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BankPath {
    /// As `LuxObject_CreateAsyncLoader_WeaponSoundACB_RegisterAndAppend` at `0x14042C130` builds it.
    #[doc(alias = "LuxAudio_CreateAsyncLoader_WeaponSoundACB")]
    Weapon {
        /// Whose weapon.
        character: Character,
        /// Which of its banks.
        bank: BankId,
    },
    /// As `LuxActor_InitCharacterVoice_Char060_AudioMaps` at `0x14040EB40` lists it for one fighter.
    #[doc(alias = "LuxAudio_InitVoiceAcbMap_Char060")]
    Voice {
        /// Whose voice.
        character: Character,
        /// In which language.
        language: Language,
        /// Which of its banks.
        bank: VoiceBank,
    },
}

impl BankPath {
    /// How well the path is supported. The main voice bank's name is inferred from the option bank's.
    pub const fn standing(self) -> Standing {
        match self {
            Self::Voice { bank: VoiceBank::Main, .. } => Standing::Assumed,
            _ => Standing::Documented,
        }
    }

    /// The number of the folder under `DLC/` that holds a character's weapon banks.
    pub fn weapon_dlc_folder(character: Character) -> Option<u8> {
        DLC_FOLDERS.iter().find(|(id, _)| *id == character.id()).map(|(_, folder)| *folder)
    }

    /// The character whose weapon banks this one uses: Inferno has Nightmare's.
    pub const fn weapon_owner(character: Character) -> Character {
        if character.id() == INFERNO { NIGHTMARE } else { character }
    }
}

impl fmt::Display for BankPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Weapon { character, bank } => {
                if let Some(folder) = Self::weapon_dlc_folder(character) {
                    write!(f, "DLC/{folder:02}/")?;
                }
                write!(f, "{WEAPON_FOLDER}/CS_{:03X}_{bank}.acb", Self::weapon_owner(character).id())
            }
            Self::Voice { character, language, bank } => {
                let (folder, letter, id) = (language.folder(), language.letter(), character.id());
                let suffix = if bank == VoiceBank::Option { "_OPTION" } else { "" };
                write!(f, "{VOICE_FOLDER}/{folder}/Character_Voice/{letter}_VO_CV_{id:03X}{suffix}.acb")
            }
        }
    }
}

impl Serialize for BankPath {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
