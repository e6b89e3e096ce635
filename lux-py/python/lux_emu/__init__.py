"""Soulcalibur VI's documented battle subsystems: move files, the emulator, sound mods and the config tree.

Rows and events are the dicts that the `lux` command prints with `--json`. Whatever Lux refuses is a
`LuxError`.
"""

from ._errors import LuxError, LuxWarning
from ._lux import (
    Bank,
    BoneTransform,
    Config,
    Emulator,
    Events,
    MoveFile,
    Trial,
    __version__,
    check_mod,
    place_capsule,
    voice_bank_paths,
    weapon_bank_path,
)
from ._results import Cue, Finding, FrameData, Segment, Verdict

__all__ = [
    "Bank",
    "BoneTransform",
    "Config",
    "Cue",
    "Emulator",
    "Events",
    "Finding",
    "FrameData",
    "LuxError",
    "LuxWarning",
    "MoveFile",
    "Segment",
    "Trial",
    "Verdict",
    "__version__",
    "check_mod",
    "place_capsule",
    "voice_bank_paths",
    "weapon_bank_path",
]
