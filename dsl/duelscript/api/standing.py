"""The fighters' state as one reader may see it."""

from typing import Any

from duelscript.api.events import Reader, fighter_named
from duelscript.drivers.records import Outcome
from duelscript.model import slots
from duelscript.model.game import Trait
from duelscript.model.showing import plain, words
from duelscript.model.types import Number, Plain, definite
from duelscript.preparing import Prepared
from duelscript.text.languages import Language


class Standing:
    def __init__(self, prepared: Prepared, outcome: Outcome, reader: str | Reader) -> None:
        self._prepared, self._game, self._outcome, self._reader = prepared, prepared.game, outcome, reader

    def traits(self) -> dict[str, dict[str, Any]]:
        return {
            self._game.fighters[fighter].label.name: {
                trait.label.name: plain(self._game, value, trait.type) for trait, value in self._seen(fighter)
            }
            for fighter in self._outcome.traits
        }

    def notes(self, language: Language) -> dict[str, tuple[str, ...]]:
        return {
            self._game.fighters[fighter].label.word(language): (
                *self._trait_notes(fighter, language),
                *self._status_notes(fighter, language),
            )
            for fighter in self._outcome.traits
        }

    def _may_see(self, visibility: str, fighter: int) -> bool:
        if visibility == "private" and isinstance(self._reader, str):
            return fighter_named(self._prepared, self._reader) == fighter
        return visibility == "public" or (self._reader is Reader.MASTER and visibility != "internal")

    def _seen(self, fighter: int) -> list[tuple[Trait, Any]]:
        values = [(self._game.traits[name], value) for name, value in self._outcome.traits[fighter].items()]
        return [(trait, value) for trait, value in values if self._may_see(trait.visibility, fighter)]

    def _trait_notes(self, fighter: int, language: Language) -> list[str]:
        notes = []
        for trait, value in self._seen(fighter):
            changed = bool(value) if trait.derived else value != self._prepared.start[fighter + trait.slot]
            counted = isinstance(definite(trait.type), Number) and (trait.required or trait.lifetime == "fight")
            if (changed or (counted and value)) and trait.slot != slots.WON:
                name, shown = trait.label.word(language), words(self._game, value, trait.type, language)
                notes.append(name if trait.type is Plain.FLAG and value else f"{name}: {shown}")
        return notes

    def _status_notes(self, fighter: int, language: Language) -> list[str]:
        notes = []
        for status in self._game.statuses:
            held = self._outcome.state[fighter + status.slot]
            if held and self._may_see(status.visibility, fighter):
                turns = ", ".join(str(instance[0]) for instance in held if instance[0])
                notes.append(f"{status.label.word(language)} ({turns})" if turns else status.label.word(language))
        return notes
