"""Fights that go on side by side. Each is a block of its own, and the file is still played from the top down."""

from collections.abc import Collection, Iterable, Sequence

from duelscript.model import slots
from duelscript.model.story import Act, Fight, Form, Line, Mover, Opener, Override, Queued, Skip
from duelscript.model.system import System
from duelscript.model.types import Primitive, Several, definite
from duelscript.session.records import Outcome


def named_in(system: System, form: Form | Fight) -> list[int]:
    """The fighters of a heading, or those whom a line of the master's is about."""
    match form:
        case Fight():
            return [fighter for side in form.sides for fighter in side]
        case Queued(Act() | Skip() | Override() as line):
            return named_in(system, line)
        case Skip(fighter) | Opener(fighter) | Mover(fighter) | Override(int() as fighter):
            return [fighter]
        case Act(None, (play, *_)):
            argument = system.actions[play.action].argument
            parts = [(argument.type, play.argument)] if argument else []
            if argument and isinstance(argument.type, Several):
                parts = [(type_, value) for (_, type_), value in zip(argument.type.parts, play.argument, strict=True)]
            named = [value for type_, value in parts if definite(type_) is Primitive.FIGHTER]
            named += play.target if isinstance(play.target, tuple) else [play.target]
            return [fighter for fighter in named if fighter in system.fighters]
    return []


def first_to_name(system: System, parts: Iterable[Fight | Line], fighters: Collection[int]) -> Fight | Line | None:
    """The first heading, or line of the master's in a fight or between them, that names one of those fighters."""
    for part in parts:
        within: Sequence[Fight | Line] = part.lines if isinstance(part, Fight) else ()
        for one in [part, *within]:
            if any(fighter in fighters for fighter in named_in(system, one if isinstance(one, Fight) else one.form)):
                return one
    return None


def next_fight_of(fighters: Collection[int], later: Iterable[Fight | Line]) -> Fight | None:
    fights = (part for part in later if isinstance(part, Fight))
    return next((one for one in fights if any(fighter in fighters for side in one.sides for fighter in side)), None)


def open_fights(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Those with no verdict. One whose fighter has gone on to a later fight was broken off, and is not open."""
    return [
        outcome
        for at, outcome in enumerate(outcomes)
        if outcome.state[slots.RESULT] == "unfinished"
        and not next_fight_of(outcome.state[slots.LINE_UP], (one.fight for one in outcomes[at + 1 :]))
    ]


def fight_of(fighter: int, outcomes: Iterable[Outcome]) -> Outcome | None:
    """The last of them that the fighter is in."""
    return next((one for one in reversed(list(outcomes)) if fighter in one.state[slots.LINE_UP]), None)
