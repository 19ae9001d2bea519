"""One opening that stands for a fight after each play of its open decision, so that they share code and states."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from duelscript.analysis.chance import Chance
from duelscript.engine.driver import Chosen
from duelscript.engine.steps import Advance, Move
from duelscript.session.records import Outcome, ResumePoint

T = TypeVar("T")


class Branches(Advance):
    """A step that goes on from one of the `openings`: the one that is being taken, or else any of them by chance."""

    def __init__(self, openings: Sequence[ResumePoint]) -> None:
        self.openings = openings
        self._taken: int | None = None

    @contextmanager
    def taking(self, branch: int) -> Iterator[None]:
        """Make the stepper first, so that its code is fit for every branch."""
        self._taken = branch
        try:
            yield
        finally:
            self._taken = None

    def each(self, work: Callable[[], T]) -> list[T]:
        """The work's result on each branch in turn."""
        found = []
        for branch in range(len(self.openings)):
            with self.taking(branch):
                found.append(work())
        return found

    def pick(self, chance: Chance) -> ResumePoint:
        return self.openings[chance.choose(len(self.openings)) if self._taken is None else self._taken]


def branches_of(opening: ResumePoint) -> Branches:
    assert isinstance(opening.step, Branches)
    return opening.step


def branched(outcome: Outcome) -> ResumePoint:
    """The fight must be waiting for a move or an answer. The branches are in the order of its plays."""
    pause = outcome.pause
    assert pause and pause.point
    point = pause.point
    if pause.decision.question:
        openings = [point._replace(given=(*point.given, play)) for play in pause.plays]
    else:
        openings = [point._replace(step=Move(Chosen(play))) for play in pause.plays]
    return ResumePoint(outcome.state, Branches(openings))
