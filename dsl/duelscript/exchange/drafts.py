"""The `.rules` text that an import builds. Each line keeps the place of the CSV row or JSON object behind it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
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
        self.new_tactics: set[str] = set()  # The keys of those that the data declares.
        self._members: dict[Kind | None, Members] = {}
        self.lines: list[tuple[str, Span | None]] = [self._use_line(system) for system in uses]

    def _use_line(self, system: str) -> tuple[str, None]:
        return f"{self.writer.language.write('keywords', 'USE')} {system}", None

    def use(self, system: str) -> None:
        """Rewrites the first line."""
        self.lines[0] = self._use_line(system)

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line, _ in self.lines)

    @property
    def kinds(self) -> list[Kind | None]:
        """Those that can be declared."""
        return [*(kind for kind in self.compiled.system.kinds.values() if not kind.abstract), None]

    def members(self, kind: Kind | None) -> Members:
        if kind not in self._members:
            self._members[kind] = all_lines(self.compiled.system, kind)
        return self._members[kind]

    def knows_tactic(self, name: str) -> bool:
        return key_of(name) in self.new_tactics or bool(self.compiled.symbols.tactics.get(key_of(name)))

    def flaw(self, diagnostic: Diagnostic) -> None:
        """An error in a part of the declaration that comes next, which goes without that part."""
        self.report.add(diagnostic)

    def declare(
        self,
        word: str,
        names: Sequence[str],
        lines: Sequence[tuple[str, Span]],
        place: Span,
        replaces: bool = False,
        covered: Collection[str] = (),
    ) -> None:
        """`covered` has the first names of the fields that the data speaks for, even if it leaves them empty."""
        self.lines += [("", None), (self.heading(word, names, replaces) + ":" * bool(lines), place)]
        self.lines += [(INDENT + line, origin) for line, origin in lines]

    def heading(self, word: str, names: Sequence[str], replaces: bool) -> str:
        start = [self.writer.language.write("keywords", "REPLACE")] * replaces
        return " ".join([*start, word, ", ".join(map(self.writer.name, names))])

    def pass_over(self, kind: str, name: str) -> None:
        """The data has this too, just as the game has it already."""

    def word_for(self, kind: Kind | None) -> str:
        return self.writer.first_word(kind.label) if kind else self.writer.language.write("keywords", "FIGHTER")

    def traced(self, diagnostics: Iterable[Diagnostic], name: str, above: int = 0) -> list[Diagnostic]:
        """Moves diagnostics of the text to their places in the imported data.

        The text was loaded under that name, with that many lines `above` it.
        """

        def is_ours(line: int) -> bool:
            return 0 < line - above <= len(self.lines)

        def origin(place: Span | None) -> Span | None:
            if place and place.source.name == name and is_ours(place.line):
                return self.lines[place.line - above - 1][1]
            return place

        def value(key: str, value: object) -> object:
            if key == "line" and isinstance(value, int) and is_ours(value):
                return cell.line if (cell := self.lines[value - above - 1][1]) else value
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
