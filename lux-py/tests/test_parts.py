"""Banks, the config tree and the capsule transform."""

import json
import math

import pytest

import lux_emu
from lux_emu import Bank, BoneTransform, Config, Cue, LuxError, LuxWarning, MoveFile

BANK = "Sound/_resource/SE/Weapon/CS_011_0.acb"


def test_a_bank_iterates_over_its_cues(files):
    bank = Bank(files / "game" / BANK)
    assert (len(bank), list(bank)) == (2, [Cue(0, "swing", 500, None), Cue(0x49, "clash", 90, None)])


def test_a_banks_diff_finds_a_renumbered_cue(files):
    rows = Bank(files / "game" / BANK).diff(Bank(files / "my_mod" / BANK))
    assert rows == [{"change": "renumbered", "name": "clash", "old_id": 0x49, "new_id": 6}]


def test_the_mod_check_names_the_moves_that_lose_a_cue(files, lux):
    mod, game, moves = files / "my_mod", files / "game", files / "fighter.khd"
    rows = lux_emu.check_mod(mod, original=game, moves=MoveFile(moves))
    assert [row["guessed_moves"] for row in rows if row["level"] == "error"] == [[0x110]]
    assert rows == lux("bank", "check", mod, "--original", game, "--moves", moves)


def test_the_mod_check_blames_an_absent_original(files):
    with pytest.raises(LuxError) as raised:
        lux_emu.check_mod(files / "my_mod", original=files / "absent")
    assert raised.value.place == str(files / "absent")


def test_bank_paths(lux):
    assert lux_emu.weapon_bank_path("nightmare", 0) == BANK
    assert lux_emu.voice_bank_paths(0x11, "en") == [
        row["path"] for row in lux("bank", "path", "voice", 17, "en")
    ]


def test_a_tree_comes_back_whole_and_in_order():
    tree = {"Z": [1, 2.5, None, {"剣": True}], "a": {}, "Text": "x"}
    assert json.dumps(Config(tree).to_dict()) == json.dumps(tree)


def test_paths_ignore_case_and_a_copy_keeps_its_values():
    config = Config({"CommonParam": {"BattleTime": 60}})
    before = config.copy()
    config["CommonParam.BattleTime"] = 15
    config["Rows[0]"] = {"On": True}
    assert (config["commonparam.battletime"], before["CommonParam.BattleTime"]) == (15, 60)
    assert before.diff(config) == [
        {"path": "CommonParam.BattleTime", "old": 60, "new": 15},
        {"path": "Rows", "new": [{"On": True}]},
    ]


def test_an_absent_path_is_not_a_null():
    config = Config({"A": None})
    assert ("A" in config, "B" in config, config["A"], config.get("B", 7)) == (True, False, None, 7)
    with pytest.raises(KeyError):
        config["B"]


def test_an_overlay_merges():
    config = Config({"A": {"B": 1, "C": 2}})
    config.overlay(Config({"a": {"c": 3}}))
    config.overlay(config)
    assert config == Config({"A": {"B": 1, "C": 3}})


def test_lint_finds_a_slip():
    assert [row["path"] for row in Config({"CommonParam": {"BatleTime": 1}}).lint()] == [
        "CommonParam.BatleTime"
    ]


def test_a_key_that_is_lost_is_a_warning():
    with pytest.warns(LuxWarning, match="more than once"):
        Config({"a": 1, "A": 2})


def test_a_setting_is_read_as_windows_saves_it(tmp_path):
    (tmp_path / "setting.json").write_text('{"A": 1}', encoding="utf-16")
    assert Config.read(tmp_path / "setting.json") == Config({"A": 1})


def test_a_capsule_turns_with_its_bone_and_offsets_are_in_ten_centimetres():
    bone = BoneTransform(position=(0, 0, 100), rotation=(0, 0, math.sqrt(0.5), math.sqrt(0.5)))
    blade = lux_emu.place_capsule(bone, (0, 0, 0), bone, (12, 0, 0))
    ends = (*blade.hilt, *blade.middle, *blade.tip, *blade.direction)
    assert ends == pytest.approx((0, 0, 100, 0, 60, 100, 0, 120, 100, 0, 1, 0), abs=1e-4)


def test_a_matrix_has_its_translation_in_the_last_row():
    bone = BoneTransform.from_rows([[2, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [5, 6, 7, 1]])
    assert lux_emu.place_capsule(BoneTransform(), (0, 0, 0), bone, (1, 0, 0)).tip == (25, 6, 7)
