//! `lux bank check` on paks.

use serde_json::{Value, json};

use crate::bank_with;
use crate::check::{WEAPON, found, ids};
use crate::common::{Folder, Run};
use crate::pak::PakBuilder;

fn check_as(name: &str, bytes: &[u8]) -> Run {
    let folder = Folder::new();
    folder.write(name, bytes);
    folder.lux(["bank", "check", name, "--json"])
}

fn errors(name: &str, pak: &PakBuilder) -> Value {
    let run = check_as(name, &pak.build());
    found(&run.json(run.code.min(1)), "error", "finding")
}

fn one_bank() -> PakBuilder {
    PakBuilder::new(&[(WEAPON, ids(&[0]))])
}

#[test]
fn a_pak_has_the_findings_of_its_folder_as_the_mod_or_as_the_originals() {
    let awb = WEAPON.replace(".acb", "_STR.awb");
    let folder = Folder::new();
    for (name, bank) in [("mod", bank_with(&[0]).silent_cue(1, "cue_1")), ("game", bank_with(&[0, 1, 5]))] {
        let bank = bank.streaming().audio(&[7; 300]);
        let files = [(WEAPON, bank.build()), (&awb, bank.awb(0))];
        files.iter().for_each(|(path, bytes)| {
            _ = folder.write(&format!("{name}/SoulcaliburVI/Content/{path}"), bytes)
        });
        folder.write(&format!("{name}_P.pak"), PakBuilder::new(&files).build());
        folder.write(&format!("{name}_zlib_P.pak"), PakBuilder::new(&files).zlib(256).build());
    }
    let check = |modded, game| folder.lux(["bank", "check", modded, "--original", game, "--json"]).json(1);
    let expected = check("mod", "game");
    assert_eq!(found(&expected, "error", "finding"), json!(["missing", "no_waveform"]));
    for (modded, game) in
        [("mod_P.pak", "game"), ("mod", "game_P.pak"), ("mod_zlib_P.pak", "game_zlib_P.pak")]
    {
        assert_eq!(check(modded, game), expected, "{modded} against {game}");
    }
}

#[test]
fn the_mount_point_and_a_name_together_must_give_the_games_path() {
    let whole = format!("../../../SoulcaliburVI/Content/{WEAPON}");
    let mounted = |mount_point: &str, name: &str| {
        errors(
            "a_P.pak",
            &PakBuilder { mount_point: mount_point.into(), ..PakBuilder::new(&[(name, ids(&[0]))]) },
        )
    };
    for (slash, _) in whole.match_indices('/').skip(2) {
        assert_eq!(mounted(&whole[..=slash], &whole[slash + 1..]), json!([]), "{}", &whole[..slash]);
    }
    for wrong in [
        "../../../",
        "../../../Content/",
        "../../../SoulCalibur6/Contents/",
        "../../../a/SoulcaliburVI/Content/",
    ] {
        assert_eq!(mounted(wrong, WEAPON), json!(["wrong_root"]), "{wrong}");
    }
    for wrong in ["", "/", "../../", "../../../../"] {
        assert_eq!(mounted(wrong, &whole[9..]), json!(["wrong_mount_point"]), "{wrong}");
    }
    assert_eq!(mounted("C:/mod/", &whole[9..]), json!(["wrong_root", "wrong_mount_point"]));
}

#[test]
fn no_bank_is_said_to_load_below_a_wrong_root_or_mount_point() {
    for mount_point in ["../../../Content/", "../SoulcaliburVI/Content/"] {
        let pak = PakBuilder { mount_point: mount_point.into(), ..one_bank() };
        assert_eq!(found(&check_as("a_P.pak", &pak.build()).json(1), "ok", "finding"), json!([]));
    }
}

#[test]
fn the_name_of_a_mods_pak_must_end_in_p() {
    for name in ["sounds.pak", "sounds_P (1).pak", "soundsP.pak"] {
        assert_eq!(errors(name, &one_bank()), json!(["no_patch_suffix"]), "{name}");
    }
    assert_eq!(errors("sounds_p.PAK", &one_bank()), json!([]));
}

#[test]
fn a_pak_that_is_encrypted_newer_cut_or_damaged_is_refused_with_the_cause() {
    let whole = one_bank().build();
    let mut damaged = whole.clone();
    damaged[200] ^= 1;
    let cases = [
        (PakBuilder { encrypted_index: true, ..one_bank() }.build(), "encrypted"),
        (PakBuilder { encrypted_files: true, ..one_bank() }.build(), "encrypted"),
        ([PakBuilder { version: 11, ..one_bank() }.build(), vec![0; 160]].concat(), "version 11"),
        (whole[..whole.len() / 2].into(), "cut off"),
        (Vec::new(), "cut off"),
        (damaged, "does not match its checksum"),
        (PakBuilder::new(&[("../../a.acb", ids(&[0]))]).build(), "leads out of the pak"),
        (PakBuilder::new(&[("a.txt", vec![1])]).build(), "holds no bank"),
    ];
    for (bytes, cause) in cases {
        check_as("a_P.pak", &bytes).assert_refused(&["a_P.pak", cause]);
    }
}

#[test]
fn a_damaged_block_in_the_originals_is_refused_with_its_file() {
    let (folder, mut bytes) = (Folder::new(), one_bank().zlib(1 << 16).build());
    bytes[200] ^= 1;
    folder.write("game.pak", bytes);
    folder.write(&format!("mod/{WEAPON}"), ids(&[0]));
    folder.lux(["bank", "check", "mod", "--original", "game.pak"]).assert_refused(&[
        "game.pak",
        "CS_011_0.acb",
        "damaged",
    ]);
}
