"""A game's rulebook and cards as pages, and its entries' tables as data."""

from duelscript.api.events import Reader
from duelscript.api.game import Game, Story
from duelscript.api.loading import compiled_of
from duelscript.diagnostics import error_boundary
from duelscript.engine.describing import Describer
from duelscript.i18n.languages import languages
from duelscript.render.html import fill
from duelscript.render.paper import blocks, words
from duelscript.render.paper.book import Book
from duelscript.render.paper.kit import Hand, Kit
from duelscript.render.paper.masters_sheet import MastersSheet
from duelscript.render.paper.pages import book_page, cards_page, masters_page
from duelscript.render.paper.rows import Rows
from duelscript.render.paper.summary import Summary
from duelscript.render.paper.tables import RollTable, RollTables

BOOK_FORMATS = ("html", "markdown", "bbcode")


def tables(game: Game, lang: str) -> list[RollTable]:
    """The table of every entry that has one, in the order declared."""
    compiled, language = compiled_of(game), languages()[lang]
    with error_boundary(game.language):
        rows = Rows(compiled, Describer(compiled.narrated, compiled.start), language, secrets=True)
        made = RollTables(compiled.system, rows, language)
        return [table for entry in compiled.system.entries for table in made.of(entry)]


def book(game: Game, lang: str, format_: str = "html", reader: str | Reader = Reader.PLAYERS) -> str:
    language = languages()[lang]
    with error_boundary(game.language):
        written = Book(compiled_of(game), language, for_master=reader is Reader.MASTER)
        if format_ == "html":
            return book_page(written.title, written.blocks(), language)
        return {"markdown": blocks.markdown, "bbcode": blocks.bbcode}[format_](written.blocks(), language)


def summary(game: Game, lang: str, format_: str = "html") -> str:
    """The main rules, for players, on one A4 page."""
    language = languages()[lang]
    with error_boundary(game.language):
        short = Summary(compiled_of(game), language)
        if format_ == "html":
            return fill("summary.html", title=short.title, language=language, size=short.size, blocks=[*short.blocks()])
        return {"markdown": blocks.markdown, "bbcode": blocks.bbcode}[format_](short.blocks(), language)


def cards(game: Game, lang: str, fighter: str | None = None, seed: str | None = None) -> str:
    """Everyone's sheet and cards, or one fighter's, as things stand after the file's story."""
    return cards_after(game.run(seed), lang, fighter)


def cards_after(story: Story, lang: str, fighter: str | None = None, *, packed: bool = False) -> str:
    language, hands = languages()[lang], hands_after(story, lang, fighter)
    name = hands[0].sheet.name if fighter is not None and hands[0].sheet else None
    title = words("cards-of" if name else "cards", language, name=name)
    return cards_page(title, hands, language, packed=packed, otherwise=words("no-cards", language))


def hands_after(story: Story, lang: str, fighter: str | None = None) -> list[Hand]:
    with error_boundary(story._compiled.language):
        kit = Kit(story, languages()[lang])
        return kit.hands() if fighter is None else [kit.hand_of(fighter)]


def loot_after(story: Story, lang: str, *, packed: bool = False) -> str:
    """The cards that nobody is dealt."""
    language = languages()[lang]
    with error_boundary(story._compiled.language):
        loot = Kit(story, language).loot()
    return cards_page(words("loot", language), loot, language, packed=packed, otherwise=words("no-loot", language))


def masters_sheet_after(story: Story, lang: str, *, packed: bool = False) -> str:
    language = languages()[lang]
    with error_boundary(story._compiled.language):
        return masters_page(MastersSheet(Kit(story, language, secrets=True)), language, packed=packed)
