//! `lux bank pack`.

use std::fs;

use serde_json::json;

use crate::bank_with;
use crate::check::{WEAPON, folder_with, found, ids};
use crate::common::{Folder, Run};
use crate::pak::PakBuilder;

const TEXTURE: &str = "Chara/coat.uasset";

fn pack(folder: &Folder, pak: &str) -> Run {
    folder.lux(["bank", "pack", "mod", pak, "--json"])
}

#[test]
fn a_mod_packs_below_the_games_root_wherever_its_folder_starts() {
    let [texture, weapon] = [TEXTURE, WEAPON].map(|path| format!("SoulcaliburVI/Content/{path}"));
    let files = [(&*texture, vec![1]), (&*weapon, ids(&[0]))];
    let expected = PakBuilder { mount_point: "../../../".into(), ..PakBuilder::new(&files) }.build();
    for root in ["", "Content/", "SoulcaliburVI/Content/", "version 2/"] {
        let [texture, weapon] = [TEXTURE, WEAPON].map(|path| format!("{root}{path}"));
        let folder = folder_with(&[(&texture, vec![1]), (&weapon, ids(&[0])), ("readme.txt", vec![2])], &[]);
        assert_eq!(found(&pack(&folder, "a_P.pak").json(0), "warning", "path"), json!(["readme.txt"]));
        assert_eq!(fs::read(folder.path("a_P.pak")).unwrap(), expected, "{root}");
        folder.lux(["bank", "check", "a_P.pak", "--json"]).json(0);
    }
}

#[test]
fn a_mod_that_fails_its_check_is_not_packed_and_an_older_pak_stays() {
    let folder = folder_with(&[(WEAPON, ids(&[0]))], &[(WEAPON, ids(&[0, 1]))]);
    pack(&folder, "a_P.pak").json(0);
    let older = fs::read(folder.path("a_P.pak")).unwrap();
    folder.write(&format!("mod/{WEAPON}"), bank_with(&[0]).audio(b"new").build());
    let run = folder.lux(["bank", "pack", "mod", "a_P.pak", "--original", "game"]);
    assert!(run.code == 1 && run.stdout.contains("Nothing was written"), "{run:?}");
    assert_eq!(fs::read(folder.path("a_P.pak")).unwrap(), older);
    pack(&folder, "a_P.pak").json(0);
    assert_ne!(fs::read(folder.path("a_P.pak")).unwrap(), older);
}

#[test]
fn a_pak_that_the_game_would_ignore_is_not_written() {
    let folder = folder_with(&[(WEAPON, ids(&[0]))], &[]);
    assert_eq!(found(&pack(&folder, "a.pak").json(1), "error", "finding"), json!(["no_patch_suffix"]));
    pack(&folder, "a_P.zip").assert_refused(&["a_P.zip", "only .pak"]);
    folder.write(&format!("mod/old/{WEAPON}"), ids(&[0]));
    folder.write("mod/loose.acb", ids(&[0]));
    assert_eq!(
        found(&pack(&folder, "a_P.pak").json(1), "error", "finding"),
        json!(["wrong_path", "same_path"])
    );
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_pak_replaces_neither_the_originals_nor_a_file_of_another_kind() {
    let folder = folder_with(&[(WEAPON, ids(&[0]))], &[]);
    let game = PakBuilder::new(&[(WEAPON, ids(&[0]))]).build();
    for (name, bytes, cause) in
        [("game_P.pak", &game[..], "reads this file"), ("notes_P.pak", b"notes", "is not a pak")]
    {
        folder.write(name, bytes);
        folder.lux(["bank", "pack", "mod", name, "--original", "game_P.pak"]).assert_refused(&[name, cause]);
        assert_eq!(fs::read(folder.path(name)).unwrap(), bytes);
    }
}

#[test]
fn a_pak_inside_the_mods_folder_is_not_packed_into_the_next() {
    let folder = folder_with(&[(WEAPON, ids(&[0]))], &[]);
    let [first, second] = [(); 2].map(|()| {
        pack(&folder, "mod/Sound/a_P.pak").json(0);
        fs::read(folder.path("mod/Sound/a_P.pak")).unwrap()
    });
    assert_eq!(first, second);
}
