"""Stops a calculation that would take too long, at the same point on every machine."""

from duelscript.diagnostics import Mistake


class Effort:
    """The steps that a calculation may still take. A step is about one multiplication and one dictionary update."""

    def __init__(self, steps: int, refusal: str) -> None:
        self.left = steps
        self._refusal = refusal

    def spend(self, steps: float) -> None:
        """Called before the work, so that a hopeless task is refused at once."""
        if steps > self.left:
            raise Mistake(self._refusal)
        self.left -= int(steps)
