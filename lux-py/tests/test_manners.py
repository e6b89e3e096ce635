"""What holds for the whole package: errors, docstrings, reprs, threads and Ctrl-C."""

import _thread
import contextlib
import math
import pickle
import random
import threading

import pytest

import lux_emu
from lux_emu import Bank, BoneTransform, Config, Emulator, LuxError, MoveFile, Trial

BOTS = {"p1": {"bot": True}, "moves": {"jab": {"length": 9}}, "ticks": 10_000_000}


def endless():
    nest = {}
    nest["A"] = [nest]
    return nest


@pytest.mark.parametrize(
    ("call", "place", "cause"),
    [
        (lambda: MoveFile("absent.khd"), "absent.khd", "cannot read it"),
        (lambda: MoveFile(b"PK" * 99), "<bytes>", "KH11"),
        (lambda: MoveFile(b"", character="nightmre"), "character", "nightmare"),
        (lambda: Bank("absent.acb"), "absent.acb", "cannot read it"),
        (lambda: Emulator("absent.toml"), "absent.toml", "cannot read it"),
        (lambda: Emulator(tiks=3), "tiks", "`ticks`"),
        (lambda: Emulator(input=[{"frame": 0, "do": "stop", "side": "p3"}]), "input[0].side", "p1, p2"),
        (lambda: Emulator(p1={"capsules": [object()]}), "p1.capsules[0]", "object"),
        (lambda: Emulator(p2={"movelist": b"PK" * 99}), "p2.movelist", "KH11"),
        (lambda: Emulator(seed=b""), "seed", "movelist"),
        (lambda: Emulator(setting=endless()), "<values>", "limit"),
        (lambda: Emulator(window=2**31), "<values>", "limit"),
        (lambda: Emulator().input("damge", side="p1"), "do", "`damage`"),
        (lambda: Emulator().input("damage", side="p1", amount=math.nan), "amount", "NaN"),
        (lambda: Emulator().tool("fast_forward", frames=2**32 - 1), "frames", "limit"),
        (lambda: Emulator().pad("p1", "X"), "keys", "X"),
        (lambda: Emulator().load(b"junk"), "<bytes>", "state"),
        (lambda: Config({"A": [1, math.inf]}), "A[1]", "finite"),
        (lambda: Config([1]), "tree", ""),
        (lambda: Config().__setitem__("B", endless()), "B", "deep"),
        (lambda: BoneTransform(rotation=(0, 0, 0, 0)), "BoneTransform", "rotation"),
    ],
)
def test_an_error_has_its_place_and_its_cause(call, place, cause):
    with pytest.raises(LuxError) as raised:
        call()
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.place, str(error)) == (place, f"{place}: {error.cause}")
    assert cause in error.cause
    assert not error.cause.startswith(place)


def test_an_error_in_a_scenario_has_its_line(tmp_path):
    (tmp_path / "a.toml").write_text("ticks = 1\npolcy = 'stock'")
    with pytest.raises(LuxError) as raised:
        Emulator(tmp_path / "a.toml")
    assert raised.value.place == f"{tmp_path / 'a.toml'}:2"


@pytest.mark.filterwarnings("ignore::lux_emu.LuxWarning")
def test_damaged_files_and_states_give_a_result_or_a_lux_error(files):
    dice = random.Random(1)

    def damaged(whole):
        data = bytearray(whole)
        for _ in range(3):
            data[-dice.randrange(1, min(len(data), 900))] = dice.randrange(256)
        return data

    moves, state, results = (files / "fighter.khd").read_bytes(), Emulator().save(), 0
    for _ in range(40):
        with contextlib.suppress(LuxError):
            results += len(MoveFile(damaged(moves)).timeline("AA")) > 0
        with contextlib.suppress(LuxError):
            Emulator().load(damaged(state))
    assert 0 < results < 40


def test_all_that_is_public_has_a_docstring():
    for name in set(lux_emu.__all__) - {"__version__"}:
        item = getattr(lux_emu, name)
        members = [member for member in getattr(item, "__dict__", ()) if not member.startswith("_")]
        assert all(part.__doc__ for part in [item, *(getattr(item, member) for member in members)]), name


def test_every_object_has_a_repr_of_its_own(files):
    events, bank = Emulator().run(), next(files.glob("game/**/*.acb"))
    things = [
        Emulator(),
        events,
        iter(events),
        MoveFile(files / "fighter.khd"),
        Bank(bank),
        Trial({"ticks": 1}),
    ]
    for thing in [*things, Config(), BoneTransform()]:
        assert type(thing).__name__ in repr(thing)
        assert " object at " not in repr(thing)


@contextlib.contextmanager
def ctrl_c_from_another_thread():
    """That thread can press it only if the call has released the lock."""
    timer = threading.Timer(0.1, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        yield
    timer.join()


def test_ctrl_c_stops_a_run_between_ticks_and_loses_no_event():
    emulator = Emulator(BOTS)
    with ctrl_c_from_another_thread():
        emulator.run()
    assert not emulator.finished
    ticks = emulator.next_tick
    assert list(emulator.run(50)) == list(Emulator(BOTS).run(ticks + 50))


def test_ctrl_c_leaves_work_that_cannot_stop_halfway():
    made = []
    with ctrl_c_from_another_thread():
        made.extend(map(Trial, [{**BOTS, "ticks": 2_000_000, "p1": {}}]))
    assert made == []
