"""What is left of a story once it has been played."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from duelscript.dice import Die, Roll
from duelscript.engine.driver import Decision
from duelscript.engine.log import LogEntry
from duelscript.engine.steps import FightStep
from duelscript.frozen import Frozen
from duelscript.model.story import Fight
from duelscript.model.system import Play
from duelscript.pipeline import State
from duelscript.session.journal import JournalEntry
from duelscript.session.queue import Queue
from duelscript.syntax.ast.story import Face

if TYPE_CHECKING:
    from duelscript.session.checkpoint import Checkpoint

__all__ = ["Outcome", "Pause", "ResumePoint", "State", "Transcript"]


class ResumePoint(NamedTuple):
    """Where a fight's lines left it, for analysis to go on from.

    With no step, the state is between two steps. Otherwise the lines ended inside one: run it on the state, feed it
    the `given` rolls and answers in order, and then test the end.
    `pins` has the faces not yet used: of the step's own line, and then of each given answer's.
    """

    state: State
    step: FightStep | None = None
    given: tuple[Roll | Play, ...] = ()
    pins: tuple[tuple[Face, ...], ...] = ()


class Pause(NamedTuple):
    """What an unfinished fight waits for: a decision with its legal plays, or a die with its roller.

    With `more`, the plays are only the first of a long list. A `chooser` is another fighter who makes the move.
    The `point` is that of the decision itself, and is `by_chance` if the seed had a part in getting there.
    """

    decision: Decision
    plays: tuple[Play, ...] = ()
    more: bool = False
    die: Die | None = None
    chooser: int | None = None
    point: ResumePoint | None = None
    by_chance: bool = False


class Outcome(Frozen):
    """One fight, from the state `before` its set-up. `traits` has each fighter's last values, derived ones too."""

    fight: Fight
    number: int
    before: State
    state: State
    traits: dict[int, dict[str, Any]]
    log_start: int  # Where its entries begin in the log of the story.
    log_entries: tuple[LogEntry, ...]
    pause: Pause | None
    resume_point: ResumePoint
    by_chance: bool
    queue: Queue
    unasked: tuple[tuple[Decision, Play], ...]  # The last turn's questions that had only their default.


@dataclass
class Transcript:
    """A whole story. The log has the master's lines between the fights too, and `state` is what the story left.

    `checkpoints` are the latest of the fight in hand.
    """

    seed: str | None
    outcomes: list[Outcome] = field(default_factory=list)
    log_entries: list[LogEntry] = field(default_factory=list)
    journal: list[JournalEntry] = field(default_factory=list)
    state: State = ()
    checkpoints: list["Checkpoint"] = field(default_factory=list)
