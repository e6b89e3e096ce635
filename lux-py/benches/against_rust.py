"""Times the installed package against the same work in Rust.

    python lux-py/benches/against_rust.py [SCENARIO...]

The two take turns, and the best of each counts. Install a release build first.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lux_emu import Emulator

ROOT = Path(__file__).resolve().parents[2]
ROUNDS = 40
IDLE_TICKS = 10_000


def whole_run(path: Path) -> float:
    emulator = Emulator(path)
    start = time.perf_counter()
    events = emulator.run()
    seconds = time.perf_counter() - start
    del events
    return seconds


def as_dicts(path: Path) -> float:
    events = Emulator(path).run()
    start = time.perf_counter()
    for _ in events:
        pass
    return (time.perf_counter() - start) / len(events)


def tick_by_tick(path: Path) -> float:
    emulator = Emulator(path)
    start = time.perf_counter()
    for _ in range(IDLE_TICKS):
        emulator.tick()
    return time.perf_counter() - start


def main() -> None:
    command = ["cargo", "run", "--quiet", "--release", "--package", "lux-py", "--example", "python_baseline"]
    with (
        subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rust,
        tempfile.TemporaryDirectory() as folder,
    ):

        def in_rust(path: Path) -> float:
            assert rust.stdin and rust.stdout
            print(path.resolve(), file=rust.stdin, flush=True)
            return float(rust.stdout.readline())

        for path in map(Path, sys.argv[1:] or [str(ROOT / "examples/online.toml")]):
            rounds = [(in_rust(path), whole_run(path), as_dicts(path)) for _ in range(ROUNDS)]
            native, python, each = map(min, zip(*rounds, strict=True))
            print(f"{path.name}: Rust {native * 1e3:.3f} ms, Python {python * 1e3:.3f} ms", end=" ")
            print(f"({python / native - 1:+.1%}); an event as a dict {each * 1e9:.0f} ns")

        idle = Path(folder, "idle.toml")
        idle.write_text(f"ticks = {IDLE_TICKS}\nsetting.CommonParam.BattleTime = -1")
        pairs = [(in_rust(idle), tick_by_tick(idle)) for _ in range(ROUNDS)]
        native, python = (min(times) / IDLE_TICKS * 1e9 for times in zip(*pairs, strict=True))
        print(
            f"a tick with no events: Rust {native:.0f} ns, Python {python:.0f} ns ({python - native:+.0f} ns)"
        )


if __name__ == "__main__":
    main()
