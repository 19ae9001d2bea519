"""The rules of a game as one reader is told them: the house rules, and each clause as those leave it."""

import re
from typing import NamedTuple

from duelscript.engine.describing import Describer
from duelscript.i18n.languages import Language
from duelscript.model.ir import Clause
from duelscript.pipeline import CompiledGame
from duelscript.render.paper import words
from duelscript.render.paper.conditions import Conditions
from duelscript.render.paper.declarations import Declarations, lines_of
from duelscript.render.paper.discoveries import Discoveries
from duelscript.render.paper.house_rules import HouseRule, HouseRules
from duelscript.syntax.ast import declarations as d

_NUMBERED = re.compile(r"(\D*)(\d.*)")


class PlayedClause(NamedTuple):
    """`text` is what still holds of the clause, and `overruled_by` has the house rules that come before it."""

    clause: Clause
    text: str
    overruled_by: list[HouseRule]

    @property
    def changed(self) -> bool:
        return self.clause.changed or bool(self.overruled_by)


class PlayedRules:
    """`withheld` says that some house rules are left out, since they name things that must be found in play."""

    def __init__(self, compiled: CompiledGame, language: Language, *, for_master: bool) -> None:
        self.system, self.language = compiled.system, language
        self.declared = Declarations(compiled)
        self.describer = Describer(compiled.narrated, compiled.start)
        self.conditions = Conditions(self.describer, compiled.symbols.function_phrases, language, secrets=for_master)
        self.hidden = Discoveries(self.system, for_master=for_master)
        every = HouseRules(compiled, self.declared, self.conditions, language).rules
        self.house = [rule for rule in every if not self._gives_away(rule)]
        clauses = [one for one in self.system.clauses if not self._tells_too_much(one)]
        self.withheld = len(self.house) < len(every) or len(clauses) < len(self.system.clauses)
        self._citing = [(item, self.declared.cited(item)) for item in self.declared.of_the_system()]
        self.clauses = [self._played(clause) for clause in _in_order(clauses)]

    def words(self, key: str, /, **values: object) -> str:
        return words(key, self.language, **values)

    def is_house(self, clause: Clause) -> bool:
        return clause.place is not None and self.declared.is_house(clause.place)

    def _gives_away(self, rule: HouseRule) -> bool:
        """An effect gives away the entries that use it, if they are all hidden."""
        effect = next((one for one in self.system.effects.values() if one.routine.place == rule.item.place), None)
        rows = [row for row in self.system.rows if any(use.effect is effect for use in row.uses)]
        users = {self.system.entries[row.cause] for row in rows if row.cause is not None}
        is_theirs = bool(users) and not rule.removes and users <= self.hidden.entries
        return is_theirs or self.hidden.are_named_in(rule.sentence, *lines_of(rule.item.place))

    def _tells_too_much(self, clause: Clause) -> bool:
        return self.is_house(clause) and bool(clause.text and self.hidden.are_named_in(*clause.text.versions))

    def _played(self, clause: Clause) -> PlayedClause:
        text = clause.text.word(self.language) if clause.text else ""
        if self.is_house(clause):
            return PlayedClause(clause, text, [])
        rules = [rule for rule in self.house if clause in rule.bears_on]
        unforeseen = [rule for rule in rules if not self._is_followed(clause, rule)]
        removed = [rule.removes for rule in unforeseen if rule.removes]
        citing = [item for item, cited in self._citing if clause in cited]
        if citing and all(any(item is one for one in removed) for item in citing):
            text = ""
        told = [rule for rule in rules if rule in unforeseen or not isinstance(rule.item.form, d.DisableRule)]
        return PlayedClause(clause, text, told)

    def _is_followed(self, clause: Clause, rule: HouseRule) -> bool:
        """Whether the clause words itself for the rule that is gone."""
        old = rule.removes
        return bool(old and isinstance(old.form, d.Rule) and old.form.names[0].key in clause.follows)


def _in_order(clauses: list[Clause]) -> list[Clause]:
    """Each series, such as H1, H2…, by its numbers. The others follow, as they were declared."""
    series: dict[str, list[tuple[list[tuple[int, str]], Clause]]] = {}
    others = []
    for clause in clauses:
        if numbered := _NUMBERED.fullmatch(clause.name):
            numbers = [(len(one), one) for one in re.findall(r"\d+", numbered[2])]
            series.setdefault(numbered[1], []).append((numbers, clause))
        else:
            others.append(clause)
    return [clause for found in series.values() for _, clause in sorted(found, key=lambda one: one[0])] + others
