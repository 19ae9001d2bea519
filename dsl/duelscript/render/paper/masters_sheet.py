"""The master's sheet: what each fighter holds, who knows each secret, and where each of the game's own things is."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from duelscript.model.sheets import FOUND, NOTES
from duelscript.model.system import Entry, Fighter
from duelscript.render.paper import words
from duelscript.render.paper.descriptions import Description, capitalised
from duelscript.render.paper.faces import as_text, is_for_ticking
from duelscript.render.paper.kit import Kit


class Held(NamedTuple):
    """A card that `is_own` came with no bundled system, so its name may not tell what it is."""

    card: Description
    copies: int
    is_own: bool


class FighterRow(NamedTuple):
    """`hand` has each kind's cards. `secrets` are what the fighter's own paper leaves out."""

    sheet: Description
    hand: dict[str, list[Held]]
    secrets: list[str]
    notes: str | None


class EntryRow(NamedTuple):
    """`knowers` is None if the entry is no secret."""

    card: Description
    holders: list[str]
    knowers: list[str] | None
    notes: str | None


class MastersSheet:
    """A secret is an entry of a kind that a secret trait can hold. Whoever is dealt its card knows it."""

    def __init__(self, kit: Kit) -> None:
        self._kit, self._described, self._language = kit, kit.described, kit.language
        self._secret_kinds = kit.described.secret_kinds()
        self._kept = {fighter: kit.kept_secret(fighter) for fighter in kit.dealt}
        self._held = {fighter: kit.about(fighter).held(fighter) for fighter in kit.dealt}

    def fighters(self) -> list[FighterRow]:
        return [self._fighter(fighter) for fighter in self._kit.system.fighters.values()]

    def secrets(self) -> list[EntryRow]:
        in_play = {*self._kit.own}.union(*self._kept.values(), *self._kit.dealt.values())
        secrets = (entry for entry in self._kit.system.entries if entry in in_play and self._is_secret(entry))
        holdings = {fighter: [*kept, *self._held[fighter]] for fighter, kept in self._kept.items()}
        return [self._entry(entry, holdings, self._who(entry, self._kit.dealt)) for entry in secrets]

    def things(self) -> list[EntryRow]:
        return [self._entry(entry, self._kit.dealt, None) for entry in self._kit.own if not self._is_secret(entry)]

    def _is_secret(self, entry: Entry) -> bool:
        return entry.kind in self._secret_kinds

    def _fighter(self, fighter: Fighter) -> FighterRow:
        base, hand = fighter.base, dict[str, list[Held]]()
        for entry, count in Counter(self._kit.dealt[base]).items():
            if entry in self._held[base] or not self._is_secret(entry):
                card = self._kit.about(base).card(entry, base)
                hand.setdefault(capitalised(card.kind or ""), []).append(Held(card, count, entry in self._kit.own))
        sheet = self._kit.about(base).sheet(base, lists_cards=False)
        sheet = sheet._replace(lines=as_text(sheet.lines))
        return FighterRow(sheet, hand, list(self._secrets_of(base)), self._notes(fighter))

    def _secrets_of(self, fighter: int) -> Iterator[str]:
        kept, dealt = self._kept[fighter], self._kit.dealt[fighter]
        for trait, value in self._kit.about(fighter).secrets_of(fighter):
            yield self._described.line(trait.label, value, trait.type)
        unknown = [entry for entry in kept if entry not in dealt]
        learned = [one for one in dealt if self._is_secret(one) and one not in (*kept, *self._held[fighter])]
        for key, entries in (("does-not-know", unknown), ("also-knows", learned)):
            if entries:
                yield words(key, self._language, names=[entry.label for entry in entries])

    def _entry(self, entry: Entry, holdings: dict[int, list[Entry]], knowers: list[str] | None) -> EntryRow:
        card = self._described.card(entry, None)
        card = card._replace(lines=as_text(line for line in card.lines if not is_for_ticking(line)))
        return EntryRow(card, self._who(entry, holdings), knowers, self._notes(entry))

    def _who(self, entry: Entry, holdings: dict[int, list[Entry]]) -> list[str]:
        fighters = self._kit.system.fighters.values()
        return [one.label.word(self._language) for one in fighters if entry in holdings[one.base]]

    def _notes(self, owner: Fighter | Entry) -> str | None:
        texts = {label: text.word(self._language) for label, text in owner.remarks.items()}
        place = [f"{capitalised(FOUND.word(self._language))}: {texts[FOUND]}"] if FOUND in texts else []
        return "; ".join([*place, *([texts[NOTES]] if NOTES in texts else [])]) or None
