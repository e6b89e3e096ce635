//! Cue sheets: reading them, refusing damaged ones, and comparing two.

#[path = "../support/acb.rs"]
mod builder;
mod damage;
mod diff;
mod links;
mod reading;

use std::io::Cursor;
use std::path::PathBuf;

use builder::{BankBuilder, Cell, Column, ENDLESS, table};
use lux_assets::acb::{Bank, BankError};

fn read(bytes: &[u8]) -> Result<Bank, BankError> {
    Bank::read(Cursor::new(bytes))
}

fn three_cues() -> BankBuilder {
    BankBuilder::new().cue(7, "swing", 500).cue(2, "hum", ENDLESS).silent_cue(300, "clash")
}

/// A bank that holds nothing but these tables.
fn bank_of(tables: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let columns: Vec<_> =
        tables.iter().map(|(name, it)| (*name, Column::PerRow(vec![Cell::Data(it.clone())]))).collect();
    table(1, &columns)
}

/// A cue table whose ids are its row numbers.
fn cue_table(rows: u32) -> Vec<u8> {
    table(
        rows as usize,
        &[("CueId", Column::PerRow((0..rows).map(Cell::u32).collect())), ("Length", Column::Zero(4))],
    )
}

fn samples() -> PathBuf {
    PathBuf::from(std::env::var("LUX_SAMPLES").expect("LUX_SAMPLES names the folder of sample files"))
        .join("acb")
}
