"""The book and the cards as HTML pages that need no other file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from duelscript.i18n.languages import Language
from duelscript.render.escaping import one_line
from duelscript.render.html import fill
from duelscript.render.paper import words
from duelscript.render.paper.blocks import Block, Heading
from duelscript.render.paper.descriptions import Description, capitalised
from duelscript.render.paper.tables import percent

_BOXES = re.compile(r"([☐☒])(?:×(\d{1,2})(?!\d))?")
_CHAPTER, _ENTRY = 2, 3  # Levels of headings.


class Hand(NamedTuple):
    """One fighter's sheet and cards. Cards that are nobody's have no sheet."""

    sheet: Description | None
    cards: Sequence[Description]


def book_page(title: str, blocks: Iterable[Block], language: Language) -> str:
    """Each heading starts a section. An entry's is an article, so that a page never breaks inside one."""
    sections: list[list[tuple[int, Block]]] = []
    chapters = []
    for position, block in enumerate(blocks):
        if isinstance(block, Heading) or not sections:
            sections.append([])
        sections[-1].append((position, block))
        if isinstance(block, Heading) and block.level == _CHAPTER:
            chapters.append((position, block.text))
    runs = groupby(sections, lambda section: isinstance(first := section[0][1], Heading) and first.level == _ENTRY)
    return _page("book.html", title, language, runs=runs, chapters=chapters)


def cards_page(title: str, hands: Iterable[Hand], language: Language) -> str:
    return page_with_hands("cards.html", title, hands, language)


def page_with_hands(template: str, title: str, hands: Iterable[Hand], language: Language, **values: object) -> str:
    return _page(template, title, language, hands=hands, capitalised=capitalised, with_boxes=_with_boxes, **values)


def _page(template: str, title: str, language: Language, **values: object) -> str:
    return fill(template, title=title, language=language, words=words, percent=percent, **values)


def _with_boxes(line: str) -> Iterator[tuple[str, str, int]]:
    """Each stretch of text, with the box that follows it and how many times to draw that."""
    *parts, last = _BOXES.split(one_line(line))
    for text, box, count in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        yield text, box, int(count or 1)
    yield last, "", 0
