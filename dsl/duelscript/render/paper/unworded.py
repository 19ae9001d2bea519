"""Warnings about what the paper cannot put in words, each telling its author how to describe it."""

from collections.abc import Iterator

from duelscript.api.game import Game
from duelscript.api.loading import compiled_of
from duelscript.diagnostics import Diagnostic, error_boundary
from duelscript.engine.describing import Describer
from duelscript.i18n.languages import ENGLISH, languages
from duelscript.model.types import Condition, definite
from duelscript.pipeline import CompiledGame
from duelscript.render.paper.conditions import Conditions
from duelscript.render.paper.declarations import Declarations
from duelscript.render.paper.house_rules import HouseRules


def in_entries(game: Game) -> list[Diagnostic]:
    """Of the conditions of entries and rows that have no words of their author's either."""
    compiled = compiled_of(game)
    with error_boundary(game.language):
        conditions, routines = _conditions(compiled), compiled.system.routines
        places = (routines[one].place for one in _undescribed(compiled) if conditions.in_words(routines[one]) is None)
        return [Diagnostic("warning", "condition-not-in-words", place) for place in dict.fromkeys(places)]


def in_house_rules(game: Game) -> list[Diagnostic]:
    compiled = compiled_of(game)
    with error_boundary(game.language):
        return HouseRules(compiled, Declarations(compiled), _conditions(compiled), languages()[ENGLISH]).warnings


def _conditions(compiled: CompiledGame) -> Conditions:
    describer = Describer(compiled.narrated, compiled.start)
    return Conditions(describer, compiled.symbols.function_phrases, languages()[ENGLISH], secrets=True)


def _undescribed(compiled: CompiledGame) -> Iterator[int]:
    system = compiled.system
    bare = {one.index: one for one in system.entries if not one.starter and not system.fields_of(one).get("text")}
    for entry in bare.values():
        for name, value in system.fields_of(entry).items():
            if value is not None and isinstance(definite(entry.kind.fields[name].type), Condition):
                yield value
    for row in system.rows:
        if row.cause in bare and not row.text:
            yield from (use.terms.condition for use in row.uses if use.terms.condition is not None)
