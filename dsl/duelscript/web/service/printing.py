"""The pages of the Print pane."""

from collections.abc import Callable, Mapping
from functools import partial

from duelscript import Reader
from duelscript.render.paper import documents, unworded
from duelscript.web.service.asking import Answer, Ask, mistakes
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
_WARNINGS = {
    "book": [unworded.in_house_rules, unworded.in_entries],
    "masters-book": [unworded.in_house_rules, unworded.in_entries],
    "rules-in-short": [unworded.in_house_rules],
}


def paper(ask: Ask) -> Answer:
    """A whole document, for a frame that may run nothing, and what it could not put in words."""
    document = ask.one_of("document", DOCUMENTS)
    html = DOCUMENTS[document](ask)
    with whole_table(ask) as table:
        found = [warning for warn in _WARNINGS.get(document, [unworded.in_entries]) for warning in warn(table.game)]
    return {"html": html, "warnings": mistakes(found, ask.site.folder, ask.lang)}


QUESTIONS = {"paper": paper}
