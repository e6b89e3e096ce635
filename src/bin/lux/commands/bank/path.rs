use anyhow::Result;
use lux_audio_sim::{BankId, BankPath, Language, VoiceBank};
use lux_core::names::parse_id;
use lux_core::{Character, Standing};
use serde_json::json;

use super::Outcome;
use crate::output::{Output, PLAIN};

/// Print the path from which the game loads a bank, below SoulcaliburVI/Content/
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux bank path weapon 2b 1\n  lux bank path voice nightmare en")]
pub struct Args {
    #[command(subcommand)]
    family: Family,
}

#[derive(Debug, clap::Subcommand)]
enum Family {
    /// A bank of weapon sounds
    #[command(after_help = "Example:\n  lux bank path weapon 2b 1")]
    Weapon {
        /// The fighter, by name or id
        character: Character,
        /// The number of the bank
        #[arg(value_parser = |text: &str| parse_id(text).map(BankId))]
        bank: BankId,
    },
    /// A fighter's two voice banks: the main one and the option bank
    #[command(after_help = "Example:\n  lux bank path voice nightmare en")]
    Voice {
        /// The fighter, by name or id
        character: Character,
        /// ja (or jp), or en (or us)
        language: Language,
    },
}

pub fn run(args: &Args, out: &mut Output) -> Result<Outcome> {
    let banks = match args.family {
        Family::Weapon { character, bank } => vec![BankPath::Weapon { character, bank }],
        Family::Voice { character, language } => {
            VoiceBank::ALL.map(|bank| BankPath::Voice { character, language, bank }).into()
        }
    };
    for bank in banks {
        match bank.standing() {
            standing if out.is_json() => out.json(&json!({ "path": bank, "standing": standing }))?,
            Standing::Documented => out.line(PLAIN, bank)?,
            standing => out.line(PLAIN, format_args!("{bank}  ({standing})"))?,
        }
    }
    Ok(Outcome::Clean)
}
