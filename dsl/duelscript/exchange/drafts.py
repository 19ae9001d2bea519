"""The `.rules` text that an import builds. Each line keeps the place of the CSV row or JSON object behind it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from duelscript.diagnostics import Diagnostic, Mistake, Report, Span, phrase
from duelscript.diagnostics.suggesting import suggestions
from duelscript.exchange.writing import Writer
from duelscript.i18n.languages import Language, spellings_of
from duelscript.i18n.phrasebook import Sentence
from duelscript.model.sheets import all_lines
from duelscript.model.system import Field, Kind, Trait
from duelscript.model.types import ListOf, definite
from duelscript.pipeline import CompiledGame
from duelscript.syntax.lexer import key_of

INDENT = "    "
Members = Mapping[str, Field | Trait]


class ImportedText:
    """Here a kind of None stands for a fighter."""

    def __init__(self, compiled: CompiledGame, language: Language, uses: Sequence[str], report: Report) -> None:
        self.compiled = compiled
        self.report = report
        self.writer = Writer(compiled.new_checker(), language)
        self._lines: list[tuple[str, Span | None]] = [self._use_line(system) for system in uses]

    def _use_line(self, system: str) -> tuple[str, None]:
        return f"{self.writer.language.write('keywords', 'USE')} {system}", None

    def use(self, system: str) -> None:
        """Rewrites the first line."""
        self._lines[0] = self._use_line(system)

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line, _ in self._lines)

    @property
    def kinds(self) -> list[Kind | None]:
        """Those that can be declared."""
        return [*(kind for kind in self.compiled.system.kinds.values() if not kind.abstract), None]

    def members(self, kind: Kind | None) -> Members:
        return all_lines(self.compiled.system, kind)

    def flaw(self, diagnostic: Diagnostic) -> None:
        """An error in a part of the declaration that comes next, which goes without that part."""
        self.report.add(diagnostic)

    def declare(
        self, word: str, names: Sequence[str], lines: Sequence[tuple[str, Span]], place: Span, replaces: bool = False
    ) -> None:
        start = [self.writer.language.write("keywords", "REPLACE")] * replaces
        heading = " ".join([*start, word, ", ".join(map(self.writer.name, names))])
        self._lines += [("", None), (heading + ":" * bool(lines), place)]
        self._lines += [(INDENT + line, origin) for line, origin in lines]

    def word_for(self, kind: Kind | None) -> str:
        return self.writer.first_word(kind.label) if kind else self.writer.language.write("keywords", "FIGHTER")

    def traced(self, diagnostics: Iterable[Diagnostic], name: str, above: int = 0) -> list[Diagnostic]:
        """Moves diagnostics of the text to their places in the imported data.

        The text was loaded under that name, with that many lines `above` it.
        """

        def is_ours(line: int) -> bool:
            return 0 < line - above <= len(self._lines)

        def origin(place: Span | None) -> Span | None:
            if place and place.source.name == name and is_ours(place.line):
                return self._lines[place.line - above - 1][1]
            return place

        def value(key: str, value: object) -> object:
            if key == "line" and isinstance(value, int) and is_ours(value):
                return cell.line if (cell := self._lines[value - above - 1][1]) else value
            return origin(value) if isinstance(value, Span) else value

        return [
            replace(
                found, place=origin(found.place), values={key: value(key, one) for key, one in found.values.items()}
            )
            for found in diagnostics
        ]


def kind_named(compiled: CompiledGame, name: str, place: Span | None) -> Kind | None:
    """None for the word `fighter`."""
    fighter = spellings_of("keywords", "FIGHTER")
    if key_of(name) in map(key_of, fighter):
        return None
    kind = compiled.symbols.kinds.get(key_of(name))
    if kind is None:
        kinds = [one.label for one in compiled.system.kinds.values() if not one.abstract]
        hints = suggestions(name, [*compiled.symbols.kinds.spellings, *fighter]) or [phrase("kinds-are", kinds=kinds)]
        raise Mistake("unknown-kind", place, *hints, name=name)
    return kind


def member_named(members: Members, name: str) -> Field | Trait | None:
    key = key_of(name)
    return next((member for member in members.values() if key in member.label.keys), None)


def is_table(member: Field | Trait) -> bool:
    type_ = definite(member.type)
    return isinstance(type_, ListOf) and type_.dice_field is not None


def guess_at(members: Members, name: str) -> Sequence[Sentence]:
    labels = [member.label for member in members.values()]
    return suggestions(name, [one for label in labels for one in label.names]) or [phrase("fields-are", fields=labels)]
