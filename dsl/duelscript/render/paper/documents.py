"""A game's rulebook and cards as pages, and its entries' tables as data."""

from duelscript.api.events import Reader, fighter_named
from duelscript.api.game import Game, Story
from duelscript.api.loading import compiled_of
from duelscript.diagnostics import error_boundary
from duelscript.engine.describing import Describer
from duelscript.i18n.languages import languages
from duelscript.model import story as m
from duelscript.render.paper import blocks, words
from duelscript.render.paper.book import Book
from duelscript.render.paper.descriptions import Descriptions
from duelscript.render.paper.pages import Hand, book_page, cards_page
from duelscript.render.paper.rows import Rows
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


def cards(game: Game, lang: str, fighter: str | None = None, seed: str | None = None) -> str:
    """Everyone's sheet and cards, or one fighter's, as things stand after the file's story."""
    return cards_after(game.run(seed), lang, fighter)


def cards_after(story: Story, lang: str, fighter: str | None = None) -> str:
    compiled, language, hands = story._compiled, languages()[lang], hands_after(story, lang, fighter)
    name = None if fighter is None else compiled.system.fighters[fighter_named(compiled, fighter)].label
    return cards_page(words("cards-of" if name else "cards", language, name=name), hands, language)


def hands_after(story: Story, lang: str, fighter: str | None = None) -> list[Hand]:
    """With no fighters in the game, there is a card for each entry."""
    compiled, language = story._compiled, languages()[lang]
    rules = compiled.system
    holders = list(rules.fighters) if fighter is None else [fighter_named(compiled, fighter)]
    with error_boundary(compiled.language):
        described = Descriptions(compiled, _after(story), language, secrets=not holders)
        hands = [
            Hand(described.sheet(holder), [described.card(entry, holder) for entry in described.hand(holder)])
            for holder in holders
        ]
        if not holders and rules.entries:
            hands = [Hand(None, [described.card(entry, None) for entry in rules.entries])]
    return hands


def _after(story: Story) -> Describer:
    """In the fight that the story ends in, if that is still going on, and else ready for the next."""
    compiled, transcript = story._compiled, story._transcript
    if transcript.outcomes and transcript.outcomes[-1].pause and isinstance(compiled.story.parts[-1], m.Fight):
        return Describer(compiled.narrated, transcript.outcomes[-1].state)
    describer = Describer(compiled.narrated, transcript.state)
    describer.leave_the_fight()
    return describer
