"""The pages of the Print pane."""

from collections.abc import Callable, Mapping

from duelscript.render.paper import documents
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.uses import whole_table
from duelscript.web.service.viewing import sound_fight


def _book(ask: Ask) -> str:
    with whole_table(ask) as table:
        return documents.book(table.game, ask.lang)


def _cards(ask: Ask) -> str:
    with whole_table(ask) as table:
        sound_fight(table)
        return documents.cards_after(table.story, ask.lang, ask.text("owner", "") or None)


DOCUMENTS: Mapping[str, Callable[[Ask], str]] = {"book": _book, "cards": _cards}


def paper(ask: Ask) -> Answer:
    """A whole document, for a frame that may run nothing."""
    return {"html": DOCUMENTS[ask.one_of("document", DOCUMENTS)](ask)}


QUESTIONS = {"paper": paper}
