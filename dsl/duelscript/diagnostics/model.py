"""Places in files, and what can be wrong there."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from types import TracebackType
from typing import Literal, NamedTuple, Self

from duelscript.i18n.languages import ENGLISH, Language, languages
from duelscript.i18n.phrasebook import Sentence

_PACKAGE = "duelscript.diagnostics"
# The values that repeat what was typed, which may be megabytes long.
_QUOTED = ("name", "text", "found")
_LONGEST_QUOTED = 300


@dataclass(frozen=True, eq=False)
class Source:
    """A file's name, as it is shown, and its lines."""

    name: str
    lines: tuple[str, ...] = field(default=(), repr=False)

    def cell_at(self, line: int, column: int) -> str | None:
        """A place as a spreadsheet names it, such as `Sheet1!C5`, if this is a workbook's sheet."""
        return None


class Span(NamedTuple):
    """A stretch of one line. Lines and columns count from 1."""

    source: Source
    line: int = 1
    column: int = 1
    length: int = 1

    @property
    def line_text(self) -> str:
        return self.source.lines[self.line - 1] if self.line <= len(self.source.lines) else ""

    @property
    def text(self) -> str:
        return self.line_text[self.column - 1 : self.column - 1 + self.length]

    @property
    def cell(self) -> str | None:
        return self.source.cell_at(self.line, self.column)

    def through(self, last: "Span") -> "Span":
        """From here to the end of `last`, or of this line if `last` is on a later one."""
        end = last.column + last.length if last.line == self.line else len(self.line_text) + 1
        return Span(self.source, self.line, self.column, end - self.column)

    def word(self, language: Language) -> str:
        return f"{self.source.name}:{self.cell or f'{self.line}:{self.column}'}"


def phrase(key: str, /, **values: object) -> Sentence:
    """A sentence of `wording/`, to stand inside a diagnostic or after it."""
    return Sentence(_PACKAGE, key, values)


def _clipped(value: object) -> object:
    return f"{value[:_LONGEST_QUOTED]}…" if isinstance(value, str) and len(value) > _LONGEST_QUOTED else value


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning, with its place and cause."""

    severity: Literal["error", "warning"]
    code: str
    place: Span | None
    values: Mapping[str, object] = field(default_factory=dict)
    hints: tuple[Sentence, ...] = ()

    @property
    def file(self) -> str | None:
        return self.place.source.name if self.place else None

    @property
    def line(self) -> int | None:
        return self.place.line if self.place else None

    @property
    def column(self) -> int | None:
        return self.place.column if self.place else None

    def message(self, lang: str = ENGLISH) -> str:
        """The cause, and what to do about it, in the language with that code."""
        values = {key: _clipped(value) if key in _QUOTED else value for key, value in self.values.items()}
        sentences = (Sentence(_PACKAGE, self.code, values), *self.hints)
        return " ".join(sentence.word(languages()[lang]) for sentence in sentences)

    def to_json(self, lang: str = ENGLISH) -> dict[str, object]:
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message(lang),
            "file": self.file,
            "line": self.line,
            "column": self.column,
            **({"cell": self.place.cell} if self.place and self.place.cell else {}),
        }


class InTypedLine(Diagnostic):
    """One about a line that has just been typed, so that quoting it tells whoever typed it nothing new."""


class Mistake(Exception):
    """Stops the work on one line or declaration. Code that knows no place leaves it to a caller to add.

    `others` are further mistakes of the same line.
    """

    others: tuple[Diagnostic, ...] = ()

    def __init__(self, code: str, place: Span | None = None, /, *hints: Sentence, **values: object) -> None:
        super().__init__(code)
        self.diagnostic = Diagnostic("error", code, place, values, hints)

    def at(self, place: Span | None) -> Self:
        """The same mistake, at that place unless it has one already."""
        if self.diagnostic.place is None:
            self.diagnostic = replace(self.diagnostic, place=place)
        return self


class AlreadyReported(Exception):
    """Stops work that depends on something whose mistake has been reported, so that errors do not cascade."""


def raise_together(failures: Sequence[Mistake | AlreadyReported]) -> None:
    """Raises the failures of one line's parts as one, if there are any."""
    mistakes = [failure for failure in failures if isinstance(failure, Mistake)]
    if mistakes:
        mistakes[0].others += tuple(found for later in mistakes[1:] for found in (later.diagnostic, *later.others))
    if failures:
        raise (mistakes or failures)[0]


class DuelscriptError(Exception):
    """A mistake in users' files or moves. `diagnostics` has every error and warning that was found.

    `language` is the code of the language of the file's keywords, if that is known.
    """

    def __init__(self, diagnostics: Iterable[Diagnostic], language: str | None = None) -> None:
        self.diagnostics = tuple(diagnostics)
        self.language = language
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        english = languages()[ENGLISH]
        return "\n".join(
            f"{found.place.word(english)}: {found.message()}" if found.place else found.message()
            for found in self.diagnostics
        )


@contextmanager
def error_boundary(
    language: str | None = None, place: Span | None = None, earlier: Iterable[Diagnostic] = ()
) -> Iterator[None]:
    """Turns an internal `Mistake` into the public `DuelscriptError`. It can wrap a block or decorate a function.

    A mistake with no place gets `place`. `earlier` diagnostics, such as the file's warnings, are listed before it.
    """
    try:
        yield
    except Mistake as mistake:
        raise DuelscriptError([*earlier, mistake.at(place).diagnostic, *mistake.others], language) from None


class Report:
    """Collects diagnostics, each once. `with report:` records a Mistake raised in the block and goes on after it."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.errors = 0
        self._seen: set[tuple[str, Span | None, str]] = set()

    def copy(self) -> "Report":
        other = Report()
        other.diagnostics, other.errors, other._seen = list(self.diagnostics), self.errors, set(self._seen)
        return other

    def add(self, diagnostic: Diagnostic) -> None:
        self.errors += diagnostic.severity == "error"
        key = (diagnostic.code, diagnostic.place, diagnostic.message())
        if key not in self._seen:
            self._seen.add(key)
            self.diagnostics.append(diagnostic)

    def error(self, code: str, place: Span | None, /, *hints: Sentence, **values: object) -> None:
        self.add(Diagnostic("error", code, place, values, hints))

    def warning(self, code: str, place: Span | None, /, *hints: Sentence, **values: object) -> None:
        self.add(Diagnostic("warning", code, place, values, hints))

    def withdraw(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Takes back errors that turned out to follow from another."""
        gone = set(map(id, diagnostics))
        self.diagnostics = [found for found in self.diagnostics if id(found) not in gone]
        self._seen = {(found.code, found.place, found.message()) for found in self.diagnostics}

    def __enter__(self) -> None:
        return None

    def __exit__(self, _: object, raised: BaseException | None, __: TracebackType | None) -> bool:
        if isinstance(raised, Mistake):
            for diagnostic in (raised.diagnostic, *raised.others):
                self.add(diagnostic)
        elif isinstance(raised, AlreadyReported):
            self.errors += 1
        return isinstance(raised, Mistake | AlreadyReported)


def cause_of(error: BaseException) -> str:
    """A Python exception as a message names it."""
    return f"{type(error).__name__}: {error}"
