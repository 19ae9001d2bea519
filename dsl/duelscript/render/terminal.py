"""Writes logs and diagnostics for a terminal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from duelscript import Diagnostic
from duelscript.i18n.languages import languages
from duelscript.render import words
from duelscript.render.account import LogLine
from duelscript.render.layout import styled, width
from duelscript.render.markup import plain_text

_LOOKS = {
    "title": ("bold",),
    "heading": ("blue", "bold"),
    "play": ("bold",),
    "master": ("magenta",),
    "roll": ("cyan",),
    "note": ("yellow",),
    "clause": ("dim",),
    "secret": ("dim",),
    "verdict": ("green", "bold"),
    "waiting": ("yellow", "bold"),
}
_WIDEST_QUOTE = 160
_MOST_ALIKE, _SHOWN_OF_MANY = 20, 10


def log_text(lines: Iterable[LogLine]) -> str:
    return plain_text([line[:2] for line in lines], _painted)


def _painted(style: str, text: str) -> str:
    return styled(text, *_LOOKS.get(style, ()))


def diagnostic_texts(diagnostics: Sequence[Diagnostic], lang: str) -> Iterator[str]:
    """Where a file has very many with one code, the first are shown, and the others are counted at the end."""
    alike: defaultdict[tuple[str | None, str, str], list[Diagnostic]] = defaultdict(list)
    for found in diagnostics:
        alike[found.file, found.severity, found.code].append(found)
    counted = [group[_SHOWN_OF_MANY:] for group in alike.values() if len(group) > _MOST_ALIKE]
    left_out = {id(found) for group in counted for found in group}
    yield from (diagnostic_text(found, lang) for found in diagnostics if id(found) not in left_out)
    for group in counted:
        first = group[0]
        place = f"{styled(first.place.word(languages()[lang]), 'bold')}: " if first.place else ""
        yield f"{place}{words(f'more-{first.severity}s', lang, count=len(group))} [{first.code}]"


def diagnostic_text(found: Diagnostic, lang: str) -> str:
    """The place and the cause, then the line with a caret under the place."""
    colour = "red" if found.severity == "error" else "yellow"
    heading = f"{styled(words(found.severity, lang), colour, 'bold')}: {found.message(lang)} [{found.code}]"
    place = found.place
    if place is None:
        return heading
    heading = f"{styled(place.word(languages()[lang]), 'bold')}: {heading}"
    if not place.line_text.strip():
        return heading
    start = max(0, place.column - 1 - _WIDEST_QUOTE // 2) if len(place.line_text) > _WIDEST_QUOTE else 0
    line, column = place.line_text[start : start + _WIDEST_QUOTE].replace("\t", " "), place.column - 1 - start
    caret = " " * width(line[:column]) + "^" * max(1, width(line[column : column + place.length]))
    return f"{heading}\n    {line}\n    {styled(caret, colour)}"
