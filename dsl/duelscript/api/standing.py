"""The fighters' state as one reader may see it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from duelscript.api.events import Reader, may_read
from duelscript.diagnostics import DuelscriptError, Mistake
from duelscript.engine.describing import Describer
from duelscript.engine.discretion import visibility_of
from duelscript.engine.log import said
from duelscript.engine.narrating import timing
from duelscript.engine.reading import Held, Readings, is_hidden
from duelscript.i18n.languages import ENGLISH, Language, languages
from duelscript.i18n.phrasebook import Sentence
from duelscript.model import slots
from duelscript.model.pending import Pending
from duelscript.model.showing import Bare, plain, words
from duelscript.model.system import Trait
from duelscript.model.types import Number, Primitive, definite
from duelscript.pipeline import CompiledGame, State
from duelscript.session.records import Outcome

_EVENT = "state is described"


class Moment(NamedTuple):
    """A state, with the traits of those fighters who are to be described."""

    state: State
    traits: dict[int, dict[str, Any]]


class Standing:
    def __init__(self, compiled: CompiledGame, outcome: Outcome | Moment, reader: str | Reader) -> None:
        self._compiled, self._system, self._outcome, self._reader = compiled, compiled.system, outcome, reader

    def traits(self) -> dict[str, dict[str, Any]]:
        return {
            self._system.fighters[fighter].label.name: {
                trait.label.name: plain(self._system, value, trait.type) for trait, value in self._seen(fighter)
            }
            for fighter in self._outcome.traits
        }

    def notes(self, language: Language) -> dict[str, tuple[str, ...]]:
        """What the system says of each fighter, and then the traits and statuses that it does not speak of."""
        describer = Describer(self._compiled.narrated, self._outcome.state)
        spoken_of = Readings(self._system).named_in(self._system.built_in[_EVENT])
        return {
            self._system.fighters[fighter].label.word(language): (
                *self._said(describer, fighter, language),
                *self._trait_notes(fighter, spoken_of, language),
                *self._status_notes(fighter, spoken_of, language),
                *(self._pending_note(one).word(language) for one in self._pending(fighter)),
            )
            for fighter in self._outcome.traits
        }

    def pending(self) -> list[dict[str, Any]]:
        """Each fighter's pending effects, oldest first, as JSON has them."""
        system = self._system
        return [
            {
                "fighter": system.fighters[fighter].label.name,
                "source": plain(system, one.source, Primitive.FIGHTER),
                "entry": None if one.cause is None else system.entries[one.cause].label.name,
                "effect": Bare(system, system.qualified[one.number]).word(languages()[ENGLISH]),
                "next": one.wait + 1 if one.repeats else one.left,
                "times": one.left if one.repeats else 1,
            }
            for fighter in self._outcome.traits
            for one in self._pending(fighter)
        ]

    def _pending(self, fighter: int) -> Iterator[Pending]:
        """Those of a fight that is over are kept only in case the master opens it again."""
        state = self._outcome.state
        for one in state[fighter + slots.PENDING] if state[slots.FIGHTING] else ():
            visibility = visibility_of(self._system, self._system.qualified[one.number], one.cause)
            if self._may_read(visibility, one.source):
                yield one

    def _said(self, describer: Describer, fighter: int, language: Language) -> list[str]:
        try:
            lines = describer.said_in(_EVENT, fighter)
        except Mistake as mistake:
            raise DuelscriptError([mistake.diagnostic], self._compiled.language) from None
        return [line.text.word(language) for line in lines if may_read(self._compiled, line.readers, self._reader)]

    def _may_see(self, held: Held, fighter: int) -> bool:
        return self._may_read(held.visibility, fighter)

    def _may_read(self, visibility: str, owner: int | None) -> bool:
        readers = {"public": None, "private": [] if owner is None else [owner], "secret": []}
        return visibility in readers and may_read(self._compiled, readers[visibility], self._reader)

    def _seen(self, fighter: int) -> list[tuple[Trait, Any]]:
        values = [(self._system.traits[name], value) for name, value in self._outcome.traits[fighter].items()]
        return [(trait, value) for trait, value in values if self._may_see(trait, fighter)]

    def _trait_notes(self, fighter: int, spoken_of: set[Held], language: Language) -> Iterator[str]:
        for trait, value in self._seen(fighter):
            if trait not in spoken_of and self._is_worth_telling(fighter, trait, value):
                name, shown = trait.label.word(language), words(self._system, value, trait.type, language)
                yield name if trait.type is Primitive.FLAG and value else f"{name}: {shown}"

    def _is_worth_telling(self, fighter: int, trait: Trait, value: Any) -> bool:
        """What has changed, the numbers that a fight runs on, and the reader's secrets."""
        changed = bool(value) if trait.derived else value != self._compiled.start[fighter + trait.slot]
        counted = isinstance(definite(trait.type), Number) and (trait.required or trait.lifetime == "fight")
        return (changed or bool(value and (counted or is_hidden(trait)))) and trait.slot != slots.WON

    def _status_notes(self, fighter: int, spoken_of: set[Held], language: Language) -> Iterator[str]:
        for status in self._system.statuses:
            held = self._outcome.state[fighter + status.slot]
            if held and status not in spoken_of and self._may_see(status, fighter):
                turns = ", ".join(str(instance[0]) for instance in held if instance[0])
                yield f"{status.label.word(language)} ({turns})" if turns else status.label.word(language)

    def _pending_note(self, one: Pending) -> Sentence:
        """When it acts, counted from now."""
        after = (one.wait + 1 if one.wait else None) if one.repeats else one.left
        when: object = timing(after, one.time if one.repeats and one.left is None else None)
        if one.repeats and one.left:
            when = said("repeats-left-later" if after else "repeats-left", after=when, left=one.left)
        return said(
            "still-pending-unnamed" if one.cause is None else "still-pending",
            cause=None if one.cause is None else self._system.entries[one.cause].label,
            what=Bare(self._system, self._system.qualified[one.number]),
            when=when,
        )
