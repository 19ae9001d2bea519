"""Who gets which cards after a story, and which cards are left over."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import takewhile
from typing import NamedTuple

from duelscript.api.events import fighter_named
from duelscript.api.game import Story
from duelscript.engine.describing import Describer
from duelscript.i18n.languages import Language
from duelscript.model import slots
from duelscript.model import story as m
from duelscript.model.sheets import FOUND
from duelscript.model.system import Entry
from duelscript.render.paper import words
from duelscript.render.paper.descriptions import Description, Descriptions
from duelscript.render.paper.discoveries import Discoveries
from duelscript.session.open_fights import open_fights
from duelscript.session.records import Outcome


class Hand(NamedTuple):
    """One fighter's sheet and cards. Cards that are nobody's have no sheet."""

    sheet: Description | None
    cards: Sequence[Description]


class Kit:
    """Without `secrets`, all that it describes may be handed to a player."""

    def __init__(self, story: Story, language: Language, *, secrets: bool = False) -> None:
        self._compiled, self.system, self.language = story._compiled, story._compiled.system, language
        describing = partial(Descriptions, self._compiled, language=language, secrets=secrets)
        resting = Describer(self._compiled.narrated, story._transcript.state)
        resting.leave_the_fight()
        self.described = describing(resting)
        self._in_fights: dict[int, Descriptions] = {}
        for outcome in _going_on(story):
            in_fight = describing(Describer(self._compiled.narrated, outcome.state))
            self._in_fights |= dict.fromkeys(outcome.state[slots.LINE_UP], in_fight)

    def about(self, fighter: int) -> Descriptions:
        """In the fight that they are in as the story ends, and else ready for the next."""
        return self._in_fights.get(fighter, self.described)

    @cached_property
    def dealt(self) -> dict[int, list[Entry]]:
        """The entries that each fighter gets cards for."""
        return {fighter: self._deal(fighter) for fighter in self.system.fighters}

    @cached_property
    def own(self) -> list[Entry]:
        """The entries that came with no bundled system."""
        return [entry for entry in self.system.entries if entry.place.source not in self._compiled.loaded.in_systems]

    def kept_secret(self, fighter: int) -> list[Entry]:
        """The entries in the fighter's secret traits."""
        return self.described.entries_in(self.about(fighter).secrets_of(fighter))

    def hand_of(self, name: str) -> Hand:
        fighter = fighter_named(self._compiled, name)
        return self._hand(fighter, self._deal(fighter))

    def hands(self) -> list[Hand]:
        """With no fighters, the cards are the file's own; failing that, those of the files that it uses."""
        if self.system.fighters:
            return [self._hand(fighter, entries) for fighter, entries in self.dealt.items()]
        here = [entry for entry in self.own if entry.place.source == self._compiled.loaded.files[-1].source]
        return self._loose(here or self.own or self.system.entries)

    def loot(self) -> list[Hand]:
        """The cards that nobody is dealt: the users' own entries, and any that a fighter has without knowing it."""
        spare = {*self.own, *(entry for fighter in self.dealt for entry in self.kept_secret(fighter))}
        spare.difference_update(*self.dealt.values())
        return self._loose([entry for entry in self.system.entries if entry in spare])

    def _deal(self, fighter: int) -> list[Entry]:
        """What must be found is dealt only to one who holds it or has learned of it, even if all may use it."""
        described = self.about(fighter)
        held, secret = described.held(fighter), described.secret_kinds()
        return [one for one in described.hand(fighter) if FOUND not in one.remarks or one in held or one.kind in secret]

    def _hand(self, fighter: int, entries: list[Entry]) -> Hand:
        """The rules' lines name nothing that the fighter has yet to find. A secret that they know is told in full."""
        described, mask = self.about(fighter), words("a-discovery", self.language)
        unfound = {one for one in self.system.entries if FOUND in one.remarks}.difference(entries)
        hidden, secret = Discoveries(self.system, for_master=False, among=unfound), described.secret_kinds()
        cards = []
        for entry in entries:
            card = described.card(entry, fighter)
            masked = tuple(hidden.masked(line, mask) for line in card.lines)
            cards.append(card if entry.kind in secret else card._replace(lines=masked))
        return Hand(described.sheet(fighter), cards)

    def _loose(self, entries: list[Entry]) -> list[Hand]:
        return [Hand(None, [self.described.card(entry, None) for entry in entries])] if entries else []


def _going_on(story: Story) -> list[Outcome]:
    """The open fights that no order follows. What an order gives would be missing from the state of an earlier one."""
    outcomes = story._transcript.outcomes
    last = len(list(takewhile(lambda part: isinstance(part, m.Fight), reversed(story._compiled.story.parts))))
    return open_fights(outcomes[-last:]) if last else []
