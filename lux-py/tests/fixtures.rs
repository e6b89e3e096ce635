//! Writes the files that the Python tests read into the given folder, with the builders of the Rust tests.
//! It needs no crate, so `rustc` alone builds it.

#[path = "../../lux-assets/tests/support/acb.rs"]
mod acb;
#[path = "../../lux-moves/tests/support/khd.rs"]
mod khd;

use std::path::PathBuf;
use std::{env, fs, io};

use acb::BankBuilder;
use khd::{Script, small_fighter};

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).expect("a folder"));
    let with_move = |script| small_fighter().with(0x110, 30, script).build();
    let bank = |clash| BankBuilder::new().cue(0, "swing", 500).cue(clash, "clash", 90).build();
    let files = [
        ("fighter.khd", with_move(Script::new().on_frame(5, |it| it.sound(0x49)))),
        ("dead_link.khd", with_move(Script::new().on_frame(5, |it| it.sound(0x49).call(0x07, &[0x777])))),
        ("faulty.khd", with_move(Script::new().on_frame(5, |it| it.op(0x7F)))),
        ("game/Sound/_resource/SE/Weapon/CS_011_0.acb", bank(0x49)),
        ("my_mod/Sound/_resource/SE/Weapon/CS_011_0.acb", bank(6)),
    ];
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().expect("a folder"))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}
