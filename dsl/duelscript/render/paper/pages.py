"""The book and the cards as HTML pages that need no other file."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from duelscript.i18n.languages import Language
from duelscript.render.html import fill
from duelscript.render.paper import faces, words
from duelscript.render.paper.blocks import Block, Heading
from duelscript.render.paper.descriptions import capitalised
from duelscript.render.paper.kit import Hand
from duelscript.render.paper.masters_sheet import MastersSheet
from duelscript.render.paper.tables import percent

_CHAPTER, _ENTRY = 2, 3  # Levels of headings.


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


def cards_page(title: str, hands: Sequence[Hand], language: Language, *, packed: bool, otherwise: str) -> str:
    """It says `otherwise` if there are no hands."""
    values = {"packed": packed, "otherwise": otherwise, "fights": faces.FIGHTS}
    return page_with_hands("cards.html", title, hands, language, **values)


def masters_page(sheet: MastersSheet, language: Language, *, packed: bool) -> str:
    rows = {"fighters": sheet.fighters(), "secrets": sheet.secrets(), "things": sheet.things()}
    return page_with_hands("masters-sheet.html", words("masters-sheet", language), (), language, packed=packed, **rows)


def page_with_hands(template: str, title: str, hands: Iterable[Hand], language: Language, **values: object) -> str:
    """The cards have boxes for one fight, unless there is a value `fights`."""
    values = {"fights": 1, **values}
    return _page(template, title, language, hands=hands, capitalised=capitalised, faces=faces, **values)


def _page(template: str, title: str, language: Language, **values: object) -> str:
    return fill(template, title=title, language=language, words=words, percent=percent, **values)
