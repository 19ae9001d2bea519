"""How a card is laid out: the signs in its lines that are drawn, and the room that it needs."""

import re
from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from duelscript.render.escaping import one_line
from duelscript.render.paper.descriptions import Description

FIGHTS = 6  # How many fights a printed card has boxes for.

_BANDS = {"▰": "dark", "▱": "light"}
_BOX = r"([☐☒])(?:×(\d{1,2})(?!\d))?"
_BOXES = re.compile(rf"(?P<boxes>(?:{_BOX})+)(?P<again>↻)?")

# About how many letters go on a line of a card, and how many lines make it too tall for one column, and for a page.
_LETTERS, _TALL, _PAGE = 30, 36, 140


class Band(NamedTuple):
    """The strip at the top of a card. Its `look` is `dark` or `light`."""

    look: str
    mark: str


class Stretch(NamedTuple):
    """Text, and the boxes after it, as one character each. Boxes `for_each_fight` are repeated on paper."""

    text: str
    boxes: str = ""
    for_each_fight: bool = False


def band_of(card: Description) -> Band | None:
    """The last line that asks for one counts, so that a house rule can change it."""
    asked = [Band(_BANDS[line[0]], line[1:].strip()) for line in card.lines if _is_a_band(line)]
    return asked[-1] if asked else None


def lines_of(card: Description) -> list[str]:
    return [line for line in card.lines if not _is_a_band(line)]


def _is_a_band(line: str) -> bool:
    """The sign stands alone: a gauge such as ▰▰▱ is text."""
    return line[:2].rstrip() in _BANDS


def is_for_ticking(line: str) -> bool:
    return bool(_BOXES.match(line))


def stretches(line: str) -> Iterator[Stretch]:
    line, start = one_line(line), 0
    for found in _BOXES.finditer(line):
        boxes = "".join(box * int(count or 1) for box, count in re.findall(_BOX, found["boxes"]))
        yield Stretch(line[start : found.start()], boxes, bool(found["again"]))
        start = found.end()
    yield Stretch(line[start:])


def as_text(lines: Iterable[str]) -> tuple[str, ...]:
    """Where nothing is drawn, boxes are written out for one fight, and a line of boxes alone is left out."""
    parted = (list(stretches(line)) for line in lines)
    worded = (parts for parts in parted if any(part.text.strip() for part in parts))
    return tuple("".join(part.text + part.boxes for part in parts) for parts in worded)


def size_of(card: Description) -> str:
    """A `long` card is as wide as the page, and a `huge` one is in small print too, so that neither outgrows a page."""
    rows = [f"{tier.totals} {tier.effects} {tier.text or ''} 100%" for table in card.tables for tier in table.tiers]
    height = sum(ceil(len(text) / _LETTERS) for text in (card.name, card.text or "", *card.lines, *rows))
    return "huge" if height > _PAGE else "long" if height > _TALL else "usual"
