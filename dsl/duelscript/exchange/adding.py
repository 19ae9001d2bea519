"""Imports into the text of a game's own file. What has a mistake or a taken name is left out, and the rest goes in."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path
from typing import Literal

from duelscript.api.game import Game
from duelscript.api.loading import compiled_of
from duelscript.diagnostics import Diagnostic, DuelscriptError, Report, Source, Span
from duelscript.exchange.drafts import ImportedText, kind_named
from duelscript.i18n.languages import Language
from duelscript.model.system import Entry
from duelscript.syntax.ast.story import Fight
from duelscript.syntax.decoding import source_from_text
from duelscript.syntax.files import read_file
from duelscript.syntax.lexer import key_of, tokenize

# What becomes of a declaration whose name is taken. Only the starter set's entries can be overridden.
Taken = Literal["skip", "number", "override"]
TAKEN: tuple[Taken, ...] = ("skip", "number", "override")
_MOST_LOADS = 6


@dataclass
class Declaration:
    """`taken` has those of its names that the game had, and `of_starter` is set if only the starter set has them."""

    word: str
    names: Sequence[str]
    lines: Sequence[tuple[str, Span]]
    place: Span
    replaces: bool = False
    taken: Sequence[str] = ()
    of_starter: bool = False
    state: Literal["added", "taken", "flawed", "changed", "same"] = "added"
    diagnostics: list[Diagnostic] = field(default_factory=list)
    covered: Collection[str] = ()
    changes: list[str] = field(default_factory=list)  # What an update has done, as the lines of a diff.


class Addition(ImportedText):
    """Gathers the declarations, for `merged` to write. The names of the `others`, which use the file, are taken too."""

    def __init__(self, game: Game, language: Language, taken: Taken, others: Iterable[Game] = ()) -> None:
        super().__init__(compiled_of(game), language, (), Report())
        self.declarations: list[Declaration] = []
        self._taken = taken
        self._symbols = [compiled_of(one).symbols for one in (game, *others)]
        self._flaws: list[Diagnostic] = []
        self._new: set[tuple[str, str]] = set()

    def flaw(self, diagnostic: Diagnostic) -> None:
        self._flaws.append(diagnostic)

    def declare(
        self,
        word: str,
        names: Sequence[str],
        lines: Sequence[tuple[str, Span]],
        place: Span,
        replaces: bool = False,
        covered: Collection[str] = (),
    ) -> None:
        new = Declaration(word, names, lines, place, diagnostics=self._flaws)
        self._flaws = []
        holders = [holder for name in names for holder in self._holders(word, name)]
        new.taken = [name for name in names if self._holders(word, name)]
        new.of_starter = bool(holders) and all(isinstance(one, Entry) and one.starter for one in holders)
        if new.taken and self._taken == "number":
            new.names = [self._numbered(word, name) if name in new.taken else name for name in names]
        elif new.taken and self._taken == "override" and new.of_starter:
            new.replaces = replaces
        elif new.taken:
            new.state, new.diagnostics = "taken", []
        if new.diagnostics:
            new.state = "flawed"
        if new.state == "added":
            self._new |= {(word, key_of(name)) for name in new.names}
        self.declarations.append(new)

    def _holders(self, word: str, name: str) -> Sequence[object]:
        key = key_of(name)
        if (word, key) in self._new:
            return [name]
        if word == self.writer.language.write("keywords", "TACTIC"):
            return [one for symbols in self._symbols for one in symbols.tactics.all(key)]
        if kind := kind_named(self.compiled, word, None):
            return [
                one for symbols in self._symbols for one in symbols.entries.all(key) if one.kind.label == kind.label
            ]
        return [one for symbols in self._symbols for one in symbols.fighters.all(key)]

    def _numbered(self, word: str, name: str) -> str:
        return next(one for number in count(2) if not self._holders(word, one := f"{name} {number}"))

    def merged(self, text: str, name: str, load: Callable[[str], Game]) -> str:
        """The text with all the declarations that load. `load` must call it by that `name`.

        Each mistake goes to its declaration. If one belongs to none, it is raised.
        """
        lines, above = text.split("\n"), room_in(source_from_text(name, text))
        for _ in range(_MOST_LOADS):
            draft, owners = self._written()
            if not owners:
                return text
            head = "\n".join(lines[:above]).rstrip("\n") + "\n"
            rest = "\n".join(lines[above:])
            whole = head + draft.text + (f"\n{rest}" if rest else "")
            try:
                found = load(whole).warnings
            except DuelscriptError as error:
                if not self._blame((one for one in error.diagnostics if one.severity == "error"), name, head):
                    raise
                failure = error
            else:
                self._blame(found, name, head)
                return whole
        raise failure

    def _written(self) -> tuple[ImportedText, list[Declaration]]:
        """The sound declarations' text, and whose each of its lines is."""
        draft, owners = ImportedText(self.compiled, self.writer.language, (), self.report), []
        for one in self.declarations:
            if one.state == "added":
                draft.declare(one.word, one.names, one.lines, one.place, one.replaces)
                owners += [one] * (len(one.lines) + 2)
        return draft, owners

    def _blame(self, diagnostics: Iterable[Diagnostic], name: str, head: str) -> bool:
        """Whether any of them stood in a declaration."""
        (draft, owners), above, blamed = self._written(), head.count("\n"), False
        for found in diagnostics:
            if found.file and Path(found.file) == Path(name) and 0 < (found.line or 0) - above <= len(owners):
                owner, blamed = owners[(found.line or 0) - above - 1], True
                owner.diagnostics += draft.traced([found], found.file, above)
                if found.severity == "error":
                    owner.state = "flawed"
        return blamed


def room_in(source: Source) -> int:
    """How many lines stand above the first fight and the comments on it."""
    lines = source.lines
    fights = (item.place.line for item in read_file(source, Report()).items if isinstance(item.form, Fight))
    if (first := next(fights, None)) is None:
        return len(lines)
    comments = takewhile(lambda at: lines[at - 1].strip() and not tokenize(source, at), range(first - 1, 0, -1))
    return min(comments, default=first) - 1
