"""The pages of the Print pane."""

from collections.abc import Callable, Mapping
from functools import partial

from duelscript import Reader
from duelscript.render.paper import documents
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.uses import whole_table
from duelscript.web.service.viewing import sound_fight


def _book(reader: Reader, ask: Ask) -> str:
    with whole_table(ask) as table:
        return documents.book(table.game, ask.lang, reader=reader)


def _summary(ask: Ask) -> str:
    with whole_table(ask) as table:
        return documents.summary(table.game, ask.lang)


def _kit(page: Callable[..., str], ask: Ask, **chosen: object) -> str:
    with whole_table(ask) as table:
        sound_fight(table)
        return page(table.story, ask.lang, packed=ask.fields.get("packed") is True, **chosen)


def _cards(ask: Ask) -> str:
    return _kit(documents.cards_after, ask, fighter=ask.text("owner", "") or None)


DOCUMENTS: Mapping[str, Callable[[Ask], str]] = {
    "book": partial(_book, Reader.PLAYERS),
    "masters-book": partial(_book, Reader.MASTER),
    "rules-in-short": _summary,
    "cards": _cards,
    "loot": partial(_kit, documents.loot_after),
    "masters-sheet": partial(_kit, documents.masters_sheet_after),
}


def paper(ask: Ask) -> Answer:
    """A whole document, for a frame that may run nothing."""
    return {"html": DOCUMENTS[ask.one_of("document", DOCUMENTS)](ask)}


QUESTIONS = {"paper": paper}
