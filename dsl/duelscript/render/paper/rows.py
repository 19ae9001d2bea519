"""A row's effects in a sentence. The system words each effect, and we word its clauses."""

from dataclasses import replace

from duelscript.engine.describing import Describer
from duelscript.engine.log import Narration
from duelscript.i18n.languages import Language
from duelscript.i18n.phrasebook import Text, Worded
from duelscript.model.showing import Bare
from duelscript.model.system import PLAIN, Row, Terms, Use
from duelscript.model.types import Condition, Primitive, definite
from duelscript.pipeline import CompiledGame
from duelscript.render.paper import described, words
from duelscript.render.paper.conditions import Conditions

_AFTER_AN = (8, 11, 18, *range(80, 90))  # These numbers begin with a vowel in English.


class Rows:
    """Without `secrets`, a condition that reads a secret trait is not told."""

    def __init__(self, compiled: CompiledGame, describer: Describer, language: Language, *, secrets: bool) -> None:
        self._describer, self._system, self._language = describer, describer.system, language
        self._conditions = Conditions(describer, compiled.symbols.function_phrases, language, secrets=secrets)

    def sentence(self, row: Row) -> str:
        """Semicolons part the effects wherever a comma would not show where one's clauses end."""
        parts = [self._use(use) for use in row.uses]
        worded = (part for use, part in zip(row.uses, parts, strict=True) if use.effect in self._system.descriptions)
        is_plain = all(use.terms == PLAIN for use in row.uses) and not any("," in part for part in worded)
        return (", " if is_plain else "; ").join(parts)

    def condition(self, index: int) -> str:
        """The value of a field of that type."""
        return self._conditions.field(self._system.routines[index])

    def line(self, said: Worded) -> str:
        """What a rule has said, with each row and condition in its gaps in words."""
        if isinstance(said, Narration):
            values, types = list(said.values), list(said.wording.types)
            for position, (value, type_) in enumerate(zip(said.values, said.wording.types, strict=True)):
                if value is not None and definite(type_) in (Primitive.ROW, Primitive.EFFECTS):
                    values[position], types[position] = Text((self.sentence(self._system.rows[value]),)), Primitive.TEXT
                elif value is not None and isinstance(definite(type_), Condition):
                    values[position], types[position] = Text((self.condition(value),)), Primitive.TEXT
            said = Narration(said.system, replace(said.wording, types=tuple(types)), tuple(values))
        return said.word(self._language)

    def _words(self, key: str, /, **values: object) -> str:
        return words(key, self._language, **values)

    def _use(self, use: Use) -> str:
        terms, language = use.terms, self._language
        text = described(self._describer, use.effect, language, *use.arguments)
        text = text or Bare(self._system, use).word(language)
        leads = [self._words(f"to-{terms.to}")] if terms.to else []
        chance = self._words("with-chance", chance=terms.chance, an=terms.chance in _AFTER_AN) if terms.chance else ""
        condition = self._condition(terms)
        if terms.pends:
            # The condition and the chance are settled at once. After the time, they would seem to be settled then.
            leads += filter(None, (condition, chance))
            text = f"{text} {self._timing(terms)}"
        else:
            text = f"{text} {chance}" if chance else text
            text = self._words("effect-if", effect=text, condition=condition) if condition else text
        return f"{', '.join(leads)}: {text}" if leads else text

    def _condition(self, terms: Terms) -> str | None:
        if terms.condition is None:
            return None
        return self._conditions.clause(self._system.routines[terms.condition], on_each=terms.to in ("allies", "others"))

    def _timing(self, terms: Terms) -> str:
        time, after = terms.each_turn, terms.after or 1
        if time is None or time.turns == 1:
            key = "next-turn" if after == 1 else "later-turn"
        else:
            key = ("each-turn" if time.turns else "every-turn") + "-later" * (after > 1)
        whose = self._words(f"turns-of-{terms.to or 'target'}")
        text = self._words(key, whose=whose, after=after, turns=time and time.turns, time=time)
        return " ".join(text.split()).replace(" ,", ",")
