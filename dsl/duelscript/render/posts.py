"""Turns a log into posts that are ready to paste, split between turns where one would be too long."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby
from typing import TypeAlias

from duelscript.render.account import LogLine
from duelscript.render.markup import Writer

Fits: TypeAlias = Callable[[Sequence[LogLine]], bool]

_NOT_SPACE = re.compile(r"\S")


class TooShort(ValueError):
    """The limit leaves no room for text beside a post's number and markup."""


def posts(lines: Sequence[LogLine], write: Writer, max_length: int | None = None) -> list[str]:
    """One post, or if that is too long, numbered posts. Only a turn that is too long by itself is split inside."""
    whole = write([line[:2] for line in lines])
    if max_length is None or _length(whole) <= max_length:
        return [whole]
    most = 10 ** len(str(_length(whole) // max_length)) - 1  # Room is kept for a number with this many digits.
    while len(parts := _packed(lines, partial(_fits, write, max_length, most))) > most:
        most = most * 10 + 9
    return [_numbered(write, number, len(parts), part) for number, part in enumerate(parts, 1)]


def _length(text: str) -> int:
    """As chats count it, where an emoji may be two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _numbered(write: Writer, number: int, count: int, lines: Sequence[LogLine]) -> str:
    return write([("part", f"({number}/{count})"), *(line[:2] for line in lines)])


def _fits(write: Writer, max_length: int, most_posts: int, lines: Sequence[LogLine]) -> bool:
    return _length(_numbered(write, most_posts, most_posts, lines)) <= max_length


def _packed(lines: Sequence[LogLine], fits: Fits) -> list[list[LogLine]]:
    """As many whole turns in each post as fit."""
    pieces: list[list[LogLine]] = []
    for turn in _turns(lines):
        pieces += [turn] if fits(turn) else [[part] for line in turn for part in _broken(line, fits)]

    def post(start: int, count: int) -> list[LogLine]:
        return list(chain.from_iterable(pieces[start : start + count]))

    def fitting(start: int) -> int:
        return _most(lambda count: fits(post(start, count)), len(pieces) - start)

    parts, start = [], 0
    while start < len(pieces):
        count = max(fitting(start), 1)
        parts.append(post(start, count))
        start += count
    return parts


def _most(fits: Callable[[int], bool], limit: int, guess: int = 1) -> int:
    """The largest count up to `limit` that fits, or 0, by exponential search from a guess."""
    low, high, stride = 0, limit + 1, 1
    trial = max(min(guess, limit), 1)
    while low < trial < high:
        low, high, trial = (trial, high, trial + stride) if fits(trial) else (low, trial, trial - stride)
        stride *= 2
    return low + bisect_left(range(low + 1, high), True, key=lambda count: not fits(count))


def _turns(lines: Sequence[LogLine]) -> Iterator[list[LogLine]]:
    """Headings go with the turn under them."""
    turn: list[LogLine] = []
    for _, more in groupby(lines, lambda line: line.turn):
        turn += more
        if turn[-1].style not in ("title", "heading"):
            yield turn
            turn = []
    if turn:
        yield turn


def _broken(line: LogLine, fits: Fits) -> Iterator[LogLine]:
    """The line in pieces that each fit in a post, broken at spaces where it has any."""
    text, start, room = line.text, 0, 1

    def start_fits(length: int) -> bool:
        return fits([line._replace(text=text[start : start + length])])

    while (room := _most(start_fits, len(text) - start, room)) < len(text) - start:
        if room < 1:
            raise TooShort
        space = text.rfind(" ", start, start + room + 1)
        cut = space if space > start else start + room
        yield line._replace(text=text[start:cut])
        word = _NOT_SPACE.search(text, cut)
        start = word.start() if word else len(text)
    if not start_fits(room):
        raise TooShort
    yield line._replace(text=text[start:])
