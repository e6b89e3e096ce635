import pytest

from lux_emu import Config, Emulator, LuxError, LuxWarning, MoveFile

SLASH = {"slash": {"length": 10, "events": [{"frame": 3, "do": "sound", "cue": 12}]}}


def pick(events, name, field):
    return [event[field] for event in events if event["event"] == name]


@pytest.mark.parametrize("name", ["slash", "showcase", "online", "frame_step", "pinned_fight"])
def test_a_run_gives_the_lines_of_the_command(examples, lux, name):
    path = examples / f"{name}.toml"
    assert list(Emulator(path, detail=True).run()) == lux("run", path, "--detail")


def test_ticks_give_the_events_of_a_run(examples):
    emulator, events = Emulator(examples / "showcase.toml"), []
    while not emulator.finished:
        events += emulator.tick()
    assert [*events, emulator.summary()] == list(Emulator(str(examples / "showcase.toml")).run())


def test_run_takes_a_number_of_ticks():
    emulator = Emulator(moves=SLASH)
    emulator.input("play", side="p1", move="slash")
    assert pick(emulator.run(3), "cue", "cue") == []
    assert pick(emulator.run(ticks=1), "cue", "cue") == [12]
    assert (emulator.next_tick, emulator.frame) == (4, 4)


def test_events_index_and_slice_as_a_list(examples):
    events = Emulator(examples / "slash.toml").run()
    whole = list(events)
    assert (len(events), events[-1], events[::-2], events[1:3]) == (
        len(whole),
        whole[-1],
        whole[::-2],
        whole[1:3],
    )
    for outside in (len(whole), -len(whole) - 1):
        with pytest.raises(IndexError):
            events[outside]


@pytest.mark.parametrize("form", [lambda path: path, lambda path: path.read_bytes(), MoveFile])
def test_a_pad_plays_a_move_file_that_is_given_in_any_form(files, form):
    emulator = Emulator(p1={"movelist": form(files / "fighter.khd")})
    assert emulator.pad("p1", "A") == 0
    emulator.run(2)
    emulator.pad("p1", 5)
    assert pick(emulator.run(30), "contact", "result") == ["hit"]
    assert emulator.life("p2") == 240 - 8


def test_a_move_file_brings_its_character(files):
    path = files / "fighter.khd"
    state = Emulator(p1={"movelist": MoveFile(path, character="taki")}).save()
    Emulator(p1={"movelist": path, "character": "taki"}).load(state)
    with pytest.raises(LuxError):
        Emulator(p1={"movelist": MoveFile(path, character="taki"), "character": "ivy"}).load(state)


def test_a_setting_may_be_a_config():
    setting = Config({"PlayerLeft": [{"PlayerParam": {"Gauge": {"LifeInit": 100}}}]})
    assert Emulator(setting=setting).life("p1") == 100


def test_a_late_input_rolls_back_and_a_correction_takes_it_away():
    emulator = Emulator()
    emulator.run(10)
    emulator.input("damage", frame=7, side="p2", amount=40)
    assert (pick(emulator.tick(), "rollback", "to"), emulator.life("p2")) == ([7], 200)
    emulator.correct(7, [{"do": "damage", "side": "p2", "amount": 10}])
    emulator.tick()
    assert emulator.life("p2") == 230


def test_a_confirmed_frame_takes_no_input():
    emulator = Emulator()
    emulator.run(5)
    emulator.confirm(3)
    with pytest.raises(LuxError, match="confirmed"):
        emulator.input("stop", frame=3, side="p1")


def test_a_peer_waits_once_its_window_is_unconfirmed():
    emulator = Emulator(window=4)
    emulator.run(1)
    emulator.confirm(0)
    assert not emulator.must_wait
    emulator.run(4)
    assert emulator.must_wait
    emulator.wait()
    assert (emulator.next_tick, emulator.frame) == (6, 5)


@pytest.mark.parametrize(("policy", "doubled"), [("stock", 1), ("reconcile", 0)])
def test_a_tool_acts_on_the_next_tick(policy, doubled):
    emulator = Emulator(moves=SLASH, policy=policy)
    emulator.input("play", side="p1", move="slash")
    emulator.run(5)
    emulator.tool("rollback", frames=3)
    assert pick(emulator.tick(), "tool", "do") == ["rollback"]
    assert emulator.summary()["audit"]["doubled"] == doubled


def test_a_loaded_state_goes_on_to_the_same_hash(examples, tmp_path):
    first, second = Emulator(examples / "pinned_fight.toml"), Emulator(examples / "pinned_fight.toml")
    first.run(25)
    (tmp_path / "state").write_bytes(first.save())
    second.load(tmp_path / "state")
    assert (second.next_tick, second.hash) == (25, first.hash)
    assert second.run()[-1]["hash"] == first.run()[-1]["hash"] == first.hash


def test_a_state_of_other_content_is_refused():
    with pytest.raises(LuxError):
        Emulator().load(Emulator(moves=SLASH).save())


def test_a_failed_script_is_raised_once_and_loses_no_event(files):
    emulator = Emulator(p1={"movelist": files / "faulty.khd"})
    emulator.input("play", side="p1", move=0x110)
    with pytest.raises(LuxError, match="0x110"):
        emulator.run(20)
    assert 0x110 in pick(emulator.tick(), "move_start", "move")


def test_what_the_game_would_ignore_is_a_warning_with_its_keys():
    with pytest.warns(LuxWarning, match=r"^setting\.CommonParam\.BatleTime: .*BattleTime"):
        Emulator(setting={"CommonParam": {"BatleTime": 60}})
