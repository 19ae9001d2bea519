"""One fight as it stands: its result, its fighters, and what it waits for."""

from typing import Any

from duelscript.api.events import Event, Reader, events_for, fighter_named
from duelscript.dice import Pool, describe
from duelscript.drivers.records import Outcome, Pause
from duelscript.engine.narrating import winners_in
from duelscript.engine.writing import Written
from duelscript.model import slots
from duelscript.model.game import Trait
from duelscript.model.showing import plain, words
from duelscript.model.types import FIGHTERS, ListOf, Number, Plain, definite
from duelscript.preparing import Prepared
from duelscript.text.languages import ENGLISH, Language, languages


class Waiting:
    """Who must decide and what they may do, or under `dice manual` whose die is wanted.

    With no `lang`, names and moves are the first ones, as in JSON; with one, they are as that reader would type them.
    """

    def __init__(self, prepared: Prepared, pause: Pause) -> None:
        self._game = prepared.game
        self._pause = pause

    @property
    def is_question(self) -> bool:
        return self._pause.decision.question is not None

    def fighter(self, lang: str | None = None) -> str | None:
        if self._pause.decision.fighter is None:
            return None
        label = self._game.fighters[self._pause.decision.fighter].label
        return label.word(languages()[lang]) if lang else label.name

    def moves(self, lang: str | None = None) -> tuple[str, ...]:
        """Whole lines without the actor."""
        return tuple(Written(self._game, play).word(languages()[lang] if lang else None) for play in self._pause.plays)

    def dice(self, lang: str | None = None) -> str | None:
        return self._pause.die and describe(Pool(1, self._pause.die), languages()[lang or ENGLISH])

    def to_json(self) -> dict[str, Any]:
        wanted: dict[str, Any] = {"dice": self.dice()} if self._pause.die else {"moves": list(self.moves())}
        return {"fighter": self.fighter(), **wanted}


class Fight:
    def __init__(self, prepared: Prepared, outcome: Outcome, seed: str) -> None:
        self._prepared = prepared
        self._outcome = outcome
        self.seed = seed

    @property
    def result(self) -> str:
        """`won`, `draw` or `unfinished`."""
        result: str = self._outcome.state[slots.RESULT]
        return result

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(plain(self._prepared.game, winners_in(self._outcome.state), FIGHTERS))

    @property
    def sides(self) -> tuple[tuple[str, ...], ...]:
        return tuple(map(tuple, plain(self._prepared.game, self._outcome.state[slots.SIDES], ListOf(FIGHTERS))))

    @property
    def round(self) -> int:
        number: int = self._outcome.state[slots.ROUND]
        return number

    @property
    def waiting(self) -> Waiting | None:
        return self._outcome.pause and Waiting(self._prepared, self._outcome.pause)

    def events(self, reader: str | Reader = Reader.MASTER) -> tuple[Event, ...]:
        return events_for(self._prepared, self._outcome.happenings, reader)

    def fighters(self, reader: str | Reader = Reader.MASTER) -> dict[str, dict[str, Any]]:
        """The line-up, each with the traits that the reader may see, as JSON has them."""
        game = self._prepared.game
        return {
            game.fighters[fighter].label.name: {
                trait.label.name: plain(game, value, trait.type) for trait, value in self._seen(fighter, reader)
            }
            for fighter in self._outcome.traits
        }

    def standing(self, lang: str = ENGLISH, reader: str | Reader = Reader.MASTER) -> dict[str, tuple[str, ...]]:
        """Each fighter's state in a few words: what can change in a fight, and what has."""
        game, language = self._prepared.game, languages()[lang]
        return {
            game.fighters[fighter].label.word(language): (
                *self._trait_notes(fighter, reader, language),
                *self._status_notes(fighter, reader, language),
            )
            for fighter in self._outcome.traits
        }

    def to_json(self, lang: str = ENGLISH, reader: str | Reader = Reader.MASTER) -> dict[str, Any]:
        return {
            "result": self.result,
            "winners": list(self.winners),
            "rounds": self.round,
            "sides": [list(side) for side in self.sides],
            "waiting": self.waiting and self.waiting.to_json(),
            "fighters": self.fighters(reader),
            "events": [event.to_json(lang) for event in self.events(reader)],
        }

    def _may_see(self, visibility: str, fighter: int, reader: str | Reader) -> bool:
        if visibility == "private" and isinstance(reader, str):
            return fighter_named(self._prepared, reader) == fighter
        return visibility == "public" or (reader is Reader.MASTER and visibility != "internal")

    def _seen(self, fighter: int, reader: str | Reader) -> list[tuple[Trait, Any]]:
        traits = self._prepared.game.traits
        values = self._outcome.traits[fighter].items()
        return [
            (traits[name], value) for name, value in values if self._may_see(traits[name].visibility, fighter, reader)
        ]

    def _trait_notes(self, fighter: int, reader: str | Reader, language: Language) -> list[str]:
        notes = []
        for trait, value in self._seen(fighter, reader):
            changed = bool(value) if trait.derived else value != self._prepared.start[fighter + trait.slot]
            counted = isinstance(definite(trait.type), Number) and (trait.required or trait.lifetime == "fight")
            if (changed or (counted and value)) and trait.slot != slots.WON:
                name = trait.label.word(language)
                shown = words(self._prepared.game, value, trait.type, language)
                notes.append(name if trait.type is Plain.FLAG and value else f"{name}: {shown}")
        return notes

    def _status_notes(self, fighter: int, reader: str | Reader, language: Language) -> list[str]:
        notes = []
        for status in self._prepared.game.statuses:
            held = self._outcome.state[fighter + status.slot]
            if held and self._may_see(status.visibility, fighter, reader):
                turns = ", ".join(str(instance[0]) for instance in held if instance[0])
                notes.append(f"{status.label.word(language)} ({turns})" if turns else status.label.word(language))
        return notes
