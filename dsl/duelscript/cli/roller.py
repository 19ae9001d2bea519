"""Dice on their own, outside any fight. Every installed plugin's dice may be used."""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

from duelscript.api.game import hardened
from duelscript.checker.entries.dice import dice_from_text
from duelscript.diagnostics import Diagnostic, DuelscriptError, Mistake, Report, Source, Span, error_boundary
from duelscript.dice import Dice, Die, Distribution, NoSuchFace, Roll, describe, distribution, roll, seeded_face
from duelscript.i18n.languages import languages
from duelscript.plugins.loader import PluginLoader
from duelscript.plugins.registry import PluginRegistry
from duelscript.syntax.lexer import tokenize
from duelscript.syntax.misreads import warn_of_lost_end, warn_of_misread_dice


class Roller:
    def __init__(self, text: str, plugins: Iterable[str] = ()) -> None:
        report = Report()
        loader = PluginLoader(map(Path, plugins), report)
        if report.errors:
            raise DuelscriptError(report.diagnostics)
        self._place = Span(Source("dice", (" ".join(text.split()),)), length=len(text))
        with error_boundary(place=self._place):
            try:
                self._dice: Dice = dice_from_text(loader.registry().notation, text)
            except Mistake:
                self._dice = dice_from_text(PluginRegistry([*loader.in_use, *loader.unused()]).notation, text)
        tokens = tokenize(self._place.source, 1)
        doubts = Report()
        warn_of_lost_end(tokens, doubts)
        if doubts.diagnostics:
            raise DuelscriptError(hardened(tuple(doubts.diagnostics)))
        warn_of_misread_dice(tokens, doubts)
        self.warnings = doubts.diagnostics

    def written(self, lang: str) -> str:
        return describe(self._dice, languages()[lang])

    def roll(self, seed: str, faces: Sequence[int] = ()) -> tuple[Roll, bool, list[Diagnostic]]:
        """The roll, whether the seed had a part in it, and a warning for faces that were not needed."""
        positions, report = count(), Report()

        def face(die: Die) -> int:
            position = next(positions)
            if position >= len(faces):
                return seeded_face(seed, 0, position, die)
            if faces[position] not in die.faces:
                raise NoSuchFace(faces[position], die)
            return faces[position]

        with error_boundary(place=self._place):
            rolled = roll(self._dice, face)
        if spare := faces[len(rolled.shown) :]:
            report.warning("unused-pin", None, faces=list(spare), several=len(spare) > 1)
        return rolled, len(rolled.shown) > len(faces), report.diagnostics

    def chances(self) -> Distribution[int]:
        with error_boundary(place=self._place):
            return distribution(self._dice)
