"""What is printed about an entry or a fighter: the lines that its rules `say`, then the fields that they omit."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from duelscript.engine.describing import Describer
from duelscript.engine.reading import Readings
from duelscript.i18n.languages import Language
from duelscript.model.labels import Label
from duelscript.model.sheets import PLAYER, TEAM
from duelscript.model.showing import words
from duelscript.model.system import Entry, Kind, Trait
from duelscript.model.types import Condition, EntryOf, ListOf, Primitive, Type, definite
from duelscript.pipeline import CompiledGame
from duelscript.render.paper.rows import Rows
from duelscript.render.paper.tables import RollTable, RollTables, table_fields

_TEXT = "text"
_SHOWN = (PLAYER, TEAM)  # The remarks that a player may see.


class Description(NamedTuple):
    """`text` is the author's own, from the field of that name. A sheet has no `kind`."""

    name: str
    kind: str | None
    text: str | None
    lines: tuple[str, ...]
    tables: tuple[RollTable, ...] = ()


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def item_of(type_: Type) -> Type:
    """The type of a list's items, or of a value that is no list."""
    type_ = definite(type_)
    return type_.item if isinstance(type_, ListOf) else type_


class Descriptions:
    def __init__(self, compiled: CompiledGame, describer: Describer, language: Language, *, secrets: bool) -> None:
        self._describer, self._system, self._language = describer, describer.system, language
        self._rows = Rows(compiled, describer, language, secrets=secrets)
        self._tables = RollTables(self._system, self._rows, language)
        readings, events = Readings(self._system), self._system.built_in
        self._traits_spoken_of = readings.named_in(events["sheet is described"])
        self._fields_spoken_of = readings.fields_named_in(events["entry is described"])

    def entry(self, entry: Entry, holder: int | None = None) -> Description:
        """With a holder, the tables have the dice as that fighter rolls them."""
        values, language = self._system.fields_of(entry), self._language
        lines = (*self._said("entry is described", None, entry.index), *self._field_lines(entry, values))
        text = values.get(_TEXT)
        as_rolled = (lambda dice: dice) if holder is None else partial(self._describer.as_rolled_by, holder)
        tables = tuple(self._tables.of(entry, as_rolled))
        return Description(
            entry.label.word(language), entry.kind.label.word(language), text and text.word(language), lines, tables
        )

    def card(self, entry: Entry, holder: int | None) -> Description:
        """The entry, with its dice as the holder rolls them, and the lines that only a card has."""
        card = self.entry(entry, holder)
        return card._replace(lines=(*card.lines, *self._said("card is described", holder, entry.index, holder)))

    def sheet(self, fighter: int, *, lists_cards: bool = True) -> Description:
        """Without `lists_cards` it omits the traits whose entries are all among the fighter's cards."""
        unsaid = [(trait, value) for trait, value in self._own(fighter) if trait not in self._traits_spoken_of]
        if not lists_cards:
            hand = set(self.hand(fighter))
            unsaid = [one for one in unsaid if not (held := self.entries_in([one])) or not hand.issuperset(held)]
        lines = [self.line(trait.label, value, trait.type) for trait, value in unsaid]
        text = self._system.traits.get(_TEXT)
        about = self._describer.read(fighter, text) if text and text.internal else None
        declared, language = self._system.fighters[fighter], self._language
        remarks = [self.line(one, declared.remarks[one], Primitive.TEXT) for one in _SHOWN if one in declared.remarks]
        said = self._said("sheet is described", fighter, fighter)
        name = declared.label.word(language)
        return Description(name, None, about and about.word(language), (*remarks, *said, *lines))

    def hand(self, fighter: int) -> list[Entry]:
        """The entries that the fighter gets cards for."""
        dealt = self._describer.given_by("cards are dealt", fighter, tuple(one.index for one in self.held(fighter)))
        return [self._system.entries[index] for index in dealt]

    def held(self, fighter: int) -> list[Entry]:
        """The entries in the fighter's lasting traits, but for secret ones."""
        return self.entries_in([(trait, value) for trait, value in self._own(fighter) if trait.lifetime == "campaign"])

    def entries_in(self, traits: list[tuple[Trait, Any]]) -> list[Entry]:
        values = (value for trait, value in traits if isinstance(item_of(trait.type), EntryOf))
        lists = (value if isinstance(value, tuple) else (value,) for value in values)
        return [self._system.entries[index] for indexes in lists for index in indexes]

    def secrets_of(self, fighter: int) -> list[tuple[Trait, Any]]:
        """The fighter's stored traits that only the master sees, and that have a value."""
        return self._filled(fighter, [one for one in self._secret_traits() if not one.derived])

    def secret_kinds(self) -> set[Kind]:
        """Those whose entries a secret trait can hold."""
        items = (item_of(trait.type) for trait in self._secret_traits())
        return {kind for item in items if isinstance(item, EntryOf) for kind in item.concrete}

    def _secret_traits(self) -> list[Trait]:
        return [trait for trait in self._system.traits.values() if trait.visibility == "secret"]

    def _own(self, fighter: int) -> list[tuple[Trait, Any]]:
        """The traits of a sheet that the fighter knows, and that have a value."""
        known = [one for one in self._system.traits.values() if one.on_sheet and one.visibility != "secret"]
        return self._filled(fighter, known)

    def _filled(self, fighter: int, traits: list[Trait]) -> list[tuple[Trait, Any]]:
        values = [(trait, self._describer.read(fighter, trait)) for trait in traits if not trait.internal]
        return [(trait, value) for trait, value in values if value not in (None, ()) and value is not False]

    def _said(self, event: str, reader: int | None, *arguments: Any) -> list[str]:
        said = self._describer.said_in(event, *arguments)
        return [self._rows.line(line.text) for line in said if line.readers is None or reader in line.readers]

    def _field_lines(self, entry: Entry, values: dict[str, Any]) -> Iterator[str]:
        tables = {name: dice for name, dice in table_fields(entry).items() if values[name]}
        elsewhere = {_TEXT, *tables, *tables.values(), *self._fields_spoken_of}
        for name, field in entry.kind.fields.items():
            value = values[name]
            blank = value in (None, ()) or (value is False and name not in entry.given)
            if name not in elsewhere and not blank:
                yield self.line(field.label, value, field.type)

    def line(self, label: Label, value: Any, type_: Type) -> str:
        name = capitalised(label.word(self._language))
        if definite(type_) is Primitive.FLAG and value:
            return name
        if definite(type_) in (Primitive.ROW, Primitive.EFFECTS):
            return f"{name}: {self._rows.sentence(self._system.rows[value])}"
        if isinstance(definite(type_), Condition):
            return f"{name}: {self._rows.condition(value)}"
        return f"{name}: {words(self._system, value, type_, self._language)}"
