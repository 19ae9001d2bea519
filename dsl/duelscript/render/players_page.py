"""A story as one player, or all of them, may know it, in a page that has no script and needs no other file."""

from collections.abc import Sequence
from typing import NamedTuple

from duelscript.api.events import Reader
from duelscript.api.game import Story
from duelscript.i18n.languages import languages
from duelscript.render import words
from duelscript.render.account import account
from duelscript.render.paper import documents
from duelscript.render.paper.pages import page_with_hands


class Sheet(NamedTuple):
    """A fighter's name, with each trait and its value as the reader may know them."""

    name: str
    traits: Sequence[tuple[str, str]]


def players_page(story: Story, lang: str, reader: str | Reader, sheets: Sequence[Sheet]) -> str:
    """The log is that of `run --as`, and a fighter's hand that of `cards`."""
    hands = documents.hands_after(story, lang, reader) if isinstance(reader, str) else []
    name = next((hand.sheet.name for hand in hands if hand.sheet), None)
    return page_with_hands(
        "player.html",
        words("copy-of-fighter", lang, name=name) if name else words("copy-of-players", lang),
        hands,
        languages()[lang],
        lines=list(account(story.fights, story.events(), lang, reader, choices=reader is not Reader.PLAYERS)),
        sheets=[sheet for sheet in sheets if sheet.traits],
        headings={part: words(f"copy-{part}", lang) for part in ("log", "fighters", "hand", "latest")},
    )
