"""What the analyses found, in the fighters' names and as JSON."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from duelscript.analysis.asking import named as named
from duelscript.analysis.best_play import Verdict
from duelscript.analysis.cast import Balance as Balance
from duelscript.analysis.measures import Measure, Measured
from duelscript.analysis.odds import Chances
from duelscript.analysis.stepping import Ending
from duelscript.diagnostics import Diagnostic
from duelscript.engine.machine import Sides
from duelscript.engine.taint import hides_anything
from duelscript.engine.writing import Written, quoted
from duelscript.i18n.languages import ENGLISH, languages, vocabulary
from duelscript.model.labels import Label
from duelscript.model.system import Play, System
from duelscript.session.spelling import opener_line
from duelscript.syntax.lexer import key_of


def _names(system: System, fighters: Ending, lang: str | None = None) -> list[str]:
    return [named(system.fighters[fighter].label, lang) for fighter in fighters or ()]


class Outcome(NamedTuple):
    """`result` is `won`, `draw` or `endless`."""

    result: str
    winners: tuple[str, ...]
    p: float
    fraction: Fraction | None
    interval: tuple[float, float] | None

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {"result": self.result, "winners": list(self.winners), "p": self.p}
        if self.fraction is not None:
            found["fraction"] = f"{self.fraction.numerator}/{self.fraction.denominator}"
        if self.interval:
            found["interval"] = list(self.interval)
        return found


@dataclass(frozen=True)
class Odds:
    """`seed` is None if it had no part in the result."""

    system: System
    sides: Sides
    chances: Chances
    seed: str | None
    diagnostics: tuple[Diagnostic, ...]
    measures: tuple[Measure, ...] = ()
    tactics_peek: bool = False

    @cached_property
    def measured(self) -> list[Measured]:
        weights: list[dict[Any, Fraction | float]] = [{} for _ in self.measures]
        for (position, value), weight in self.chances.values.items():
            weights[position][value] = weight
        sampled = self.chances.method == "sampled"
        return [Measured(self.system, *one, found, sampled) for one, found in zip(self.measures, weights, strict=True)]

    @property
    def secrets_seen(self) -> bool:
        """Best play knows everything, whatever the rules hide from the fighters. A tactic may look too."""
        return hides_anything(self.system) if self.chances.best else self.tactics_peek

    def outcomes(self, lang: str | None = None) -> list[Outcome]:
        """The sides as they are listed, then a draw, then no end."""

        def place(ending: Ending) -> tuple[int, tuple[int, ...]]:
            sides = [position for position, side in enumerate(self.sides) if side[0] in (ending or ())]
            return sides[0] if sides else len(self.sides) + (ending is None), ending or ()

        return [
            Outcome(
                "won" if ending else "endless" if ending is None else "draw",
                tuple(_names(self.system, ending, lang)),
                *self.chances.endings[ending],
            )
            for ending in sorted(self.chances.endings, key=place)
        ]

    def to_json(self) -> dict[str, Any]:
        chances = self.chances
        return {
            "method": chances.method,
            "fights" if chances.method == "sampled" else "states": chances.size,
            "complete": chances.complete,
            **({"undecided": chances.undecided} if chances.undecided else {}),
            **({"best": True, "secrets_seen": self.secrets_seen} if chances.best else {}),
            **({"secrets_seen": True} if self.secrets_seen else {}),
            "seed": self.seed,
            "mean_rounds": chances.mean_rounds,
            "outcomes": [outcome.to_json() for outcome in self.outcomes()],
            **({"measures": [one.to_json() for one in self.measured]} if self.measures else {}),
        }


class Variation(NamedTuple):
    """The odds under one value of an option, a field or a trait. Without `odds`, `obstacle` says what it breaks.

    A `listed` value was asked for by name, and may be the one that the game has already.
    """

    option: Label
    reading: Label
    instead_of: Label
    odds: Odds | None
    obstacle: Diagnostic | None = None
    listed: bool = False

    def shift(self, usual: Odds) -> float | None:
        """The largest change in the chance of any one outcome."""
        if self.odds is None:
            return None
        before, after = ({one[:2]: one.p for one in odds.outcomes()} for odds in (usual, self.odds))
        return max(abs(after.get(ending, 0) - before.get(ending, 0)) for ending in {*before, *after})

    def to_json(self, usual: Odds, lang: str = ENGLISH) -> dict[str, Any]:
        return {
            "option": self.option.name,
            "value": self.reading.name,
            "instead_of": self.instead_of.name,
            "shift": self.shift(usual),
            "odds": self.odds and self.odds.to_json(),
            "obstacle": self.obstacle and self.obstacle.to_json(lang),
        }


@dataclass(frozen=True)
class Varied:
    """The odds as they are, the listed values in their order, and then other readings, the weightiest first."""

    usual: Odds
    variations: tuple[Variation, ...]
    complete: bool = True

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return self.usual.diagnostics

    def to_json(self, lang: str = ENGLISH) -> dict[str, Any]:
        variations = [one.to_json(self.usual, lang) for one in self.variations]
        return {**self.usual.to_json(), "complete": self.complete, "variations": variations}


@dataclass(frozen=True)
class Solution:
    system: System
    verdict: Verdict
    diagnostics: tuple[Diagnostic, ...]
    opener: int | None = None  # Who opens, if the line must say so.

    @property
    def endless(self) -> bool:
        """Whether the line is a draw because it could go round for ever."""
        return self.verdict.ending is None

    @property
    def secrets_seen(self) -> bool:
        return hides_anything(self.system)

    def winners(self, lang: str | None = None) -> list[str]:
        return _names(self.system, self.verdict.ending, lang)

    def line(self, lang: str | None = None) -> list[str]:
        opening = [opener_line(self.system, self.opener, languages()[lang or ENGLISH])] if self.opener else []
        return [*opening, *(self._written(fighter, play, lang) for fighter, play in self.verdict.line)]

    def _written(self, fighter: int, play: Play, lang: str | None) -> str:
        name = named(self.system.fighters[fighter].label, lang)
        actor = quoted(name)
        if actor == name and key_of(name.split()[0]) in vocabulary("keywords"):
            actor = f'"{name}"'
        return f"{actor}: {Written(self.system, play).word(languages()[lang] if lang else None)}"

    def to_json(self) -> dict[str, Any]:
        return {
            "result": "won" if self.verdict.ending else "draw",
            "winners": self.winners(),
            "line": self.line(),
            "endless": self.endless,
            "positions": self.verdict.positions,
            **({"secrets_seen": True} if self.secrets_seen else {}),
        }
