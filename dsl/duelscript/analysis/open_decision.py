"""Finds the move or answer that a story's last fight waits for, as the referee would offer it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from duelscript.analysis.asking import named
from duelscript.analysis.odds import Chances
from duelscript.analysis.openings import last_point
from duelscript.analysis.peeking import tactics_peek
from duelscript.analysis.results import Odds
from duelscript.analysis.stepping import Ending
from duelscript.api.events import fighter_named
from duelscript.diagnostics import Diagnostic, DuelscriptError, Report, Span
from duelscript.engine.writing import Written, as_actor
from duelscript.i18n.languages import languages
from duelscript.model import slots
from duelscript.model.system import Play, System
from duelscript.pipeline import CompiledGame
from duelscript.session.queue import Queue
from duelscript.session.records import Outcome, Pause
from duelscript.session.session import Session


class Where(NamedTuple):
    """The story is played with that seed, to the last fight's `auto` or past it. `opener` may take the first move."""

    seed: str
    past_auto: bool = False
    opener: str | None = None
    to_master: bool = True


@dataclass(frozen=True)
class OpenDecision:
    """It is `by_chance` if the seed had a part in getting there, and `as_refereed` if it lies past any `auto`."""

    session: Session
    outcome: Outcome
    seed: str
    by_chance: bool = False
    as_refereed: bool = False
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def system(self) -> System:
        return self.session.game.system

    @property
    def place(self) -> Span:
        return self.outcome.fight.place

    @property
    def pause(self) -> Pause | None:
        return self.outcome.pause

    @property
    def plays(self) -> tuple[Play, ...]:
        return self.pause.plays if self.pause else ()

    @property
    def actor(self) -> int:
        assert self.pause and self.pause.decision.fighter
        return self.pause.decision.fighter

    @property
    def decider(self) -> int:
        """The actor, unless another fighter chooses the move for them."""
        return (self.pause and self.pause.chooser) or self.actor

    @cached_property
    def _side(self) -> set[int]:
        return next(set(side) for side in self.outcome.state[slots.SIDES] if self.decider in side)

    def worth(self, ending: Ending) -> float:
        """To the side that decides."""
        return float(not self._side.isdisjoint(ending)) if ending else 0.5

    def name(self, fighter: int, lang: str | None = None) -> str:
        return named(self.system.fighters[fighter].label, lang)

    def move(self, play: Play, lang: str | None = None) -> str:
        return Written(self.system, play).word(languages()[lang] if lang else None)

    def line(self, play: Play, lang: str | None = None) -> str:
        return f"{as_actor(self.name(self.actor, lang))}: {self.move(play, lang)}"

    def odds(self, chances: Chances) -> Odds:
        seed = self.seed if self.by_chance or chances.method == "sampled" else None
        return Odds(self.system, self.outcome.fight.sides, chances, seed, self.diagnostics, tactics_peek=self._peeks)

    @cached_property
    def _peeks(self) -> bool:
        return tactics_peek(self.system, self.outcome.fight.sides, self.outcome.state)


def open_decision(compiled: CompiledGame, where: Where) -> OpenDecision:
    return _as_refereed(compiled, where) if where.past_auto else _before_auto(compiled, where.seed)


def _before_auto(compiled: CompiledGame, seed: str) -> OpenDecision:
    """`odds` leaves the dice on the way to the decision to chance. Here the seed rolls them, as the referee's does."""
    report = Report()
    point = last_point(compiled, seed, report)
    if point is None:
        raise DuelscriptError((*compiled.warnings, *report.diagnostics), compiled.language)
    outcome = point.session.transcript.outcomes[-1]
    pause = outcome.pause
    is_rolled = bool(pause and pause.by_chance)
    own = Report()
    if is_rolled and not point.by_chance:
        own.warning("unpinned-decision", point.place, seed=seed)
    return OpenDecision(point.session, outcome, seed, point.by_chance or is_rolled, diagnostics=(*own.diagnostics,))


def _as_refereed(compiled: CompiledGame, where: Where) -> OpenDecision:
    session, report = Session.of_story(compiled, where.seed).sound(), Report()
    if session.outcome is None:
        report.error("no-fight-to-weigh", Span(compiled.source))
        raise DuelscriptError(report.diagnostics, compiled.language)
    opener = where.opener and fighter_named(compiled, where.opener)
    outcome = (opener and session.opened_by(opener)) or session.outcome
    if not where.to_master and outcome.pause and outcome.pause.point:
        # Only the master knows what is queued, and the pinned faces that have yet to be rolled.
        pause = outcome.pause._replace(point=outcome.pause.point._replace(pins=()))
        outcome = replace(outcome, pause=pause, queue=Queue())
    return OpenDecision(session, outcome, where.seed, as_refereed=True)
