import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """The folder that fixtures.rs writes."""
    folder = tmp_path_factory.mktemp("files")
    source, writer = ROOT / "lux-py/tests/fixtures.rs", folder / "writer.exe"
    subprocess.run(["rustc", "--edition=2024", source, "-o", writer], check=True)
    subprocess.run([writer, folder], check=True)
    return folder


@pytest.fixture(scope="session")
def lux():
    """Runs the command, or the one that LUX names, with `--json`, and gives its lines."""
    command = [os.environ["LUX"]] if "LUX" in os.environ else ["cargo", "run", "--quiet", "--"]

    def run(*arguments):
        done = subprocess.run([*command, *map(str, arguments), "--json"], cwd=ROOT, capture_output=True)
        assert done.returncode in (0, 1), done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
