//! Whether the game would load a bank from where it lies.

use std::fmt;

use lux_audio_sim::{BankId, BankPath, Language, VoiceBank};
use lux_core::{Character, Standing};

use super::unchecked::Unchecked;
use crate::stored::file_name;

/// What keeps the game from loading a bank.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// The character's id is written in decimal.
    DecimalId,
    /// The character uses another's weapon banks.
    Remapped,
    /// The name's first letter is not that of its language.
    LanguageLetter,
    /// The name has the wrong number of digits.
    Digits,
    /// The folder is wrong.
    Folder,
    /// The game's own weapon banks of this character have other numbers.
    Number,
}

/// A bank that a misplaced file may be meant as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// Where the file would have to be.
    pub bank: BankPath,
    /// What would be wrong with it now.
    pub mistake: Mistake,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (BankPath::Weapon { character, .. } | BankPath::Voice { character, .. }) = self.bank;
        let why = match self.mistake {
            Mistake::DecimalId => "the id is written in hex, not in decimal",
            Mistake::Remapped => "this fighter uses another's weapon banks",
            Mistake::LanguageLetter => "the name starts with J under JP, and with E under US",
            Mistake::Digits => "the id has three digits, and the bank's number no leading zero",
            Mistake::Folder => "the folder is wrong",
            Mistake::Number => "the originals have this bank, and none of the file's name",
        };
        write!(f, "{} for {character} ({why})", self.bank)
    }
}

#[derive(Debug)]
pub enum Route {
    Loaded(BankPath),
    /// With the likeliest repair first.
    Misplaced(Vec<Repair>),
    Unknown(Unchecked),
}

/// The parts of a weapon's or a voice's file name, in upper case.
enum Name<'a> {
    Weapon { bank: BankId },
    Voice { letter: &'a str, bank: VoiceBank },
}

/// Gives the character's digits too.
fn parse_name(name: &str) -> Option<(&str, Name<'_>)> {
    let parts: Vec<_> = name.strip_suffix(".ACB")?.split('_').collect();
    match parts[..] {
        ["CS", digits, bank] => Some((digits, Name::Weapon { bank: BankId(bank.parse().ok()?) })),
        [letter, "VO", "CV", digits] => Some((digits, Name::Voice { letter, bank: VoiceBank::Main })),
        [letter, "VO", "CV", digits, "OPTION"] => {
            Some((digits, Name::Voice { letter, bank: VoiceBank::Option }))
        }
        _ => None,
    }
}

/// The fighter of a name such as `CS_011_0.acb`, and the bank's number. `CS_011.acb` has none.
pub fn weapon_name(name: &str) -> Option<(Character, Option<BankId>)> {
    let name = name.to_ascii_uppercase();
    let (digits, bank) = match parse_name(&name) {
        Some((digits, Name::Weapon { bank })) => (digits, Some(bank)),
        _ => (name.strip_prefix("CS_")?.strip_suffix(".ACB")?, None),
    };
    let character = Character::from_id(u16::from_str_radix(digits, 16).ok()?)?;
    character.name().map(|_| (character, bank))
}

/// The bank that a file would be without what a copy or a rename added to its name, such as ` - Copy`
/// or a second `.acb`.
pub fn without_additions(game_path: &str) -> Option<BankPath> {
    let name = file_name(game_path);
    let stem = name.split([' ', '.', '(', '-']).next()?;
    match judge(&format!("{}{stem}.acb", game_path.strip_suffix(name)?)) {
        Route::Loaded(bank) if name.to_ascii_uppercase().ends_with(".ACB") => Some(bank),
        _ => None,
    }
}

pub fn judge(game_path: &str) -> Route {
    let path = game_path.to_ascii_uppercase();
    let Some((digits, name)) = parse_name(file_name(&path)) else {
        return Route::Unknown(Unchecked::OtherFamily);
    };
    let read = |radix| Character::from_id(u16::from_str_radix(digits, radix).ok()?);
    let Some(written) = read(16) else { return Route::Unknown(Unchecked::OtherFamily) };

    let banks_of = |character| match name {
        Name::Weapon { bank } => vec![BankPath::Weapon { character, bank }],
        Name::Voice { letter, bank } => {
            let voice = |language| BankPath::Voice { character, language, bank };
            languages(&path, letter).into_iter().map(voice).collect()
        }
    };
    let spelt = |bank: &BankPath| bank.to_string().to_ascii_uppercase();
    let on_roster = |character: &Character| character.name().is_some();
    // With neither a fighter's id nor the family's folder, the likeness of the name may be chance.
    if !on_roster(&written) && !["/WEAPON/", "/CHARACTER_VOICE/"].iter().any(|folder| path.contains(folder)) {
        return Route::Unknown(Unchecked::OtherFamily);
    }
    let decimal = read(10).filter(|character| on_roster(character) && *character != written);
    let literal = if on_roster(&written) || decimal.is_none() { banks_of(written) } else { Vec::new() };

    if let Some(&bank) = literal.iter().find(|bank| spelt(bank) == path) {
        return if on_roster(&written) {
            Route::Loaded(bank)
        } else {
            Route::Unknown(Unchecked::OffRoster(written))
        };
    }
    // No source says where a DLC fighter's main voice bank is, and that fighter's folder is likely.
    if let Some(folder) = BankPath::weapon_dlc_folder(written) {
        let inside = path.strip_prefix(&format!("DLC/{folder:02}/"));
        if literal.iter().any(|bank| bank.standing() == Standing::Assumed && inside == Some(&spelt(bank))) {
            return Route::Unknown(Unchecked::VoiceInDlcFolder);
        }
    }

    let mistake = |bank: &BankPath| match (bank, &name) {
        _ if file_name(&spelt(bank)) == file_name(&path) => Mistake::Folder,
        (BankPath::Weapon { .. }, _) if BankPath::weapon_owner(written) != written => Mistake::Remapped,
        (BankPath::Voice { language, .. }, Name::Voice { letter, .. }) if language.letter() != *letter => {
            Mistake::LanguageLetter
        }
        _ => Mistake::Digits,
    };
    let literal = literal.iter().map(|bank| Repair { bank: *bank, mistake: mistake(bank) });
    let decimal =
        decimal.into_iter().flat_map(banks_of).map(|bank| Repair { bank, mistake: Mistake::DecimalId });
    Route::Misplaced(literal.chain(decimal).collect())
}

/// The languages that a voice bank may be meant for: its folder's first, and then its letter's.
fn languages(path: &str, letter: &str) -> Vec<Language> {
    let by_folder = path.rsplit('/').find_map(|folder| folder.parse().ok());
    let mut languages: Vec<Language> = by_folder.into_iter().chain(letter.parse().ok()).collect();
    languages.dedup();
    if languages.is_empty() { Language::ALL.into() } else { languages }
}
