"""The parts that a book is made of, and their form in BBCode and Markdown. All their texts are plain."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from duelscript.i18n.languages import Language
from duelscript.render.escaping import in_bbcode, in_markdown
from duelscript.render.paper import words
from duelscript.render.paper.tables import RollTable, Tier, percent


class Heading(NamedTuple):
    level: int
    text: str


class Paragraph(NamedTuple):
    """The `lead` is its first words, in bold."""

    text: str
    lead: str = ""
    slanted: bool = False


class Items(NamedTuple):
    items: tuple[Paragraph, ...]


Block: TypeAlias = Heading | Paragraph | Items | RollTable


def outcome_of(tier: Tier) -> str:
    return " — ".join(filter(None, (tier.effects, tier.text)))


def _without_tables(blocks: Iterable[Block], language: Language) -> Iterator[Heading | Paragraph | Items]:
    """Stock forums and chats have no tables, so each becomes a list."""
    for block in blocks:
        if not isinstance(block, RollTable):
            yield block
            continue
        cases = " / ".join(block.cases)
        yield Paragraph(words("roll-with-cases" if cases else "roll", language, dice=block.dice, cases=cases))
        yield Items(tuple(_as_item(tier, language) for tier in block.tiers))


def _as_item(tier: Tier, language: Language) -> Paragraph:
    chances = " / ".join(percent(chance, language) for chance in tier.chances)
    return Paragraph(f"({chances}) {outcome_of(tier)}" if chances else outcome_of(tier), tier.totals)


def bbcode(blocks: Iterable[Block], language: Language) -> str:
    written = []
    for block in _without_tables(blocks, language):
        match block:
            case Heading(level, text):
                written.append(f"\n[b]{in_bbcode(text.upper() if level < 3 else text)}[/b]")
            case Paragraph():
                written.append(_bbcode_paragraph(block))
            case Items(items):
                written.append("\n".join(["[list]", *(f"[*]{_bbcode_paragraph(item)}" for item in items), "[/list]"]))
    return "\n".join(written).lstrip("\n")


def _bbcode_paragraph(paragraph: Paragraph) -> str:
    lead, text = in_bbcode(paragraph.lead), in_bbcode(paragraph.text)
    return " ".join(filter(None, (lead and f"[b]{lead}[/b]", f"[i]{text}[/i]" if paragraph.slanted else text)))


def markdown(blocks: Iterable[Block], language: Language) -> str:
    written = []
    for block in _without_tables(blocks, language):
        match block:
            case Heading(level, text):
                written.append(f"{'#' * level} {in_markdown(text)}")
            case Paragraph():
                written.append(_markdown_paragraph(block))
            case Items(items):
                written.append("\n".join(f"- {_markdown_paragraph(item)}" for item in items))
    return "\n\n".join(written)


def _markdown_paragraph(paragraph: Paragraph) -> str:
    lead, text = in_markdown(paragraph.lead), in_markdown(paragraph.text)
    return " ".join(filter(None, (lead and f"**{lead}**", f"*{text}*" if paragraph.slanted and text else text)))
