import pytest

from lux_emu import FrameData, LuxError, LuxWarning, MoveFile


@pytest.fixture
def fighter(files):
    return MoveFile(files / "fighter.khd", character="nightmare")


def test_frames_gives_a_commands_data_as_attributes(fighter):
    # The jab is active from its frame 11 and free from frame 40, and stuns a blocker for 21 frames.
    jab = fighter.frames("A")
    assert (jab.startup, jab.damage, jab.level, jab.on_block, jab.moves) == (12, [8], ["H"], -8, [0x100])


def test_frames_and_commands_are_the_commands_rows(fighter, lux):
    rows = [FrameData(**row) for row in lux("frames", fighter.path)]
    assert fighter.commands() == rows
    assert fighter.frames("AA") in rows


def test_a_command_without_an_attack_has_no_data(fighter):
    assert fighter.frames("K").startup is None


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview])
def test_an_unsaved_buffer_reads_as_its_file(fighter, kind):
    unsaved = MoveFile(kind(fighter.path.read_bytes()))
    assert (unsaved.path, unsaved.frames("AA")) == (None, fighter.frames("AA"))


def test_a_character_goes_by_name_or_by_id(fighter):
    assert MoveFile(fighter.path, character=0x11).character == fighter.character == "nightmare"


def test_rows_are_those_of_the_command(fighter, lux):
    assert fighter.moves() == lux("moves", fighter.path)
    assert fighter.timeline("B") == lux("moves", fighter.path, "B")
    assert fighter.script(0x110) == lux("moves", fighter.path, "0x110", "--script")
    assert fighter.loops() == lux("moves", fighter.path, "--loops")


def test_a_cue_is_found_in_the_file_or_in_one_move(fighter):
    assert [(row["move"], row["frame"]) for row in fighter.find_cue(0x49)] == [(0x110, 5)]
    assert fighter.find_cue("0x49", move=0x110) == fighter.find_cue(0x49)
    assert fighter.find_cue(0x49, move="A") == []


def test_diff_names_the_edited_move(fighter, files, lux):
    edited = MoveFile(files / "dead_link.khd")
    assert {row["move"] for row in fighter.diff(edited)} == {0x110}
    assert fighter.diff(edited) == lux("moves", "diff", fighter.path, edited.path)
    assert fighter.diff(fighter) == []


def test_check_finds_what_an_edit_broke(fighter, files):
    edited = MoveFile(files / "dead_link.khd")
    assert [(row["move"], row["problem"]) for row in edited.check(original=fighter)] == [
        (0x110, "missing_move")
    ]
    assert edited.check(original=edited) == []


def test_a_search_warns_of_a_move_that_it_could_not_read(files):
    with pytest.warns(LuxWarning, match="0x110"):
        assert MoveFile(files / "faulty.khd").find_cue(0)


def test_an_absent_move_is_an_error_in_its_file(fighter):
    with pytest.raises(LuxError, match="0x777") as raised:
        fighter.timeline(0x777)
    assert raised.value.place == str(fighter.path)
