"""Finds the point of a story from which a fight is weighed."""

from itertools import takewhile
from typing import NamedTuple

from duelscript.diagnostics import Report, Span
from duelscript.engine.machine import Sides
from duelscript.engine.steps import SetUp
from duelscript.model.story import Auto, Fight, Opener, Queued
from duelscript.pipeline import CompiledGame
from duelscript.session.opener import opener_of
from duelscript.session.queue import owner_of
from duelscript.session.records import ResumePoint, State
from duelscript.session.session import Session


class Point(NamedTuple):
    """A fight where its lines left it. It is `by_chance` if the seed had a part in getting there."""

    opening: ResumePoint
    sides: Sides
    place: Span
    session: Session
    by_chance: bool = False


def fresh(state: State, sides: Sides, opener: int | None = None) -> ResumePoint:
    """A fight that is yet to be set up, and that by default the first fighter named will open."""
    return ResumePoint(state, SetUp(sides, opener or sides[0][0]))


def last_point(compiled: CompiledGame, seed: str, report: Report) -> Point | None:
    """Plays the story up to the last fight's `auto`. Gives None once the mistakes have been reported.

    In a fight with no lines, the dice of the set-up are left to chance too.
    """
    parts = list(compiled.story.parts)
    while parts and not isinstance(parts[-1], Fight):
        parts.pop()
    fight = parts.pop() if parts else None
    if not isinstance(fight, Fight):
        report.error("no-fight-to-weigh", Span(compiled.source))
        return None
    fight = fight._replace(lines=tuple(takewhile(lambda line: not isinstance(line.form, Auto), fight.lines)))
    session = Session.of_story(compiled, seed, [*parts, fight])
    for found in session.diagnostics:
        report.add(found)
    if report.errors:
        return None
    *earlier, last = outcomes = session.transcript.outcomes
    # A `queue` line changes nothing until it is played, and an order among them is played at once.
    idle = [isinstance(form, Opener) or (isinstance(form, Queued) and owner_of(form)) for form, _ in fight.lines]
    begun = last.queue.served or not all(idle)
    rolled = [outcome for outcome in (outcomes if begun else earlier) if outcome.by_chance]
    if rolled:
        report.warning("unpinned-start", rolled[-1].fight.place, seed=seed)
    for held in last.queue.held:
        report.warning("queue-not-weighed", held.place)
    opening = last.resume_point if begun else fresh(last.before, fight.sides, opener_of(compiled.system, fight))
    return Point(opening, fight.sides, fight.place, session, bool(rolled))
