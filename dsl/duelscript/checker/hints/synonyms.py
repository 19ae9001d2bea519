"""Offers the language's own word for a near synonym, if checking the files again shows that it mends the line.

All the faulty lines try their next rewording at once, so the files are checked a few times at most.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from duelscript.checker.hints.rewording import Rewording, rewordings
from duelscript.diagnostics import Diagnostic, Source, Span, phrase
from duelscript.diagnostics.suggesting import MOST_GUESSED
from duelscript.syntax.keywords import keywords_at
from duelscript.syntax.lexer import tokenize

_UNREAD = {"unexpected-text", "unexpected-instead", "line-ends-early", "mistyped-keyword", "not-written-so"}
_UNREAD |= {"after-heading", "lost-indent"}
# The tables to try at each error about a name. A keyword that was not known as one runs into the name beside it.
_TABLES = {
    "unknown-name": ("names", "functions"),
    "unknown-member": ("members", "names"),
    "unknown-function": ("functions",),
    "unknown-type": ("types",),
    "unknown-tag": ("tags",),
    "unknown-setting": ("settings",),
    "wrong-setting": ("settings",),
    "unknown-event": ("events",),
    "unknown-unit": (),
    "unknown-declaration": (),
    "no-system": (),
}
# Errors that show that a line has been read.
_MISUSED = {"wrong-type", "operands-unfit", "cannot-set", "unknown-status", "unknown-question", "require-not-first"}
_SURER_HINTS = {"needs-module", "wrong-layout", "never-declined"}
_SHEETS_AND_STORIES = {"FIGHTER", "FIGHT", "TACTIC"}
_MOST_CHECKS = 8
_LONGEST_LINE = 240

Check = Callable[[Mapping[str, Source]], Sequence[Diagnostic]]


class _Trial(NamedTuple):
    """The rewordings that have been made of a line, and the error that the last is meant to mend."""

    steps: tuple[Rewording, ...]
    error: Diagnostic


@dataclass
class _Search:
    """The trials that are left for one faulty line, and the best so far."""

    error: Diagnostic
    place: Span
    trials: list[_Trial]
    best: tuple[Rewording, ...] = ()

    def judge(self, remaining: Diagnostic | None) -> None:
        """Takes the first trial, given the first error that the line had with it."""
        steps, error = self.trials.pop(0)
        if remaining is None:
            self.best, self.trials = steps, []
        elif _is_another_mistake(remaining, error, steps[-1]):
            self.best, self.trials = max(self.best, steps, key=len), _trials(remaining, steps) + self.trials
        elif error.code in _UNREAD and (remaining.code in _TABLES or _left_to_read(remaining) < _left_to_read(error)):
            self.trials[:0] = _trials(remaining, steps)
        elif error.code in _UNREAD and len(steps) == 1:
            self.trials += _trials(remaining, steps)

    def hinted(self) -> Diagnostic:
        hint = phrase("did-you-mean", name=self.best[0].meant)
        line = self.best[-1].line.strip()
        hints = (hint,) if line == self.best[0].meant else (hint, phrase("line-would-be", line=line))
        if self.error.code not in _UNREAD:
            return replace(self.error, hints=hints)
        typed = self.best[0].typed  # Where the reading stopped says nothing of the cause.
        return Diagnostic("error", "not-written-so", typed, {"text": typed.text}, hints)


def with_synonyms_offered(diagnostics: Sequence[Diagnostic], check_with: Check) -> Sequence[Diagnostic]:
    """`check_with` gives the diagnostics when the files of those names have those texts."""
    searches = [
        _Search(error, error.place, _trials(error))
        for error in _first_errors(diagnostics[:MOST_GUESSED]).values()
        if error.place and not any(hint.key in _SURER_HINTS for hint in error.hints)
    ]
    for _ in range(_MOST_CHECKS):
        going = [search for search in searches if search.trials]
        if not going:
            break
        errors = _first_errors(check_with(_reworded(going)))
        for search in going:
            search.judge(errors.get((search.error.file, search.error.line)))
    hinted = {id(search.error): search.hinted() for search in searches if search.best}
    return [hinted.get(id(found), found) for found in diagnostics]


def _first_errors(diagnostics: Sequence[Diagnostic]) -> dict[tuple[str | None, int | None], Diagnostic]:
    return {(found.file, found.line): found for found in reversed(diagnostics) if found.severity == "error"}


def _is_another_mistake(remaining: Diagnostic, mended: Diagnostic, step: Rewording) -> bool:
    """Whether it is a mistake that the author made, and not one that the step has made."""
    if remaining.code in _MISUSED:
        return mended.code in _UNREAD
    place, start = remaining.place, step.typed.column
    if place is None or remaining.code not in _TABLES:
        return False
    is_apart = place.column + place.length <= start or start + len(step.meant) <= place.column
    return is_apart and (mended.code in _UNREAD or mended.place is None or place.text != mended.place.text)


def _left_to_read(error: Diagnostic) -> int:
    return len(error.place.line_text) - error.place.column if error.place else 0


def _trials(error: Diagnostic, steps: tuple[Rewording, ...] = ()) -> list[_Trial]:
    place, unread = error.place, error.code in _UNREAD
    if place is None or len(place.line_text) > _LONGEST_LINE:
        return []
    if not (_is_an_authors(place) if unread else error.code in _TABLES):
        return []
    if error.code == "unknown-member":  # The guess may be the word before the dot, if that means something else here.
        place = place._replace(column=place.column - 2, length=place.length + 2)
    found = rewordings(place, (*_TABLES.get(error.code, ()), "keywords"), anywhere=unread)
    return [_Trial((*steps, one), error) for one in found]


def _is_an_authors(place: Span) -> bool:
    """False for a line inside an entry, a sheet, a tactic or a fight, where the small words are no keywords."""
    above = (tokenize(place.source, line) for line in range(place.line, 0, -1))
    heading = next((tokens for tokens in above if tokens and tokens[0].column == 1), None)
    if heading is None or heading[0].line == place.line:
        return True
    keywords = {keyword.name for keyword in keywords_at(heading, 0)}
    return bool(keywords) and (not keywords & _SHEETS_AND_STORIES or heading[-1].column == heading[0].end)


def _reworded(searches: Sequence[_Search]) -> dict[str, Source]:
    texts = {source.name: list(source.lines) for source in {search.place.source for search in searches}}
    for search in searches:
        texts[search.place.source.name][search.place.line - 1] = search.trials[0].steps[-1].line
    return {name: Source(name, tuple(lines)) for name, lines in texts.items()}
