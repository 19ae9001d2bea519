"""Which field a column's heading names."""

import re

from duelscript.diagnostics import Mistake, Source
from duelscript.exchange.drafts import Members, is_table, member_named
from duelscript.exchange.records import field_for
from duelscript.exchange.spreadsheets import column_language, heading_key
from duelscript.exchange.writing import one_line
from duelscript.model.sheets import NOTES
from duelscript.model.system import Field, Trait
from duelscript.model.types import EntryOf, ListOf, Primitive, definite
from duelscript.syntax.lexer import Token, tokenize
from duelscript.syntax.parser import parse

_NUMBERED = re.compile(r"(.*?)\s*[0-9]+")


def member_headed(members: Members, heading: str) -> Field | Trait | None:
    """A table or a list may take several columns, with a number after its name. A table's may be headed by totals."""
    key = heading_key(heading)
    if found := member_named(members, field_for(heading)) or member_named(members, key):
        return found
    if column_language(heading, "notes"):
        return notes_among(members)
    if column_language(heading, "text") and (found := member_named(members, "text")):
        return found
    stem = numbered[1] if (numbered := _NUMBERED.fullmatch(key)) else key
    table = next(filter(is_table, members.values()), None)
    if table and (are_totals(heading) or stem in table.label.keys or column_language(stem, "rows")):
        return table
    lists = [one for one in members.values() if isinstance(definite(one.type), ListOf) and not is_table(one)]
    fitting = [one for one in lists if stem in one.label.keys] or [one for one in lists if stem in _item_keys(one)]
    return fitting[0] if len(fitting) == 1 else None


def _item_keys(member: Field | Trait) -> list[str]:
    """A kind may head the list of its entries."""
    match definite(member.type):
        case ListOf(EntryOf() as item):
            return [key for kind in item.kinds for key in kind.label.keys]
    return []


def notes_among(members: Members) -> Field | Trait | None:
    """The line for the master's notes, which the game itself has not declared."""
    lines = (member_named(members, name) for name in NOTES.names)
    return next((one for one in lines if one and not one.place and definite(one.type) is Primitive.TEXT), None)


def are_totals(text: str) -> bool:
    try:
        if not (tokens := tokens_of(f"{text.rstrip(':')}:")):  # A heading such as `#` reads as a comment.
            return False
        parse("row", tokens)
    except Mistake:
        return False
    return ":" not in text.rstrip(":")


def tokens_of(text: str) -> list[Token]:
    return tokenize(Source("", (one_line(text),)), 1)
