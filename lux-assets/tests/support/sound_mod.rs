//! Writes a small sound mod into the given folder, for `.ci/paks`.

mod acb;

use std::path::PathBuf;
use std::{env, fs, io};

use acb::BankBuilder;

fn main() -> io::Result<()> {
    let content = PathBuf::from(env::args_os().nth(1).expect("a folder")).join("SoulcaliburVI/Content");
    // Enough audio for several compressed blocks.
    let audio: Vec<u8> = (0..200_000_u32).map(|n| (n.wrapping_mul(n) >> 7) as u8).collect();
    let bank = BankBuilder::new().cue(0, "swing", 500).cue(5, "clash", 90).audio(&audio);
    let streamed = bank.clone().streaming();
    let files = [
        ("Sound/_resource/SE/Weapon/CS_011_0.acb", bank.build()),
        ("DLC/01/Sound/_resource/SE/Weapon/CS_060_1.acb", streamed.build()),
        ("DLC/01/Sound/_resource/SE/Weapon/CS_060_1.awb", streamed.awb(0)),
        ("Chara/剣.txt", b"a name outside ASCII".into()),
        ("Chara/empty.bin", Vec::new()),
    ];
    for (name, bytes) in files {
        let path = content.join(name);
        fs::create_dir_all(path.parent().expect("a folder"))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}
