"""Rewrites a faulty line by the near synonyms in `grammar/synonyms/`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from duelscript.diagnostics import Span
from duelscript.i18n.folding import fold, script_of
from duelscript.i18n.languages import languages
from duelscript.syntax.lexer import tokenize
from duelscript.toml_files import read_toml_folder

_GAP = re.compile(r"\{(\d)\}")
_WORD = re.compile(r"[^\W\d]+")


class Synonym(NamedTuple):
    language: str
    table: str
    guess: str
    meant: str


class Rewording(NamedTuple):
    """The words that were typed and where, what stands in their place, and the line that results."""

    typed: Span
    meant: str
    line: str


@cache
def synonyms() -> Sequence[Synonym]:
    return [
        Synonym(code, table, guess.strip(), meant)
        for code, tables in read_toml_folder(files("duelscript.grammar") / "synonyms").items()
        for table, rows in tables.items()
        for meant, guesses in rows.items()
        for guess in guesses.split(",")
    ]


def rewordings(place: Span, tables: Sequence[str], *, anywhere: bool) -> list[Rewording]:
    """The line with one guess replaced, likeliest first. It touches the place, or is `anywhere` in the line."""
    tokens = tokenize(place.source, place.line)
    if not tokens:
        return []
    line = place.line_text[: tokens[-1].end - 1]
    words, script = set(_WORD.findall(fold(line))), script_of(tokens[0].text)
    found = [
        (synonym, rewording)
        for table in tables
        for synonym in synonyms()
        if synonym.table == table and _words_of(synonym.guess) <= words
        if _words_of(synonym.guess) or languages()[synonym.language].script == script
        for rewording in _replaced(synonym, line, place, anywhere)
    ]
    return list({one.line: one for _, one in sorted(found, key=lambda pair: _rank(*pair))}.values())


def _rank(synonym: Synonym, rewording: Rewording) -> tuple[int, ...]:
    """Guesses of more words come first, then those that begin with a word, then those nearer the line's start."""
    return -len(_GAP.sub("", synonym.guess).split()), bool(_GAP.match(synonym.guess)), rewording.typed.column


def _replaced(synonym: Synonym, line: str, place: Span, anywhere: bool) -> Iterator[Rewording]:
    start, end = (0, len(line)) if anywhere else (place.column - 1, place.column - 1 + place.length)
    # In a name, a gap stops where the name does.
    bounds = (start, end) if _GAP.search(synonym.guess) and synonym.table != "keywords" else (0, len(line))
    for match in _pattern(synonym.guess).finditer(line, *bounds):
        if match.start() < end and start < match.end():
            meant = match.expand(_GAP.sub(r"\\g<gap\1>", synonym.meant))
            typed = place._replace(column=match.start() + 1, length=len(match[0]))
            yield Rewording(typed, meant, line[: match.start()] + meant + line[match.end() :])


@cache
def _words_of(guess: str) -> frozenset[str]:
    return frozenset(_WORD.findall(fold(guess)))


def _pattern(guess: str) -> re.Pattern[str]:
    """A gap holds no colon, unless it is the last."""
    parts = [
        rf"(?P<gap{gap[1]}>[^\s:]{'.*' if guess.endswith(part) else '[^:]*?'})"
        if (gap := _GAP.fullmatch(part))
        else re.sub("[её]", "[её]", re.escape(part))
        for part in guess.split()
    ]
    return re.compile(r"(?<![\w-])" + r",?\s+".join(parts) + r"(?![\w-])", re.IGNORECASE)
