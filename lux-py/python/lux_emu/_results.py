"""The plain values that Lux gives."""

from dataclasses import dataclass

Point = tuple[float, float, float]


@dataclass(frozen=True)
class FrameData:
    """What a command does. All but `notation` is `None` for one that gives no attack."""

    notation: str
    """The command."""
    startup: int | None
    """The frames from its start to its first hit, with both."""
    damage: list[int] | None
    """The damage of each hit."""
    level: list[str] | None
    """The level of each hit: H, M, L, SM or SL."""
    on_block: int | None
    """By how many frames the attacker is free before a defender who blocked the last hit."""
    on_hit: int | None
    """The same when the attacks hit."""
    moves: list[int] | None
    """The ids of the moves that it goes through."""


@dataclass(frozen=True)
class Cue:
    """One sound that the game can ask a bank for."""

    id: int
    """What the game asks by."""
    name: str | None
    """What its author called it."""
    length_ms: int | None
    """Its length, or `None` if it plays until it is stopped."""
    silent: str | None
    """Why it cannot play, if it cannot."""


@dataclass(frozen=True)
class Segment:
    """A capsule in Unreal's world, in centimetres."""

    hilt: Point
    tip: Point
    middle: Point
    direction: Point
    """The unit vector from hilt to tip, or zero if they coincide."""


@dataclass(frozen=True)
class Finding:
    """One fault that was heard in a trial."""

    fault: str
    """Its kind, which is a key of `Verdict.counts`."""
    fails: bool
    """Whether it fails the gate. A ghost does only if it could have been stopped."""
    tick: int
    frame: int
    channel: int
    owner: int
    id: int


@dataclass(frozen=True)
class Verdict:
    """How a gate came out of a trial. It is true if the gate passed."""

    passed: bool
    counts: dict[str, int]
    """The listener's counts, as in a row of `lux rollback --json`."""
    findings: list[Finding]

    def __bool__(self) -> bool:
        return self.passed
