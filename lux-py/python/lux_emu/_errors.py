"""What Lux raises."""


class LuxError(Exception):
    """Something that Lux refuses. It prints as `place: cause`."""

    __module__ = "lux_emu"

    place: str
    """A file, a file and its line, or the argument or key that is at fault."""
    cause: str
    """What is wrong, and what to do."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(place, cause)
        self.place = place
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class LuxWarning(UserWarning):
    """Something that the game would ignore in silence, or that a result leaves out."""

    __module__ = "lux_emu"
