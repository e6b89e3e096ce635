use std::io::BufWriter;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lux_assets::mod_check;
use lux_assets::pak::{self, Pak};
use serde_json::json;

use super::Outcome;
use super::check::Against;
use super::report::print_findings;
use crate::destination::{Destinations, Kind};
use crate::output::{BAD, GOOD, Output};

const PAK: Kind = Kind { name: "a pak that Lux can read", recognises: |file| Ok(Pak::is_pak(file)) };

/// Check a sound mod, and pack it if it passes; exit 1 if it does not
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  lux bank pack my_mod my_mod_P.pak --original game")]
pub struct Args {
    /// The mod's folder
    mod_dir: PathBuf,
    /// The pak to write; the game needs its name to end in _P.pak
    #[arg(value_name = "FILE.pak")]
    pak: PathBuf,
    #[command(flatten)]
    against: Against,
}

pub fn run(Args { mod_dir, pak, against }: &Args, out: &mut Output) -> Result<Outcome> {
    let name = pak.display();
    ensure!(
        pak.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pak")),
        "{name}: the game loads only .pak files; give a name such as my_mod_P.pak"
    );
    let inputs = [mod_dir].into_iter().chain(&against.original).chain(&against.moves);
    let destination = Destinations::sparing(inputs).claim("FILE.pak", pak, PAK)?;
    let packing = against.apply(|options| mod_check::check_for_packing(mod_dir, pak, options))?;
    let outcome = print_findings(&packing.findings, against.moves.is_some(), out)?;
    if packing.files.is_empty() {
        out.line(BAD, format_args!("Nothing was written to {name}."))?;
        return Ok(Outcome::found_if(true));
    }
    destination.write_with(|file| {
        pak::write(BufWriter::new(file), &packing.files).with_context(|| format!("{name}: cannot write it"))
    })?;

    let message =
        format!("Wrote {name}. Files: {}. Put it in SoulcaliburVI/Content/Paks/~mods/.", packing.files.len());
    if out.is_json() {
        let files: Vec<_> = packing.files.iter().map(|(name, _)| name).collect();
        out.json(
            &json!({ "level": "ok", "finding": "packed", "path": ".", "message": message, "files": files }),
        )?;
    }
    out.line(GOOD, message)?;
    Ok(outcome)
}
