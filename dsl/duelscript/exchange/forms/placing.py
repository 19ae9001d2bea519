"""Puts a declaration's lines into a file's text, or takes them out. The other lines stay byte for byte."""

import re
from collections.abc import Sequence

from duelscript.exchange.drafts import INDENT
from duelscript.exchange.forms.declarations import headings_in, lines_of, margin_of, owners_of
from duelscript.exchange.forms.editing import Line
from duelscript.model.system import Kind, System
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast import story

_LINE_END = re.compile(r"(\r\n|\r|\n)")


def indents_of(file: d.File) -> tuple[str, str]:
    """What stands before the file's headings, and what more before the lines under them."""
    headings = list(headings_in(file.source).values())
    margin = margin_of(headings[0].place.line_text) if headings else ""
    inner = (margin_of(one.children[0].place.line_text).removeprefix(margin) for one in headings if one.children)
    return margin, next(filter(None, inner), INDENT)


def replaced(text: str, file: d.File, numbers: range, lines: Sequence[Line]) -> str:
    """The text with these lines in place of those numbers. `file` is what the text was read as."""
    pieces = _LINE_END.split(text)
    old = list(zip(pieces[::2], [*pieces[1::2], ""], strict=True))
    usual = old[0][1] or "\n"

    def stored(line: Line) -> tuple[str, str]:
        if line.number is None:
            return line.text, usual
        raw, end = old[line.number - 1]
        return raw if line.text == file.source.lines[line.number - 1] else line.text, end

    new = [*old[: numbers.start - 1], *map(stored, lines), *old[numbers.stop - 1 :]] or [("", "")]
    return "".join(line + (end or usual) for line, end in new[:-1]) + new[-1][0]


def inserted(text: str, file: d.File, after: int, lines: Sequence[Line]) -> tuple[str, int]:
    """The text with the lines after that one, set off by empty lines, and the number of the first of them."""
    old = file.source.lines
    before = [Line("")] * bool(after and old[after - 1].strip())
    following = [Line("")] * (after == len(old) or bool(old[after].strip()))
    return replaced(text, file, range(after + 1, after + 1), [*before, *lines, *following]), after + len(before) + 1


def removed(text: str, file: d.File, numbers: range) -> str:
    """Takes one empty line too, if two would meet. A comment above may be about more than this, and stays."""
    old, first, last = file.source.lines, numbers[0], numbers[-1]
    between_empty = first > 1 and not old[first - 2].strip() and (last == len(old) or not old[last].strip())
    return replaced(text, file, range(first - between_empty, last + 1), [])


def place_for(system: System, file: d.File, kind: Kind | None) -> int:
    """The line after which a person would add one: the last of its kind, or of the entries, or before the fights."""
    headings, lines = headings_in(file.source), file.source.lines
    for owners in (owners_of(system, kind), system.entries if kind else ()):
        if here := [one.place.line for one in owners if one.place.source is file.source]:
            return lines_of(headings[max(here)])[-1]
    stops = (story.Fight, d.Fighter) if kind else (story.Fight,)
    first = next((item.place.line for item in file.items if isinstance(item.form, stops)), None)
    if first is None:
        return max((number for number, text in enumerate(lines, 1) if text.strip()), default=0)
    return max((lines_of(line)[-1] for number, line in headings.items() if number < first), default=0)


def home_for(system: System, files: Sequence[d.File], kind: Kind | None) -> d.File:
    """The file with the most of the kind, else with the most entries, else the rules that the last file uses.

    `files` are the user's own in the order loaded. A fighter goes into the last if no file has any.
    """
    for owners in (owners_of(system, kind), system.entries if kind else ()):
        counts = {at: sum(one.place.source is file.source for one in owners) for at, file in enumerate(files)}
        if any(counts.values()):
            return files[max(counts, key=lambda at: (counts[at], at))]
    rules = [file for file in files if kind and file.source.name.casefold().endswith(".rules")]
    return (rules or files)[-1]
